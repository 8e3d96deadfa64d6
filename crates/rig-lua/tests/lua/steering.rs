//! The keys that steer a shot by its subjects' data and direction.

use rig_core::{
    Axes, Data, Heading, Lookahead, Recenter, Setup, Shot, Smooth, Subject, Trigger, Zoom,
};

use crate::{
    Game,
    keys::{assert_setup, assert_shots},
};

#[test]
fn values_in_the_data() {
    let (recenter, lookahead) = (Recenter::default(), Lookahead::default());
    assert_shots("recenter", Shot::recenter, vec![("{ when = 'down' }", recenter.when("down"))]);
    assert_shots(
        "lookahead",
        Shot::lookahead,
        vec![("{ from = 'x' }", lookahead.facing_from("x"))],
    );
}

#[test]
fn up_and_down() {
    let smooth = Smooth::default().pan_y(1.0).pan_up(2.0).pan_down(3.0);
    assert_shots("smooth", Shot::smooth, vec![("{ pan = { down = 3, up = 2, y = 1 } }", smooth)]);
    let ahead = Lookahead::default;
    let forms = vec![
        ("{ time = { up = 1, down = 2 } }", ahead().time_up(1.0).time_down(2.0)),
        ("{ axes = 'screen' }", ahead().axes(Axes::Screen)),
        ("{ min_speed = 3 }", ahead().min_speed_x(3.0).min_speed_y(3.0)),
        ("{ peek = { x = 1, y = -2 } }", ahead().peek_x(1.0).peek_y(-2.0)),
    ];
    assert_shots("lookahead", Shot::lookahead, forms);
}

#[test]
fn grids() {
    assert_shots("zoom", Shot::zoom, vec![("{ by = 'cell' }", Zoom::cell())]);
    let grid = |shot: Shot, margin| shot.grid([8.0, 4.0], [0.0, 0.0]).grid_margin(margin);
    assert_shots("grid", grid, vec![("{ width = 8, height = 4, margin = 1 }", 1.0)]);
}

#[test]
fn headings() {
    let forms = vec![
        ("{ follow = 'velocity' }", Heading::velocity()),
        ("{ follow = 'a', offset = 1, smooth = 2 }", Heading::data("a").offset(1.0).smooth(2.0)),
    ];
    assert_shots("rotation", Shot::turn_with, forms);
}

#[test]
fn curved_rails() {
    let points = vec![[0.0, 0.0], [1.0, 2.0]];
    assert_shots(
        "rail",
        Shot::curved_rail,
        vec![("{ curve = { {0, 0}, { x = 1, y = 2 } } }", points)],
    );
}

#[test]
fn a_trigger_that_drops() {
    assert_setup(
        "shots = { main = {} }, triggers = { { name = 'a', size = 2, drop = true } }",
        Setup::from(Shot::new()).trigger(Trigger::new("a", 2.0).drops(true)),
    );
}

#[test]
fn a_name_that_is_one_typo_from_a_value_in_the_data_is_warned_of_once() {
    let with =
        |name: &'static str| [Subject::new(1, [0.0, 0.0]).with_data(Data::new().with(name, 1.0))];
    for (key, keys) in [
        ("shots.a.recenter.when", "shots = { a = { recenter = { y = 1, when = 'heading' } } }"),
        (
            "shots.a.lookahead.from",
            "shots = { a = { lookahead = { facing = 3, from = 'heading' } } }",
        ),
        ("shots.a.rotation.follow", "shots = { a = { rotation = { follow = 'heading' } } }"),
        (
            "cam:set: settings.rotation.follow",
            "shots = { a = {} }, update = function(cam)
               if cam.state.began then cam:set { rotation = { follow = 'heading' } } end
               cam.state.began = true
             end",
        ),
    ] {
        for typo in ["haeding", "Heading", "headings"] {
            let mut game = Game::with(keys);
            for other in ["health", "leading"] {
                game.run(2, &with(other));
            }
            assert_eq!(game.policy.warnings(), [""; 0], "the value is optional");
            game.run(3, &with(typo));
            let warnings = game.policy.warnings();
            let said = format!(
                "{key}: no subject ever had \"heading\" in its data; did you mean {typo:?}?"
            );
            assert!(warnings.len() == 1 && warnings[0].ends_with(&said), "{warnings:?}");
            game.step(&with("heading"));
            assert_eq!(game.policy.warnings(), [""; 0]);
        }
    }
}

#[test]
fn a_side_with_no_facing_in_any_layer_is_warned_of() {
    let (from, facing) = ("{ lookahead = { from = 'side' } }", "{ lookahead = { facing = 3 } }");
    let zone = |set| format!("zones = {{ {{ area = {{ x = {{ 0, 1 }} }}, set = {set} }} }}");
    let hook = |set| format!("update = function(cam) cam:set {set} end");
    for (shot, rest, blamed) in [
        (from, String::new(), Some("shots.a")),
        ("{}", zone(from), Some("zones[1].set")),
        ("{}", hook(from), Some("cam:set: settings")),
        (&format!("{from}, b = {facing}"), String::new(), Some("shots.a")),
        ("{ lookahead = { from = 'side', facing = 0 } }", String::new(), None),
        (from, zone(facing), None),
        (from, hook(facing), None),
        (facing, zone(from), None),
    ] {
        let mut game = Game::with(&format!("start = 'a', shots = {{ a = {shot} }}, {rest}"));
        game.run(2, &[Subject::new(1, [0.0, 0.0])]);
        let said = blamed.map(|key| format!("{key}.lookahead.from: does nothing without `facing`"));
        let warnings = game.policy.warnings();
        assert_eq!(warnings.len(), said.iter().len(), "{shot}, {rest}: {warnings:?}");
        assert!(said.is_none_or(|said| warnings[0].contains(&said)), "{warnings:?}");
    }
}
