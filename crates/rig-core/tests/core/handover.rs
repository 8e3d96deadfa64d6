//! A zone that changes one setting changes only that. The view is 32 by 18.

use rig_core::{Lookahead, Move, Rect, Rig, Sequence, Setup, Shot, Sides, Smooth, Zone, Zoom};

use crate::support::*;

/// A rig whose zone between these x sets a height of 20.
fn zoned(shot: Shot, x: std::ops::Range<f32>) -> Rig {
    rig(Setup::from(shot).zone(Zone::new("cave", Rect::new(x, ..)).set(fixed(20.0))))
}

#[test]
fn a_zone_that_only_zooms_leaves_the_pan_as_it_was() {
    let shots = [
        fixed(18.0).smooth(Smooth::spring().pan(0.6)),
        fixed(18.0).smooth(Smooth::lerp().pan(0.4)),
        fixed(18.0).smooth(Smooth::average().window(0.5)),
        fixed(18.0).lookahead(Lookahead::new(0.3).facing(6.0)),
        fixed(18.0).scroll_x(-4.0),
        fixed(18.0).dead_zone(Sides::new().right(f32::INFINITY)),
    ];
    // Left through the zone, then back into it.
    let walk = |t: f32| one([-30.0 + 6.0 * (t - 5.0).abs(), 0.0]);
    for shot in shots.map(|shot| shot.keep(false)) {
        let plain = path(&mut rig(shot.clone()), 60.0, 8.0, walk);
        let views = path(&mut zoned(shot.clone(), -25.0..-15.0), 60.0, 8.0, walk);
        assert!(views.iter().any(|view| view.height == 20.0));
        for (view, plain) in views.iter().zip(plain) {
            // A lane takes its lag from the frame before, which differs a little while that changes.
            assert!(
                (view.center.x - plain.center.x).abs() < 0.1,
                "{view:?}, not {plain:?}, in {shot:?}"
            );
        }
    }
}

#[test]
fn a_jump_into_a_zone_stays_inside_the_dead_zone() {
    let mut rig = zoned(fixed(18.0).dead_zone(Sides::new().top(0.75).bottom(0.1)), 10.0..99.0);
    let jump = |t: f32| one([10.0 * t, (4.0 - 16.0 * (t - 1.0).powi(2)).max(0.0)]);
    assert!(path(&mut rig, 60.0, 3.0, jump).iter().all(|view| view.center.y.abs() < 1e-4));
}

#[test]
fn a_hold_outlasts_a_change_of_zone() {
    let zone = Zone::new("hall", Rect::new(12.0..99.0, ..)).set(Shot::new().padding(2.0));
    let mut rig = rig(Setup::from(Shot::new().zoom(Zoom::fit().hold(3.0))).zone(zone));
    let views =
        path(&mut rig, 60.0, 8.0, |t| at_x(&[0.0, 60.0 - 55.0 * (t - 1.0).clamp(0.0, 1.0)]));
    // 60 and the padding, on a 16:9 screen, until 3 s after they began to close.
    near(views[230].height, 36.0, 0.01);
    near(views[480].height, 10.0, 0.01);
}

#[test]
fn any_new_shot_knows_which_way_the_subjects_face() {
    let facing = || fixed(18.0).lookahead(Lookahead::default().facing(4.0));
    let mut rig = rig(Setup::new()
        .shot("a", facing())
        .shot("b", facing().aim(rig_core::Aim::mean()))
        .start("a"));
    path(&mut rig, 60.0, 2.0, |t| one([-6.0 * t, 0.0]));
    rig.use_shot("b", None).unwrap();
    shows(wait(&mut rig, 4.0, &one([-12.0, 0.0])), [-16.0, 0.0], 18.0);
}

#[test]
fn a_sequence_that_zooms_looks_at_the_same_thing() {
    let mut rig = rig(fixed(18.0).dead_zone(0.5));
    path(&mut rig, 60.0, 2.0, |t| one([7.0 * t.min(1.0), 0.0]));
    rig.play(Sequence::new("closer").then(Move::zoom(16.0)).then(Move::wait(1.0))).unwrap();
    shows(wait(&mut rig, 1.5, &one([7.0, 0.0])), [0.0, 0.0], 16.0);
}

#[test]
fn a_cut_to_a_zone_carries_nothing_over() {
    let zone = Zone::new("cave", Rect::new(5.0..99.0, ..)).set(fixed(20.0)).blend(0.0);
    let mut rig = rig(Setup::from(fixed(18.0).dead_zone(0.5)).zone(zone));
    wait(&mut rig, 1.0, &one([0.0, 0.0]));
    shows(rig.step(DT, one([6.0, 0.0])), [6.0, 0.0], 20.0);
}

#[test]
fn a_place_in_a_dead_zone_or_a_scroll_is_kept_from_the_aim() {
    let base = || fixed(18.0).keep(false).dead_zone(0.5);
    let after = |settings: Shot, x: f32| {
        let zone = Zone::new("far", Rect::new(3.0..999.0, ..)).set(settings);
        let mut rig = rig(Setup::from(base()).zone(zone));
        wait(&mut rig, 1.0, &one([0.0, 0.0]));
        rig.step(DT, [rig_core::Subject::new(0, [x, 0.0]).with_teleport(x > 100.0)]);
        wait(&mut rig, 5.0, &one([x, 0.0]))
    };
    shows(after(Shot::new().lookahead(Lookahead::default().offset_y(3.0)), 4.0), [0.0, 3.0], 18.0);
    shows(after(Shot::new().dead_zone(0.0).scroll_x(0.0), 200.0), [200.0, 0.0], 18.0);
}

#[test]
fn a_hold_does_not_keep_the_last_zones_zoom_limit() {
    let zone = Zone::new("hall", Rect::new(-5.0..5.0, ..))
        .set(Shot::new().zoom(Zoom::default().min_height(30.0)));
    let mut rig = rig(Setup::from(Shot::new().zoom(Zoom::fit().hold(3.0))).zone(zone));
    near(path(&mut rig, 60.0, 2.0, |t| one([6.0 * t, 0.0]))[120].height, 10.0, 1e-3);
}

#[test]
fn a_zone_does_not_make_a_limited_acceleration_overshoot() {
    let shot = fixed(18.0).smooth(Smooth::spring().max_acceleration(10.0));
    let views = path(&mut zoned(shot, 70.0..200.0), 60.0, 12.0, |t| one([30.0 * t.min(3.0), 0.0]));
    assert!(views.iter().all(|view| view.center.x < 90.01));
}

#[test]
fn a_zoom_goes_on_under_the_move_that_follows_it() {
    let mut rig = rig(fixed(18.0));
    rig.step(DT, one([0.0, 0.0]));
    let moves =
        [Move::zoom(9.0).over(2.0).and_next(), Move::to([40.0, 0.0]).over(2.0), Move::wait(1.0)];
    rig.play(moves.into_iter().fold(Sequence::new("both"), Sequence::then)).unwrap();
    shows(wait(&mut rig, 2.5, &one([0.0, 0.0])), [40.0, 0.0], 9.0);
}
