//! What the bots work out about a game that nobody has described to them.

use super::*;

fn report(policy: &str, scenario: Option<&str>) -> Report {
    let policy = format!("return rig.policy {{ {policy} }}");
    let scenario =
        scenario.map(|keys| format!("return rig.scenario {{ policy = 'camera.lua', {keys} }}"));
    let files = [("camera.lua", Some(&policy)), ("camera_test.lua", scenario.as_ref())];
    let files: Vec<_> =
        files.iter().filter_map(|(name, text)| Some((*name, (*text)?.as_str()))).collect();
    explore(explorer(&folder_with(&files)), 60)
}

fn causes(report: &Report) -> Vec<&str> {
    report.faults.iter().map(|it| it.cause.as_str()).collect()
}

#[test]
fn any_split_screen_has_two_players() {
    for layout in ["dynamic", "columns"] {
        let policy = format!(
            "split = {{ players = 'p', layout = '{layout}' }}, shots = {{ a = {{ zoom = {{ height = 12 }} }} }}"
        );
        let text = report(&policy, None).to_string();
        assert!(text.contains("2 topdown"), "{text}");
    }
}

#[test]
fn bots_have_the_ids_of_the_scenarios_players() {
    let policy = "shots = { a = { subjects = { ids = { 'hero' } }, zoom = { height = 12 } } }";
    let scenario = "subjects = { boss = { tags = 'boss', x = 3 }, hero = { tags = 'player' } }";
    assert_eq!(causes(&report(policy, Some(scenario))), [""; 0]);
}

#[test]
fn numbered_tags_are_a_player_each() {
    let policy = "shots = { a = { subjects = { 'p1', 'p2' }, zoom = { height = 12 } } }";
    for scenario in [None, Some("subjects = { a = { tags = 'p1' }, b = { tags = 'p2' } }")] {
        assert_eq!(causes(&report(policy, scenario)), ["not everyone fits within the zoom limits"]);
    }
}

#[test]
fn a_signal_that_a_sequence_waits_for_is_sent() {
    let policy = "shots = { a = {} }, on = { talk = function(cam) cam:play('talk') end },
      sequences = { talk = function(cam) cam:wait_for('closed') error('after it') end }";
    let report = report(policy, None);
    assert!(matches!(causes(&report)[..], [cause] if cause.ends_with("after it")), "{report}");
}

#[test]
fn guessed_data_may_be_text_or_read_with_brackets() {
    let policy = r#"shots = { a = {} }, on = {
      hit = function(cam, data) cam:shake(data["damage"] / 10) end,
      say = function(cam, data) cam:emit(data.line:upper()) end,
    }"#;
    assert_eq!(causes(&report(policy, None)), [""; 0]);
}

#[test]
fn the_levels_own_edge_is_not_blamed_for_a_shot_that_does_not_keep() {
    let policy = "bounds = { x = { -50, 50 }, y = { -20, 20 } }, start = 'a',
      zones = { { area = { x = { 20, 50 } }, shot = 'b' } },
      shots = { a = {}, b = { aim = { x = -50, y = 0 }, zoom = { height = 10 }, keep = false } }";
    assert_eq!(
        causes(&report(policy, None)),
        ["the shot frames the player but does not keep them"]
    );
}

#[test]
fn a_room_that_walls_seal_off_is_played_too() {
    let map = r#"<map orientation="orthogonal" width="30" height="10" tilewidth="16" tileheight="16">
      <objectgroup name="walls"><object id="1" x="300" y="0" width="20" height="160"/></objectgroup>
      <objectgroup name="camera">
        <object id="2" name="hall" x="0" y="0" width="300" height="160"/>
        <object id="3" name="vault" x="320" y="0" width="160" height="160"/>
      </objectgroup></map>"#;
    let policy = "local level = rig.level('map.tmx', { layer = 'camera', shot = 'a' })
      return rig.policy { y_axis = 'down', unit = 16, bounds = level.bounds, zones = level,
                          shots = { a = { zoom = { height = 100 } } } }";
    let report = explore(explorer(&folder_with(&[("camera.lua", policy), ("map.tmx", map)])), 40);
    assert!(report.to_string().contains("walls: walls"), "{report}");
    assert_eq!(report.zones_not_entered, [""; 0]);
}

#[test]
fn bots_keep_out_of_the_void_between_the_levels_of_a_world() {
    let map = r#"<map orientation="orthogonal" width="20" height="20" tilewidth="10" tileheight="10">
      <objectgroup name="camera"><object id="1" x="0" y="0" width="200" height="200"/></objectgroup></map>"#;
    let world = r#"{ "type": "world", "maps": [
      { "fileName": "a.tmx", "x": 0, "y": 0, "width": 200, "height": 200 },
      { "fileName": "b.tmx", "x": 600, "y": 600, "width": 200, "height": 200 } ] }"#;
    let policy = "local level = rig.level('all.world', { layer = 'camera', shot = 'a' })
      return rig.policy { y_axis = 'down', unit = 10, bounds = level.bounds, zones = level,
                          shots = { a = { zoom = { height = 50 }, bounds = 'zone' } } }";
    let files = [("camera.lua", policy), ("all.world", world), ("a.tmx", map), ("b.tmx", map)];
    let all = positions(&explore(explorer(&folder_with(&files)), 60)).concat();
    let rooms = [0.0, 600.0].map(|at| Rect::new(at - 1.0..at + 201.0, at - 1.0..at + 201.0));
    assert!(all.len() > 20);
    assert_eq!(all.into_iter().find(|at| !rooms.iter().any(|it| it.contains(*at))), None);
}

#[test]
fn a_zones_name_stays_whole_in_the_command_to_type_and_in_the_files_name() {
    let folder = folder_with(&[("camera.lua", &BROKEN_ROOM.replace("'vault'", "'Höhle $1'"))]);
    let report = explore(explorer(&folder), 40);
    assert!(report.to_string().contains("--allow 'empty in Höhle $1'"), "{report}");
    let saved = report.save(&folder.path().join("found")).unwrap();
    assert!(
        saved.iter().any(|it| it.ends_with("empty_in_höhle__1_test.lua") && fails(it)),
        "{saved:?}"
    );
}
