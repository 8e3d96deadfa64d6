//! `rig.level`, and policies whose files are in memory.
#![cfg(feature = "levels")]

use std::fs;

use rig_core::Rect;
use rig_lua::{Error, Policy};

use crate::{Game, assert_view, at};

const MAP: &str = r##"<map orientation="orthogonal" width="100" height="50" tilewidth="16" tileheight="16">
 <objectgroup name="zones">
  <object id="1" name="hall" x="0" y="0" width="320" height="180"/>
  <object id="2" name="cave" x="400" y="100" width="100" height="100"><ellipse/><properties>
   <property name="color" value="#ff0000"/><property name="area" value="forest"/>
   <property name="Priority" type="int" value="4"/><property name="shot" value=""/>
   <property name="set.zoom.height" type="float" value="50"/>
  </properties></object>
  <object id="3" x="600" y="0"><polygon points="0,0 100,0 0,100"/></object>
 </objectgroup>
 <objectgroup name="typo"><object id="4" x="0" y="0" width="9" height="9">
  <properties><property name="shot" value="rom"/></properties></object></objectgroup>
 <objectgroup name="bare"/>
</map>"##;

const SHOTS: &str = "shots = { room = { aim = 'zone', zoom = { by = 'zone' }, keep = false } }";

fn load(before: &str, keys: &str) -> Result<Policy, Error> {
    let text = format!("{before}\nreturn rig.policy {{ {SHOTS}, {keys} }}");
    Policy::loader().embed("maps/a.tmx", MAP.as_bytes()).load_source("camera/main.lua", &text)
}

fn level(options: &str) -> String {
    format!("local level = rig.level('../maps/a.tmx', {{ layer = 'zones', {options} }})")
}

#[test]
fn properties_override_the_options_and_each_zone_has_its_own_tables() {
    let options = "shot = 'room', priority = 1, set = { padding = 0, zoom = { by = 'zone' } }";
    let checks = "local hall, cave, wedge = table.unpack(level)
        assert(#level == 3 and wedge.name == 'zones#3' and wedge.area.points[2].x == 700)
        assert(hall.priority == 1 and cave.priority == 4 and cave.shot == 'room')
        assert(cave.set.padding == 0 and cave.set.zoom.by == nil and cave.color == nil)
        for key in pairs(level) do assert(math.type(key)) end
        hall.set.zoom = { height = 90 }
        assert(wedge.set.zoom.by == 'zone')";
    let script = format!("{}\n{checks}", level(options));
    for (position, view) in
        [([9.0, 9.0], [160.0, 90.0, 90.0]), ([450.0, 110.0], [450.0, 150.0, 50.0])]
    {
        let mut game = Game::new(load(&script, "y_axis = 'down', zones = level").unwrap());
        assert_view(game.step(&at(&[position])), view);
    }
}

#[test]
fn a_policy_whose_y_points_up_gets_the_level_the_right_way_up() {
    let script = level("shot = 'room', scale = 0.1") + " assert(level[1].area.y[1] == -18)";
    let mut game = Game::new(load(&script, "zones = level, bounds = level.bounds").unwrap());
    assert_view(game.step(&at(&[[1.0, -1.0]])), [16.0, -9.0, 18.0]);
    assert_eq!(game.rig.bounds(), Rect::new(0.0..160.0, -80.0..0.0));
}

#[test]
fn a_level_is_a_list_of_zones_or_an_item_in_one() {
    for (zones, count) in [
        ("rig.level('../maps/a.tmx', { layer = 'zones' })", 3),
        ("{ { area = {} }, rig.level('../maps/a.tmx', { layer = 'zones' }) }", 4),
        ("{ rig.level('../maps/a.tmx', { layer = 'bare' }) }", 0),
    ] {
        assert_eq!(load("", &format!("zones = {zones}")).unwrap().rig().zones().count(), count);
    }
}

#[test]
fn a_mistake_says_where_in_the_level_it_is() {
    for (arguments, expected) in [
        (
            "'../maps/a.tmx', { layer = 'typo' }",
            r#""room"? (object 4 in layer "typo" of ../maps/a.tmx)"#,
        ),
        ("'../maps/a.tmx', { layer = 'zone' }", r#"The choices are "zones", "typo", "bare""#),
        ("'../maps/a.tmx', { layr = 'zones' }", r#"did you mean "layer"?"#),
        ("'../maps/a.tmx', { scale = 0 }", "options.scale: expected the world units in a pixel"),
        (
            "'b.tmx'",
            "main.lua:2: rig.level: camera/b.tmx: cannot read it: it is not among the files",
        ),
    ] {
        let error = load("", &format!("zones = rig.level({arguments})")).unwrap_err();
        assert!(error.to_string().replace('\\', "/").contains(expected), "{error}");
    }
}

#[test]
fn a_policy_and_its_error_list_the_files_that_were_read() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["main.lua", "part.lua", "a.tmx"].map(|name| folder.path().join(name));
    fs::write(&files[0], format!("return rig.policy {{ {SHOTS}, zones = require('part') }}"))
        .unwrap();
    fs::write(&files[1], "return rig.level('a.tmx', { layer = 'zones' })").unwrap();
    assert_eq!(Policy::load(&files[0]).unwrap_err().files(), files);
    fs::write(&files[2], MAP).unwrap();
    assert_eq!(Policy::load(&files[0]).unwrap().files(), files);

    // A policy in memory does not fall back on the disk.
    let loader = Policy::loader().embed(&files[0], fs::read(&files[0]).unwrap());
    let error = loader.load(&files[0]).unwrap_err();
    assert!(
        error.to_string().contains("is not embedded") && error.files().contains(&files[1]),
        "{error}"
    );
}

/// Each fills the box from 0 to 200 on both axes, but for the last two, which go on to x = 400.
const SHAPES: &str = r#"<map width="100" height="50" tilewidth="16" tileheight="16">
 <objectgroup name="drawn"><object><polygon points="100,0 200,100 100,200 0,100"/></object></objectgroup>
 <objectgroup name="turned"><object x="100" width="141.42136" height="141.42136" rotation="45"/></objectgroup>
 <objectgroup name="ellipse"><object width="400" height="200"><ellipse/></object></objectgroup>
 <objectgroup name="capsule"><object width="400" height="200"><capsule/></object></objectgroup>
</map>"#;

const DIAMOND: &str = "points = { {100, 0}, {200, 100}, {100, 200}, {0, 100} }";

/// Where a view of 32 by 18 rests, for a subject just inside the left tip of a shape.
fn confined(keys: &str) -> rig_core::View {
    let text = format!(
        "local function level(layer) return rig.level('a.tmx', {{ layer = layer, shot = 'room' }}) end
         local function shot(bounds) return {{ zoom = {{ height = 18 }}, keep = false, bounds = bounds }} end
         return rig.policy {{ y_axis = 'down', start = 'main',
           shots = {{ main = shot(), room = shot('zone') }}, {keys} }}"
    );
    let loader = Policy::loader().embed("a.tmx", SHAPES.as_bytes());
    Game::new(loader.load_source("main.lua", &text).unwrap()).run(300, &at(&[[5.0, 100.0]]))
}

/// The view's left side is on the box.
const BY_BOX: [f32; 3] = [16.0, 100.0, 18.0];
/// The diamond is as high as the view 9 units in from its tip.
const BY_OUTLINE: [f32; 3] = [9.0 + 16.0, 100.0, 18.0];

#[test]
fn only_a_zone_that_was_drawn_as_a_polygon_confines_by_its_outline() {
    assert_view(confined("zones = level('drawn')"), BY_OUTLINE);
    for layer in ["turned", "ellipse", "capsule"] {
        assert_view(confined(&format!("zones = level('{layer}')")), BY_BOX);
    }
}

#[test]
fn a_zone_that_is_written_by_hand_can_be_boxed() {
    for (boxed, view) in [("true", BY_BOX), ("false", BY_OUTLINE), ("nil", BY_OUTLINE)] {
        let area = format!("{{ {DIAMOND}, boxed = {boxed} }}");
        assert_view(confined(&format!("zones = {{ {{ shot = 'room', area = {area} }} }}")), view);
    }
    for (area, expected) in [
        (format!("{DIAMOND}, boxed = 1"), "area.boxed: expected true or false"),
        ("radius = 5, boxed = true".into(), "area.boxed: is only for a polygon"),
    ] {
        let error = load("", &format!("zones = {{ {{ area = {{ {area} }} }} }}")).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_boxed_area_serves_as_the_bounds_with_its_outline() {
    assert_view(confined("bounds = level('turned')[1].area"), BY_OUTLINE);
}
