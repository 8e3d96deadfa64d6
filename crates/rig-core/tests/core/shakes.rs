//! Named shakes, their zoom, and sway.

use rig_core::{
    Aim, Blend, EventKind, Impulse, Move, Pixels, Rect, Rig, Sequence, Setup, Shake, Shot, Subject,
    Sway, Vec2, View,
};

use crate::support::*;

fn at_rest(setup: Setup, subjects: &[Subject], act: impl FnOnce(&mut Rig)) -> Vec<View> {
    let mut rig = rig(setup);
    rig.step(0.0, subjects);
    act(&mut rig);
    path(&mut rig, 240.0, 3.0, |_| subjects.to_vec())
}

fn most(views: &[View], of: impl Fn(&View) -> f32) -> f32 {
    views.iter().map(|view| of(view).abs()).fold(0.0, f32::max)
}

fn punch(share: f32) -> Shake {
    Shake::new().size(0.0).angle(0.0).punch(share)
}

fn one_screen(shake: Shake) -> Setup {
    Setup::from(fixed(18.0)).bounds(Rect::new(-16.0..16.0, -9.0..9.0)).shake(shake)
}

#[test]
fn a_named_shake_has_its_own_size_on_each_axis_and_its_own_decay() {
    let shake = Shake::new().size_by_axis(0.0, 0.1).angle(0.0).decay(2.0);
    let setup = Setup::from(fixed(20.0)).named_shake("stomp", shake);
    let views = at_rest(setup, &at_x(&[0.0]), |rig| rig.shake_named("stomp", 1.0));
    for (frame, view) in views.iter().enumerate() {
        let trauma = (1.0 - 2.0 * frame as f32 / 240.0).max(0.0);
        assert!(view.center.x == 0.0 && view.center.y.abs() <= 2.0 * trauma * trauma + 1e-6);
    }
    assert!(most(&views, |view| view.center.y) > 0.4);
}

#[test]
fn shakes_add_up() {
    let play = |names: &[&'static str]| {
        let start = |rig: &mut Rig| names.iter().for_each(|name| rig.shake_named(*name, 0.8));
        at_rest(fixed(20.0).into(), &at_x(&[0.0]), start)
    };
    let (land, quake, both) = (play(&["land"]), play(&["quake"]), play(&["land", "quake"]));
    for ((land, quake), both) in land.iter().zip(&quake).zip(&both) {
        assert!(both.center.abs_diff_eq(land.center + quake.center, 1e-6));
    }
    assert!(most(&land, |view| view.center.y) > 0.1 && most(&quake, |view| view.center.x) > 0.1);
}

#[test]
fn a_punch_goes_by_the_square_of_the_trauma_and_two_multiply() {
    let setup = Setup::from(fixed(20.0)).shake(punch(0.2)).named_shake("own", punch(0.4));
    let alone = at_rest(setup.clone(), &at_x(&[0.0]), |rig| rig.shake(1.0));
    shows(alone[120], [0.0, 0.0], 20.0 * 0.95);
    let both = at_rest(setup, &at_x(&[0.0]), |rig| {
        rig.shake(1.0);
        rig.play(Sequence::new("scene").then(Move::shake_named("own", 1.0))).unwrap();
    });
    shows(both[120], [0.0, 0.0], 20.0 * 0.95 * 0.9);
    assert_eq!(both[241].height, 20.0);
}

#[test]
fn a_punch_stops_short_of_cropping_those_who_are_kept() {
    // They span 24 of the view's 32, and the view that just holds them is 13.5 high.
    let setup = Setup::from(fixed(18.0).padding(0.0).aim(rig_core::Aim::point([0.0, 0.0])));
    let views = at_rest(setup.shake(punch(0.8)), &at_x(&[-9.0, 15.0]), |rig| rig.shake(1.0));
    shows(views[24], [3.0, 0.0], 13.5);
}

#[test]
fn a_name_that_the_rig_lacks_and_a_setting_of_the_sum_are_refused() {
    let mut rig = Rig::default();
    rig.shake_named("hti", 1.0);
    rig.shake_named("hit", f32::NAN);
    rig.step(DT, at_x(&[0.0]));
    assert_eq!(rig.events().iter().filter(|it| it.kind == EventKind::BadInput).count(), 2);
    let setup = Setup::from(Shot::new()).named_shake("own", Shake::new().make_room(0.1));
    assert_eq!(Rig::new(setup).unwrap_err().key(), "shakes.own.make_room");
}

#[test]
fn in_a_room_of_one_screen_it_zooms_in_by_just_what_it_needs() {
    let (shake, hero) = (Shake::new().angle(0.0), at_x(&[0.0]));
    let still = at_rest(one_screen(shake), &hero, |rig| rig.shake(1.0));
    assert!(most(&still, |view| view.center.length()) < 1e-6);

    let views = at_rest(one_screen(shake.make_room(0.06)), &hero, |rig| rig.shake(1.0));
    near(views[24].height, 18.0 * 0.94, 1e-4);
    // At half trauma it swings a quarter of 0.05 each way, and all of that shows.
    near(views[120].height, 18.0 * (1.0 - 0.025), 1e-4);
    let open = Setup::from(fixed(18.0)).shake(shake.make_room(0.06));
    let free = at_rest(open, &hero, |rig| rig.shake(1.0));
    assert!(free.iter().all(|view| view.height == 18.0));
    assert!(views[120].center.abs_diff_eq(free[120].center, 1e-5));
    assert!(most(&views, |view| view.center.y.abs() + view.height / 2.0) < 9.0 + 1e-5);
    assert_eq!(views[241], still[241]);
}

#[test]
fn it_makes_room_for_an_impulse_too() {
    let kick = |rig: &mut Rig| rig.impulse(Impulse::new([0.0, 0.5]).over(0.6));
    let views = at_rest(one_screen(Shake::new().make_room(0.1)), &at_x(&[0.0]), kick);
    shows(views[24], [0.0, 0.5], 17.0);
}

#[test]
fn nothing_zooms_under_whole_zoom() {
    let setup = one_screen(Shake::new().make_room(0.1).punch(0.1));
    let setup = setup.pixels(Pixels::new(0.1).whole_zoom(true));
    let views = at_rest(setup, &at_x(&[0.0]), |rig| rig.shake(1.0));
    assert!(views.iter().all(|view| view.height == views[0].height));
}

#[test]
fn pixel_art_stays_on_its_grid_unless_a_turn_is_asked_for() {
    let setup = Setup::from(fixed(180.0)).pixels(Pixels::new(1.0));
    let views = at_rest(setup.clone(), &at_x(&[0.0]), |rig| {
        rig.shake(1.0);
        rig.shake_named("explosion", 1.0);
    });
    let is_crisp =
        |it: &View| (it.rotation, it.height, it.center) == (0.0, 180.0, it.center.round());
    assert!(views.iter().all(is_crisp) && most(&views, |view| view.center.x) >= 3.0);
    let turned = setup.shake(Shake::new().angle(0.02));
    assert!(most(&at_rest(turned, &at_x(&[0.0]), |rig| rig.shake(1.0)), |it| it.rotation) > 0.002);
}

#[test]
fn a_sway_stays_within_its_size_and_dies_away_with_its_shot() {
    let swaying = fixed(20.0).sway(Sway::new(0.01).angle(0.004));
    let setup = Setup::new().shot("held", swaying).shot("tripod", fixed(20.0)).start("held");
    let (mut rig, hero) = (rig(setup), |_| at_x(&[0.0]));
    let is_steady = |_, rig: &Rig| assert_eq!(rig.steady_view().center, Vec2::ZERO);
    let views = play(&mut rig, 60.0, 60.0, hero, is_steady);
    assert!((0.1..=0.2).contains(&most(&views, |view| view.center.abs().max_element())));
    assert!((0.002..=0.004).contains(&most(&views, |view| view.rotation)));
    rig.use_shot("tripod", None).unwrap();
    let views = path(&mut rig, 60.0, 5.0, hero);
    assert!(edge_acceleration(&views, 60.0) < 0.2);
    assert_eq!(views[300], rig.steady_view());
}

#[test]
fn a_sway_does_not_keep_the_view_out_of_a_passage_of_its_own_height() {
    let hall = [[-40, -30], [40, -30], [40, -9], [200, -9], [200, 9], [40, 9], [40, 30], [-40, 30]];
    let hall = rig_core::Area::polygon(hall.map(|at| at.map(|part| part as f32)));
    let setup = Setup::from(fixed(18.0).sway(Sway::new(0.02).angle(0.01))).bounds(hall);
    let is_found = |_, rig: &Rig| assert_eq!(who(rig, EventKind::Lost), [0; 0]);
    let views = play(&mut rig(setup), 60.0, 12.0, |t| at_x(&[8.0 * t]), is_found);
    near(views[720].center.x, 96.0, 3.0);
}

#[test]
fn a_new_frequency_does_not_race_a_sway_that_has_run_for_a_day() {
    let (mut rig, hero) = (rig(fixed(20.0).sway(Sway::new(0.01))), |_| at_x(&[0.0]));
    rig.step(86_400.0, hero(0.0));
    rig.set(&Shot::new().sway(Sway::default().frequency(1.0)), Blend::AT_ONCE).unwrap();
    assert!(edge_acceleration(&path(&mut rig, 60.0, 3.0, hero), 60.0) < 0.4);
}

#[test]
fn they_take_one_path_at_any_frame_rate_and_after_a_save_or_a_replay() {
    let shot = fixed(18.0).sway(Sway::new(0.01));
    let setup = one_screen(Shake::new().make_room(0.1)).shot("main", shot);
    let (mut rig, hero) = (rig(setup), |t: f32| at_x(&[4.0 * t]));
    let mut replay = rig.clone();
    rig.shake_named("explosion", 1.0);
    rig.step(0.1, hero(0.0));
    rig.calls().iter().for_each(|call| replay.call(call));
    replay.step(0.1, hero(0.0));
    let mut loaded: Rig = serde_json::from_value(serde_json::to_value(&rig).unwrap()).unwrap();
    let slow = path(&mut rig.clone(), 30.0, 2.0, hero);
    assert!(path_gap(&slow, &path(&mut rig, 240.0, 2.0, hero), 8) < 1e-5);
    assert_eq!(path(&mut loaded, 30.0, 2.0, hero), slow);
    assert_eq!(path(&mut replay, 30.0, 2.0, hero), slow);
}

#[test]
fn a_shake_that_a_subject_held_back_does_not_spring_out_as_they_teleport() {
    let mut rig = rig(fixed(18.0).aim(Aim::point([0.0, 0.0])).padding(0.0));
    let at_the_edge = [Subject::new(0, [0.0, 9.0])];
    wait(&mut rig, 1.0, &at_the_edge);
    rig.impulse(Impulse::new([0.0, -2.0]).over(2.0));
    let before = wait(&mut rig, 0.1, &at_the_edge);
    shows(before, [0.0, 0.0], 18.0);
    let after = rig.step(1e-5, [Subject::new(0, [0.0, 0.0]).with_teleport(true)]);
    near(after.center.y, 0.0, 0.01);
    assert!(wait(&mut rig, 0.1, &one([0.0, 0.0])).center.y < -0.1, "nothing was held back");
}
