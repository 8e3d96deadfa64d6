//! Bringing one pane's view onto another's, as their players meet.

use glam::DVec2;

use crate::{
    Blend,
    geometry::{Pose, unwrapped},
    smooth::Decay,
};

/// Per second: how quickly a merge that is called off is undone.
const UNDO_RATE: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Merge {
    /// When it started.
    start: Option<f64>,
    /// From 0 to 1.
    pub progress: f64,
    /// The turn from the camera's own view to its target. Once under way, it keeps its way round.
    turn: f64,
    /// The centre that it last made for. In a world that wraps, it keeps to that copy.
    pub target: DVec2,
    /// What it adds to the blended view, and how fast that is changing.
    pub added: Decay,
    /// What is left of merges that were called off.
    undone: Decay,
}

impl Merge {
    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.start.is_some()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.start.is_none() && self.added.offset == Pose::ZERO
    }

    /// Moves on by `dt`, taking the camera's `own` view towards a `target` if it has one.
    #[inline]
    pub(super) fn advance(&mut self, own: Pose, target: Option<Pose>, time: f64, dt: f64) {
        if target.is_none() && self.start.take().is_some() {
            (self.undone, self.progress) = (self.added, 0.0);
        }
        let undone = self.undone.advance(UNDO_RATE, dt, own.height);
        let Some(target) = target else { return self.added = self.undone };
        let turn = if self.is_under_way() { self.turn } else { self.added.offset.rotation };
        self.progress = Blend::default().progress(time - *self.start.get_or_insert(time - dt));

        let rotation = unwrapped(target.rotation, own.rotation + turn);
        (self.turn, self.target) = (rotation - own.rotation, target.center);
        let offset = undone + (Pose { rotation, ..target } - own - undone) * self.progress;
        if dt > 0.0 {
            self.added.velocity = (offset - self.added.offset) * dt.recip();
        }
        self.added.offset = offset;
    }

    /// Makes up for its share of a jump in the camera's own view, and gives what is left.
    pub(super) fn absorb(&mut self, by: Pose) -> Pose {
        self.added.offset = self.added.offset + by * self.progress;
        by * (1.0 - self.progress)
    }

    /// The blended view with the merge added.
    #[inline]
    pub(super) fn apply(&self, own: Pose) -> Pose {
        let merged = own + self.added.offset;
        // What is being undone may be more than the view has since become.
        if merged.height > own.height / 8.0 {
            merged
        } else {
            Pose { height: own.height / 8.0, ..merged }
        }
    }
}
