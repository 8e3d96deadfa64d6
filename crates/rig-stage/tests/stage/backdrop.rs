//! A level's art, painted.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rig_core::{Rect, Rig, Vec2, View};
use rig_lua::{Loader, Policy};
use rig_stage::{Backdrop, Page, PictureKind, Scenario};
use tempfile::TempDir;
use tiny_skia::{IntSize, Pixmap};

const RED: [u8; 4] = [200, 0, 0, 255];
const GREEN: [u8; 4] = [0, 200, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const GOLD: [u8; 4] = [200, 200, 0, 255];

/// A folder with a scenario, its policy's level, and a tile that is red and green over blue and gold.
fn level(layers: &str, policy: &str, scenario: &str) -> (TempDir, Scenario) {
    let folder = tempfile::tempdir().unwrap();
    let tile = Pixmap::from_vec([RED, GREEN, BLUE, GOLD].concat(), IntSize::from_wh(2, 2).unwrap());
    tile.unwrap().save_png(folder.path().join("tile.png")).unwrap();
    let map = format!(
        r#"<map width="200" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tile.png"/></tileset>{layers}</map>"#
    );
    fs::write(folder.path().join("a.tmx"), map).unwrap();
    let lua = format!(
        "local level = rig.level('a.tmx', {{ scale = 10 }})
        return rig.scenario {{ duration = 1, subjects = {{ {{ x = 10, y = 10 }} }}, {scenario}
          policy = rig.policy {{ {policy} shots = {{ main = {{ zoom = {{ height = 30 }} }} }} }} }}"
    );
    fs::write(folder.path().join("a_test.lua"), lua).unwrap();
    let scenario = Scenario::load(folder.path().join("a_test.lua")).unwrap().remove(0);
    (folder, scenario)
}

fn layer(attributes: &str, cells: &[u32]) -> String {
    let cells: Vec<_> = (0..200).map(|at| cells.get(at).unwrap_or(&0).to_string()).collect();
    let cells = cells.join(",");
    format!(
        r#"<layer width="200" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn backdrop(scenario: &Scenario) -> Backdrop {
    scenario.start(&scenario.cases()[0]).unwrap().backdrop()
}

/// A view with these pixels to a unit.
fn view(seen: Rect, scale: f32) -> View {
    let mut view = Rig::default().view();
    (view.center, view.height, view.screen) = (seen.center(), seen.size().y, seen.size() * scale);
    view
}

/// The front page's colour at a point of the world, with the view's centre at `eye`.
fn colour(backdrop: &Backdrop, at: [f32; 2], eye: Vec2) -> Option<[u8; 4]> {
    let pages = backdrop.pages(&Rig::default(), &view(Rect::around(eye, [1e4, 1e4]), 100.0));
    let page = pages.into_iter().rfind(|page| page.shown().contains(at))?;
    let [first, last] = page.corners();
    let pixel = (Vec2::from(at) - first) / (last - first) * Page::SIDE as f32;
    Some(page.pixels().as_chunks().0[pixel.y as usize * Page::SIDE + pixel.x as usize])
}

/// Those of the 20 by 20 square from x, with y `down` or up, in reading order.
fn quarters(backdrop: &Backdrop, x: f32, down: f32) -> [[u8; 4]; 4] {
    let at = |[across, y]: [f32; 2]| colour(backdrop, [x + across, y * down], Vec2::ZERO).unwrap();
    [[5.0, 5.0], [15.0, 5.0], [5.0, 15.0], [15.0, 15.0]].map(at)
}

#[test]
fn tiles_are_flipped_and_upright_whichever_way_y_points() {
    let cells = [0, 0b100, 0b010, 0b001, 0b101].map(|flips: u32| flips << 29 | 1);
    for (policy, down) in [("y_axis = 'down',", 1.0), ("y_axis = 'up',", -1.0)] {
        let (_folder, scenario) = level(&layer("", &cells), policy, "");
        let backdrop = backdrop(&scenario);
        let expected = [
            [RED, GREEN, BLUE, GOLD],
            [GREEN, RED, GOLD, BLUE],
            [BLUE, GOLD, RED, GREEN],
            [RED, BLUE, GREEN, GOLD],
            // Tiled writes these two flips for a quarter turn clockwise.
            [BLUE, RED, GOLD, GREEN],
        ];
        assert_eq!([0.0, 20.0, 40.0, 60.0, 80.0].map(|x| quarters(&backdrop, x, down)), expected);
        let first = backdrop.solids()[0].boxes[0];
        assert_eq!(first, Rect::around([10.0, 10.0 * down], [20.0, 20.0]));
    }
}

#[test]
fn a_tile_across_two_pages_is_whole_and_parallax_moves_it() {
    let mut cells = [0; 128];
    cells[127] = 1;
    let layer = layer(r#"offsetx="1" opacity="0.5" parallaxx="0.25""#, &cells);
    let (_folder, scenario) = level(&layer, "y_axis = 'down',", "");
    let backdrop = backdrop(&scenario);
    for eye in [0.0, 400.0] {
        let at = |x: f32| colour(&backdrop, [x + 0.75 * eye, 5.0], Vec2::X * eye).unwrap();
        assert_eq!([at(2555.0), at(2565.0)], [[100, 0, 0, 128], [0, 100, 0, 128]]);
    }
}

#[test]
fn a_scenarios_image_takes_the_levels_place() {
    for (policy, keys) in [
        ("bounds = { x = { 0, 20 }, y = { -20, 0 } },", "backdrop = 'tile.png',"),
        ("", "backdrop = { image = 'tile.png', area = { x = { 0, 20 }, y = { -20, 0 } } },"),
    ] {
        let (_folder, scenario) = level(&layer("", &[1 << 31 | 1; 9]), policy, keys);
        assert_eq!(quarters(&backdrop(&scenario), 0.0, -1.0), [RED, GREEN, BLUE, GOLD]);
        assert_eq!(backdrop(&scenario).solids()[0].boxes.len(), 9);
        let is_tile = |file: &&PathBuf| file.ends_with("tile.png");
        assert_eq!(
            backdrop(&scenario).files().iter().filter(is_tile).count(),
            1,
            "read for the level too"
        );
    }
    let (_folder, scenario) = level("", "", "backdrop = 'tile.png',");
    assert!(backdrop(&scenario).notes()[0].contains("give it an `area`"));
}

#[test]
fn an_image_that_cannot_be_used_is_one_note() {
    // A BMP's header alone, which promises 60,000 pixels a side.
    let numbers = [0, 0, 54, 40, 60_000, 60_000, 24 << 16 | 1, 0, 0, 0, 0, 0, 0_u32];
    let vast = [&b"BM"[..], numbers.map(u32::to_le_bytes).as_flattened()].concat();
    let cases = [
        (Some(&vast[..]), "60000 by 60000"),
        (Some(b"GIF89a"), "not a PNG"),
        (None, "no such file"),
    ];
    for (bytes, cause) in cases {
        let (folder, scenario) = level(&layer("", &[1; 9]), "", "");
        let file = folder.path().join("tile.png");
        bytes.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();
        let backdrop = backdrop(&scenario);
        assert!(
            matches!(backdrop.notes(), [note] if note.contains(cause)),
            "{:?}",
            backdrop.notes()
        );
        assert!(!backdrop.is_empty() && backdrop.files().contains(&file));
    }
}

#[test]
fn a_picture_shows_the_art() {
    let (_folder, scenario) = level(&layer("", &[1; 9]), "y_axis = 'down',", "");
    let case = &scenario.cases()[0];
    let picture = scenario.picture(case, &scenario.play(case).unwrap(), PictureKind::Png).unwrap();
    let sheet = Pixmap::decode_png(&picture.encode()).unwrap();
    let count = |colour| sheet.data().as_chunks().0.iter().filter(|it| **it == colour).count();
    assert!([RED, GREEN, BLUE, GOLD].map(count).iter().all(|count| *count > 10_000));
}

#[test]
fn the_rooms_camera_has_its_art_built_in() {
    let backdrop = backdrop(&Scenario::built_in("rooms").unwrap()[0]);
    assert_eq!((backdrop.notes(), backdrop.files()), (&[][..], &[][..]));
    let whole = Rect::new(0.0..2720.0, 0.0..928.0);
    // At 8 pixels to one, its planes take two pages each.
    assert_eq!(backdrop.pages(&Rig::default(), &view(whole, 0.125)).len(), 6);
}

#[test]
fn the_art_follows_a_shift_of_the_origin_and_goes_on_past_a_seam() {
    let policy = "y_axis = 'down', wrap = { x = { 0, 100 } },";
    let script = "script = function(stage) stage:shift_origin { x = -1000, y = 0 } end,";
    let (_folder, scenario) = level(&layer("", &[1; 9]), policy, script);
    let (backdrop, mut take) = (backdrop(&scenario), scenario.start(&scenario.cases()[0]).unwrap());
    take.step();
    let seen = view(Rect::new(-910.0..-880.0, 0.0..20.0), 1.0);
    let pages = backdrop.pages(take.step().unwrap().rig(), &seen);
    let places: Vec<_> =
        pages.iter().map(|it| [it.corners()[0].x, it.shown().min.x, it.shown().max.x]).collect();
    assert_eq!(places, [[-1000.0, -910.0, -900.0], [-900.0, -900.0, -880.0]]);
}

#[test]
fn a_games_own_files_give_art_when_embedded_or_read_by_the_game() {
    let (folder, _) = level(&layer("", &[1]), "", "");
    let policy = "rig.level('a.tmx', { scale = 10 }) return rig.policy { shots = { main = {} } }";
    let root = folder.path().to_owned();
    let read = move |path: &Path| fs::read(root.join(path.strip_prefix("pack").unwrap()));
    let embed = |loader: Loader, path| loader.embed(path, read(Path::new(path)).unwrap());
    let embedded = ["pack/a.tmx", "pack/tile.png"].into_iter().fold(Policy::loader(), embed);
    for loader in [embedded, Policy::loader().read_with(read)] {
        let backdrop = Backdrop::of_policy(&loader.load_source("pack/camera.lua", policy).unwrap());
        assert_eq!((backdrop.notes(), backdrop.files()), (&[][..], &[][..]));
        assert_eq!(quarters(&backdrop, 0.0, -1.0), [RED, GREEN, BLUE, GOLD]);
    }
}

#[test]
fn a_sprite_shows_its_frame_upright_and_faces_its_way() {
    let cases = [
        ("up", "", [RED, GREEN, BLUE, GOLD]),
        ("down", "facing = -1", [GREEN, RED, GOLD, BLUE]),
        ("up", "frame = 2", [GOLD, GOLD, RED, RED]),
        ("up", "frame = 3", [RED, GREEN, BLUE, GOLD]),
    ];
    for (y_axis, data, expected) in cases {
        let folder = tempfile::tempdir().unwrap();
        let pixels = [RED, GREEN, GOLD, GOLD, BLUE, GOLD, RED, RED].concat();
        let frames = Pixmap::from_vec(pixels, IntSize::from_wh(4, 2).unwrap()).unwrap();
        frames.save_png(folder.path().join("hero.png")).unwrap();
        let lua = format!(
            "return rig.scenario {{ duration = 0, sprites = {{ hero = 'hero.png', cat = 'lost.png' }},
              subjects = {{ hero = {{ width = 2, height = 10, data = {{ {data} }} }} }},
              policy = rig.policy {{ y_axis = '{y_axis}', shots = {{ a = {{ zoom = {{ height = 20 }} }} }} }} }}"
        );
        fs::write(folder.path().join("a.lua"), lua).unwrap();
        let scenario = Scenario::load(folder.path().join("a.lua")).unwrap().remove(0);
        let (case, outcome) = (&scenario.cases()[0], scenario.play(&scenario.cases()[0]).unwrap());
        let mut picture = scenario.picture(case, &outcome, PictureKind::Png).unwrap();
        picture.set_player_view(true);
        assert!(matches!(picture.backdrop().notes(), [note] if note.contains("lost.png")));

        let sheet = Pixmap::decode_png(&picture.encode()).unwrap();
        let (pixels, width) = (sheet.data().as_chunks::<4>().0, sheet.width() as usize);
        let drawn = (0..pixels.len()).filter(|at| expected.contains(&pixels[*at]));
        let drawn =
            Rect::enclosing(drawn.map(|at| Vec2::new((at % width) as f32, (at / width) as f32)));
        // It is half as high as a screen of 464 by 261.
        assert!(drawn.size().abs_diff_eq(Vec2::splat(130.0), 1.5), "{drawn:?}");
        let [a, b, d, c] = drawn.corners().map(|at| pixels[at.y as usize * width + at.x as usize]);
        assert_eq!([a, b, c, d], expected, "{data}");
    }
}
