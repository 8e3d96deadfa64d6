//! Where a sequence's moves put things, and when.

use rig_core::{
    Cast, Director, EventKind, Layout, Move, Rect, Rig, Select, Sequence, Setup, Split, Vec2, View,
    YAxis,
};

use crate::support::*;

/// A rig that has been following a subject at the origin, 18 high, and is now told to play.
pub(crate) fn playing(setup: Setup, moves: impl IntoIterator<Item = Move>) -> Rig {
    let mut rig = rig(setup.shot("main", fixed(18.0)));
    rig.step(0.0, at_x(&[0.0]));
    let sequence = moves.into_iter().fold(Sequence::new("scene"), Sequence::then);
    rig.play(sequence.then(Move::wait(9.0))).unwrap();
    rig
}

/// Eight seconds of some moves at 240 frames a second. They must be the same at 30.
#[track_caller]
pub(crate) fn filmed(setup: Setup, moves: &[Move]) -> Vec<View> {
    let film = |fps| path(&mut playing(setup.clone(), moves.to_vec()), fps, 8.0, |_| at_x(&[0.0]));
    let (slow, fast) = (film(30.0), film(240.0));
    near(path_gap(&slow, &fast, 8), 0.0, 1e-3);
    fast
}

fn eased(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[test]
fn an_offset_holds_a_subject_on_a_third_through_a_zoom_and_a_turn() {
    let third = Vec2::new(-1.0, 1.0) / 3.0;
    for y_axis in [YAxis::Up, YAxis::Down] {
        let moves = [
            Move::to_subject(0).offset(third),
            Move::wait(3.0),
            Move::zoom(9.0),
            Move::rotate(0.5),
        ];
        let views = filmed(Setup::new().y_axis(y_axis), &moves);
        for view in [views[240], views[950], views[1920]] {
            near(view.world_to_unit([0.0, 0.0]).distance(third), 0.0, 1e-3);
        }
    }
    let point = Sequence::new("scene").then(Move::to([0.0, 0.0]).offset(third));
    assert!(Rig::default().play(point).is_err());
}

#[test]
fn a_zoom_beside_a_move_keeps_its_own_time() {
    let (go, zoom) =
        (|seconds| Move::to([100.0, 0.0]).over(seconds), |seconds| Move::zoom(72.0).over(seconds));
    // With when the zoom starts and how long it takes.
    let cases = [
        (vec![go(4.0).and_next(), zoom(1.0)], 0.0, 1.0),
        (vec![go(4.0).and_next(), Move::wait(1.01), zoom(1.0)], 1.01, 1.0),
        (vec![zoom(4.0).and_next(), go(1.0), Move::to([0.0, 50.0])], 0.0, 4.0),
        (vec![zoom(4.0).and_next(), Move::wait(1.01), go(1.0)], 0.0, 4.0),
        (vec![zoom(4.0).and_next(), Move::wait(2.51), go(1.0)], 0.0, 4.0),
        (vec![zoom(1.0).and_next(), go(4.0)], 0.0, 1.0),
        (vec![Move::to([5.0, 0.0]), zoom(4.0).and_next(), go(1.0)], 1.0, 4.0),
        (vec![zoom(4.0).and_next(), Move::travel([[100.0, 0.0]])], 0.0, 4.0),
    ];
    for (moves, start, seconds) in cases {
        for (frame, view) in filmed(Setup::new(), &moves).iter().enumerate() {
            let height = 18.0 * 4f32.powf(eased((frame as f32 / 240.0 - start) / seconds));
            assert!(
                (view.height - height).abs() < 0.01,
                "{} for {height} on {frame}: {moves:?}",
                view.height
            );
        }
    }
}

#[test]
fn the_sequence_waits_for_moves_at_a_speed() {
    let moves = [
        Move::to([30.3, 40.4]),
        Move::zoom(43.0),
        Move::travel([[30.3, 90.4], [30.3, 139.9]]),
        Move::hand_back(),
    ];
    let back = Vec2::new(30.3, 139.9).length();
    let timed = moves
        .clone()
        .into_iter()
        .zip([50.5, 25.0, 99.5, back])
        .map(|(it, way)| it.over(way / 50.0));
    let timed = filmed(Setup::new(), &timed.collect::<Vec<_>>());
    near(path_gap(&filmed(Setup::new(), &moves.map(|it| it.speed(50.0))), &timed, 1), 0.0, 1e-4);
}

#[test]
fn a_sequence_does_not_end_before_its_last_move_at_a_speed() {
    let mut rig = rig(fixed(18.0));
    rig.step(0.0, at_x(&[0.0]));
    rig.play(Sequence::new("scene").then(Move::to([100.0, 0.0]).speed(50.0).and_next())).unwrap();
    shows(wait(&mut rig, 2.0, &at_x(&[0.0])), [100.0, 0.0], 18.0);
    assert_eq!(rig.sequence(), None);
    assert!(rig.play(Sequence::new("scene").then(Move::bars(0.1).speed(1.0))).is_err());
}

/// It starts 0.05 seconds in, which is half way through a step of 0.1.
fn late_move() -> [Move; 2] {
    [Move::wait(0.05), Move::to([40.0, 0.0]).over(2.0)]
}

#[test]
fn a_step_in_which_a_move_starts_is_still_one_step_to_the_game() {
    let mut rig = playing(Setup::new(), late_move());
    let view = rig.step(0.1, at_x(&[4.0]));
    assert!(view.center.x > 0.1);
    assert_eq!((rig.view_at(0.0).center, rig.dt()), (Vec2::ZERO, 0.1));
}

#[test]
fn a_directors_weights_hold_until_a_move_starts() {
    struct OnlyTheFirst;
    impl Director for OnlyTheFirst {
        fn weigh(&mut self, cast: &mut Cast) {
            cast.weigh(|subject| if subject.position.x > 0.0 { 0.0 } else { 1.0 });
        }
    }
    for first_cast in [at_x(&[0.0, 10.0]), at_x(&[0.0])] {
        let mut rig = rig(fixed(18.0));
        rig.step_with(0.0, first_cast, &mut OnlyTheFirst);
        rig.play(late_move().into_iter().fold(Sequence::new("scene"), Sequence::then)).unwrap();
        for step in 1..=10 {
            let view = rig.step_with(0.1, at_x(&[0.0, 10.0]), &mut OnlyTheFirst);
            near(view.center.x, 40.0 * eased((step as f32 * 0.1 - 0.05) / 2.0), 1e-4);
        }
    }
}

#[test]
fn a_move_that_rests_against_a_wall_is_not_guarded() {
    let mut rig = playing(Setup::new().bounds(Rect::new(..50.0, ..)), [Move::to([90.0, 0.0])]);
    shows(wait(&mut rig, 3.0, &at_x(&[0.0])), [34.0, 0.0], 18.0);
    assert_eq!(rig.guarded(), None);
}

#[test]
fn nobody_is_lost_as_a_move_makes_a_split_screen_whole() {
    let mut rig =
        rig(Setup::from(fixed(18.0)).split(Split::new(Select::everyone(), Layout::Columns)));
    rig.step(0.0, at_x(&[0.0, 200.0]));
    rig.play(late_move().into_iter().fold(Sequence::new("scene"), Sequence::then)).unwrap();
    rig.step(0.1, at_x(&[0.0, 200.0]));
    assert_eq!(who(&rig, EventKind::Lost), [0; 0]);
}
