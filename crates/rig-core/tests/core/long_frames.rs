//! What happens part of the way through a long frame.

use rig_core::{Aim, Data, EventKind, Heading, Move, Rect, Sequence, Setup, Subject};

use crate::support::*;

#[test]
fn one_who_comes_to_fit_during_a_long_frame_is_awaited_and_not_lost() {
    let setup = Setup::from(fixed(18.0).aim(Aim::point([0.0, 0.0])));
    let mut rig = rig(setup.bounds(Rect::new(-100.0..100.0, -10.0..100.0)));
    let pair = |at: [f32; 2]| [Subject::new(0, [0.0, 0.0]), Subject::new(1, at)];
    wait(&mut rig, 1.0, &pair([40.0, -11.0]));

    // It comes inside the bounds, and within the view's width of 32 only late in the frame.
    let near = pair([30.0, -5.0]);
    assert!(rig.step(0.3, &near).rect().max.x < 30.0, "it is not in view yet");
    assert_eq!(who(&rig, EventKind::Lost), [0; 0]);
    assert!(wait(&mut rig, 3.0, &near).rect().contains(near[1].position));
}

/// How far apart a sequence's paths are at 30 and 240 frames a second, in view-heights.
fn rate_gap(bounds: Rect, moves: &[Move]) -> f32 {
    let [slow, fast] = [30.0, 240.0].map(|fps| {
        let mut rig = rig(Setup::from(fixed(18.0)).bounds(bounds));
        rig.play(moves.iter().cloned().fold(Sequence::new("scene"), Sequence::then)).unwrap();
        path(&mut rig, fps, 2.0, |_| one([0.0, 0.0]))
    });
    path_gap(&slow, &fast, 8)
}

#[test]
fn a_move_that_flows_on_within_the_frame_that_it_starts_in() {
    // The short move takes 0.11 s, so the next starts 0.01 s after it.
    let [short, next] =
        [Move::to([4.4, 0.0]).speed(40.0).flow(0.1), Move::to([0.0, 30.0]).over(1.0)];
    for wait in [0.0, 0.11] {
        let gap = rate_gap(Rect::EVERYWHERE, &[Move::wait(wait), short.clone(), next.clone()]);
        assert!(gap < 0.001, "{gap} after {wait} s");
    }
}

#[test]
fn a_fast_turn_between_close_walls() {
    let moves = [Move::to([9.0, 0.0]).over(0.41), Move::rotate(1.2).over(0.2)];
    let gap = rate_gap(Rect::new(-20.0..20.0, -12.0..12.0), &moves);
    assert!(gap < 0.01, "{gap}");
}

#[test]
fn a_turning_view_gives_someone_up_when_they_stop_fitting() {
    // They are 30 apart, and fit in the view's width of 32 only until it has turned 37 degrees.
    let pair = |heading: f32| {
        let data = Data::new().with("heading", heading);
        let car = Subject::new(0, [0.0, 0.0]).with_weight(2.0).with_data(data);
        [car, Subject::new(1, [30.0, 0.0])]
    };
    let mut rig = rig(fixed(18.0).turn_with(Heading::data("heading").smooth(0.25)));
    wait(&mut rig, 1.0, &pair(0.0));
    rig.step(DT, pair(1.5));
    let [long, short] = [3, 180].map(|steps| {
        let mut rig = rig.clone();
        (0..steps).for_each(|_| _ = rig.step(0.75 / f64::from(steps), pair(1.5)));
        rig.view()
    });
    let gap = path_gap(&[long], &[short], 1);
    assert!(gap < 0.01, "{gap}");
}
