//! Tiled looks for a property on the object, then its template, its tile and its class.

use rig_core::Data;
use rig_formats::Level;

use super::{all, file_names, load, names, tmx, written, zones};

const PROJECT: &str = r#"{"propertyTypes": [
  {"type": "enum", "name": "Who", "storageType": "int", "values": ["hero", "ally", "boss"], "valuesAsFlags": true},
  {"type": "enum", "name": "Needs", "storageType": "int", "values": ["any", "all"], "valuesAsFlags": false},
  {"type": "class", "name": "Zoom", "useAs": ["property"], "members": [
    {"name": "by", "type": "string", "value": "fit"}, {"name": "hold", "type": "float", "value": 1}]},
  {"type": "class", "name": "Room", "useAs": ["layer"], "members": [{"name": "lit", "value": true}]},
  {"type": "class", "name": "Room", "useAs": ["object", "tile"], "members": [
    {"name": "a", "value": "class"}, {"name": "b", "value": "class"}, {"name": "c", "value": "class"},
    {"name": "d", "value": "class"}, {"name": "e", "value": "class"}]},
  {"type": "class", "name": "Duel", "useAs": ["object"], "members": [
    {"name": "watch", "type": "int", "propertyType": "Who", "value": 5},
    {"name": "zoom", "type": "class", "propertyType": "Zoom", "value": {"hold": 2}}]},
  {"type": "class", "name": "Loop", "useAs": ["object", "property"], "members": [
    {"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]}"#;

fn with_project(files: &[(&str, &str)]) -> Result<Level, rig_formats::LevelError> {
    let folder = written(&[files, &[("game.tiled-project", PROJECT)]].concat());
    let query = all().project(folder.path().join("game.tiled-project"));
    Level::load(folder.path().join(files[0].0), &query)
}

fn set(names: &str, value: &str) -> String {
    let each = names.chars().map(|name| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

#[test]
fn the_nearest_value_wins() {
    let map = tmx(&format!(
        r#"<objectgroup class="Room">{}<object template="t.tx">{}</object></objectgroup>"#,
        set("abcd", "layer"),
        set("a", "object")
    ));
    let template = format!(
        r#"<template><tileset firstgid="5" source="s.tsx"/><object gid="7">{}</object></template>"#,
        set("ab", "template")
    );
    let tileset =
        format!(r#"<tileset><tile id="2" type="Room">{}</tile></tileset>"#, set("abc", "tile"));
    let level = with_project(&[("a.tmx", &map), ("t.tx", &template), ("s.tsx", &tileset)]).unwrap();
    let expected = Data::new().with("a", "object").with("b", "template").with("c", "tile");
    let place = &level.places()[0];
    assert_eq!(place.properties, expected.with("d", "layer").with("e", "class").with("lit", true));
    assert_eq!(place.class.as_deref(), Some("Room"));
    assert_eq!(file_names(level.files()), ["a.tmx", "game.tiled-project", "t.tx", "s.tsx"]);
}

#[test]
fn a_tile_gives_its_class_to_an_object_that_has_none() {
    let map = tmx(r#"<tileset firstgid="3" source="s.tsj"/><objectgroup>
        <object name="flipped" gid="2147483652"/><object name="own" type="Door" gid="4"/>
        <object name="other" gid="3"/></objectgroup>"#);
    for tiles in [
        r#"[{"id": 1, "type": "Room"}]"#,
        r#"[{"id": 1, "class": "Room"}]"#,
        r#"{"1": {"type": "Room"}}"#,
    ] {
        let files = [("a.tmx", &*map), ("s.tsj", &format!(r#"{{"tiles": {tiles}}}"#))];
        assert_eq!(names(&load(&files, all().entity("Room")).unwrap()), ["flipped"]);
    }
    let lost = load(&[("a.tmx", &map)], all().entity("Room")).unwrap_err();
    assert!(lost.message().contains("s.tsj: cannot read it"), "{lost}");
}

#[test]
fn the_project_completes_classes_and_names_the_values_of_enums() {
    let map = zones(
        r#"<object type="Duel" width="1" height="1"/>
        <object type="Duel" width="1" height="1"><properties>
          <property name="needs" type="int" propertytype="Needs" value="1"/>
          <property name="watch" propertytype="Who" value="ally,boss"/>
          <property name="zoom" type="class" propertytype="Zoom">
            <properties><property name="by" value="zone"/></properties></property>
        </properties></object>"#,
    );
    let level = with_project(&[("a.tmx", &map)]).unwrap();
    let data = |first: &'static str, by: &'static str, hold| {
        Data::new()
            .with("watch.1", first)
            .with("watch.2", "boss")
            .with("zoom.by", by)
            .with("zoom.hold", hold)
    };
    assert_eq!(level.places()[0].properties, data("hero", "fit", 2));
    assert_eq!(level.places()[1].properties, data("ally", "zone", 1).with("needs", "all"));
    assert_eq!(level.warnings(), [""; 0]);
}

#[test]
fn a_class_that_holds_itself_is_an_error() {
    let error = with_project(&[("a.tmx", &zones(r#"<object type="Loop"/>"#))]).unwrap_err();
    assert!(error.message().contains("has itself as a member"), "{error}");
}

#[test]
fn a_project_that_was_not_given_is_pointed_out_if_it_matters() {
    let warnings = |class: &str| {
        let map = zones(&format!(r#"<object type="{class}"/>"#));
        let files = [("maps/a.tmx", &*map), ("game.tiled-project", PROJECT)];
        load(&files, all()).unwrap().warnings().concat()
    };
    assert!(
        warnings("Duel")
            .ends_with("game.tiled-project, which were not read; give that file as `project`")
    );
    assert_eq!(warnings("Door"), "");
}

#[test]
fn an_objects_members_merge_with_its_layers_however_they_are_written() {
    let class = r#"<property name="blend" type="class"><properties>
        <property name="over" value="object"/></properties></property>"#;
    let map = tmx(&format!(
        r#"<objectgroup><properties><property name="blend.over" value="layer"/>
          <property name="blend.ease" value="layer"/><property name="watch.2" value="layer"/></properties>
        <object width="1" height="1"><properties>{class}<property name="watch.1" value="object"/></properties>
        </object></objectgroup>"#
    ));
    let expected = Data::new().with("blend.over", "object").with("blend.ease", "layer");
    let level = load(&[("a.tmx", &map)], all()).unwrap();
    assert_eq!(level.places()[0].properties, expected.with("watch.1", "object"));
}
