//! The signals that bots send, and the data to send with each.

use std::collections::BTreeSet;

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
    /// With no example, it has each field that gets the handler past an error. An error that no field
    /// gets past is left to be a finding.
    pub(crate) fn guess(
        name: Name,
        player: &Subject,
        load: impl Fn() -> Result<Policy>,
    ) -> Result<Self> {
        let mut signal = Self { name, examples: vec![Data::new()], is_guessed: true };
        let (fields, mut error) = (fields_in(&load()?), signal.error_under(load()?, player));
        'errors: for _ in 0..MOST_GUESSES {
            let Some(known) = error else { break };
            // An error that wants a name lists those that will do.
            let word = known.split('"').nth(1).map(|word| Value::from(Name::new(word)));
            for field in fields.iter().filter(|it| signal.examples[0].get(it).is_none()) {
                for value in word.iter().cloned().chain([1.0.into()]) {
                    let mut next = signal.clone();
                    next.examples[0].set(field.clone(), value);
                    error = next.error_under(load()?, player);
                    if error.as_deref().map(complaint) != Some(complaint(&known)) {
                        signal = next;
                        continue 'errors;
                    }
                }
            }
            break;
        }
        Ok(signal)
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

/// Each word that follows a dot in the policy's text, since a handler reads its data that way.
fn fields_in(policy: &Policy) -> BTreeSet<String> {
    let is_letter = |it: &char| it.is_ascii_alphanumeric() || *it == '_';
    let texts = policy.texts();
    let rests = texts.files.iter().flat_map(|(_, text)| text.split(|it| *it == b'.').skip(1));
    let words =
        rests.map(|rest| rest.iter().map(|it| char::from(*it)).take_while(is_letter).collect());
    words.filter(|word: &String| word.starts_with(char::is_alphabetic)).collect()
}

/// An error without the value that it was given.
fn complaint(error: &str) -> &str {
    error.split(", got ").next().unwrap_or(error)
}
