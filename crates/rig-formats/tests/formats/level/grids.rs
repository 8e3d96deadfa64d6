//! The expected values are worked out from the formulas of Tiled's own renderers.

use rig_core::{Rect, Vec2};
use rig_formats::{Level, PlaceShape};

use super::{all, load, rect};

fn map(attributes: &str, [width, height, tile_width, tile_height]: [u32; 4], body: &str) -> Level {
    let text = format!(
        r#"<map {attributes} width="{width}" height="{height}" tilewidth="{tile_width}"
        tileheight="{tile_height}">{body}</map>"#
    );
    load(&[("a.tmx", &text)], all()).unwrap()
}

#[test]
fn odd_sizes_are_halved_in_whole_pixels() {
    let size = |attributes, sizes| map(attributes, sizes, "").bounds().unwrap().max.to_array();
    // Tiles count as 32 by 16: five columns and a shift, and three rows 8 apart.
    assert_eq!(size(r#"orientation="staggered""#, [5, 3, 33, 17]), [176.0, 32.0]);
    assert_eq!(size(r#"orientation="staggered""#, [5, 1, 32, 16]), [160.0, 16.0]);
    // The slopes are (32 - 15) / 2 = 8 long, so lines are 23 apart.
    let hexagonal = r#"orientation="hexagonal" hexsidelength="15" staggerindex="even""#;
    assert_eq!(size(hexagonal, [5, 3, 29, 32]), [5.0 * 28.0 + 14.0, 3.0 * 23.0 + 8.0]);
    let sideways = format!(r#"{hexagonal} staggeraxis="x""#);
    assert_eq!(size(&sideways, [5, 3, 32, 29]), [5.0 * 23.0 + 8.0, 3.0 * 28.0 + 14.0]);
}

#[test]
fn an_isometric_map_is_read_as_it_looks() {
    let objects = r#"<objectgroup offsetx="1">
        <object x="32" width="64" height="32"/>
        <object x="32" y="32" gid="1" width="10" height="20"/>
        <object rotation="90"><polyline points="0,0 32,0"/></object></objectgroup>"#;
    let level = map(r#"orientation="isometric""#, [6, 4, 64, 32], objects);
    assert_eq!(level.bounds(), Some(rect(0.0, 0.0, 320.0, 160.0)));
    // The top corner is at x = 4 * 32. A tile along x is (32, 16), and along y (-32, 16).
    let diamond = [[161.0, 16.0], [225.0, 48.0], [193.0, 64.0], [129.0, 32.0]];
    assert_eq!(level.places()[0].shape, PlaceShape::Polygon(diamond.map(Vec2::from).into()));
    // A tile stands upright on the middle of its base.
    assert_eq!(level.places()[1].shape, PlaceShape::Rect(rect(124.0, 12.0, 10.0, 20.0)));
    // A turn is on screen.
    assert_eq!(level.objects()[2].points, [[129.0, 0.0], [113.0, 32.0]].map(Vec2::from));
}

fn infinite(attributes: &str, encoding: &str, cells: &str) -> Option<Rect> {
    let chunk = format!(r#"<chunk x="-4" y="2" width="4" height="2">{cells}</chunk>"#);
    let layer = format!("<layer><data {encoding}>{chunk}</data></layer>");
    map(&format!(r#"infinite="1" {attributes}"#), [1, 1, 10, 10], &layer).bounds()
}

#[test]
fn an_infinite_map_ends_at_its_tiles() {
    // Each has tiles in columns -3 and -2 of row 3.
    let tiles = Some(rect(-30.0, 30.0, 20.0, 10.0));
    let (csv, zlib) = ("\n0,0,0,0,\n0,7,7,0\n", "eJxjYMAE7FAMAgAArAAP");
    for (encoding, cells) in [
        (r#"encoding="csv""#, csv),
        ("", r#"<tile/><tile/><tile/><tile/><tile/><tile gid="7"/><tile gid="7"/><tile/>"#),
        (r#"encoding="base64""#, "\n AAAAAAAAAAAAAAAAAAAAAAAAAAAHAAAABwAAAAAAAAA=\n"),
        (r#"encoding="base64" compression="zlib""#, zlib),
        (r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAACA2NgwATsUAwCADu1V2cgAAAA"),
    ] {
        assert_eq!(infinite("", encoding, cells), tiles, "{encoding}");
    }
    for data in ["[0, 0, 0, 0, 0, 7, 7, 0]".into(), format!("{zlib:?}")] {
        let json = format!(
            r#"{{"infinite": true, "width": 1, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [
            {{"compression": "zlib", "chunks": [{{"x": -4, "y": 2, "width": 4, "height": 2, "data": {data}}}]}}]}}"#
        );
        assert_eq!(load(&[("a.tmj", &json)], all()).unwrap().bounds(), tiles);
    }
    // Row 3 is odd, so it is shifted by half a tile.
    let staggered = infinite(r#"orientation="staggered""#, r#"encoding="csv""#, csv);
    assert_eq!(staggered, Some(rect(-25.0, 15.0, 20.0, 10.0)));
    assert_eq!(infinite("", r#"encoding="csv""#, "0,0,0,0,0,0,0,0"), None);
    let unread = infinite("", r#"encoding="base64" compression="zstd""#, "AAAA");
    assert_eq!(unread, Some(rect(-40.0, 20.0, 40.0, 20.0)));
}
