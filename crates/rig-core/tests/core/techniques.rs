//! Dead zones, locks, limits, scrolling and guides. The view is 320 by 180.

use rig_core::{
    Aim, Attractor, Lookahead, Recenter, Rect, Setup, Shot, Sides, Smooth, Subject, Vec2, View,
    YAxis, Zone, Zoom,
};

use crate::support::*;

/// The view after the subject has walked from the origin through these points, a second for each.
fn after_walking(setup: impl Into<Setup>, points: &[[f32; 2]]) -> View {
    let corner = |at: usize| {
        if at == 0 { Vec2::ZERO } else { points[(at - 1).min(points.len() - 1)].into() }
    };
    let walk = |t: f32| one(corner(t as usize).lerp(corner(t as usize + 1), t.fract()));
    *path(&mut rig(setup), 60.0, points.len() as f64 + 5.0, walk).last().unwrap()
}

#[test]
fn each_side_of_a_dead_zone_is_the_one_it_names() {
    let shot =
        || fixed(180.0).dead_zone(Sides::new().left(20.0 / 160.0).right(100.0 / 160.0).top(0.5));
    shows(after_walking(shot(), &[[-30.0, 0.0]]), [-10.0, 0.0], 180.0);
    shows(after_walking(shot(), &[[30.0, 0.0]]), [0.0, 0.0], 180.0);
    shows(after_walking(shot(), &[[130.0, 50.0], [20.0, 10.0]]), [30.0, 5.0], 180.0);
    shows(
        after_walking(Setup::from(shot()).y_axis(YAxis::Down), &[[0.0, -50.0]]),
        [0.0, -5.0],
        180.0,
    );
}

#[test]
fn the_view_drifts_back_to_centre_at_its_half_life() {
    let mut rig = rig(rigid(180.0).dead_zone(0.5).recenter(Recenter::new(1.0)));
    rig.step(0.0, at_x(&[0.0]));
    rig.step(0.0, at_x(&[40.0]));
    near(wait(&mut rig, 1.0, &at_x(&[40.0])).center.x, 20.0, 1e-3);
}

#[test]
fn platform_snapping_ignores_a_jump_and_recentres_on_landing() {
    let shot = fixed(180.0)
        .dead_zone(Sides::new().top(0.8).bottom(0.8))
        .recenter(Recenter::default().y(0.1).after(0.1));
    // Up 60 and down onto a ledge at 45, which is reached after 0.75 s.
    let jump = |t: f32| one([0.0, 60.0 - 240.0 * (t.min(0.75) - 0.5).powi(2)]);
    let views = path(&mut rig(shot), 60.0, 4.0, jump);
    assert!(views[..=45].iter().all(|view| view.center.y == 0.0));
    near(views[240].center.y, 45.0, 1e-3);
}

#[test]
fn a_locked_axis_ignores_the_subject_and_the_look_ahead() {
    let shot = fixed(180.0)
        .aim(Aim::boxed().y(12.0))
        .lookahead(Lookahead::new(0.3).offset_x(7.0).offset_y(30.0));
    shows(after_walking(shot, &[[100.0, 60.0]]), [107.0, 12.0], 180.0);
}

#[test]
fn the_pan_keeps_to_its_speed_and_acceleration_and_does_not_overshoot() {
    let shot =
        fixed(180.0).keep(false).smooth(Smooth::none().max_speed(100.0).max_acceleration(200.0));
    let leap = |t: f32| vec![Subject::new(0, [if t > 0.0 { 300.0 } else { 0.0 }, 0.0])];
    let views = path(&mut rig(shot), 60.0, 6.0, leap);
    let fastest = views
        .windows(2)
        .map(|pair| (pair[1].center.x - pair[0].center.x) * 60.0)
        .fold(0.0, f32::max);
    near(fastest, 100.0, 0.01);
    near(edge_acceleration(&views, 60.0) * 180.0, 200.0, 0.5);
    assert!(views.iter().all(|view| view.center.x <= 300.001));
    near(views[360].center.x, 300.0, 1e-3);
}

#[test]
fn one_way_scrolling_never_goes_back_unless_it_must_keep_someone() {
    let shot = || fixed(180.0).dead_zone(Sides::new().left(f32::INFINITY));
    shows(after_walking(shot().keep(false), &[[500.0, 0.0], [0.0, 0.0]]), [500.0, 0.0], 180.0);
    shows(after_walking(shot(), &[[500.0, 0.0], [0.0, 0.0]]), [158.0, 0.0], 180.0);
}

#[test]
fn auto_scroll_runs_on_game_time_and_gives_way_to_keep() {
    let scrolled = |shot: Shot, scale: f64| {
        let mut rig = rig(shot.scroll_x(40.0));
        rig.set_time_scale(scale);
        path(&mut rig, 60.0, 10.0, |t| one([0.0, t]))[600]
    };
    shows(scrolled(rigid(180.0).keep(false), 1.0), [400.0, 10.0], 180.0);
    shows(scrolled(rigid(180.0).keep(false), 0.5), [200.0, 10.0], 180.0);
    shows(scrolled(rigid(180.0), 1.0), [158.0, 10.0], 180.0);
}

#[test]
fn the_facing_offset_flips_only_after_its_threshold() {
    let shot = || fixed(180.0).lookahead(Lookahead::default().facing(40.0).flip_after(16.0));
    near(after_walking(shot(), &[[100.0, 0.0], [85.0, 0.0]]).center.x, 125.0, 1e-3);
    near(after_walking(shot(), &[[100.0, 0.0], [83.0, 0.0], [95.0, 0.0]]).center.x, 55.0, 1e-3);
}

#[test]
fn speed_zooms_out() {
    let shot = Shot::new().zoom(Zoom::fit().min_height(180.0).max_height(300.0).per_speed(0.5));
    let height =
        |speed: f32| path(&mut rig(shot.clone()), 60.0, 6.0, |t| at_x(&[speed * t]))[360].height;
    near(height(100.0), 230.0, 0.01);
    near(height(400.0), 300.0, 0.01);
}

#[test]
fn an_attractor_pulls_position_and_zoom_between_its_radii() {
    let pulled = |x: f32| {
        let shrine = Attractor::new([100.0, 0.0], 20.0, 60.0).pull(0.5).height(400.0);
        rig(Shot::new().zoom(Zoom::fit().min_height(100.0)).attractors([shrine]))
            .step(DT, at_x(&[x]))
    };
    shows(pulled(40.0), [40.0, 0.0], 100.0);
    shows(pulled(60.0), [70.0, 0.0], 200.0);
    shows(pulled(80.0), [90.0, 0.0], 400.0);
}

#[test]
fn a_zones_anchor_leans_towards_the_player() {
    let zone = Zone::new("hall", Rect::new(0.0..200.0, -50.0..50.0))
        .set(Shot::new().aim(Aim::zone().follow(0.25)));
    shows(
        rig(Setup::from(fixed(180.0)).zone(zone)).step(DT, one([20.0, 40.0])),
        [80.0, 10.0],
        180.0,
    );
}

#[test]
fn a_rail_carries_the_view_round_both_sides_of_a_bend_without_a_jump() {
    let shot = || rigid(180.0).rail([[0.0, 0.0], [100.0, 0.0], [100.0, 100.0]]);
    for side in [-30.0, 30.0] {
        let round = |t: f32| {
            one([
                ((100.0 - side) * t).min(100.0 - side),
                side + (40.0 * (t - 1.0)).clamp(0.0, 60.0 - side),
            ])
        };
        let views = path(&mut rig(shot()), 240.0, 5.0, round);
        assert!(views.windows(2).all(|pair| pair[0].center.distance(pair[1].center) < 1.0));
        shows(views[120], [50.0 - side / 2.0, 0.0], 180.0);
        shows(views[1200], [100.0, 60.0], 180.0);
    }
}

#[test]
fn a_grid_goes_screen_by_screen() {
    let shot = || rigid(180.0).keep(false).grid([320.0, 180.0], [-10.0, -10.0]);
    shows(after_walking(shot(), &[[310.2, 100.0]]), [150.0, 80.0], 180.0);
    shows(after_walking(shot(), &[[310.3, -20.0], [309.8, -20.0]]), [470.0, -100.0], 180.0);
}

#[test]
fn a_soft_stop_eases_into_the_wall() {
    let center = |x: f32| {
        rig(Setup::from(fixed(180.0).soft_stop(40.0)).bounds(Rect::new(..1000.0, ..)))
            .step(DT, at_x(&[x]))
            .center
            .x
    };
    assert_eq!([800.0, 840.0, 880.0, 990.0].map(center), [800.0, 830.0, 840.0, 840.0]);
}

#[test]
fn a_subject_that_an_anchor_leans_towards_is_explained_as_setting_the_view() {
    for (follow, sets_view) in [(0.0, false), (0.5, true)] {
        let mut rig = rig(fixed(180.0).aim(Aim::point([0.0, 0.0]).follow(follow)));
        rig.step(DT, at_x(&[20.0]));
        assert_eq!(rig.explain().subjects[0].sets_view, sets_view);
    }
}

#[test]
fn a_view_that_keeping_has_dragged_past_its_speed_limit_closes_from_where_it_is() {
    let mut rig = rig(fixed(180.0).smooth(Smooth::spring().max_speed(50.0)));
    let views = path(&mut rig, 60.0, 10.0, |t| one([200.0 * t.min(5.0), 0.0]));
    // It ends the chase half a view behind, less the half of the padding that the brake defends. Two
    // seconds later it has gone on at 50 for that long, less the spring's lag of 0.18 s.
    near(views[300].center.x, 841.0, 0.1);
    near(views[420].center.x, 840.0 + 50.0 * (2.0 - 0.179), 1.0);
    shows(views[600], [1000.0, 0.0], 180.0);
}

#[test]
fn a_place_that_is_fixed_is_reached_whatever_the_look_ahead_and_the_dead_zone() {
    let lead = Lookahead::new(0.5).facing(40.0);
    let loose = || fixed(180.0).keep(false).lookahead(lead.clone()).dead_zone(0.3);
    // The subject stops 30 short of the second cell, and then 80 inside it.
    let grid = || loose().grid([320.0, 180.0], [0.0, -90.0]);
    shows(after_walking(grid(), &[[290.0, 0.0]]), [160.0, 0.0], 180.0);
    shows(after_walking(grid(), &[[400.0, 0.0]]), [480.0, 0.0], 180.0);

    let room =
        Zone::new("room", Rect::new(100.0..420.0, -90.0..90.0)).set(Shot::new().aim(Aim::zone()));
    shows(after_walking(Setup::from(loose()).zone(room), &[[200.0, 0.0]]), [260.0, 0.0], 180.0);

    let mut rig = rig(loose());
    wait(&mut rig, 1.0, &one([0.0, 0.0]));
    rig.set(&Shot::new().aim(Aim::point([200.0, 0.0])), 0.0).unwrap();
    shows(wait(&mut rig, 5.0, &one([0.0, 0.0])), [200.0, 0.0], 180.0);
}
