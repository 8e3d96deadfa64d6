//! Settings as the editors spell them, and warnings for those that are nearly right.
#![cfg(feature = "levels")]

use rig_core::Subject;
use rig_lua::{Error, Policy};

use crate::{Game, assert_view};

/// One zone over all of a level, with the `shots` beside `main`.
fn load(level: String, checks: &str, shots: &str) -> Result<Policy, Error> {
    let text = format!(
        "local level = rig.level('level', {{ entity = 'Zone' }}) local zone = level[1] {checks}
         return rig.policy {{ y_axis = 'down', start = 'main', zones = level,
           shots = {{ main = {{ zoom = {{ height = 180 }}, keep = false }}, {shots} }} }}"
    );
    Policy::loader().embed("level", level.into_bytes()).load_source("main.lua", &text)
}

/// Each field is a name, a type and a value.
fn ldtk(fields: &[[&str; 3]]) -> String {
    let field = |[name, kind, value]: &[&str; 3]| {
        format!(r#"{{"__identifier": "{name}", "__type": "{kind}", "__value": {value}}}"#)
    };
    let fields = fields.iter().map(field).collect::<Vec<_>>().join(",");
    format!(
        r#"{{"levels": [{{"identifier": "Cave", "pxWid": 640, "pxHei": 360, "layerInstances": [
          {{"__identifier": "Cameras", "__gridSize": 16, "entityInstances": [{{"__identifier": "Zone",
            "px": [0, 0], "width": 640, "height": 360, "fieldInstances": [{fields}]}}]}}]}}]}}"#
    )
}

fn tiled(properties: &str) -> String {
    format!(
        r#"<map width="40" height="23" tilewidth="16" tileheight="16"><objectgroup name="z">
        <object id="1" type="Zone" width="640" height="360"><properties>{properties}</properties></object>
        </objectgroup></map>"#
    )
}

fn numbers(all: &[(&str, i32)]) -> String {
    let property =
        |(name, value): &_| format!(r#"<property name="{name}" type="float" value="{value}"/>"#);
    tiled(&all.iter().map(property).collect::<String>())
}

fn tagged(tags: &'static str) -> [Subject; 1] {
    [Subject::new(1, [100.0, 100.0]).with_tags(tags)]
}

const BOSS: &str = "boss = { zoom = { height = 90 } }";

#[test]
fn underscores_stand_for_dots_in_ldtk_where_they_spell_a_setting() {
    let level = ldtk(&[
        ["Set_zoom_height", "Float", "90"],
        ["SET_DEAD_ZONE_LEFT", "Float", "0.5"],
        ["Set_smooth_max_speed", "Float", "7"],
        ["Set_rail", "Array<Point>", r#"[{"cx": 0, "cy": 1}, null, {"cx": 20, "cy": 1}]"#],
        ["Set_keep", "Bool", "false"],
        ["Set_piece", "Int", "3"],
        ["Blend_mode", "String", r#""add""#],
    ]);
    let checks = "assert(zone.set.dead_zone.left == 0.5 and zone.set.smooth.max_speed == 7)
        assert(zone.blend == nil and zone.data.Set_piece == 3 and zone.data.Set_rail[2].cx == 20)
        zone.set.dead_zone = nil";
    let mut game = Game::new(load(level, checks, "").unwrap());
    assert_view(game.step(&tagged("")), [100.0, 24.0, 90.0]);
    assert_eq!(game.policy.warnings(), [""; 0]);
}

#[test]
fn enums_match_words_shots_and_tags_without_their_capitals() {
    let level = ldtk(&[
        ["Needs", "LocalEnum.Needs", r#""All""#],
        ["Shot", "LocalEnum.Shot", r#""Boss""#],
        ["Watch", "Array<LocalEnum.Tag>", r#"[null, "Hero"]"#],
        ["Set_bounds", "LocalEnum.Bounds", r#""Zone""#],
        ["Blend_over", "Float", "0"],
        ["Blend_ease", "ExternEnum.Ease", r#""InOut""#],
    ]);
    for (tags, height, warning) in [
        ("hero", 90.0, ""),
        ("Hero", 90.0, ""),
        ("hero Hero", 90.0, r#""Hero" selects both the tags "Hero" and "hero"; rename one"#),
        ("bat", 180.0, r#"no subject ever had the tag "Hero"; they had bat"#),
    ] {
        let mut game = Game::new(load(level.clone(), "", BOSS).unwrap());
        assert_eq!(game.step(&tagged(tags)).height, height, "{tags}");
        let warnings = game.policy.warnings().concat();
        assert!(
            warnings.ends_with(warning) && warnings.is_empty() == warning.is_empty(),
            "{warnings}"
        );
    }
}

#[test]
fn an_exact_name_wins_and_a_doubtful_one_is_refused() {
    let shot = |kind| ldtk(&[["Shot", kind, r#""Boss""#]]);
    let exact = format!("{BOSS}, Boss = {{ zoom = {{ height = 50 }} }}");
    let mut game = Game::new(load(shot("LocalEnum.Shot"), "", &exact).unwrap());
    assert_eq!(game.step(&tagged("")).height, 50.0);
    for (kind, shots, expected) in [
        ("LocalEnum.Shot", "boss = {}, BOSS = {}", r#"the shot "Boss" could be "BOSS" or "boss""#),
        ("String", BOSS, r#"did you mean "boss"?"#),
    ] {
        let error = load(shot(kind), "", shots).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_zero_that_no_setting_can_be_is_one_that_was_not_set() {
    let level = numbers(&[("set.zoom.height", 0), ("set.zoom.max_height", 0), ("set.padding", 0)]);
    load(level, "assert(zone.set.zoom == nil and zone.set.padding == 0)", "").unwrap();
    let level = numbers(&[("set.zoom.height", 90), ("set.zoom.hold", 0)]);
    assert_eq!(Game::new(load(level, "", "").unwrap()).step(&tagged("")).height, 90.0);
    assert!(load(numbers(&[("set.zoom.height", -1)]), "", "").is_err());
}

#[test]
fn tileds_flags_are_a_list_of_tags() {
    let level = tiled(
        r#"<property name="watch" propertytype="Who" value="Hero,ally"/><property name="shot" value="boss"/>"#,
    );
    for (tags, height) in [("hero", 90.0), ("ally", 90.0), ("bat", 180.0)] {
        assert_eq!(
            Game::new(load(level.clone(), "", BOSS).unwrap()).step(&tagged(tags)).height,
            height
        );
    }
}

#[test]
fn a_property_that_is_nearly_a_setting_warns_as_soon_as_it_has_loaded() {
    let warnings =
        |level| load(level, "rig.level('level', { entity = 'Zone' })", "").unwrap().warnings();
    for (name, meant) in [
        ("zoom.height", "set.zoom.height"),
        ("lookahead", "set.lookahead"),
        ("set_zoom_height", "set.zoom.height"),
        ("prority", "priority"),
        ("shto", "shot"),
        ("margin ", "margin"),
    ] {
        let expected = format!(
            r#"level: the property "{name}" of object 1 in layer "z" sets nothing, and is not listed in `own`; did you mean "{meant}"?"#
        );
        assert_eq!(warnings(numbers(&[(name, 1)])), [expected]);
    }
    for name in ["Zoom_height", "Set_zoom_heigth"] {
        assert!(warnings(ldtk(&[[name, "Float", "1"]]))[0].ends_with(r#"mean "Set_zoom_height"?"#));
    }
    let own =
        ["zoom", "attack", "slot", "rotation", "weight", "offset_x", "data"].map(|it| (it, 1));
    assert_eq!(warnings(numbers(&own)), [""; 0]);

    let cellar = r#""levels": [{"identifier": "Cellar", "worldDepth": 1, "pxWid": 9, "pxHei": 9},"#;
    assert!(warnings(ldtk(&[]).replace(r#""levels": ["#, cellar))[0].contains("`depth`"));
}

#[test]
fn a_tiled_project_is_found_from_the_policy() {
    let project = r#"{"propertyTypes": [{"name": "Zone", "useAs": ["object"], "members": [{"name": "priority", "value": 3}]}]}"#;
    let loader = Policy::loader().embed("maps/a.tmx", tiled("").into_bytes());
    let text = "local level = rig.level('../maps/a.tmx', { project = '../a.tiled-project' })
        assert(level[1].priority == 3) return rig.policy { shots = { a = {} } }";
    loader
        .embed("a.tiled-project", project.as_bytes())
        .load_source("camera/main.lua", text)
        .unwrap();
}

/// Loads the level with these `options`, and runs `checks` on its first `zone`.
fn load_with(level: String, options: &str, checks: &str) -> Policy {
    let text = format!(
        "local level = rig.level('level', {{ entity = 'Zone', {options} }}) local zone = level[1] {checks}
         return rig.policy {{ y_axis = 'down', zones = level, shots = {{ main = {{}} }} }}"
    );
    let project = r#"{"propertyTypes": [{"name": "Zone", "useAs": ["object"], "members": [
        {"name": "priority", "value": 1}, {"name": "set", "value": {"zoom": {"height": 1}}}]}]}"#;
    let loader = Policy::loader().embed("level", level.into_bytes());
    let policy = loader.embed("project", project.as_bytes()).load_source("main.lua", &text);
    policy.unwrap_or_else(|error| panic!("{checks}: {error}"))
}

#[test]
fn an_object_outranks_its_layer_and_its_class_in_any_case() {
    let checks = "assert(zone.priority == 9 and zone.set.zoom.height == 90)";
    let level = numbers(&[("Priority", 9), ("Set.Zoom.Height", 90)]);
    let layer = r#"name="z"><properties><property name="priority" type="int" value="1"/>
        <property name="set.zoom.height" type="int" value="1"/></properties>"#;
    load_with(level.replace(r#"name="z">"#, layer), "", checks);
    load_with(level, "project = 'project'", checks);
}

#[test]
fn a_zero_is_not_set_wherever_the_zone_would_be_refused_with_it() {
    let zeros = |keys: &[&'static str]| keys.iter().map(|key| (*key, 0)).collect::<Vec<_>>();
    for (properties, options, check) in [
        (
            zeros(&["set.zoom.height", "set.zoom.hold"]),
            "set = { zoom = { height = 60 } }",
            "set.zoom.height == 60 and not set.zoom.hold",
        ),
        (
            vec![("set.smooth.pan", 1), ("set.smooth.window", 0)],
            "",
            "set.smooth.pan == 1 and not set.smooth.window",
        ),
        (zeros(&["set.smooth.window"]), "set = { smooth = 1 }", "set.smooth == 1"),
        (
            [zeros(&["set.smooth.pan", "set.smooth.zoom"]), vec![("set.smooth.window", 1)]]
                .concat(),
            "",
            "set.smooth.window == 1 and not set.smooth.pan",
        ),
        (
            zeros(&["set.zoom.height", "set.zoom.hold", "set.zoom.per_speed"]),
            "set = { zoom = { by = 'triggers', hold = 2 } }",
            "set.zoom.hold == 0 and not set.zoom.per_speed",
        ),
        (
            [
                zeros(&["set.attractors.1.x", "set.attractors.1.y", "set.attractors.1.height"]),
                vec![("set.attractors.1.inner", 1), ("set.attractors.1.outer", 2)],
            ]
            .concat(),
            "",
            "set.attractors[1].x == 0 and not set.attractors[1].height",
        ),
    ] {
        load_with(numbers(&properties), options, &format!("local set = zone.set assert({check})"));
    }
    let level = ldtk(&[
        ["Set_zoom_by", "LocalEnum.By", r#""Triggers""#],
        ["Set_zoom_per_speed", "Float", "0"],
        ["Set_zoom_hold", "Float", "0"],
    ]);
    load_with(level, "", "assert(zone.set.zoom.hold == 0 and not zone.set.zoom.per_speed)");

    let error = |all| load(numbers(all), "", "").unwrap_err().key().unwrap().to_owned();
    assert_eq!(error(&[("enabled", 0)]), "zones[1].enabled");
    let wrong = [("set.zoom.height", 0), ("set.zoom.min_height", -1)];
    assert_eq!(error(&wrong), "zones[1].set.zoom.min_height");
}

#[test]
fn a_key_inside_a_short_form_adds_to_it() {
    let ease = ["Blend_ease", "String", r#""out""#];
    let checks = "assert(zone.blend.over == 2 and zone.blend.ease == 'out')";
    load_with(ldtk(&[ease]), "blend = 2", checks);
    load_with(ldtk(&[ease, ["Blend", "Float", "2"]]), "blend = 5", checks);
    load_with(
        numbers(&[("set.padding.x", 1), ("set.padding.top", 2), ("set.smooth.pan.x", 4)]),
        "set = { padding = 3, smooth = 1 }",
        "local padding, smooth = zone.set.padding, zone.set.smooth
         assert(padding.x == 1 and padding.top == 2 and padding.bottom == 3)
         assert(smooth.pan.x == 4 and smooth.pan.y == 1 and smooth.zoom == 1)",
    );
    let text = "local level = rig.level('level', { set = { smooth = 1 } })
        return rig.policy { y_axis = 'down', zones = level, shots = { main = { smooth = { by = 'average' } } } }";
    let level = numbers(&[("set.smooth.window", 3)]).into_bytes();
    assert_eq!(Policy::loader().embed("level", level).load_source("main.lua", text).err(), None);
}

#[test]
fn a_near_miss_is_found_however_its_words_are_joined() {
    let warnings = |name| load_with(ldtk(&[[name, "Float", "1"]]), "", "").warnings().concat();
    for name in ["SetZoomHeight", "ZoomHeight", "Set_height"] {
        assert!(warnings(name).ends_with(r#"mean "Set_zoom_height"?"#), "{name}");
    }
    for name in ["Set_rain", "OnEnter", "Height", "Settings"] {
        assert_eq!(warnings(name), "");
    }
}

#[test]
fn the_games_own_properties_set_nothing_and_do_not_warn() {
    let level = ldtk(&["lookahead", "Scroll_x", "Priority"].map(|name| [name, "Float", "3"]));
    let options = "own = { 'lookahead', 'Scroll_x', 'priority' }";
    let policy = load_with(level, options, "assert(not zone.priority and zone.data.Priority == 3)");
    assert_eq!(policy.warnings(), [""; 0]);
}
