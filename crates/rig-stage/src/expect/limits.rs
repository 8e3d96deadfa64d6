//! Numbers that must be in a range: the view's on every frame, and the metrics over a span.

use rig_core::View;
use rig_lua::host::Given;

use super::{Check, Observation, Verdict};
use crate::{
    Failure, Metric, Result,
    failure::short,
    lua::{keys, values},
    metrics::Totals,
};

const TOLERANCE: f64 = 0.001;

type Part = (&'static str, fn(&View) -> f32);

pub(super) const VIEW: [Part; 5] = [
    ("x", |view| view.center.x),
    ("y", |view| view.center.y),
    ("width", View::width),
    ("height", |view| view.height),
    ("rotation", |view| view.rotation),
];

#[derive(Clone, Copy)]
pub(super) struct Range {
    min: f64,
    max: f64,
    tolerance: f64,
}

impl Range {
    /// A number, or `{ min =, max = }`.
    pub(super) fn read(given: &Given, tolerance: Option<f64>) -> Result<Self> {
        let tolerance = tolerance.unwrap_or(TOLERANCE);
        if !given.value().is_table() {
            let forms = "a number or `{ min =, max = }`";
            let number = values::number(given).map_err(|_| given.expected(forms))?;
            return Ok(Self { min: number, max: number, tolerance });
        }
        let fields = given.fields(keys::RANGE)?;
        let (min, max) = (fields.read("min", values::number)?, fields.read("max", values::number)?);
        match (min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY)) {
            (low, high) if low > high => Err(given.error("its `min` is above its `max`")),
            _ if min.or(max).is_none() => Err(given.error("expected a `min` or a `max`")),
            (min, max) => Ok(Self { min, max, tolerance }),
        }
    }

    fn holds(self, value: f64) -> bool {
        (self.min - self.tolerance..=self.max + self.tolerance).contains(&value)
    }

    fn nearest(self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    fn complaint(self, name: &str, value: f64, unit: &str) -> String {
        let (limit, bound, side) = if value < self.min {
            (self.min, "at least ", "low")
        } else {
            (self.max, "at most ", "high")
        };
        let bound = if self.min == self.max { "" } else { bound };
        let [value, limit, miss] = [value, limit, (value - limit).abs()].map(short);
        format!("{name} is {value}{unit}, expected {bound}{limit}: {miss} too {side}")
    }
}

#[derive(Clone)]
pub(super) struct ViewLimit {
    pub part: Part,
    pub range: Range,
}

impl Check for ViewLimit {
    fn see(&mut self, seen: &Observation) -> Verdict {
        let value = self.part.1(&seen.frame.view()).into();
        if self.range.holds(value) {
            return Ok(());
        }
        let miss = (value - self.range.nearest(value)).abs();
        let miss = if self.part.0 == "rotation" { miss } else { seen.in_heights(miss) };
        seen.miss(miss, self.range.complaint(&format!("the view's {}", self.part.0), value, ""))
    }
}

#[derive(Clone)]
pub(super) struct MetricLimit {
    metric: Metric,
    range: Range,
    totals: Totals,
    /// The frame since which the figure has been out of range. A mean may yet come back.
    since: Option<Failure>,
}

impl MetricLimit {
    pub(super) fn new(metric: Metric, range: Range) -> Self {
        Self { metric, range, totals: Totals::default(), since: None }
    }
}

impl Check for MetricLimit {
    fn see(&mut self, Observation { frame, measurement, .. }: &Observation) -> Verdict {
        self.totals.add(measurement);
        if (self.metric.of)(self.totals.metrics()).is_none_or(|value| self.range.holds(value)) {
            self.since = None;
        } else if self.since.is_none() {
            let is_personal = matches!(self.metric.name, "time_off_screen" | "smallest_margin");
            let subject =
                measurement.tightest.filter(|_| is_personal).map(|(id, _)| frame.name(id));
            self.since = Some(Failure { subject, ..Failure::new("").on(frame) });
        }
        Ok(())
    }

    fn conclude(&mut self) -> Verdict {
        let Metric { name, unit, of, .. } = self.metric;
        let Some(value) = of(self.totals.metrics()) else {
            let lack = if name == "seconds_ahead" { "moved" } else { "was framed" };
            return Err(Failure::new(format!("{name} checks nothing: nobody {lack}")).into());
        };
        let Some(failure) = self.since.take() else { return Ok(()) };
        let who =
            failure.subject.as_ref().map_or(String::new(), |who| format!(" by subject {who}"));
        let complaint = self.range.complaint(name, value, unit);
        let message = format!("a limit is broken{who}; over the span, {complaint}");
        let limit = self.range.nearest(value);
        let miss = (value - limit).abs() / if limit == 0.0 { 1.0 } else { limit.abs() };
        Err(Failure { message, ..failure.by(miss) }.into())
    }
}
