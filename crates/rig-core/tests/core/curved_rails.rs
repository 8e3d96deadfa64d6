//! Rails that are curves.

use std::f32::consts::TAU;

use rig_core::{Rig, Shot, Vec2};

use crate::support::*;

/// A loop through twelve points of a circle, which stays within 0.03% of it.
fn ring(shot: Shot) -> Shot {
    let point = |at: u8| Vec2::from_angle(f32::from(at % 12) * TAU / 12.0) * 20.0;
    shot.keep(false).curved_rail((0..=12).map(point))
}

#[test]
fn the_view_goes_round_a_loop_level_with_its_subject_on_either_side_of_it() {
    for (radius, speed) in [(15.0, 1.0), (26.0, -1.0)] {
        let mut rig = rig(ring(rigid(18.0)));
        let place = |t: f32| Vec2::from_angle(2.0 + speed * t);
        let on_ring = |t, rig: &Rig| near(rig.view().center.distance(place(t) * 20.0), 0.0, 0.05);
        play(&mut rig, 60.0, 14.0, |t| one(place(t) * radius), on_ring);
    }
}

#[test]
fn it_takes_one_path_at_30_and_240_frames_a_second() {
    let drive = |t: f32| one(Vec2::from_angle(0.7 * t) * (20.0 + 4.0 * (2.0 * t).sin()));
    let [slow, fast] = [30.0, 240.0].map(|fps| path(&mut rig(ring(fixed(18.0))), fps, 10.0, drive));
    near(path_gap(&slow, &fast, 8), 0.0, 0.001);
}

#[test]
fn crossing_the_centre_of_a_bend_makes_no_jump() {
    let longest_step = |fps| {
        let views = path(&mut rig(ring(rigid(18.0))), fps, 4.0, |t| one([10.0 - 5.0 * t, 0.01]));
        near(views[views.len() - 1].center.x, -20.0, 0.01);
        views.windows(2).map(|it| it[0].center.distance(it[1].center)).fold(0.0, f32::max)
    };
    assert!(longest_step(960.0) < longest_step(120.0) / 6.0);
}

#[test]
fn it_passes_through_its_points_and_stops_at_its_ends() {
    let shot =
        rigid(18.0).keep(false).curved_rail([[0.0, 0.0], [0.0, 0.0], [20.0, 0.0], [20.0, 20.0]]);
    for (hero, view) in
        [([-5.0, 1.0], [0.0, 0.0]), ([23.0, -3.0], [20.0, 0.0]), ([20.0, 30.0], [20.0, 20.0])]
    {
        shows(rig(shot.clone()).step(DT, one(hero)), view, 18.0);
    }
    assert!(Rig::new(Shot::new().curved_rail([[1.0, 1.0], [1.0, 1.0]])).is_err());
}
