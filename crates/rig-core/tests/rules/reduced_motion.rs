//! Reduced motion never adds motion.

use std::f32::consts::{PI, TAU};

use rig_core::{Blend, Rig, Shot};

use crate::{
    angles::{rotations, started, turned, turns_straight_to, wound_to},
    support::*,
};

fn scaled(scale: f32) -> Rig {
    let mut rig = rig(fixed(18.0));
    rig.set_motion_scale(scale);
    rig.step(DT, one([0.0, 0.0]));
    rig
}

#[test]
fn at_0_the_view_comes_upright_the_short_way() {
    for angle in [TAU + 0.5, TAU - 0.5] {
        let mut rig = wound_to(angle);
        rig.set_motion_scale(0.0);
        turns_straight_to(&mut rig, TAU);
    }
}

#[test]
fn at_a_half_a_turn_reaches_the_same_angle_more_slowly() {
    let [mut full, mut half] = [1.0, 0.5].map(scaled);
    for rig in [&mut full, &mut half] {
        rig.set(&turned(2.0), Blend::AT_ONCE).unwrap();
    }
    assert!(rotations(&mut half.clone(), 1)[20] < 0.75 * rotations(&mut full, 1)[20]);
    turns_straight_to(&mut half, 2.0);
}

#[test]
fn changing_the_scale_between_0_and_1_does_not_turn_a_still_view() {
    let mut rig = started(Shot::new().rotation(2.0));
    rig.set_motion_scale(0.5);
    rotations(&mut rig, 2).into_iter().for_each(|angle| near(angle, 2.0, 1e-5));
}

#[test]
fn a_view_that_follows_a_circling_car_never_turns_back_or_faster_than_it() {
    let (mut rig, mut last, mut rate) = (scaled(0.5), 0.0, 0.0);
    for frame in 1..=900u16 {
        let heading = (f32::from(frame) / 60.0 + PI).rem_euclid(TAU) - PI;
        rig.set(&turned(heading), Blend::AT_ONCE).unwrap();
        let angle = rig.step(DT, one([0.0, 0.0])).rotation;
        (rate, last) = ((angle - last) * 60.0, angle);
        assert!((0.0..1.001).contains(&rate), "{rate} radians a second on frame {frame}");
    }
    near(rate, 1.0, 1e-3);
}

#[test]
fn a_shake_is_scaled() {
    let [full, half, none] = [1.0, 0.5, 0.0].map(|scale| {
        let mut rig = scaled(scale);
        rig.shake(1.0);
        path(&mut rig, 60.0, 1.0, |_| one([0.0, 0.0]))
    });
    assert!(full.iter().any(|view| view.center.length() > 0.1));
    for ((full, half), none) in full.into_iter().zip(half).zip(none) {
        shows(half, (full.center / 2.0).into(), 18.0);
        near(half.rotation, full.rotation / 2.0, 1e-5);
        assert_eq!((none.center.length(), none.rotation), (0.0, 0.0));
    }
}
