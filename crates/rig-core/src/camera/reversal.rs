//! A blend that is turned back takes only as long as the way that it has come.

use super::blend::Blender;
use crate::{Blend, config::ShotSelection, geometry::clamp};

/// No blend is shortened to fewer seconds. It has to turn the view's velocity round too, and a
/// slide of one screen that did so any sooner would kick.
const SHORTEST: f64 = 0.35;

/// The part of the way between two shots that a blend has to go.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Leg {
    /// The shot at the far end of the way.
    behind: ShotSelection,
    share: f64,
}

impl Leg {
    pub(super) fn shorten(&self, blend: Blend) -> Blend {
        // A speed allows for the way already.
        if blend.has_speed() {
            blend
        } else {
            blend.lasting((blend.seconds() * self.share).max(blend.seconds().min(SHORTEST)))
        }
    }
}

impl Blender {
    /// The leg that a blend to `next` would have at `time`. It has none if the view is on the way
    /// between two other shots.
    pub(super) fn leg_to(&self, next: &ShotSelection, time: f64) -> Option<Leg> {
        let share = match self.from.as_ref().filter(|it| !it.blend.is_over(time - it.start)) {
            None => 1.0,
            Some(from) => {
                let leg = from.leg.as_ref().filter(|leg| leg.behind == *next)?;
                // By time and not by distance, or an eased blend would turn back at a snap.
                let left = 1.0 - clamp((time - from.start) / from.blend.seconds(), 0.0, 1.0);
                1.0 - leg.share * left
            }
        };
        Some(Leg { behind: self.to.selection.clone(), share })
    }
}
