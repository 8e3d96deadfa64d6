//! What a lane works out before it moves: who counts, what is allowed, and where everyone is.

use alloc::vec::Vec;

use super::Lane;
use crate::{
    confine::{Limits, keep},
    frame::{Gist, Survey, Terms, cast},
    geometry::{Extent, Turn},
    scene::Scene,
    setup::{Dial, SmoothBy},
    smooth::Lag,
    track::{Role, Tracker},
};

/// A lane's working for one step. It outlasts the step only to save doing the same again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    /// At the end of the step.
    pub limits: Limits,
    pub(super) lag: Lag,
    pub(super) terms: Terms,
    /// The subjects at the start and the end of the step.
    pub(super) ends: [Survey; 2],
    /// If the limits are the same all through the step, the revision of the scene that they are for.
    pub(super) fixed_for: Option<u64>,
    /// What the goal was last worked out from, if it was under these limits and needed no more.
    pub(super) aimed_at: Option<Gist>,
    /// Room to sort subjects in.
    order: Vec<u32>,
}

impl Outlook {
    /// The box around those who are held at the step's end, if it was found at this `turn`.
    #[inline]
    pub(crate) fn held(&self, turn: Turn) -> Option<Extent> {
        (self.terms.turn == turn).then_some(self.ends[1].held.whole)
    }
}

impl Lane {
    /// Selects its subjects, ready for a director to weigh.
    #[inline]
    pub(crate) fn select(&mut self, Tracker { tracks, restless, .. }: &mut Tracker) {
        if self.fresh {
            let blank = Role { scale: 1.0, ..Role::default() };
            tracks.iter_mut().for_each(|track| track.roles[self.seat] = blank);
        }
        let recast = core::mem::take(&mut self.recast) || self.fresh;
        if recast {
            restless.stir_everyone();
        }
        if !restless.is_empty() {
            cast::select(tracks, restless, self.seat, &self.recipe, recast);
        }
    }

    /// Decides who counts for how much, and what the limits are at the step's end.
    #[inline]
    pub(crate) fn settle(&mut self, tracker: &mut Tracker, scene: &Scene, outlook: &mut Outlook) {
        let Tracker { tracks, restless, .. } = tracker;
        self.tuning.begin(&mut self.recipe, scene);
        self.seek(scene.now);
        if self.recipe.ranks() || self.is_retuned() {
            restless.stir_everyone();
        }
        if !restless.is_empty() {
            cast::settle(tracks, restless, self.seat, scene);
        }
        if self.recipe.ranks() {
            cast::rank(tracks, self.seat, &self.recipe, &mut outlook.order);
        }

        let fixed_for = self.has_fixed_limits().then_some(scene.revision);
        let zone = self.zone.at(1.0, scene);
        if fixed_for.is_some() && (fixed_for, zone) == (outlook.fixed_for, outlook.limits.zone) {
            return debug_assert_eq!(outlook.limits, self.limits(scene));
        }
        let rotation =
            if self.fresh { self.rotation_goal(scene, scene.now) } else { self.pose().rotation };
        outlook.limits = Limits::new(&self.recipe, scene, rotation, zone);
        outlook.lag = self.smoother.lag(&self.recipe);
        outlook.terms = Terms::new(scene, &self.recipe, &outlook.limits, outlook.lag);
        (outlook.fixed_for, outlook.aimed_at) = (fixed_for, None);
    }

    /// Whether its limits and its lag are the same all through this step.
    #[inline]
    fn has_fixed_limits(&self) -> bool {
        !self.fresh
            && self.tuning.is_idle()
            && self.travel.is_none()
            && self.zone.is_still()
            && self.recipe[Dial::Rotation] == 0.0
            && self.recipe.smooth != SmoothBy::Average
            && self.smoother.is_upright()
    }

    /// Surveys its subjects, decides who is kept, and returns whether anyone cannot be. The lane
    /// that `leads` also lets go of those.
    #[inline]
    pub(crate) fn narrow(
        &mut self,
        Tracker { tracks, restless, .. }: &mut Tracker,
        scene: &Scene,
        Outlook { limits, terms, ends, order, .. }: &mut Outlook,
        leads: bool,
    ) -> bool {
        Survey::both_ends(ends, tracks, self.seat, terms);
        if keep::is_easy(&ends[1], limits, scene)
            || !keep::narrow(tracks, self.seat, (limits, scene), order)
        {
            return false;
        }
        if leads {
            tracks.iter_mut().for_each(|track| track.held &= track.roles[self.seat].kept);
        }
        Survey::both_ends(ends, tracks, self.seat, terms);
        restless.stir_everyone();
        true
    }
}
