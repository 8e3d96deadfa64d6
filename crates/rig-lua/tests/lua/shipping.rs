//! What is the same with and without the `editing` feature. These run both ways.

use rig_core::{EventKind::ScriptError, Rig};

use crate::{Game, at, load};

/// `editing` guesses the local for the first hook, and finds a line for each of the others.
const FAILING: &str = "shots = { main = { weight = math.abs } },
  update = function() local speed = 1 return sped end,
  on = { go = function(cam) cam:set {
    zom = {} } end }";

fn errors_of_a_step(game: &mut Game) -> usize {
    game.rig.signal("go");
    game.step(&at(&[[0.0, 0.0]]));
    game.names(ScriptError).len()
}

#[test]
fn a_save_from_either_build_knows_which_errors_have_been_reported() {
    assert_eq!(errors_of_a_step(&mut Game::with(FAILING)), 3);
    // A build without `editing` saved this after the same step. It is marked as an earlier solver's,
    // so that only its durable part is read.
    let rig: Rig = serde_json::from_str(include_str!("failing-format-1.json")).unwrap();
    assert_eq!(errors_of_a_step(&mut Game { rig, ..Game::with(FAILING) }), 0);
}

#[test]
fn a_report_has_the_file_the_key_the_problem_and_the_advice() {
    let report = load("shots = { a = { zoom = { height = '2' } } }").unwrap_err().report();
    let start =
        "error: shots.a.zoom.height: expected a number, got the string \"2\"\n --> test.lua";
    assert!(report.starts_with(start), "{report}");
    assert!(report.ends_with("\n  = help: write it without the quotes: 2"), "{report}");

    let report = load("\nunit = 1 != 2").unwrap_err().report();
    assert!(report.contains("\n --> test.lua:2") && report.ends_with("as `~=`"), "{report}");
}
