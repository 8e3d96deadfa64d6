//! One substep of a shot: finding the goal, and closing on it.

use glam::DVec2;

use super::ActiveShot;
use crate::{
    Blend,
    camera::{
        confine,
        context::{Context, Feedback, Substep},
        frame::Moment,
    },
    geometry::{Pose, greater, lesser},
    setup::{Param, ZoomBy},
    smooth::{Part, Smoother},
};

/// Per second: how fast a held height gives way to walls that have closed in.
const SQUEEZE_RATE: f64 = 4.0;

/// In view-heights a second squared. A hold takes up only part of the height that a lighter push
/// needed, so that the least touch of the brake does not start it again.
const FULL_BRAKING: f64 = 1.0;

/// In view-heights: the most by which two workings of one goal differ.
const ROUNDING: f64 = 1e-9;

impl ActiveShot {
    /// Whether it needs short substeps. Zoom triggers, holds, scrolls and speed limits keep any error
    /// that they make, and turns, polygons and a sequence's moves meet walls within a frame.
    #[inline]
    pub(crate) fn needs_short_substeps(&self) -> bool {
        self.settings.zoom == ZoomBy::Triggers
            || self.settings[Param::Hold] > 0.0
            || self.settings.scrolls != [false; 2]
            || self.limiter.is_some()
            || self.selection.scripted
            || !self.bearing.is_still()
            || self.is_easing(Param::Rotation)
            || self.sample.limits.space.has_cells()
            || !(self.sample.is_fixed
                || self.smoother.has_turned() && self.sample.limits.lens.turn.is_upright())
    }

    /// Frame, confine and smooth. Returns whether its height jumped from one whole zoom to another.
    #[inline]
    pub(crate) fn advance(&mut self, context: &Context, view: &Feedback, substep: Substep) -> bool {
        // A shot that starts in this step is already at the end of it.
        if self.is_fresh() {
            return false;
        }
        let last = self.pose().height;
        self.look(context, substep);
        self.aim(context, substep);
        self.follow(view, substep);
        if self.settings.decides() {
            self.take_decision(context, view, Substep { dt: 0.0, ..substep });
        }
        self.sample.limits.native_height.is_some() && self.has_jumped_from(last, substep)
    }

    /// Whether it is a sequence's own move, and has done so since this was last asked.
    #[inline]
    pub(crate) fn meets_or_leaves_a_wall(&mut self) -> bool {
        let limits = &self.sample.limits;
        self.selection.scripted && {
            let contacts = limits.walls.contacts(self.goal.pose, &limits.lens);
            core::mem::replace(&mut self.contacts, contacts) != contacts
        }
    }

    /// Whether the height has gone straight to a new goal, and not because of a fade.
    fn has_jumped_from(&self, last: f64, Substep { time, dt, .. }: Substep) -> bool {
        let height = self.pose().height;
        let faded = self.fading.at(time).height - self.fading.at(time - dt).height;
        height == self.smoother.goal(Part::Height)
            && lesser((height - last).abs(), (height - last - faded).abs()) > 1e-6 * height
    }

    #[inline]
    pub(crate) fn end_step(&mut self, now: f64) {
        self.entry = None;
        self.fading.prune(now);
        self.tuning.end(now);
    }

    /// Brings the settings, the rotation and the sample to the end of a substep.
    #[inline]
    pub(crate) fn look(&mut self, context: &Context, Substep { end, time, dt }: Substep) {
        if !self.sample.is_fixed {
            self.seek(time);
            let goal = self.turning.advance(
                self.settings[Param::Rotation] + self.bearing.at(end, context.clock()),
                context.config,
                time,
                dt,
            );
            self.smoother.follow(Part::Rotation, goal, &self.settings, dt);
            self.find_limits(context, end);
        }
        if let Some(survey) = self.sample.end.take_if(|_| end == 1.0) {
            (self.sample.survey, self.sample.at) = (survey, end);
        } else if !self.sample.is_fixed || self.sample.at != end {
            self.survey(context, end);
        }
    }

    #[inline]
    pub(super) fn moment<'a>(&'a self, context: &'a Context, substep: Substep) -> Moment<'a> {
        let (view, [from, to]) = (self.pose(), context.pane.anchor);
        let up = -self.sample.limits.down.y;
        let offset = self.selection.offset.as_dvec2() * DVec2::new(0.5, 0.5 * up);
        Moment {
            context,
            settings: &self.settings,
            limits: &self.sample.limits,
            survey: &self.sample.survey,
            readings: &self.sample.readings,
            dt: substep.dt,
            last: Pose { rotation: view.rotation, ..self.goal.pose },
            screen: self.carries_on().then_some(view.center + self.drift * substep.dt),
            anchor: from + (to - from) * substep.end + Pose { center: offset, ..Pose::ZERO },
        }
    }

    /// Frame and confine.
    #[inline]
    pub(super) fn aim(&mut self, context: &Context, substep: Substep) {
        let Moment { dt, last, screen, anchor, .. } = self.moment(context, substep);
        let (settings, limits, survey) = (&self.settings, &self.sample.limits, &self.sample.survey);
        let desired = self.framer.frame(&Moment {
            context,
            settings,
            limits,
            survey,
            readings: &self.sample.readings,
            dt,
            last,
            screen,
            anchor,
        });
        self.looking = desired.is_some();
        self.goal = confine::goal(desired, last, &survey.kept, limits);
    }

    /// Aims again at the same instant, and fades in the difference from `start`.
    pub(super) fn fade_in(&mut self, context: &Context, instant: Substep, start: f64, fade: Blend) {
        let (mut last, was_looking) = (self.goal.pose, self.looking);
        self.aim(context, instant);
        if self.settings.zoom == ZoomBy::Triggers && self.goal.pose.height != last.height {
            // They go on from the goal's height, so the next substep would aim from this new one.
            self.aim(context, instant);
        }
        if was_looking && !self.looking {
            // With nobody left it coasts to rest, and does not go on to where they were leading it.
            last = self.smoother.heading();
            self.goal.pose = last;
            self.fading.clear();
            self.aim(context, instant);
        }
        let jump = Pose { rotation: 0.0, ..last - self.goal.pose };
        // Rounding is no decision. Its blend would hurry the fades that are under way.
        if jump.size() > ROUNDING * self.goal.pose.height {
            self.fading.add(jump, start, fade);
        }
        // A pan with no smoothing would show any change in how far its cell moves it.
        let is_rigid = Smoother::lag(&self.settings).cmpeq(DVec2::ZERO);
        if is_rigid.any() && self.sample.limits.space.has_cells() {
            let nudge = self.find_nudge(self.fading.at(instant.time).height);
            let change = core::mem::replace(&mut self.nudge, nudge) - nudge;
            let center = DVec2::select(is_rigid, change, DVec2::ZERO);
            self.fading.add(Pose { center, ..Pose::ZERO }, start, fade);
        }
    }

    /// How far the pan's goal must move to be in its cell while the view is taller than the goal.
    /// The part of that which is `fading` has its own offset.
    pub(super) fn find_nudge(&self, fading: f64) -> DVec2 {
        let (limits, center) = (&self.sample.limits, self.goal.pose.center);
        if !limits.space.has_cells() {
            return DVec2::ZERO;
        }
        self.by_axis(|height| limits.inside(center, height - fading) - center)
    }

    /// Each axis of what `at` gives for the height that its pan allows for.
    #[inline]
    fn by_axis(&self, at: impl Fn(f64) -> DVec2) -> DVec2 {
        let along = |axis| at(self.smoother.height_for_pan(axis, &self.settings));
        let across = along(Part::X);
        if self.settings.pans_evenly() { across } else { across.with_y(along(Part::Y).y) }
    }

    /// Fades in whatever has been decided at an instant between substeps.
    pub(super) fn take_decision(&mut self, context: &Context, view: &Feedback, now: Substep) {
        self.fade_in(context, now, now.time, context.config.fade());
        self.follow(view, now);
    }

    /// As much of a fading `height` as its limits let through.
    #[inline]
    pub(super) fn allowed_height(&self, height: f64) -> f64 {
        let limits = &self.sample.limits;
        // A narrow cell or a slanted wall can have made the view shorter than its least height.
        let shrunk = lesser(self.goal.pose.height, self.pose().height);
        let boxed = limits.boxed_height(height);
        if limits.space.has_cells() { lesser(boxed, greater(height, shrunk)) } else { boxed }
    }

    /// The greatest that `height` has been during the shot's hold. What the brake needed counts too,
    /// or the brake would zoom out and in again through the hold.
    #[inline]
    pub(super) fn held_height(&mut self, height: f64, view: &Feedback, substep: Substep) -> f64 {
        let (limits, seconds) = (&self.sample.limits, self.settings[Param::Hold]);
        let height = self.allowed_height(height);
        if seconds == 0.0 && self.hold.is_idle() {
            return height;
        }
        // That comes and goes at once, so it needs a zoom that is smoothed.
        let is_smoothed = self.settings.pair(Param::ZoomOut, Param::ZoomIn).min_element() > 0.0;
        let braking = if is_smoothed { lesser(view.braking / FULL_BRAKING, 1.0) } else { 0.0 };
        let braked = height + (view.pose.height - height) * braking;
        // Walls that have closed in outrank a hold.
        let is_walled = self.goal.pose.height < self.goal.free_height * (1.0 - 1e-9);
        let braked =
            if braked > height && !is_walled { limits.resting_height(braked) } else { height };
        let falling = self.smoother.goal(Part::Height) / (1.0 + SQUEEZE_RATE * substep.dt);
        // A new cell may have less room than the view, which is still in the last.
        let room = if limits.space.has_cells() { limits.boxed_height(falling) } else { 0.0 };
        let most = if is_walled { falling } else { greater(limits.tallest(), room) };
        self.hold.cap(greater(most, height));
        self.hold.peak(greater(height, braked), substep.time, substep.dt, seconds)
    }

    /// Smooth: the height first, because the pan must allow for how it is changing.
    #[inline]
    pub(super) fn follow(&mut self, view: &Feedback, substep: Substep) {
        let (goal, fading, dt) = (self.goal.pose, self.fading.at(substep.time), substep.dt);
        let height = self.held_height(goal.height + fading.height, view, substep);
        let (settings, limits, last) = (&self.settings, &self.sample.limits, self.pose());
        self.smoother.follow(Part::Height, height, settings, dt);

        // A fade may cross from one cell to another, so only the box around them all limits it.
        self.nudge = self.find_nudge(fading.height);
        let faded = goal.center + self.nudge + fading.center;
        let mut center =
            self.by_axis(|height| limits.lens.centers_inside(limits.bounds, height).nearest(faded));
        if let Some(limiter) = &mut self.limiter {
            let kept = self.sample.survey.kept.whole.region().filter(|_| view.shows_all);
            let showing = |center: DVec2| {
                kept.map_or(center, |kept| {
                    limits.lens.nearest_showing(kept, Pose { center, ..last })
                })
            };
            center = limiter.follow(center, settings, showing, dt);
        }
        self.smoother.follow(Part::X, center.x, settings, dt);
        self.smoother.follow(Part::Y, center.y, settings, dt);
        if dt > 0.0 {
            self.drift = (self.pose().center - last.center) / dt;
        }
    }
}
