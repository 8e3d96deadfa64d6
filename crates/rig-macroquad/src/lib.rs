//! Draws a [macroquad] game through a [`Rig`].
//!
//! ```no_run
//! use macroquad::prelude::*;
//! use rig_macroquad::{Rig, Subject};
//!
//! # async fn play() {
//! let mut rig = Rig::default();
//! loop {
//!     rig.resize(rig_macroquad::screen());
//!     rig.step(get_frame_time(), [Subject::new(1, [4.0, 2.0])]);
//!     rig_macroquad::draw(&rig, SKYBLUE, |_view| draw_circle(4.0, 2.0, 0.5, RED));
//!     next_frame().await;
//! }
//! # }
//! ```
//!
//! [`draw`] is all that most games need. [`camera`] gives a plain `Camera2D` instead.

mod camera;
mod overlay;
mod panes;

pub use camera::{camera, point, screen, viewport};
pub use overlay::{draw_legend, draw_shapes};
pub use panes::{draw, draw_at};
pub use rig_core::{self, Rig, Subject, View};
