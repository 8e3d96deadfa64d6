//! Subjects that come, go, jump and cannot be kept.

use rig_core::{
    Aim,
    EventKind::{BadInput, Found, Lost, TriggerEnter, TriggerExit},
    Keep, Lookahead, Rect, Setup, Shot, Sides, Smooth, Subject, Trigger, Zoom,
};

use crate::support::*;

#[test]
fn a_join_and_a_loss_each_take_one_fade() {
    let mut rig = rig(Setup::from(rigid(100.0)).fade(1.0));
    rig.step(DT, at_x(&[0.0]));
    shows(rig.step(DT, at_x(&[0.0, 40.0])), [0.0, 0.0], 100.0);
    shows(wait(&mut rig, 0.5, &at_x(&[0.0, 40.0])), [10.0, 0.0], 100.0);
    shows(wait(&mut rig, 0.5, &at_x(&[0.0, 40.0])), [20.0, 0.0], 100.0);
    shows(rig.step(DT, at_x(&[0.0])), [20.0, 0.0], 100.0);
    shows(wait(&mut rig, 0.5, &at_x(&[0.0])), [10.0, 0.0], 100.0);
    shows(wait(&mut rig, 0.5, &at_x(&[0.0])), [0.0, 0.0], 100.0);
}

#[test]
fn a_join_does_not_push_anyone_already_in_view() {
    let group = |t: f32| at_x(&[0.0, 8.0, 200.0][..if t < 1.0 { 2 } else { 3 }]);
    play(&mut rig(Shot::new()), 60.0, 4.0, group, |t, rig| {
        assert_eq!(rig.guarded(), None, "at {t}");
        assert!(t < 2.5 || rig.view().contains([200.0, 0.0]));
    });
}

#[test]
fn a_place_lingers_inside_the_bounds_on_game_time() {
    let mut rig = rig(Setup::from(rigid(9.0).keep(false)).bounds(Rect::new(-100.0..100.0, ..)));
    rig.set_time_scale(0.5);
    rig.step(DT, [Subject::new(0, [0.0, 0.0]), Subject::new(1, [160.0, 0.0]).with_linger(1.0)]);
    near(wait(&mut rig, 1.9, &at_x(&[0.0])).center.x, 50.0, 1e-3);
    assert!(rig.explain().subjects[1].lingering && rig.subject(1).is_none());
    near(wait(&mut rig, 0.7, &at_x(&[0.0])).center.x, 0.0, 1e-3);
}

#[test]
fn with_nobody_left_the_view_holds_or_goes_to_the_empty_shot() {
    let pair = at_x(&[900.0, 1100.0]);
    let mut holding = rig(Shot::new());
    holding.step(DT, &pair);
    shows(wait(&mut holding, 3.0, &[]), [1000.0, 0.0], 204.0 * 9.0 / 16.0);

    let title = fixed(50.0).aim(Aim::point([7.0, 7.0]));
    let mut rig = rig(Setup::new()
        .shot("play", Shot::new().empty("title"))
        .shot("title", title)
        .start("play"));
    rig.step(DT, &pair);
    shows(wait(&mut rig, 1.0, &[]), [7.0, 7.0], 50.0);
    wait(&mut rig, 1.0, &pair);
    assert_eq!(rig.shot(), "play");
}

#[test]
fn a_cut_arrives_at_once_with_no_velocity_left() {
    let mut rig = rig(fixed(180.0).lookahead(Lookahead::new(0.3)));
    path(&mut rig, 60.0, 1.0, |t| at_x(&[200.0 * t]));
    rig.cut();
    for _ in 0..10 {
        assert_eq!(rig.step(DT, at_x(&[5000.0])).center.x, 5000.0);
    }
}

#[test]
fn a_teleport_can_glide_and_never_counts_as_speed() {
    let shot = Shot::new().lookahead(Lookahead::new(0.3));
    let mut rig = rig(Setup::from(shot).teleport(rig_core::Teleport::Glide));
    rig.step(DT, at_x(&[200.0]));
    assert_eq!(rig.step(DT, [Subject::new(0, [5000.0, 0.0]).with_teleport(true)]).center.x, 200.0);
    let views = path(&mut rig, 60.0, 4.0, |_| at_x(&[5000.0]));
    assert!(
        views.windows(2).all(|pair| pair[0].center.x <= pair[1].center.x && pair[1].height == 10.0)
    );
    near(views[240].center.x, 5000.0, 1e-3);
}

/// Those at x = ±20 t run apart and come back, round one who stands in the middle.
fn losses(weights: [f32; 3]) -> (Vec<u64>, Vec<u64>) {
    let apart = |t: f32| {
        let x = 20.0 * (2.0 - (t - 2.0).abs()).max(0.0);
        at_x(&[-x, 0.0, x]).into_iter().zip(weights).map(|(s, w)| s.with_weight(w)).collect()
    };
    let (mut lost, mut found) = (vec![], vec![]);
    play(&mut rig(Shot::new().zoom(Zoom::fit().max_height(27.0))), 60.0, 6.0, apart, |_, rig| {
        lost.extend(who(rig, Lost));
        found.extend(who(rig, Found));
    });
    (lost, found)
}

#[test]
fn the_lightest_are_lost_first_and_of_equals_only_those_who_must_be() {
    assert_eq!(losses([1.0, 2.0, 3.0]), (vec![0], vec![0]));
    assert_eq!(losses([3.0, 2.0, 1.0]), (vec![2], vec![2]));
    // They end 40 from the middle, and the view is 48 wide. The first by id stays.
    assert_eq!(losses([1.0, 2.0, 1.0]), (vec![2], vec![2]));
}

#[test]
fn a_subject_outside_the_bounds_is_framed_but_not_kept() {
    let mut rig = rig(Setup::from(Shot::new()).bounds(Rect::new(-100.0..100.0, ..)));
    let view = rig.step(DT, at_x(&[60.0, 120.0]));
    shows(view, [68.0, 0.0], 36.0);
    assert!(who(&rig, Lost).is_empty() && !rig.explain().subjects[1].kept);
}

#[test]
fn at_a_wall_a_subject_under_the_hud_is_reported_and_stays_on_screen() {
    let mut rig =
        rig(Setup::from(fixed(20.0).hud(Sides::new().top(0.2))).bounds(Rect::new(.., ..30.0)));
    let mut lost_at = None;
    play(
        &mut rig,
        60.0,
        3.0,
        |t| one([50.0 * t, 9.9 * t]),
        |t, rig| {
            assert!(rig.view().world_to_unit([50.0 * t, 9.9 * t]).abs().max_element() < 1.0001);
            lost_at = lost_at.or((who(rig, Lost) == [0]).then_some(t));
        },
    );
    near(lost_at.unwrap() * 9.9, 26.0, 0.17);
}

#[test]
fn the_leader_is_kept_and_the_others_are_not() {
    let shot = fixed(18.0).aim(Aim::mean()).keep(Keep::Leaders(1)).smooth(Smooth::lerp());
    let field = |t: f32| {
        at_x(&[0.0, 30.0 * t])
            .into_iter()
            .map(|s| s.clone().with_progress(s.position.x + s.id.number() as f32))
            .collect()
    };
    let views = play(&mut rig(shot), 60.0, 4.0, field, |t, rig| {
        assert!(rig.view().contains([30.0 * t, 0.0]) && who(rig, Lost).is_empty());
    });
    assert!(!views[240].contains([0.0, 0.0]));
}

#[test]
fn triggers_report_crossings_and_appearances_but_not_departures() {
    let still = fixed(18.0).aim(Aim::point([0.0, 0.0])).keep(false);
    let mut rig = rig(Setup::from(still).trigger(Trigger::new("edge", 1.25).watch("player")));
    let mut crossings = |xs: &[f32]| {
        let players = at_x(xs).into_iter().map(|s| s.with_tags("red player").with_linger(9.0));
        rig.step(DT, players.chain([Subject::new(9, [99.0, 0.0])]));
        (who(&rig, TriggerExit), who(&rig, TriggerEnter))
    };
    assert_eq!(crossings(&[19.9]), (vec![], vec![]));
    assert_eq!(crossings(&[20.1]), (vec![0], vec![]));
    assert_eq!(crossings(&[21.0, -50.0]), (vec![1], vec![]));
    assert_eq!(crossings(&[0.0]), (vec![], vec![0]));
    assert_eq!(crossings(&[0.0, -50.0]), (vec![1], vec![]));
    assert_eq!(crossings(&[]), (vec![], vec![]));
}

#[test]
fn a_shot_that_empties_in_mid_fade_stops_where_it_is() {
    let mut rig = rig(rigid(100.0));
    rig.step(DT, at_x(&[0.0]));
    rig.step(DT, at_x(&[0.0, 100.0]));
    shows(wait(&mut rig, 0.25, &at_x(&[0.0, 100.0])), [25.0, 0.0], 100.0);
    shows(wait(&mut rig, 2.0, &[]), [25.0, 0.0], 100.0);
}

#[test]
fn a_newcomer_is_taken_in_whoever_leaves_while_they_are_awaited() {
    // The last to join is stored last, and so is the one who is moved when another leaves.
    let (mut rig, mut crowd) = (rig(Shot::new()), at_x(&[0.0, 1.0, 2.0, 3.0]));
    wait(&mut rig, 0.5, &crowd);
    crowd.push(Subject::new(9, [200.0, 0.0]));
    wait(&mut rig, 0.1, &crowd);
    crowd.remove(1);
    wait(&mut rig, 0.1, &crowd);
    let is_kept = |rig: &rig_core::Rig| rig.explain().subjects.last().unwrap().kept;
    assert!(!is_kept(&rig));
    wait(&mut rig, 5.0, &crowd);
    assert!(is_kept(&rig));
}

#[test]
fn a_crowd_of_many_batches_is_followed_in_any_order() {
    let (mut rig, mut rng) = (rig(Shot::new().smooth(Smooth::none())), fastrand::Rng::with_seed(1));
    for count in [1, 31, 32, 33, 64, 65, 200, 100] {
        for pace in 1..=3 {
            let place = |id: u16| [f32::from(id), f32::from(id + pace)];
            let mut crowd: Vec<_> =
                (0..count).map(|id| Subject::new(u64::from(id), place(id))).collect();
            rng.shuffle(&mut crowd[usize::from(count) / usize::from(pace + 1)..]);
            rig.step(DT, &crowd);
            assert_eq!(rig.subjects().count(), usize::from(count));
            assert!(
                (0..count)
                    .all(|id| rig.subject(u64::from(id)).unwrap().position == place(id).into())
            );
            assert!(who(&rig, BadInput).is_empty());
        }
    }
}

#[test]
fn one_who_was_given_up_in_view_is_held_by_a_resize_that_has_room_for_them() {
    // The heaviest is at the middle, and the second is too far off to keep. So the third is given up too.
    let cast = [(0, [0.0, 0.0], 3.0), (1, [0.0, 25.0], 2.0), (2, [15.0, 0.0], 1.0)]
        .map(|(id, at, weight)| Subject::new(id, at).with_weight(weight));
    let shot = Shot::new().aim(Aim::point([0.0, 0.0]));
    let mut rig = rig(shot.zoom(Zoom::fit().min_height(18.0).max_width(32.0)));
    assert!(wait(&mut rig, 1.0, &cast).rect().contains(cast[2].position));
    assert!(rig.explain().subjects.iter().all(|it| it.kept == (it.id.number() == 0)));

    rig.resize([720.0, 720.0]);
    let view = rig.step(DT, &cast);
    assert!(view.world_to_unit(cast[2].position).abs().max_element() < 1.0001, "{view:?}");
}
