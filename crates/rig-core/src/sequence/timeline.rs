//! When each move of a sequence starts. What a move does to the camera is the rig's business.

use alloc::{collections::VecDeque, vec::Vec};

use glam::Vec2;

use super::{Action, Move, Sequence, SequenceId};
use crate::{
    Blend, Clock, Data, Name, Signal,
    world::{StepClock, TIME_TOLERANCE, Time},
};

/// Something for the rig to do, as of an instant within the step, by the sequence's clock.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Cue {
    Start { time: f64, sequence: Name, next: Move },
    End { time: f64, blend: Option<Blend> },
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Timeline {
    playing: Option<Playing>,
    /// What has fallen due, in order.
    pub cues: Vec<Cue>,
    played: u64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Playing {
    id: SequenceId,
    name: Name,
    moves: VecDeque<Move>,
    #[cfg_attr(feature = "serde", serde(default))]
    clock: Clock,
    open: bool,
    /// The steps that have ended with it waiting for a move, since it was last given one.
    unfed: u8,
    /// When the next move starts, unless the wait ends first.
    next_at: f64,
    /// When the last of the moves so far ends, counting those that run beside others.
    ends_at: f64,
    /// The moves at a speed that have been cued, and whose time the cameras have yet to give.
    #[cfg_attr(feature = "serde", serde(default))]
    unmeasured: u32,
    waiting: Option<Wait>,
    /// The data of the signal that the last wait was for, once it has come.
    #[cfg_attr(feature = "serde", serde(default))]
    heard: Option<Data>,
    skipping: Option<Skip>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Skip {
    /// How it will hand back.
    blend: Option<Blend>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Wait {
    /// With none, the next step ends it.
    signal: Option<Name>,
    /// The first step that can end it.
    from_step: u64,
}

impl Cue {
    pub(crate) fn time(&self) -> f64 {
        let (Self::Start { time, .. } | Self::End { time, .. }) = self;
        *time
    }

    /// Whether it takes the camera or gives it back, if it does either.
    pub(crate) fn takes_camera(&self) -> Option<bool> {
        match self {
            Self::Start { next: Move { action: Action::Go(_), .. }, .. } => Some(true),
            Self::Start { next: Move { action: Action::HandBack, .. }, .. } | Self::End { .. } => {
                Some(false)
            }
            Self::Start { .. } => None,
        }
    }
}

impl Timeline {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.playing.is_none() && self.cues.is_empty()
    }

    pub(crate) fn play(
        &mut self,
        Sequence { name, moves, clock, open }: Sequence,
        now: f64,
    ) -> SequenceId {
        self.played += 1;
        let id = SequenceId(self.played);
        let moves = moves.into();
        self.playing = Some(Playing {
            id,
            name,
            moves,
            clock,
            open,
            unfed: 0,
            next_at: now,
            ends_at: now,
            unmeasured: 0,
            waiting: None,
            heard: None,
            skipping: None,
        });
        id
    }

    pub(crate) fn playing(&self) -> Option<(SequenceId, &Name)> {
        self.playing.as_ref().map(|playing| (playing.id, &playing.name))
    }

    pub(crate) fn clock(&self) -> Clock {
        self.playing.as_ref().map_or(Clock::Real, |playing| playing.clock)
    }

    #[inline]
    pub(crate) fn open(&self) -> Option<SequenceId> {
        self.playing.as_ref().filter(|playing| playing.open).map(|playing| playing.id)
    }

    pub(crate) fn heard(&self) -> Option<&Data> {
        self.playing.as_ref()?.heard.as_ref()
    }

    /// Drops the sequence with no hand-back.
    pub(crate) fn clear(&mut self) {
        *self = Self { played: self.played, ..Self::default() };
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.skipping.is_some())
    }

    pub(crate) fn stop(&mut self, blend: Option<Blend>, time: f64) {
        if self.playing.take().is_some() {
            self.cues.push(Cue::End { time, blend });
        }
    }

    pub(crate) fn skip(&mut self, blend: Option<Blend>) {
        self.playing.iter_mut().for_each(|playing| playing.skipping = Some(Skip { blend }));
    }

    /// Adds a move to an open sequence, or with none, closes it.
    pub(crate) fn extend(&mut self, next: Option<Move>) {
        if let Some(playing) = self.playing.as_mut().filter(|playing| playing.open) {
            (playing.open, playing.unfed) = (next.is_some(), 0);
            playing.moves.extend(next);
        }
    }

    /// Notes that the director has left an open sequence waiting for a move. Returns whether it
    /// seems to have no director, as in a rig that was saved without its script.
    pub(crate) fn is_abandoned(&mut self) -> bool {
        self.playing.as_mut().is_some_and(|playing| {
            playing.unfed += 1;
            playing.unfed > 2 || playing.skipping.is_some()
        })
    }

    /// Cues every move that starts by the end of this step. Returns whether the sequence is open
    /// and has run out of moves.
    #[inline]
    pub(crate) fn pump(&mut self, time: &Time, signals: &[Signal]) -> bool {
        let Some(playing) = &mut self.playing else { return false };
        let clock = &time.sequence;
        if let Some(Skip { blend }) = playing.skipping {
            let emits =
                playing.moves.drain(..).filter(|next| matches!(next.action, Action::Emit(_)));
            self.cues.extend(emits.map(|next| Cue::Start {
                time: clock.now,
                sequence: playing.name.clone(),
                next,
            }));
            if !playing.open {
                self.stop(blend, clock.now);
            }
            return self.playing.is_some();
        }
        if time.is_paused {
            playing.listen(clock, signals);
            return false;
        }
        let is_frozen = playing.clock == Clock::Game && time.real.time_scale == 0.0;
        while let Some(time) = playing.due(clock, signals, is_frozen) {
            let Some(next) = playing.moves.pop_front() else {
                if !playing.open && playing.unmeasured == 0 && is_due(playing.ends_at, clock) {
                    let time = playing.ends_at.max(time).min(clock.now);
                    self.stop(None, time);
                    return false;
                }
                return playing.open;
            };
            playing.begin(&next, time, clock);
            self.cues.push(Cue::Start {
                time: time.min(clock.now),
                sequence: playing.name.clone(),
                next,
            });
        }
        false
    }

    /// Takes the time that a move was found to need, as it started.
    pub(crate) fn measured(&mut self, next: &Move, start: f64, seconds: f64) {
        let playing = self.playing.as_mut().filter(|it| it.unmeasured > 0);
        if let Some(playing) = playing.filter(|_| next.blend().has_speed()) {
            playing.unmeasured -= 1;
            playing.ends_at = playing.ends_at.max(start + seconds);
            if next.blocks {
                playing.next_at = start + next.wait_of(seconds);
            }
        }
    }

    pub(crate) fn shift(&mut self, by: Vec2) {
        self.playing
            .iter_mut()
            .flat_map(|playing| &mut playing.moves)
            .for_each(|next| next.shift(by));
        for cue in &mut self.cues {
            if let Cue::Start { next, .. } = cue {
                next.shift(by);
            }
        }
    }
}

fn is_due(time: f64, clock: &StepClock) -> bool {
    time <= clock.now + TIME_TOLERANCE
}

impl Playing {
    fn listen(&mut self, clock: &StepClock, signals: &[Signal]) {
        let Some(Wait { signal: Some(name), from_step }) = &self.waiting else { return };
        if self.heard.is_none() && clock.step >= *from_step {
            self.heard = signals.iter().find(|it| it.name == *name).map(|it| it.data.clone());
        }
    }

    /// When the next move starts, if that is by the end of this step.
    fn due(&mut self, clock: &StepClock, signals: &[Signal], is_frozen: bool) -> Option<f64> {
        self.listen(clock, signals);
        let is_over = |wait: &mut Wait| match wait.signal {
            Some(_) => self.heard.is_some(),
            None => clock.step >= wait.from_step && !is_frozen,
        };
        if self.waiting.take_if(is_over).is_some() {
            self.next_at = self.next_at.min(clock.now);
        }
        // A director that left the sequence waiting cannot start moves in steps that are over.
        is_due(self.next_at, clock).then(|| self.next_at.max(clock.then))
    }

    fn begin(&mut self, next: &Move, time: f64, clock: &StepClock) {
        // This step's signals arrive at its end, so a wait that begins then is too late for them.
        let hears_this_step =
            time < clock.now - TIME_TOLERANCE && matches!(next.action, Action::WaitFor(_));
        let from_step = clock.step + u64::from(!hears_this_step);
        self.heard = None;
        self.waiting = match &next.action {
            Action::WaitFor(signal) => Some(Wait { signal: Some(signal.clone()), from_step }),
            Action::NextStep => Some(Wait { signal: None, from_step }),
            _ => None,
        };
        let end = time + next.duration();
        self.next_at =
            if self.waiting.is_some() { end } else { time + next.wait_of(next.duration()) };
        if next.blend().has_speed() {
            self.unmeasured += 1;
        } else if self.waiting.is_none() {
            self.ends_at = self.ends_at.max(end);
        }
    }
}
