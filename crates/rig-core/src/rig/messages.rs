//! What passes between a game and its rig, sorted by the step that it belongs to.

use alloc::vec::Vec;

use crate::{Call, Event, Name, Signal};

/// Each list has the last step's, then those that have come since.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Messages {
    pub signals: Vec<Signal>,
    signals_taken: usize,
    calls: Vec<Call>,
    calls_taken: usize,
    pub events: Vec<Event>,
    /// There is none during a step.
    events_given: Option<usize>,
    /// Recorded calls that wait for the next step's director.
    #[cfg_attr(feature = "serde", serde(default))]
    pub deferred: Vec<Call>,
    /// Calls that a snapshot already had, and that the recording's next frame lists too.
    #[cfg_attr(feature = "serde", serde(default))]
    made: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_muted: bool,
}

impl Messages {
    pub(super) fn new(first: Call) -> Self {
        Self { calls: Vec::from([first]), events_given: Some(0), ..Self::default() }
    }

    #[inline]
    pub(super) fn begin_step(&mut self) {
        if let Some(given @ 1..) = self.events_given.take() {
            self.events.drain(..given);
        }
        if self.signals_taken > 0 {
            self.signals.drain(..self.signals_taken);
        }
        if self.calls_taken > 0 {
            self.calls.drain(..self.calls_taken);
        }
        (self.signals_taken, self.calls_taken) = (self.signals.len(), self.calls.len());
    }

    #[inline]
    pub(super) fn end_step(&mut self) {
        self.events_given = Some(self.events.len());
    }

    pub(super) fn step_signals(&self) -> &[Signal] {
        &self.signals[..self.signals_taken]
    }

    pub(super) fn step_calls(&self) -> &[Call] {
        &self.calls[..self.calls_taken]
    }

    pub(super) fn step_events(&self) -> &[Event] {
        &self.events[..self.events_given.unwrap_or(self.events.len())]
    }

    /// Notes a call for a recording, unless a director made it: that one would make it again.
    pub(super) fn note(&mut self, call: impl FnOnce() -> Call) {
        if self.events_given.is_some() && !self.is_muted {
            self.calls.push(call());
        }
    }

    pub(super) fn expect_again(&mut self) {
        self.made = self.calls.len() - self.calls_taken;
    }

    /// Whether the next recorded call has been made already.
    pub(super) fn take_if_made(&mut self) -> bool {
        let was_made = self.made > 0;
        self.made -= usize::from(was_made);
        was_made
    }

    /// A signal's name. One that is sent on every frame is copied only once.
    pub(super) fn name(&self, text: &str) -> Name {
        let known = self.step_signals().iter().take(16).find(|signal| signal.name == text);
        known.map_or_else(|| Name::new(text), |signal| signal.name.clone())
    }
}
