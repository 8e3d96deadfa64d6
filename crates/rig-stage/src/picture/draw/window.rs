//! Which part of the world to draw.
//!
//! A run that fits is shown whole, so the world stands still and the view moves. On an axis where
//! it does not, the window follows the view. The scale is held, so that zooming shows.

use rig_core::{Layer, Rect, Vec2, YAxis, glam::DVec2};

use super::axis::Axis;
use crate::picture::keep::Still;

/// A run is shown whole if it spans at most this many of its largest view.
const WHOLE: f32 = 1.6;
/// The view is never less than this share of the window, even if the scale must change for it.
const LEAST_VIEW: f32 = 0.25;
const MARGIN: f32 = 1.16;

/// The windows of one run.
pub(in crate::picture) struct Windows {
    /// Everywhere that the view or a subject went.
    visited: Rect,
    largest: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub x: Axis,
    pub y: Axis,
}

impl Windows {
    pub(in crate::picture) fn new<'a>(stills: impl Iterator<Item = &'a Still>) -> Self {
        let (mut visited, mut largest) = (around([]), Vec2::ZERO);
        for still in stills {
            let view = seen(still);
            let subjects =
                still.layer(Layer::Subject).flat_map(|shape| shape.points.iter().copied());
            visited = including(visited, subjects.chain([view.min, view.max]));
            largest = largest.max(view.size());
        }
        Self { visited, largest }
    }

    /// The window on `still` for a panel of `pixels`. It holds the view and the points `also`.
    pub(super) fn on(&self, still: &Still, pixels: Vec2, also: &[Vec2]) -> Window {
        let Self { visited, largest } = *self;
        let view = seen(still);
        let fit = |size: Vec2| (size / pixels).max_element();
        let (whole, largest) = (fit(visited.size()), fit(largest));
        let held = if whole <= largest * WHOLE { whole } else { largest * MARGIN };
        let grain = held.min(fit(view.size()) / LEAST_VIEW);
        let slack = ((visited.size() - pixels * grain) / 2.0).max(Vec2::ZERO);
        let center = visited.center() + (still.steady - visited.center()).clamp(-slack, slack);
        let apart = [view.min, view.max].into_iter().filter(|_| still.panes().count() > 1);
        let shown =
            including(Rect::around(center, pixels * grain), also.iter().copied().chain(apart));

        let center = shown.center().as_dvec2();
        let grain = f64::from(fit(shown.size()).max(grain) * MARGIN);
        let half: DVec2 = pixels.as_dvec2() * grain / 2.0;
        let axis = |at: usize, pixels| Axis {
            values: [center[at] - half[at], center[at] + half[at]],
            pixels,
        };
        let down = if still.view.y_axis == YAxis::Down { [0.0, pixels.y] } else { [pixels.y, 0.0] };
        Window { x: axis(0, [0.0, pixels.x]), y: axis(1, down) }
    }
}

impl Window {
    pub(super) fn seen(&self) -> Rect {
        let corner = |at: usize| DVec2::new(self.x.values[at], self.y.values[at]).as_vec2();
        Rect { min: corner(0), max: corner(1) }
    }

    pub(super) fn pixel(&self, at: Vec2) -> Vec2 {
        Vec2::new(self.x.pixel(at.x.into()), self.y.pixel(at.y.into()))
    }

    pub(super) fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|at| self.pixel(*at)).collect()
    }
}

/// The least rectangle that holds what every pane shows.
fn seen(still: &Still) -> Rect {
    around(still.panes().flatten().copied())
}

/// The least rectangle that holds `points`.
#[doc(hidden)]
pub fn around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    including(Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }, points)
}

fn including(rect: Rect, points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold(rect, |rect, at| Rect { min: rect.min.min(at), max: rect.max.max(at) })
}
