//! Pauses, game clocks, and views between steps.

use rig_core::{
    Aim, Blend, Clock, Ease, EventKind, Impulse, Layout, Move, Rect, Rig, Sequence, Setup, Split,
    Subject, View,
};

use crate::support::*;

fn emitted(rig: &Rig) -> bool {
    rig.events().iter().any(|event| event.kind == EventKind::Emit)
}

fn with_menu() -> Rig {
    let menu = rigid(10.0).aim(Aim::point([0.0, 100.0])).keep(false);
    let mut rig = rig(Setup::new().shot("play", fixed(10.0)).shot("menu", menu).start("play"));
    rig.step(DT, one([0.0, 0.0]));
    rig
}

fn pan(clock: Clock) -> Sequence {
    let pan = Move::to([40.0, 0.0]).over(2.0).ease(Ease::Linear);
    Sequence::new("pan").clock(clock).then(pan).then(Move::emit("there"))
}

#[test]
fn a_pause_holds_everything_and_play_goes_on_as_if_there_had_been_none() {
    let run = |pause_at: Option<usize>| {
        let (mut rig, mut seen) = (with_menu(), Vec::new());
        for frame in 0..400 {
            let mut subjects = one([frame as f32 * 0.1, 0.0]);
            subjects.extend((frame < 20).then(|| Subject::new(9, [3.0, 2.0]).with_linger(1.0)));
            match frame {
                25 => rig.shake(1.0),
                26 => rig.impulse(Impulse::new([1.0, 0.0]).over(1.0)),
                100 => {
                    let bars = Move::bars(0.1).and_next();
                    let pan = Move::to([40.0, 0.0]);
                    let moves = Sequence::new("s").then(bars).then(pan).then(Move::emit("there"));
                    rig.play(moves).unwrap();
                }
                _ => {}
            }
            seen.push((rig.step(DT, &subjects), rig.overlay(), emitted(&rig)));
            if pause_at == Some(frame) {
                rig.pause(true);
                for _ in 0..200 {
                    let now = (rig.step(DT, &subjects), rig.overlay(), emitted(&rig));
                    assert_eq!(now, seen[frame], "paused at {frame}");
                }
                rig.pause(false);
            }
        }
        seen
    };
    let unbroken = run(None);
    for frame in [10, 30, 130, 170] {
        let paused = run(Some(frame));
        let views = |run: &[(View, _, _)]| run.iter().map(|it| it.0).collect::<Vec<_>>();
        assert!(path_gap(&views(&paused), &views(&unbroken), 1) < 1e-5, "paused at {frame}");
        assert!(paused.iter().zip(&unbroken).all(|(a, b)| (a.1, a.2) == (b.1, b.2)));
    }
}

#[test]
fn real_time_counts_a_pause_and_unpaused_time_does_not() {
    let mut rig = Rig::default();
    rig.step(1.0, one([0.0, 0.0]));
    rig.pause(true);
    rig.step(2.0, one([0.0, 0.0]));
    assert_eq!((rig.time(), rig.dt(), rig.unpaused_time()), (3.0, 2.0, 1.0));
}

#[test]
fn a_menu_shot_blends_in_a_pause_while_the_shake_holds() {
    let (mut rig, hero) = (with_menu(), one([0.0, 0.0]));
    rig.shake(0.5);
    wait(&mut rig, 0.1, &hero);
    let shake = |rig: &Rig| rig.view().center - rig.steady_view().center;
    let before = shake(&rig);
    rig.pause(true);
    rig.use_shot("menu", Blend::over(1.0)).unwrap();
    rig.step(DT, &hero);
    wait(&mut rig, 0.5, &hero);
    near(rig.steady_view().center.y, 50.0, 0.01);
    wait(&mut rig, 2.0, &hero);
    shows(rig.steady_view(), [0.0, 100.0], 10.0);
    assert!(before.length() > 0.01 && shake(&rig).abs_diff_eq(before, 1e-4));
}

#[test]
fn asking_for_the_same_shot_does_not_end_the_hold() {
    let mut rig = with_menu();
    let held = rig.step(DT, one([2.0, 0.0]));
    rig.pause(true);
    for _ in 0..30 {
        rig.use_shot("play", None).unwrap();
        rig.release_all(0.5).unwrap();
        assert_eq!(rig.step(DT, one([2.0, 0.0])), held);
    }
}

#[test]
fn a_paused_sequence_lends_the_camera_to_a_menu_and_still_ends_on_time() {
    let (mut rig, hero) = (with_menu(), one([0.0, 0.0]));
    rig.play(pan(Clock::Real)).unwrap();
    wait(&mut rig, 0.5, &hero);
    rig.pause(true);
    rig.use_shot("menu", None).unwrap();
    shows(wait(&mut rig, 5.0, &hero), [0.0, 100.0], 10.0);
    rig.use_shot("play", None).unwrap();
    rig.pause(false);
    let path: Vec<_> = (0..90).map(|_| (rig.step(DT, &hero), emitted(&rig))).collect();
    assert_eq!(path.iter().position(|(_, emitted)| *emitted), Some(89));
    shows(path[89].0, [40.0, 0.0], 10.0);
    // 108 units in 1.5 s, eased, peak at 108 units a second.
    assert!(path.windows(2).all(|it| it[0].0.center.distance(it[1].0.center) < 1.9));
}

#[test]
fn a_signal_in_a_pause_ends_its_wait_when_the_pause_does() {
    let (mut rig, hero) = (with_menu(), one([0.0, 0.0]));
    rig.play(Sequence::new("s").then(Move::wait_for("go")).then(Move::emit("gone"))).unwrap();
    wait(&mut rig, 0.1, &hero);
    rig.pause(true);
    rig.signal("go");
    assert!((0..10).all(|_| (rig.step(DT, &hero), !emitted(&rig)).1));
    rig.pause(false);
    rig.step(DT, &hero);
    assert!(emitted(&rig));
}

#[test]
fn a_sequence_on_game_time_is_slowed_and_frozen() {
    for (clock, slowed, frozen) in [(Clock::Real, 20.0, 30.0), (Clock::Game, 5.0, 5.0)] {
        let (mut rig, hero) = (with_menu(), one([0.0, 0.0]));
        rig.set_time_scale(0.25);
        rig.play(pan(clock)).unwrap();
        near(wait(&mut rig, 1.0, &hero).center.x, slowed, 1e-3);
        rig.set_time_scale(0.0);
        near(wait(&mut rig, 0.5, &hero).center.x, frozen, 1e-3);
    }
}

#[test]
fn a_shot_on_game_time_takes_its_usual_path_in_slow_motion() {
    let run = |scale: f64| {
        let mut rig = rig(fixed(10.0).clock(Clock::Game));
        rig.set_time_scale(scale);
        (0..120).map(|n| rig.step(DT / scale, one([n as f32 * 0.2, 0.0]))).collect::<Vec<_>>()
    };
    assert!(path_gap(&run(0.25), &run(1.0), 1) < 1e-6);
}

#[test]
fn hit_stop_freezes_a_shot_on_game_time_but_not_its_shake_or_a_real_wait() {
    let (mut rig, hero) = (rig(fixed(10.0).clock(Clock::Game)), one([2.0, 0.0]));
    rig.step(DT, one([0.0, 0.0]));
    let held = rig.step(DT, &hero);
    rig.set_time_scale(0.0);
    rig.shake(1.0);
    rig.play(Sequence::new("s").then(Move::wait(0.25)).then(Move::emit("now"))).unwrap();
    assert_ne!(wait(&mut rig, 0.25, &hero), held);
    assert!(emitted(&rig) && rig.steady_view() == held);
}

#[test]
fn between_steps_a_steady_runner_stands_still_in_their_pane() {
    for layout in [Layout::Dynamic, Layout::Columns] {
        let mut rig =
            rig(Setup::from(fixed(18.0)).split(Split::new(rig_core::Select::everyone(), layout)));
        let at = |frame: f32| [frame * 0.25, 100.0 + frame * 0.25];
        let mut pixels = Vec::new();
        for frame in 0..400 {
            rig.step(DT, at_x(&at(frame as f32)));
            assert_eq!(&*rig.panes_at(1.0), rig.panes());
            for fraction in [0.0, 0.3, 0.7].into_iter().filter(|_| frame > 360) {
                let (panes, xs) = (rig.panes_at(fraction), at(frame as f32 - 1.0 + fraction));
                assert_eq!(panes.borders().count(), 1);
                pixels.push([0, 1].map(|n| panes[n].world_to_screen([xs[n], 0.0]).x));
            }
        }
        assert!(pixels.iter().all(|it| (0..2).all(|n| (it[n] - pixels[0][n]).abs() < 0.01)));
    }
}

#[test]
fn a_resize_reaches_the_views_between_steps_at_once_and_in_bounds() {
    let level = Setup::from(fixed(10.0)).bounds(Rect::new(0.0..200.0, ..));
    let mut whole = rig(level.clone());
    wait(&mut whole, 0.1, &at_x(&[1.0]));
    whole.resize([3000.0, 1000.0]);
    for fraction in [0.5, 1.0] {
        shows(whole.view_at(fraction), [15.0, 0.0], 10.0);
        assert_eq!(whole.panes_at(fraction)[0].viewport.size().to_array(), [3000.0, 1000.0]);
    }

    let mut split = rig(level.split(Split::new(rig_core::Select::everyone(), Layout::Columns)));
    wait(&mut split, 0.1, &at_x(&[1.0, 100.0]));
    split.resize([3000.0, 1000.0]);
    let panes = split.panes_at(0.5);
    shows(panes[0].view, [7.5, 0.0], 10.0);
    assert_eq!(panes[1].viewport, Rect::new(1500.0..3000.0, 0.0..1000.0));
}

#[test]
fn a_minimised_window_changes_nothing() {
    let mut rig = with_menu();
    let before = rig.view();
    rig.resize([0.0, 0.0]);
    assert_eq!((rig.step(DT, one([0.0, 0.0])), rig.events()), (before, &[][..]));
}

#[test]
fn new_settings_in_a_pause_do_not_play_a_sequences_move() {
    let (mut rig, hero) = (with_menu(), one([0.0, 0.0]));
    rig.play(pan(Clock::Real)).unwrap();
    let held = wait(&mut rig, 1.0, &hero);
    rig.pause(true);
    rig.set(&rig_core::Shot::new().padding(3.0), 0.2).unwrap();
    assert_eq!(wait(&mut rig, 1.0, &hero), held);
}

#[test]
fn a_snapped_view_holds_its_pixel_in_a_pause() {
    let mut rig = rig(Setup::from(fixed(10.0)).pixels(rig_core::Pixels::new(0.0625)));
    for frame in 0..300 {
        let hero = one([frame as f32 * 0.137, 0.0]);
        let view = rig.step(DT, &hero);
        let mut paused = rig.clone();
        paused.pause(true);
        assert_eq!(paused.step(DT, &hero), view, "frame {frame}");
    }
}
