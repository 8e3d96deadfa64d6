//! Saves from a text editor, and the switches.

use super::{Desk, POLICY, SCENARIO, assert_near};
use crate::ui::theme::GHOST;

#[test]
fn a_save_reruns_at_the_same_moment_with_the_old_run_as_a_ghost() {
    let mut desk = Desk::new();
    desk.seek(2.5);
    assert_eq!(desk.lines(desk.place("The world"), GHOST), []);

    desk.write("camera.lua", &POLICY.replace("20,", "25,"));
    desk.until(|desk| desk.view().height == 25.0);
    assert_eq!((desk.time(), desk.ghost_height()), (2.5, Some(20.0)));
    // 5 units a second, in views 20 and then 25 high.
    assert_eq!(desk.row("peak speed"), ["0.25", "0.20"]);
    let screen = desk.place("The player's screen");
    let ghost = eframe::egui::Rect::from_points(&desk.lines(screen, GHOST));
    assert_near(ghost.height() / screen.height(), 20.0 / 25.0, 0.01);
    assert_ne!(desk.lines(desk.place("The world"), GHOST), []);

    desk.click("ghost view");
    assert_eq!(desk.lines(desk.place("The world"), GHOST), []);
}

#[test]
fn a_broken_save_shows_its_error_and_keeps_the_last_good_run() {
    let mut desk = Desk::new();
    desk.seek(1.0);
    desk.write("camera.lua", &POLICY.replace("start =", "strat ="));
    desk.until(|desk| desk.session().error.is_some());
    assert!(desk.says("camera.lua:3") && desk.says("strat"));
    assert_eq!((desk.time(), desk.view().height, desk.ghost_height()), (1.0, 20.0, None));

    desk.write("camera.lua", &POLICY.replace("20,", "30,"));
    desk.until(|desk| desk.view().height == 30.0);
    assert!(!desk.says("strat"));
    assert_eq!((desk.time(), desk.ghost_height()), (1.0, Some(20.0)));
}

#[test]
fn a_module_that_is_broken_from_the_start_is_watched() {
    let files =
        [("camera.lua", "return require 'real'"), ("real.lua", "return {{"), ("a.lua", SCENARIO)];
    let mut desk = Desk::with(&files, &["a.lua"]);
    assert!(desk.says("real.lua:1") && desk.session().run.is_none());
    desk.write("real.lua", POLICY);
    desk.until(|desk| desk.session().run.is_some());
    assert_eq!(desk.view().height, 20.0);
}

#[test]
fn a_policy_opens_on_a_trace_and_the_trace_is_watched() {
    let trace = |x| format!("t,id,x,y,tags\n10,a,0,0,hero\n12,a,{x},0,hero\n");
    let files = [("camera.lua", POLICY), ("a.csv", &trace(8))];
    let flags = [
        "camera.lua",
        "--trace",
        "a.csv",
        "--fps",
        "30",
        "--screen",
        "600x600",
        "--set",
        "height=12",
    ];
    let mut desk = Desk::with(&files, &flags);
    desk.seek(11.0);
    let view = desk.view();
    assert_eq!((view.center.x, view.height, view.aspect()), (4.0, 12.0, 1.0));
    assert_eq!(desk.run().outcome.metrics.frames, 61);
    desk.write("a.csv", &trace(20));
    desk.until(|desk| desk.view().center.x == 10.0);
}

#[test]
fn the_switches_change_the_screen_and_the_frame_rate() {
    let mut desk = Desk::new();
    desk.seek(2.0);
    desk.pick("Screen", "720x1280 (9:16)");
    assert_near(desk.place("The player's screen").aspect_ratio(), 9.0 / 16.0, 0.01);
    desk.pick("Frame rate", "30 fps");
    assert_eq!(desk.run().outcome.metrics.frames, 4 * 30 + 1);
    assert_eq!((desk.time(), desk.view().aspect()), (2.0, 9.0 / 16.0));
    assert_eq!(desk.session().ghost.as_ref().unwrap().outcome.metrics.frames, 4 * 60 + 1);
}

#[test]
fn each_scenario_of_a_file_and_each_of_its_cases_can_be_picked() {
    let two = r#"local function standing(name, x, fps)
      return rig.scenario { name = name, policy = "camera.lua", duration = 1, fps = fps,
        subjects = { { tags = "hero", x = x } } }
    end
    return { standing("left", -7), standing("right", 9, { 50, 17 }) }"#;
    let mut desk = Desk::with(&[("camera.lua", POLICY), ("two.lua", two)], &["two.lua"]);
    assert_eq!(desk.view().center.x, -7.0);
    desk.pick("Scenario", "right");
    assert_eq!((desk.view().center.x, desk.ghost_height()), (9.0, None));
    assert_eq!(desk.run().outcome.metrics.frames, 51);
    desk.pick("Frame rate", "17 fps");
    assert_eq!(desk.run().outcome.metrics.frames, 18);

    desk.pick("Camera", "court");
    desk.pick("Camera", "two.lua");
    assert_eq!(desk.view().center.x, 9.0);
}

#[test]
fn with_no_argument_it_offers_the_five_built_in_cameras() {
    let mut desk = Desk::with(&[], &[]);
    for name in ["brawl", "court", "rooms", "shoal", "race"] {
        desk.pick("Camera", name);
        assert_eq!(desk.session().built_in(), Some(name));
        assert!(desk.says("Passed"), "{name}");
    }
}

#[test]
fn a_scenario_that_is_saved_beside_the_open_one_can_be_picked() {
    let mut desk = Desk::new();
    desk.write("still_test.lua", &SCENARIO.replace("vx = 5", "x = 7"));
    desk.pick("Camera", "still_test.lua");
    assert_eq!(desk.view().center.x, 7.0);
    desk.pick("Camera", "walk_test.lua");
    desk.seek(2.0);
    assert_near(desk.view().center.x, 10.0, 0.001);
}
