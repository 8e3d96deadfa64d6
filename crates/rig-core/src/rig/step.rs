//! One frame.

use core::borrow::Borrow;

use super::Rig;
use crate::{
    Cast, Director, Event, EventKind, Subject, View,
    camera::{Context, Continuity, Placement},
    geometry::HUGE,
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
        if self.directed.wants_director {
            self.report_missing_director();
        }
        self.step_with(dt, subjects, &mut ())
    }

    /// As [`Self::step`], with a director to steer.
    pub fn step_with(
        &mut self,
        dt: impl Into<f64>,
        subjects: impl IntoIterator<Item = impl Borrow<Subject>>,
        director: &mut (impl Director + ?Sized),
    ) -> View {
        if !self.messages.deferred.is_empty() && self.make_deferred_calls(director) {
            return self.view();
        }
        self.messages.begin_step();
        let was_blending = self.is_blending();
        self.update_world(dt.into(), subjects);
        director.before(self);

        let continuity = self.choose();
        let has_blended = was_blending || self.is_blending();
        self.weigh(director, continuity);
        self.step_cameras(continuity);
        self.lay_out();
        if has_blended {
            self.report_blend();
        }
        self.report();

        director.after(self);
        self.messages.end_step();
        director.stepped(self);
        self.view()
    }

    #[inline]
    fn update_world(&mut self, dt: f64, subjects: impl IntoIterator<Item = impl Borrow<Subject>>) {
        let usable = (0.0..=HUGE.into()).contains(&dt);
        if !usable {
            self.messages.events.push(Event::bad_input("a dt that is not from 0 to 1e12"));
        }
        self.advance_time(if usable { dt } else { 0.0 });
        let (world, events) = (&mut self.world, &mut self.messages.events);
        world.subjects.update(
            subjects,
            &world.clock,
            (self.config.bounds.region, &self.config.setup.wrap),
            events,
        );
        if world.subjects.changed || self.announced.is_none() {
            self.take_up_subjects();
        }
    }

    /// Follows the subjects who have just come and gone.
    pub(super) fn align(&mut self) {
        self.cameras.iter_mut().for_each(|camera| camera.align(&self.world.subjects));
        self.world.subjects.align(&mut self.lost.all);
    }

    #[inline(never)]
    fn take_up_subjects(&mut self) {
        self.align();
        self.change(Continuity::NewSubjects);
        let is_first = !self.has_had_subjects && !self.world.subjects.tracks.is_empty();
        if is_first && self.sequence().is_none() {
            self.change(Continuity::Cuts);
        }
        self.has_had_subjects |= is_first;
        if self.announced.is_none() {
            let pane = &Placement::whole(self.config.viewport_size());
            let (config, world, bars) = (&self.config, &self.world, &self.cinema.overlay[0]);
            self.cameras[0].guess_view(&Context::new(
                (config, world),
                pane,
                bars,
                Continuity::Cuts,
            ));
        }
    }

    /// Has the director weigh each live shot once, however many panes show it.
    #[inline]
    fn weigh(&mut self, director: &mut (impl Director + ?Sized), continuity: Continuity) {
        for camera in 0..self.cameras.len() {
            for slot in 0..2 {
                let (earlier, rest) = self.cameras.split_at_mut(camera);
                let Some(shot) = rest[0].blender.shots().nth(slot) else { continue };
                if shot.selection.scripted {
                    continue;
                }
                if continuity != Continuity::Continues || shot.is_fresh() || shot.roles.reselects {
                    shot.open_roles(&self.world.subjects, continuity);
                }
                let same = (earlier.iter().flat_map(|it| [0, 1].map(|slot| it.blender.shot(slot))))
                    .find_map(|it| {
                        it.filter(|it| it.selection == shot.selection).map(|it| &it.roles)
                    });
                let Some(roles) = same else {
                    director.weigh(&mut Cast { rig: self, camera, slot });
                    continue;
                };
                if roles.is_weighed {
                    shot.open_roles(&self.world.subjects, continuity);
                    shot.roles.weigh_as(roles);
                }
            }
        }
    }

    /// Frame, confine, smooth, blend, keep, shake and snap, for each camera.
    #[inline]
    fn step_cameras(&mut self, continuity: Continuity) {
        // A director may have changed the bounds while it weighed.
        let continuity = continuity.max(self.continuity.min(Continuity::NewLimits));
        let (config, world, bars) = (&self.config, &self.world, &self.cinema.overlay[0]);
        for (at, assignment) in self.layout.assignments.iter().enumerate() {
            let (earlier, rest) = self.cameras.split_at_mut(at);
            let continuity = continuity.max(assignment.continuity);
            let context = Context::new((config, world), &assignment.placement, bars, continuity);
            rest[0].step(&context, &self.shaker, assignment.leader.map(|leader| &earlier[leader]));
        }
        self.shaker.end_step(world.time.unpaused.now);
        if !self.world.points.is_empty() {
            self.world.points.come_to_rest();
        }
    }

    #[inline]
    fn lay_out(&mut self) {
        let mut cameras = self.cameras.iter().zip(&self.layout.assignments);
        let cut = cameras.find(|(camera, assignment)| camera.was_cut && !assignment.is_opening);
        self.was_cut = cut.is_some();
        if let Some((camera, _)) = cut {
            self.messages.events.push(Event::new(EventKind::Cut, &camera.shot().selection.shot));
        }
        if self.cameras.len() > 1 {
            self.layout.merge(&mut self.cameras);
        }
        if self.config.wraps() {
            self.cameras.iter_mut().for_each(|camera| camera.come_home(&self.config));
        }
        self.layout.draw_panes(&self.cameras, &self.config, &self.world);
    }
}
