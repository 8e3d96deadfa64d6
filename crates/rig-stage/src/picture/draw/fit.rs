//! Which part of the world to draw.
//!
//! A run that fits is shown whole, so the world stands still and the view moves. On an axis where
//! it does not, the picture follows the view. The scale is held, so that zooming playables.

use rig_core::{Layer, Rect, Vec2};

use crate::scene::{MapView, Scene};

/// A run is shown whole if it spans at most this many of its largest view.
const WHOLE: f32 = 1.6;
/// The view is never less than this share of the panel, even if the scale must change for it.
const LEAST_VIEW: f32 = 0.25;
const MARGIN: f32 = 1.16;

#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// Everywhere that the view or a subject went.
    visited: Rect,
    largest: Vec2,
}

impl Fit {
    pub(super) fn new(scenes: &[&Scene]) -> Self {
        let subjects = scenes.iter().flat_map(|scene| scene.layer(Layer::Subject));
        let views = || scenes.iter().map(|scene| scene.seen());
        let corners = subjects.flat_map(|shape| shape.points.iter().copied());
        Self {
            visited: Rect::enclosing(corners.chain(views().flat_map(|view| [view.min, view.max]))),
            largest: views().map(|view| view.size()).fold(Vec2::ZERO, Vec2::max),
        }
    }

    /// What a panel of `pixels` shows of `scene`. It holds the view and the points `also`.
    pub(super) fn map(&self, scene: &Scene, pixels: Vec2, also: &[Vec2]) -> MapView {
        let (Self { visited, largest }, view) = (*self, scene.seen());
        let fit = |size: Vec2| (size / pixels).max_element();
        let (whole, largest) = (fit(visited.size()), fit(largest));
        let held = if whole <= largest * WHOLE { whole } else { largest * MARGIN };
        let grain = held.min(fit(view.size()) / LEAST_VIEW);
        let slack = ((visited.size() - pixels * grain) / 2.0).max(Vec2::ZERO);
        let center = visited.center() + (scene.steady - visited.center()).clamp(-slack, slack);
        let apart = [view.min, view.max].into_iter().filter(|_| scene.panes.len() > 1);
        let usual = Rect::around(center, pixels * grain).corners();
        let shown = Rect::enclosing(usual.into_iter().chain(also.iter().copied()).chain(apart));

        let scale = (fit(shown.size()).max(grain) * MARGIN).recip();
        MapView::new(
            Rect { min: Vec2::ZERO, max: pixels },
            shown.center(),
            scale,
            scene.view.y_axis,
        )
    }
}
