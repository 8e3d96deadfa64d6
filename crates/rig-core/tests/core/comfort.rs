use rig_core::{
    Comfort, EventKind, Lookahead, Move, Rig, Sequence, Setup, Shot, Subject, Sway, Vec2, View,
    Zoom,
};

use crate::support::*;

fn comfort(change: impl FnOnce(&mut Comfort)) -> Comfort {
    let mut comfort = Comfort::default();
    change(&mut comfort);
    comfort
}

fn under(shot: impl Into<Setup>, change: impl FnOnce(&mut Comfort)) -> Rig {
    let mut rig = rig(shot);
    rig.set_comfort(comfort(change));
    rig
}

/// Two who run, jump and part.
fn rough(t: f32) -> Vec<Subject> {
    let jump = |rate: f32| 4.0 * (rate * t).sin().max(0.0);
    let gap = 12.0 + 10.0 * (1.3 * t).sin();
    let x = 9.0 * (0.9 * t).sin();
    vec![Subject::new(0, [x, jump(4.0)]), Subject::new(1, [x + gap, jump(3.1)])]
}

#[test]
fn shake_and_turning_multiply_and_the_motion_scale_goes_on_top() {
    let shaken = |mut rig: Rig, scale| {
        rig.set_motion_scale(scale);
        rig.shake_named("explosion", 1.0);
        path(&mut rig, 60.0, 0.2, |_| at_x(&[0.0]))[12]
    };
    let full = shaken(rig(fixed(18.0)), 1.0);
    let less =
        shaken(under(fixed(18.0), |it| (it.shake, it.turning, it.zoom) = (0.5, 0.4, 0.2)), 0.5);
    assert!(full.center != Vec2::ZERO && less.center.abs_diff_eq(full.center / 4.0, 1e-6));
    near(less.rotation, full.rotation / 10.0, 1e-7);
    near(18.0 - less.height, (18.0 - full.height) / 20.0, 1e-5);
}

#[test]
fn sway_and_lookahead_are_multiplied() {
    let shot = fixed(18.0).sway(Sway::new(0.02));
    let swayed =
        |sway| wait(&mut under(shot.clone(), |it| it.sway = sway), 1.0, &at_x(&[0.0])).center;
    assert!(swayed(1.0) != Vec2::ZERO && swayed(0.25).abs_diff_eq(swayed(1.0) / 4.0, 1e-6));

    let shot = rigid(40.0).lookahead(Lookahead::new(0.5).facing(3.0));
    let mut rig = under(shot, |it| it.lookahead = 0.25);
    let views = path(&mut rig, 60.0, 4.0, |t| at_x(&[10.0 * t]));
    near(views[240].center.x, 40.0 + (5.0 + 3.0) / 4.0, 1e-2);
}

#[test]
fn with_no_turning_the_view_stays_upright_whatever_a_policy_sets() {
    let mut rig = under(fixed(18.0).rotation(1.0), |it| it.turning = 0.0);
    rig.set_motion_scale(1.0);
    rig.shake(1.0);
    assert!(path(&mut rig, 60.0, 1.0, |_| at_x(&[0.0])).iter().all(|view| view.rotation == 0.0));
}

#[test]
fn less_automatic_zoom_waits_before_zooming_back_in() {
    let mut rig = under(Shot::new().padding(0.0), |it| it.zoom = 0.5);
    rig.step(DT, at_x(&[-16.0, 16.0]));
    let views = path(&mut rig, 60.0, 9.0, |t| at_x(&[-16.0, 16.0].map(|x| x * (1.0 - t).max(0.0))));
    // An eighth of 16 seconds.
    near(views[115].height, 18.0, 0.1);
    near(views[540].height, 10.0, 0.01);
}

#[test]
fn a_wider_view_multiplies_every_height_once() {
    let wide = |shot| under(shot, |it| it.view_scale = 1.5);
    shows(wide(fixed(18.0)).step(DT, at_x(&[0.0])), [0.0, 0.0], 27.0);
    shows(wait(&mut wide(Shot::new()), 1.0, &at_x(&[-14.0, 14.0])), [0.0, 0.0], 27.0);

    let (mut rig, hero) = (wide(fixed(18.0)), at_x(&[0.0]));
    rig.step(DT, &hero);
    let moves = [Move::to([5.0, 0.0]), Move::zoom(10.0), Move::to([9.0, 0.0]), Move::wait(1.0)];
    rig.play(moves.into_iter().fold(Sequence::new("scene"), Sequence::then)).unwrap();
    shows(wait(&mut rig, 1.0, &hero), [5.0, 0.0], 27.0);
    shows(wait(&mut rig, 2.5, &hero), [9.0, 0.0], 15.0);
}

#[test]
fn no_setting_adds_to_how_far_the_picture_moves_on_rough_play() {
    let shot = Shot::new()
        .zoom(Zoom::fit().per_speed(0.1))
        .lookahead(Lookahead::new(0.4))
        .sway(Sway::new(0.01).angle(0.005));
    let travel = |change: fn(&mut Comfort)| {
        let mut rig = under(shot.clone(), change);
        rig.shake_named("quake", 1.0);
        let views = path(&mut rig, 60.0, 20.0, rough);
        let moved = |[a, b]: &[View; 2]| {
            a.corners()
                .map(|at| a.world_to_screen(at).distance(b.world_to_screen(at)))
                .iter()
                .sum::<f32>()
        };
        views.array_windows().map(moved).sum::<f32>()
    };
    let usual = travel(|_| ());
    let changes: [fn(&mut Comfort); 7] = [
        |it| it.shake = 0.0,
        |it| it.turning = 0.0,
        |it| it.sway = 0.0,
        |it| it.zoom = 0.0,
        |it| it.zoom = 0.5,
        |it| it.lookahead = 0.0,
        |it| it.view_scale = 1.5,
    ];
    let shares = changes.map(|change| travel(change) / usual);
    println!("{shares:?}");
    assert!(shares.iter().all(|share| *share <= 1.0), "{shares:?}");
}

#[test]
fn it_is_recorded_and_saved_outlasts_a_level_and_refuses_bad_values() {
    let chosen = comfort(|it| (it.zoom, it.view_scale) = (0.5, 2.0));
    let (mut rig, mut replay) = (Rig::default(), Rig::default());
    path(&mut rig, 60.0, 1.0, rough);
    path(&mut replay, 60.0, 1.0, rough);
    rig.set_comfort(chosen);
    rig.step(DT, rough(1.0));
    rig.calls().iter().for_each(|call| replay.call(call));
    replay.step(DT, rough(1.0));
    let mut loaded: Rig = serde_json::from_value(serde_json::to_value(&rig).unwrap()).unwrap();
    let onward = |rig: &mut Rig| path(rig, 60.0, 2.0, |t| rough(t + 1.0));
    let views = onward(&mut rig);
    assert!(onward(&mut replay) == views && onward(&mut loaded) == views);

    rig.start_level(fixed(18.0)).unwrap();
    rig.set_comfort(comfort(|it| it.shake = f32::NAN));
    rig.set_comfort(comfort(|it| it.view_scale = 0.5));
    shows(rig.step(DT, at_x(&[0.0])), [0.0, 0.0], 36.0);
    assert_eq!(rig.events().iter().filter(|it| it.kind == EventKind::BadInput).count(), 2);
    assert_eq!(rig.comfort(), chosen);
}
