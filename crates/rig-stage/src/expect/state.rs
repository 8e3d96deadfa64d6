//! What has the camera, and whatever else a function can ask of a frame.

use mlua::{Function, Value};
use rig_core::{Name, Rig};
use rig_lua::host::Given;

use super::{Check, Observation, Verdict};
use crate::{Failure, Result, lua::snapshot};

type Choice = (&'static str, fn(&Rig) -> Option<&Name>);

pub(super) const CHOICES: [Choice; 3] =
    [("shot", |rig| Some(rig.shot())), ("zone", Rig::zone), ("sequence", Rig::sequence)];

#[derive(Clone)]
pub(super) struct Active {
    choice: Choice,
    wanted: Option<Name>,
}

impl Active {
    pub(super) fn read(given: &Given, choice: Choice) -> Result<Self> {
        let is_none = given.value().as_boolean() == Some(false);
        Ok(Self { choice, wanted: if is_none { None } else { Some(given.name()?) } })
    }
}

impl Check for Active {
    fn is_yes_or_no(&self) -> bool {
        true
    }

    fn see(&mut self, seen: &Observation) -> Verdict {
        let (noun, got) = (self.choice.0, self.choice.1(seen.frame.rig()));
        if got == self.wanted.as_ref() {
            return Ok(());
        }
        let [got, wanted] = [got, self.wanted.as_ref()]
            .map(|name| name.map_or("none".into(), |name| format!("{name:?}")));
        seen.fail(format!("the {noun} is {got}, expected {wanted}"))
    }
}

#[derive(Clone)]
pub(super) struct Predicate(pub Function);

impl Check for Predicate {
    fn is_yes_or_no(&self) -> bool {
        true
    }

    fn see(&mut self, seen: &Observation) -> Verdict {
        let answer: Result<(Value, Option<String>)> =
            seen.script.run(|lua| self.0.call(snapshot::of(lua, seen.frame)?));
        match answer.map_err(|error| Failure::error(&error).on(seen.frame))? {
            (Value::Nil | Value::Boolean(false), Some(reason)) => seen.fail(reason),
            (Value::Nil, None) => seen.fail("`that` returned nothing, expected true".into()),
            (Value::Boolean(false), None) => seen.fail("`that` returned false".into()),
            _ => Ok(()),
        }
    }
}
