//! Shows each check its frames, and gathers what went wrong.

use rig_lua::host::Script;

use super::{Check, Expectation, Observation, Verdict};
use crate::{
    Error, Failure, Frame, Metrics,
    failure::{Place, short},
    fps::INSTANT,
    metrics::{Measurement, Totals},
};

/// One check, and its span on the run's clock.
pub(crate) struct SpanCheck {
    check: Box<dyn Check>,
    place: Place,
    why: Option<String>,
    from: f64,
    to: Option<f64>,
    needs: f64,
    has_seen: bool,
    /// The first frame that failed, with the worst miss of any.
    failure: Option<Box<Failure>>,
    /// How many have, and their seconds.
    failed: (usize, f64),
}

impl Expectation {
    /// Its checks, with their span measured from `origin`.
    pub(crate) fn span_checks(self, origin: f64) -> impl Iterator<Item = SpanCheck> {
        let (from, to) = (origin + self.from.unwrap_or(0.0), self.to.map(|to| origin + to));
        self.checks.into_iter().map(move |check| SpanCheck {
            check,
            place: self.place.clone(),
            why: self.why.clone(),
            from,
            to,
            needs: to.unwrap_or(from + self.needs),
            has_seen: false,
            failure: None,
            failed: (0, 0.0),
        })
    }
}

impl SpanCheck {
    /// The time that the run must reach.
    pub(crate) fn needs(&self) -> f64 {
        self.needs
    }

    /// Gives a verdict once it has one. A span that no frame falls in is given the next frame.
    fn see(
        &mut self,
        frame: &Frame,
        measurement: &Measurement,
        script: &Script,
    ) -> Option<Verdict> {
        let (time, to) = (frame.time(), self.to.unwrap_or(f64::INFINITY));
        if time < self.from - INSTANT {
            return None;
        }
        if time <= to + INSTANT || !self.has_seen {
            self.has_seen = true;
            match self.check.see(&Observation { frame, measurement, script, from: self.from }) {
                Err(error) if error.is_error => return Some(Err(error)),
                Err(failure) => {
                    let miss = failure.miss;
                    let first = self.failure.get_or_insert(failure);
                    first.miss = first.miss.max(miss);
                    self.failed = (self.failed.0 + 1, self.failed.1 + measurement.dt);
                }
                Ok(()) => {}
            }
        }
        (time >= to - INSTANT).then(|| self.conclude())
    }

    fn conclude(&mut self) -> Verdict {
        let Some(mut failure) = self.failure.take() else { return self.check.conclude() };
        if let (true, (frames, seconds)) = (self.check.is_yes_or_no(), self.failed) {
            if frames > 1 {
                failure.message += &format!(" (for {} s in all)", short(seconds));
            }
            *failure = failure.by(seconds);
        }
        Err(failure)
    }

    /// `step` is the length of the last frame, within which the run and the span end together.
    fn close(&mut self, time: f64, step: f64) -> Verdict {
        let is_over = self.has_seen && self.to.is_none_or(|to| to < time + step - INSTANT);
        if is_over || self.failure.is_some() {
            return self.conclude();
        }
        let (due, end) = (short(self.to.unwrap_or(self.from)), short(time));
        Err(Failure::new(format!("this needs t = {due}, but the run ended at t = {end}")).into())
    }

    fn blame(&self, verdict: Verdict) -> Option<Failure> {
        verdict.err().map(|failure| Failure { why: self.why.clone(), ..failure.at(&self.place) })
    }
}

pub(crate) struct Checker {
    /// Those that have yet to give a verdict.
    pub span_checks: Vec<SpanCheck>,
    /// The scenario's own code failed, so the run cannot go on.
    pub is_abandoned: bool,
    scenario: Place,
    has_checked: bool,
    has_policy_failed: bool,
    last_dt: f64,
    totals: Totals,
    failures: Vec<Failure>,
}

impl Checker {
    pub(crate) fn new(scenario: Place) -> Self {
        Self {
            span_checks: Vec::new(),
            is_abandoned: false,
            scenario,
            has_checked: false,
            has_policy_failed: false,
            last_dt: 0.0,
            totals: Totals::default(),
            failures: Vec::new(),
        }
    }

    pub(crate) fn see(&mut self, frame: &Frame, measurement: &Measurement, script: &Script) {
        self.totals.add(measurement);
        self.last_dt = measurement.dt;
        self.has_checked |= !self.span_checks.is_empty();
        self.span_checks.retain_mut(|check| {
            let Some(verdict) = check.see(frame, measurement, script) else { return true };
            self.failures.extend(check.blame(verdict));
            false
        });
    }

    pub(crate) fn abandon(&mut self, error: &Error, time: f64) {
        self.is_abandoned = true;
        self.failures
            .push(Failure { time: Some(time), ..Failure::error(error).at(&self.scenario) });
    }

    /// A hook can fail on every frame, so only the first time is reported.
    pub(crate) fn policy_failed(&mut self, message: &str, frame: &Frame) {
        if !std::mem::replace(&mut self.has_policy_failed, true) {
            let failure = Failure::new(format!("the policy failed: {message}")).on(frame);
            self.failures.push(Failure { is_error: true, ..failure.at(&self.scenario) });
        }
    }

    /// The run ended at `time`, perhaps with its script unfinished.
    pub(crate) fn verdict(mut self, time: f64, script: Option<Failure>) -> (Metrics, Vec<Failure>) {
        // What had failed before the script went wrong is still worth knowing.
        self.span_checks.retain(|check| !self.is_abandoned || check.failure.is_some());
        for check in &mut self.span_checks {
            let verdict = check.close(time, self.last_dt);
            self.failures.extend(check.blame(verdict));
        }
        if !self.is_abandoned {
            if !self.has_checked && script.is_none() {
                let advice = "it checks nothing; add `expect = rig.expect { ... }`";
                self.failures.push(Failure::new(advice).at(&self.scenario));
            }
            self.failures.extend(script);
        }
        let when = |failure: &Failure| failure.time.unwrap_or(f64::INFINITY);
        self.failures.sort_by(|a, b| when(a).total_cmp(&when(b)));
        self.failures.dedup();
        (self.totals.metrics().clone(), self.failures)
    }
}
