//! The signals that bots send, and the data to send with each.

use std::collections::BTreeSet;

use fastrand::Rng;
use regex_lite::Regex;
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
            let values =
                word.into_iter().chain([1.0.into(), Name::new("text").into(), player.id.into()]);
            for field in fields.iter().filter(|it| signal.examples[0].get(it).is_none()) {
                let mut tries = Vec::new();
                for value in values.clone() {
                    let mut next = signal.clone();
                    next.examples[0].set(field.clone(), value);
                    tries.push((next.error_under(load()?, player), next));
                }
                tries.retain(|(error, _)| {
                    error.as_deref().map(complaint) != Some(complaint(&known))
                });
                // A value of the wrong type changes the error too, but that then names the field.
                let blame = |error: &Name| error.contains(&format!("field '{field}'"));
                if let Some(best) =
                    tries.into_iter().min_by_key(|(error, _)| error.as_ref().map(blame))
                {
                    (error, signal) = best;
                    continue 'errors;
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

/// Each word that a handler may read from its data, as `data.word` or `data["word"]`.
fn fields_in(policy: &Policy) -> BTreeSet<String> {
    captured(policy, r#"(?:\.|\[\s*["'])([A-Za-z]\w*)"#).collect()
}

/// The signals that its text gives to `cam:wait_for` by name.
pub(crate) fn awaited_in(policy: &Policy) -> impl Iterator<Item = Name> + use<> {
    captured(policy, r#":wait_for\s*\(?\s*["']([^"'\\]+)["']\s*[^.\s]"#).map(Name::from)
}

fn captured(policy: &Policy, pattern: &str) -> impl Iterator<Item = String> + use<> {
    let (pattern, texts) = (Regex::new(pattern).expect("it is well formed"), policy.texts());
    let text: String = texts.files.iter().map(|(_, text)| String::from_utf8_lossy(text)).collect();
    pattern.captures_iter(&text).map(|it| it[1].to_owned()).collect::<Vec<_>>().into_iter()
}

/// An error without the value that it was given.
fn complaint(error: &str) -> &str {
    error.split(", got ").next().unwrap_or(error)
}
