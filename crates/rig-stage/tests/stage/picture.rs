//! Pictures, decoded and looked at.

use rig_core::{
    Id, Layer, Layout, Move, Name, Rect, Rig, Sequence, Setup, Shape, Shot, Smooth, Split, Subject,
    Vec2, Wrap, YAxis, Zoom,
};
use rig_stage::{Picture, PictureKind, Scenario, scene::Scene};

type Colour = [u8; 3];
const WHITE: Colour = [0xff; 3];
const KEPT: Colour = [0x15, 0x65, 0xd8];
const NOT_KEPT: Colour = [0x68, 0x73, 0x86];
const BOUNDS: Colour = [0x8a, 0x5a, 0x2b];
const ALARM: Colour = [0xd8, 0x1e, 0x2c];
/// Inside the border of a GIF's scene.
const SCENE: Rect = Rect { min: Vec2::new(12.0, 39.0), max: Vec2::new(707.0, 426.0) };

#[derive(Clone)]
struct Image {
    width: usize,
    pixels: Vec<Colour>,
}

impl Image {
    fn of_sheet(picture: &Picture) -> Self {
        let png = tiny_skia::Pixmap::decode_png(&picture.encode()).unwrap();
        let pixels = png.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
        Self { width: png.width() as usize, pixels }
    }

    /// Each frame as a viewer shows it, and its hundredths of a second.
    fn of_gif(picture: &Picture) -> Vec<(Self, u16)> {
        let bytes = picture.encode();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut gif = options.read_info(&bytes[..]).unwrap();
        let (width, height) = (usize::from(gif.width()), usize::from(gif.height()));
        let mut shown = Self { width, pixels: vec![[0; 3]; width * height] };
        let mut frames = Vec::new();
        while let Some(frame) = gif.read_next_frame().unwrap() {
            for (pixel, new) in shown.pixels.iter_mut().zip(frame.buffer.as_chunks::<4>().0) {
                *pixel = if new[3] == 0 { *pixel } else { [new[0], new[1], new[2]] };
            }
            frames.push((shown.clone(), frame.delay));
        }
        frames
    }

    /// The middles of the squares of `side` pixels, within `area`, that are all one colour.
    fn patches(&self, colour: Colour, side: usize, area: Rect) -> Vec<Vec2> {
        let is = |at: usize| self.pixels.get(at) == Some(&colour);
        let solid =
            |at: &usize| (0..side * side).all(|n| is(at + n % side + n / side * self.width));
        let middle =
            |at| Vec2::new((at % self.width) as f32, (at / self.width) as f32) + side as f32 / 2.0;
        (0..self.pixels.len()).filter(solid).map(middle).filter(|at| area.contains(*at)).collect()
    }

    /// The middle of a scene's only dot of this colour.
    fn dot(&self, colour: Colour) -> Vec2 {
        let extent = extent(&self.patches(colour, 4, SCENE));
        assert!(extent.size().abs().max_element() < 5.0, "{extent:?}");
        extent.center()
    }

    /// The part of the scene that is lit.
    fn screen(&self) -> Rect {
        extent(&self.patches(WHITE, 1, SCENE))
    }
}

fn extent(points: &[Vec2]) -> Rect {
    let end = |pick: fn(Vec2, Vec2) -> Vec2| points.iter().copied().reduce(pick).expect("a pixel");
    Rect { min: end(Vec2::min), max: end(Vec2::max) }
}

/// An unsmoothed view of 32 by 18 units, on the hero.
fn setup() -> Setup {
    Shot::new().subjects("hero").zoom(Zoom::height(18.0)).smooth(Smooth::none()).into()
}

fn cast(hero: [f32; 2], other: [f32; 2]) -> [Subject; 2] {
    [Subject::new(1, hero).with_tags("hero"), Subject::new(2, other)]
}

/// Frames 0 to `last`, at 100 a second.
fn film(picture: &mut Picture, setup: Setup, last: u32, cast: impl Fn(u32) -> [Subject; 2]) {
    let mut rig = Rig::new(setup).unwrap();
    for frame in 0..=last {
        rig.step(0.01, cast(frame));
        picture.add_frame(f64::from(frame) / 100.0, &rig);
    }
}

fn gif(setup: Setup, last: u32, cast: impl Fn(u32) -> [Subject; 2]) -> Vec<(Image, u16)> {
    let mut picture = Picture::new(PictureKind::Gif, "test", f64::from(last) / 100.0);
    film(&mut picture, setup, last, cast);
    Image::of_gif(&picture)
}

#[test]
fn subjects_are_drawn_where_the_screen_has_them_whichever_way_y_points() {
    for (y_axis, down) in [(YAxis::Up, 0.25), (YAxis::Down, 0.75)] {
        let frames = gif(setup().y_axis(y_axis), 0, |_| cast([100.0, 50.0], [108.0, 54.5]));
        let (image, screen) = (&frames[0].0, frames[0].0.screen());
        for (colour, share) in [(KEPT, Vec2::splat(0.5)), (NOT_KEPT, Vec2::new(0.75, down))] {
            let expected = screen.min + screen.size() * share;
            assert!(image.dot(colour).distance(expected) < 3.0, "{y_axis:?}: not at {expected}");
        }
    }
}

#[test]
fn the_players_view_fills_the_panel_and_has_no_layers() {
    let mut picture = Picture::new(PictureKind::Gif, "test", 0.0);
    picture.set_player_view(true);
    let bounds = Rect::new(-10.0..90.0, -90.0..90.0);
    film(&mut picture, setup().bounds(bounds), 0, |_| cast([6.0, 0.0], [14.0, 4.5]));
    let image = &Image::of_gif(&picture)[0].0;
    // The panel is 704 by 396 from (8, 35), so a unit is 22 pixels. Each set of tags has a hue.
    for (colour, place) in [(KEPT, [360.0, 233.0]), ([0xe6, 0x77, 0x00], [536.0, 134.0])] {
        assert!(image.dot(colour).distance(place.into()) < 1.0, "not at {place:?}");
    }
    assert_eq!(image.patches(BOUNDS, 2, Rect::EVERYWHERE), []);
}

#[test]
fn a_seam_is_drawn_where_the_world_repeats() {
    // A quarter of the view to the right of the hero, and a quarter below.
    let hero = |_| cast([192.0, 54.5], [190.0, 54.5]);
    let wraps = [(Wrap::new().x(0.0..200.0), 0), (Wrap::new().y(50.0..150.0), 1)];
    for (wrap, axis) in wraps {
        let image = &gif(setup().wrap(wrap), 0, hero)[0].0;
        let (screen, line) = (image.screen(), extent(&image.patches(BOUNDS, 2, SCENE)));
        let expected = (screen.min + screen.size() * 0.75)[axis];
        assert!((line.center()[axis] - expected).abs() < 3.0, "{line:?} is not at {expected}");
        assert!(line.size()[1 - axis] > screen.size()[1 - axis], "{line:?}");
    }
    assert_eq!(gif(setup(), 0, hero)[0].0.patches(BOUNDS, 2, SCENE), []);
}

#[test]
fn a_small_world_stands_still_and_a_long_one_is_followed() {
    let run = |stride: f32| gif(setup(), 20, |n| cast([n as f32 * stride, 0.0], [-5.0, 5.0]));
    let court = run(0.5);
    let (first, last) = (&court[0].0, &court[4].0);
    assert!(first.dot(NOT_KEPT).distance(last.dot(NOT_KEPT)) < 1.0);
    let units = (last.dot(KEPT).x - first.dot(KEPT).x) / first.screen().size().x * 32.0;
    assert!((units - 10.0).abs() < 0.3, "{units}");

    for (image, _) in run(100.0) {
        assert!(image.screen().size().x > SCENE.size().x / 2.0);
        assert!(image.screen().contains(image.dot(KEPT)));
    }
}

#[test]
fn a_gif_plays_in_real_time_and_holds_its_last_frame() {
    let frames = gif(setup(), 20, |_| cast([0.0; 2], [5.0; 2]));
    assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [5, 5, 5, 5, 100]);
}

#[test]
fn the_legend_has_only_the_layers_that_are_drawn() {
    let legend = Rect::new(.., 460.0..);
    for (bounds, drawn) in [(Rect::EVERYWHERE, false), (Rect::new(-1e9..1e9, -9.0..), true)] {
        let frames = gif(setup().bounds(bounds), 0, |_| cast([0.0; 2], [5.0; 2]));
        for area in [SCENE, legend] {
            assert_eq!(!frames[0].0.patches(BOUNDS, 4, area).is_empty(), drawn);
        }
    }
}

#[test]
fn the_letterbox_and_the_fade_cover_the_screen() {
    let after = |next: Move| {
        let mut rig = Rig::new(setup()).unwrap();
        rig.play(Sequence::new("scene").then(next.over(0.1)).then(Move::wait(9.0))).unwrap();
        let mut picture = Picture::new(PictureKind::Gif, "test", 1.0);
        for dt in [0.0, 1.0] {
            rig.step(dt, cast([0.0; 2], [1.0; 2]));
            picture.add_frame(rig.time(), &rig);
        }
        Image::of_gif(&picture)
    };
    let bars = after(Move::bars(0.25));
    let share = bars[1].0.screen().size() / bars[0].0.screen().size();
    assert!(share.abs_diff_eq(Vec2::new(1.0, 0.5), 0.02), "{share}");
    assert_eq!(after(Move::fade(1.0))[1].0.patches(WHITE, 1, SCENE), []);
}

#[test]
fn a_failure_shows_its_very_frame_with_the_subject_ringed_however_far_off() {
    // Frame 7 falls between two that are kept, and only then is the subject to the right.
    let cast = |frame| cast([0.0; 2], [if frame == 7 { 300.0 } else { -5.0 }, 0.0]);
    let mut picture = Picture::new(PictureKind::Gif, "test", 0.1);
    picture.highlight(0.07, Some(Id::new(2)), "it is off screen");
    film(&mut picture, setup(), 10, cast);
    let (image, delay) = &Image::of_gif(&picture)[2];
    let subject = image.dot(NOT_KEPT);
    assert!(subject.x > image.screen().max.x + 400.0 && *delay == 250);
    let ring = extent(&image.patches(ALARM, 1, Rect::around(subject, [28.0; 2])));
    assert!(ring.center().distance(subject) < 2.0 && ring.size().min_element() > 20.0);
}

#[test]
fn a_sheet_has_its_failure_and_plots_a_jolt_of_one_frame() {
    let sheet = |jolt: f32, failed: bool| {
        let mut picture = Picture::new(PictureKind::Png, "test", 500.0);
        failed.then(|| picture.highlight(125.01, Some(Id::new(1)), "it jolts"));
        let x = |frame| if frame == 12_501 { jolt } else { 0.0 };
        film(&mut picture, setup(), 50_000, |frame| cast([x(frame), 0.0], [5.0; 2]));
        Image::of_sheet(&picture)
    };
    // The plot of x, whose time runs from pixel 148 to 1420.
    let curve = |image: &Image| image.patches(KEPT, 1, Rect::new(150.0.., 765.0..880.0));
    let (calm, jolted) = (sheet(0.0, false), sheet(9.0, false));
    assert!(extent(&curve(&calm)).size().y < 3.0);
    let peak = curve(&jolted).into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    assert!(extent(&curve(&jolted)).size().y > 80.0);
    assert!((peak.x - (148.0 + 1272.0 / 4.0)).abs() < 2.0, "{peak}");

    assert_eq!(jolted.patches(ALARM, 1, Rect::EVERYWHERE), []);
    // A quarter of the way through is nearest the second frame of six.
    let border = extent(&sheet(9.0, true).patches(ALARM, 3, Rect::EVERYWHERE));
    assert!(border.min.x > 490.0 && border.size().abs_diff_eq(Vec2::new(464.0, 290.0), 4.0));
}

#[test]
fn memory_does_not_grow_with_a_run_that_is_longer_than_expected() {
    for kind in [PictureKind::Gif, PictureKind::Png] {
        let peak = |frames| {
            let mut picture = Picture::new(kind, "test", 0.0);
            let run = || film(&mut picture, setup(), frames, |_| cast([0.0; 2], [5.0; 2]));
            allocation_counter::measure(run).bytes_max
        };
        let (short, long) = (peak(10_000), peak(200_000));
        assert!(long < short * 5 / 4, "{short} bytes, then {long}");
    }
}

#[test]
fn a_crowd_is_drawn_whole_in_a_few_bytes_each() {
    let place = |id: u64| [(id % 100) as f32, (id / 100) as f32];
    let mut rig = Rig::default();
    rig.step(0.0, (0..10_000).map(|id| Subject::new(id, place(id))));
    let mut picture = Picture::new(PictureKind::Gif, "test", 0.0);
    assert!(allocation_counter::measure(|| picture.add_frame(0.0, &rig)).bytes_current < 100_000);
    assert_eq!(Image::of_gif(&picture)[0].0.patches(KEPT, 2, SCENE).len(), 10_000);
}

#[test]
fn odd_runs_still_make_a_picture_and_report_progress() {
    let long = "long ".repeat(500);
    for kind in [PictureKind::Gif, PictureKind::Png] {
        for (far, seconds) in [(None, f64::NAN), (Some(0.0), -1.0), (Some(9e11), 1e300)] {
            let mut picture = Picture::new(kind, format!("\n語{long}"), seconds);
            far.inspect(|far| film(&mut picture, setup(), 3, |_| cast([*far; 2], [-far; 2])));
            picture.highlight(0.02, Some(Id::new(2)), &*long);
            let mut last = None;
            let bytes = picture.encode_with(|done, total| last = Some(done == total));
            assert!(bytes.starts_with(if kind == PictureKind::Gif { b"GIF8" } else { b"\x89PNG" }));
            assert_eq!(last, far.map(|_| true));
        }
    }
}

#[test]
fn a_flocks_obstacles_cover_their_share_of_the_screen() {
    let lit = |obstacles: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a_test.lua");
        let keys = "subjects = { { tags = 'hero' } }, expect = rig.expect { to = 0.1, x = 0 }";
        let flock = format!("flock = {{ count = 0, obstacles = {{ {obstacles} }} }}");
        std::fs::write(&file, crate::scenario(&format!("{keys}, {flock}"))).unwrap();
        let scenario = Scenario::load(file).unwrap().remove(0);
        let case = &scenario.cases()[0];
        let picture = scenario.picture(case, &scenario.play(case).unwrap(), PictureKind::Gif);
        Image::of_gif(&picture.unwrap())[0].0.patches(WHITE, 1, SCENE).len() as f32
    };
    let whole = lit("{ x = 500, y = 0, radius = 1 }");
    for (obstacle, area) in
        [("{ x = { 6, 14 }, y = { -6, 6 } }", 96.0), ("{ x = -10, y = 0, radius = 5 }", 78.5)]
    {
        let covered = (1.0 - lit(obstacle) / whole) * 32.0 * 18.0;
        assert!((covered / area - 1.0).abs() < 0.1, "{obstacle} covers {covered}");
    }
}

#[test]
fn each_pane_has_its_players_name_however_far_apart_they_are() {
    let mut rig = Rig::new(setup().split(Split::new("hero", Layout::Dynamic))).unwrap();
    let player = |name, x| Subject::named(name, [x, 0.0]).with_tags("hero");
    rig.step(0.0, [player("ann", 0.0), player("bob", 5000.0)]);
    let scene = Scene::within(100.0, 0.0, &rig, &[], None);
    for layer in [Layer::View, Layer::Subject] {
        let mut names: Vec<_> = scene.layer(layer).filter_map(Shape::label).collect();
        names.sort();
        assert_eq!(names, ["ann", "bob"].map(Name::new));
    }
}
