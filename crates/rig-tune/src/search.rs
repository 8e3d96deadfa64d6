//! Scoring values, and looking for the best by CMA-ES.
//!
//! That method needs no gradient, steps over the ledges that a check's passing makes, and tries many
//! values at once. It goes only by their order, so a score can put passing before all else.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use cmaes::{CMAESOptions, DVector};
use rig_stage::{Failure, tools::Progress};

use crate::{
    problem::{Played, Problem, Run},
    space,
};

/// Above any score that passes.
const FAILING: f64 = 1e6;

/// What a unit of distance from the designer's numbers costs, beside a goal of about 1. It is enough to
/// leave alone a tunable that the goal hardly depends on.
const DISTANCE: f64 = 0.01;

/// A search has settled once its steps are this small a share of each number.
const SETTLED: f64 = 1e-3;

/// An expectation: its scenario's name, and its file and line.
pub(crate) type Check = (String, String, Option<usize>);

pub(crate) fn check_of(run: &Run, failure: &Failure) -> Check {
    (run.playable.name(), failure.file.clone(), failure.line)
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub values: Vec<f64>,
    /// By how much its checks miss, in all. It is 0 if they pass, and infinite if it cannot be played.
    pub miss: f64,
    /// What is asked to be least.
    pub goal: f64,
    score: f64,
}

pub(crate) struct Search<'a> {
    pub problem: &'a Problem,
    pub runs: &'a [Run],
    /// How the problem's own runs went at the start.
    pub before: &'a [Played],
    pub progress: &'a Progress,
    /// Which tunables take only whole numbers.
    pub whole: &'a [bool],
    /// The only check that counts, if it is not all.
    pub only: Option<&'a Check>,
    /// Each set of checks that some values have failed.
    pub failed: &'a Mutex<BTreeSet<BTreeSet<Check>>>,
}

impl Search<'_> {
    pub(crate) fn try_values(&self, mut values: Vec<f64>) -> Point {
        self.progress.tick();
        values.iter_mut().zip(self.whole).filter(|it| *it.1).for_each(|(it, _)| *it = it.round());
        let Ok(played) = self.problem.play(self.runs, &values) else {
            return Point { values, miss: f64::INFINITY, goal: 0.0, score: 2.0 * FAILING };
        };
        let (miss, goal) = (self.miss(&played), self.goal(&played));
        let cost = if self.problem.path.is_some() { 0.0 } else { DISTANCE };
        let score = match miss {
            0.0 => {
                goal.min(FAILING / 2.0) + cost * space::distance(&self.problem.tunables, &values)
            }
            _ => FAILING + miss,
        };
        Point { values, miss, goal, score }
    }

    fn miss(&self, played: &[Played]) -> f64 {
        let runs = self.runs.iter().zip(played);
        let failures =
            runs.flat_map(|(run, it)| it.outcome.failures.iter().map(move |it| (run, it)));
        let failures = failures.filter(|(_, it)| it.is_error || self.problem.path.is_none());
        let failures: Vec<_> = failures.map(|(run, it)| (check_of(run, it), it.miss)).collect();
        let checks = failures.iter().map(|(check, _)| check.clone()).collect();
        self.failed.lock().unwrap_or_else(PoisonError::into_inner).insert(checks);
        let counted = failures.iter().filter(|(check, _)| self.only.is_none_or(|it| it == check));
        // The logarithm keeps one wild miss from hiding the rest.
        counted.map(|(_, miss)| miss.ln_1p()).sum()
    }

    /// The gap from the path, or else the mean of the metrics to improve, each as a share of what it was.
    fn goal(&self, played: &[Played]) -> f64 {
        if self.problem.path.is_some() {
            return played[0].gap.unwrap_or(FAILING);
        }
        let mut shares = Vec::new();
        for ((run, before), now) in self.problem.runs.iter().zip(self.before).zip(played) {
            for metric in run.scenario().map_or(&[][..], |scenario| scenario.improve()) {
                let [before, now] = [before, now].map(|it| (metric.of)(&it.outcome.metrics));
                let share =
                    now.unwrap_or(0.0) / before.filter(|it| *it != 0.0).map_or(1.0, f64::abs);
                shares.push(if metric.more_is_better { -share } else { share });
            }
        }
        shares.iter().sum::<f64>() / shares.len().max(1) as f64
    }

    /// The best of up to that many trials. It looks near `start` first, and then further, until something
    /// passes and looking further has done nothing for the goal.
    pub(crate) fn best_from(&self, start: Point, trials: usize) -> Point {
        self.progress.expect(trials);
        let (mut best, mut left, mut step) = (start.clone(), trials, 0.3);
        for round in (0..).take_while(|_| !start.values.is_empty()) {
            let last = best.score;
            left = left.saturating_sub(self.descend(&start, step, (round, left), &mut best));
            let has_settled = round > 0 && last - best.score < SETTLED;
            let wants_better = self.only.is_none() && self.problem.has_goal() && !has_settled;
            if best.miss == 0.0 && !wants_better || left == 0 || self.progress.is_stopped() {
                break;
            }
            step = (3.0 * step).min(2.0);
        }
        best
    }

    /// Returns how many trials it took.
    fn descend(
        &self,
        start: &Point,
        step: f64,
        (round, trials): (u64, usize),
        best: &mut Point,
    ) -> usize {
        let tunables = &self.problem.tunables;
        let values = |at: &DVector<f64>| -> Vec<f64> {
            tunables.iter().zip(at).map(|(it, at)| space::value(it, *at)).collect()
        };
        let found = Mutex::new(best);
        let score = |at: &DVector<f64>| {
            let point = self.try_values(values(at));
            // Beyond a tunable's range all is level, and the search would wander there.
            let inside =
                tunables.iter().zip(&point.values).map(|(it, at)| space::coordinate(it, *at));
            let beyond: f64 = inside.zip(at).map(|(inside, at)| (at - inside).powi(2)).sum();
            let (score, mut best) =
                (point.score, found.lock().unwrap_or_else(PoisonError::into_inner));
            // Threads finish in any order, so a tie goes by the values.
            if (point.score, &point.values) < (best.score, &best.values) {
                **best = point;
            }
            score + DISTANCE * beyond
        };
        let mean = tunables.iter().zip(&start.values).map(|(it, at)| space::coordinate(it, *at));
        let options = CMAESOptions::new(mean.collect::<Vec<_>>(), step).tol_x(SETTLED);
        let options =
            options.seed(self.problem.seed.wrapping_add(round)).max_function_evals(trials);
        let mut search = options.build(score).expect("it has a tunable, and a step above 0");
        while search.next_parallel().is_none() && !self.progress.is_stopped() {
            let has_passed = || found.lock().is_ok_and(|best| best.miss == 0.0);
            if self.only.is_some() && has_passed() {
                break;
            }
        }
        search.function_evals()
    }
}
