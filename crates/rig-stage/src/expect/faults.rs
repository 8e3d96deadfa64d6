//! None of the faults that `rig explore` looks for.

use rig_lua::host::Given;

use super::{Check, Observation, Verdict, presence::Who};
use crate::{
    Failure, FaultFinder, FaultKind, Result,
    lua::{keys, values},
};

#[derive(Clone)]
pub(super) struct NoFaults {
    finder: FaultFinder,
    players: Who,
}

impl NoFaults {
    /// The players' tag, or a table with that and what to allow.
    pub(super) fn read(given: &Given) -> Result<Self> {
        let (tag, allowed) = match given.value().is_table().then(|| given.fields(keys::FAULTS)) {
            Some(fields) => {
                let fields = fields?;
                (fields.get("tag")?, fields.read("allow", values::allowances)?)
            }
            None => (given.clone(), None),
        };
        let is_everyone = tag.value().as_boolean() == Some(true);
        let name =
            || tag.name().map_err(|_| tag.expected("the players' tag, or true for everyone"));
        let (tag, players) = ((!is_everyone).then(name).transpose()?, Who::read(&tag)?);
        Ok(Self { finder: FaultFinder::new(tag, allowed.unwrap_or_default()), players })
    }
}

impl Check for NoFaults {
    fn is_yes_or_no(&self) -> bool {
        true
    }

    fn see(&mut self, Observation { frame, .. }: &Observation) -> Verdict {
        self.players.meet(frame);
        // A scenario fails on a script's error anyway.
        let faults = self.finder.see(frame);
        let Some(fault) = faults.iter().find(|it| it.kind != FaultKind::ScriptError) else {
            return Ok(());
        };
        let failure = Failure::new(format!("{}, since {}", fault.describe(frame), fault.cause));
        Err(Failure { subject: fault.subject.map(|id| frame.name(id)), ..failure.on(frame) }.into())
    }

    fn conclude(&mut self) -> Verdict {
        self.players.appeared()
    }
}
