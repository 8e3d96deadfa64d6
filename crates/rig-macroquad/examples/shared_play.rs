//! Plays the shared trace in a window. The views must be the native ones, and the pixels must be
//! where the panes say. It is a test that needs a display.

use macroquad::prelude::*;
use rig_engines::{DT, Frame, SCREEN, frames, native_views, policy};
use rig_macroquad::{
    Rig, Subject,
    rig_core::{Layout, Move, Select, Sequence, Setup, Shot, Split, Wrap, Zoom},
};

const COLORS: [Color; 3] = [RED, GREEN, YELLOW];

fn window() -> Conf {
    Conf { window_width: SCREEN[0] as i32, window_height: SCREEN[1] as i32, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let mut policy = policy();
    let mut rig = policy.rig();
    for (number, (Frame { signals, subjects }, native)) in
        frames().into_iter().zip(native_views()).enumerate()
    {
        rig.resize(rig_macroquad::screen());
        signals.into_iter().for_each(|(name, data)| rig.signal_with(name, data));
        rig.step_with(DT, &subjects, &mut policy);
        assert!(rig.panes().iter().map(|pane| pane.view).eq(native), "frame {number}");
        if number % 32 == 0 {
            show(&rig, &subjects).await;
        }
    }
    with_limits_on_the_aspect().await;
    across_a_seam().await;
}

async fn across_a_seam() {
    let setup = Setup::from(Shot::new().zoom(Zoom::height(18.0))).wrap(Wrap::new().x(0.0..100.0));
    let mut rig = Rig::new(setup).unwrap();
    let at = |xs: [f32; 2]| [Subject::new(1, [xs[0], 0.0]), Subject::new(2, [xs[1], 0.0])];
    rig.resize(rig_macroquad::screen());
    rig.step(DT, at([96.0, 6.0]));
    rig_macroquad::draw(&rig, BLUE, |_| draw_circles(&at([96.0, 6.0])));
    check_pixels(&rig, &at([-4.0, 6.0]), &get_screen_data());
    next_frame().await;
}

async fn with_limits_on_the_aspect() {
    let subjects = [Subject::new(1, [0.0, 0.0]), Subject::new(2, [60.0, 45.0])];
    for (aspect, layout) in [(1.0, Layout::Dynamic), (3.0, Layout::Rows)] {
        // The circles are larger than the view, and must not reach into the bars.
        let setup = Setup::from(Shot::new().zoom(Zoom::height(6.0))).aspect(aspect..=aspect);
        let mut rig = Rig::new(setup.split(Split::new(Select::everyone(), layout))).unwrap();
        rig.resize(rig_macroquad::screen());
        rig.step(DT, &subjects);
        show(&rig, &subjects).await;

        rig.set_split(None);
        rig.cut();
        rig.step(DT, &subjects[..1]);
        clear_background(BLACK);
        let viewport = Some(rig_macroquad::viewport(&rig));
        set_camera(&Camera2D { viewport, ..rig_macroquad::camera(&rig.view()) });
        draw_rectangle(-99.0, -99.0, 198.0, 198.0, BLUE);
        draw_circles(&subjects);
        set_default_camera();
        check_pixels(&rig, &subjects, &get_screen_data());
        next_frame().await;

        let bars = Sequence::new("bars").then(Move::bars(0.2).over(0.0)).then(Move::wait(9.0));
        rig.play(bars).unwrap();
        rig.step(DT, &subjects[..1]);
        show(&rig, &subjects).await;
    }
}

fn draw_circles(subjects: &[Subject]) {
    for (subject, color) in subjects.iter().zip(COLORS) {
        draw_poly(subject.position.x, subject.position.y, 100, 4.0, 0.0, color);
    }
}

async fn show(rig: &Rig, subjects: &[Subject]) {
    rig_macroquad::draw(rig, BLUE, |_| draw_circles(subjects));
    check_pixels(rig, subjects, &get_screen_data());
    next_frame().await;
}

fn check_pixels(rig: &Rig, subjects: &[Subject], screen: &Image) {
    let expected = |x: u32, y: u32| {
        let pixel = [x as f32 + 0.5, y as f32 + 0.5];
        let viewport = rig.viewport();
        if !viewport.contains(pixel) {
            return (0, BLACK);
        }
        let pane = rig.panes().iter().position(|pane| pane.covers(pixel)).unwrap();
        let at = rig.panes()[pane].screen_to_world(pixel);
        let on_top = subjects.iter().rposition(|subject| subject.position.distance(at) < 4.0);
        let depth = (pixel[1] - viewport.min.y).min(viewport.max.y - pixel[1]);
        let is_bar = depth < rig.overlay().bars * viewport.size().y;
        (pane, if is_bar { BLACK } else { on_top.map_or(BLUE, |index| COLORS[index]) })
    };
    let along = |side: f32| (8..side as u32 - 8).step_by(16);
    for (x, y) in along(SCREEN[0]).flat_map(|x| along(SCREEN[1]).map(move |y| (x, y))) {
        // Near an edge or a border, either color is right.
        let around = [(x - 4, y - 4), (x + 4, y - 4), (x - 4, y + 4), (x + 4, y + 4)];
        if around.iter().all(|&(near_x, near_y)| expected(near_x, near_y) == expected(x, y)) {
            // OpenGL's rows run upwards.
            let drawn = screen.get_pixel(x, SCREEN[1] as u32 - 1 - y).to_vec();
            let wrong_by = drawn.truncate().distance(expected(x, y).1.to_vec().truncate());
            assert!(wrong_by < 0.02, "({x}, {y}) is {drawn} at {} s", rig.time());
        }
    }
}
