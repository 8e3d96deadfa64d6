//! Play mode, and saving what was played.

use eframe::egui::Key;
use rig_core::{Id, Vec2};
use rig_stage::Scenario;

use super::{Desk, POLICY, assert_near};

fn position(desk: &Desk, name: &str) -> Vec2 {
    desk.session()
        .moment()
        .unwrap()
        .part(Id::named(name))
        .unwrap()
        .subject
        .as_ref()
        .unwrap()
        .position
}

/// Holds a key for a second, and lets the subject come to rest.
fn drive(desk: &mut Desk, key: Key) {
    desk.window.key_down(key);
    desk.window.run_steps(10);
    desk.window.key_up(key);
    desk.window.run_steps(15);
}

/// Saves the run, and checks that its scenario passes and ends where play did.
#[track_caller]
fn save_and_test(desk: &mut Desk, stem: &str) -> rig_core::View {
    desk.click("Save the run…");
    desk.enter("Name", desk.path(stem).to_str().unwrap());
    assert!(desk.says("Wrote"));
    let scenario = Scenario::load(desk.path(&format!("{stem}_test.lua"))).unwrap().remove(0);
    let (mut take, mut last) = (scenario.start(&scenario.cases()[0]).unwrap(), None);
    while let Some(frame) = take.step() {
        last = Some(frame.rig().view());
    }
    assert_eq!(take.finish().failures, []);
    last.unwrap()
}

#[test]
fn the_keys_drive_a_subject_as_they_point_on_screen() {
    for (axis, up) in [("up", 1.0), ("down", -1.0)] {
        let mut desk =
            Desk::with_policy(&POLICY.replace("start =", &format!("y_axis = '{axis}', start =")));
        desk.seek(2.0);
        desk.click("Play mode");
        let speed = f64::from(desk.session().play().unwrap().hands.speed);
        drive(&mut desk, Key::ArrowRight);
        drive(&mut desk, Key::W);
        assert_near(desk.view().center.x, 10.0 + speed, 0.01);
        assert_near(desk.view().center.y, up * speed, 0.01);
        assert_eq!(position(&desk, "rock"), Vec2::new(6.0, 4.0));

        desk.pick("Drive", "rock");
        drive(&mut desk, Key::A);
        assert_near(position(&desk, "rock").x, 6.0 - speed, 0.01);
    }
}

#[test]
fn another_subject_is_dragged_in_the_world() {
    let mut desk = Desk::new();
    desk.click("Play mode");
    let [hero, .., rock] = desk.dots(desk.place("The world"))[..] else {
        panic!("expected two dots")
    };
    desk.drag(rock, hero.lerp(rock, -1.0));
    desk.window.run_steps(10);
    assert_near(position(&desk, "rock").distance(Vec2::new(-6.0, -4.0)), 0.0, 0.01);
    assert_eq!(position(&desk, "hero"), Vec2::ZERO);
}

#[test]
fn signals_are_sent_by_button_or_typed() {
    let mut desk = Desk::new();
    desk.click("Play mode");
    desk.click("look");
    assert_eq!(desk.view().height, 40.0);
    desk.enter("Other signal", "look height=12.5");
    assert_eq!(desk.view().height, 12.5);
    desk.enter("Other signal", "look 7");
    assert!(desk.says("expected KEY=VALUE, got \"7\""));
}

#[test]
fn a_slider_and_a_save_take_effect_during_play() {
    let mut desk = Desk::new();
    desk.click("Play mode");
    drive(&mut desk, Key::D);
    let place = position(&desk, "hero");
    desk.slide("height", 30.0);
    desk.window.run_steps(10);
    assert_near(desk.view().height, 30.0, 0.001);
    desk.write("camera.lua", &POLICY.replace("20,", "12,"));
    desk.until(|desk| desk.run().tunables[0].value == 12.0);
    desk.window.run_steps(10);
    assert_near(desk.view().height, 12.0, 0.001);
    assert_near(position(&desk, "hero").distance(place), 0.0, 0.001);
}

#[test]
fn a_saved_run_replays_to_the_same_view_and_its_scenario_passes_until_the_camera_changes() {
    let policy = POLICY.replace("smooth = 0", "smooth = 0.5");
    let files = [("camera.lua", &*policy), ("a.lua", super::SCENARIO)];
    let mut desk = Desk::with(&files, &["a.lua", "--set", "height=30", "--fps", "uneven"]);
    desk.click("Play mode");
    drive(&mut desk, Key::D);
    desk.click("look");
    // Looking at the replay loses nothing.
    desk.click("Replay");
    desk.click("Play mode");
    drive(&mut desk, Key::S);
    assert_eq!(save_and_test(&mut desk, "tests/new/run"), desk.view());
    assert!(desk.read("tests/new/run_test.lua").contains("policy = \"../../camera.lua\""));

    let trace = desk.read("tests/new/run.csv");
    drive(&mut desk, Key::D);
    desk.click("Save the run…");
    desk.enter("Name", desk.path("tests/new/run").to_str().unwrap());
    assert!(desk.says("run.csv exists"));
    assert_eq!(desk.read("tests/new/run.csv"), trace);

    desk.write("camera.lua", POLICY);
    let scenario = Scenario::load(desk.path("tests/new/run_test.lua")).unwrap().remove(0);
    assert_ne!(scenario.play(&scenario.cases()[0]).unwrap().failures, []);
}

#[test]
fn a_run_can_be_saved_from_each_built_in_camera() {
    for name in rig_stage::built_in::NAMES {
        let mut desk = Desk::with(&[], &[name]);
        desk.click("Play mode");
        drive(&mut desk, Key::D);
        assert_eq!(save_and_test(&mut desk, "run"), desk.view(), "{name}");
    }
}

#[test]
fn a_run_can_be_saved_from_a_policy_that_is_written_inside_its_scenario() {
    let inline = |name, height| {
        format!(
            "rig.scenario {{ {name} duration = 1, subjects = {{ {{}} }},
           policy = rig.policy {{ shots = {{ a = {{ zoom = {{ height = {height} }} }} }} }} }}"
        )
    };
    let two = format!("return {{ {}, {} }}", inline("name = 'a',", 5), inline("name = 'b',", 7));
    let one = format!("return {}", inline("", 7));
    for (text, name) in [(two, "b"), (one, "own")] {
        let mut desk =
            Desk::with(&[("own_test.lua", &text)], &["own_test.lua", "--scenario", name]);
        desk.click("Play mode");
        drive(&mut desk, Key::D);
        assert_eq!(save_and_test(&mut desk, "run").height, 7.0);
    }
}
