//! The start of a shot's step: who counts, what is allowed, and what has been decided.
//!
//! Unless the subjects have only moved, the goal at the step's *start* is worked out afresh, from the
//! last positions but this step's cast. Wherever that differs from the goal that the last step ended
//! on, something was decided: a join, a loss, a teleport, a new leader. The difference is faded in,
//! so the goal itself never jumps, whatever the cause and whatever the smoother.

use glam::DVec2;

use super::ActiveShot;
use crate::{
    Blend,
    camera::{
        cast::Claim,
        context::{Context, Continuity, Feedback, Substep},
        give_up,
        keep::{best_cell, lead_time},
        limits::{Limits, Situation},
        readings::Readings,
        survey::Surveyor,
    },
    constraint::Outline,
    geometry::{Pose, Region},
    setup::Param,
    smooth::{Part, RateLimiter, Smoother},
    world::Tracker,
};

impl ActiveShot {
    /// Selects its subjects, ready for a director to weigh.
    pub(crate) fn open_roles(&mut self, subjects: &Tracker, continuity: Continuity) {
        let everyone = continuity > Continuity::NewSubjects || self.is_fresh();
        self.roles.open(subjects, &self.settings, everyone);
    }

    /// Decides who counts for how much. Returns whether that may have changed.
    #[inline]
    pub(crate) fn cast(&mut self, context: &Context) -> bool {
        let recasts = context.continuity != Continuity::Continues
            || self.is_fresh()
            || self.tuning.is_changed()
            || self.roles.is_open
            || self.roles.reselects
            || self.roles.is_changing
            || self.settings.ranks();
        if recasts {
            self.tuning.begin(&mut self.settings, context.clock());
            self.seek(context.clock().now);
            self.open_roles(&context.world.subjects, context.continuity);
            self.roles.is_recast |= self.settings.ranks()
                || self.tuning.is_changed()
                || context.continuity > Continuity::NewSubjects;
            self.roles.settle(context);
            if self.settings.ranks() {
                self.roles.rank(context.tracks(), &self.settings, &mut self.order);
            }
            if self.selection.own.is_none() {
                self.roles.keep(&context.pane.players, &context.world.subjects);
            }
        }
        recasts
    }

    /// Readies it to advance, through several substeps if the step `is_long`. Returns whether it
    /// looked at the step's start afresh.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        context: &Context,
        view: &Feedback,
        was_recast: bool,
        is_long: bool,
    ) -> bool {
        let clock = context.clock();
        let had_moved = !(self.zone.is_still() && self.bearing.is_still());
        if self.selection.place.is_some() {
            self.follow_zone(context);
        }
        self.sample.readings = Readings::take(context, &self.roles.all, &self.settings);
        self.take_bearing(context);
        let was_fixed = self.sample.is_fixed;
        let is_fixed = !self.is_fresh()
            && !had_moved
            && self.zone.is_still()
            && self.bearing.is_still()
            && self.tuning.is_idle()
            && self.travel.is_none()
            && self.turning.is_at_rest()
            && self.smoother.has_turned()
            && context.continuity < Continuity::NewSettings;
        self.sample.is_fixed = is_fixed;
        if is_fixed {
            self.turning.stand();
        }
        if !(is_fixed && was_fixed) {
            self.seek(clock.now);
            if self.is_fresh() {
                self.face(context);
            }
            self.find_limits(context, 1.0);
        }
        self.sample.end = None;
        self.survey(context, 1.0);
        let is_crowded = !give_up::is_easy(&self.sample.survey, &self.sample.limits);
        // A long step chooses whom to give up in each substep, so that nobody is let go early.
        self.roles.is_undecided = is_long
            && (is_fixed
                && (is_crowded || was_recast && self.roles.all.iter().any(|it| it.was_given_up))
                || self.may_turn_anyone_out(context));
        let end = if self.roles.is_undecided { 0.0 } else { 1.0 };
        let is_narrowed =
            (is_crowded || self.roles.is_undecided) && self.narrow(context, view, [0.0, end]);

        let restarts = was_recast || is_narrowed || !is_fixed;
        if self.is_fresh() {
            self.enter(context, view);
        } else if restarts || self.settings.looks_ahead() {
            // A measured velocity is the whole step's, so a look-ahead has a new goal from its start.
            self.sample.end = (is_fixed && !is_narrowed).then_some(self.sample.survey);
            self.restart(context, view);
        }
        restarts
    }

    /// Whether only its angle is changing, and those who are kept fit at some angles and not at others.
    #[inline]
    fn may_turn_anyone_out(&self, context: &Context) -> bool {
        let (limits, kept) = (&self.sample.limits, self.sample.survey.kept.whole);
        let is_turning = !(self.smoother.has_turned() && self.bearing.is_still());
        is_turning
            && !self.is_fresh()
            && self.tuning.is_idle()
            && self.zone.is_still()
            && context.continuity < Continuity::NewSettings
            && kept.region().is_some_and(|kept| {
                kept.size().length() > limits.lens.clear_size(limits.tallest()).min_element()
            })
    }

    #[inline]
    fn take_bearing(&mut self, context: &Context) {
        let (settings, afresh) = (&self.settings, self.is_fresh());
        let (by, current) =
            (settings.heading.as_ref(), self.turning.beyond(settings[Param::Rotation]));
        self.bearing.advance(context, (by, &self.roles.all), current, afresh);
    }

    fn narrow(&mut self, context: &Context, view: &Feedback, span: [f32; 2]) -> bool {
        let (limits, roles) = (&self.sample.limits, &mut self.roles.all);
        let is_narrowed =
            give_up::narrow(context.tracks(), roles, (limits, view), span, &mut self.order);
        self.roles.is_changing |= is_narrowed;
        self.roles.is_recast |= is_narrowed;
        is_narrowed
    }

    /// Decides whom to keep from `now` until the fraction `end`, and fades in any change. Returns
    /// whether there was one.
    pub(crate) fn reconsider(
        &mut self,
        context: &Context,
        view: &Feedback,
        now: Substep,
        end: f64,
    ) -> bool {
        if !self.roles.is_undecided {
            return false;
        }
        for role in self.roles.all.iter_mut().filter(|role| role.claim != Claim::None) {
            (role.was_given_up, role.claim) = (role.claim == Claim::GivenUp, Claim::Kept);
        }
        self.narrow(context, view, [now.end as f32, end as f32]);
        let mut claimed = self.roles.all.iter().filter(|role| role.claim != Claim::None);
        let is_changed = claimed.any(|role| role.was_given_up != (role.claim == Claim::GivenUp));
        if is_changed {
            (self.sample.end, self.roles.is_recast) = (None, true);
            self.survey(context, now.end);
            self.take_decision(context, view, now);
        }
        is_changed
    }

    pub(super) fn follow_zone(&mut self, context: &Context) {
        let (world, config) = (context.world, context.config);
        let Some(place) = self.selection.place else { return };
        let last = self.zone.at(1.0, context.clock()).filter(|_| !self.is_fresh());
        let near = last.map_or(self.middle, Region::center);
        let region = world.region_of(place, &config.zones);
        let region = region.map(|it| it.moved(config.setup.wrap.lap(it.center(), near)));
        self.zone.move_to(region, context.clock(), config.fade(), self.is_fresh());
        if self.is_fresh() || context.continuity >= Continuity::NewSettings {
            // A zone that is gone stays as it last was.
            if let Some(entry) = config.zone_of(&self.selection) {
                let is_open = |it: Region| config.setup.wrap.is_spanned_by(it.size()).any();
                let has_walls = self.settings.confined && !region.is_some_and(is_open);
                let corners = entry.zone.area.polygon_corners().filter(|_| has_walls);
                if corners != self.outline.as_ref().map(Outline::corners) {
                    self.outline =
                        corners.map(|corners| Outline::from((corners.to_vec(), DVec2::ZERO)));
                }
            }
        }
    }

    /// Sets the settings that are on the move to their values at `time`.
    #[inline]
    pub(super) fn seek(&mut self, time: f64) {
        self.tuning.seek(&mut self.settings, time);
        if let Some(travel) = &self.travel {
            [self.settings[Param::AimX], self.settings[Param::AimY]] = travel.at(time).to_array();
            if let Some(height) = travel.height_at(time) {
                (self.settings[Param::MinHeight], self.settings[Param::MaxHeight]) =
                    (height, height);
            }
        }
    }

    pub(super) fn find_limits(&mut self, context: &Context, fraction: f64) {
        self.sample.end = None;
        let zone = self.zone.at(fraction, context.clock());
        let outline = self
            .outline
            .as_ref()
            .zip(zone)
            .map(|(outline, zone)| outline.centered_on(zone.center()));
        let (time, rotation) = (context.clock().at(fraction), self.pose().rotation);
        let situation = Situation { time, rotation, zone, outline, cell: self.confining_cell() };
        self.sample.limits = Limits::new(&self.settings, context, situation);
        // A move's way through a polygon may be blocked, so it brakes as gently as any shot does.
        let is_routed = self.selection.scripted && self.sample.limits.space.has_cells();
        self.sample.lag = if is_routed { DVec2::INFINITY } else { Smoother::lag(&self.settings) };
        self.sample.lead = lead_time(self.sample.lag.max_element());
    }

    #[inline(always)]
    pub(super) fn survey(&mut self, context: &Context, fraction: f64) {
        let (settings, limits, lead, middle) =
            (&self.settings, &self.sample.limits, self.sample.lead as f32, &self.middle);
        self.sample.survey = Surveyor { context, settings, limits, lead, middle }
            .survey(&self.roles.all, fraction as f32);
        self.sample.at = fraction;
    }

    fn restart(&mut self, context: &Context, view: &Feedback) {
        let clock = context.clock();
        let fade = if self.tuning.is_changed() {
            self.take_changes(context)
        } else {
            context.config.fade()
        };
        let start = Substep::instant(0.0, clock);
        self.sample.at = f64::NAN;
        self.look(context, start);
        if context.continuity >= Continuity::NewLimits {
            self.choose_cell(context, view);
        }
        // The game's commands come as a frame ends. What the subjects' moves decide came sooner.
        let time = if context.continuity == Continuity::Continues { clock.then } else { clock.now };
        self.fade_in(context, start, time, fade);
        self.fit_limiter(context);
        self.follow(view, start);
        if context.continuity >= Continuity::NewLimits {
            self.become_legal(context);
        }
    }

    /// Allows for each change of settings since the last step, and gives the blend of the newest.
    fn take_changes(&mut self, context: &Context) -> Blend {
        let (clock, usual) = (context.clock(), context.config.fade());
        let (mut fade, mut first) = (usual, None);
        // What the subjects did is found under the oldest settings, and fades as it always does.
        // Then each change of settings is found in turn, and fades over its own time.
        while let Some((mut old, blend)) = self.tuning.take_change() {
            core::mem::swap(&mut self.settings, &mut old);
            self.find_limits(context, 0.0);
            self.survey(context, 0.0);
            self.fade_in(context, Substep::instant(0.0, clock), clock.now, fade);
            // The old limits may have been holding a fade back, and the new ones may not.
            let faded = self.goal.pose + self.fading.at(clock.then);
            let (limits, height) = (&self.sample.limits, self.allowed_height(faded.height));
            let center = limits.lens.centers_inside(limits.bounds, height).nearest(faded.center);
            self.fading.add(Pose { center, height, ..faded } - faded, clock.now, usual);
            core::mem::swap(&mut self.settings, &mut old);
            first.get_or_insert(old);
            fade = blend;
        }
        if let Some(first) = first {
            self.seek(clock.then);
            self.smoother.retune(
                &first,
                &self.settings,
                self.settings.heights(context.pane.shape.x),
            );
        }
        fade
    }

    /// Moves the view by the least that the shot's limits ask.
    pub(super) fn become_legal(&mut self, context: &Context) {
        let (pose, limits) = (self.pose(), &self.sample.limits);
        self.smoother.push(limits.boxed(pose) - pose);
        let faded = self.goal.pose + self.fading.at(context.clock().then);
        self.fading.add(limits.boxed(faded) - faded, context.clock().now, context.config.fade());
    }

    /// Fits the rate limiter when a limit on the pan is set, and takes it off when none is.
    pub(super) fn fit_limiter(&mut self, context: &Context) {
        if self.settings.pair(Param::MaxSpeed, Param::MaxAcceleration).is_finite_mask().any() {
            let goal = DVec2::new(self.smoother.goal(Part::X), self.smoother.goal(Part::Y));
            self.limiter.get_or_insert(RateLimiter::new(goal, self.drift));
        } else if let Some(limiter) = self.limiter.take() {
            let behind = Pose { center: limiter.position - limiter.goal, ..Pose::ZERO };
            self.fading.add(behind, context.clock().now, context.config.fade());
        }
    }

    /// What the view must be near, in world axes: those who are kept, or else the aim.
    pub(crate) fn focus(&self, context: &Context) -> Region {
        self.sample.survey.bodies.region().unwrap_or_else(|| {
            let aim = self
                .framer
                .base(&self.moment(context, Substep::instant(self.sample.at, context.clock())));
            Region::around(aim.unwrap_or(self.goal.pose.center), DVec2::ZERO)
        })
    }

    /// Puts the goal in a cell that holds its focus: the one that the view is making for or is in,
    /// if either will do. Returns whether that is another cell than before.
    pub(super) fn choose_cell(&mut self, context: &Context, view: &Feedback) -> bool {
        let limits = &self.sample.limits;
        if !limits.space.has_cells() {
            return false;
        }
        let preferred = [view.cells[1], view.cells[0], self.cell];
        let preferred = if self.starts_on_a_cut() { &[][..] } else { &preferred };
        let cell = best_cell(limits, self.focus(context), self.goal.free_height, preferred);
        if core::mem::replace(&mut self.cell, cell) == cell {
            return false;
        }
        self.find_limits(context, self.sample.at);
        self.survey(context, self.sample.at);
        true
    }

    /// The same between two substeps, with the change of goal faded in.
    pub(crate) fn change_cell(&mut self, context: &Context, view: &Feedback, now: Substep) -> bool {
        let is_changed = self.choose_cell(context, view);
        if is_changed {
            self.take_decision(context, view, now);
        }
        is_changed
    }
}
