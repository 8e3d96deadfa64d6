use std::f32::consts::PI;

use rig_core::{Area, Data, Vec2};
use rig_formats::{Level, PlaceShape};

use super::{all, file_names, load, names, rect, rects, tmx, zones};

fn objects(objects: &str) -> Level {
    load(&[("a.tmx", &zones(objects))], all()).unwrap()
}

fn corners(shape: &PlaceShape) -> &[Vec2] {
    let PlaceShape::Polygon(corners) = shape else { panic!("{shape:?} is not a polygon") };
    corners
}

fn area(corners: &[Vec2]) -> f32 {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f32>().abs() / 2.0
}

#[test]
fn groups_pass_on_offsets_and_properties_and_layers_are_picked_by_name_path_or_group() {
    let map = tmx(r#"
      <group name="cameras" offsetx="100" offsety="10" visible="0">
        <properties><property name="shot" value="wide"/><property name="watch" value="hero"/></properties>
        <group name="deep" offsetx="-0.5">
          <objectgroup name="rooms" offsety="5">
            <properties><property name="shot" value="room"/><property name="priority" type="int" value="1"/></properties>
            <object id="1" x="1" y="2" width="3" height="4" visible="0">
              <properties><property name="priority" type="int" value="7"/></properties>
            </object>
          </objectgroup>
        </group>
        <objectgroup name="duels"><object id="2" width="1" height="1"/></objectgroup>
      </group>
      <objectgroup name="rooms"><object id="3" width="1" height="1"/></objectgroup>
      <objectgroup name="mushrooms"><object id="4" width="1" height="1"/></objectgroup>"#);
    let layer = |name| load(&[("a.tmx", &map)], all().layer(name)).unwrap();

    assert_eq!(names(&layer("rooms")), ["rooms#1", "rooms#3"]);
    assert_eq!(names(&layer("cameras")), ["rooms#1", "duels#2"]);
    let level = layer("cameras/deep/rooms");
    assert_eq!(level.places(), layer("deep/rooms").places());
    assert_eq!(rects(&level), [rect(100.5, 17.0, 3.0, 4.0)]);
    assert_eq!(level.bounds(), Some(rect(0.0, 0.0, 320.0, 160.0)));
    let place = &level.places()[0];
    let expected = Data::new().with("shot", "room").with("watch", "hero").with("priority", 7);
    assert_eq!(place.properties, expected);
    assert_eq!(place.description, r#"object 1 in layer "cameras/deep/rooms""#);
}

#[test]
fn rotation_is_clockwise_about_the_origin() {
    let turned = |degrees: i32| {
        objects(&format!(r#"<object x="100" y="50" width="40" height="10" rotation="{degrees}"/>"#))
    };
    assert_eq!(rects(&turned(90)), [rect(90.0, 50.0, 10.0, 40.0)]);
    assert_eq!(rects(&turned(-180)), [rect(60.0, 40.0, 40.0, 10.0)]);
    assert_eq!(rects(&turned(630)), [rect(100.0, 10.0, 10.0, 40.0)]);
    let expected = [[100.0, 50.0], [134.641, 70.0], [129.641, 78.660], [95.0, 58.660]];
    let level = turned(30);
    let found = corners(&level.places()[0].shape);
    assert_eq!(found.len(), 4);
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b.into(), 1e-3)), "{found:?}");
}

#[test]
fn a_polygon_is_boxed_unless_it_was_drawn_as_one() {
    for (object, boxed) in [
        (r#"width="40" height="20" rotation="30">"#, true),
        (r#"width="40" height="20" rotation="30" gid="1">"#, true),
        (r#"width="40" height="20"><ellipse/>"#, true),
        (r#"width="40" height="20"><capsule/>"#, true),
        (r#"rotation="30"><polygon points="0,0 9,0 0,9"/>"#, false),
    ] {
        let level = objects(&format!("<object {object}</object>"));
        let place = &level.places()[0];
        let outline = Area::polygon(corners(&place.shape).iter().copied());
        assert_eq!((place.boxed, &Area::from(&place.shape)), (boxed, &outline), "{object}");
        assert_eq!(Area::from(place), if boxed { outline.boxed() } else { outline }, "{object}");
    }
    let level = objects(
        r#"<object width="4" height="2"/><object width="4" height="4"><ellipse/></object>"#,
    );
    assert!(level.places().iter().all(|place| !place.boxed));
}

#[test]
fn curves_and_polygons() {
    let level = objects(
        r#"<object x="10" y="10" width="20" height="20" rotation="90"><ellipse/></object>
        <object width="40" height="20"><ellipse/></object>
        <object width="60" height="20"><capsule/></object>
        <object width="20" height="60"><capsule/></object>
        <object x="5" y="5" rotation="90"><polygon points="0,0 10,0 0,-4 0,0"/></object>"#,
    );
    let shape = |index: usize| &level.places()[index].shape;
    assert_eq!(*shape(0), PlaceShape::Circle { center: Vec2::new(0.0, 20.0), radius: 10.0 });
    let capsule = 800.0 + 100.0 * PI;
    for (index, size, exact) in
        [(1, [40.0, 20.0], 200.0 * PI), (2, [60.0, 20.0], capsule), (3, [20.0, 60.0], capsule)]
    {
        let bounds = shape(index).bounds();
        assert!(bounds.min.length() < 1e-4 && bounds.max.abs_diff_eq(size.into(), 1e-4));
        assert!((area(corners(shape(index))) / exact - 1.0).abs() < 0.002);
    }
    assert_eq!(corners(shape(4)), [[5.0, 5.0], [5.0, 15.0], [9.0, 5.0]].map(Vec2::from));
}

#[test]
fn what_has_no_area_is_skipped_and_listed() {
    let level = objects(
        r#"<object id="1"><point/></object>
        <object id="2"><polyline points="0,0 9,0 9,9"/></object>
        <object id="3" width="9" height="9"><text>note</text></object>
        <object id="4" width="9"/>
        <object id="5" height="9"><ellipse/></object>
        <object id="6"><polygon points="0,0 1,1 2,2"/></object>
        <object id="7"><polygon points=""/></object>"#,
    );
    assert_eq!(level.places(), []);
    let expected: Vec<_> = (1..=7).map(|id| format!(r#"object {id} in layer "zones""#)).collect();
    assert_eq!(level.skipped(), expected);
}

#[test]
fn points_and_lines_are_objects_and_rename_no_place() {
    let level = objects(
        r#"<object id="1" name="a" type="Spot" x="3" y="4"><point/></object>
        <object id="2" name="a" width="5" height="5"/>
        <object id="3" x="10" y="20" rotation="90"><polyline points="0,0 9,0 9,2"/></object>"#,
    );
    let [point, area, line] = level.objects() else { panic!() };
    assert_eq!((point.class.as_deref(), point.layer.as_deref()), (Some("Spot"), Some("zones")));
    assert_eq!((&point.points[..], point.place), (&[Vec2::new(3.0, 4.0)][..], None));
    assert_eq!((area.place, names(&level)), (Some(0), vec!["a"]));
    assert_eq!(line.points, [[10.0, 20.0], [10.0, 29.0], [8.0, 29.0]].map(Vec2::from));
}

#[test]
fn tile_objects_follow_their_tilesets_alignment() {
    let map = tmx(r#"
      <tileset firstgid="1" source="lost.tsx"/>
      <tileset firstgid="10" source="art/centred.tsx"/>
      <tileset firstgid="20" objectalignment="topright" tilewidth="8" tileheight="4"/>
      <tileset firstgid="30" source="unused.tsx"/>
      <objectgroup>
        <object gid="2147483650" x="100" y="100" width="20" height="10"/>
        <object gid="2" x="100" y="100" width="20" height="10" rotation="90"/>
        <object gid="10" x="100" y="100" width="20" height="10"/>
        <object gid="29" x="100" y="100"/>
      </objectgroup>"#);
    let tileset = ("art/centred.tsx", r#"<tileset objectalignment="center"/>"#);
    let level = load(&[("a.tmx", &map), tileset], all()).unwrap();
    let expected = [
        rect(100.0, 90.0, 20.0, 10.0),
        rect(100.0, 100.0, 10.0, 20.0),
        rect(90.0, 95.0, 20.0, 10.0),
        rect(92.0, 100.0, 8.0, 4.0),
    ];
    assert_eq!(rects(&level), expected);
    assert_eq!(file_names(level.files()), ["a.tmx", "lost.tsx", "centred.tsx"]);
    assert!(matches!(level.warnings(), [only] if only.contains("lost.tsx: cannot read it")));
}

#[test]
fn an_object_overrides_its_template() {
    let map = zones(
        r#"<object id="1" template="../kit/room.tx" x="10" y="20"/>
        <object id="2" template="../kit/room.tx" name="hall" width="50" rotation="0">
          <properties>
            <property name="zoom" type="class"><properties><property name="height" type="float" value="4.5"/></properties></property>
            <property name="tags" type="list"><item value="c"/></property>
          </properties>
        </object>
        <object id="3" template="../kit/sign.tj" x="8" y="8"/>"#,
    );
    let room = r#"<template><object name="room" type="Zone" width="30" height="10" rotation="90">
      <properties>
        <property name="zoom" type="class"><properties>
          <property name="by" value="fit"/><property name="height" type="int" value="9"/>
        </properties></property>
        <property name="tags" type="list"><item value="a"/><item value="b"/></property>
      </properties></object></template>"#;
    let sign = r#"{"tileset": {"firstgid": 1, "source": "set.tsj"},
      "object": {"gid": 1, "width": 4, "height": 2}}"#;
    let files = [
        ("maps/a.tmx", map.as_str()),
        ("kit/room.tx", room),
        ("kit/sign.tj", sign),
        ("kit/set.tsj", r#"{"objectalignment": "bottom"}"#),
    ];
    let level = load(&files, all()).unwrap();
    assert_eq!(names(&level), ["room", "hall", "zones#3"]);
    let expected =
        [rect(0.0, 20.0, 10.0, 30.0), rect(0.0, 0.0, 50.0, 10.0), rect(6.0, 6.0, 4.0, 2.0)];
    assert_eq!(rects(&level), expected);
    // Tiled inherits a property whole or not at all, so the template's `by` is gone.
    let merged = Data::new().with("zoom.height", 4.5).with("tags.1", "c");
    assert_eq!(level.places()[1].properties, merged);
    assert_eq!(file_names(level.files()), ["a.tmx", "room.tx", "sign.tj", "set.tsj"]);
    assert_eq!(names(&load(&files, all().entity("Zone")).unwrap()), ["room", "hall"]);
}

#[test]
fn json_reads_as_xml_does() {
    let xml = r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
    <map infinite="1" width="1" height="1" tilewidth="8" tileheight="4">
      <layer name="ground" offsetx="2"><data><chunk x="-16" y="0" width="16" height="16"/></data></layer>
      <group name="g" offsety="-9"><objectgroup name="z">
        <object id="1" class="Zone" x="5" width="6" height="6"><ellipse/><properties>
          <property name="on" type="bool" value="true"/>
          <property name="note">a &amp;&#10;b</property>
          <property name="door" type="object" value="2"/>
          <property name="at" type="class"><properties><property name="x" type="int" value="3"/></properties></property>
          <property name="tags" type="list"><item type="int" value="4"/></property>
        </properties></object>
        <object id="2"><polygon points="0,0 4,0 0,4"/></object>
        <object id="3" width="4" height="4"><text>hi</text></object>
      </objectgroup></group></map>"#;
    let json = r#"{"infinite": true, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 4,
      "layers": [
        {"type": "tilelayer", "offsetx": 2, "chunks": [{"x": -16, "y": 0, "width": 16, "height": 16}]},
        {"type": "group", "name": "g", "offsety": -9, "layers": [{"type": "objectgroup", "name": "z", "objects": [
          {"id": 1, "name": "", "type": "Zone", "x": 5, "width": 6, "height": 6, "ellipse": true, "properties": [
            {"name": "on", "value": true}, {"name": "note", "value": "a &\nb"}, {"name": "door", "value": 2},
            {"name": "at", "value": {"x": 3}}, {"name": "tags", "value": [{"type": "int", "value": 4}]}]},
          {"id": 2, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4}]},
          {"id": 3, "width": 4, "height": 4, "text": {"text": "hi"}}]}]}]}"#;
    let with_mark = format!("\u{feff}{json}");
    let [xml, json] = [("a.tmx", xml), ("a.json", &with_mark)].map(|f| load(&[f], all()).unwrap());
    assert_eq!((xml.places(), xml.skipped()), (json.places(), json.skipped()));
    assert_eq!([xml.bounds(), json.bounds()], [Some(rect(-126.0, -9.0, 137.0, 73.0)); 2]);
    let expected = Data::new().with("on", true).with("note", "a &\nb").with("door", 2);
    assert_eq!(xml.places()[0].properties, expected.with("at.x", 3).with("tags.1", 4));
    assert_eq!(xml.places()[0].class.as_deref(), Some("Zone"));
}

#[test]
fn names_are_unique() {
    let drawn = [(4, "cave"), (5, "cave"), (5, "cave"), (6, "cave#4"), (7, ""), (8, "hall")]
        .map(|(id, name)| format!(r#"<object id="{id}" name="{name}" width="1" height="1"/>"#));
    let expected = ["cave#4#1", "cave#5", "cave#5#3", "cave#4", "zones#7", "hall"];
    assert_eq!(names(&objects(&drawn.concat())), expected);
}

#[test]
fn bounds_of_other_grids() {
    let bounds = |attributes: &str| {
        let map = tmx("").replace("<map", &format!("<map {attributes}"));
        load(&[("a.tmx", &map)], all()).unwrap().bounds()
    };
    // Ten rows 8 apart, the last 16 tall; twenty columns and half a tile's shift.
    assert_eq!(bounds(r#"orientation="staggered""#), Some(rect(0.0, 0.0, 328.0, 88.0)));
    // Twenty columns 12 apart, the last 16 wide.
    let hexagonal = r#"orientation="hexagonal" staggeraxis="x" hexsidelength="8""#;
    assert_eq!(bounds(hexagonal), Some(rect(0.0, 0.0, 244.0, 168.0)));
    assert_eq!(bounds(r#"infinite="1""#), None);
}
