//! A result in words.

use std::fmt::{self, Formatter};

use rig_stage::Metric;

use crate::{CaseFailure, Tuned};

const MOST_FAILURES: usize = 5;
/// The metrics of more scenarios than this are not worth reading.
const MOST_SCENARIOS: usize = 5;

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let policies: Vec<_> = self.policies.iter().map(|it| it.display().to_string()).collect();
        let (policy, stopped) = (policies.join(" and "), self.was_stopped);
        let ending = if stopped { ", and then it was stopped" } else { "" };
        let sets = if self.trials == 1 { "set of values was" } else { "sets of values were" };
        writeln!(f, "{policy}: {} {sets} tried{ending}", self.trials)?;
        let has_moved = self.tunables.iter().zip(&self.start).any(|(it, start)| it.value != *start);
        if self.tunables.is_empty() {
            writeln!(f, "\nIt has no tunable to search.")?;
        } else if has_moved {
            self.write_values(f)?;
            self.write_metrics(f)?;
        }
        writeln!(f)?;
        self.write_verdict(f, has_moved)
    }
}

impl Tuned {
    fn write_values(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let after = if self.succeeded() { "after" } else { "nearest" };
        row(f, "\ntunable", "before", after)?;
        for (tunable, before) in self.tunables.iter().zip(&self.start) {
            // Values that do not pass have not been rounded.
            let short = |value: f64| format!("{value:.5e}").parse().unwrap_or(value).to_string();
            let after =
                if tunable.value == *before { "the same".into() } else { short(tunable.value) };
            row(f, &format!("  {}", tunable.name), &short(*before), &after)?;
        }
        Ok(())
    }

    /// Only those that have changed.
    fn write_metrics(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let changes = self.metrics.iter().map(|(name, both)| {
            let figures = |metric: &'static Metric| {
                let figure = |value| metric.figure(value);
                (metric, both.each_ref().map(|it| (metric.of)(it).map_or("none".into(), figure)))
            };
            let all = Metric::ALL.iter().map(figures);
            (name, all.filter(|(_, [before, after])| before != after).collect::<Vec<_>>())
        });
        let mut changes = changes.filter(|(_, changed)| !changed.is_empty());
        for (name, changed) in changes.by_ref().take(MOST_SCENARIOS) {
            writeln!(f, "\n{name}")?;
            for (metric, [before, after]) in changed {
                row(f, &format!("  {}", metric.label()), &before, &(after + metric.unit))?;
            }
        }
        match changes.count() {
            0 => Ok(()),
            more => writeln!(f, "\nThe metrics of {more} more have changed too."),
        }
    }

    fn write_verdict(&self, f: &mut Formatter<'_>, has_moved: bool) -> fmt::Result {
        let ([searched, others], failed) = (self.cases, self.failed_before);
        if let Some([before, after, unseen]) = self.gaps.map(|all| all.map(|gap| 100.0 * gap)) {
            writeln!(
                f,
                "The view is {after:.2}% of its height from the path on average. It was {before:.2}%."
            )?;
            writeln!(
                f,
                "On seeds and frame rates that were not searched on, it is at most {unseen:.2}%."
            )?;
            if !self.follows_path() {
                writeln!(
                    f,
                    "That is no fit. Check that the path is of this play, in its units, with y the same way up and t in seconds."
                )?;
            }
            return list(f, "With these values, the scenario fails:", &self.failures);
        }
        if !self.succeeded() {
            let heading = match self.conflicts.len() {
                1 => "Nothing passes. No values that were tried meet this expectation:",
                _ => "Nothing passes. No values that were tried meet these expectations together:",
            };
            writeln!(f, "{heading}")?;
            self.conflicts.iter().try_for_each(|place| writeln!(f, "  {place}"))?;
            return list(f, "The nearest values still fail:", &self.failures);
        }
        match (failed, has_moved) {
            (0, false) => writeln!(f, "Every scenario passes already, and nothing was changed.")?,
            (0, true) => writeln!(f, "Every scenario still passes.")?,
            _ => writeln!(
                f,
                "Every scenario passes. Before, {failed} of {searched} failed, counting each rate and screen."
            )?,
        }
        let passed = others - self.unseen_failures.len();
        writeln!(
            f,
            "On seeds and frame rates that were not searched on, {passed} of {others} pass."
        )?;
        list(f, "These do not:", &self.unseen_failures)
    }
}

fn row(f: &mut Formatter<'_>, name: &str, before: &str, after: &str) -> fmt::Result {
    let width = 24 + usize::from(name.starts_with('\n'));
    writeln!(f, "{name:width$} {before:>10}  {after}")
}

fn list(f: &mut Formatter<'_>, heading: &str, all: &[CaseFailure]) -> fmt::Result {
    all.first().map_or(Ok(()), |_| writeln!(f, "{heading}"))?;
    for CaseFailure { scenario, case, failure } in all.iter().take(MOST_FAILURES) {
        let first_line = failure.to_string().lines().next().unwrap_or_default().to_owned();
        writeln!(f, "  {scenario} ({case}, seed {})\n    {first_line}", case.seed)?;
    }
    match all.len().saturating_sub(MOST_FAILURES) {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more"),
    }
}
