//! Worlds that wrap. Each is 200 wide.

use rig_core::{
    Aim, Area, Attractor, Ease, EventKind, Impulse, Layout, Lookahead, Move, Pixels, Point, Rect,
    Rig, Select, Sequence, Setup, Shot, Split, Subject, Trigger, Vec2, View, Wrap, Zone, Zoom,
};

use crate::support::*;

const WIDTH: f32 = 200.0;

fn round(setup: impl Into<Setup>) -> Setup {
    setup.into().wrap(Wrap::new().x(0.0..WIDTH))
}

/// How far `to` is to the right of `from`, the short way.
fn gap(from: f32, to: f32) -> f32 {
    (to - from + WIDTH / 2.0).rem_euclid(WIDTH) - WIDTH / 2.0
}

fn wrapped(mut subjects: Vec<Subject>) -> Vec<Subject> {
    subjects.iter_mut().for_each(|it| it.position.x = it.position.x.rem_euclid(WIDTH));
    subjects
}

fn is_shown(view: View, subject: &Subject) -> bool {
    gap(view.center.x, subject.position.x).abs() + subject.size.x / 2.0 <= view.width() / 2.0 + 1e-3
}

/// Holds the path in the `looped` world to that in a `flat` one, for subjects who are given there.
#[track_caller]
fn is_as_flat(looped: Setup, flat: Setup, subjects: impl Fn(f32) -> Vec<Subject>) {
    let expected = path(&mut rig(flat), 60.0, 12.0, &subjects);
    let got = path(&mut rig(round(looped)), 60.0, 12.0, |t| wrapped(subjects(t)));
    for (frame, (got, expected)) in got.iter().zip(expected).enumerate() {
        let off = Vec2::new(gap(expected.center.x, got.center.x), got.center.y - expected.center.y);
        let off = off.length().max((got.height - expected.height).abs());
        assert!(off < 0.01, "frame {frame}: expected {expected:?}, got {got:?}");
        assert!((0.0..=WIDTH).contains(&got.center.x), "{got:?} has left the world");
    }
}

/// Runs to the right for more than two laps, jumping as it goes.
fn runner(t: f32) -> Vec<Subject> {
    one([150.0 + 40.0 * t, 4.0 * (3.0 * t).sin().abs()])
}

#[test]
fn the_seam_makes_no_difference_to_a_path() {
    let shots = [
        Shot::new(),
        fixed(18.0).dead_zone(0.3).lookahead(Lookahead::default().time_x(0.3)),
        fixed(18.0).aim(Aim::mean()).rotation(0.4),
    ];
    let weaving = |t: f32| at_x(&[190.0 + 25.0 * t.sin(), 205.0 + 20.0 * (1.7 * t).cos()]);
    for shot in shots.map(Setup::from) {
        is_as_flat(shot.clone(), shot.clone(), runner);
        is_as_flat(shot.clone(), shot, weaving);
    }
    let crisp = Setup::from(fixed(18.0)).pixels(Pixels::new(0.125));
    is_as_flat(crisp.clone(), crisp, runner);
}

#[test]
fn a_game_need_not_wrap_its_own_positions() {
    let views =
        |given: &dyn Fn(f32) -> Vec<Subject>| path(&mut rig(round(Shot::new())), 60.0, 9.0, given);
    for (a, b) in views(&runner).into_iter().zip(views(&|t| wrapped(runner(t)))) {
        near(gap(a.center.x, b.center.x), 0.0, 1e-3);
    }
}

#[test]
fn zones_rails_attractors_and_grids_come_round_on_every_lap() {
    let laps = || [0.0, 200.0, 400.0, 600.0].into_iter();
    let cave = |lap: f32| {
        let area = Rect::new(lap + 170.0..lap + 240.0, -30.0..30.0);
        Zone::new(format!("cave {lap}"), area)
            .set(Shot::new().zoom(Zoom::height(24.0)).bounds_of_zone())
    };
    let plain = || Setup::from(fixed(18.0));
    is_as_flat(plain().zone(cave(0.0)), laps().map(cave).fold(plain(), Setup::zone), runner);
    // It may be written in any copy of the world.
    is_as_flat(plain().zone(cave(-800.0)), laps().map(cave).fold(plain(), Setup::zone), runner);

    let pull = |lap: f32| Attractor::new([lap + 195.0, 5.0], 4.0, 20.0);
    let pulled = |all: Vec<Attractor>| Setup::from(fixed(18.0).attractors(all));
    is_as_flat(pulled(vec![pull(0.0)]), pulled(laps().map(pull).collect()), runner);

    let hills = |lap: f32| [[lap, 0.0], [lap + 60.0, 5.0], [lap + 130.0, -2.0]];
    let looped = hills(0.0).into_iter().chain([[200.0, 0.0]]);
    let flat = laps().flat_map(hills).chain([[800.0, 0.0]]);
    is_as_flat(
        fixed(18.0).curved_rail(looped).into(),
        fixed(18.0).curved_rail(flat).into(),
        runner,
    );
}

#[test]
fn a_grid_changes_cell_at_the_seam_as_at_any_other_border() {
    let mut rig = rig(round(fixed(30.0).grid([40.0, 30.0], [0.0, -15.0]).grid_margin(2.0)));
    shows(wait(&mut rig, 0.1, &one([195.0, 0.0])), [180.0, 0.0], 30.0);
    shows(wait(&mut rig, 3.0, &one([1.0, 0.0])), [180.0, 0.0], 30.0);
    let slide = path(&mut rig, 60.0, 5.0, |_| one([3.0, 0.0]));
    assert!(slide.iter().all(|view| gap(0.0, view.center.x).abs() < 20.01), "it went the long way");
    shows(rig.view(), [20.0, 0.0], 30.0);
}

#[test]
fn a_zone_is_entered_once_a_lap_and_one_that_goes_all_the_way_round_is_never_left() {
    let setup = Setup::from(fixed(18.0)).zone(Zone::new("cave", Rect::new(190.0..210.0, ..))).zone(
        Zone::new("floor", Rect::new(0.0..WIDTH, -20.0..20.0)).set(Shot::new().bounds_of_zone()),
    );
    let mut seen = Vec::new();
    let watch = |t: f32, rig: &Rig| {
        let kinds = [EventKind::ZoneEnter, EventKind::ZoneExit, EventKind::Lost];
        let events = rig.events().iter().filter(|it| kinds.contains(&it.kind));
        seen.extend(events.map(|it| format!("{t:.1} {:?} {}", it.kind, it.name)));
    };
    play(&mut rig(round(setup)), 60.0, 7.0, |t| wrapped(runner(t)), watch);
    let expected = [
        "0.0 ZoneEnter floor",
        "1.0 ZoneEnter cave",
        "1.5 ZoneExit cave",
        "6.0 ZoneEnter cave",
        "6.5 ZoneExit cave",
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_group_is_framed_the_short_way_round() {
    let height = |width: f32| (width + 4.0) * 9.0 / 16.0;
    for (xs, middle, width) in [
        (&[10.0, 170.0][..], 190.0, 40.0),
        (&[90.0, 130.0], 110.0, 40.0),
        (&[20.0, 90.0, 195.0], 42.5, 95.0),
        (&[50.0, 110.0, 180.0], 115.0, 130.0),
    ] {
        shows(rig(round(Shot::new())).step(0.0, at_x(xs)), [middle, 0.0], height(width));
    }
    let marked = Shot::new().points([Point::new([190.0, 0.0])]);
    shows(rig(round(marked)).step(0.0, at_x(&[30.0])), [10.0, 0.0], height(40.0));
}

#[test]
fn two_who_pass_on_opposite_sides_both_stay_in_view() {
    for (own, other) in [(0.0, 12.0), (-9.0, 9.0), (30.0, 42.0), (-42.0, -30.0)] {
        let place = |t: f32| t.min(170.0 / (other - own));
        let pair = |t: f32| wrapped(at_x(&[own * place(t), other * place(t)]));
        let watch = |t: f32, rig: &Rig| {
            assert!(pair(t).iter().all(|it| is_shown(rig.view(), it)), "{own}, {other} at {t}");
            assert_eq!(who(rig, EventKind::Lost), [0; 0]);
        };
        let views = play(&mut rig(round(Shot::new())), 60.0, 22.0, pair, watch);
        for two in views.windows(2) {
            let moved =
                gap(two[0].center.x, two[1].center.x).abs() + (two[1].height - two[0].height).abs();
            assert!(moved < 42.0 / 60.0 + 0.05 * two[0].height, "it jumped by {moved}");
        }
        near(views[views.len() - 1].width(), 34.0, 0.01);
    }
}

#[test]
fn dithering_on_opposite_sides_does_not_swing_the_view() {
    let pair = |t: f32| at_x(&[0.0, 100.0 + 6.0 * (2.0 * t).sin() - 0.5]);
    let views = path(&mut rig(round(Shot::new())), 60.0, 12.0, pair);
    assert!(views.iter().all(|view| (view.center.x - 50.0).abs() < 4.0));
}

#[test]
fn a_fixed_view_of_the_whole_width_stays_put_and_loses_nobody() {
    let shot = Shot::new().aim(Aim::default().x(100.0)).zoom(Zoom::fit().min_width(WIDTH));
    let climber =
        |t: f32| wrapped(vec![Subject::new(0, [199.0 + 40.0 * t, 30.0 * t]).with_radius(3.0)]);
    let watch = |_, rig: &Rig| {
        near(rig.view().center.x, 100.0, 1e-4);
        near(rig.view().width(), WIDTH, 1e-3);
        assert_eq!(who(rig, EventKind::Lost), [0; 0]);
    };
    let views = play(&mut rig(round(shot)), 60.0, 11.0, climber, watch);
    near(views[660].center.y, 330.0, 20.0);
}

#[test]
fn a_kept_subject_takes_the_view_round_to_its_fixed_aim_again() {
    let mut rig = rig(round(fixed(18.0).aim(Aim::point([20.0, 0.0]))));
    let walker = |t: f32| wrapped(at_x(&[20.0 + 20.0 * t.min(10.0)]));
    play(&mut rig, 60.0, 16.0, walker, |t, rig| assert!(is_shown(rig.view(), &walker(t)[0])));
    shows(rig.view(), [20.0, 0.0], 18.0);
}

#[test]
fn bounds_that_go_all_the_way_round_are_open_and_narrower_ones_are_walls() {
    let level = Setup::from(fixed(18.0)).bounds(Rect::new(0.0..WIDTH, 0.0..50.0));
    let mut rig = rig(round(level));
    shows(rig.step(0.0, one([1.0, 1.0])), [1.0, 9.0], 18.0);
    rig.set_bounds(Rect::new(170.0..210.0, 0.0..50.0)).unwrap();
    shows(wait(&mut rig, 3.0, &one([8.0, 1.0])), [194.0, 9.0], 18.0);

    // The short way would be through the walls.
    let arena = round(Shot::new()).bounds(Rect::new(0.0..180.0, ..));
    near(Rig::new(arena).unwrap().step(0.0, at_x(&[20.0, 160.0])).center.x, 90.0, 1e-3);
}

#[test]
fn what_cannot_wrap_is_refused() {
    let error = |setup: Setup| Rig::new(setup).unwrap_err().to_string();
    let setup = || Setup::from(Shot::new());
    assert_eq!(
        error(setup().wrap(Wrap::new().y(5.0..5.0))),
        "wrap.y: expected two finite numbers, the lower first, got 5 to 5"
    );
    assert!(error(setup().wrap(Wrap::new().x(0.0..f32::INFINITY))).starts_with("wrap.x: "));
    let cave = || Area::polygon([[0.0, 0.0], [WIDTH, 0.0], [WIDTH, 50.0], [0.0, 90.0]]);
    assert!(error(round(setup()).bounds(cave())).starts_with("bounds: expected a rectangle"));
    assert!(rig(round(setup())).set_bounds(cave()).is_err());
}

#[test]
fn moves_and_paths_go_the_short_way() {
    let moves = [Move::to([20.0, 0.0]), Move::travel([[195.0, 0.0], [20.0, 0.0]])];
    for next in moves {
        let (mut rig, hero) = (rig(round(fixed(18.0))), one([180.0, 0.0]));
        rig.step(0.0, &hero);
        let sequence = Sequence::new("look").then(next.over(2.0).ease(Ease::InOut));
        rig.play(sequence.then(Move::wait(9.0))).unwrap();
        let views = path(&mut rig, 60.0, 3.0, |_| hero.clone());
        let steps = || views.windows(2).map(|two| gap(two[0].center.x, two[1].center.x));
        assert!(steps().all(|step| (-1e-3..1.0).contains(&step)));
        near(steps().sum(), 40.0, 1e-2);
    }
}

#[test]
fn triggers_impulses_and_views_between_steps_see_no_seam() {
    let setup =
        Setup::from(rigid(18.0).subjects(Select::ids([0]))).trigger(Trigger::new("edge", 1.0));
    let mut rig = rig(round(setup));
    rig.step(0.0, at_x(&[199.0, 5.0]));
    assert_eq!(who(&rig, EventKind::TriggerExit), [0; 0]);
    rig.step(DT, at_x(&[1.0, 30.0]));
    assert_eq!(who(&rig, EventKind::TriggerExit), [1]);
    near(gap(199.5, rig.view_at(0.25).center.x), 0.0, 1e-4);
    near(rig.subject(0).unwrap().velocity.unwrap().x, 120.0, 1e-2);

    rig.impulse(Impulse::new([0.0, 2.0]).at([198.0, 0.0], 20.0));
    let kicked = path(&mut rig, 60.0, 0.5, |_| at_x(&[1.0, 30.0]));
    assert!(kicked.iter().any(|view| view.center.y > 0.5));
}

#[test]
fn players_part_and_meet_again_on_the_far_side() {
    let shot = Shot::new().zoom(Zoom::fit().max_height(24.0));
    let mut rig = rig(round(shot).split(Split::new(Select::everyone(), Layout::Dynamic)));
    let pair = |t: f32| wrapped(at_x(&[95.0 - 10.0 * t.min(9.0), 105.0 + 10.0 * t.min(9.0)]));
    let mut parted = 0;
    let watch = |t: f32, rig: &Rig| {
        for (pane, player) in rig.panes().iter().zip(pair(t)) {
            assert!(pane.shows(rig.wrap().nearest(player.position, pane.view.center)), "at {t}");
        }
        parted += rig.borders().count();
        assert_eq!(who(rig, EventKind::Lost), [0; 0]);
    };
    play(&mut rig, 60.0, 16.0, pair, watch);
    assert!(parted > 300 && rig.panes().len() == 1);
    near(gap(0.0, rig.view().center.x), 0.0, 1e-2);
}

#[test]
fn the_copies_cover_the_view_and_follow_an_origin_shift() {
    let torus = Wrap::new().x(0.0..WIDTH).y(-50.0..50.0);
    let mut rig = rig(Setup::from(rigid(18.0)).wrap(torus));
    let copies = |rig: &mut Rig, at: [f32; 2], margin: f32| {
        let view = rig.step(DT, one(at));
        rig.wrap().copies(&view, margin).map(|it| it.to_array()).collect::<Vec<_>>()
    };
    assert_eq!(copies(&mut rig, [17.0, 0.0], 0.0), [[0.0, 0.0]]);
    assert_eq!(copies(&mut rig, [17.0, 0.0], 2.0), [[-200.0, 0.0], [0.0, 0.0]]);
    let corner = [[0.0, 0.0], [200.0, 0.0], [0.0, 100.0], [200.0, 100.0]];
    assert_eq!(copies(&mut rig, [190.0, 45.0], 0.0), corner);

    rig.shift_origin([1000.0, 0.0]);
    assert_eq!(copies(&mut rig, [1190.0, 45.0], 0.0), corner);
    assert_eq!(rig.wrap().inside([1210.0, 60.0]), Vec2::new(1010.0, -40.0));
    assert_eq!(Wrap::new().copies(&rig.view(), f32::NAN).collect::<Vec<_>>(), [Vec2::ZERO]);
}

#[test]
fn a_slide_goes_to_the_room_that_was_entered_wherever_the_others_are() {
    let room = |x: f32| {
        let own = Shot::new().bounds_of_zone();
        Zone::new(format!("{x}"), Rect::new(x..x + 50.0, ..)).watch(Select::ids([1])).set(own)
    };
    let mut rig = rig(round(fixed(18.0)).zone(room(50.0)).zone(room(100.0)));
    let views = path(&mut rig, 60.0, 4.0, |t| at_x(&[180.0, 90.0 + 5.0 * t]));
    assert!(views.iter().all(|view| (66.0..=134.0).contains(&view.center.x)));
    assert!(rig.view().center.x >= 116.0);
}

#[test]
fn a_move_takes_the_short_way_from_the_end_of_the_one_that_flows_into_it() {
    let (mut rig, hero) = (rig(round(fixed(18.0))), one([100.0, 0.0]));
    rig.step(0.0, &hero);
    let [first, second] = [180.0, 60.0].map(|x| Move::to([x, 0.0]).over(1.0));
    rig.play(Sequence::new("pan").then(first.flow(0.5)).then(second).then(Move::wait(9.0)))
        .unwrap();
    let views = path(&mut rig, 60.0, 3.0, |_| hero.clone());
    near(views.windows(2).map(|two| gap(two[0].center.x, two[1].center.x)).sum(), 160.0, 1e-2);
}

#[test]
fn one_screen_that_is_the_whole_world_stays_put_under_a_hud_and_between_bars() {
    let shot = fixed(18.0).aim(Aim::point([16.0, 9.0])).hud(rig_core::Sides::new().top(0.08));
    let torus = Wrap::new().x(0.0..32.0).y(0.0..18.0);
    let mut rig = rig(Setup::from(shot).wrap(torus).aspect(16.0 / 9.0..=16.0 / 9.0));
    rig.resize([1366.0, 768.0]);
    let views = path(&mut rig, 60.0, 8.0, |t| one(torus.inside([9.0 * t, 7.0 * t])));
    assert!(views.iter().all(|view| view.center.distance(views[0].center) < 1e-4));
}

#[test]
fn a_group_that_outgrows_the_long_way_changes_sides_around_its_foremost() {
    let shot = Shot::new().zoom(Zoom::fit().max_height(72.0));
    let walkers = |t: f32| at_x(&[0.0, 10.0 * t.min(14.0), 8.0 * t.min(17.0)]);
    let mut rig = rig(round(shot));
    play(&mut rig, 60.0, 22.0, walkers, |t, rig| {
        assert!(is_shown(rig.view(), &walkers(t)[0]), "{t}")
    });
    assert!(walkers(22.0).iter().all(|it| is_shown(rig.view(), it)));
}

#[test]
fn a_shot_that_comes_and_goes_in_one_step_is_in_the_views_copy_of_the_world() {
    let shot = Shot::new().aim(Aim::point([-5.0, 0.0])).zoom(Zoom::fit().min_height(18.0));
    let mut rig = rig(Setup::from(shot).wrap(Wrap::new().x(0.0..200.0)));
    rig.step(0.0, at_x(&[195.0]));
    let turn = Move::rotate(0.1).over(0.1);
    rig.play(Sequence::new("scene").then(turn)).unwrap();
    shows(rig.step(0.2, at_x(&[195.0])), [195.0, 0.0], 18.0);
}
