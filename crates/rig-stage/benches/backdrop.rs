//! Scrubbing through a world's art, beside the same in a world of one room.

use std::fs;

use divan::Bencher;
use rig_core::{Rect, Rig, Vec2};
use rig_lua::Policy;
use rig_stage::{Backdrop, Page, built_in};

/// In tiles of 16 pixels. Each has three full layers.
const ROOM: [usize; 2] = [48, 27];
const ROOMS: [usize; 2] = [1, 60];

fn main() {
    divan::main();
}

fn size() -> Vec2 {
    Vec2::from(ROOM.map(|tiles| tiles as f32 * 16.0))
}

/// They are ten to a row.
fn corner(room: usize) -> Vec2 {
    Vec2::new((room % 10) as f32, (room / 10) as f32) * size()
}

fn world(rooms: usize) -> (tempfile::TempDir, Policy) {
    let (folder, [width, height]) = (tempfile::tempdir().unwrap(), ROOM);
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("tiles.png", built_in::FILES.iter().find(|it| it.0.ends_with("tiles.png")).unwrap().1);
    let cells: Vec<_> = (0..width * height).map(|at| (at % 19 + 1).to_string()).collect();
    let area = format!(r#"width="{width}" height="{height}""#);
    let layers =
        format!(r#"<layer {area}><data encoding="csv">{}</data></layer>"#, cells.join(","));
    let tiles = r#"tilewidth="16" tileheight="16""#;
    let set = format!(r#"<tileset {tiles}><image source="tiles.png"/></tileset>"#);
    write("room.tmx", format!("<map {area} {tiles}>{set}{}</map>", layers.repeat(3)).as_bytes());
    let map = |at: Vec2| format!(r#"{{ "fileName": "room.tmx", "x": {}, "y": {} }}"#, at.x, at.y);
    let maps: Vec<_> = (0..rooms).map(corner).map(map).collect();
    write("all.world", format!(r#"{{ "maps": [{}] }}"#, maps.join(",")).as_bytes());
    let policy =
        "rig.level('all.world') return rig.policy { y_axis = 'down', shots = { main = {} } }";
    write("camera.lua", policy.as_bytes());
    let policy = Policy::load(folder.path().join("camera.lua")).unwrap();
    (folder, policy)
}

/// What finds the pages that cover a part of the world, with so many pixels to a unit.
fn pages() -> impl Fn(&Backdrop, Rect, f32) -> Vec<Page> {
    let rig = Rig::default();
    move |backdrop, seen, scale| {
        let mut view = rig.view();
        (view.center, view.height, view.screen) =
            (seen.center(), seen.size().y, seen.size() * scale);
        backdrop.pages(&rig, &view)
    }
}

/// Times what `work` does with a backdrop of which nothing has been painted.
fn afresh<T>(bencher: Bencher, rooms: usize, work: impl Fn(&Backdrop) -> T) {
    let (_folder, policy) = world(rooms);
    bencher.with_inputs(|| Backdrop::of_policy(&policy)).bench_local_refs(|it| work(it));
}

#[divan::bench(args = ROOMS, sample_count = 10)]
fn loading(bencher: Bencher, rooms: usize) {
    let (_folder, policy) = world(rooms);
    bencher.bench_local(|| Backdrop::of_policy(&policy));
}

#[divan::bench(args = ROOMS, sample_count = 10)]
fn first_sight_of_the_world(bencher: Bencher, rooms: usize) {
    let whole = Rect { min: Vec2::ZERO, max: corner(rooms - 1) + size() };
    let pages = pages();
    afresh(bencher, rooms, |it| pages(it, whole, 500.0 / whole.size().x));
}

#[divan::bench(args = ROOMS, sample_count = 10)]
fn first_sight_of_a_room(bencher: Bencher, rooms: usize) {
    let room = Rect::around(corner(rooms / 2) + size() / 2.0, size());
    let pages = pages();
    afresh(bencher, rooms, |it| pages(it, room, 1.0));
}

#[divan::bench(args = ROOMS)]
fn a_room_that_has_been_seen(bencher: Bencher, rooms: usize) {
    let (_folder, policy) = world(rooms);
    let (backdrop, pages) = (Backdrop::of_policy(&policy), pages());
    let mut order = (0..rooms).cycle().map(|at| Rect::around(corner(at) + size() / 2.0, size()));
    order.by_ref().take(rooms).for_each(|room| _ = pages(&backdrop, room, 1.0));
    bencher.bench_local(|| order.next().map(|room| pages(&backdrop, room, 1.0)));
}
