//! Telling the game of each failure once.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mlua::Lua;
use rig_core::{Event, EventKind, Name};
use serde::{Deserialize, Serialize};

use crate::{Error, files::hash, hooks::Hook, sandbox};

/// A message that holds the time or a position is new on every frame.
const MOST_MESSAGES: usize = 100;

/// Reaching a limit takes several frames' worth of time, so it cannot go on for ever.
const MOST_OVERRUNS: u32 = 3;

#[derive(Default)]
pub(super) struct Failures {
    pub records: Arc<Records>,
    /// What rollbacks and loads have reported. It is not rolled back, or each would report it again.
    notices: BTreeSet<String>,
    /// Later ones may only follow from it.
    pub first: Option<Error>,
}

/// What has been reported of play. It is rolled back, so that the same steps raise the same events.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Records {
    /// By a hook's path.
    hooks: BTreeMap<Name, Record>,
    /// The signals that seem to be misspelt.
    signals: BTreeSet<Name>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Record {
    /// Their hashes, since a message has the file's path, which does not belong in a saved game.
    messages: BTreeSet<u64>,
    overruns: u32,
}

impl Failures {
    #[inline]
    pub(super) fn is_disabled(&self, hook: &Hook) -> bool {
        self.records.hooks.get(&hook.path).is_some_and(|record| record.overruns >= MOST_OVERRUNS)
    }

    /// A line for each hook that is no longer called.
    pub(super) fn disabled(&self) -> impl Iterator<Item = String> {
        let disabled = self.records.hooks.iter().filter(|(_, it)| it.overruns >= MOST_OVERRUNS);
        disabled.map(|(path, _)| {
            format!("{path} reached a limit {MOST_OVERRUNS} times, and was switched off")
        })
    }

    /// The event to raise, unless the game has heard of this already.
    pub(super) fn note(&mut self, lua: &Lua, hook: &Hook, error: Error) -> Option<Event> {
        let overran = error.is_limit();
        let record = Arc::make_mut(&mut self.records).hooks.entry(hook.path.clone()).or_default();
        record.overruns += u32::from(overran);
        // An endless loop is stopped on another of its lines each time.
        if (overran && record.overruns > 1) || record.messages.len() == MOST_MESSAGES {
            return None;
        }
        // This is saved, and so must be the same in a shipping build.
        let message =
            hash(sandbox::in_policy(lua, blame(hook, error.as_raised())).to_string().as_bytes());
        let error = place(lua, hook, error);
        self.first.get_or_insert_with(|| error.clone());
        record.messages.insert(message).then(|| error.event())
    }

    /// As [`Self::note`], for a fault that is no one hook's.
    pub(super) fn notice(&mut self, lua: &Lua, error: Error) -> Option<Event> {
        let error = sandbox::in_policy(lua, error);
        self.first.get_or_insert_with(|| error.clone());
        (self.notices.len() < MOST_MESSAGES && self.notices.insert(error.to_string()))
            .then(|| error.event())
    }

    pub(super) fn can_query(&self, signal: &Name) -> bool {
        self.records.signals.len() < MOST_MESSAGES && !self.records.signals.contains(signal)
    }

    /// The event that asks whether `signal` was meant for `handler`.
    pub(super) fn query(&mut self, signal: &Name, handler: &Name) -> Event {
        Arc::make_mut(&mut self.records).signals.insert(signal.clone());
        let cause =
            format!("the signal {signal:?}, which has no handler; did you mean {handler:?}?");
        Event::new(EventKind::BadInput, cause)
    }
}

fn place(lua: &Lua, hook: &Hook, error: Error) -> Error {
    sandbox::in_policy(lua, sandbox::locate(lua, blame(hook, error)))
}

/// An error with no line of its own is put where its hook is written. A hook that is one of the
/// library's functions is written nowhere, so then its key is blamed.
fn blame(hook: &Hook, error: Error) -> Error {
    let defined = hook.function.info();
    match defined.source.as_deref().and_then(|source| source.strip_prefix('@')) {
        Some(file) => error.or_in(file, defined.line_defined),
        None if error.file().is_empty() => {
            Error::at_key(&hook.path, error.problem()).with_traceback(error.traceback())
        }
        None => error,
    }
}
