//! Playing sequences, and shaking.

use super::Rig;
use crate::{
    Blend, Call, Data, Error, Event, Impulse, Move, Name, Overlay, Sequence, SequenceId,
    camera::Continuity, sequence::Timeline, setup::Range, smooth::Eased,
};

/// The sequence that is playing, and what it has drawn over the screen.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cinema {
    pub timeline: Timeline,
    /// The bars and the fade.
    pub overlay: [Eased; 2],
    /// The bars as the last step left them.
    #[cfg_attr(feature = "serde", serde(default))]
    last_bars: f64,
}

impl Cinema {
    #[inline]
    pub(super) fn have_bars_moved(&mut self, now: f64) -> bool {
        let bars = self.overlay[0].at(now);
        core::mem::replace(&mut self.last_bars, bars) != bars
    }
}

impl Rig {
    /// Starts a sequence now. One that is playing is dropped, and the new one takes over from
    /// wherever that had got to. Triggers rest until it ends.
    pub fn play(&mut self, sequence: Sequence) -> Result<SequenceId, Error> {
        sequence.check(&self.config.setup)?;
        self.messages.note(|| Call::Play(sequence.clone()));
        Ok(self.cinema.timeline.play(sequence, self.world.time.sequence.now))
    }

    /// The sequence that is playing.
    pub fn sequence(&self) -> Option<&Name> {
        self.cinema.timeline.playing().map(|(_, name)| name)
    }

    /// Whether this playing of a sequence has not yet ended, been stopped or been replaced.
    pub fn is_playing(&self, id: SequenceId) -> bool {
        self.cinema.timeline.playing().is_some_and(|(playing, _)| playing == id)
    }

    /// Drops the rest of the sequence and hands the camera back.
    pub fn stop(&mut self, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let blend = Self::checked(blend.into())?;
        self.cinema.timeline.stop(blend, self.world.time.sequence.now);
        self.messages.note(|| Call::Stop(blend));
        Ok(())
    }

    /// As [`Self::stop`], but the rest of the sequence's events are still emitted, at once, so a
    /// game that waits for one is not left waiting.
    pub fn skip(&mut self, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let blend = Self::checked(blend.into())?;
        self.cinema.timeline.skip(blend);
        self.messages.note(|| blend.map_or(Call::Skip, Call::SkipOver));
        Ok(())
    }

    /// Whether the sequence is being [skipped](Self::skip), and so should wait for nothing.
    #[doc(hidden)]
    pub fn is_skipping(&self) -> bool {
        self.cinema.timeline.is_skipping()
    }

    /// Whether an [open](Sequence::open) sequence needs its next move within this step.
    ///
    /// In [`Director::before`](crate::Director::before), answer with [`add_move`](Self::add_move)
    /// or [`close_sequence`](Self::close_sequence) for as long as this is true.
    #[doc(hidden)]
    pub fn awaits_move(&mut self) -> bool {
        self.cinema.timeline.pump(&self.world.time, self.messages.step_signals())
    }

    /// The sequence that is playing, if it is [open](Sequence::open).
    #[doc(hidden)]
    #[inline]
    pub fn open_sequence(&self) -> Option<SequenceId> {
        self.cinema.timeline.open()
    }

    /// The start and the end of this step, by the sequence's clock.
    #[doc(hidden)]
    pub fn sequence_step(&self) -> [f64; 2] {
        [self.world.time.sequence.then, self.world.time.sequence.now]
    }

    /// The data of the signal that ended the sequence's last wait, if one did.
    #[doc(hidden)]
    pub fn heard(&self) -> Option<&Data> {
        self.cinema.timeline.heard()
    }

    /// Adds a move to the open sequence.
    #[doc(hidden)]
    pub fn add_move(&mut self, next: Move) -> Result<(), Error> {
        next.check(&self.config.setup)?;
        self.cinema.timeline.extend(Some(next));
        Ok(())
    }

    /// Lets the open sequence end once its moves have.
    #[doc(hidden)]
    pub fn close_sequence(&mut self) {
        self.cinema.timeline.extend(None);
    }

    /// The letterbox bars and the fade, for the game to draw.
    pub fn overlay(&self) -> Overlay {
        let [bars, fade] = self
            .cinema
            .overlay
            .each_ref()
            .map(|value| value.at(self.world.time.sequence.now) as f32);
        Overlay { bars, fade }
    }

    /// Adds trauma, up to 1 in all. The view shakes by the square of it, and it dies away.
    /// [`Setup::shake`](crate::Setup::shake) says how far and how fast.
    pub fn shake(&mut self, trauma: f32) {
        match Range::AtLeastZero.check("", trauma) {
            Ok(()) => {
                self.messages.note(|| Call::Shake(trauma));
                self.shaker.add_trauma(trauma, self.unpaused_time());
            }
            Err(_) => self.emit(Event::bad_input("a trauma that is not from 0 to 1e12")),
        }
    }

    /// Adds trauma to one of the [named shakes](crate::Setup::named_shake), up to 1 in all. A name
    /// that the rig does not have raises a [`BadInput`](crate::EventKind::BadInput) event.
    pub fn shake_named(&mut self, name: impl Into<Name>, trauma: f32) {
        let name = name.into();
        match self.check(&Move::shake_named(&name, trauma)) {
            Ok(()) => {
                self.shaker.add_named(&name, trauma, &self.config.setup, self.unpaused_time());
                self.messages.note(|| Call::ShakeNamed(name, trauma));
            }
            Err(error) => self.emit(Event::bad_input(alloc::format!("a named shake's {error}"))),
        }
    }

    /// The names that [`Self::shake_named`] takes: the setup's, and then those that are built in.
    pub fn shakes(&self) -> impl Iterator<Item = &str> + Clone {
        self.config.setup.shake_names()
    }

    /// Kicks the view in one direction.
    pub fn impulse(&mut self, impulse: Impulse) {
        match impulse.check() {
            Ok(()) => {
                self.messages.note(|| Call::Impulse(impulse));
                self.kick(impulse, self.unpaused_time());
            }
            Err(error) => self.emit(Event::bad_input(alloc::format!("an impulse's {error}"))),
        }
    }

    /// For players who need reduced motion: 1 is all of it, and at 0 nothing shakes and the view comes
    /// upright. In between, shakes and sway are smaller and turns are slower. It is the player's setting, so a [reload](Self::reload) leaves it alone.
    pub fn set_motion_scale(&mut self, scale: f32) {
        if (0.0..=1.0).contains(&scale) {
            self.messages.note(|| Call::MotionScale(scale));
            let blend = if self.announced.is_some() { Blend::default() } else { Blend::AT_ONCE };
            self.config.motion.set(scale.into(), self.world.clock.now, blend);
            self.change(Continuity::NewSettings);
        } else {
            self.emit(Event::bad_input("a motion scale that is not from 0 to 1"));
        }
    }

    /// Each camera feels an impulse as it is at its own panes.
    pub(super) fn kick(&mut self, impulse: Impulse, time: f64) {
        let source = impulse.source.map(|(source, _)| source.as_dvec2()).unwrap_or_default();
        for at in 0..self.cameras.len() {
            let center =
                self.layout.center_near(at, source, &self.cameras, &self.config.setup.wrap);
            self.cameras[at].kick(impulse, center, time);
        }
    }
}
