//! The signals that bots send, and the data to send with each.

use fastrand::Rng;
use rig_core::{Data, EventKind, Id, Name, Subject, Value, Vec2};
use rig_lua::Policy;

use crate::Result;

const MOST_GUESSES: usize = 8;

/// A sequence may not read its data until it has waited, so a guess is tried for this long.
const PROBE_STEPS: usize = 100;
const PROBE_DT: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Signal {
    pub name: Name,
    /// There is at least one.
    pub examples: Vec<Data>,
    /// Its one example is only what its handler could not do without.
    pub is_guessed: bool,
}

impl Signal {
    /// With no example, it has each field whose lack makes the handler fail. If no data keeps that from
    /// failing, it has none, and the failure is a finding.
    pub(crate) fn guess(
        name: Name,
        player: &Subject,
        load: impl Fn() -> Result<Policy>,
    ) -> Result<Self> {
        let mut signal = Self { name, examples: vec![Data::new()], is_guessed: true };
        for _ in 0..MOST_GUESSES {
            let Some(error) = signal.error_under(load()?, player) else { return Ok(signal) };
            let named = error.split("field '").nth(1).and_then(|rest| rest.split('\'').next());
            let data = &mut signal.examples[0];
            let field = named.into_iter().chain(["x", "y", "id"]).find(|it| data.get(it).is_none());
            let Some(field) = field else { break };
            data.set(field.to_owned(), 1.0);
        }
        Ok(Self { examples: vec![Data::new()], ..signal })
    }

    fn error_under(&self, mut policy: Policy, player: &Subject) -> Option<Name> {
        let mut rig = policy.rig();
        rig.step_with(0.0, [player], &mut policy);
        rig.signal_with(&self.name, self.data(player.id, player.position, &mut Rng::with_seed(0)));
        (0..PROBE_STEPS).find_map(|_| {
            rig.step_with(PROBE_DT, [player], &mut policy);
            let error = rig.events().iter().find(|event| event.kind == EventKind::ScriptError);
            error.map(|event| event.name.clone())
        })
    }

    /// An example, in which any subject is the `player`, and a guessed place is `place`.
    pub(crate) fn data(&self, player: Id, place: Vec2, dice: &mut Rng) -> Data {
        let entry = |(name, value): (&Name, &Value)| {
            let value = match (name.as_str(), value) {
                (_, Value::Id(_)) => player.into(),
                ("id", _) if self.is_guessed => player.into(),
                ("x", _) if self.is_guessed => place.x.into(),
                ("y", _) if self.is_guessed => place.y.into(),
                _ => value.clone(),
            };
            (name.clone(), value)
        };
        self.examples[dice.usize(..self.examples.len())].iter().map(entry).collect()
    }
}
