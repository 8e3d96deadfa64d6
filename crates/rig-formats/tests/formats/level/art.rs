//! Where tiles and images go, by the editors' own rules.

use std::path::Path;

use rig_core::{Rect, Vec2};
use rig_formats::{Art, Paint, Sprite};

use super::{all, rect, written};
use crate::shared;

/// The images called `tiles.png`, `tree.png` and `sky.png` are numbers 0, 1 and 2. There are no others.
fn open(path: &Path) -> Result<(usize, Vec2), String> {
    let known =
        [("tiles.png", [56.0, 38.0]), ("tree.png", [20.0, 48.0]), ("sky.png", [40.0, 10.0])];
    let number = known.iter().position(|(name, _)| path.ends_with(name)).ok_or("it is lost")?;
    Ok((number, known[number].1.into()))
}

fn art(files: &[(&str, &str)]) -> Art {
    Art::load(written(files).path().join(files[0].0), &all(), open)
}

/// A map of 3 by 2 tiles. Its first tileset has three columns, a margin of 2 and a spacing of 2.
fn map(attributes: &str, layers: &str) -> Art {
    let text = format!(
        r#"<map width="3" height="2" tilewidth="16" tileheight="16" {attributes}>
        <tileset firstgid="1" tilewidth="16" tileheight="16" margin="2" spacing="2"><image source="tiles.png"/></tileset>
        <tileset firstgid="7" source="sets/trees.tsx"/><tileset firstgid="9" source="lost.tsx"/>{layers}</map>"#
    );
    let trees = r#"<tileset><tileoffset x="-2" y="1"/><tile id="1"><image source="../tree.png"/></tile></tileset>"#;
    art(&[("a.tmx", &text), ("sets/trees.tsx", trees)])
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer width="3" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn sprites(art: &Art) -> Vec<Sprite> {
    art.planes.iter().flat_map(|plane| plane.sprites.clone()).collect()
}

fn places(art: &Art) -> Vec<Rect> {
    sprites(art).iter().map(|sprite| sprite.place).collect()
}

fn tile(x: f32, y: f32, flips: [bool; 3]) -> Paint {
    Paint::Image { image: 0, part: rect(x, y, 16.0, 16.0), flips }
}

#[test]
fn a_tile_is_cut_from_its_sheet_and_flipped_by_its_high_bits() {
    let (across, down, diagonal) = (1_u32 << 31, 1_u32 << 30, 1_u32 << 29);
    let cells = format!("1,0,{},{},0,{}", 3 | across, 4 | down, 6 | diagonal | across);
    let art = map("", &layer("", &cells));
    let paints: Vec<_> = sprites(&art).iter().map(|sprite| sprite.paint).collect();
    let expected = [
        tile(2.0, 2.0, [false; 3]),
        tile(38.0, 2.0, [false, true, false]),
        tile(2.0, 20.0, [false, false, true]),
        tile(38.0, 20.0, [true, true, false]),
    ];
    assert_eq!(paints, expected);
    assert_eq!(places(&art)[3], rect(32.0, 16.0, 16.0, 16.0));
    assert!(art.notes.is_empty(), "a tileset that no tile needs was read: {:?}", art.notes);
}

#[test]
fn json_gives_the_same_as_xml() {
    let json = r##"{ "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "backgroundcolor": "#80102030",
      "tilesets": [{ "firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16, "margin": 2, "spacing": 2 }],
      "layers": [{ "type": "tilelayer", "name": "a", "width": 3, "height": 2, "opacity": 0.5, "offsetx": 3, "visible": true,
                   "encoding": "base64", "data": "AQAAAAAAAAAAAAAAAAAAAAUAAIAAAAAA" }] }"##;
    let layer = layer(r#"name="a" opacity="0.5" offsetx="3""#, "1,0,0,0,2147483653,0");
    let (json, xml) = (art(&[("a.tmj", json)]), map(r##"backgroundcolor="#80102030""##, &layer));
    assert_eq!(sprites(&json)[0].paint, Paint::Colour([0x10, 0x20, 0x30, 0x80]));
    assert_eq!(sprites(&json).len(), 3);
    assert_eq!((json.planes, json.solids), (xml.planes, xml.solids));
}

#[test]
fn a_large_tile_stands_on_the_foot_of_its_cell() {
    let art = map("", &layer("", "0,0,0,0,8,0"));
    assert_eq!(places(&art), [rect(16.0 - 2.0, 32.0 - 48.0 + 1.0, 20.0, 48.0)]);
}

#[test]
fn a_tile_that_fits_its_cell_may_keep_its_shape_and_a_path_may_have_backslashes() {
    let text = format!(
        r#"<map width="3" height="2" tilewidth="24" tileheight="24">
        <tileset firstgid="1" source="sets\trees.tsx"/>{}</map>"#,
        layer("", "1,0,0,0,0,0")
    );
    let trees = r#"<tileset tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="0"><image source="..\tree.png"/></tile></tileset>"#;
    let art = art(&[("a.tmx", &text), ("sets/trees.tsx", trees)]);
    assert_eq!((places(&art), art.notes), (vec![rect(7.0, 0.0, 10.0, 24.0)], vec![]));
}

#[test]
fn tiles_past_the_end_of_their_sheet_are_one_note() {
    let text = format!(
        r#"<map width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>{}</map>"#,
        layer("", "1,7,8,0,0,0")
    );
    let notes = art(&[("a.tmx", &text)]).notes;
    assert!(
        matches!(&notes[..], [note] if note.contains("tiles.png: some tiles lie outside")),
        "{notes:?}"
    );
}

#[test]
fn groups_add_offsets_and_multiply_opacity_and_parallax() {
    let inner = layer(r#"offsetx="1" opacity="0.5" parallaxx="0.5""#, "1,0,0,0,0,0");
    let group =
        format!(r#"<group offsetx="4" offsety="2" opacity="0.5" parallaxx="0.5">{inner}</group>"#);
    let art = map(r#"parallaxoriginx="100""#, &group);
    assert_eq!((art.planes[0].follows, sprites(&art)[0].opacity), (Vec2::new(0.75, 0.0), 0.25));
    // With the view on the parallax origin, it is moved by the offsets alone.
    assert_eq!(places(&art)[0].min + art.planes[0].follows * 100.0, Vec2::new(5.0, 2.0));
    assert!(art.solids.is_empty());
}

#[test]
fn a_hidden_layer_is_solid_but_not_drawn() {
    let boxes = r#"<objectgroup name="walls"><object x="1" y="2" width="3" height="4"/>
        <object x="1" y="2" width="3" height="4"><ellipse/></object></objectgroup>"#;
    let art = map("", &(layer(r#"name="ground" visible="0""#, "0,1,0,0,0,0") + boxes));
    assert!(art.planes.is_empty());
    let solids: Vec<_> = art.solids.iter().map(|it| (it.name.as_str(), &it.boxes[..])).collect();
    let expected = [[rect(16.0, 0.0, 16.0, 16.0)], [rect(1.0, 2.0, 3.0, 4.0)]];
    assert_eq!(solids, [("ground", &expected[0][..]), ("walls", &expected[1][..])]);
}

#[test]
fn an_image_that_repeats_covers_the_map() {
    let art = map(
        "",
        r#"<imagelayer offsetx="5" offsety="7" repeatx="1"><image source="sky.png"/></imagelayer>"#,
    );
    assert_eq!(places(&art), [rect(5.0 - 40.0, 7.0, 3.0 * 40.0, 10.0)]);
    assert_eq!(art.planes[0].window, rect(0.0, 0.0, 48.0, 32.0));
}

#[test]
fn tiles_are_drawn_in_the_maps_order() {
    let corners = |attributes| {
        let places = places(&map(attributes, &layer("", "1,1,0,1,0,0")));
        places.iter().map(|place| place.min.to_array()).collect::<Vec<_>>()
    };
    assert_eq!(corners(""), [[0.0, 0.0], [16.0, 0.0], [0.0, 16.0]]);
    assert_eq!(corners(r#"renderorder="left-up""#), [[0.0, 16.0], [16.0, 0.0], [0.0, 0.0]]);
    // The first column is half a tile lower than the second.
    let staggered = r#"orientation="staggered" staggeraxis="x" staggerindex="even""#;
    assert_eq!(corners(staggered), [[8.0, 0.0], [0.0, 8.0], [0.0, 24.0]]);
}

#[test]
fn whatever_is_missing_is_one_note() {
    let lost = r#"<imagelayer><image source="lost.png"/></imagelayer>"#;
    let packed = r#"<layer name="z" width="3" height="2"><data encoding="base64" compression="zstd">AA==</data></layer>"#;
    let art = map("", &[&layer("", "9,10,0,0,0,1"), lost, lost, packed].concat());
    assert_eq!(art.notes.len(), 3, "{:?}", art.notes);
    for (note, cause) in art.notes.iter().zip(["lost.tsx", "lost.png: it is lost", "layer \"z\""]) {
        assert!(note.contains(cause), "{note}");
    }
    let is_plain = |sprite: &Sprite| matches!(sprite.paint, Paint::Colour(_));
    assert_eq!(sprites(&art).iter().map(is_plain).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_worlds_maps_are_drawn_where_it_puts_them() {
    let world = r#"{ "maps": [{ "fileName": "a.tmx", "x": 0, "y": 0 }, { "fileName": "a.tmx", "x": 48, "y": -8 }] }"#;
    let map = format!(
        r#"<map width="3" height="2" tilewidth="16" tileheight="16">{}</map>"#,
        layer(r#"name="a""#, "1,0,0,0,0,0")
    );
    let art = art(&[("all.world", world), ("a.tmx", &map)]);
    assert_eq!(places(&art), [rect(0.0, 0.0, 16.0, 16.0), rect(48.0, -8.0, 16.0, 16.0)]);
    assert_eq!(art.solids[0].boxes, places(&art));
}

/// One level at (100, 200), with an IntGrid that has an auto-layer, over a layer with parallax.
fn project(image: &str, scales: bool) -> Art {
    let text = format!(
        r##"{{ "defs": {{ "tilesets": [{{ "uid": 5, "tileGridSize": 16 }}], "layers": [
          {{ "identifier": "Ground", "intGridValues": [{{ "value": 2, "identifier": "dirt", "color": "#804020" }}] }},
          {{ "identifier": "Far", "parallaxFactorX": 0.5, "parallaxScaling": {scales} }}] }},
        "levels": [{{ "identifier": "A", "worldX": 100, "worldY": 200, "pxWid": 32, "pxHei": 16, "__bgColor": "#010203",
          "layerInstances": [
            {{ "__identifier": "Ground", "__cWid": 2, "__gridSize": 16, "__opacity": 0.5, "__pxTotalOffsetY": 3,
               "__tilesetDefUid": 5, "__tilesetRelPath": "{image}", "intGridCsv": [0, 2],
               "autoLayerTiles": [{{ "px": [16, 0], "src": [20, 2], "f": 2, "a": 0.5 }}] }},
            {{ "__identifier": "Far", "__gridSize": 16, "__tilesetDefUid": 5, "__tilesetRelPath": "tiles.png",
               "gridTiles": [{{ "px": [16, 0], "src": [2, 2], "f": 1 }}] }}] }}] }}"##
    );
    art(&[("a.ldtk", &text)])
}

#[test]
fn ldtk_layers_are_drawn_from_the_last_to_the_first() {
    let art = project("tiles.png", false);
    let [back, far, ground] = sprites(&art)[..] else { panic!("{art:?}") };
    assert_eq!(
        (back.place, back.paint),
        (rect(100.0, 200.0, 32.0, 16.0), Paint::Colour([1, 2, 3, 255]))
    );
    assert_eq!((ground.place, ground.opacity), (rect(116.0, 203.0, 16.0, 16.0), 0.25));
    assert_eq!(
        [far.paint, ground.paint],
        [tile(2.0, 2.0, [false, true, false]), tile(20.0, 2.0, [false, false, true])]
    );
    assert_eq!(
        (art.solids[0].name.as_str(), &art.solids[0].boxes[..]),
        ("Ground/dirt", &[ground.place][..])
    );
}

#[test]
fn an_ldtk_layer_with_parallax_is_where_the_editor_shows_it() {
    // The view is on the level's middle, at x = 116. A scaled layer shrinks towards that.
    for (scales, expected) in
        [(false, rect(116.0, 200.0, 16.0, 16.0)), (true, rect(116.0, 200.0, 8.0, 8.0))]
    {
        let plane = &project("tiles.png", scales).planes[1];
        assert_eq!(plane.window, rect(100.0, 200.0, 32.0, 16.0));
        let (place, shift) = (plane.sprites[0].place, plane.follows * Vec2::new(116.0, 208.0));
        assert_eq!(Rect { min: place.min + shift, max: place.max + shift }, expected);
    }
}

#[test]
fn an_int_grid_with_no_art_shows_its_colours() {
    let ground = sprites(&project("lost.png", false))[2];
    assert_eq!((ground.paint, ground.opacity), (Paint::Colour([0x80, 0x40, 0x20, 255]), 0.5));
}

#[test]
fn real_levels_are_drawn_without_their_tilesets() {
    for (name, layer) in
        [("toad-level0.tmx", "background"), ("ldtk-platformer.ldtk", "Collisions/dirt")]
    {
        let Some(path) = shared(&format!("levels/{name}")) else { return };
        let art = Art::load(&path, &all(), open);
        assert_eq!(art.notes.len(), 1, "{:?}", art.notes);
        let drawn = places(&art);
        let solids = art.solids.iter().find(|solids| solids.name == layer).unwrap();
        assert!(solids.boxes.iter().step_by(50).all(|place| drawn.contains(place)));
    }
}
