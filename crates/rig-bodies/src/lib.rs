//! A platformer, a top-down walker and a car, for trying a camera with no game.
//!
//! A [`Body`] moves a subject by some [`Controls`], among [`Walls`]. It gives the subject's data
//! `grounded`, `facing` and `heading`, as a game would.
//!
//! ```
//! use rig_bodies::{Body, Controls, Kind, Walls};
//! use rig_core::{Rect, Subject, YAxis};
//!
//! let walls = Walls::new([Rect::new(-50.0..50.0, -1.0..0.0)]);
//! let mut hero = Subject::named("hero", [0.0, 5.0]).with_size([1.0, 2.0]);
//! let mut body = Body::new(Kind::Platformer, &hero, YAxis::Up);
//! for _ in 0..60 {
//!     body.step(&mut hero, 1.0 / 60.0, Controls::new([1.0, 0.0]), &walls);
//! }
//! assert_eq!(hero.position.y, 1.0);
//! assert_eq!(hero.data.get("grounded"), Some(&true.into()));
//! ```

mod abilities;
mod body;
mod car;
mod dash;
mod kind;
mod platformer;
mod walls;

pub use abilities::Abilities;
pub use body::{Body, Controls};
pub use kind::Kind;
pub use walls::Walls;

/// The share of a gap that is closed in `dt`.
fn closed(dt: f64, half_life: f64) -> f64 {
    1.0 - libm::exp2(-dt / half_life)
}
