//! Blend: going from one shot to the next while both keep following.
//!
//! Only two shots are ever live. When a blend is interrupted, the one with the larger share stays,
//! and the rest of the view's position and velocity coasts along as an offset from it.

use alloc::vec::Vec;

use super::{
    cast::Role,
    coast::{Coast, Motion},
    context::Context,
    keep::{NOTICE, Smoothed},
    reversal::Leg,
    shot::ActiveShot,
};
use crate::{
    Blend,
    geometry::{Pose, Region},
    setup::AimBy,
    world::{StepClock, TIME_TOLERANCE},
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Blender {
    /// The shot that has the camera, or is getting it.
    pub to: ActiveShot,
    pub from: Option<Leaving>,
    /// How the mix stood to `to` and to `from` after the last two substeps of a blend, from which
    /// velocities are measured. Heights are logarithms.
    trail: [[Pose; 2]; 2],
    trail_dt: f64,
    /// Room for the next shot's roles, so that a change of shot need not allocate.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub spare: Vec<Role>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Leaving {
    pub shot: ActiveShot,
    pub start: f64,
    pub blend: Blend,
    pub leg: Option<Leg>,
    /// The share of its ease's overshoot that there is room for, at the start and at the end.
    pub swing: [f64; 2],
    pub(super) coast: Coast,
}

impl Blender {
    pub(super) fn new(shot: ActiveShot) -> Self {
        Self { to: shot, from: None, trail: Default::default(), trail_dt: 0.0, spare: Vec::new() }
    }

    /// How much of the camera `to` has, from 0 to 1.
    #[inline]
    pub(crate) fn progress(&self, time: f64) -> f64 {
        self.from.as_ref().map_or(1.0, |from| from.blend.progress(time - from.start))
    }

    /// The live shots, `to` first.
    #[inline]
    pub(crate) fn shots(&mut self) -> impl Iterator<Item = &mut ActiveShot> {
        core::iter::once(&mut self.to).chain(self.from.as_mut().map(|from| &mut from.shot))
    }

    /// The first or the second of them.
    pub(crate) fn shot(&self, slot: usize) -> Option<&ActiveShot> {
        if slot == 0 { Some(&self.to) } else { self.from.as_ref().map(|from| &from.shot) }
    }

    /// Asks each the same question. One that is not live says no.
    #[inline]
    pub(super) fn each(&mut self, mut ask: impl FnMut(&mut ActiveShot) -> bool) -> [bool; 2] {
        [ask(&mut self.to), self.from.as_mut().is_some_and(|from| ask(&mut from.shot))]
    }

    /// Starts a blend to a new shot at `start`, which is within this step.
    pub(super) fn switch(&mut self, shot: ActiveShot, blend: Blend, start: f64, clock: &StepClock) {
        let progress = self.progress(start + TIME_TOLERANCE);
        let curve = self.curve(start.max(clock.then), clock.then);
        let old = core::mem::replace(&mut self.to, shot);
        self.to.succeed(&old, clock.then);
        let coast = |slot, shot: &ActiveShot| self.coast((slot, shot), curve, blend, start, clock);
        let (coast, keeps_from) = match &self.from {
            // `old` has not been seen yet, so nothing of it needs carrying on.
            Some(from) if old.is_fresh() && progress < 1.0 => (from.coast.clone(), true),
            Some(from) if progress < 0.5 => (coast(1, &from.shot), true),
            Some(_) if progress < 1.0 => (coast(0, &old), false),
            _ => (Coast::default(), false),
        };
        let (shot, dropped) = match self.from.take() {
            Some(from) if keeps_from => (from.shot, Some(old)),
            from => (old, from.map(|from| from.shot)),
        };
        self.from = Some(Leaving { shot, start, blend, leg: None, swing: [1.0; 2], coast });
        dropped.into_iter().for_each(|shot| self.retire(shot));
        self.forget_motion();
    }

    /// The blend that is under way, after any moves that still flow under it, as motions that could go
    /// on under the next.
    pub(super) fn rest(&self, time: f64, pose_of: impl Fn(&ActiveShot) -> Pose) -> Vec<Motion> {
        let Some(from) = self.from.as_ref().filter(|_| self.progress(time) < 1.0) else {
            return Vec::new();
        };
        let way = pose_of(&self.to).to_log() - pose_of(&from.shot).to_log() - from.coast.at(time);
        // Those moves cover a part of the way, which must not count twice.
        let by = from.coast.moves(time).fold(way, |way, earlier| way - earlier.left(time));
        from.coast
            .moves(time)
            .chain([Motion { by, blend: from.blend, start: from.start }])
            .collect()
    }

    /// What the ease's curve adds by `time` to the position and the velocity that were measured `then`.
    /// The position is given as of `then`, for a mix that has the new velocity throughout.
    fn curve(&self, time: f64, then: f64) -> [Pose; 2] {
        /// In seconds: what a slope is taken over when there is no substep to go by.
        const INSTANT: f64 = 1e-5;
        if self.trail_dt < 0.0 {
            return [Pose::ZERO; 2];
        }
        let at = |time| self.mix(time).to_log();
        let slope = |end: f64, dt: f64| (at(end) - at(end - dt)) * dt.recip();
        let (velocity, measured) = match self.trail_dt {
            0.0 => (slope(time, INSTANT), Pose::ZERO),
            dt => (slope(time, dt / 64.0), slope(then, dt)),
        };
        [at(time) - at(then) - velocity * (time - then), velocity - measured]
    }

    /// How the mix stands and moves, relative to one of the shots.
    fn coast(
        &self,
        (slot, shot): (usize, &ActiveShot),
        curve: [Pose; 2],
        blend: Blend,
        start: f64,
        clock: &StepClock,
    ) -> Coast {
        let [before, offset] = self.trail.map(|offsets| offsets[slot]);
        let velocity = if self.trail_dt > 0.0 {
            (offset - before) * self.trail_dt.recip() + curve[1]
        } else {
            curve[1]
        };
        let offset = offset + curve[0];
        // However fast it was going, it sails on for no more than a view's height.
        let height = (shot.pose().to_log() + offset).to_linear().height;
        let fastest = velocity.center.length() / height + velocity.height.abs();
        let seconds = (blend.seconds() / 4.0).min(0.15).min(1.0 / fastest).max(1e-9);
        let slows_at = start.max(clock.then);
        Coast { offset, velocity, start: clock.then, slows_at, seconds, motions: Vec::new() }
    }

    /// Ends any blend, and has the shot start again on its goal.
    pub(super) fn cut(&mut self) {
        self.from = None;
        self.to.cut();
    }

    /// Has the next velocity be measured from here.
    pub(super) fn forget_motion(&mut self) {
        self.trail_dt = -1.0;
    }

    /// The mix of the shots as they stand.
    #[inline]
    pub(super) fn mix(&self, time: f64) -> Pose {
        let (to, progress) = (self.to.pose(), self.progress(time));
        let Some(from) = self.from.as_ref().filter(|_| progress < 1.0) else { return to };
        let leaving = from.shot.pose().to_log() + from.coast.at(time);
        let share = from.blend.swung(time - from.start, from.swing);
        (leaving + (to.to_log() - leaving) * share).to_linear()
    }

    /// The same, once they have advanced by `dt`.
    #[inline]
    pub(super) fn advance(&mut self, time: f64, dt: f64) -> Pose {
        let mix = self.mix(time);
        if let Some(from) = &self.from {
            let offsets = [&self.to, &from.shot].map(|shot| mix.to_log() - shot.pose().to_log());
            if self.trail_dt < 0.0 {
                let start = from.coast.at(time - dt);
                self.trail[1] = [start + offsets[0] - offsets[1], start];
            }
            if dt > 0.0 || self.trail_dt < 0.0 {
                (self.trail[0], self.trail_dt) = (self.trail[1], dt);
            }
            self.trail[1] = offsets;
        }
        mix
    }

    #[inline]
    pub(super) fn end_step(&mut self, clock: &StepClock) {
        self.shots().for_each(|shot| shot.end_step(clock.now));
        if self.from.is_some() && self.progress(clock.now) == 1.0 {
            self.from.take().into_iter().for_each(|from| self.retire(from.shot));
        }
    }

    fn retire(&mut self, shot: ActiveShot) {
        self.spare = shot.roles.all;
        self.spare.clear();
    }

    /// What the keep stage needs of the shots, with their mix at `pose`.
    #[inline(always)]
    pub(super) fn smoothed(&self, pose: Pose, time: f64) -> Smoothed<'_> {
        let (to, waiting) = (&self.to, self.from.as_ref().filter(|from| time <= from.start));
        Smoothed {
            pose,
            unblended: 1.0 - self.progress(time),
            is_braked: false,
            ruling: &waiting.map_or(to, |from| &from.shot).sample,
            sample: &to.sample,
            roles: &to.roles,
            goal: to.goal.pose,
            free_height: to.goal.free_height,
            planned: self.planned(time + NOTICE),
            cell: to.cell,
            confining: [to, self.from.as_ref().map_or(to, |from| &from.shot)]
                .map(ActiveShot::confining_cell),
        }
    }

    /// The box around the view at `time`, if a move to a point or along a path is taking it through a
    /// polygon. It is no larger than the walls there allow.
    #[inline]
    fn planned(&self, time: f64) -> Option<Region> {
        let (to, limits) = (&self.to, &self.to.sample.limits);
        if !(to.selection.scripted && to.settings.aim == AimBy::Point && limits.space.has_cells()) {
            return None;
        }
        let mut pose = self.mix(time);
        if let Some(travel) = &to.travel {
            (pose.center, pose.height) =
                (travel.at(time), travel.height_at(time).unwrap_or(pose.height));
        }
        let (legal, _) = limits.space.nearest_view(pose, &limits.lens, limits.oversize);
        Some(Region::around(pose.center, limits.lens.footprint(legal.height) / 2.0))
    }

    /// What the view must be near.
    pub(super) fn focus(&self, context: &Context, time: f64) -> Region {
        if let Some(planned) = self.planned(time) {
            return planned;
        }
        let to = self.to.focus(context);
        self.from.as_ref().map_or(to, |from| from.shot.focus(context).lerp(to, self.progress(time)))
    }
}
