//! One frame, stage by stage.

use core::borrow::Borrow;

use glam::DVec2;

use super::{Rig, panes::WeighsOnly};
use crate::{
    Cast, Director, Event, Subject, View,
    geometry::HUGE,
    guard::{Join, Tremor},
    scene::Interest,
};

impl Rig {
    /// Advances by `dt` real seconds to where the `subjects` are now, and gives the view.
    ///
    /// The first step is a cut. Input that cannot be used is skipped and reported as a
    /// [`BadInput`](crate::EventKind::BadInput) event.
    #[inline]
    pub fn step(
        &mut self,
        dt: impl Into<f64>,
        subjects: impl IntoIterator<Item = impl Borrow<Subject>>,
    ) -> View {
        self.step_with(dt, subjects, &mut ())
    }

    /// As [`Self::step`], with a director to steer.
    pub fn step_with(
        &mut self,
        dt: impl Into<f64>,
        subjects: impl IntoIterator<Item = impl Borrow<Subject>>,
        director: &mut (impl Director + ?Sized),
    ) -> View {
        self.begin(dt.into());
        self.tracker.update(subjects, &self.scene, &mut self.events);
        if !self.started {
            self.guess_first_view();
        }
        director.before(self);

        let join = self.direct();
        self.follow_zones();
        self.seat_players();
        self.mixer.lanes().for_each(|lane| lane.select(&mut self.tracker));
        for seat in [self.mixer.to.seat, 1 - self.mixer.to.seat] {
            let lane = self.mixer.lane(seat);
            if lane.seat == seat && !lane.take.scripted {
                director.weigh(&mut Cast { rig: self, seat });
            }
        }
        self.solve(join);
        self.lay_out(join, &mut WeighsOnly(director));
        self.test_triggers();
        self.tracker
            .restless
            .review(&self.tracker.tracks, |track| self.mixer.leaves_at_rest(track));
        if !self.scene.points.is_empty() {
            self.scene.points.values_mut().for_each(Interest::settle);
        }

        director.after(self);
        self.events_given = Some(self.events.len());
        self.view
    }

    fn begin(&mut self, dt: f64) {
        if let Some(given @ 1..) = self.events_given.take() {
            self.events.drain(..given);
        }
        if self.signals_taken > 0 {
            self.signals.drain(..self.signals_taken);
        }
        self.signals_taken = self.signals.len();
        if self.calls_taken > 0 {
            self.calls.drain(..self.calls_taken);
        }
        self.calls_taken = self.calls.len();

        let usable = (0.0..=HUGE.into()).contains(&dt);
        if !usable {
            self.events.push(Event::bad_input("a dt that is not from 0 to 1e12"));
        }
        let scene = &mut self.scene;
        scene.step += 1;
        // Rates of change are divided by `dt`, so one that the clock could not show counts as none.
        scene.dt = if usable && dt > 1e-12 { dt } else { 0.0 };
        (scene.then, scene.now) = (scene.now, scene.now + scene.dt);
    }

    /// A director may measure from the view, and before the first there is none to measure from.
    fn guess_first_view(&mut self) {
        self.take_screen();
        self.view =
            self.view.posed(self.mixer.to.preview(&self.tracker, &self.scene, self.scene.now));
    }

    /// Everything from the lanes to the snap.
    fn solve(&mut self, join: Join) {
        let resized = self.screen != self.view.screen;
        self.take_screen();
        let Self { scene, tracker, mixer, guard, events, outlooks: [first, second], .. } = self;
        let (outlook, leaving) = if mixer.to.seat == 0 { (first, second) } else { (second, first) };
        // A director may have changed the settings or the bounds while it weighed.
        let changed = mixer.to.is_retuned() || self.join == Join::Changes;
        let join = join.max(if changed { Join::Changes } else { Join::Continues });

        if let Some(from) = &mut mixer.from {
            from.lane.settle(tracker, scene, leaving);
        }
        mixer.to.settle(tracker, scene, outlook);

        scene.wall_in(
            guard.pose,
            (mixer.to.goal.pose.center, mixer.to.goal.detour),
            &outlook.limits.lens,
        );
        guard.prepare(tracker, mixer, &outlook.limits, scene, join);
        let narrowed = mixer.to.narrow(tracker, scene, outlook, true);
        guard.review(&tracker.tracks, mixer, &outlook.limits, scene, narrowed);
        mixer.to.advance(&tracker.tracks, scene, outlook);
        if let Some(from) = &mut mixer.from {
            from.lane.narrow(tracker, scene, leaving, false);
            from.lane.advance(&tracker.tracks, scene, leaving);
        }
        let (mixed, limits) = (mixer.mix(scene, join == Join::Cuts), &outlook.limits);
        if join == Join::Cuts {
            scene.wall_in(mixed, (mixed.center, DVec2::ZERO), &limits.lens);
        }
        let steady = guard.enforce(tracker, mixer, outlook, scene, events);

        let offset =
            self.shaker.offset(steady, scene.now).map(|offset| offset * scene.motion.at(scene.now));
        let (last, tremor) =
            (self.shaken.pose, Tremor { offset, past_bounds: self.shaker.settings.past_bounds });
        let pose = self.shaken.enforce(guard, tremor, &mut tracker.tracks, (limits, scene), join);
        self.shaken.report(guard, tracker, (limits, scene), &mixer.to.take.shot, events);

        (self.started, self.was_cut) = (true, join == Join::Cuts);
        self.previous = if self.was_cut || resized { pose } else { last };
        self.view = self.view.posed(pose);
        if self.scene.pixels.is_some() {
            let mut snapper = core::mem::take(&mut self.snapper);
            self.view = self.snapped(pose, &mut snapper);
            self.snapper = snapper;
        }
    }

    fn take_screen(&mut self) {
        if self.view.screen != self.screen {
            self.view.screen = self.screen;
            self.scene.set_screen(self.screen);
        }
        self.view.y_axis = self.scene.y_axis;
    }

    #[inline]
    fn test_triggers(&mut self) {
        if self.setup.triggers.is_empty() {
            return;
        }
        let (steady, panes) = (self.steady_view(), &self.panes.all);
        let view_of =
            |id| panes.iter().find(|pane| pane.player == Some(id)).map_or(steady, |pane| pane.view);
        let view_of = self.timeline.playing().is_none().then_some(view_of);
        self.triggers.test(&self.setup.triggers, &self.tracker, view_of, &mut self.events);
    }
}
