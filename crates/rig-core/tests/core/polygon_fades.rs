//! Changes of goal in a polygon, whose cell has moved or shrunk the view.

use rig_core::{Area, Rig, Setup, Shake, Shot, Smooth, Subject, View, Zoom};

use crate::support::*;

/// An L. Its upright part is 40 wide, which is room for a height of 22.5.
fn level() -> Area {
    let corners = [[-20, -200], [200, -200], [200, -100], [20, -100], [20, 200], [-20, 200]];
    Area::polygon(corners.map(|corner: [i16; 2]| corner.map(f32::from)))
}

#[test]
fn a_join_under_a_held_height_does_not_make_a_rigid_pan_jump() {
    let zoom = Zoom::fit().min_height(10.0).hold(5.0);
    let shot = Shot::new().zoom(zoom).smooth(Smooth::none()).padding(1.0);
    for x in [1.0, 8.0, 16.0] {
        let mut rig = rig(Setup::from(shot.clone()).bounds(level()));
        let pair = |gap: f32| [Subject::new(0, [x, 0.0]), Subject::new(1, [x, gap])];
        wait(&mut rig, 0.5, &pair(18.0));
        let before = wait(&mut rig, 1.0, &pair(18.0)[..1]);
        near(before.height, 20.0, 0.01);

        // The goal grows by 6, which on top of the held height is more than the cell has room for.
        shows(rig.step(1e-5, pair(14.0)), before.center.into(), before.height);
    }
}

/// The most that the view's centre or its height changes in a millisecond.
fn greatest_step(rig: &mut Rig, seconds: f32, subjects: impl Fn(f32) -> Vec<Subject>) -> f32 {
    let mut views = vec![rig.view()];
    views.extend(path(rig, 1000.0, seconds.into(), subjects));
    let step = |[a, b]: &[View; 2]| a.center.distance(b.center).max((a.height - b.height).abs());
    views.array_windows().map(step).fold(0.0, f32::max)
}

#[test]
fn a_setting_does_not_lift_a_view_that_a_cell_has_shrunk() {
    let mut rig = rig(Setup::from(rigid(40.0)).bounds(level()).fade(3.0));
    near(wait(&mut rig, 1.0, &one([0.0, -60.0])).height, 22.5, 0.01);
    // It leaves for the wide part, and the settings keep changing while it grows back.
    for tenth in 0..80u8 {
        rig.set(&Shot::new().padding(1.0 + f32::from(tenth % 2)), 3.0).unwrap();
        let y = |t: f32| (-60.0 - 2.0 * f32::from(tenth) - 20.0 * t).max(-150.0);
        let step = greatest_step(&mut rig, 0.1, |t| one([0.0, y(t)]));
        assert!(step < 0.5, "it jumped by {step}");
    }
    near(rig.view().height, 40.0, 0.5);
}

#[test]
fn a_turned_view_that_is_shaken_enters_a_cell_without_a_jump() {
    for seed in 0..6 {
        let shake = Shake::new().size(0.0).angle(0.1).frequency(1.0).decay(0.01).seed(seed);
        let mut rig = rig(Setup::from(fixed(14.0).rotation(0.9)).bounds(level()).shake(shake));
        rig.shake(1.0);
        let walk = |t: f32| one([(40.0 - 10.0 * t).max(16.0), 6.0 * t - 125.0]);
        let views = path(&mut rig, 1000.0, 6.0, walk);
        let kick = |[a, b, c]: &[View; 3]| (a.center - 2.0 * b.center + c.center).length();
        let hardest = views.array_windows().map(kick).fold(0.0, f32::max);
        assert!(hardest < 0.03, "it jumped by {hardest} under seed {seed}");
    }
}

#[test]
fn a_held_height_gives_way_gradually_to_a_cell_with_less_room() {
    let zoom = Zoom::fit().min_height(10.0).hold(30.0);
    let mut rig = rig(Setup::from(Shot::new().zoom(zoom).smooth(Smooth::none())).bounds(level()));
    let pair = [Subject::new(0, [0.0, -130.0]), Subject::new(1, [0.0, -165.0])];
    assert!(wait(&mut rig, 1.0, &pair).height > 35.0);
    let step = greatest_step(&mut rig, 5.0, |t| one([0.0, 15.0 * t - 130.0]));
    near(rig.view().height, 22.5, 0.5);
    assert!(step < 0.5, "it jumped by {step}");
}
