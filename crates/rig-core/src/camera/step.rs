//! One step of a camera: frame, confine, smooth, blend, keep, shake and snap.

use glam::{DVec2, Vec2};

use super::{
    ActiveShot, Camera,
    context::{Context, Continuity, Substep},
    keep::{Smoothed, TICKS_A_SECOND},
};
use crate::{
    Teleport,
    geometry::{Extent, Pose, Region},
    shake::Shaker,
};

/// The least. A shot that needs short substeps has as many as the brake has ticks.
const SUBSTEPS_A_SECOND: f64 = 50.0;

impl Camera {
    /// Steps the shot that has been chosen. With a `leader`, its view is merging into that one's.
    #[inline]
    pub(crate) fn step(&mut self, context: &Context, shaker: &Shaker, leader: Option<&Self>) {
        let goes_on =
            self.is_plain && context.continuity == Continuity::Continues && leader.is_none();
        if !(goes_on && self.cruise(context, shaker)) {
            self.take_full_step(context, shaker, leader);
        }
    }

    /// A cut has no earlier part. The director has yet to weigh on this step, so what it last gave must do.
    pub(crate) fn can_step_partly(&self) -> bool {
        let is_known =
            |it: &ActiveShot| it.selection.scripted || !it.is_fresh() && it.roles.are_steady();
        !self.will_cut && (0..2).filter_map(|slot| self.blender.shot(slot)).all(is_known)
    }

    /// Takes the first part of a step, with the weights that the director last gave.
    pub(crate) fn step_partly(
        &mut self,
        context: &Context,
        shaker: &Shaker,
        leader: Option<&Self>,
    ) {
        for shot in self.blender.shots().filter(|shot| !shot.selection.scripted) {
            let last = shot.roles.clone();
            shot.open_roles(&context.world.subjects, context.continuity);
            shot.roles.weigh_as(&last);
        }
        self.take_full_step(context, shaker, leader);
        (self.is_midway, self.is_plain) = (true, false);
    }

    /// Most steps have one plain shot and no shake, and need only a part of each stage.
    #[inline(always)]
    fn cruise(&mut self, context: &Context, shaker: &Shaker) -> bool {
        let (clock, last) = (context.clock(), self.shot().pose());
        let is_one_substep = clock.dt > 0.0 && clock.dt * SUBSTEPS_A_SECOND <= 1.0;
        let is_still = shaker.is_still(context.world.time.unpaused.then) && self.shaken.is_still();
        if !(is_one_substep
            && is_still
            && self.blender.from.is_none()
            && !self.will_cut
            && self.blender.to.cruise(context))
        {
            return false;
        }
        let (pose, substep) =
            (self.shot().pose(), Substep { end: 1.0, time: clock.now, dt: clock.dt });
        self.keeper.start_step();
        let smoothed = self.blender.smoothed(pose, clock.now);
        self.keeper.advance(context, &smoothed, Some(pose - last), substep);
        (self.last_steady, self.previous) = (self.steady, self.steady);
        (self.steady, self.shaken.pose) = (self.keeper.view.pose, self.keeper.view.pose);
        self.view = self.view.posed(self.steady);
        true
    }

    #[inline(never)]
    fn take_full_step(&mut self, context: &Context, shaker: &Shaker, leader: Option<&Self>) {
        let is_resized = self.view.screen != context.pane.screen;
        let continuity = context.continuity.max(if is_resized {
            Continuity::NewLimits
        } else {
            Continuity::Continues
        });
        let context = &Context { continuity, ..*context };
        (self.view.screen, self.view.y_axis) = (context.pane.screen, context.config.setup.y_axis);

        let mut recast = self.blender.each(|shot| shot.cast(context));
        if context.config.wraps() {
            self.meet(context.config, leader);
            let (unrolled, change) = self.unroll(context);
            if change >= Continuity::NewCast {
                recast = self.blender.each(|shot| {
                    shot.roles.is_recast = true;
                    true
                });
            }
            // A change of copy follows from the subjects' moves, so it is no command to wait for.
            let continuity =
                if change > Continuity::NewCast { continuity.max(change) } else { continuity };
            let context = &Context { tracks: &unrolled.tracks, continuity, ..*context };
            self.solve(context, shaker, leader, (recast, is_resized));
            self.unrolled = Some(unrolled);
        } else {
            self.unrolled = None;
            self.solve(context, shaker, leader, (recast, is_resized));
        }
    }

    /// The rest of a step, once each shot has its cast and has said whether that may be new.
    fn solve(
        &mut self,
        context: &Context,
        shaker: &Shaker,
        leader: Option<&Self>,
        (recast, is_resized): ([bool; 2], bool),
    ) {
        let goes_on = core::mem::take(&mut self.is_midway);
        if !goes_on {
            self.keeper.start_step();
            self.stopped = [false, self.stopped[0]];
        }
        let has_time = self.begin(context, leader, recast);
        let leader =
            leader.filter(|it| !it.was_cut && (self.merge.is_under_way() || self.can_join(it)));
        let leader = leader.map(|it| [it.last_steady, it.steady]);
        let count = if has_time { self.substeps(context) } else { 1 };
        let (clock, mut start) = (context.clock(), 0.0);
        for done in 1..=count {
            let end = if done == count { 1.0 } else { done as f64 / count as f64 };
            let dt = if has_time { clock.dt / count as f64 } else { 0.0 };
            let target = leader.map(|[from, to]| from + (to - from) * end);
            self.substep(context, start, Substep { end, time: clock.at(end), dt }, target);
            start = end;
        }
        self.blender.end_step(clock);

        let last = if goes_on { self.previous } else { self.shaken.pose };
        self.last_steady = core::mem::replace(&mut self.steady, self.keeper.view.pose);
        self.shake_and_snap(context, shaker);
        self.previous = if self.was_cut || is_resized { self.shaken.pose } else { last };
        self.is_plain = !(self.was_cut || self.stopped.contains(&true))
            && self.shot().is_plain()
            && self.merge.is_idle()
            && context.pane.others.is_empty()
            && context.config.setup.pixels.is_none()
            && !context.config.wraps();
    }

    /// Takes up whatever has changed since the last step. Returns whether the view has a past to
    /// move on from, which after a cut it has not.
    #[inline]
    fn begin(&mut self, context: &Context, leader: Option<&Self>, recast: [bool; 2]) -> bool {
        if let Some(leader) = leader {
            self.blender.to.roles.give_up_as(&leader.shot().roles);
        }
        let mut is_cut = core::mem::take(&mut self.will_cut);
        let jump =
            (!is_cut && context.world.subjects.changed).then(|| self.teleport(context)).flatten();
        if let Some(by) = jump {
            self.blender.from = None;
            match context.config.setup.teleport {
                Teleport::Cut => self.blender.to.cut(),
                _ => self.blender.to.carry(by),
            }
            is_cut = self.blender.to.is_fresh();
        }
        self.was_cut = is_cut || jump.is_some();

        let context = &Context {
            continuity: context.continuity.max(if jump.is_some() {
                Continuity::NewLimits
            } else {
                Continuity::Continues
            }),
            ..*context
        };
        let (view, mut recast) = (self.keeper.view, recast.into_iter());
        let is_long = self.substeps(context) > 1;
        let restarted = self
            .blender
            .each(|shot| shot.prepare(context, &view, recast.next() == Some(true), is_long));
        if restarted == [false; 2] {
            return true;
        }
        if self.was_cut {
            self.merge = Default::default();
        }
        if jump.is_some() {
            self.blender.to.land(context, &view);
        }
        let (fraction, is_new) = (if is_cut { 1.0 } else { 0.0 }, self.blender.to.is_fresh());
        let time = context.clock().at(fraction);
        let smoothed = self.blender.smoothed(self.blended(time), time);
        if self.was_cut {
            self.keeper.jump(&smoothed, !is_cut);
            self.shaken.cut();
        }
        if is_new {
            self.keeper.loosen(&smoothed);
        }
        let continuity = match context.continuity {
            _ if self.was_cut => Continuity::Cuts,
            continuity if is_new => continuity.max(Continuity::NewSettings),
            continuity => continuity,
        };
        self.keeper.restart(context, &smoothed, fraction, continuity);
        if self.was_cut {
            self.blender.forget_motion();
        }
        !is_cut
    }

    /// How far everyone whom the shot frames has teleported, if they all have and none is in view.
    #[cold]
    fn teleport(&self, context: &Context) -> Option<DVec2> {
        let (pose, lens) = (self.steady, &self.keeper.lens);
        let screen = Region::around(lens.turn.to_view(pose.center), lens.shape * pose.height / 2.0);
        let (mut from, mut to) = (Extent::EMPTY, Extent::EMPTY);
        for (track, role) in context.tracks().iter().zip(&self.shot().roles.all) {
            if role.is_framed() && track.is_present() {
                let outline = lens.turn.region_to_view(track.outline_at(1.0).rect().into());
                if !track.appeared || track.is_new || screen.touches(outline) {
                    return None;
                }
                from.include(Extent::point(track.from));
                to.include(Extent::point(track.subject.position));
            }
        }
        let by = to.region()?.center() - from.region()?.center();
        (context.config.setup.teleport != Teleport::Glide && by != Vec2::ZERO.as_dvec2())
            .then_some(by)
    }

    /// A long step is cut up, since a goal that meets a limit does not move in a straight line.
    #[inline]
    fn substeps(&mut self, context: &Context) -> usize {
        let is_turning = self
            .blender
            .from
            .as_ref()
            .is_some_and(|it| it.shot.pose().rotation != self.shot().pose().rotation);
        let rate = if is_turning || self.blender.shots().any(|it| it.needs_short_substeps()) {
            TICKS_A_SECOND
        } else {
            SUBSTEPS_A_SECOND
        };
        // A round `dt` must not fall on the line between two counts, where its last bit would show.
        let more = context.clock().dt * rate - 1e-3;
        if more < 1.0 {
            return 1;
        }
        // More substeps in a slow frame must not make the next frame slower still.
        (8192 / (context.tracks().len() + 1)).clamp(1, (more as usize).min(63) + 1)
    }

    /// Frame, confine, smooth, blend and keep.
    #[inline]
    fn substep(&mut self, context: &Context, start: f64, substep: Substep, target: Option<Pose>) {
        let has_cells = self.shot().sample.limits.space.has_cells();
        self.reconsider(context, start, substep.end);
        if has_cells && substep.dt > 0.0 {
            self.steer(context, start);
        }
        let (view, last) = (self.keeper.view, self.shot().pose());
        let has_jumped = self.blender.each(|shot| shot.advance(context, &view, substep));
        self.stopped[0] |= self.blender.each(ActiveShot::meets_or_leaves_a_wall) != [false; 2];
        let blended = self.blender.advance(substep.time, substep.dt);
        self.merge.advance(blended, target, substep.time, substep.dt);
        let smoothed = self.blender.smoothed(self.merge.apply(blended), substep.time);
        let smoothed = Smoothed { is_braked: self.merge.progress == 1.0, ..smoothed };
        let moved = (has_jumped == [false; 2]).then(|| self.shot().pose() - last);
        self.keeper.advance(context, &smoothed, moved, substep);
        if has_cells {
            self.keeper.observe(self.blender.focus(context, substep.time), substep.dt);
        }
    }

    /// Has each shot decide whom it keeps between two fractions of the step.
    #[inline]
    fn reconsider(&mut self, context: &Context, start: f64, end: f64) {
        if !self.blender.shots().any(|shot| shot.roles.is_undecided) {
            return;
        }
        let (now, view) = (Substep::instant(start, context.clock()), self.keeper.view);
        let pose = self.blended(now.time);
        if self.blender.each(|shot| shot.reconsider(context, &view, now, end)) != [false; 2] {
            self.restart_from(pose, context, now, Continuity::NewCast);
        }
    }

    /// Has the keep stage take up a decision between substeps, before which the view was at `pose`.
    fn restart_from(&mut self, pose: Pose, context: &Context, now: Substep, change: Continuity) {
        let jump = pose - self.blended(now.time);
        self.keeper.absorb(self.merge.absorb(jump));
        let smoothed = self.blender.smoothed(self.blended(now.time), now.time);
        self.keeper.restart(context, &smoothed, now.end, change);
    }

    /// Chooses the cells of the view and of its goals, a `fraction` of the way through the step.
    fn steer(&mut self, context: &Context, fraction: f64) {
        let now = Substep::instant(fraction, context.clock());
        self.blender
            .shots()
            .filter(|shot| !shot.is_fresh())
            .for_each(|shot| shot.look(context, now));
        let (pose, focus) = (self.blended(now.time), self.blender.focus(context, now.time));
        let has_moved = self.keeper.steer(&self.blender.smoothed(pose, now.time), focus);
        let view = self.keeper.view;
        let are_new =
            self.blender.each(|shot| !shot.is_fresh() && shot.change_cell(context, &view, now));
        if has_moved || are_new != [false; 2] {
            self.restart_from(pose, context, now, Continuity::NewSettings);
        }
    }

    /// The view that the keep stage starts from.
    #[inline]
    fn blended(&self, time: f64) -> Pose {
        self.merge.apply(self.blender.mix(time))
    }

    #[inline]
    fn shake_and_snap(&mut self, context: &Context, shaker: &Shaker) {
        let (clock, setup, limits) =
            (context.clock(), &context.config.setup, &self.blender.to.sample.limits);
        let walls = self.keeper.walls(limits);
        let constraint = self.keeper.constraint(&walls, limits.oversize);
        if self.keeper.watch.has_let_go {
            self.shaken.let_go();
        }
        let unpaused = &context.world.time.unpaused;
        let shake = self.shaken.unsteady.advance(
            context,
            (shaker, &mut self.shaken.kicks),
            (&self.keeper.view, self.was_cut),
            (&self.blender.to, &constraint),
        );
        let last = self.shaken.pose;
        self.shaken.advance(self.steady, shake, &constraint, setup.shake.past_bounds, unpaused.dt);

        self.view = match setup.pixels {
            None => self.view.posed(self.shaken.pose),
            // Snapping follows the view's motion, and would take a pause for a stop.
            _ if clock.dt == 0.0
                && self.shaken.pose == last
                && context.continuity < Continuity::NewLimits
                && !self.was_cut =>
            {
                self.view
            }
            pixels => {
                let followed = self.followed();
                self.snapper.view(self.view, self.shaken.pose, pixels, (&constraint, followed))
            }
        };
        self.keeper.added = self.shaken.pose - self.steady;
    }

    /// Once neither is blending and both are in one cell, every view between the two is legal.
    fn can_join(&self, leader: &Self) -> bool {
        let walls = self.keeper.walls(&self.shot().sample.limits);
        self.blender.from.is_none()
            && leader.blender.from.is_none()
            && (self.keeper.view.cells[0] == leader.keeper.view.cells[0]
                || walls.margin(leader.steady, &leader.keeper.lens) >= 0.0)
    }
}
