use rig_core::{Call, Layout, Pixels, Rect, Rig, Select, Setup, Shot, Split, Subject, Vec2, Zoom};

use crate::support::*;

const WIDE: f32 = 16.0 / 9.0;
const ULTRAWIDE: [f32; 2] = [3840.0, 1080.0];

/// The 16:9 in the middle of that.
fn middle() -> Rect {
    Rect::new(960.0..2880.0, 0.0..1080.0)
}

fn limited(shot: Shot) -> Setup {
    Setup::from(shot).aspect(4.0 / 3.0..=WIDE)
}

fn on(screen: [f32; 2], setup: Setup, subjects: &[Subject]) -> Rig {
    let mut rig = rig(setup);
    rig.resize(screen);
    rig.step(DT, subjects);
    rig
}

#[test]
fn the_viewport_is_the_largest_within_the_limits_in_whole_pixels() {
    for (screen, viewport) in [
        (ULTRAWIDE, middle()),
        ([1920.0, 1080.0], Rect::new(0.0..1920.0, 0.0..1080.0)),
        ([1280.0, 800.0], Rect::new(0.0..1280.0, 0.0..800.0)),
        ([1024.0, 768.0], Rect::new(0.0..1024.0, 0.0..768.0)),
        ([720.0, 1280.0], Rect::new(0.0..720.0, 370.0..910.0)),
        // 700 lines allow 1244.4 columns, and leave 757.
        ([2001.0, 700.0], Rect::new(378.0..1622.0, 0.0..700.0)),
        ([1.0, 101.0], Rect::new(0.0..1.0, 50.0..51.0)),
    ] {
        let rig = on(screen, limited(rigid(18.0)), &at_x(&[0.0]));
        assert_eq!((rig.viewport(), rig.view().screen), (viewport, viewport.size()));
        assert_eq!((rig.panes()[0].viewport, rig.panes()[0].screen), (viewport, screen.into()));
    }
}

#[test]
fn a_screen_of_just_the_fixed_shape_loses_no_pixel() {
    for (across, down) in (1..=32).flat_map(|across| (1..=18).map(move |down| (across, down))) {
        let (shape, ratio) = (Vec2::new(across as f32, down as f32), across as f32 / down as f32);
        let setup = Setup::from(rigid(18.0)).aspect(ratio..=ratio);
        assert_eq!(on((shape * 120.0).into(), setup, &[]).viewport().size(), shape * 120.0);
    }
}

#[test]
fn an_ultrawide_screen_shows_just_what_a_wide_one_does_in_every_layout() {
    let players = |t: f32| {
        let player = |id: u64| Subject::new(id, Vec2::from_angle(t + 2.0 * id as f32) * 12.0 * t);
        (0..3).map(player).collect()
    };
    for layout in [Layout::Dynamic, Layout::Columns, Layout::Rows, Layout::Grid] {
        let setup = Setup::from(Shot::new().zoom(Zoom::fit().max_height(18.0)).hud(0.1))
            .split(Split::new(Select::everyone(), layout));
        let [wide, ultrawide] =
            [([1920.0, 1080.0], setup.clone()), (ULTRAWIDE, setup.aspect(..=WIDE))].map(
                |(screen, setup)| {
                    let (mut rig, mut panes) = (on(screen, setup, &[]), Vec::new());
                    let views = play(&mut rig, 60.0, 3.0, players, |_, rig| {
                        panes.extend(rig.panes().iter().chain(&rig.panes_at(0.5)).copied());
                    });
                    assert_eq!(rig.panes().len(), 3);
                    (views, panes)
                },
            );
        assert_eq!((wide.0, wide.1.len()), (ultrawide.0, ultrawide.1.len()));
        for (plain, barred) in wide.1.iter().zip(&ultrawide.1) {
            assert_eq!((plain.view, plain.polygon().len()), (barred.view, barred.polygon().len()));
            for (corner, moved) in plain.polygon().iter().zip(barred.polygon()) {
                near(moved.distance(*corner + middle().min), 0.0, 0.05);
            }
        }
    }
}

#[test]
fn a_pane_converts_the_whole_screens_pixels() {
    let rig = on(ULTRAWIDE, limited(rigid(18.0)), &at_x(&[0.0]));
    let (pane, corner) = (rig.panes()[0], Vec2::new(16.0, 9.0));
    near(pane.screen_to_world([2880.0, 0.0]).distance(corner), 0.0, 1e-4);
    let clip = pane.matrix().transform_point3(corner.extend(0.0)).truncate();
    near(clip.distance(Vec2::new(0.5, 1.0)), 0.0, 1e-6);
    assert!(pane.covers([961.0, 5.0]) && !pane.covers([959.0, 5.0]) && !pane.shows([16.1, 0.0]));
}

#[test]
fn whole_zoom_counts_the_viewports_lines() {
    // 540 of the 1280 lines show the 180 of the art three times over.
    let setup = limited(rigid(180.0)).pixels(Pixels::new(1.0).whole_zoom(true));
    near(on([720.0, 1280.0], setup, &at_x(&[0.0])).view().height, 180.0, 1e-3);
}

#[test]
fn a_resize_shows_at_once_between_steps() {
    let mut rig = on([1024.0, 768.0], limited(rigid(18.0)), &at_x(&[0.0]));
    rig.resize(ULTRAWIDE);
    assert_eq!(rig.viewport().size(), rig.view().screen);
    assert_eq!(rig.panes_at(0.5).viewport(), middle());
    near(rig.view_at(0.5).width(), 32.0, 1e-4);
}

#[test]
fn a_resize_that_only_changes_the_bars_moves_the_viewport_and_not_the_view() {
    let walk = |t: f32| at_x(&[5.0 * t]);
    let mut still = on([1920.0, 1080.0], limited(fixed(18.0)), &walk(0.0));
    path(&mut still, 60.0, 0.5, walk);
    let mut resized = still.clone();
    resized.resize(ULTRAWIDE);
    assert_eq!(resized.step(DT, walk(0.52)), still.step(DT, walk(0.52)));
    assert_eq!(resized.viewport(), middle());
}

#[test]
fn new_limits_apply_in_the_next_step_inside_the_bounds() {
    let room = Setup::from(fixed(18.0)).bounds(Rect::new(-16.0..16.0, ..));
    let hero = at_x(&[0.0]);
    let mut rig = on(ULTRAWIDE, room.clone().aspect(..=WIDE), &hero);
    shows(rig.view(), [0.0, 0.0], 18.0);
    rig.reload(room.clone(), 1.0).unwrap();
    shows(rig.step(DT, &hero), [0.0, 0.0], 9.0);
    assert_eq!(rig.viewport(), Rect::new(0.0..3840.0, 0.0..1080.0));
    rig.start_level(room.aspect(1.0..=1.0)).unwrap();
    assert_eq!(rig.viewport(), Rect::new(1380.0..2460.0, 0.0..1080.0));
    near(rig.step(DT, &hero).width(), 18.0, 1e-4);
}

#[test]
fn a_recording_has_the_whole_screen() {
    let live = on(ULTRAWIDE, limited(rigid(18.0)), &[]);
    assert!(matches!(live.calls(), [.., Call::Resize(screen)] if *screen == ULTRAWIDE.into()));
    let mut replay = rig(limited(rigid(18.0)));
    live.calls().iter().for_each(|call| replay.call(call));
    let view = replay.step(DT, at_x(&[]));
    assert_eq!((view, replay.viewport()), (live.view(), middle()));
}

#[test]
fn limits_that_no_shape_meets_are_refused() {
    for (min, max, key) in [
        (2.0, 1.0, "aspect.min"),
        (-1.0, 1.0, "aspect.min"),
        (f32::NAN, 1.0, "aspect.min"),
        (f32::INFINITY, f32::INFINITY, "aspect.min"),
        (0.0, 0.0, "aspect.max"),
        (1.0, f32::NAN, "aspect.max"),
    ] {
        assert_eq!(Rig::new(Setup::from(Shot::new()).aspect(min..=max)).unwrap_err().key(), key);
    }
}
