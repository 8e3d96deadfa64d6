//! Choose: giving each camera its players, and the shot in play or a sequence's moves.

use super::Rig;
use crate::{
    Blend, Event, EventKind, Move, Name,
    camera::{Camera, Context, Continuity, Placement},
    config::ShotSelection,
    layout::Seat,
    sequence::{Action, Cue},
    world::{Viewer, World},
};

/// When and how a change of shot was asked for.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Request {
    pub time: f64,
    pub blend: Option<Blend>,
}

impl Rig {
    /// Returns how this step follows from the last.
    #[inline]
    pub(super) fn choose(&mut self) -> Continuity {
        if !self.world.points.is_empty() {
            self.change(Continuity::NewCast);
        }
        let has_choices = self.continuity != Continuity::Continues
            || !self.config.zones.is_empty()
            || !self.world.occupancy.is_empty()
            || !self.layout.is_whole()
            || !self.cinema.timeline.is_idle();
        self.layout.assignments[0].continuity = Continuity::Continues;
        if has_choices {
            self.choose_afresh();
        }
        if self.cinema.have_bars_moved(self.world.time.sequence.now) {
            self.change(Continuity::NewSettings);
        }
        // Each camera knows whether it is cutting.
        core::mem::take(&mut self.continuity).min(Continuity::NewLimits)
    }

    fn choose_afresh(&mut self) {
        if self.continuity == Continuity::Cuts && self.world.subjects.forget_lingerers() {
            self.align();
        }
        let world = &mut self.world;
        let step = (world.clock.game_dt(), self.continuity == Continuity::Cuts);
        world.occupancy.update(&self.config, &world.subjects, step, &mut self.messages.events);
        // With no director to feed it, an open sequence would never end.
        if self.awaits_move() && self.cinema.timeline.is_abandoned() {
            self.close_sequence();
            self.awaits_move();
        }
        let mut cues = core::mem::take(&mut self.cinema.timeline.cues);
        if self.cameras[0].is_lent() && !self.is_paused() && self.sequence().is_some() {
            self.direct(|camera, _, context| camera.take_back(context));
        }
        let is_scripted =
            cues.iter().rev().find_map(Cue::takes_camera).unwrap_or(self.cameras[0].is_scripted());
        if self.continuity == Continuity::Cuts {
            self.cameras.iter_mut().for_each(Camera::cut);
        }

        let (config, world, bars) = (&self.config, &self.world, &self.cinema.overlay[0]);
        let screen = Placement::whole(config.viewport_size());
        let whole = Context::new((config, world), &screen, bars, self.continuity);
        let request = self.request.take();
        let paused_on = request.filter(|_| self.is_paused()).map(|_| self.layout.selections());
        self.layout.assign(&mut self.cameras, &whole, is_scripted);
        if paused_on.is_some_and(|before| before != self.layout.selections()) {
            self.cameras.iter_mut().for_each(|camera| camera.lend(self.world.clock.now));
            self.wake();
        }

        self.direct(|camera, seat, context| {
            if !camera.is_scripted() && camera.shot().selection != seat.selection {
                // A zone's blend starts as its border is crossed, wherever in the frame that is.
                let (world, places) = (context.world, [&camera.shot().selection, &seat.selection]);
                let crossing = world.occupancy.crossing(
                    places.map(|it| it.place),
                    (context.config, &world.subjects),
                    &context.pane.elsewhere,
                );
                let crossed = world.clock.at(crossing.unwrap_or(1.0).into());
                let Request { time, blend } =
                    request.unwrap_or(Request { time: crossed, blend: None });
                camera.resume(&seat.selection, blend, time, context);
            }
            camera.apply_cut();
        });
        while !cues.is_empty() {
            for cue in cues.drain(..) {
                if cue.takes_camera().is_some() {
                    self.step_until(cue.time());
                }
                match cue {
                    Cue::Start { time, sequence, next } => self.start_move(next, &sequence, time),
                    Cue::End { time, blend } => self.end_sequence(blend, time),
                }
            }
            // A move at a speed has only now been timed, and the next may be due within this step.
            self.cinema.timeline.cues = cues;
            self.awaits_move();
            cues = core::mem::take(&mut self.cinema.timeline.cues);
        }
        self.cinema.timeline.cues = cues;
        self.start_new_moves();

        if self.announced.as_ref() != Some(self.leading_shot()) {
            self.announced = Some(self.leading_shot().clone());
            self.messages.events.push(Event::new(EventKind::Shot, self.leading_shot()));
        }
        if self.cameras.iter().all(Camera::will_cut) {
            self.world.subjects.forget_motion(self.world.clock.time_scale);
        }
    }

    /// The shot that `shot` events follow.
    pub(super) fn leading_shot(&self) -> &Name {
        let selections = self.cameras.iter().map(|camera| &camera.shot().selection);
        self.leading(selections).map_or(self.shot(), |it| &it.shot)
    }

    /// Of several panes' shots, the one whose zone would win if the screen were whole.
    fn leading<'a>(
        &self,
        mut selections: impl ExactSizeIterator<Item = &'a ShotSelection>,
    ) -> Option<&'a ShotSelection> {
        if selections.len() == 1 {
            return None;
        }
        let World { occupancy, subjects, .. } = &self.world;
        let winner = occupancy.winner(&self.config.zones, subjects, Viewer::default());
        selections.find(|it| winner.is_some() && it.place == winner)
    }

    /// Gives every camera a command.
    pub(super) fn direct(&mut self, mut command: impl FnMut(&mut Camera, &Seat, &Context)) {
        let (config, world, bars, continuity) =
            (&self.config, &self.world, &self.cinema.overlay[0], self.continuity);
        for (camera, assignment) in self.cameras.iter_mut().zip(&self.layout.assignments) {
            let context = Context::new((config, world), &assignment.placement, bars, continuity);
            command(camera, &self.layout.seats[assignment.seat], &context);
        }
    }

    fn start_move(&mut self, next: Move, sequence: &Name, own_time: f64) {
        let World { clock, time: clocks, .. } = &self.world;
        let [time, unpaused] =
            [clock, &clocks.unpaused].map(|it| it.as_long_ago(own_time, &clocks.sequence));
        match &next.action {
            Action::Go(_) | Action::HandBack => {
                let mut longest = 0.0;
                self.direct(|camera, seat, context| {
                    let seconds = match &next.action {
                        Action::Go(target) => {
                            camera.go((target, &next), sequence, &seat.chooser, time, context)
                        }
                        _ => camera.resume(&seat.selection, Some(next.blend()), time, context),
                    };
                    longest = seconds.max(longest);
                });
                self.cinema.timeline.measured(&next, own_time, longest);
            }
            Action::Shake(trauma) => self.shaker.add_trauma(*trauma, unpaused),
            Action::ShakeNamed(name, trauma) => {
                self.shaker.add_named(name, *trauma, &self.config.setup, unpaused)
            }
            Action::Impulse(impulse) => self.kick(*impulse, unpaused),
            Action::Emit(name) => {
                self.messages.events.push(Event::new(EventKind::Emit, name).with_data(next.data))
            }
            Action::Bars(size) => {
                self.cinema.overlay[0].set((*size).into(), own_time, next.blend())
            }
            Action::Fade(amount) => {
                self.cinema.overlay[1].set((*amount).into(), own_time, next.blend())
            }
            Action::Wait | Action::WaitFor(_) | Action::NextStep => {}
        }
    }

    fn end_sequence(&mut self, blend: Option<Blend>, own_time: f64) {
        let time = self.world.clock.as_long_ago(own_time, &self.world.time.sequence);
        self.cameras.iter_mut().for_each(Camera::forget_held_move);
        let seats = &self.layout.seats;
        let next =
            self.leading(seats.iter().map(|it| &it.selection)).unwrap_or(&seats[0].selection);
        let usual = self.config.blend(&self.cameras[0].shot().selection, next);
        self.cinema
            .overlay
            .iter_mut()
            .for_each(|value| value.set(0.0, own_time, blend.unwrap_or(usual)));
        self.direct(|camera, seat, context| {
            _ = camera.resume(&seat.selection, blend, time, context)
        });
    }
}
