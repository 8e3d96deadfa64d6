//! Events that must be raised in order, or not at all.

use std::fmt;

use rig_core::{Event, Name};
use rig_lua::host::Given;

use super::{Check, Observation, Verdict, presence::Who};
use crate::{
    Failure, Frame, Result,
    failure::{listed, short},
    lua::{keys, values},
};

/// A report has room for a few of the events that came instead.
const MOST_NOTED: usize = 1000;

#[derive(Clone, PartialEq)]
struct Pattern {
    kind: &'static str,
    name: Option<Name>,
    subject: Option<Name>,
}

impl Pattern {
    fn read(given: &Given) -> Result<Self> {
        let kind = |given: &Given| given.one_of("event", keys::EVENT_KINDS);
        if !given.value().is_table() {
            return Ok(Self { kind: kind(given)?, name: None, subject: None });
        }
        let fields = given.fields(keys::EVENT)?;
        Ok(Self {
            kind: kind(&fields.get("event")?)?,
            name: fields.read("name", Given::name)?,
            subject: fields.read("subject", values::id)?,
        })
    }

    fn of(event: &Event, frame: &Frame) -> Self {
        let subject = event.subject.map(|id| frame.name(id));
        Self { kind: event.kind.as_str(), name: Some(event.name.clone()), subject }
    }

    fn takes(&self, event: &Self) -> bool {
        let agrees = |wanted: &Option<Name>, got| wanted.is_none() || wanted == got;
        self.kind == event.kind
            && agrees(&self.name, &event.name)
            && agrees(&self.subject, &event.subject)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind)?;
        self.name.iter().try_for_each(|name| write!(f, " {name:?}"))?;
        self.subject.iter().try_for_each(|subject| write!(f, " of {subject}"))
    }
}

#[derive(Clone)]
pub(super) struct InOrder {
    wanted: Vec<Pattern>,
    matched: usize,
    /// When the last match came.
    since: f64,
    /// The events since then of the kind that is awaited.
    instead: Vec<String>,
}

impl InOrder {
    pub(super) fn read(given: &Given) -> Result<Self> {
        let wanted = values::some(given, Pattern::read)?;
        Ok(Self { wanted, matched: 0, since: 0.0, instead: Vec::new() })
    }
}

impl Check for InOrder {
    fn see(&mut self, Observation { frame, .. }: &Observation) -> Verdict {
        for event in frame.rig().events() {
            let Some(next) = self.wanted.get(self.matched) else { break };
            let event = Pattern::of(event, frame);
            if next.takes(&event) {
                (self.matched, self.since) = (self.matched + 1, frame.time());
                self.instead.clear();
            } else if event.kind == next.kind && self.instead.len() < MOST_NOTED {
                self.instead.push(format!("{event} at t = {}", short(frame.time())));
            }
        }
        Ok(())
    }

    fn conclude(&mut self) -> Verdict {
        let Some(next) = self.wanted.get(self.matched) else { return Ok(()) };
        let mut failure = Failure::new(format!("the event {next} never came"));
        if let Some(last) = self.wanted[..self.matched].last() {
            failure.message = format!("{last} came, but {next} never followed");
            failure.time = Some(self.since);
        }
        if !self.instead.is_empty() {
            failure.message += &format!("; there came {}", listed(&self.instead));
        }
        let missing = 1.0 - self.matched as f64 / self.wanted.len() as f64;
        Err(Failure { subject: next.subject.clone(), ..failure.by(missing) }.into())
    }
}

#[derive(Clone)]
pub(super) struct Never {
    unwanted: Vec<Pattern>,
    named: Who,
}

impl Never {
    pub(super) fn read(given: &Given) -> Result<Self> {
        let unwanted = values::some(given, Pattern::read)?;
        let named = Who::ids(unwanted.iter().filter_map(|event| event.subject.clone()).collect());
        Ok(Self { unwanted, named })
    }
}

impl Check for Never {
    fn is_yes_or_no(&self) -> bool {
        true
    }

    fn see(&mut self, Observation { frame, .. }: &Observation) -> Verdict {
        self.named.meet(frame);
        let mut events = frame.rig().events().iter().map(|event| Pattern::of(event, frame));
        let is_unwanted = |event: &Pattern| self.unwanted.iter().any(|it| it.takes(event));
        let Some(event) = events.find(is_unwanted) else { return Ok(()) };
        let failure = Failure::new(format!("the event {event} came, expected none")).on(frame);
        Err(Failure { subject: event.subject, ..failure }.into())
    }

    fn conclude(&mut self) -> Verdict {
        self.named.appeared()
    }
}
