use rig_core::{Data, Vec2};
use rig_formats::{PlaceShape, Property};

use super::{all, file_names, load, names, rect, rects};

const PROJECT: &str = r#"{
  "worldLayout": "LinearHorizontal", "worlds": [],
  "defs": {"entities": [
    {"identifier": "CameraZone"}, {"identifier": "Unused"},
    {"identifier": "Ring", "renderMode": "Ellipse", "width": 8, "height": 8, "pivotX": 0.5, "pivotY": 0.5}]},
  "levels": [
    {"identifier": "Gate", "worldX": -1, "worldY": -1, "pxWid": 100, "pxHei": 50,
     "fieldInstances": [{"__identifier": "shot", "__value": "wide"}, {"__identifier": "blend", "__value": null}],
     "layerInstances": [{"__identifier": "Things", "entityInstances": [{"__identifier": "Ring", "px": [10, 20]}]}]},
    {"identifier": "Hall", "worldX": -1, "worldY": -1, "worldDepth": 1, "pxWid": 200, "pxHei": 80,
     "layerInstances": null, "externalRelPath": "a/Hall.ldtkl"}]}"#;

const HALL: &str = r#"{"layerInstances": [
  {"__identifier": "Cameras", "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "entityInstances": [
    {"__identifier": "CameraZone", "iid": "e1", "px": [50, 60], "__pivot": [0.5, 1], "width": 40, "height": 30,
     "fieldInstances": [
       {"__identifier": "at", "__value": {"cx": 1, "cy": 2}}, {"__identifier": "tags", "__value": ["a", "b"]}]},
    {"__identifier": "CameraZone", "iid": "e2", "px": [0, 0], "__pivot": [0, 0], "width": 5, "height": 6,
     "fieldInstances": [{"__identifier": "name", "__value": "vault"}]}]}]}"#;

const FILES: [(&str, &str); 2] = [("a.ldtk", PROJECT), ("a/Hall.ldtkl", HALL)];

#[test]
fn each_level_is_a_place_with_its_fields() {
    let level = load(&FILES, all()).unwrap();
    assert_eq!(names(&level), ["Gate", "Hall"]);
    assert_eq!(rects(&level), [rect(0.0, 0.0, 100.0, 50.0), rect(100.0, 0.0, 200.0, 80.0)]);
    assert_eq!(level.bounds(), Some(rect(0.0, 0.0, 300.0, 80.0)));
    assert_eq!(level.places()[0].properties, Data::new().with("shot", "wide"));
}

#[test]
fn a_level_or_a_depth_narrows_the_world_without_moving_it() {
    for query in [all().level("Hall"), all().depth(1)] {
        let level = load(&FILES, query).unwrap();
        assert_eq!(names(&level), ["Hall"]);
        assert_eq!(level.bounds(), Some(rect(100.0, 0.0, 200.0, 80.0)));
    }
}

#[test]
fn entities_take_their_levels_position_their_layers_offset_and_their_pivot() {
    let level = load(&FILES, all().entity("CameraZone")).unwrap();
    assert_eq!(names(&level), ["CameraZone#e1", "vault"]);
    assert_eq!(rects(&level), [rect(133.0, 28.0, 40.0, 30.0), rect(103.0, -2.0, 5.0, 6.0)]);
    let fields = Data::new().with("at.cx", 1).with("at.cy", 2).with("tags.1", "a");
    assert_eq!(level.places()[0].properties, fields.with("tags.2", "b"));
    assert_eq!(level.places()[0].description, r#"entity "CameraZone" at 50,60 in level "Hall""#);
    assert_eq!(file_names(level.files()), ["a.ldtk", "Hall.ldtkl"]);
    assert_eq!(load(&FILES, all().layer("Cameras")).unwrap().places(), level.places());
}

#[test]
fn a_definition_gives_an_entity_what_it_lacks() {
    let level = load(&FILES, all().entity("Ring")).unwrap();
    assert_eq!(
        level.places()[0].shape,
        PlaceShape::Circle { center: Vec2::new(10.0, 20.0), radius: 4.0 }
    );
    assert_eq!(load(&FILES, all().entity("Unused")).unwrap().places(), []);
}

#[test]
fn an_ellipse_is_a_boxed_polygon() {
    let oval = PROJECT.replace(r#""width": 8"#, r#""width": 16"#);
    let level = load(&[("a.ldtk", &oval), FILES[1]], all().entity("Ring")).unwrap();
    let place = &level.places()[0];
    assert!(place.boxed && matches!(place.shape, PlaceShape::Polygon(_)));
    for query in [all(), all().entity("Ring"), all().entity("CameraZone")] {
        assert!(load(&FILES, query).unwrap().places().iter().all(|place| !place.boxed));
    }
}

#[test]
fn what_is_missing_is_named_beside_what_there_is() {
    for (query, expected) in [
        (
            all().entity("camera_zone"),
            r#"there is no entity "camera_zone"; did you mean "CameraZone"? The choices are "CameraZone", "Unused", "Ring""#,
        ),
        (all().layer("x"), r#"there is no entity layer "x". The choices are "Things", "Cameras""#),
        (all().level("x"), r#"there is no level "x". The choices are "Gate", "Hall""#),
        (all().world("x"), r#"there is no world "x". The choices are "World""#),
        (all().depth(2), "no level is at depth 2; there are [0, 1]"),
    ] {
        assert_eq!(load(&FILES, query).unwrap_err().message(), expected);
    }
    let error = load(&FILES[..1], all().entity("Ring")).unwrap_err();
    assert!(error.message().contains(r#"needed by level "Hall""#), "{error}");
    assert_eq!(file_names(error.files()), ["a.ldtk", "Hall.ldtkl"]);
}

#[test]
fn a_null_item_is_left_out_and_a_point_is_in_the_middle_of_its_cell() {
    let hall = HALL.replace(r#"["a", "b"]"#, r#"[null, "b"], "__type": "Array<LocalEnum.Tag>""#);
    let hall = hall.replace(r#""Cameras","#, r#""Cameras", "__gridSize": 16,"#);
    let level = load(&[FILES[0], ("a/Hall.ldtkl", &hall)], all().entity("CameraZone")).unwrap();
    let object = &level.objects()[0];
    assert_eq!(
        (object.position, object.layer.as_deref()),
        (Vec2::new(153.0, 58.0), Some("Cameras"))
    );
    assert_eq!(level.places()[0].properties.text("tags.1"), Some("b"));
    assert_eq!(
        object.properties.get("tags"),
        Some(&Property::List(vec![Property::Enum("b".into())]))
    );
    let Some(Property::Point { position, .. }) = object.properties.get("at") else { panic!() };
    assert_eq!(*position, Vec2::new(103.0 + 1.5 * 16.0, -2.0 + 2.5 * 16.0));
}

#[test]
fn stacked_levels_that_overlap_load_with_a_warning() {
    let warnings = |x: i32, depth: i32, query| {
        let project = format!(
            r#"{{"levels": [{{"identifier": "Yard", "pxWid": 100, "pxHei": 50}},
            {{"identifier": "Cellar", "worldX": {x}, "worldDepth": {depth}, "pxWid": 9, "pxHei": 9}}]}}"#
        );
        load(&[("a.ldtk", &project)], query).unwrap().warnings().concat()
    };
    let expected =
        r#"a.ldtk: the levels "Yard" (depth 0) and "Cellar" (depth -1) overlap; set `depth`"#;
    assert!(warnings(99, -1, all()).contains(expected));
    assert_eq!(
        [warnings(100, -1, all()), warnings(99, 0, all()), warnings(99, -1, all().depth(0))],
        [""; 3]
    );
}
