//! How a rig is set up: plain data that a policy's tables and Rust's builders both come to.

mod aim;
mod blend;
mod check;
mod clock;
mod guides;
mod lookahead;
mod param;
mod point;
mod resolved;
mod screen;
mod select;
mod shake;
mod shot;
mod sides;
mod smooth;
mod trigger;
mod whole;
mod zone;
mod zoom;

pub use aim::Aim;
pub(crate) use aim::AimBy;
pub use blend::{Blend, Ease};
pub use check::Checkable;
pub(crate) use check::Range;
pub use clock::Clock;
pub(crate) use guides::Placed;
pub use guides::{Attractor, Recenter};
pub use lookahead::Lookahead;
pub(crate) use param::Param;
pub use point::Point;
pub(crate) use resolved::ResolvedShot;
pub use screen::{Layout, Pixels, Split};
pub use select::{Keep, Select};
pub use shake::{Impulse, Shake};
pub use shot::{Setting, Shot};
pub use sides::Sides;
pub use smooth::Smooth;
pub(crate) use smooth::SmoothBy;
pub use trigger::Trigger;
pub use whole::{Oversize, Setup, Teleport};
pub use zone::{BetweenZones, Needs, Zone};
pub use zoom::Zoom;
pub(crate) use zoom::ZoomBy;

pub(crate) const MOST_ZONES: usize = 100_000;
