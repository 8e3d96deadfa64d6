//! `no_faults`, rooms' bounds, and by how much a check misses.

use super::*;

/// The first failure under a policy with these keys, and a hero who is at x = 10t.
fn first(policy: &str, expect: &str) -> Option<Failure> {
    let text = format!(
        "return rig.scenario {{ policy = rig.policy {{ {policy} }}, duration = 6, fps = 20,
           subjects = {{ hero = {{ tags = 'hero', vx = 10 }} }},
           script = function(stage) stage:wait(1) stage:signal('go') end,
           expect = rig.expect {{ {expect} }} }}"
    );
    play(&text).unwrap().remove(0).failures.into_iter().next()
}

#[track_caller]
fn assert_fault(policy: &str, time: f64, words: &str) {
    let failure = first(policy, "no_faults = 'hero'").expect("a fault");
    assert!(failure.message.starts_with(words), "{failure}");
    assert!((failure.time.unwrap() - time).abs() < 0.051, "{failure}");
}

const FOLLOW: &str = "zoom = { height = 18 }, smooth = 0";

#[test]
fn a_camera_that_follows_and_cuts_has_no_fault() {
    let on = "go = function(cam) cam:use('wide', { blend = 0 }) end";
    let policy = format!(
        "start = 'a', shots = {{ a = {{ {FOLLOW} }}, wide = {{ zoom = {{ height = 60 }} }} }}, on = {{ {on} }}"
    );
    assert_eq!(first(&policy, "no_faults = true"), None);
}

#[test]
fn a_screen_is_empty_a_quarter_of_a_second_after_its_player_has_left() {
    let policy =
        format!("shots = {{ a = {{ {FOLLOW}, aim = {{ x = 0, y = 0 }}, keep = false }} }}");
    assert_fault(
        &policy,
        1.65 + 0.275,
        "no player is on screen, since the shot frames the player but does not keep",
    );
    assert_eq!(first(&policy, "no_faults = { tag = 'hero', allow = 'empty in a' }"), None);
    let zones =
        "{ name = 'near', area = { x = { -5, 5 } } }, { name = 'far', area = { x = { 10, 999 } } }";
    let is_allowed = |zone| {
        let expect = format!("no_faults = {{ tag = 'hero', allow = 'empty in {zone}' }}");
        first(&format!("{policy}, zones = {{ {zones} }}"), &expect).is_none()
    };
    assert_eq!(["near", "far"].map(is_allowed), [false, true]);
    assert!(first(&policy, "no_faults = 'heor'").unwrap().message.contains("nobody was there"));
}

#[test]
fn new_bounds_that_move_the_view_are_a_jump() {
    // The view's lower edge goes from -9 to -0.
    let policy = format!(
        "shots = {{ a = {{ {FOLLOW} }} }}, on = {{ go = function(cam) cam:set_bounds {{ y = {{ 0, 99 }} }} end }}"
    );
    assert_fault(&policy, 1.05, "the view jumps by 50% of its height");
}

#[test]
fn following_one_frame_of_a_dash_is_no_jump_in_a_hand_back_either() {
    for on in ["", "go = function(cam) cam:play('look') end"] {
        let text = format!(
            "return rig.scenario {{ duration = 4, fps = 60,
               policy = rig.policy {{ shots = {{ a = {{ {FOLLOW} }} }}, on = {{ {on} }}, sequences = {{
                 look = function(cam) cam:move_to {{ x = 0, y = 1, over = 0.5 }} cam:hand_back {{ over = 2 }} end }} }},
               subjects = {{ hero = {{ move = function(t) return {{ x = t < 3 and 0 or 2, y = 0 }} end }} }},
               script = function(stage) stage:wait(1) stage:signal('go') end,
               expect = {{ rig.expect {{ no_faults = true }}, rig.expect {{ at = 4, x = 2 }} }} }}"
        );
        assert_eq!(play(&text).unwrap().remove(0).failures, [], "{on}");
    }
}

#[test]
fn a_view_that_is_still_on_its_way_after_three_seconds_never_arrives() {
    let away =
        "zoom = { height = 18 }, aim = { x = -500, y = 0 }, keep = false, subjects = 'nobody'";
    let on = "go = function(cam) cam:use('a', { blend = 60 }) end";
    let policy = format!(
        "start = 'away', shots = {{ a = {{ {FOLLOW} }}, away = {{ {away} }} }}, on = {{ {on} }}"
    );
    let failure = first(&policy, "no_faults = { tag = 'hero', allow = 'empty' }").unwrap();
    assert!(failure.message.starts_with("hero is still off screen after 3 s"), "{failure}");
    assert!((failure.time.unwrap() - 4.025).abs() < 0.03, "{failure}");
}

#[test]
fn in_bounds_needs_only_a_rooms_bounds() {
    let zone =
        "zones = { { area = { x = { -20, 70 }, y = { -20, 20 } }, set = { bounds = 'zone' } } }";
    assert_eq!(
        first(&format!("shots = {{ a = {{ {FOLLOW} }} }}, {zone}"), "in_bounds = true"),
        None
    );
    let failure = first(&format!("shots = {{ a = {{ {FOLLOW} }} }}"), "in_bounds = true").unwrap();
    assert!(failure.message.contains("checks nothing"), "{failure}");
}

#[test]
fn each_kind_of_check_says_by_how_much_it_missed() {
    let policy =
        format!("shots = {{ a = {{ {FOLLOW}, aim = {{ x = 0, y = 0 }}, keep = false }} }}");
    for (expect, miss) in [
        ("height = { min = 27 }", 9.0 / 18.0),
        ("in_view = 'hero'", (60.0 - 16.0) / 18.0),
        ("time_off_screen = { max = 2.2 }", 1.0),
        ("from = 2.05, to = 4, shot = 'b'", 2.0),
        ("events = { 'shot', 'cut', 'lost', 'found' }", 0.5),
    ] {
        assert_near(first(&policy, expect).unwrap().miss, miss);
    }
}
