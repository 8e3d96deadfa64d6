use std::fs::File;

use rig_formats::Level;

use super::{all, file_names, load, tmx, zones};

#[test]
fn a_missing_layer_lists_the_layers() {
    let map = tmx(r#"<layer name="ground"/><objectgroup name="walls"/>
        <group name="cameras"><objectgroup name="zones"/></group>"#);
    assert_eq!(
        load(&[("a.tmx", &map)], all().layer("Zone")).unwrap_err().message(),
        r#"there is no object layer "Zone"; did you mean "cameras/zones"? The choices are "walls", "cameras/zones". Tile, image and group layers: "ground", "cameras""#
    );
    assert!(load(&[("a.tmx", &map)], all().layer("ground")).is_err());
    assert_eq!(load(&[("a.tmx", &map)], all().layer("zones")).unwrap().places(), []);
}

#[test]
fn bad_files_name_the_cause() {
    let property = r#"<object><properties><property name="on" type="bool" value="yes"/></properties></object>"#;
    for (text, cause) in [
        (" \n".into(), "the file is empty"),
        ("t,id,x,y".into(), "neither a Tiled map"),
        (r#"{"name": "game"}"#.into(), "neither a Tiled map"),
        (r#"{"layerInstances": []}"#.into(), "give the .ldtk file"),
        (r#"{"propertyTypes": []}"#.into(), "give one of its maps"),
        (r#"{"layers": [{"#.into(), "cannot read the JSON"),
        ("\n// cave\n{}".into(), "it starts with `// cave`, not `<` or `{`"),
        (
            "{\"layers\": [],\n\"width\": \"80\"}".into(),
            r#"expected a number at line 2 column 13, near `"width": "80"`"#,
        ),
        ("<map><layer>".into(), "cannot read the XML"),
        ("<tileset/>".into(), "expected a Tiled <map>, but this is a <tileset>"),
        (tmx("").replace("<map", r#"<map orientation="Hexagonal""#), r#"mean "hexagonal"?"#),
        ("<map/>".into(), "<map> has no `width`"),
        (tmx("").replace("<map", r#"<map orientation="oblique""#), r#"is "oblique""#),
        (zones("\n\n<object x=\"1,5\"/>"), r#":3: <object> `x`: expected a number, got "1,5""#),
        (zones(r#"<object x="NaN"/>"#), "expected a number"),
        (
            zones(r#"<object id="9" width="1e300" height="1"/>"#),
            r#"object 9 in layer "zones" is too"#,
        ),
        (zones(r#"<object><polygon points="0,0 1"/></object>"#), r#"expected x,y, got "1""#),
        (zones(property), r#"`on`: expected true or false, got "yes""#),
    ] {
        let error = load(&[("a.json", &text)], all()).unwrap_err().to_string();
        assert!(error.contains("a.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_query_that_cannot_apply_is_refused() {
    let map = zones(r#"<object type="Room"/>"#);
    let message = |query| load(&[("a.tmx", &map)], query).unwrap_err().message().to_owned();
    assert!(message(all().world("Over")).contains("are for LDtk"));
    assert!(message(all().entity("room")).contains(r#"did you mean "Room"?"#));
}

#[test]
fn a_lost_template_matters_only_where_it_is_picked() {
    let map = tmx(r#"<objectgroup name="a"><object id="7" template="lost.tx"/></objectgroup>
        <objectgroup name="b"/>"#)
    .replace("<map", r#"<map infinite="1""#);
    assert!(load(&[("a.tmx", &map)], all().layer("b")).is_ok());
    let error = load(&[("a.tmx", &map)], all().layer("a")).unwrap_err();
    assert!(error.file().ends_with("lost.tx"));
    assert!(error.message().contains(r#"needed by object 7 in layer "a""#), "{error}");
    assert_eq!(file_names(error.files()), ["a.tmx", "lost.tx"]);
}

#[test]
fn a_circle_of_templates_is_an_error() {
    let map = zones(r#"<object template="kit/a.tx"/>"#);
    let first = ("kit/a.tx", r#"<template><object template="b.tj"/></template>"#);
    let second = ("kit/b.tj", r#"{"object": {"template": "../kit/a.tx"}}"#);
    let error = load(&[("a.tmx", &map), first, second], all()).unwrap_err();
    assert!(error.message().contains("in a circle"), "{error}");
}

#[test]
fn deep_nesting_is_an_error() {
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    let classes = nested(r#"<properties><property type="class">"#, "</property></properties>");
    for (text, cause) in [
        (tmx(&nested("<group>", "</group>")), "nested"),
        (zones(&classes), "nested"),
        (nested(r#"{"layers": ["#, "]}"), "recursion limit"),
    ] {
        let error = load(&[("a.tmx", &text)], all()).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_level_over_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    assert!(Level::load(&path, &all()).unwrap_err().message().contains("256 MiB"));
    assert_eq!(Level::load(folder.path(), &all()).unwrap_err().message(), "this is not a file");
}

#[test]
fn a_small_file_cannot_multiply_into_a_vast_level() {
    let long = "n".repeat(1 << 20);
    let corners: String = (0..100_000).map(|n| format!("{n},{} ", n % 2)).collect();
    let many: String = (0..20_000).map(|n| format!(r#"<property name="{n}"/>"#)).collect();
    let many = format!("<properties>{many}</properties>");
    let named = format!(r#"<template><object name="{long}"/></template>"#);
    let drawn = format!(r#"<template><object><polygon points="{corners}"/></object></template>"#);
    let users = zones(&r#"<object template="t.tx"/>"#.repeat(1_000));
    let tiles = r#"<object gid="1"/>"#.repeat(1_000);
    let layers = "<layer/>".repeat(1_000);
    for (map, template) in [
        (users.clone(), &*named),
        (users.replace("<map", r#"<map infinite="1""#), &named),
        (users, &drawn),
        (zones(&format!("{many}{tiles}")), ""),
        (tmx(&format!(r#"<group name="{long}">{layers}</group>"#)), ""),
        (tmx(&format!("<group>{many}{layers}</group>")), ""),
        (
            tmx(&format!(
                r#"<tileset objectalignment="{long}"/><objectgroup>{tiles}</objectgroup>"#
            )),
            "",
        ),
    ] {
        let error = load(&[("a.tmx", &map), ("t.tx", template)], all()).map(drop).unwrap_err();
        assert!(error.message().contains("limit of 512 MiB"), "{error}");
    }

    let message = |text: &str| load(&[("a", text)], all()).unwrap_err().message().to_owned();
    let field = format!(r#"{{"__identifier": "{}", "__value": [1]}}"#, &long[..255]);
    let project = format!(r#"{{"levels": [{{"fieldInstances": [{field}]}}]}}"#);
    assert!(message(&project).contains("limit of 256 bytes"));
    assert!(
        message(&format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{}"#, tmx(""))).contains("entities")
    );
}
