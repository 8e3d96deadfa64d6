//! What the bots find, and what they make of it.

mod games;
mod mistakes;

use std::fs;

use rig_core::Rect;
use rig_explore::{Explorer, Report};
use rig_formats::Trace;
use rig_stage::{
    FaultKind, Scenario,
    built_in::NAMES,
    tools::{Progress, Source},
};
use tempfile::TempDir;

/// Two rooms, and a player in the second is beyond its bounds.
const BROKEN_ROOM: &str = "return rig.policy {
  bounds = { x = { 0, 200 }, y = { 0, 40 } },
  start = 'follow',
  shots = {
    follow = { subjects = 'hero', zoom = { height = 18 } },
    boxed = { subjects = 'hero', zoom = { height = 18 }, bounds = { x = { 100, 170 } } },
    unused = {},
  },
  zones = {
    { name = 'hall', area = { x = { 0, 100 } }, shot = 'follow' },
    { name = 'vault', area = { x = { 100, 200 } }, shot = 'boxed', priority = 1 },
    { name = 'niche', area = { x = { 120, 130 } }, shot = 'follow' },
    { name = 'sky', area = { y = { 90, 99 } }, shot = 'unused' },
  },
}";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn explorer(folder: &TempDir) -> Explorer {
    Explorer::all_of(&Source::File(folder.path().join("camera.lua"))).unwrap().remove(0)
}

fn explore(mut explorer: Explorer, plays: usize) -> Report {
    explorer.plays = Some(plays);
    explorer.explore(&Progress::default()).unwrap()
}

fn fails(file: &std::path::Path) -> bool {
    let scenario = &Scenario::load(file).unwrap()[0];
    !scenario.play(&scenario.cases()[0]).unwrap().failures.is_empty()
}

/// Every position that a subject had in a report's findings.
fn positions(report: &Report) -> Vec<Vec<rig_core::Vec2>> {
    let of = |trace: Trace| {
        let mut playback = trace.play();
        trace
            .times()
            .iter()
            .filter_map(|it| Some(playback.advance_to(*it).subjects.first()?.position))
            .collect()
    };
    report.labelled().map(|(_, finding)| of(finding.recording.to_trace().unwrap())).collect()
}

/// The benchmark has the default of 1,000 plays.
#[test]
fn at_least_nine_of_ten_planted_mistakes_are_found_and_each_saved_one_fails() {
    let is_missed = |mistake: &&mistakes::Mistake| {
        let folder = tempfile::tempdir().unwrap();
        let mut reports =
            mistake.explorers(folder.path()).into_iter().rev().map(|it| explore(it, 120));
        !reports.any(|report| {
            let saved = report.save(&folder.path().join("found")).unwrap();
            assert!(saved.iter().all(|file| fails(file)), "{}: {report}", mistake.what);
            report.faults.iter().any(|fault| fault.kind == Some(mistake.shows_as))
        })
    };
    let missed: Vec<_> = mistakes::MISTAKES.iter().filter(is_missed).map(|it| it.what).collect();
    assert!(missed.len() <= 1, "{missed:?}");
}

#[test]
fn the_shipped_cameras_have_no_faults() {
    for name in NAMES {
        for report in
            Explorer::all_of(&Source::BuiltIn(name)).unwrap().into_iter().map(|it| explore(it, 60))
        {
            assert!(report.faults.is_empty(), "{report}");
        }
    }
}

#[test]
fn one_cause_is_one_short_finding_that_says_where_and_passes_once_it_is_mended() {
    let folder = folder_with(&[("camera.lua", BROKEN_ROOM)]);
    let report = explore(explorer(&folder), 100);
    let [fault] = &report
        .faults
        .iter()
        .filter(|it| it.kind == Some(FaultKind::Empty))
        .collect::<Vec<_>>()[..]
    else {
        panic!("{report}")
    };
    assert_eq!((fault.zone.as_deref(), &*fault.shot), (Some("vault"), "boxed"));
    assert_eq!(fault.cause, "the player is outside the bounds of the shot");
    assert!(fault.places.len() > 1 && fault.places.iter().all(|at| at.x > 170.0));
    assert!(fault.seconds < 3.0, "{}", fault.seconds);
    assert_eq!(report.zones_not_entered, ["sky"]);
    assert_eq!(report.zones_not_chosen, ["niche"]);
    assert_eq!(report.shots_not_reached, ["unused"]);
    assert!(report.map().starts_with(b"\x89PNG"));

    let found = folder.path().join("found");
    let saved = report.save(&found).unwrap();
    assert_eq!(report.save(&found).unwrap(), saved);
    assert!(fails(&saved[0]));
    fs::write(&saved[0], "-- mine").unwrap();
    let again = report.save(&found).unwrap();
    assert_eq!(fs::read_to_string(&saved[0]).unwrap(), "-- mine");
    fs::write(folder.path().join("camera.lua"), BROKEN_ROOM.replace("170", "200")).unwrap();
    assert!(!fails(&again[0]));
}

#[test]
fn what_is_meant_is_allowed_only_where_it_is_said_to_be() {
    let folder = folder_with(&[("camera.lua", BROKEN_ROOM)]);
    let is_found = |allowance: &str| {
        let mut explorer = explorer(&folder);
        (explorer.settings.allow, explorer.plays) = (vec![allowance.parse().unwrap()], Some(40));
        let report = explorer.explore(&Progress::default());
        report
            .map(|it| it.faults.iter().any(|it| it.kind == Some(FaultKind::Empty)))
            .map_err(|it| it.to_string())
    };
    let found =
        ["empty", "empty in vault", "empty in boxed", "empty in hall", "jump"].map(is_found);
    assert_eq!(found, [false, false, false, true, true].map(Ok));
    assert!(is_found("empty in valut").unwrap_err().contains("\"vault\""));
}

#[test]
fn a_seed_gives_one_report_on_any_number_of_cores() {
    let folder = folder_with(&[("camera.lua", BROKEN_ROOM)]);
    let report = |threads, seed| {
        let mut explorer = explorer(&folder);
        explorer.case.seed = seed;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| explore(explorer, 50)).to_string()
    };
    assert_eq!(report(1, 7), report(5, 7));
    assert_ne!(report(2, 7), report(2, 8));
}

#[test]
fn a_stopped_search_reports_what_it_has() {
    let (folder, progress) = (folder_with(&[("camera.lua", BROKEN_ROOM)]), Progress::default());
    let mut explorer = explorer(&folder);
    explorer.plays = Some(10_000_000);
    let report = std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.steps().0 < 100 {
                std::thread::yield_now();
            }
            progress.stop();
        });
        explorer.explore(&progress).unwrap()
    });
    assert!((100..10_000_000).contains(&report.plays[0]) && !report.faults.is_empty());
    assert!(report.to_string().contains("of 10000000, until it was stopped"));
}

#[test]
fn bots_stay_out_of_the_levels_walls() {
    let report = explore(Explorer::all_of(&Source::BuiltIn("rooms")).unwrap().remove(0), 100);
    // The hall and the shaft, less half of a hero of 12 by 32.
    let open = [Rect::new(5.99..2714.01, 575.99..752.01), Rect::new(325.99..474.01, 15.99..752.01)];
    let all = positions(&report).concat();
    assert!(all.len() > 100);
    assert_eq!(all.into_iter().find(|at| !open.iter().any(|it| it.contains(*at))), None);
}

#[test]
fn a_scenario_beside_the_policy_describes_the_body() {
    let scenario = "return rig.scenario { policy = 'camera.lua', expect = rig.expect { at = 0, shot = 'follow' },
      explore = { body = 'topdown', speed = 4, dash_speed = 0, width = 2, height = 3, players = 1,
                  area = { x = { 0, 60 } }, screen = '800x600' } }";
    let report = explore(
        explorer(&folder_with(&[("camera.lua", BROKEN_ROOM), ("walk_test.lua", scenario)])),
        40,
    );
    assert!(
        report.faults.is_empty() && report.rough.iter().all(|it| it.screen.x == 800.0),
        "{report}"
    );
    assert!(
        report.to_string().contains("1 topdown, 2.0 by 3.0, at 4.0 units a second, tagged hero")
    );
    assert!(positions(&report).concat().iter().all(|at| at.x <= 59.0));
}

#[test]
fn real_play_gives_the_speed_and_the_size() {
    let folder = folder_with(&[("camera.lua", BROKEN_ROOM)]);
    let mut explorer = explorer(&folder);
    // It runs at 7, dashes at 30 for half a second, and teleports. The bird is no player.
    let csv = "t,id,x,y,tags,radius,warp\n0,a,0,5,hero,1,\n10,a,70,5,,,\n10.5,a,85,5,,,\n11,a,190,5,,,1\n\
               0,bird,0,9,,,\n11,bird,9000,9,,,";
    explorer.like = Some(Trace::from_bytes("play.csv", csv).unwrap());
    let text = explore(explorer, 1).to_string();
    assert!(text.contains("2.0 by 2.0, at 7.0 units a second, dashing at 30.0"), "{text}");
}

#[test]
fn a_signals_data_is_guessed_unless_a_scenario_shows_it() {
    let policy = "return rig.policy { shots = { main = {} }, on = {
      hit = function(cam, hit) cam:shake(hit.speed / 150 + hit.power) end,
      show = function(cam, place) cam:add_point('place', { x = place.x, y = place.y }) cam:remove_point('place') end,
      swap = function(cam, to) cam:use(to.name) cam:shake(math.min(to.force, to.most)) end,
    } }";
    let report = explore(explorer(&folder_with(&[("camera.lua", policy)])), 20);
    assert!(
        report.faults.is_empty() && report.to_string().contains("hit (with guessed data)"),
        "{report}"
    );

    let scenario = "return rig.scenario { policy = 'camera.lua', subjects = { {} },
      script = function(stage) stage:signal('hit', { speed = 30, pwoer = 1 }) end }";
    let report = explore(
        explorer(&folder_with(&[("camera.lua", policy), ("camera_test.lua", scenario)])),
        20,
    );
    assert!(report.faults[0].cause.contains("field 'power'"), "{report}");
    assert_eq!(report.faults[0].signals, ["hit"]);

    let typo = policy.replace("remove_point", "remove_piont");
    let report = explore(explorer(&folder_with(&[("camera.lua", &typo)])), 20);
    assert!(
        report.faults.len() == 1 && report.faults[0].cause.contains("remove_piont"),
        "{report}"
    );
}

#[test]
fn settings_that_leave_nothing_to_test_are_refused() {
    for (keys, cause) in [
        ("tag = 'heor'", "did you mean \"hero\""),
        ("area = { x = { 500, 600 } }", "outside the policy's bounds"),
        ("signals = 'hit'", "unknown signal"),
    ] {
        let scenario = format!(
            "return rig.scenario {{ policy = 'camera.lua', expect = rig.expect {{ shot = 'follow' }}, explore = {{ {keys} }} }}"
        );
        let folder = folder_with(&[("camera.lua", BROKEN_ROOM), ("camera_test.lua", &scenario)]);
        let error = explorer(&folder).explore(&Progress::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
