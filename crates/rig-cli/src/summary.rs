//! What `rig run` prints at the end.

use std::collections::BTreeMap;

use rig_core::{Event, EventKind, Name};
use rig_stage::{Metric, Metrics};

/// How many events of each kind a run raised.
#[derive(Default)]
pub(crate) struct Tally {
    kinds: BTreeMap<&'static str, u64>,
    first_bad_input: Option<Name>,
}

impl Tally {
    /// Returns how many of its kind there have now been.
    pub(crate) fn count(&mut self, event: &Event) -> u64 {
        if event.kind == EventKind::BadInput {
            self.first_bad_input.get_or_insert_with(|| event.name.clone());
        }
        let count = self.kinds.entry(event.kind.as_str()).or_default();
        *count += 1;
        *count
    }

    pub(crate) fn of(&self, kind: EventKind) -> u64 {
        self.kinds.get(kind.as_str()).copied().unwrap_or(0)
    }

    pub(crate) fn summary(&self, metrics: &Metrics) -> String {
        let events: Vec<_> =
            self.kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let figure = |metric: &Metric| {
            let lack =
                if metrics.dead_space.is_none() { "nobody was framed" } else { "nobody moved" };
            let value = (metric.of)(metrics)
                .map_or(lack.into(), |value| metric.figure(value) + metric.unit);
            (metric.label(), value)
        };
        let rows = [
            ("frames", format!("{} over {:.2} s", metrics.frames, metrics.duration)),
            ("height", format!("{:.2} to {:.2}", metrics.min_height, metrics.max_height)),
        ];
        let skipped =
            self.first_bad_input.iter().map(|cause| ("first bad input", cause.to_string()));
        let rest = [("events", events.join(", "))].into_iter().chain(skipped);
        let owned = |(name, value): (&str, String)| (name.to_owned(), value);
        let rows = rows
            .map(owned)
            .into_iter()
            .chain(Metric::ALL.iter().map(figure))
            .chain(rest.map(owned));
        rows.map(|(name, value)| format!("{name:22}{value}\n")).collect()
    }
}
