//! The choose stage's outcome: giving the camera to the shot in play, or to a sequence's moves.

use alloc::sync::Arc;

use super::Rig;
use crate::{
    Aim, Blend, Event, EventKind, Move, Name, Select, Shot, Smooth, Zoom,
    choose::Take,
    geometry::{Pose, Spline},
    guard::Join,
    scene::HAIR,
    sequence::{Action, Cue, Target},
    setup::Dial,
};

impl Rig {
    /// Decides what the live lanes show. Returns how this step follows from the last.
    #[inline]
    pub(super) fn direct(&mut self) -> Join {
        let has_cinema =
            self.sequence_has_camera || self.sequence().is_some() || !self.timeline.cues.is_empty();
        if self.join == Join::Continues && self.chooser.is_settled() && !has_cinema {
            (self.was_asked_to_cut, self.chooser.last_request) = (false, None);
            return Join::Continues;
        }
        self.redirect()
    }

    fn redirect(&mut self) -> Join {
        let request = self.chooser.request.take();
        let play =
            self.chooser.choose(&self.setup, &self.overrides, &self.tracker, &mut self.events);
        let cut = self.join == Join::Cuts;
        (self.was_asked_to_cut, self.chooser.last_request) = (cut, request);
        if !self.sequence_has_camera {
            let time = request.map_or(self.scene.now, |request| request.time);
            self.resume(&play, request.and_then(|request| request.blend), time);
        }
        if cut {
            self.mixer.cut();
        }
        if self.sequence().is_some() || !self.timeline.cues.is_empty() {
            self.run_sequence(&play);
        }

        if self.announced.as_ref() != Some(self.shot()) {
            self.announced = Some(self.shot().clone());
            self.events.push(Event::new(EventKind::Shot, self.shot()));
        }
        let join = core::mem::replace(&mut self.join, Join::Continues);
        if join == Join::Cuts {
            self.tracker.forget_motion();
        }
        join
    }

    #[inline]
    fn resume(&mut self, play: &Take, blend: Option<Blend>, time: f64) {
        self.sequence_has_camera = false;
        let current = &self.mixer.to.take;
        if play != current {
            let blend = blend
                .unwrap_or_else(|| self.chooser.blend(current, play, &self.setup, &self.overrides));
            self.switch(play.clone(), blend, time);
        }
    }

    fn switch(&mut self, take: Take, blend: Blend, time: f64) {
        let Some(recipe) = self.recipe(&take) else { return };
        self.mixer.switch(take, recipe, blend, time, &self.scene);
        self.join = self.join.max(Join::Changes);
        if blend.seconds() == 0.0 {
            self.mixer.cut();
            self.join = Join::Cuts;
        }
    }

    fn run_sequence(&mut self, play: &Take) {
        // With no director to feed it, an open sequence would never end.
        if self.awaits_move() && self.timeline.is_abandoned() {
            self.close_sequence();
            self.awaits_move();
        }
        let mut cues = core::mem::take(&mut self.timeline.cues);
        for cue in cues.drain(..) {
            match cue {
                Cue::Start { time, sequence, next } => self.start(next, sequence, time, play),
                Cue::End { time, blend } => {
                    let usual =
                        self.chooser.blend(&self.mixer.to.take, play, &self.setup, &self.overrides);
                    self.overlay
                        .iter_mut()
                        .for_each(|value| value.set(0.0, time, blend.unwrap_or(usual)));
                    self.resume(play, blend, time);
                }
            }
        }
        self.timeline.cues = cues;
    }

    fn start(&mut self, next: Move, sequence: Name, time: f64, play: &Take) {
        match &next.action {
            Action::Go(target) => self.go(target, &next, sequence, time),
            Action::HandBack => self.resume(play, Some(next.blend()), time),
            Action::Shake(trauma) => self.shaker.add_trauma(*trauma, time),
            Action::Impulse(impulse) => {
                self.shaker.add_impulse(*impulse, self.guard.pose.center, time)
            }
            Action::Emit(name) => {
                self.events.push(Event::new(EventKind::Emit, name).with_data(next.data))
            }
            Action::Bars(size) => self.overlay[0].set((*size).into(), time, next.blend()),
            Action::Fade(amount) => self.overlay[1].set((*amount).into(), time, next.blend()),
            Action::Wait | Action::WaitFor(_) | Action::NextStep => {}
        }
    }

    fn go(&mut self, target: &Target, next: &Move, sequence: Name, time: f64) {
        self.sequence_has_camera = true;
        let (blend, here) = (next.blend(), self.whereabouts(time));
        // A move's time is its own: no smoothing adds to it.
        let exact = Shot::new().keep(false).smooth(Smooth::default().zoom(0.0));
        let framed = |shot: Shot, height: Option<f32>, rotation: Option<f32>| {
            let shot =
                height.into_iter().fold(shot, |shot, height| shot.zoom(Zoom::height(height)));
            Arc::new(rotation.into_iter().fold(shot, Shot::rotation))
        };
        let scripted = |shot: Shot, height: Option<f32>, rotation: Option<f32>| {
            let own = framed(
                shot,
                height.or(Some(here.height as f32)),
                rotation.or(Some(here.rotation as f32)),
            );
            Take { own: Some(own), scripted: true, ..Take::new(sequence.clone(), None) }
        };
        let nobody = || Select::ids([0; 0]);
        let at =
            |point| exact.clone().subjects(nobody()).aim(Aim::point(point)).smooth(Smooth::none());
        let current = self.mixer.to.take.clone();

        match target {
            Target::Point(point) => {
                self.switch(scripted(at(*point), next.height, next.rotation), blend, time)
            }
            Target::Subject(id) => {
                let shot = exact.clone().subjects(Select::ids([*id]));
                self.switch(scripted(shot, next.height, next.rotation), blend, time);
            }
            Target::Shot(shot) => {
                let own = framed(Shot::new(), next.height, next.rotation);
                self.switch(Take { own: Some(own), ..self.take_for(shot.clone()) }, blend, time);
            }
            Target::Path(points) => {
                // The path starts where the camera is. The blend only carries its velocity over.
                let joining = Blend::over((blend.seconds() as f32 / 4.0).min(0.4));
                self.switch(scripted(at(here.center.as_vec2()), None, None), joining, time);
                let path =
                    Spline::through(here.center, points.iter().map(|point| point.as_dvec2()));
                self.mixer.to.travel(path, blend, time);
                self.go(&Target::Same, next, sequence, time);
            }
            // Easing the numbers of a move that is under way lets the two run together.
            Target::Same if current.scripted && blend.seconds() > 0.0 => {
                let own = current.own.as_deref().cloned().unwrap_or_default();
                let take = Take { own: Some(framed(own, next.height, next.rotation)), ..current };
                if let Some(recipe) = self.recipe(&take) {
                    self.mixer.to.ease_to(recipe, blend, time, &self.scene);
                    self.mixer.to.take = take;
                }
            }
            Target::Same => {
                let own = current.own.as_deref().cloned().unwrap_or_default().keep(false);
                let travel = self.mixer.to.travel.clone();
                self.switch(
                    Take { own: Some(framed(own, next.height, next.rotation)), ..current },
                    blend,
                    time,
                );
                self.mixer.to.travel = travel;
            }
        }
    }

    /// Where a move that starts at `time` starts from. Its rotation is before the motion scale.
    fn whereabouts(&mut self, time: f64) -> Pose {
        let arrived = self.mixer.progress(time + HAIR) == 1.0;
        let mut pose = self.guard.pose;
        // A shot that has not been stepped, or a move that has just ended, is ahead of the last view.
        if arrived && (self.mixer.to.fresh || self.mixer.to.take.scripted) {
            self.follow_zones();
            pose = self.mixer.to.preview(&self.tracker, &self.scene, time);
        } else if arrived && self.mixer.from.is_some() {
            pose = self.mixer.to.pose();
        }
        let lane = &self.mixer.to;
        // A zoom that the sequence has begun goes on to its height, whichever move takes over.
        let is_zooming =
            lane.take.scripted || lane.take.own.as_ref().is_some_and(|own| own.zoom.is_some());
        let height = if is_zooming { lane.target(Dial::MinHeight) } else { pose.height };
        Pose { height, rotation: lane.target(Dial::Rotation), ..pose }
    }

    /// Tells each lane where its zone is now.
    #[inline]
    pub(super) fn follow_zones(&mut self) {
        for lane in self.mixer.lanes() {
            let region =
                lane.take.place.and_then(|place| self.chooser.atlas.region(place, &self.tracker));
            lane.follow_zone(region, &self.scene);
        }
    }
}
