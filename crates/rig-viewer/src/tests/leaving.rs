//! Closing the window, or opening something else, with work that is not saved.

use eframe::egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use super::{Desk, POLICY, SCENARIO};

const QUESTION: &str = "This has not been saved";

/// Steps the window a few times, and returns whether it gave `command`.
fn commands(desk: &mut Desk, command: &ViewportCommand) -> bool {
    let given = (0..4).filter(|_| {
        desk.window.step();
        desk.window.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
    });
    given.count() > 0
}

/// Presses the window's close button, and returns whether it is let close.
fn close(desk: &mut Desk) -> bool {
    let window = desk.window.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap();
    window.events.push(ViewportEvent::Close);
    !commands(desk, &ViewportCommand::CancelClose)
}

fn play(desk: &mut Desk) {
    desk.click("Play mode");
    desk.window.key_down(Key::D);
    desk.window.run_steps(5);
    desk.window.key_up(Key::D);
    desk.window.step();
}

/// Presses a button, and returns whether the window then closes itself.
fn answer(desk: &mut Desk, label: &str) -> bool {
    desk.window.get_by_label(label).click_accesskit();
    commands(desk, &ViewportCommand::Close)
}

#[test]
fn it_closes_at_once_when_nothing_would_be_lost() {
    let files = [("camera.lua", POLICY), ("a.lua", SCENARIO)];
    let mut desk = Desk::with(&files, &["a.lua", "--set", "height=30"]);
    assert!(close(&mut desk), "the number is on the command line");
    desk.slide("height", 20.0);
    assert!(close(&mut desk), "the number is the file's");
    desk.slide("height", 40.0);
    desk.session_mut().save_tunables().unwrap();
    assert!(desk.session().unwritten().is_empty(), "even before the file has been read again");
    desk.click("Play mode");
    desk.window.run_steps(10);
    assert!(close(&mut desk), "nobody was moved");
}

#[test]
fn closing_asks_about_a_slider_and_cancel_keeps_it() {
    let mut desk = Desk::new();
    desk.slide("height", 30.0);
    assert!(!close(&mut desk));
    assert!(desk.says("Sliders: height = 30"));
    desk.click("Cancel");
    assert!(!close(&mut desk));
    desk.press(Key::Escape);
    desk.settle();
    assert_eq!((desk.says(QUESTION), desk.view().height), (false, 30.0));

    assert!(!close(&mut desk));
    assert!(answer(&mut desk, "Discard"));
    assert!(close(&mut desk));
    assert_eq!(desk.read("camera.lua"), POLICY);
}

#[test]
fn it_closes_once_both_the_sliders_and_the_run_are_saved() {
    let mut desk = Desk::new();
    desk.slide("height", 30.0);
    play(&mut desk);
    desk.click("Replay");
    assert!(!close(&mut desk));
    assert!(!answer(&mut desk, "Save sliders"));
    assert_eq!(desk.read("camera.lua"), POLICY.replace("20,", "30,"));
    assert!(desk.says("A played run") && !desk.says("Sliders:"));

    // Backing out of the name leads back to the question.
    assert!(!answer(&mut desk, "Save run…"));
    assert!(!answer(&mut desk, "Cancel"));
    assert!(!answer(&mut desk, "Save run…"));
    assert!(answer(&mut desk, "Write"));
    assert!(desk.read("played.csv").contains("hero") && desk.path("played_test.lua").exists());
}

#[test]
fn a_save_that_fails_says_why_and_closes_nothing() {
    let mut desk = Desk::with_policy(&POLICY.replace("20,", "2 * 10,"));
    desk.slide("height", 30.0);
    assert!(!close(&mut desk));
    assert!(!answer(&mut desk, "Save sliders"));
    assert!(desk.says(QUESTION) && desk.says("is not written with a plain"));
}

#[test]
fn a_signal_or_a_drag_is_work_too_and_so_is_playing_on_after_a_save() {
    let mut desk = Desk::new();
    desk.click("Play mode");
    desk.click("look");
    assert!(desk.session().unsaved_play().is_some());
    desk.click("Save the run…");
    desk.window.run_steps(2);
    desk.click("Write");
    desk.press(Key::Space);
    desk.window.run_steps(5);
    assert!(close(&mut desk));

    let [hero, .., rock] = desk.dots(desk.place("The world"))[..] else {
        panic!("expected two dots")
    };
    desk.drag(rock, hero);
    desk.window.drop_at(hero);
    desk.window.run_steps(2);
    assert!(!close(&mut desk));
}

#[test]
fn another_camera_waits_for_an_answer() {
    let mut desk = Desk::new();
    desk.slide("height", 30.0);
    desk.pick("Camera", "race");
    assert_eq!((desk.says(QUESTION), desk.view().height), (true, 30.0));
    desk.click("Discard");
    desk.settle();
    assert_eq!(desk.session().built_in(), Some("race"));

    desk.slide("lookahead", 0.5);
    desk.pick("Camera", "walk_test.lua");
    desk.click("Save sliders");
    desk.enter("Folder", desk.path("mine").to_str().unwrap());
    desk.settle();
    assert!(desk.read("mine/policies/race.lua").contains("\"lookahead\", 0.5"));
    assert_eq!((desk.says(QUESTION), desk.view().height), (false, 20.0));
}

#[test]
fn another_scenario_asks_only_about_what_it_would_drop() {
    let scenario = |name, policy| {
        format!(
            "rig.scenario {{ name = '{name}', policy = {policy}, duration = 1, subjects = {{ {{ tags = 'hero' }} }} }}"
        )
    };
    let (shared, own) = ("'camera.lua'", "rig.policy { shots = { a = {} } }");
    let all = [scenario("one", shared), scenario("two", shared), scenario("other", own)];
    let text = format!("return {{ {} }}", all.join(", "));
    let mut desk = Desk::with(&[("camera.lua", POLICY), ("a.lua", &text)], &["a.lua"]);
    desk.slide("height", 30.0);
    desk.pick("Scenario", "two");
    assert_eq!((desk.run().playable.name(), desk.view().height), ("two".into(), 30.0));

    desk.pick("Scenario", "other");
    assert!(desk.says("Sliders: height = 30"));
    desk.click("Cancel");

    play(&mut desk);
    desk.pick("Scenario", "one");
    assert!(desk.says("A played run") && !desk.says("Sliders:"));
    desk.click("Discard");
    desk.settle();
    assert_eq!((desk.run().playable.name(), desk.view().height), ("one".into(), 30.0));
}
