//! Levels saved by the editors: Iain Ballard's "toad" map, and two of LDtk's samples by Sébastien
//! Benard.

use rig_core::{Data, Rect};
use rig_formats::Level;

use super::{all, names, rect, rects};
use crate::shared;

#[test]
fn an_infinite_map_with_a_hidden_layer() {
    let Some(path) = shared("levels/toad-level0.tmx") else { return };
    let level = Level::load(path, &all().layer("camera_zones")).unwrap();
    assert_eq!(names(&level), [23, 43, 63, 90].map(|id| format!("camera_zones#{id}")));
    let expected = [
        rect(-256.0, -80.0, 768.0, 336.0),
        rect(768.0, -80.0, 752.0, 400.0),
        rect(1732.0, -76.0, 376.0, 332.0),
        rect(2320.0, -52.0, 560.0, 276.0),
    ];
    assert_eq!(rects(&level), expected);
    assert_eq!(level.places()[1].properties, Data::new().with("color", "#ff000000"));
    // The tiles are in columns -16 to 179 and rows -10 to 19. Walls reach further left and down.
    assert_eq!(level.bounds(), Some(Rect::new(-272.0..2880.0, -160.0..360.0)));
}

#[test]
fn a_free_layout() {
    let Some(path) = shared("levels/ldtk-platformer.ldtk") else { return };
    let level = Level::load(&path, &all()).unwrap();
    assert_eq!(names(&level), ["Your_typical_2D_platformer", "Top", "Bottom", "World_Level_3"]);
    let expected = [
        rect(0.0, 0.0, 848.0, 336.0),
        rect(352.0, -352.0, 672.0, 352.0),
        rect(80.0, 336.0, 464.0, 256.0),
        rect(848.0, 0.0, 304.0, 320.0),
    ];
    assert_eq!(rects(&level), expected);
    assert_eq!(level.bounds(), Some(Rect::new(0.0..1152.0, -352.0..592.0)));

    // The file puts these doors' feet at (680, -128) and (472, -208) in the world.
    let doors = Level::load(&path, &all().entity("Door").level("Top")).unwrap();
    assert_eq!(rects(&doors), [rect(674.0, -192.0, 12.0, 64.0), rect(466.0, -240.0, 12.0, 32.0)]);
    assert_eq!(doors.places()[1].properties, Data::new().with("locked", true));
}

#[test]
fn several_worlds() {
    let Some(path) = shared("levels/ldtk-multi-worlds.ldtk") else { return };
    assert_eq!(
        Level::load(&path, &all()).unwrap_err().message(),
        r#"there are several worlds; set `world` to one of "Horizontal", "Vertical", "Free2D""#
    );
    let world = |name| Level::load(&path, &all().world(name)).unwrap();
    let row = [0.0, 256.0, 512.0, 768.0, 1024.0].map(|x| rect(x, 0.0, 256.0, 256.0));
    assert_eq!(rects(&world("Horizontal")), row);
    assert_eq!(rects(&world("Vertical")), [0.0, 256.0, 512.0].map(|y| rect(0.0, y, 256.0, 256.0)));
    assert_eq!(rects(&world("Free2D"))[2], rect(1280.0, 512.0, 512.0, 512.0));
    assert_eq!(world("Free2D").bounds(), Some(Rect::new(512.0..1792.0, 0.0..1024.0)));
}
