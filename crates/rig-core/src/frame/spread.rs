//! Where kept subjects are, and where they will be once the smoothers have caught up.

use glam::Vec2;

use crate::{
    confine::Limits,
    geometry::{Extent, Turn},
    scene::Scene,
    setup::{Recipe, ZoomBy},
    smooth::Lag,
    track::Track,
};

/// Boxes around some kept subjects.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    /// The part of each that is inside the bounds.
    pub whole: Extent,
    /// The same with each one's padding.
    pub padded: Extent,
    /// Where that will be when the pan has caught up with the present.
    pub after_pan: Extent,
    /// And when the zoom has.
    pub after_zoom: Extent,
}

impl Spread {
    /// For one subject, of which `whole` is inside the bounds.
    #[inline(always)]
    pub(super) fn of(
        track: &Track,
        whole: Extent,
        fraction: f32,
        terms: &Terms,
        turn: Turn,
    ) -> Self {
        let (padded, velocity) = (whole.padded(track.subject.padding), track.velocity_at(fraction));
        let after = |lag: Vec2| {
            if turn.is_upright() {
                padded.carried(velocity, lag)
            } else {
                padded.moved(turn.vector_to_view(velocity * lag))
            }
        };
        Self {
            whole,
            padded,
            after_pan: after(terms.pan_lag),
            after_zoom: after(Vec2::splat(terms.zoom_lag)),
        }
    }

    #[inline]
    pub(super) fn hurry(&mut self, terms: &Terms) {
        if terms.turn.is_upright() {
            self.after_pan = self.after_pan.hurried(self.padded, terms.bounds);
            self.after_zoom = self.after_zoom.hurried(self.padded, terms.bounds);
        }
    }

    #[inline]
    pub(super) fn union(&self, other: &Self) -> Self {
        Self {
            whole: self.whole.union(other.whole),
            padded: self.padded.union(other.padded),
            after_pan: self.after_pan.union(other.after_pan),
            after_zoom: self.after_zoom.union(other.after_zoom),
        }
    }
}

/// Everything that a survey depends on, apart from the subjects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub turn: Turn,
    pub bounds: Extent,
    /// In game seconds, as velocities are.
    pan_lag: Vec2,
    zoom_lag: f32,
    /// Something reads the means or the centres, which cost as much as all the boxes.
    pub(super) is_detailed: bool,
}

impl Terms {
    #[inline]
    pub(crate) fn new(scene: &Scene, recipe: &Recipe, limits: &Limits, lag: Lag) -> Self {
        Self {
            turn: limits.lens.turn,
            bounds: limits.extent,
            pan_lag: (lag.pan * scene.time_scale).as_vec2(),
            zoom_lag: (lag.zoom * scene.time_scale) as f32,
            is_detailed: recipe.uses_means()
                || recipe.zoom == ZoomBy::Triggers
                || scene.pixels.is_some(),
        }
    }
}
