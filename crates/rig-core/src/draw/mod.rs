//! The debug overlay, as a list of lines, polygons, discs and text for any renderer.
//!
//! Colours, dashes, clipping and the places of labels are all decided here, so a renderer needs
//! one call for each kind of [`Primitive`].
//!
//! ```
//! use rig_core::{Rig, Subject, draw::Primitive};
//!
//! let mut rig = Rig::default();
//! rig.step(0.0, [Subject::named("hero", [4.0, 2.0])]);
//! for primitive in rig.panes().iter().flat_map(|pane| rig.draw_debug(pane, 1.0)) {
//!     match primitive {
//!         Primitive::Disc { center, .. } => assert_eq!(center, rig.view().screen / 2.0),
//!         Primitive::Text { text, .. } => assert_eq!(text.as_str(), "hero"),
//!         Primitive::Line { .. } | Primitive::Polygon { .. } => {}
//!     }
//! }
//! ```
//!
//! A tool that shows the world another way puts [`Rig::shapes`] on a [`Drawing`] of its own.

mod clip;
mod drawing;
mod labels;
mod layer;
mod shape;
mod style;

use alloc::vec::Vec;

use glam::Vec2;

use crate::{Name, Pane, Rig};
pub use drawing::Drawing;
pub use layer::Layer;
pub use shape::Shape;
pub use style::{Color, Stroke, Theme};

/// One thing to draw, in pixels from the screen's top left corner. There will be no other kinds.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each kind describes its fields")]
pub enum Primitive {
    /// A straight line with flat ends. A dashed outline is many of these.
    Line { ends: [Vec2; 2], width: f32, color: Color },
    /// A filled convex polygon, of three corners or more.
    Polygon { corners: Vec<Vec2>, color: Color },
    /// A filled circle.
    Disc { center: Vec2, radius: f32, color: Color },
    /// One line of text, from its top left `corner`. Each letter has a cell of this `height`, and
    /// half as wide.
    Text { text: Name, corner: Vec2, height: f32, color: Color },
}

impl Primitive {
    fn magnify(&mut self, by: f32) {
        let (points, size) = match self {
            Self::Line { ends, width, .. } => (&mut ends[..], Some(width)),
            Self::Polygon { corners, .. } => (&mut corners[..], None),
            Self::Disc { center: at, radius: size, .. }
            | Self::Text { corner: at, height: size, .. } => {
                (core::slice::from_mut(at), Some(size))
            }
        };
        points.iter_mut().for_each(|at| *at *= by);
        size.into_iter().for_each(|size| *size *= by);
    }
}

impl Rig {
    /// The debug overlay of one pane, from back to front, cut to the pane's polygon.
    ///
    /// `scale` enlarges lines and letters, as a dense display needs. It is held between 1/4 and 16.
    pub fn draw_debug(&self, pane: &Pane, scale: f32) -> Vec<Primitive> {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.25, 16.0) };
        let mut drawing = Drawing::new(pane.polygon().iter().map(|at| *at / scale), Theme::Dark);
        let shapes = self.shapes(pane.view.rect());
        let colored = shapes.iter().map(|shape| (shape, None));
        drawing.shapes(colored, |at| pane.world_to_screen(at) / scale);
        let mut primitives = drawing.finish();
        primitives.iter_mut().for_each(|primitive| primitive.magnify(scale));
        primitives
    }
}
