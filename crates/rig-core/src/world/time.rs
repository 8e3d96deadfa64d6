//! The clocks that a pause or a time scale can part from the cameras' own.

use super::StepClock;
use crate::Clock;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Time {
    /// Every second that the game has stepped. Its time scale is the game's.
    pub real: StepClock,
    /// Real time without the pauses. Shakes run on it.
    pub unpaused: StepClock,
    /// The clock of the sequence that is playing, and of the bars and the fade.
    pub sequence: StepClock,
    pub is_paused: bool,
    /// The cameras run through this pause, because the game has asked for another view.
    pub is_awake: bool,
}

impl Time {
    /// Advances by `dt` real seconds, with a sequence and the cameras each on its own `Clock`.
    #[inline]
    pub(crate) fn advance(&mut self, dt: f64, sequence: Clock, cameras: (&mut StepClock, Clock)) {
        let unpaused = if self.is_paused { 0.0 } else { 1.0 };
        let game = unpaused * self.real.time_scale;
        let rate = |clock| if clock == Clock::Game { game } else { unpaused };
        self.real.advance(dt);
        self.unpaused.advance(dt * unpaused);
        self.sequence.advance(dt * rate(sequence));

        let (own, clock) = cameras;
        let own_rate = if self.is_awake { 1.0 } else { rate(clock) };
        own.advance(dt * own_rate);
        own.time_scale = if own_rate == game && game > 0.0 { 1.0 } else { game };
    }

    /// For a rig that was saved with one clock.
    #[cfg(feature = "serde")]
    pub(crate) fn all_at(clock: StepClock) -> Self {
        Self { real: clock, unpaused: clock, sequence: clock, ..Self::default() }
    }
}
