//! The parts of a picture: the `panel` that shows a frame, the `plots` of the history, and the
//! `legend`. All paint on a `canvas`.

mod axis;
mod canvas;
mod fit;
mod items;
pub(super) mod legend;
mod panel;
pub(super) mod plots;
mod text;

pub(super) use canvas::{Canvas, over};
pub(super) use panel::Panels;
pub(super) use text::Text;
