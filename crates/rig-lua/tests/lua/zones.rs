//! Zones, locks and shake.

use rig_core::{EventKind, Id, Subject};

use crate::{Game, assert_near, assert_view, at, load};

const SHOTS: &str = "start = 'base', blend = 0, shots = {
    base = { aim = 'mean', zoom = { height = 18 }, smooth = 0, keep = false },
    room = { aim = 'zone', zoom = { by = 'zone' }, smooth = 0, keep = false },
    pen = { zoom = { height = 9 }, bounds = 'zone', smooth = 0, keep = false } }";
const VAULT: &str = "name = 'vault', area = { x = { 40, 72 }, y = { 0, 18 } }";

fn game(keys: &str) -> Game {
    Game::with(&format!("{SHOTS}, {keys}"))
}

fn zone_at(game: &mut Game, position: [f32; 2]) -> Option<String> {
    game.step(&at(&[position]));
    game.rig.zone().map(ToString::to_string)
}

fn told(game: &mut Game, signal: &'static str, position: [f32; 2]) -> Option<String> {
    game.rig.signal(signal);
    zone_at(game, position)
}

#[test]
fn a_shot_can_aim_at_fit_or_be_confined_to_its_zone() {
    let view = |shot| {
        game(&format!("zones = {{ {{ {VAULT}, shot = '{shot}' }} }}")).step(&at(&[[41.0, 1.0]]))
    };
    assert_view(view("room"), [56.0, 9.0, 18.0]);
    assert_view(view("pen"), [48.0, 4.5, 9.0]);
}

#[test]
fn every_form_of_area_holds_what_it_should() {
    for (area, inside, outside) in [
        ("x = { 0, 10 }", [5.0, 1e6], [11.0, 0.0]),
        ("x = 10, y = 0, radius = 5", [13.0, 3.9], [14.0, 4.0]),
        ("points = { { 0, 0 }, { x = 10, y = 0 }, { 0, 10 } }", [4.0, 4.0], [6.0, 6.0]),
    ] {
        let mut game = game(&format!("zones = {{ {{ area = {{ {area} }}, shot = 'base' }} }}"));
        assert_eq!(zone_at(&mut game, outside), None, "{area}");
        assert_eq!(zone_at(&mut game, inside).unwrap(), "zone#1", "{area}");
    }
}

#[test]
fn priority_margin_needs_and_holding_reach_the_rig() {
    let mut game = game(
        "between_zones = 'hold', zones = {
           { name = 'high', area = { x = { 0, 10 } }, shot = 'base', priority = 2, margin = 3 },
           { name = 'low', area = { x = { 5, 20 } }, shot = 'base' },
           { name = 'all', area = { x = { 30, 40 } }, shot = 'base', needs = 'all' } }",
    );
    for (x, zone) in [(1.0, "high"), (12.9, "high"), (13.1, "low"), (25.0, "low")] {
        assert_eq!(zone_at(&mut game, [x, 0.0]).unwrap(), zone);
    }
    for (second, zone) in [(25.0, "low"), (36.0, "all")] {
        game.step(&at(&[[35.0, 0.0], [second, 0.0]]));
        assert_eq!(game.rig.zone().unwrap(), zone);
    }
}

#[test]
fn a_pair_of_shots_has_its_own_blend() {
    let mut game = game(&format!(
        "zones = {{ {{ {VAULT}, shot = 'room' }} }}, blends = {{ {{ from = 'base', to = 'room', over = 1 }} }}"
    ));
    // The blend starts as the border is crossed, which is at the end of the second step.
    game.step(&at(&[[39.0, 9.0]]));
    game.step(&at(&[[40.0, 9.0]]));
    assert_near(game.run(30, &at(&[[42.0, 9.0]])).center.x, 49.0);
    assert_near(game.step(&at(&[[30.0, 9.0]])).center.x, 30.0);
}

#[test]
fn a_zones_functions_weigh_and_offset_only_while_it_is_in_play() {
    let mut game = game(
        "zones = { { area = { x = { 0, 10 } }, set = {
           weight = function(cam, s) return s.id == 2 and 3 or 1 end,
           offset = function(cam, s) if s.id == 1 then return 0, 10 end end } } }",
    );
    assert_view(game.step(&at(&[[0.0, 0.0], [5.0, 0.0]])), [3.0, 2.0, 18.0]);
    assert_view(game.run(60, &at(&[[20.0, 0.0], [25.0, 0.0]])), [22.5, 0.0, 18.0]);
}

#[test]
fn callbacks_get_the_subject_and_the_carrier_even_once_they_are_gone() {
    let mut game = game(
        "zones = { { attach = 'enemy', watch = 'hero', area = { radius = 5 },
           on_enter = function(cam, s, by) cam:emit(s.id .. ' meets ' .. by.id) end,
           on_exit = function(cam, s, by)
             cam:emit(('%s leaves %s at %d %s'):format(s.id, by.id, s.x, s:has('hero')))
           end } }",
    );
    let named = |name, x, tag| {
        let mut subject = Subject::new(Id::named(name), [x, 0.0]).with_tags(tag);
        subject.name = Some(rig_core::Name::new(name));
        subject
    };
    for x in [0.0, 7.0, 8.0] {
        game.step(&[named("ann", x, "hero"), named("ogre", 10.0, "enemy")]);
    }
    game.step(&[]);
    assert_eq!(game.emitted(), ["ann meets ogre", "ann leaves ogre at 8 true"]);
}

#[test]
fn zones_are_added_switched_and_removed_in_play() {
    let mut game = game(&format!(
        "on = {{
           add = function(cam)
             cam:add_zone {{ {VAULT}, shot = 'room', enabled = false,
               on_exit = function(cam) cam:emit('left ' .. tostring(cam.zone)) end }}
             cam:enable_zone('vault', true)
           end,
           off = function(cam) cam:emit(cam.zone) cam:enable_zone('vault', false) end,
           remove = function(cam) cam:remove_zone('vault') end }}"
    ));
    for (signal, inside) in [("add", true), ("off", false), ("add", true), ("remove", false)] {
        assert_eq!(told(&mut game, signal, [50.0, 9.0]).is_some(), inside, "{signal}");
    }
    assert_eq!(game.emitted(), ["vault", "left nil", "left nil"]);
}

#[test]
fn a_lock_outranks_the_zones() {
    let mut game = game(&format!(
        "zones = {{ {{ {VAULT}, shot = 'room' }} }}, on = {{
           here = function(cam) cam:lock() end,
           shot = function(cam) cam:lock('base', {{ blend = 0 }}) end,
           zone = function(cam) cam:lock {{ zone = 'vault', blend = 0 }} end,
           free = function(cam) cam:unlock() end }}"
    ));
    for (signal, x, shot) in [
        ("", 50.0, "room"),
        ("here", 0.0, "room"),
        ("free", 0.0, "base"),
        ("zone", 0.0, "room"),
        ("shot", 50.0, "base"),
        ("free", 50.0, "room"),
    ] {
        told(&mut game, signal, [x, 9.0]);
        assert_eq!(game.rig.shot(), shot, "{signal}");
    }
}

#[test]
fn shake_moves_the_view_but_not_the_one_that_scripts_see() {
    let furthest = |settings: &str, code: &str| {
        let mut game = game(&format!(
            "shake = {{ {settings} }}, on = {{ hit = function(cam) {code} end }},
             update = function(cam) assert(cam.view.x == 0 and cam.view.y == 0) end"
        ));
        game.rig.signal("hit");
        let views = (0..60).map(|_| game.step(&at(&[[0.0, 0.0]])).center.length());
        let furthest = views.fold(0.0, f32::max);
        assert!(game.emitted().is_empty());
        furthest
    };
    let usual = furthest("", "cam:shake(1)");
    assert!(usual > 0.1);
    assert_near(furthest("size = 0.1", "cam:shake(1)"), 2.0 * usual);
    assert_ne!(furthest("seed = 7", "cam:shake(1)"), usual);
    assert_near(furthest("", "cam:set_motion_scale(0.5) cam:shake(1)"), usual / 2.0);
    let kick = furthest("", "cam:impulse { x = 1, over = 1 }");
    assert!((0.95..1.001).contains(&kick), "{kick}");
    let far = "cam:impulse { x = 1, over = 1, at = { x = 0, y = 30 }, radius = 40 }";
    assert_near(furthest("", far), kick / 4.0);
}

#[test]
fn a_mistake_names_its_key() {
    for (keys, expected) in [
        ("zones = { { shot = 'room' } }", "zones[1].area: expected a table, got nothing"),
        ("zones = { { area = { x = 1, y = 2 } } }", "zones[1].area.x: expected a range such as"),
        ("zones = { { area = { x = { 2, 1 } } } }", "zones[1].area.x: expected a range from"),
        ("zones = { { area = { radius = 0 } } }", "zones[1].area.radius: expected a number above"),
        ("zones = { {}, { { area = {}, shot = 'rom' } } }", "zones[1].area"),
        ("zones = { { { area = {}, shot = 'rom' } } }", "zones[1][1].shot: unknown shot \"rom\""),
        ("zones = { { area = {}, enabled = 1 } }", "zones[1].enabled: expected true or false"),
        ("zones = { { name = 'a', area = {} }, { name = 'a', area = {} } }", "\"a\" again"),
        ("blends = { { from = 'base', to = 'pen' } }", "blends[1].over: expected a number"),
        ("shake = { decay = 0 }", "shake.decay: expected a number above 0"),
        ("sequences = { a = {} }", "sequences.a.run: expected a function"),
    ] {
        let message = load(&format!("{SHOTS}, {keys}")).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for (code, expected) in [
        ("cam:enable_zone('vault')", "unknown zone \"vault\"; there are none"),
        ("cam:shake(-1)", "cam:shake: expected a number, 0 or more"),
        ("cam:impulse { x = 1, radius = 5 }", "cam:impulse: options.at: expected"),
        ("cam:set_motion_scale(2)", "expected a number from 0 to 1"),
        ("cam:play('intro')", "unknown sequence \"intro\""),
        ("cam:wait(1)", "cam:wait: it can only be called in a sequence"),
        ("cam:wait_until(print)", "cam:wait_until: it can only be called in a sequence"),
        ("rig.level('a.tmx')", "call it as the file loads"),
    ] {
        let mut game = Game::updating(code);
        game.step(&[]);
        let message = game.names(EventKind::ScriptError)[0];
        assert!(message.starts_with("test.lua:2: ") && message.contains(expected), "{message}");
    }
}
