//! Pauses, clocks, levels and slips of the game's, under a policy.

use std::io;

use rig_core::EventKind::BadInput;
use rig_lua::Policy;

use crate::{DT, Game, assert_near, assert_view, at};

fn panning(sequence: &str) -> Game {
    let mut game = Game::with(&format!(
        "shots = {{ a = {{}} }}, sequences = {{ s = {sequence} }}, on = {{ go = function(cam) cam:play('s') end }}"
    ));
    game.send("", 1);
    game
}

const PAN: &str =
    "function(cam) cam:move_to { x = 60, y = 0, over = 2, ease = 'linear' } cam:emit('there') end";

#[test]
fn a_pause_holds_a_sequence_and_cam_time_and_calls_no_update() {
    let mut game = panning(PAN);
    game.send("go", 61);
    game.rig.pause(true);
    game.send("", 300);
    assert_near(game.rig.view().center.x, 30.0);
    game.rig.pause(false);
    game.send("", 59);
    assert_eq!(game.emitted(), [""; 0]);
    game.send("", 1);
    assert_eq!(game.emitted(), ["there"]);

    let mut game = Game::updating("cam:emit(('%.0f %.1f'):format(cam.time * 60, cam.time_scale))");
    game.rig.set_time_scale(0.5);
    for paused in [false, true, true, false] {
        game.rig.pause(paused);
        game.send("", 1);
    }
    assert_eq!(game.emitted(), ["1 0.5", "2 0.5"]);
}

#[test]
fn a_sequence_on_the_games_clock_is_slowed_and_frozen() {
    let mut game = panning(&format!("{{ clock = 'game', run = {PAN} }}"));
    game.rig.set_time_scale(0.5);
    game.send("go", 121);
    assert_near(game.rig.view().center.x, 30.0);
    game.rig.set_time_scale(0.0);
    game.send("", 300);
    assert_near(game.rig.view().center.x, 30.0);
}

#[test]
fn a_shot_on_the_games_clock_is_frozen() {
    let mut game = Game::with("shots = { a = { clock = 'game' } }");
    game.send("", 1);
    let held = game.step(&at(&[[2.0, 0.0]]));
    game.rig.set_time_scale(0.0);
    assert_eq!(game.run(30, &at(&[[2.0, 0.0]])), held);
}

const LEVELS: &str = "local wide = rig.tunable('level', 'cave') == 'desert'
  return rig.policy { shots = { a = {} }, bounds = { x = { 0, wide and 900 or 50 } },
    zones = { { name = wide and 'dune' or 'pool', area = { x = { 0, 5 } } } },
    on = { mess = function(cam)
      cam:emit(tostring(cam.state.messy)) cam.state.messy = true cam:lock() cam:shake(1)
      cam:set { zoom = { height = 5 } } cam:add_zone { area = { x = { 0, 9 } } } end } }";

#[test]
fn a_level_starts_clean() {
    let load =
        |level| Policy::loader().set_text("level", level).load_source("test.lua", LEVELS).unwrap();
    let mut game = Game::new(load("cave"));
    game.send("mess", 5);
    game.policy.start_level(load("desert"), &mut game.rig);
    assert_view(game.step(&at(&[[300.0, 0.0]])), [300.0, 0.0, 10.0]);
    assert_eq!(game.rig.zones().collect::<Vec<_>>(), [&"dune"]);
    assert!(!game.rig.explain().locked && game.rig.was_cut());
    game.send("mess", 1);
    assert_eq!(game.emitted(), ["nil", "nil"]);
    assert_eq!(game.policy.text_tunables()[0].value, "desert");
}

#[test]
fn a_tunable_refuses_the_other_kind_of_value() {
    let text = "rig.tunable('n', 1) rig.tunable('t', 'a') return rig.policy { shots = { a = {} } }";
    let error =
        |loader: rig_lua::Loader| loader.load_source("test.lua", text).unwrap_err().to_string();
    assert!(
        error(Policy::loader().set_text("n", "x")).ends_with("\"n\": expected a number, got \"x\"")
    );
    assert!(
        error(Policy::loader().set("t", 2.0)).ends_with("\"t\": expected text, got the number 2")
    );
}

#[test]
fn a_signal_one_typo_from_a_handler_is_reported_once() {
    let mut game = Game::with(
        "shots = { a = {} }, on = { boss = function() end },
         sequences = { s = function(cam) cam:wait_for('boss2') end }",
    );
    ["bos", "bos", "Boss", "boss2", "footstep", "boss"].into_iter().for_each(|it| game.send(it, 1));
    let asked =
        |signal| format!("the signal {signal:?}, which has no handler; did you mean \"boss\"?");
    assert_eq!(game.names(BadInput), [asked("bos"), asked("Boss")]);
}

#[test]
fn a_plain_step_is_reported_once_if_the_policy_has_functions() {
    for (keys, reports) in [("", 0), ("update = function() end", 1)] {
        let mut rig = Game::with(&format!("shots = {{ a = {{}} }}, {keys}")).rig;
        let step = |_| {
            rig.step(DT, at(&[[0.0, 0.0]]));
            rig.events()
                .iter()
                .filter(|it| it.kind == BadInput && it.name.contains("step_with"))
                .count()
        };
        assert_eq!((0..3).map(step).sum::<usize>(), reports);
    }
}

#[test]
fn a_loader_with_its_own_files_never_reads_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = folder.path().join("camera.lua");
    std::fs::write(&on_disk, "return rig.policy { shots = { a = {} } }").unwrap();
    let pack = Policy::loader().read_with(|path| match path.to_str().unwrap() {
        "cam/main.lua" => Ok(b"return rig.policy { shots = require('shots') }".into()),
        "cam/shots/init.lua" => Ok(b"return { packed = {} }".into()),
        "cam/lost.lua" => Ok(b"return require('missing')".into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    });
    let policy = pack.load("./cam/../cam/main.lua").unwrap();
    assert_eq!((policy.rig().shot().as_str(), policy.files().len()), ("packed", 3));
    assert!(pack.load("cam/lost.lua").unwrap_err().files().contains(&"cam/missing.lua".into()));
    for loader in [pack, Policy::loader().embed("other.lua", b"")] {
        assert_eq!(loader.load(&on_disk).unwrap_err().files(), [on_disk.as_path()]);
    }
}

#[test]
fn a_rollback_across_a_level_change_goes_back_to_that_levels_policy() {
    let load =
        |level| Policy::loader().set_text("level", level).load_source("test.lua", LEVELS).unwrap();
    let mut game = Game::new(load("cave"));
    game.send("mess", 1);
    let cave = game.rig.clone();
    game.policy.start_level(load("desert"), &mut game.rig);
    game.send("", 1);
    let desert = game.rig.clone();
    for (rig, far) in [(cave, 50.0), (desert, 900.0)] {
        game.rig = rig;
        game.send("mess", 1);
        assert_eq!(game.rig.bounds().max.x, far);
    }
    assert_eq!(game.emitted(), ["nil", "true", "nil"]);
}

#[test]
fn the_rigs_own_start_level_ends_a_scripts_overrides_too() {
    let lean = "function(cam) cam:set { offset = function() return 8, 0 end } end";
    let mut game = Game::with(&format!("shots = {{ a = {{}} }}, on = {{ lean = {lean} }}"));
    game.send("lean", 1);
    game.rig.start_level(rig_core::Shot::new().zoom(rig_core::Zoom::height(33.0))).unwrap();
    assert_view(game.step(&at(&[[0.0, 0.0]])), [0.0, 0.0, 33.0]);
}
