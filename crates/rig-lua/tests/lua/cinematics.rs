//! The keys of blends, eases, speeds and paths.

use rig_core::EventKind;

use crate::{Game, assert_near, assert_view, at, load};

/// A game that has just begun a sequence of these `moves`.
fn playing(moves: &str) -> Game {
    let mut game = Game::with(&format!(
        "shots = {{ main = {{ zoom = {{ height = 18 }} }} }}, sequences = {{ s = function(cam) {moves} end }},
         on = {{ go = function(cam) cam:play('s') end }}"
    ));
    game.rig.signal("go");
    game.step(&at(&[[0.0, 0.0]]));
    game
}

#[test]
fn cam_blend_is_how_far_the_last_step_got() {
    let mut game = Game::with(
        "start = 'a', shots = { a = {}, b = {} }, blend = { over = 1, ease = { 0.2, 0.2, 0.8, 0.8 } },
         on = { go = function(cam) cam:use('b') end, ask = function(cam) cam:emit(('%.1f'):format(cam.blend)) end }",
    );
    for (signal, frames) in [("ask", 1), ("go", 30), ("ask", 60), ("ask", 1)] {
        game.rig.signal(signal);
        game.run(frames, &at(&[[0.0, 0.0]]));
    }
    assert_eq!(
        (game.emitted(), game.names(EventKind::BlendEnd)),
        (vec!["1.0", "0.5", "1.0"], vec!["b"])
    );
}

#[test]
fn a_rollback_in_the_middle_of_any_of_them_carries_on_alike() {
    let moves = "cam:zoom_to { height = 9, over = 3, wait = false }
        cam:move_to { x = 20, y = 0, speed = 20, flow = 0.5, ease = 'out_back' }
        cam:move_to { subject = 1, offset = { x = 0.5 }, over = 0.5 }
        cam:travel { points = { { x = 9, y = 9, over = 1, height = 30 }, { x = 20, y = 5, over = 1, height = 12 } } }
        cam:wait(9)";
    let (mut game, hero) = (playing(moves), at(&[[0.0, 0.0]]));
    for _ in 0..9 {
        let earlier = game.rig.clone();
        let view = game.run(20, &hero);
        game.rig = earlier;
        assert_eq!(game.run(20, &hero), view);
    }
    assert_view(game.rig.view(), [20.0, 5.0, 12.0]);
    assert!(game.emitted().is_empty());
}

#[test]
fn a_script_waits_for_a_move_at_a_speed() {
    let mut game = playing("cam:move_to { x = 30, y = 40, speed = 25 } cam:emit('there')");
    assert_near(game.run(60, &at(&[[0.0, 0.0]])).center.x, 15.0);
    game.run(59, &at(&[[0.0, 0.0]]));
    assert!(game.emitted().is_empty());
    game.run(1, &at(&[[0.0, 0.0]]));
    assert_eq!(game.emitted(), ["there"]);
}

#[test]
fn mistakes_name_their_keys() {
    for (moves, message) in [
        ("cam:move_to { x = 1, y = 1, over = 1, speed = 1 }", "speed: cannot be used with over"),
        ("cam:letterbox { size = 0.1, speed = 1 }", "speed: expected a move of the camera"),
        ("cam:set({ padding = 1 }, { speed = 1 })", "cannot have a speed"),
        (
            "cam:move_to { x = 1, y = 1, offset = { x = 0.5 } }",
            "offset: expected a move to a subject",
        ),
        (
            "cam:move_to { subject = 1, offset = { x = 3 } }",
            "offset: expected numbers from -1 to 1",
        ),
        ("cam:zoom_to { height = 9, ease = { 0, 1 } }", "ease: expected the four numbers"),
        (
            "cam:zoom_to { height = 9, ease = { 0, 1, 2, 1 } }",
            "ease[3]: expected a number from 0 to 1",
        ),
        (
            "cam:travel { points = { { x = 1, y = 1, over = 1 }, { 2, 2 } } }",
            "points[2].over: expected a time",
        ),
        (
            "cam:travel { points = { { x = 1, y = 1, over = 1 } }, over = 2 }",
            "over: cannot be used with points",
        ),
    ] {
        let game = playing(moves);
        let errors = game.names(EventKind::ScriptError);
        assert!(errors.iter().any(|error| error.contains(message)), "{errors:?}");
    }
    assert!(load("shots = { a = {} }, blend = { over = 1, speed = 1 }").is_err());
}
