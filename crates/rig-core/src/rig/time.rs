//! Real time, game time and pauses.

use super::Rig;
use crate::{Call, Clock, Event};

impl Rig {
    /// The real seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.world.time.real.now
    }

    /// The same, without those for which it was [paused](Self::pause).
    pub fn unpaused_time(&self) -> f64 {
        self.world.time.unpaused.now
    }

    /// The real seconds that the last step took.
    pub fn dt(&self) -> f64 {
        self.world.time.real.dt
    }

    /// Game seconds per real second.
    pub fn time_scale(&self) -> f64 {
        self.world.time.real.time_scale
    }

    /// Sets how many game seconds pass in a real one: 0 for hit-stop.
    ///
    /// Velocities, look-ahead and lingers run on game time, and so does a shot or a sequence with
    /// [`Clock::Game`]. Everything else runs on real time.
    pub fn set_time_scale(&mut self, scale: impl Into<f64>) {
        let scale = scale.into();
        if !(0.0..=1e6).contains(&scale) {
            self.emit(Event::bad_input("a time scale that is not from 0 to 1e6"));
        } else if core::mem::replace(&mut self.world.time.real.time_scale, scale) != scale {
            self.messages.note(|| Call::TimeScale(scale));
        }
    }

    /// Holds sequences, shakes, lingers and the view where they are, or lets them go on. Keep
    /// stepping with the real `dt`. Calling it on every frame is fine.
    ///
    /// A change of shot or of settings that is asked for meanwhile, as for a menu, still blends. A
    /// sequence lends the camera to such a shot, and takes it back when the pause ends.
    pub fn pause(&mut self, paused: bool) {
        let time = &mut self.world.time;
        if time.is_paused != paused {
            (time.is_paused, time.is_awake) = (paused, false);
            self.messages.note(|| Call::Pause(paused));
        }
    }

    /// Whether it is [paused](Self::pause).
    pub fn is_paused(&self) -> bool {
        self.world.time.is_paused
    }

    /// Lets the cameras run for the rest of a pause, unless that would play a sequence's move.
    pub(super) fn wake(&mut self) {
        self.world.time.is_awake = self.is_paused() && !self.cameras[0].is_scripted();
    }

    #[inline]
    pub(super) fn advance_time(&mut self, dt: f64) {
        let (sequence, cameras) =
            if self.time_scale() == 1.0 { (Clock::Real, Clock::Real) } else { self.clocks() };
        self.world.time.advance(dt, sequence, (&mut self.world.clock, cameras));
        self.lineage.advance();
    }

    /// The sequence's clock, and the cameras'. Panes share one, since they part and merge.
    fn clocks(&self) -> (Clock, Clock) {
        let sequence = self.cinema.timeline.clock();
        let on_game_time = self.cameras.iter().all(|camera| match camera.is_scripted() {
            true => sequence == Clock::Game,
            false => camera.shot().settings.clock == Clock::Game,
        });
        (sequence, if on_game_time { Clock::Game } else { Clock::Real })
    }
}
