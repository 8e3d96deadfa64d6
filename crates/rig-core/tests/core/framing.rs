//! Where the view comes to rest. Screens are 16:9 unless a test resizes them.

use rig_core::{
    Aim, Cast, Director, Keep, Lookahead, Oversize, Point, Rect, Setup, Shot, Sides, Subject, Vec2,
    YAxis, Zoom,
};

use crate::support::*;

fn brawlers() -> [Subject; 3] {
    [Subject::new(0, [0.0, 0.0]), Subject::new(1, [20.0, 4.0]), Subject::new(2, [5.0, -2.0])]
}

#[test]
fn a_fit_shows_the_padded_box_within_every_limit() {
    for keep in [false, true] {
        let fit = || Shot::new().keep(keep);
        let first = |setup: Setup| rig(setup).step(DT, brawlers());
        shows(first(fit().into()), [10.0, 1.0], 13.5);
        shows(first(fit().zoom(Zoom::fit().min_height(20.0)).into()), [10.0, 1.0], 20.0);
        shows(first(fit().zoom(Zoom::fit().min_width(32.0)).into()), [10.0, 1.0], 18.0);
        shows(first(fit().hud(Sides::new().top(0.4)).into()), [10.0, 4.333], 16.667);
        shows(
            first(Setup::from(fit()).bounds(Rect::new(0.0..100.0, -20.0..20.0))),
            [12.0, 1.0],
            13.5,
        );

        let mut upright = rig(fit());
        upright.resize([720.0, 1280.0]);
        shows(upright.step(DT, brawlers()), [10.0, 1.0], 42.667);
    }
    let low = Setup::from(Shot::new().keep(false)).bounds(Rect::new(-100.0..100.0, -5.0..5.0));
    shows(rig(low).step(DT, brawlers()), [10.0, 0.0], 10.0);
}

#[test]
fn top_is_the_screens_top_when_y_points_down() {
    let hud = Setup::from(Shot::new().hud(Sides::new().top(0.4))).y_axis(YAxis::Down);
    shows(rig(hud).step(DT, brawlers()), [10.0, 1.0 - 3.333], 16.667);
    let padded = Setup::from(Shot::new().padding(Sides::new().top(12.0))).y_axis(YAxis::Down);
    shows(rig(padded).step(DT, brawlers()), [10.0, -4.0], 20.0);
}

#[test]
fn sizes_and_both_paddings_add_up_in_either_order() {
    let mut pair = at_x(&[0.0, 400.0]).into_iter().map(|s| s.with_radius(16.0)).collect::<Vec<_>>();
    for _ in 0..2 {
        shows(rig(Shot::new().padding(24.0)).step(DT, &pair), [200.0, 0.0], 480.0 * 9.0 / 16.0);
        pair.reverse();
    }
    pair[1].padding = 32.0;
    shows(rig(Shot::new().padding(24.0)).step(DT, &pair), [216.0, 0.0], 512.0 * 9.0 / 16.0);
}

#[test]
fn the_unit_scales_default_lengths_only() {
    shows(rig(Setup::from(Shot::new()).unit(16.0)).step(DT, at_x(&[0.0])), [0.0, 0.0], 160.0);
    shows(
        rig(Setup::from(Shot::new()).unit(16.0)).step(DT, at_x(&[0.0, 576.0])),
        [288.0, 0.0],
        360.0,
    );
    shows(rig(Setup::from(fixed(18.0)).unit(16.0)).step(DT, at_x(&[0.0])), [0.0, 0.0], 18.0);
}

fn racers(progress: [f32; 4]) -> Vec<Subject> {
    at_x(&[30.0, 20.0, 10.0, 0.0])
        .into_iter()
        .zip(progress)
        .map(|(s, p)| s.with_progress(p))
        .collect()
}

fn race() -> Shot {
    fixed(30.0).aim(Aim::rank().leader(2.0)).keep(Keep::Leaders(1))
}

#[test]
fn rank_weighs_places_and_shares_ties() {
    let weights = |progress| {
        let mut rig = rig(race());
        let view = rig.step(DT, racers(progress));
        (view.center.x, rig.explain().subjects.iter().map(|s| s.weight).collect::<Vec<_>>())
    };
    let (x, ordered) = weights([4.0, 3.0, 2.0, 1.0]);
    near(x, 22.857, 1e-3);
    assert_eq!(ordered, [8.0, 3.0, 2.0, 1.0]);
    assert_eq!(weights([4.0, 4.0, 2.0, 1.0]).1, [5.5, 5.5, 2.0, 1.0]);
    assert_eq!(weights([4.0, 0.0, -0.0, 0.0]).1, [8.0, 2.0, 2.0, 2.0]);
}

#[test]
fn only_those_still_in_the_race_rank() {
    let mut rig = rig(race());
    let field: Vec<_> =
        racers([4.0, 3.0, 2.0, 1.0]).into_iter().map(|s| s.with_linger(60.0)).collect();
    rig.step(DT, &field);
    near(wait(&mut rig, 4.0, &field[1..]).center.x, (6.0 * 20.0 + 2.0 * 10.0) / 9.0, 1e-3);
}

#[test]
fn look_ahead_adds_velocity_times_time_up_to_its_limit() {
    let moving = || racers([4.0, 3.0, 2.0, 1.0]).into_iter().map(|s| s.with_velocity([10.0, 0.0]));
    near(rig(race().lookahead(Lookahead::new(0.3))).step(DT, moving()).center.x, 25.857, 1e-3);
    near(
        rig(race().lookahead(Lookahead::new(0.3).max(1.0))).step(DT, moving()).center.x,
        23.857,
        1e-3,
    );
}

#[test]
fn a_mean_goes_by_weight_and_a_fit_surrounds_it() {
    let pair = [Subject::new(0, [0.0, 0.0]).with_weight(3.0), Subject::new(1, [40.0, 0.0])];
    shows(rig(Shot::new().aim(Aim::mean())).step(DT, &pair), [10.0, 0.0], 64.0 * 9.0 / 16.0);
}

#[test]
fn a_fixed_aim_moves_only_to_show_someone() {
    let anchored = || rig(fixed(18.0).aim(Aim::point([0.0, 0.0])));
    shows(anchored().step(DT, at_x(&[15.5])), [0.0, 0.0], 18.0);
    shows(anchored().step(DT, at_x(&[20.0])), [4.0, 0.0], 18.0);
    shows(anchored().step(DT, at_x(&[])), [0.0, 0.0], 18.0);
}

#[test]
fn points_are_framed_like_subjects() {
    let mut rig = rig(Shot::new().points([Point::new([0.0, 0.0])]));
    shows(rig.step(DT, at_x(&[28.0])), [14.0, 0.0], 18.0);
    rig.add_point("chest", Point::new([-30.0, 0.0]).radius(2.0)).unwrap();
    shows(wait(&mut rig, 5.0, &at_x(&[28.0])), [-2.0, 0.0], 36.0);
    assert!(rig.remove_point("chest"));
    shows(wait(&mut rig, 5.0, &at_x(&[28.0])), [14.0, 0.0], 18.0);
}

#[test]
fn a_director_can_leave_a_subject_out_and_add_a_second_point() {
    struct Aiming;
    impl Director for Aiming {
        fn weigh(&mut self, cast: &mut Cast) {
            cast.weigh(|subject| if subject.position.x > 50.0 { 0.0 } else { 1.0 });
            cast.offset(|_| Some(Vec2::new(28.0, 0.0)));
        }
    }
    shows(rig(Shot::new()).step_with(DT, at_x(&[0.0, 90.0]), &mut Aiming), [14.0, 0.0], 18.0);
}

#[test]
fn bounds_allow_for_the_zoom_and_the_rotation() {
    let walled = |shot: Shot| rig(Setup::from(shot).bounds(Rect::new(0.0..1000.0, ..)));
    near(walled(fixed(90.0)).step(DT, at_x(&[990.0])).center.x, 920.0, 1e-3);
    let turned = fixed(180.0).rotation(std::f32::consts::FRAC_PI_4);
    near(walled(turned).step(DT, at_x(&[0.0])).center.x, 176.777, 1e-3);
}

#[test]
fn a_view_larger_than_its_bounds_shrinks_or_centres() {
    let room = || Setup::from(fixed(180.0)).bounds(Rect::new(0.0..200.0, 0.0..600.0));
    shows(rig(room()).step(DT, one([10.0, 300.0])), [100.0, 300.0], 112.5);
    let mut centred = rig(room().oversize(Oversize::Center));
    shows(centred.step(DT, one([10.0, 300.0])), [100.0, 300.0], 180.0);
    shows(wait(&mut centred, 4.0, &one([10.0, 320.0])), [100.0, 320.0], 180.0);
}

#[test]
fn an_exact_fit_never_wiggles() {
    let mut rig = rig(Setup::from(fixed(180.0)).bounds(Rect::new(0.0..320.0, 0.0..180.0)));
    let views = path(&mut rig, 60.0, 3.0, |t| {
        one([160.0 + 150.0 * (3.0 * t).sin(), 90.0 + 80.0 * t.cos()])
    });
    assert!(views.iter().all(|view| view.center == Vec2::new(160.0, 90.0) && view.height == 180.0));
}

#[test]
fn a_narrower_screen_refits_on_that_very_frame() {
    let mut rig = rig(Setup::from(Shot::new()).bounds(Rect::new(0.0..64.0, -20.0..20.0)));
    shows(rig.step(DT, at_x(&[2.0, 46.0])), [24.0, 0.0], 27.0);
    rig.resize([800.0, 600.0]);
    shows(rig.step(0.0, at_x(&[2.0, 46.0])), [24.0, 0.0], 33.0);
    shows(wait(&mut rig, 5.0, &at_x(&[2.0, 46.0])), [24.0, 0.0], 36.0);
    rig.resize([3200.0, 900.0]);
    shows(rig.step(DT, at_x(&[2.0, 46.0])), [32.0, 0.0], 18.0);
}
