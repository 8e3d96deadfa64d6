//! Each check passes on one side of its limit and fails on the other.

use std::fs;

use super::*;

/// The hero, and so the view, goes 9 a second for 2 s. The rock leaves it once x passes 16.
const WALK: &str = "fps = 10, duration = 4, subjects = { rock = { tags = 'rock' }, \
    ann = { tags = 'hero', path = { { t = 0, x = 0 }, { t = 2, x = 18 } } } }";

fn expecting(checks: &str) -> Vec<Failure> {
    failures(&format!("{WALK},\nexpect = rig.expect {{ {checks} }}"))
}

#[test]
fn what_holds_passes() {
    for checks in [
        "in_view = 'hero', in_bounds = true, shot = 'main', zone = false, sequence = false",
        "to = 1.7, in_view = true",
        "from = 1.8, out_of_view = { ids = { 'rock' } }",
        "at = 0.95, x = 9, y = 0, width = 32, height = { min = 18, max = 18 }, rotation = 0",
        "at = 1, x = 9.4, tolerance = 0.5",
        "events = { event = 'shot', name = 'main' }, no_events = { 'lost', 'emit' }",
        "from = 1, settles_within = 1",
        "peak_speed = 0.5, zoom_reversals = 0",
        "from = 2.1, peak_speed = 0",
        "same_at_any_fps = true",
        "that = function(frame) return frame.view.x == frame.subjects.ann.x end",
    ] {
        assert_eq!(expecting(checks), [], "{checks}");
    }
}

#[test]
fn what_does_not_hold_says_when_and_by_how_much() {
    for (checks, time, words) in [
        ("in_view = true", Some(1.8), "0.2 units past the left edge; the worst in the span is 2"),
        ("out_of_view = 'hero'", Some(0.0), "ann should be out of view"),
        ("x = { max = 10 }", Some(1.2), "x is 10.8, expected at most 10: 0.8 too high"),
        ("at = 1, height = 20", Some(1.0), "height is 18, expected 20: 2 too low"),
        ("shot = 'other'", Some(0.0), "the shot is \"main\", expected \"other\""),
        ("events = { 'shot', 'lost' }", Some(0.0), "shot came, but lost never followed"),
        ("events = { event = 'shot', name = 'b' }", None, "there came shot \"main\" at t = 0"),
        ("no_events = 'shot'", Some(0.0), "shot \"main\" came"),
        ("from = 1, settles_within = 0.5", Some(1.5), "25% of its height still to move"),
        ("peak_acceleration = { max = 4 }", Some(2.1), "is 5 view-heights/s², expected at most 4"),
        ("that = function(frame) return frame.time < 3, 'late' end", Some(3.0), "late"),
        // These had nothing to check.
        ("in_view = { 'hero', 'rokc' }", None, "did you mean \"rock\"?"),
        ("no_events = { event = 'lost', subject = 'anne' }", None, "did you mean \"ann\"?"),
        ("at = 5, x = 18", None, "needs t = 5, but the run ended at t = 4"),
        ("from = 3, to = 5, x = 18", None, "needs t = 5"),
        ("from = 3, settles_within = 1", None, "needs a span of 1.5 s"),
        ("that = function() end", Some(0.0), "returned nothing"),
    ] {
        let [failure] = &expecting(checks)[..] else { panic!("{checks}: {:?}", expecting(checks)) };
        assert_eq!((failure.line, failure.time), (Some(3), time), "{checks}");
        assert!(failure.message.contains(words) && !failure.is_error, "{checks}: {failure}");
    }
}

#[test]
fn a_failure_names_the_strongest_limit_that_bound_the_view() {
    // The view is at most 32 wide, so the second is lost after 1.6 s, however it is moved for them.
    let text = "return rig.scenario { fps = 10, duration = 2,
        policy = rig.policy { shots = { main = { zoom = { max_height = 18 }, smooth = 1 } } },
        subjects = { { vx = -10 }, { vx = 10 } },
        expect = { rig.expect { in_view = true },
          rig.expect { at = 1.7, that = function(frame) return frame.limit == 'max_height' end } } }";
    let [failure] = &play(text).unwrap()[0].failures.clone()[..] else { panic!("not one failure") };
    let camera = failure.camera.as_deref().unwrap();
    assert!(camera.ends_with("keeping 1; bound by max_height"), "{failure}");
}

#[test]
fn a_policy_that_counts_frames_is_not_the_same_at_any_rate() {
    let text = "local frames = 0 return rig.scenario { duration = 1, subjects = { {} },
        policy = rig.policy { shots = { main = {} }, update = function(cam)
          frames = frames + 1 cam:set { zoom = { height = 10 + frames / 10 } } end },
        expect = rig.expect { same_at_any_fps = true } }";
    let outcomes = play(text).unwrap();
    assert_eq!(outcomes.len(), 3);
    for outcome in outcomes {
        assert!(outcome.failures[0].message.contains("height strays from the path at 240 fps"));
    }
}

#[test]
fn a_path_is_saved_only_on_request_and_then_held_to() {
    let folder = tempfile::tempdir().unwrap();
    let (file, saved) = (folder.path().join("a_test.lua"), folder.path().join("walk.csv"));
    let load = |keys: &str| {
        let text = scenario(&format!("{keys}, expect = rig.expect {{ matches = 'walk.csv' }}"));
        fs::write(&file, text).unwrap();
        Scenario::load(&file).unwrap().remove(0)
    };
    let play = |keys: &str| load(keys).play(&load(keys).cases()[0]).map(|outcome| outcome.failures);

    assert!(play(WALK).unwrap_err().to_string().contains("rig test --update"));
    fs::write(&saved, "t,id,x,y\n").unwrap();
    assert!(load(WALK).save_paths(0).unwrap_err().to_string().contains("other than a saved path"));
    fs::remove_file(&saved).unwrap();
    load(&WALK.replace("duration = 4", "duration = 1")).save_paths(0).unwrap();
    // The new path takes the place of the old in one move, so a reader has the whole of either.
    let old = fs::File::open(&saved).unwrap();
    load(WALK).save_paths(0).unwrap();
    assert_eq!(std::io::read_to_string(old).unwrap().lines().count(), 1 + 11);
    assert_eq!(play(WALK).unwrap(), []);
    assert_eq!(play(&WALK.replace("fps = 10", "fps = 'uneven'")).unwrap(), []);
    for (from, to, words) in [
        ("x = 18", "x = 18.9", "by up to 5% of the height"),
        ("duration = 4", "duration = 3", "goes on to t = 4"),
        ("duration = 4", "duration = 5", "has no view for this time"),
    ] {
        let failures = play(&WALK.replace(from, to)).unwrap();
        assert!(failures[0].message.contains(words), "{}", failures[0]);
    }
}
