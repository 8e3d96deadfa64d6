//! The steps of tuning: search, simplify, and check in cases that were not searched on.

use std::sync::Mutex;

use rig_lua::host;
use rig_stage::{Fps, tools::Progress};

use crate::{
    CaseFailure, Result, Tuned, conflicts,
    problem::{Played, Problem, Run},
    search::{Point, Search, check_of},
    simplify::simplified,
};

impl Problem {
    /// Searches on every core. The result is the same on any number of them.
    ///
    /// # Errors
    /// A scenario cannot be played as it stands, or a path has no view for any of the run's times.
    pub fn solve(&self, progress: &Progress) -> Result<Tuned> {
        let (start, tried) = (self.start(), progress.steps().0);
        let before = &self.play(&self.runs, &start)?;
        if let (Some(path), None) = (&self.path, before[0].gap) {
            let [from, to] = path.span();
            return Err(host::error(format_args!(
                "the path is from t = {from} to {to}, and the play has no frame then; give it on the same clock"
            )));
        }
        let (failed, whole) = (&Mutex::default(), &self.find_whole());
        let search =
            Search { problem: self, runs: &self.runs, before, progress, whole, only: None, failed };
        let best = self.best(&search)?;

        let after = self.play(&self.runs, &best.values)?;
        let failing = self.runs.iter().zip(&after).flat_map(|(run, played)| {
            played.outcome.failures.iter().map(move |failure| check_of(run, failure))
        });
        let is_stuck = best.miss > 0.0 && self.path.is_none();
        let conflicts = is_stuck.then(|| conflicts::among(&search, &best, &failing.collect()));
        let place = |(scenario, file, line): (String, String, Option<usize>)| {
            format!("{file}:{} ({scenario})", line.unwrap_or(1))
        };
        let others = if is_stuck { Vec::new() } else { self.other_cases(2, 90.0) };
        let unseen = self.play(&others, &best.values)?;

        let mut tunables = self.tunables.clone();
        tunables.iter_mut().zip(&best.values).for_each(|(it, value)| it.value = *value);
        let gap = |all: &[Played]| all.iter().filter_map(|it| it.gap).fold(0.0, f64::max);
        let metrics = self.first_runs().map(|(at, run)| {
            (run.playable.name(), [before, &after].map(|all| all[at].outcome.metrics.clone()))
        });
        Ok(Tuned {
            tunables,
            trials: progress.steps().0 - tried,
            was_stopped: progress.is_stopped(),
            metrics: metrics.collect(),
            failed_before: failures(&self.runs, before).len(),
            failures: failures(&self.runs, &after),
            conflicts: conflicts.into_iter().flatten().map(place).collect(),
            gaps: self.path.as_ref().map(|_| [gap(before), gap(&after), gap(&unseen)]),
            cases: [self.runs.len(), others.len()],
            unseen_failures: failures(&others, &unseen),
            start,
            policies: self.policies.clone(),
            texts: self.texts.clone(),
        })
    }

    fn best(&self, search: &Search) -> Result<Point> {
        let start = search.try_values(self.start());
        if start.miss == 0.0 && !self.has_goal() {
            return Ok(start);
        }
        let best = search.best_from(start, self.trials());
        if best.miss > 0.0 {
            return Ok(best);
        }
        let best = simplified(search, best);
        if self.path.is_some() || search.progress.is_stopped() {
            return Ok(best);
        }

        // The best values are at the edge of what passes, and another frame rate may tip them over.
        let others = self.other_cases(1, 50.0);
        let played = self.play(&others, &best.values)?;
        let failing = others.into_iter().zip(played).filter(|it| !it.1.outcome.failures.is_empty());
        let runs: Vec<_> = self.runs.iter().cloned().chain(failing.map(|it| it.0)).collect();
        if runs.len() == self.runs.len() {
            return Ok(best);
        }
        let wider = Search { runs: &runs, ..*search };
        let safer = wider.best_from(wider.try_values(best.values.clone()), self.trials() / 3);
        Ok(if safer.miss == 0.0 { simplified(&wider, safer) } else { best })
    }

    /// Each scenario's first, and its place among all.
    fn first_runs(&self) -> impl Iterator<Item = (usize, &Run)> {
        let key = |run: &Run| (run.playable.name(), run.scenario().map(|it| it.file().to_owned()));
        let is_first = move |at: usize| at == 0 || key(&self.runs[at - 1]) != key(&self.runs[at]);
        self.runs.iter().enumerate().filter(move |(at, _)| is_first(*at))
    }

    /// Each scenario under another seed, at uneven frames and at a steady rate that it does not list.
    fn other_cases(&self, seeds_on: u64, fps: f64) -> Vec<Run> {
        let rates = (0..).map(|more| Fps::Steady(fps + f64::from(more)));
        let steady = { rates }.find(|fps| self.runs.iter().all(|run| run.case.fps != *fps));
        let others = |(_, run): (usize, &Run)| {
            [Fps::Uneven, steady.unwrap_or_default()].map(|fps| {
                let mut run = run.clone();
                (run.case.fps, run.case.seed) = (fps, self.seed.wrapping_add(seeds_on));
                run
            })
        };
        self.first_runs().flat_map(others).collect()
    }
}

fn failures(runs: &[Run], played: &[Played]) -> Vec<CaseFailure> {
    let first = |(run, played): (&Run, &Played)| {
        let failure = played.outcome.failures.first()?.clone();
        Some(CaseFailure { scenario: run.playable.name(), case: run.case.clone(), failure })
    };
    runs.iter().zip(played).filter_map(first).collect()
}
