//! Searches whose answers can be worked out.

mod game;

use std::fs;

use rig_stage::{Scenario, tools::Progress};
use rig_tune::{Problem, Tuned};
use tempfile::TempDir;

/// The view's height is `a + b`, and `idle` does nothing.
const SUM: &str = "local a, b = rig.tunable('a', 10, { min = 1, max = 100 }), rig.tunable('b', 1)\r
local idle = rig.tunable('idle', 7) -- 10\r
return rig.policy { shots = { main = { zoom = { height = a + b } } } }";

fn problems(policy: &str, scenarios: &[&str]) -> (TempDir, Vec<Problem>) {
    let folder = tempfile::tempdir().unwrap();
    let one = |(name, keys)| {
        format!("rig.scenario {{ name = 's{name}', policy = 'camera.lua', {keys} }}")
    };
    let all: Vec<_> = (1..).zip(scenarios).map(|(name, keys): (u8, _)| one((name, keys))).collect();
    fs::write(folder.path().join("camera.lua"), policy).unwrap();
    fs::write(folder.path().join("a_test.lua"), format!("return {{ {} }}", all.join(",\n")))
        .unwrap();
    let scenarios = Scenario::load(folder.path().join("a_test.lua")).unwrap();
    (folder, Problem::of_scenarios(&scenarios, 0).unwrap())
}

fn solve(problem: &Problem) -> Tuned {
    problem.solve(&Progress::default()).unwrap()
}

fn values(tuned: &Tuned) -> Vec<f64> {
    tuned.tunables.iter().map(|tunable| tunable.value).collect()
}

#[test]
fn it_changes_as_little_as_it_can_and_writes_no_other_byte() {
    // Adding 4 is two fifths of `a`, and four times `b`.
    let (folder, problems) = problems(SUM, &["expect = rig.expect { height = { min = 15 } }"]);
    let tuned = solve(&problems[0]);
    assert_eq!((values(&tuned), tuned.failed_before), (vec![14.0, 1.0, 7.0], 1));
    assert_eq!((tuned.cases, tuned.unseen_failures.len()), ([1, 2], 0));

    Tuned::write(&[tuned]).unwrap();
    let written = fs::read_to_string(folder.path().join("camera.lua")).unwrap();
    assert_eq!(written, SUM.replace("'a', 10", "'a', 14"));
}

#[test]
fn what_passes_already_is_left_alone() {
    let tuned = solve(&problems(SUM, &["expect = rig.expect { height = 11 }"]).1[0]);
    assert_eq!((values(&tuned), tuned.trials), (vec![10.0, 1.0, 7.0], 1));
}

#[test]
fn among_values_that_pass_it_improves_what_is_asked_for() {
    // Two subjects 6 apart fill most of the lowest view that leaves them a quarter of it each.
    let keys = "improve = 'dead_space', subjects = { { x = -3, y = -3 }, { x = 3, y = 3 } },
                expect = rig.expect { smallest_margin = { min = 0.25 } }";
    let policy = "return rig.policy { shots = { main = { zoom = { height = rig.tunable('height', 40) } } } }";
    assert_eq!(values(&solve(&problems(policy, &[keys]).1[0])), [12.0]);
}

#[test]
fn a_check_that_is_only_true_or_false_has_a_slope_too() {
    // The hero leaves the zone at t = edge, and must be in it for the first 3 s.
    let policy = "return rig.policy { start = 'a', shots = { a = {}, b = {} },
      zones = { { area = { x = { -1, rig.tunable('edge', 0.25) } }, shot = 'b', margin = 0 } } }";
    let keys =
        "duration = 4, subjects = { { vx = 1 } }, expect = rig.expect { to = 3, shot = 'b' }";
    let tuned = solve(&problems(policy, &[keys]).1[0]);
    assert!(tuned.succeeded() && (3.0..=3.1).contains(&values(&tuned)[0]), "{tuned}");
}

#[test]
fn when_nothing_passes_it_names_only_the_expectations_that_conflict() {
    let scenarios = [
        "expect = rig.expect { height = { min = 30 } }",
        "expect = rig.expect { height = { max = 500 } }",
        "expect = rig.expect { height = { max = 20 } }",
    ];
    let (_folder, mut problems) = problems(SUM, &scenarios);
    problems[0].set_trials(200);
    let tuned = solve(&problems[0]);
    let places: Vec<_> =
        tuned.conflicts.iter().map(|it| it.rsplit_once(".lua").unwrap().1).collect();
    assert_eq!((tuned.succeeded(), places), (false, vec![":1 (s1)", ":3 (s3)"]));
}

#[test]
fn a_scenarios_own_value_holds_for_that_scenario() {
    let scenarios = [
        "set = { a = 50 }, expect = rig.expect { height = 51 }",
        "expect = rig.expect { height = { min = 15 } }",
    ];
    let (_folder, problems) = problems(SUM, &scenarios);
    let tuned = solve(&problems[0]);
    let changed: Vec<_> = tuned.changed().map(|it| (it.name.as_str(), it.value)).collect();
    assert_eq!((problems.len(), changed), (1, vec![("a", 14.0)]));
}

#[test]
fn a_count_is_searched_in_whole_numbers() {
    let policy = "local tiles = rig.tunable('tiles', 12, { min = 8, max = 30 })
      return rig.policy { shots = { [('%d'):format(tiles)] = { zoom = { height = 16 * tiles } } } }";
    let (_folder, problems) = problems(policy, &["expect = rig.expect { height = { min = 250 } }"]);
    assert_eq!(values(&solve(&problems[0])), [16.0]);
}

#[test]
fn a_range_may_depend_on_another_tunable() {
    let policy =
        "local near = rig.tunable('near', 10) local far = rig.tunable('far', 12, { min = near })
      return rig.policy { shots = { main = { zoom = { min_height = near, max_height = far } } } }";
    let keys = "subjects = { {} }, expect = rig.expect { height = { min = 20 } }";
    let (_folder, problems) = problems(policy, &[keys]);
    assert_eq!(values(&solve(&problems[0])), [20.0, 20.0]);
}

#[test]
fn a_result_that_holds_only_at_the_rate_that_was_searched_is_reported() {
    let keys = "duration = 1, expect = rig.expect { height = { min = 15 },
      that = function(frame) return math.abs(frame.time * 60 - math.floor(frame.time * 60 + 0.5)) < 1e-6 end }";
    let (_folder, mut problems) = problems(SUM, &[keys]);
    problems[0].set_trials(60);
    let tuned = solve(&problems[0]);
    assert!(
        tuned.succeeded() && tuned.to_string().contains("not searched on, 0 of 2 pass"),
        "{tuned}"
    );
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores() {
    let (_folder, problems) =
        problems(SUM, &["improve = 'rms_jerk', expect = rig.expect { height = 23.456 }"]);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&problems[0])).to_string()
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn hidden_values_are_recovered_from_their_own_path_to_a_fiftieth() {
    let folder = tempfile::tempdir().unwrap();
    let tuned = solve(&game::hidden(folder.path(), 8));
    for (tunable, (name, hidden)) in tuned.tunables.iter().zip(game::HIDDEN) {
        assert!((tunable.value / hidden - 1.0).abs() <= 0.02, "{name}: {tuned}");
    }
    assert!(tuned.gaps.unwrap()[2] < 0.01, "{tuned}");
}
