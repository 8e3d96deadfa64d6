//! A saved rig under a policy that is loaded afresh, and perhaps patched.

use base64::Engine;
use rig_core::EventKind::{Emit, ScriptError};
use rig_lua::Policy;

use crate::{Game, assert_near, at};

const CUTSCENE: &str = "return rig.policy { start = 'main',
  shots = { main = { zoom = { height = 12 } }, arena = { aim = { x = 60, y = 0 }, keep = false } },
  sequences = { intro = function(cam, data)
    cam.state.plays = (cam.state.plays or 0) + 1
    cam:lock('arena') cam:move_to { x = 20, y = 0, over = 0.5 } cam:emit('roar')
    cam:move_to { x = 40, y = 0, over = 0.5 } cam:emit(data.door)
    cam:wait(0.5) cam:unlock() cam:emit('played' .. cam.state.plays) end },
  on = { boss = function(cam) cam:play('intro', { door = 'gate' }) end } }";

fn load(text: &str) -> Policy {
    Policy::loader().load_source("test.lua", text).unwrap()
}

/// Saves the game, and loads it under `text`.
fn reopened(game: &Game, text: &str) -> Game {
    let rig = serde_json::from_str(&serde_json::to_string(&game.rig).unwrap()).unwrap();
    Game { rig, ..Game::new(load(text)) }
}

/// Saved after the roar.
fn in_cutscene(text: &str) -> Game {
    let mut game = Game::new(load(CUTSCENE));
    game.send("boss", 45);
    assert_eq!(game.emitted(), ["roar"]);
    reopened(&game, text)
}

#[track_caller]
fn assert_free(game: &mut Game) {
    game.send("", 200);
    assert!(!game.rig.explain().locked && game.rig.view().contains([0.0, 0.0]));
}

#[test]
fn a_cutscene_goes_on_wherever_the_file_now_is_and_whatever_its_line_ends() {
    let mut game = in_cutscene(CUTSCENE);
    game.policy =
        Policy::loader().load_source("far/away.lua", &CUTSCENE.replace('\n', "\r\n")).unwrap();
    game.send("", 20);
    assert_eq!(game.emitted(), ["gate"]);
    assert!(game.rig.explain().locked);
    assert_free(&mut game);
    assert_eq!(game.emitted(), ["gate", "played1"]);
}

#[test]
fn a_patched_file_wins_and_its_cutscene_is_skipped_to_its_end() {
    let patches = [
        ("height = 12", "height = 20"),
        ("x = 20", "x = 25"),
        ("cam:emit('roar')", "cam:emit('roar') cam:shake(1) cam:wait(3)"),
        ("cam:move_to { x = 40, y = 0, over = 0.5 }", ""),
        ("cam:lock('arena')", "cam:shake(0.1) cam:lock('arena')"),
    ];
    for (old, new) in patches {
        let mut game = in_cutscene(&CUTSCENE.replace(old, new));
        game.send("", 1);
        assert_eq!(game.emitted(), ["gate", "played1"], "{new}");
        assert_free(&mut game);
        assert_near(game.rig.view().height, if new.contains("height") { 20.0 } else { 12.0 });
    }
}

#[test]
fn a_patch_that_removes_or_breaks_the_cutscene_still_frees_the_camera() {
    for (old, new) in [("intro", "opening"), ("cam:unlock()", "error('broken')")] {
        let mut game = in_cutscene(&CUTSCENE.replace(old, new));
        assert_free(&mut game);
        assert!(game.names(ScriptError).last().unwrap().contains("so the camera was unlocked"));
    }
}

#[test]
fn a_patch_can_add_a_shot() {
    let game = Game::with("shots = { main = {} }");
    let keys = "start = 'main', shots = { main = {}, duel = {} }, on = { duel = function(cam) cam:use('duel') end }";
    let mut game = reopened(&game, &format!("return rig.policy {{ {keys} }}"));
    game.send("duel", 1);
    assert_eq!((game.emitted().len(), game.rig.shot().as_str()), (0, "duel"));
}

const TRAPS: &str = "local SECRET_WORD = 'trap' return rig.policy { shots = { a = {} }, on = { arm = function(cam)
  local n = 7 cam:add_zone { area = { x = { 5, 9 } }, on_enter = function(cam) cam:emit('in') end, on_exit = function(cam) cam:emit('ex') end }
  cam:add_zone { area = { x = { 5, 9 } }, on_enter = function(cam) cam:emit(SECRET_WORD .. n) end }
  cam:add_zone { name = 'made', area = { x = { 5, 9 } }, on_enter = load('(...):emit(\"made\")') } end } }";

fn cross(game: &mut Game) {
    [6.0, 20.0].into_iter().for_each(|x| _ = game.step(&at(&[[x, 0.0]])));
}

#[test]
fn an_added_zones_callback_is_found_in_the_file_or_dropped_with_one_report() {
    let mut game = Game::new(load(TRAPS));
    game.send("arm", 1);
    let mut same = reopened(&game, TRAPS);
    cross(&mut same);
    assert_eq!(same.names(Emit), ["in", "trap7", "ex"]);
    let [error] = same.names(ScriptError)[..] else { panic!("{:?}", same.events) };
    assert!(error.contains("the on_enter of zone \"made\" was dropped"), "{error}");

    let mut patched = reopened(&game, &format!("-- patched\n{TRAPS}"));
    cross(&mut patched);
    assert_eq!((patched.names(Emit).len(), patched.names(ScriptError).len()), (0, 1));
}

#[test]
fn a_save_holds_no_code_and_no_path() {
    let mut game = Game::new(Policy::loader().load_source("private/camera.lua", TRAPS).unwrap());
    game.send("arm", 1);
    let saved = serde_json::to_value(&game.rig).unwrap();
    let bytes =
        base64::engine::general_purpose::STANDARD.decode(saved["state"].as_str().unwrap()).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.contains("SECRET_WORD"));
    for part in ["\x1bLua", "cam:emit", ":emit(", "private"] {
        assert!(!text.contains(part), "{part:?}");
    }
}

/// The first release saved this after the roar, with nothing of the script's.
#[test]
fn a_cutscene_in_a_format_1_save_is_run_to_its_end() {
    let rig = || serde_json::from_str(include_str!("cutscene-format-1.json")).unwrap();
    let mut game = Game { rig: rig(), ..Game::new(load(&CUTSCENE.replace("data.door", "'gate'"))) };
    assert!(game.rig.explain().locked);
    assert_free(&mut game);
    assert_eq!(game.emitted(), ["roar", "gate", "played1"]);

    // Its data is lost, so this one fails.
    assert_free(&mut Game { rig: rig(), ..Game::new(load(CUTSCENE)) });
}

#[test]
fn a_patch_that_drops_a_lock_and_an_override_leaves_neither_behind() {
    let text = CUTSCENE
        .replace("cam:lock('arena')", "cam:lock('arena') cam:set { zoom = { height = 40 } }");
    let mut game = Game::new(load(&text.replace("cam:unlock()", "cam:unlock() cam:release()")));
    game.send("boss", 45);
    let mut game =
        reopened(&game, &CUTSCENE.replace("cam:lock('arena')", "").replace("cam:unlock()", ""));
    assert_free(&mut game);
    assert_near(game.rig.view().height, 12.0);
    assert_eq!(game.emitted(), ["gate", "played1"]);
}

#[test]
fn a_large_table_that_had_changed_is_named() {
    let text = "local tiles = {} for n = 1, 999 do tiles[n] = n end
        return rig.policy { shots = { a = {} }, on = { dig = function() tiles[5] = 0 end } }";
    let mut game = Game::new(load(text));
    game.send("dig", 1);
    let mut game = reopened(&game, text);
    game.send("", 1);
    assert!(matches!(game.names(ScriptError)[..], [only] if only.contains("tiles has changed")));
}
