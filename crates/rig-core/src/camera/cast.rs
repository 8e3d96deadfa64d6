//! Each subject's part in a shot: whether it is in it, and how much it counts.

use alloc::vec::Vec;

use glam::Vec2;

use super::context::Context;
use crate::{
    Id, Keep,
    setup::{AimBy, Param, ResolvedShot},
    world::{Track, Tracker},
};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Role {
    /// The shot's `subjects` selects it.
    pub selected: bool,
    /// The shot's `keep` selects it, or may if it leads.
    pub keepable: bool,
    pub claim: Claim,
    pub was_given_up: bool,
    /// Whether the shot selects it has yet to be decided.
    is_new: bool,
    /// What the director multiplies its weight by.
    pub scale: f32,
    /// What its rank multiplies its weight by.
    pub place: f32,
    /// Its weight times `scale`, at the start and the end of the step.
    pub weight: [f32; 2],
    /// The director's second framed point, from its position.
    pub offset: Option<Vec2>,
    pub offset_from: Option<Vec2>,
}

/// What a shot's goal owes a subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Claim {
    None,
    Kept,
    /// It would be kept if there were room.
    GivenUp,
}

impl Default for Role {
    fn default() -> Self {
        Self {
            selected: false,
            keepable: false,
            claim: Claim::None,
            was_given_up: false,
            is_new: true,
            scale: 1.0,
            place: 1.0,
            weight: [0.0; 2],
            offset: None,
            offset_from: None,
        }
    }
}

impl Role {
    /// One for each of the `tracks`, in an empty list.
    pub(crate) fn for_each(tracks: &[Track], mut roles: Vec<Self>) -> Vec<Self> {
        roles.resize(tracks.len(), Self::default());
        roles
    }

    #[inline]
    pub(crate) fn is_framed(&self) -> bool {
        self.selected && self.weight[1] > 0.0
    }

    /// Framed and kept, with no offset. Only those with some weight are kept.
    #[inline]
    pub(crate) fn is_usual(&self) -> bool {
        self.selected & (self.claim == Claim::Kept) & self.offset.is_none()
    }

    /// How much it counts at the end of the step.
    #[inline]
    pub(crate) fn importance(&self) -> f32 {
        if self.selected { self.weight[1] * self.place } else { self.weight[1] }
    }
}

/// Every subject's role in one shot, in the tracks' order.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Roles {
    pub all: Vec<Role>,
    /// The shot's selections have changed.
    pub reselects: bool,
    /// A director has weighed them since they were last settled.
    pub is_weighed: bool,
    /// They would be different on the next step even if nothing else were.
    pub is_changing: bool,
    /// They have been readied for this step, and must be settled.
    pub is_open: bool,
    /// Anyone's may change on this step, and not only those of the subjects who are dirty.
    pub is_recast: bool,
    /// Who is given up may change in any substep of this step.
    pub is_undecided: bool,
}

impl Roles {
    pub(crate) fn new(all: Vec<Role>) -> Self {
        Self { all, ..Self::default() }
    }

    /// Selects the shot's subjects and readies them for a director to weigh.
    pub(crate) fn open(&mut self, subjects: &Tracker, settings: &ResolvedShot, everyone: bool) {
        if core::mem::replace(&mut self.is_open, true) {
            return;
        }
        let reselects = core::mem::take(&mut self.reselects);
        self.is_recast = everyone || reselects || self.is_changing;
        subjects.visit(self.is_recast, |slot, track| {
            let role = &mut self.all[slot];
            if core::mem::take(&mut role.is_new) || reselects || track.retagged {
                let subject = &track.subject;
                role.selected =
                    settings.subjects.matches(subject) || settings.carrier == Some(subject.id);
                role.keepable = match &settings.keep {
                    Keep::All | Keep::Leaders(_) => role.selected,
                    Keep::Nobody => false,
                    Keep::Only(subjects) => subjects.matches(subject),
                };
            }
            role.offset_from = role.offset.take();
            // A lingering place keeps the weight that the director last gave it.
            if track.is_present() {
                role.scale = 1.0;
            }
        });
    }

    /// Takes what a director made of the same shot in another pane.
    pub(crate) fn weigh_as(&mut self, other: &Self) {
        for (role, other) in self.all.iter_mut().zip(&other.all) {
            (role.scale, role.offset) = (other.scale, other.offset);
        }
        self.is_weighed = true;
    }

    /// Whether no weight or offset changed on the last step.
    pub(crate) fn are_steady(&self) -> bool {
        self.all.iter().all(|it| it.weight[0] == it.weight[1] && it.offset == it.offset_from)
    }

    /// Prefers to give up those whom the same shot in another pane has.
    pub(crate) fn give_up_as(&mut self, other: &Self) {
        for (role, other) in self.all.iter_mut().zip(&other.all) {
            role.was_given_up = other.claim == Claim::GivenUp;
        }
    }

    /// Fixes the weights for this step, and marks those whom the shot would like to keep.
    pub(crate) fn settle(&mut self, context: &Context) {
        // A value that changes faster than this, relative to its size, has jumped. It then counts as
        // a decision, which the goal fades in. A slower change is followed through the step.
        let (smooth_change, unit) = (8.0 * context.clock().dt as f32, context.config.setup.unit);
        self.is_recast |= self.is_weighed;
        (self.is_changing, self.is_open) = (core::mem::take(&mut self.is_weighed), false);
        let spared = context.world.subjects.has_outsiders.then(|| self.foremost(context)).flatten();
        context.world.subjects.visit(self.is_recast, |slot, track| {
            let role = &mut self.all[slot];
            let is_left_out = context.pane.others.contains(&track.subject.id)
                || track.is_dropped() && spared != Some(slot);
            let last = role.weight[1];
            let weight = if is_left_out { 0.0 } else { track.subject.weight * role.scale };
            let jumped = (weight - last).abs() > smooth_change * weight.max(last).max(1.0);
            role.weight =
                [if jumped || track.appeared || last == 0.0 { weight } else { last }, weight];
            self.is_changing |= role.weight[0] != weight;
            if let (Some(from), Some(to)) = (role.offset_from, role.offset) {
                let size = from.length().max(to.length()).max(unit);
                role.offset_from.take_if(|_| from.distance(to) > smooth_change * size);
            }
            (role.place, role.was_given_up) = (1.0, role.claim == Claim::GivenUp);
            self.is_changing |= role.was_given_up;
            let is_kept = role.keepable && track.is_present() && weight > 0.0;
            role.claim = if is_kept { Claim::Kept } else { Claim::None };
        });
    }

    /// The slot of the one whom no trigger drops, so that the view has someone to follow: the heaviest,
    /// then the furthest on, then one who is inside.
    pub(super) fn foremost(&self, context: &Context) -> Option<usize> {
        let tracks = context.tracks();
        let weight = |slot: usize| tracks[slot].subject.weight * self.all[slot].scale;
        let is_framed = |slot: &usize| {
            self.all[*slot].selected
                && tracks[*slot].is_present()
                && weight(*slot) > 0.0
                && !context.pane.others.contains(&tracks[*slot].subject.id)
        };
        (0..tracks.len()).filter(is_framed).max_by(|a, b| {
            let (one, other) = (&tracks[*a], &tracks[*b]);
            (weight(*a).total_cmp(&weight(*b)))
                .then((one.subject.progress + 0.0).total_cmp(&(other.subject.progress + 0.0)))
                .then(other.is_dropped().cmp(&one.is_dropped()))
                .then(other.subject.id.cmp(&one.subject.id))
        })
    }

    /// Keeps some subjects, whatever the shot says.
    pub(crate) fn keep(&mut self, ids: &[Id], subjects: &Tracker) {
        for slot in ids.iter().filter_map(|id| subjects.slot(*id)) {
            if subjects.tracks[slot].is_present() && self.all[slot].weight[1] > 0.0 {
                self.all[slot].claim = Claim::Kept;
            }
        }
    }

    /// Shares out the places by progress, and keeps only the leaders if the shot says so.
    pub(crate) fn rank(
        &mut self,
        tracks: &[Track],
        settings: &ResolvedShot,
        order: &mut Vec<usize>,
    ) {
        let roles = &mut self.all;
        order.clear();
        order.extend(
            (0..roles.len()).filter(|slot| roles[*slot].is_framed() && tracks[*slot].is_present()),
        );
        // Adding zero makes -0 level with 0.
        let progress = |slot: &usize| tracks[*slot].subject.progress + 0.0;
        let id = |slot: &usize| tracks[*slot].subject.id;
        order.sort_unstable_by(|a, b| progress(b).total_cmp(&progress(a)).then(id(a).cmp(&id(b))));

        if let Keep::Leaders(count) = settings.keep {
            order.iter().skip(count as usize).for_each(|slot| roles[*slot].claim = Claim::None);
        }
        if settings.aim != AimBy::Rank || order.is_empty() {
            return;
        }
        roles.iter_mut().for_each(|role| role.place = 0.0);
        let mut left = order.len();
        for level in order.chunk_by(|a, b| progress(a) == progress(b)) {
            // The places of those who are level are worth `best`, `best - 1`, and so on.
            let (best, sharing) = (left as f64, level.len() as f64);
            let bonus =
                if left == order.len() { best * (settings[Param::Leader] - 1.0) } else { 0.0 };
            let share = best - (sharing - 1.0) / 2.0 + bonus / sharing;
            level.iter().for_each(|slot| roles[*slot].place = share as f32);
            left -= level.len();
        }
    }
}
