//! Named shakes and sway.

use rig_core::{Rig, Setup, Shake, Shot, Sway};

use super::*;

#[test]
fn the_keys_and_the_call_do_what_the_builders_do() {
    let own = Shake::new().size_by_axis(0.1, 0.0).angle(0.01).frequency(9.0).decay(2.0).punch(0.1);
    let shot = Shot::new().sway(Sway::new(0.01).angle(0.02).frequency(0.7));
    for call in ["hit(cam)", "cam:play('scene')"] {
        let mut game = Game::with(&format!(
            "shakes = {{ own = {{ size = {{ x = 0.1 }}, angle = 0.01, frequency = 9, decay = 2, punch = 0.1 }} }},
             shots = {{ main = {{ sway = {{ size = 0.01, angle = 0.02, frequency = 0.7 }} }} }},
             sequences = {{ scene = function(cam) cam:shake('own') cam:shake('land', 0.5) end }},
             on = {{ go = function(cam)
               local function hit() cam:shake('own') cam:shake('land', 0.5) end
               {call}
             end }}"
        ));
        let mut rig = Rig::new(Setup::from(shot.clone()).named_shake("own", own)).unwrap();
        let hero = at(&[[0.0, 0.0]]);
        game.rig.signal("go");
        game.rig.step_with(0.0, &hero, &mut game.policy);
        rig.step(0.0, &hero);
        rig.shake_named("own", 1.0);
        rig.shake_named("land", 0.5);
        (0..40).for_each(|_| assert_eq!(game.step(&hero), rig.step(DT, &hero), "{call}"));
    }
}

#[test]
fn a_mistake_names_its_key() {
    for (keys, expected) in [
        ("shots = { a = {} }, shakes = { own = { max = 1 } }", "shakes.own.max: unknown key"),
        ("shots = { a = {} }, shakes = { own = { punch = 1 } }", "shakes.own.punch: expected a fr"),
        ("shots = { a = { sway = { size = -1 } } }", "shots.a.sway.size: expected a number, 0"),
    ] {
        let message = load(keys).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for (code, expected) in [
        ("cam:shake('explosoin')", "did you mean \"explosion\""),
        ("cam:shake('hit', -1)", "cam:shake: trauma: expected a number, 0 or more"),
        ("cam:shake('hit', {})", "cam:shake: trauma: expected a number"),
    ] {
        let mut game = Game::updating(code);
        game.step(&[]);
        let message = game.names(EventKind::ScriptError)[0];
        assert!(message.contains(expected), "{message}");
    }
}
