//! An angle is reached the short way round, and the reported rotation stays continuous.

use std::f32::consts::{PI, TAU};

use rig_core::{Blend, Move, Rig, Sequence, Setting, Setup, Shot};

use crate::support::*;

pub(crate) fn turned(radians: f32) -> Shot {
    Shot::new().rotation(radians)
}

pub(crate) fn started(setup: impl Into<Setup>) -> Rig {
    let mut rig = rig(setup);
    rig.step(DT, one([0.0, 0.0]));
    rig
}

/// The rotation now, and after each frame.
pub(crate) fn rotations(rig: &mut Rig, seconds: usize) -> Vec<f32> {
    let first = rig.view().rotation;
    let rest = (0..60 * seconds).map(|_| rig.step(DT, one([0.0, 0.0])).rotation);
    [first].into_iter().chain(rest).collect()
}

/// Checks that the view turns to `end` smoothly, and never the other way.
#[track_caller]
pub(crate) fn turns_straight_to(rig: &mut Rig, end: f32) {
    let angles = rotations(rig, 8);
    let steps = angles.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let distance = (end - angles[0]).abs();
    near(angles[angles.len() - 1], end, 1e-3);
    near(steps.clone().sum(), distance, 2e-3);
    assert!(steps.fold(0.0, f32::max) < 0.1 * distance);
}

/// A rig that has been led round to `radians`, a third of the way at a time.
pub(crate) fn wound_to(radians: f32) -> Rig {
    let mut rig = started(Shot::new());
    for third in [1.0, 2.0, 3.0] {
        rig.set(&turned(radians * third / 3.0), Blend::AT_ONCE).unwrap();
        rotations(&mut rig, 5);
    }
    near(rig.view().rotation, radians, 1e-3);
    rig
}

#[test]
fn smoothing_and_an_eased_setting_go_the_short_way() {
    for seconds in [0.0, 1.0] {
        let mut rig = started(turned(3.0));
        rig.set(&turned(-3.0), seconds).unwrap();
        turns_straight_to(&mut rig, TAU - 3.0);
    }
}

#[test]
fn a_blend_goes_the_short_way() {
    let mut rig = started(Setup::from(turned(3.0)).shot("other", turned(-3.0)).start("main"));
    rig.use_shot("other", None).unwrap();
    turns_straight_to(&mut rig, TAU - 3.0);
}

#[test]
fn a_release_does_not_unwind() {
    let mut rig = wound_to(TAU + 0.5);
    rig.release(&[Setting::Rotation], 1.0).unwrap();
    turns_straight_to(&mut rig, TAU);
}

#[test]
fn a_hand_back_goes_the_short_way() {
    let mut rig = started(Shot::new());
    let scene = Sequence::new("roll").then(Move::rotate(TAU - 0.5)).then(Move::wait(1.5));
    rig.play(scene.then(Move::hand_back())).unwrap();
    near(rotations(&mut rig, 2)[120], TAU - 0.5, 1e-3);
    turns_straight_to(&mut rig, TAU);
}

#[test]
fn a_sequence_from_0_to_a_whole_turn_spins_once_whatever_turns_came_before() {
    for start in [0.0, TAU, -TAU] {
        let mut rig = wound_to(start);
        rig.play(Sequence::new("spin").then(Move::rotate(TAU).over(2.0))).unwrap();
        near(rotations(&mut rig.clone(), 1)[60], start + PI, 1e-2);
        turns_straight_to(&mut rig, start + TAU);
    }
}
