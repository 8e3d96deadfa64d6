//! Files that every release must still run. Nothing in `1/` or `2/` is ever edited.
//!
//! Each is opened whole and played, and must go where it went in the release that froze it.

mod left_out;
mod record;
mod rigs;
mod saved;
mod second;

use std::{fs, path::PathBuf};

use rig_formats::Trace;
use rig_lua::Policy;
use rig_stage::{Run, Scenario};

use record::Record;

fn frozen(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "frozen", name].iter().collect()
}

/// A frozen file's text. Only with `RIG_FREEZE` set, and only if the file is missing, it is made.
fn frozen_text(name: &str, make: impl FnOnce() -> String) -> String {
    let file = frozen(name);
    if !file.exists() && std::env::var_os("RIG_FREEZE").is_some() {
        fs::write(&file, make()).unwrap();
    }
    fs::read_to_string(&file).unwrap_or_else(|cause| panic!("{}: {cause}", file.display()))
}

/// Plays `NAME.lua` on a trace.
fn check_policy(name: &str, trace: &str) {
    let mut policy = Policy::load(frozen(&format!("{name}.lua"))).unwrap();
    let trace = Trace::load(frozen(trace)).unwrap();
    let mut record = Record::default();
    let run = Run::of_trace(&trace, 60.0).unwrap();
    run.play(policy.rig(), &mut policy, |frame| record.add(frame.rig()));
    assert_eq!(policy.warnings(), [""; 0]);
    record.check(name);
}

#[test]
fn a_policy_with_every_key_and_call() {
    check_policy("1/policy", "1/tour.csv");
}

#[test]
fn a_trace_with_every_column_and_signal() {
    check_policy("1/trace", "1/trace.csv");
}

#[test]
fn a_tiled_map() {
    check_policy("1/tiled", "1/walk.csv");
}

#[test]
fn an_ldtk_project() {
    check_policy("1/ldtk", "1/walk.csv");
}

/// Plays the scenarios in `NAME.lua`, of which there are that many.
fn check_scenarios(name: &str, count: usize) {
    let scenarios = Scenario::load(frozen(&format!("{name}.lua"))).unwrap();
    assert_eq!(scenarios.len(), count);
    let mut record = Record::default();
    for scenario in &scenarios {
        let mut take = scenario.start(&scenario.cases()[0]).unwrap();
        while let Some(frame) = take.step() {
            record.add(frame.rig());
        }
        for case in scenario.cases() {
            assert_eq!(scenario.play(case).unwrap().failures, [], "{}", scenario.name());
        }
    }
    record.check(name);
}

/// One of them `matches` the saved path, so that file is read too.
#[test]
fn scenarios_with_every_key() {
    check_scenarios("1/scenario", 3);
}
