//! A paused sequence lends the camera to another shot, and takes it back.

use glam::DVec2;

use super::{Camera, context::Context, shot::Travel};
use crate::{Blend, config::ShotSelection};

/// The move that a sequence was making.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct HeldMove {
    selection: ShotSelection,
    /// Its start is counted from the moment when it was held.
    travel: Option<Travel>,
    seconds_left: f64,
    turn_origin: f64,
}

impl HeldMove {
    pub(super) fn shift(&mut self, by: DVec2, guides: DVec2) {
        self.travel.iter_mut().for_each(|travel| travel.path.shift(by));
        self.selection.shift(by, guides);
    }
}

impl Camera {
    /// Frees it from a sequence, until [`Self::take_back`].
    pub(crate) fn lend(&mut self, now: f64) {
        let Some(turn_origin) = self.turn_origin.take() else { return };
        let (shot, leaving) = (self.shot(), self.blender.from.as_ref());
        self.held_move = Some(
            HeldMove {
                selection: shot.selection.clone(),
                travel: shot.travel.clone().map(|it| Travel { start: it.start - now, ..it }),
                seconds_left: leaving.map_or(0.0, |it| it.start + it.blend.seconds() - now),
                turn_origin,
            }
            .into(),
        );
    }

    #[inline]
    pub(crate) fn is_lent(&self) -> bool {
        self.held_move.is_some()
    }

    /// The sequence has ended, and will not take it back.
    pub(crate) fn forget_held_move(&mut self) {
        self.held_move = None;
    }

    /// Blends back to the move, and arrives on time unless that would be too sudden.
    pub(crate) fn take_back(&mut self, context: &Context) {
        let Some(held) = self.held_move.take() else { return };
        let (start, usual) = (context.clock().then, context.config.setup.blend.seconds());
        self.turn_origin = Some(held.turn_origin);
        let blend = Blend::over(held.seconds_left.max(usual) as f32);
        self.switch(held.selection, blend, start, context);
        self.blender.to.travel = held.travel.map(|it| Travel { start: it.start + start, ..it });
    }
}
