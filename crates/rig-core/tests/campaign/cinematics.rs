//! Blends and cutscenes in ordinary games.

use rig_core::{Blend, Ease, Move, Sequence, Waypoint};

use crate::{
    game::{Game, Genre},
    level::Plan,
    player::RATE,
    styles::play,
};

#[test]
fn rooms_whose_slides_overshoot() {
    // An `OutBack` reaches 4.7 times its mean speed in a tenth of its time. Over a screen's width,
    // the curve itself is within the limit on velocity steps only from 1.7 seconds.
    for (ease, seconds) in [(Ease::OutBack, 1.8), (Ease::bezier(0.3, 0.0, 0.3, 1.3), 0.9)] {
        play(Genre::Platformer, &[Plan::Rooms], |game| {
            game.slide = (Blend::over(seconds).ease(ease), seconds);
        });
    }
}

#[test]
fn rooms_that_slide_at_a_speed() {
    play(Genre::Platformer, &[Plan::Rooms], |game| {
        // No slide is longer than one and a half screens, or three heights.
        game.slide = (Blend::at_speed(3.0 * game.heights[0]), 1.0);
    });
}

/// Plays `moves` from the first second of a game. They must take no more than five.
fn cutscene<const N: usize>(moves: impl Fn(&Game) -> [Move; N]) {
    use Plan::*;
    play(
        Genre::Platformer,
        &[Rectangle, Rooms, Bend, Shaft, Stairs, Pits, Hills, TurnedL],
        |game| {
            let scene = moves(game).into_iter().fold(Sequence::new("scene"), Sequence::then);
            game.cutscene = Some((RATE..7 * RATE, scene.then(Move::hand_back().over(1.0))));
        },
    );
}

#[test]
fn a_cutscene_whose_moves_flow() {
    cutscene(|game| {
        let (height, place) = (game.heights[0], |at: usize| game.players[0][at * RATE].position);
        [
            Move::to(place(3)).height(0.8 * height).over(1.0).flow(0.3),
            Move::to(place(4)).speed(1.5 * height).flow(0.2),
            Move::zoom(0.6 * height).over(1.5).and_next(),
            Move::to_subject(0).offset([0.33, 0.0]).over(1.2).ease(Ease::OutBack),
        ]
    });
}

#[test]
fn a_cutscene_that_travels_through_waypoints() {
    cutscene(|game| {
        let point = |(second, zoom): (usize, f32)| {
            let position = game.players[0][second * RATE].position;
            Waypoint::new(position).height(zoom * game.heights[0]).over(1.2)
        };
        [Move::travel_through([(3, 0.7), (5, 1.0), (4, 0.6), (6, 0.9)].map(point))]
    });
}
