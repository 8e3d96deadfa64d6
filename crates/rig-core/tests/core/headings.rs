//! Views that turn with a subject.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rig_core::{Data, Heading, Layout, Rig, Select, Setup, Shot, Smooth, Split, Subject, Vec2};

use crate::support::*;

fn car(id: u64, x: f32, heading: f32) -> Subject {
    Subject::new(id, [x, 0.0]).with_data(Data::new().with("heading", heading))
}

fn turning() -> Shot {
    fixed(18.0).turn_with(Heading::data("heading"))
}

fn by_velocity() -> Shot {
    fixed(18.0).turn_with(Heading::velocity().smooth(0.0))
}

#[test]
fn a_heading_that_wraps_is_trailed_by_its_own_spring_under_any_smoother() {
    for (smooth, fps) in
        [(Smooth::none(), 30.0), (Smooth::average(), 240.0), (Smooth::lerp(), 60.0)]
    {
        let heading = Heading::data("heading").offset(-FRAC_PI_2).smooth(0.2);
        let mut rig = rig(fixed(18.0).smooth(smooth).turn_with(heading));
        let views = path(&mut rig, fps, 5.0, |t| vec![car(0, 0.0, (2.0 * t + PI) % TAU - PI)]);
        near(views[0].rotation, -FRAC_PI_2, 1e-6);
        near(rig.view().rotation, 10.0 - FRAC_PI_2 - 2.0 * 0.2 * 2.0 / 1.678_347, 1e-3);
    }
}

#[test]
fn above_its_course_speed_a_spin_sways_the_view_and_reversing_does_not_turn_it() {
    let furthest = |speed: f32, spin: f32| {
        let shot = fixed(18.0).turn_with(Heading::data("heading").course_speed(10.0).smooth(0.0));
        let driven = |t: f32| vec![car(0, speed * t, spin * t).with_velocity([speed, 0.0])];
        let views = path(&mut rig(shot), 240.0, 3.0, driven);
        views.iter().map(|view| view.rotation.abs()).fold(0.0, f32::max)
    };
    // At an angle a, the heading is a circle of radius 10² about a point (30 cos a)² away.
    let most = furthest(30.0, 1.0);
    near(most.sin() * most.cos().powi(2), 1.0 / 9.0, 1e-3);
    near(furthest(-30.0, 0.0), 0.0, 1e-6);
    // A turn always has a half-life of at least 0.02 s.
    near(furthest(0.0, 1.0), 3.0 - 2.0 * 0.02 / 1.678_347, 1e-4);

    let mut rig = rig(fixed(18.0).turn_with(Heading::data("heading").course_speed(10.0)));
    near(
        rig.step(DT, [Subject::new(0, [0.0; 2]).with_velocity([0.0, 3.0])]).rotation,
        FRAC_PI_2,
        1e-6,
    );
    assert!(Rig::new(Shot::new().turn_with(Heading::data("heading").course_speed(0.0))).is_err());
}

#[test]
fn each_pane_turns_with_its_own_player_and_not_with_a_heavier_rival() {
    for layout in [Layout::Columns, Layout::Dynamic] {
        let mut rig = rig(Setup::from(turning()).split(Split::new(Select::ids([1, 2]), layout)));
        wait(
            &mut rig,
            8.0,
            &[car(0, 0.0, 2.0).with_weight(3.0), car(1, 0.0, 1.0), car(2, 200.0, -1.0)],
        );
        near(rig.panes()[0].view.rotation, 1.0, 1e-4);
        near(rig.panes()[1].view.rotation, -1.0, 1e-4);
    }
}

#[test]
fn a_change_of_subject_is_faded_in_and_a_bad_value_holds_the_angle() {
    let mut rig = rig(fixed(18.0).turn_with(Heading::data("heading").smooth(0.0)));
    rig.step(DT, [car(0, 0.0, 1.0), car(1, 0.0, 2.0)]);
    // Half of the fade, and then the lag of the least smoothing.
    near(wait(&mut rig, 0.25 + 2.5 * DT, &[car(1, 0.0, 2.0)]).rotation, 1.5, 0.05);
    near(wait(&mut rig, 1.0, &[car(1, 0.0, 2.0)]).rotation, 2.0, 1e-5);
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        near(wait(&mut rig, 1.0, &[car(1, 0.0, bad)]).rotation, 2.0, 1e-5);
    }
}

#[test]
fn a_fixed_angle_overrides_a_heading_over_its_own_time() {
    let (mut rig, cars) = (rig(turning().smooth(Smooth::none())), [car(0, 0.0, 2.0)]);
    rig.step(DT, &cars);
    rig.set(&Shot::new().rotation(1.0), 2.0).unwrap();
    near(wait(&mut rig, 1.0, &cars).rotation, 1.5, 0.02);
    near(wait(&mut rig, 2.0, &cars).rotation, 1.0, 1e-5);
    rig.release_all(1.0).unwrap();
    near(wait(&mut rig, 8.0, &cars).rotation, 2.0, 1e-4);
}

#[test]
fn velocity_turns_the_view_as_a_trailer_would() {
    for fps in [30.0, 240.0] {
        let mut rig = rig(by_velocity());
        path(&mut rig, fps, 3.0, |t| one([4.0 * t.min(1.0), 4.0 * (t - 1.0).clamp(0.0, 0.5)]));
        // One length after a right angle, tan(θ/2) is 1/e.
        near(rig.view().rotation, FRAC_PI_2 - 2.0 * (-1f32).exp().atan(), 1e-4);
    }
}

#[test]
fn jitter_and_a_short_reverse_leave_it_and_a_long_one_turns_it_about() {
    let mut rig = rig(by_velocity());
    let mut noise = fastrand::Rng::with_seed(1);
    for _ in 0..3600 {
        near(rig.step(DT, one(Vec2::new(noise.f32(), noise.f32()) * 0.002)).rotation, 0.0, 0.01);
    }
    let backed = |distance: f32, fps| {
        let drive =
            |t: f32| one([4.0 - (4.0 * t - 4.0).abs().min(distance.max(4.0 - 4.0 * t)), 0.0]);
        path(&mut crate::support::rig(by_velocity()), fps, 12.0, drive)
            .last()
            .unwrap()
            .rotation
            .abs()
    };
    for fps in [30.0, 240.0] {
        near(backed(1.0, fps), 0.0, 0.1);
        near(backed(40.0, fps), PI, 1e-3);
    }
}

#[test]
fn a_saved_rig_turns_on_as_it_would_have() {
    let drive = |t: f32| one(Vec2::from_angle(t) * 20.0);
    let mut rig = rig(by_velocity());
    path(&mut rig, 60.0, 1.0, drive);
    let mut loaded: Rig = serde_json::from_str(&serde_json::to_string(&rig).unwrap()).unwrap();
    let [own, other] = [&mut rig, &mut loaded].map(|it| path(it, 60.0, 1.0, |t| drive(1.0 + t)));
    assert_eq!(own, other);
}

#[test]
fn a_shot_with_no_smoothing_lets_go_of_a_heading_gradually() {
    let car = |t: f32| {
        let data = Data::new().with("heading", t);
        vec![Subject::new(0, [0.0, 0.0]).with_data(data)]
    };
    let mut rig = rig(rigid(18.0));
    rig.set(&Shot::new().turn_with(Heading::data("heading").smooth(0.3)), 0.0).unwrap();
    let before = path(&mut rig, 60.0, 1.0, car)[60].rotation;
    assert!(before < 0.8, "the view does not trail the heading");
    rig.release_all(0.5).unwrap();
    near(rig.step(1e-4, car(1.0)).rotation, before, 1e-3);
    near(wait(&mut rig, 1.0, &car(1.0)).rotation, 0.0, 1e-4);
}
