//! Bringing one pane's view onto another's, as their players meet.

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
    /// What it added to the view on the last step, and how fast that was changing.
    added: Decay,
    /// What is left of merges that were called off.
    undone: Decay,
}

impl Merge {
    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.start.is_some()
    }

    pub(super) fn is_over(&self, now: f64) -> bool {
        self.start.is_some_and(|start| Blend::default().is_over(now - start))
    }

    /// What to add to the camera's `own` view, on its way to a `target` if it has one.
    #[inline]
    pub(super) fn advance(&mut self, own: Pose, target: Option<Pose>, now: f64, dt: f64) -> Pose {
        let Some(target) = target else {
            if self.start.take().is_some() {
                self.undone = self.added;
            }
            return self.undone.advance(UNDO_RATE, dt, own.height);
        };
        let undone = self.undone.advance(UNDO_RATE, dt, own.height);
        let target = Pose {
            rotation: unwrapped(target.rotation, own.rotation + self.added.offset.rotation),
            ..target
        };
        let progress = Blend::default().progress(now - *self.start.get_or_insert(now));
        let offset = undone + (target - own - undone) * progress;
        if dt > 0.0 && progress > 0.0 {
            self.added.velocity = (offset - self.added.offset) * dt.recip();
        }
        self.added = if progress > 0.0 { Decay { offset, ..self.added } } else { self.undone };
        offset
    }
}
