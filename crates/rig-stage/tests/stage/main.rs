//! Traces and scenarios played on the stage, in round numbers.

mod backdrop;
mod cookbook;
mod expectations;
mod faults;
mod fuzz;
mod lists;
mod metrics;
mod panes;
mod picture;
mod replay;
mod scenarios;
mod shipped;

use rig_core::{Rig, Shot, Smooth, Zoom};
use rig_formats::Trace;
use rig_stage::{Error, Failure, Frame, Metrics, Outcome, Run, Scenario};

fn run(csv: &str, fps: f64) -> Run {
    Run::of_trace(&Trace::from_bytes("test.csv", csv).unwrap(), fps).unwrap()
}

/// An unsmoothed view of 32 by 18 units, on whoever is tagged `hero`.
fn locked() -> Rig {
    Rig::new(Shot::new().subjects("hero").zoom(Zoom::height(18.0)).smooth(Smooth::none())).unwrap()
}

/// One value from each frame.
fn each<T>(csv: &str, fps: f64, rig: Rig, mut read: impl FnMut(&Frame) -> T) -> Vec<T> {
    let mut values = Vec::new();
    run(csv, fps).play(rig, &mut (), |frame| values.push(read(frame)));
    values
}

/// Plays every case of every scenario in a file with this text.
fn play(text: &str) -> Result<Vec<Outcome>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a_test.lua");
    std::fs::write(&file, text).unwrap();
    let scenarios = Scenario::load(file)?;
    scenarios.iter().flat_map(|one| one.cases().iter().map(|case| one.play(case))).collect()
}

/// A scenario with these keys, on its second line, under the policy of [`locked`] inside bounds.
fn scenario(keys: &str) -> String {
    let shot = "subjects = 'hero', zoom = { height = 18 }, smooth = 0";
    let policy = format!("bounds = {{ x = {{ -999, 999 }} }}, shots = {{ main = {{ {shot} }} }}");
    format!("return rig.scenario {{ policy = rig.policy {{ {policy} }},\n{keys} }}")
}

fn failures(keys: &str) -> Vec<Failure> {
    play(&scenario(keys)).unwrap().into_iter().flat_map(|outcome| outcome.failures).collect()
}

fn measure(csv: &str, rig: Rig) -> Metrics {
    run(csv, 10.0).play(rig, &mut (), |_| {})
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-4, "expected {expected}, got {got}");
}
