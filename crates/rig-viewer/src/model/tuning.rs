//! The values that the designer has given to tunables.

use std::collections::BTreeMap;

use rig_lua::{Tunable, host};

#[derive(Clone, Default)]
pub(super) struct Tuning(BTreeMap<String, Tuned>);

#[derive(Clone)]
struct Tuned {
    value: f64,
    /// The number that was in the file then. It is unknown until the policy has loaded.
    default: Option<f64>,
    /// The value is in a file or on the command line, so it would outlast the window.
    is_written: bool,
}

impl Tuning {
    pub(super) fn from_flags(set: &[(String, f64)]) -> Self {
        let tuned = |(name, value): &(String, f64)| {
            (name.clone(), Tuned { value: *value, default: None, is_written: true })
        };
        Self(set.iter().map(tuned).collect())
    }

    pub(super) fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).map(|tuned| tuned.value)
    }

    pub(super) fn set(&mut self, tunable: &Tunable, value: f64) {
        let tuned = Tuned {
            value: in_range(value, tunable),
            default: Some(tunable.default),
            is_written: false,
        };
        self.0.insert(tunable.name.clone(), tuned);
    }

    pub(super) fn is_written(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|tuned| tuned.is_written)
    }

    pub(super) fn mark_written(&mut self) {
        self.0.values_mut().for_each(|tuned| tuned.is_written = true);
    }

    /// A message for each name from the command line that is not `declared`.
    pub(super) fn unknown(&self, declared: &[Tunable]) -> Vec<String> {
        let names = || declared.iter().map(|it| it.name.as_str());
        let flags = self.0.iter().filter(|(_, tuned)| tuned.default.is_none()).map(|it| it.0);
        let unknown = flags.filter(|name| !names().any(|it| it == *name));
        unknown.map(|name| format!("--set: {}", host::unknown("tunable", name, names()))).collect()
    }

    /// Gives way to the file, where that has dropped a tunable, narrowed it, or has a new number.
    pub(super) fn follow(&mut self, declared: &[Tunable]) {
        self.0.retain(|name, tuned| {
            let Some(tunable) = declared.iter().find(|it| it.name == *name) else { return false };
            let is_retyped =
                tuned.default.replace(tunable.default).is_some_and(|it| it != tunable.default);
            tuned.value = in_range(tuned.value, tunable);
            !is_retyped || tuned.value == tunable.default
        });
    }

    pub(super) fn values(&self) -> Vec<(String, f64)> {
        self.0.iter().map(|(name, tuned)| (name.clone(), tuned.value)).collect()
    }
}

fn in_range(value: f64, tunable: &Tunable) -> f64 {
    value.max(tunable.min.unwrap_or(f64::MIN)).min(tunable.max.unwrap_or(f64::MAX))
}
