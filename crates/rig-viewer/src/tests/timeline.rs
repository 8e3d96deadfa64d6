//! The transport, the lanes and the plots.

use eframe::egui::{Event, Key, Pos2};

use super::{Desk, POLICY, assert_near};

/// Where on the timeline a time of the four-second scenario is.
fn at(desk: &Desk, time: f32) -> Pos2 {
    desk.place("Timeline").lerp_inside([time / 4.0, 0.7])
}

/// How much time passes in five steps, which are half a second.
fn in_half_a_second(desk: &mut Desk) -> f64 {
    let before = desk.session().playhead.time;
    desk.window.run_steps(5);
    desk.session().playhead.time - before
}

#[test]
fn it_plays_slows_down_and_pauses() {
    let mut desk = Desk::new();
    assert_eq!(in_half_a_second(&mut desk), 0.0);
    desk.click("Play");
    assert_near(in_half_a_second(&mut desk), 0.5, 1e-6);
    desk.click("0.25×");
    assert_near(in_half_a_second(&mut desk), 0.125, 1e-6);
    desk.press(Key::Space);
    assert_eq!(in_half_a_second(&mut desk), 0.0);
}

#[test]
fn it_steps_a_frame_at_a_time_and_no_further_than_the_ends() {
    let mut desk = Desk::new();
    desk.click("Step back");
    desk.click("Step on");
    desk.press(Key::ArrowRight);
    assert_eq!(desk.time(), 2.0 / 60.0);
    desk.press(Key::End);
    desk.click("Step on");
    desk.click("Step back");
    assert_eq!(desk.time(), 239.0 / 60.0);
    desk.click("Start");
    assert_eq!(desk.time(), 0.0);
}

#[test]
fn it_loops_or_else_stops_at_the_end() {
    let mut desk = Desk::new();
    desk.seek(3.5);
    desk.press(Key::Space);
    desk.window.run_steps(10);
    assert!(desk.time() < 1.0 && desk.says("Pause"));
    desk.click("Loop");
    desk.window.run_steps(50);
    assert_eq!((desk.time(), desk.says("Pause")), (4.0, false));
}

#[test]
fn dragging_scrubs_and_the_views_follow() {
    let mut desk = Desk::new();
    desk.drag(at(&desk, 0.5), at(&desk, 3.0));
    assert_near(desk.time(), 3.0, 0.02);
    assert_near(desk.view().center.x, 15.0, 0.1);
}

#[test]
fn zooming_in_loops_only_the_part_that_is_shown() {
    let mut desk = Desk::new();
    desk.window.hover_at(at(&desk, 2.0));
    desk.window.event(Event::Zoom(4.0));
    desk.window.step();
    desk.press(Key::Space);
    let times: Vec<_> = (0..30).map(|_| (desk.window.step(), desk.time()).1).collect();
    assert_near(times.iter().copied().fold(f64::MAX, f64::min), 1.5, 0.02);
    assert_near(times.iter().copied().fold(0.0, f64::max), 2.5, 0.02);
}

#[test]
fn shots_zones_events_and_failures_are_marked_at_their_times() {
    let zone = r#"zones = { { name = "cave", area = { x = { 4.99, 99 } }, watch = "hero", shot = "close" } }, on ="#;
    let scenario = super::SCENARIO.replace(
        "expect = {",
        "script = function(stage) stage:wait(2) stage:signal('boo') end,
         expect = { rig.expect { at = 3, x = 0 },",
    );
    let files = [("camera.lua", &*POLICY.replace("on =", zone)), ("a.lua", &scenario)];
    let mut desk = Desk::with(&files, &["a.lua"]);
    let failure = format!("3.00 s: {}", desk.run().outcome.failures[0].message);
    for (label, time) in [
        ("shot main, from 0.00 to 1.00 s", 0.5),
        ("shot close, from 1.00 to 4.00 s", 2.5),
        ("zone cave, from 1.00 to 4.00 s", 2.5),
        ("2.00 s: signal boo", 2.0),
        (&failure, 3.0),
    ] {
        assert_near(desk.place(label).center().x, at(&desk, time).x.into(), 1.0);
    }
    assert!(desk.says("1.00 s: zone_enter cave: hero") && desk.says("1 failed"));
    desk.click(&failure.replace("3.00 s:", "At 3.00 s,"));
    assert_eq!(desk.time(), 3.0);
}

#[test]
fn the_plots_give_position_zoom_and_acceleration() {
    // x = t², so it accelerates at 2 units a second squared, which is a tenth of the view's height.
    let scenario =
        super::SCENARIO.replace("vx = 5", "move = function(t) return { x = t * t, y = -t } end");
    let mut desk = Desk::with(&[("camera.lua", POLICY), ("a.lua", &scenario)], &["a.lua"]);
    desk.seek(2.0);
    let timeline = desk.place("Timeline");
    let texts = desk.painted(timeline.with_min_x(0.0).with_max_x(timeline.left()));
    let texts: Vec<_> = texts
        .filter_map(|shape| match shape {
            eframe::egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        })
        .collect();
    for pair in [["x", "4.00"], ["y", "-2.00"], ["height", "20.00"], ["acceleration", "0.10"]] {
        assert!(texts.windows(2).any(|both| both == pair), "{pair:?} is not in {texts:?}");
    }
    let is_curve = |shape: &&eframe::egui::Shape| {
        let extent = shape.visual_bounding_rect();
        !matches!(shape, eframe::egui::Shape::Rect(_)) && extent.width() > 0.99 * timeline.width()
    };
    // Four of the view, and on x and y its band and the hero.
    assert_eq!(desk.painted(timeline).filter(is_curve).count(), 4 + 2 * 2);
}
