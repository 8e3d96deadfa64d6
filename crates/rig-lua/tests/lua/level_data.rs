//! A game's own objects and properties, from its level to its hooks.
#![cfg(feature = "levels")]

use rig_core::EventKind;
use rig_lua::Policy;

use crate::{Game, assert_view, at};

const MAP: &str = r#"<map width="100" height="50" tilewidth="16" tileheight="16"><objectgroup name="camera">
 <object id="1" name="hall" type="Room" width="100" height="100"><properties>
  <property name="Zoom" type="float" value="2"/><property name="tags" type="list"/>
  <property name="music" type="class"><properties><property name="track" value="calm"/></properties></property>
 </properties></object>
 <object id="2" name="track" x="200" y="40"><polyline points="0,0 100,0"/></object>
 <object id="3" name="statue" x="500" y="60"><point/></object>
</objectgroup></map>"#;

const SHOT: &str = "zoom = { height = 18 }, smooth = 0, keep = false";

fn game(before: &str, keys: &str) -> Game {
    let text = format!("local level = rig.level('a.tmx') {before}\nreturn rig.policy {{ {keys} }}");
    Game::new(
        Policy::loader().embed("a.tmx", MAP.as_bytes()).load_source("main.lua", &text).unwrap(),
    )
}

fn scripted(before: &str, keys: &str) -> Game {
    game(before, &format!("y_axis = 'down', shots = {{ a = {{ {SHOT} }} }}, zones = level, {keys}"))
}

#[test]
fn every_object_is_listed_with_its_properties_as_the_editor_has_them() {
    let checks = "local hall, track, statue = table.unpack(level.objects)
        assert(#level == 1 and #level.objects == 3 and level.objects.track == track)
        assert(hall.class == 'Room' and hall.layer == 'camera' and hall.area.x[2] == 100 and not hall.points)
        assert(hall.properties.Zoom .. '' == '2' and #hall.properties.tags == 0)
        assert(level[1].data.music.track == 'calm' and level.other == nil)
        assert(statue.x == 500 and statue.y == 60 and #statue.points == 1 and not track.area)";
    scripted(checks, "");
}

#[test]
fn a_line_is_a_rail_or_a_travel_and_a_point_an_attractor() {
    let shot = |more: &str| format!("shots = {{ a = {{ {SHOT}, {more} }} }}");
    let mut rail = game("", &shot("rail = level.objects.track.points"));
    assert_view(rail.step(&at(&[[250.0, 0.0]])), [250.0, -40.0, 18.0]);

    let pull = shot("attractors = { { x = it.x, y = it.y, inner = 20, outer = 40 } }");
    let mut attractor = game("local it = level.objects.statue", &pull);
    assert_view(attractor.step(&at(&[[490.0, -60.0]])), [500.0, -60.0, 18.0]);

    let mut travel = scripted(
        "",
        "on = { go = function(cam) cam:play('s') end }, sequences = { s = function(cam)
           cam:travel { points = level.objects.track.points, over = 0.5 } cam:wait(9) end }",
    );
    travel.rig.signal("go");
    let before = travel.rig.clone();
    travel.run(5, &at(&[[0.0, 0.0]]));
    travel.rig = before;
    assert_view(travel.run(60, &at(&[[0.0, 0.0]])), [300.0, 40.0, 18.0]);
    assert_eq!(travel.emitted(), [""; 0]);
}

#[test]
fn hooks_read_a_zones_data() {
    let mut game = scripted(
        "level[1].shot = 'a'
         level[1].on_exit = function(cam, _, _, zone) cam:emit(cam:zone_data(zone).music.track) end",
        "update = function(cam) cam:emit('zoom ' .. (cam:zone_data(cam.zone).Zoom or 1)) end",
    );
    game.run(2, &at(&[[9.0, 9.0]]));
    game.run(2, &at(&[[900.0, 9.0]]));
    assert_eq!(game.emitted(), ["zoom 1", "zoom 2", "zoom 2", "calm", "zoom 1"]);
}

#[test]
fn a_levels_data_is_not_copied_and_a_change_to_it_is_reported() {
    let saved_bytes = |before: &str| {
        let mut game = scripted(before, "update = function(cam) cam:zone_data('hall') end");
        game.step(&at(&[[9.0, 9.0]]));
        game.rig.memory().unwrap().to_bytes().len()
    };
    assert_eq!(saved_bytes(""), saved_bytes("level[1].data = nil"));

    let mut game = scripted("", "on = { go = function(cam) cam:zone_data('hall').Zoom = 3 end }");
    game.step(&[]);
    let before = game.rig.clone();
    game.rig.signal("go");
    game.step(&[]);
    game.rig = before;
    game.step(&[]);
    assert!(game.names(EventKind::ScriptError)[0].contains("a zone's data has changed"));
}

#[test]
fn an_added_zones_data_is_rolled_back_saved_and_kept_for_its_last_exit() {
    let keys = "on = {
        add = function(cam) cam:add_zone { name = 'z', area = {}, data = { word = 'hot' },
          on_exit = function(cam, _, _, zone) cam:emit('left ' .. cam:zone_data(zone).word) end } end,
        remove = function(cam) cam:remove_zone('z') end,
        ask = function(cam) cam:emit(cam:zone_data('z').word or 'none') end }";
    let send = |game: &mut Game, signal: &'static str| {
        game.rig.signal(signal);
        game.run(3, &at(&[[900.0, 9.0]]));
    };
    let mut game = scripted("", keys);
    let before = game.rig.clone();
    ["add", "ask"].into_iter().for_each(|signal| send(&mut game, signal));
    let saved = serde_json::to_string(&game.rig).unwrap();
    game.rig = before;
    send(&mut game, "ask");
    assert_eq!(game.emitted(), ["hot", "none"]);

    let mut game = scripted("", keys);
    game.rig = serde_json::from_str(&saved).unwrap();
    ["ask", "remove", "ask"].into_iter().for_each(|signal| send(&mut game, signal));
    assert_eq!(game.emitted(), ["hot", "left hot", "none"]);
}

#[test]
fn a_sequence_that_is_run_again_reads_the_data_that_it_first_read() {
    let keys = "on = { go = function(cam) cam:play('s') end }, sequences = { s = function(cam)
        cam:add_zone { name = 'z', area = {}, data = { word = 'hot' } } cam:wait(0.05)
        local word = cam:zone_data('z').word
        cam:add_zone { name = 'z', area = {}, data = { word = 'cold' } } cam:wait(0.5)
        cam:emit(word) end }";
    let mut game = scripted("", keys);
    game.rig.signal("go");
    game.run(10, &[]);
    let before = game.rig.clone();
    game.run(40, &[]);
    game.rig = before;
    game.run(40, &[]);
    assert_eq!(game.emitted(), ["hot", "hot"]);
}
