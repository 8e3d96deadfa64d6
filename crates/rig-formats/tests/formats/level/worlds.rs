use rig_formats::Level;

use super::{all, file_names, load, names, rect, rects, tmx, zones};

const WORLD: &str = r#"{"type": "world", "maps": [
  {"fileName": "gate.tmx", "x": 0, "y": 0}, {"fileName": "deep/cave.tmx", "x": 320, "y": -40}]}"#;

#[test]
fn a_world_gives_its_maps_as_rooms_or_their_objects() {
    let gate = tmx(r#"<properties><property name="shot" value="wide"/></properties>"#);
    let cave = zones(r#"<object id="1" x="1" y="2" template="t.tx"/>"#);
    let template = ("deep/t.tx", r#"<template><object width="3" height="4"/></template>"#);
    let files = [("a.world", WORLD), ("gate.tmx", &gate), ("deep/cave.tmx", &cave), template];

    let rooms = load(&files, all()).unwrap();
    assert_eq!(names(&rooms), ["gate", "cave"]);
    assert_eq!(rects(&rooms), [rect(0.0, 0.0, 320.0, 160.0), rect(320.0, -40.0, 320.0, 160.0)]);
    assert_eq!(rooms.bounds(), Some(rect(0.0, -40.0, 640.0, 200.0)));
    assert_eq!(rooms.places()[0].properties.text("shot"), Some("wide"));
    assert_eq!(file_names(rooms.files()), ["a.world", "gate.tmx", "cave.tmx"]);
    assert_eq!(rects(&load(&files, all().level("cave")).unwrap()), rects(&rooms)[1..]);

    let objects = load(&files, all().layer("zones")).unwrap();
    assert_eq!(
        (names(&objects), rects(&objects)),
        (vec!["cave/zones#1"], vec![rect(321.0, -38.0, 3.0, 4.0)])
    );

    let message = |files, query| load(files, query).unwrap_err().to_string();
    assert!(message(&files, all().layer("zone")).contains(r#"did you mean "zones"?"#));
    assert!(message(&files, all().level("Cave")).contains(r#"did you mean "cave"?"#));
    assert!(message(&files[..2], all()).contains("needed by the maps of"));
}

#[test]
fn a_pattern_places_maps_by_the_numbers_in_their_names() {
    let world = r#"{"patterns": [{"regexp": "m(-?\\d+)_(\\d+)\\.tmx",
      "multiplierX": 320, "multiplierY": 160, "offsetY": 5}]}"#;
    let map = &*tmx("");
    let files = [("a.world", world), ("m2_01.tmx", map), ("m-1_0.tmx", map), ("other.tmx", map)];
    let expected = [rect(-320.0, 5.0, 320.0, 160.0), rect(640.0, 165.0, 320.0, 160.0)];
    assert_eq!(rects(&load(&files, all()).unwrap()), expected);

    let in_memory = Level::load_from("a.world", &all(), |_| Ok(world.into())).unwrap_err();
    assert!(in_memory.message().contains("list them under `maps`"), "{in_memory}");
    for (pattern, cause) in [("(", "is not valid"), ("m(.)", "must capture two numbers")] {
        let world = format!(r#"{{"patterns": [{{"regexp": "{pattern}"}}]}}"#);
        assert!(load(&[("a.world", &world)], all()).unwrap_err().message().contains(cause));
    }
}
