//! `--json`. Keys are only ever added.

use anyhow::Result;
use rig_stage::{Error, Failure, Metric, Metrics, suite::Trial};
use serde_json::{Value, json};

use super::Results;
use crate::warnings;

pub(super) fn format(results: &Results) -> Result<String> {
    let counts = results.counts();
    let all = json!({
        "passed": counts.passed,
        "failed": counts.failed,
        "errors": counts.errors,
        "unusable": results.unusable.iter().map(|(_, it)| error(it)).collect::<Value>(),
        "warnings": warnings::distinct(results.warnings()),
        "results": results.trials.iter().map(trial).collect::<Value>(),
    });
    Ok(format!("{all:#}\n"))
}

fn trial(trial: &Trial) -> Value {
    let failures: Value = match &trial.result {
        Ok(outcome) => outcome.failures.iter().map(failure).collect(),
        Err(cause) => json!([error(cause)]),
    };
    let failed = if trial.erred() { "error" } else { "failed" };
    json!({
        "name": trial.scenario.name(),
        "file": trial.scenario.file().to_string_lossy(),
        "line": trial.scenario.line(),
        "fps": trial.case.fps.to_string(),
        "screen": trial.case.screen.to_array(),
        "seed": trial.case.seed,
        "status": if trial.passed() { "passed" } else { failed },
        "failures": failures,
        "metrics": trial.result.as_ref().ok().map(|outcome| metrics(&outcome.metrics)),
        "picture": trial.picture.as_ref().map(|file| file.to_string_lossy()),
        "replay": trial.replay(),
    })
}

fn failure(failure: &Failure) -> Value {
    json!({
        "file": failure.file,
        "line": failure.line,
        "message": failure.message,
        "miss": failure.miss,
        "time": failure.time,
        "subject": failure.subject.as_deref(),
        "why": failure.why,
        "camera": failure.camera,
    })
}

/// With a failure's keys, so that a reader needs only one type.
fn error(error: &Error) -> Value {
    json!({
        "file": error.file(),
        "line": error.line(),
        "message": error.to_string(),
        "miss": null,
        "time": null,
        "subject": null,
        "why": null,
        "camera": null,
    })
}

fn metrics(metrics: &Metrics) -> Value {
    let mut all = json!({
        "frames": metrics.frames,
        "duration": metrics.duration,
        "min_height": metrics.min_height,
        "max_height": metrics.max_height,
    });
    Metric::ALL.iter().for_each(|metric| all[metric.name] = (metric.of)(metrics).into());
    all
}
