//! Where a script's sequence has got to, and what it is told when each of its waits ends.

use rig_core::{Move, Name, Rig, SequenceId};
use serde::{Deserialize, Serialize};

use super::log::{Answer, Log};

/// Times that are this close are the same instant, as they are to the rig.
const INSTANT: f64 = 1e-5;

/// What a coroutine is waiting for. Each number is the most seconds that it can take.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Wait {
    Start,
    Time(f32),
    Signal(f32),
    Step(f32),
}

/// A move, and how the script waits for it, if it does.
pub(super) type Step = (Move, Option<Wait>);

/// Waits for the next step, or for `timeout` if that is sooner.
pub(super) fn next_step(timeout: f32) -> Step {
    (limited(Move::next_step(), timeout), Some(Wait::Step(timeout)))
}

pub(super) fn limited(wait: Move, timeout: f32) -> Move {
    if timeout.is_finite() { wait.over(timeout) } else { wait }
}

/// The script that is feeding the rig's open sequence.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Playing {
    pub id: SequenceId,
    pub name: Name,
    /// With none, the script is running.
    pub wait: Option<Wait>,
    /// The instant that the script has reached, which may be between two frames.
    pub clock: f64,
    pub log: Log,
}

impl Playing {
    pub(super) fn starting(id: SequenceId, name: Name, rig: &Rig) -> Self {
        let [_, now] = rig.sequence_step();
        Self { id, name, wait: Some(Wait::Start), clock: now, log: Log::default() }
    }

    /// Ends the wait, once the rig has asked for the next move.
    pub(super) fn wake(&mut self, rig: &Rig) -> Answer {
        let (wait, [then, now]) = (self.wait.take(), rig.sequence_step());
        let limit = match wait {
            Some(Wait::Time(limit) | Wait::Signal(limit) | Wait::Step(limit)) => limit.into(),
            _ => 0.0,
        };
        let left = self.clock + limit - now;
        self.clock = (self.clock + limit).clamp(then, now);
        match wait {
            Some(Wait::Start) => Answer::Start,
            Some(Wait::Step(_)) if rig.is_skipping() || left < INSTANT => Answer::Until(0.0, None),
            Some(Wait::Step(_)) => Answer::Until(left, None),
            // A step's signals arrive at its end, which is too late for a wait that ran out sooner.
            Some(Wait::Signal(_)) if limit > INSTANT && left > -INSTANT => {
                rig.heard().cloned().map_or(Answer::Nothing, Answer::Heard)
            }
            _ => Answer::Nothing,
        }
    }
}
