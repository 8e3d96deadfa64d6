//! Triggers that drop those who cross them from the framing.

use rig_core::{EventKind, Layout, Rig, Select, Setup, Shot, Split, Subject, Trigger, Zoom};

use crate::support::*;

fn race(size: f32) -> Setup {
    let shot = Shot::new().zoom(Zoom::fit().min_height(18.0).max_height(36.0));
    Setup::from(shot).trigger(Trigger::new("behind", size).drops(true))
}

fn racers(xs: &[f32]) -> Vec<Subject> {
    at_x(xs).into_iter().zip(xs).map(|(racer, x)| racer.with_progress(*x)).collect()
}

/// The first of three racers falls back 10 units a second for 9 seconds.
fn falling_back(t: f32) -> Vec<Subject> {
    racers(&[-10.0 - 10.0 * t.min(9.0), -4.0, 0.0])
}

#[test]
fn a_straggler_is_dropped_once_and_taken_back_when_inside_again() {
    for size in [0.8, 1.0] {
        let (mut rig, mut exits) = (rig(race(size)), Vec::new());
        play(&mut rig, 60.0, 16.0, falling_back, |_, rig| {
            exits.extend(who(rig, EventKind::TriggerExit))
        });
        assert_eq!(exits.iter().filter(|id| **id == 0).count(), 1);
        shows(rig.view(), [-2.0, 0.0], 18.0);
        shows(wait(&mut rig, 5.0, &racers(&[-19.0, -4.0, 0.0])), [-2.0, 0.0], 18.0);
        shows(wait(&mut rig, 5.0, &racers(&[-12.0, -4.0, 0.0])), [-6.0, 0.0], 18.0);
    }
}

#[test]
fn the_leader_is_spared_when_everyone_is_outside() {
    let mut rig = rig(race(0.1));
    shows(wait(&mut rig, 6.0, &racers(&[-20.0, 20.0])), [20.0, 0.0], 18.0);
    shows(wait(&mut rig, 6.0, &racers(&[30.0, 20.0])), [30.0, 0.0], 18.0);
}

#[test]
fn a_player_with_a_pane_is_not_dropped() {
    let mut rig = rig(race(0.1).split(Split::new(Select::everyone(), Layout::Dynamic)));
    shows(wait(&mut rig, 6.0, &racers(&[-8.0, 8.0])), [0.0, 0.0], 18.0);
}

#[test]
fn a_straggler_stays_dropped_through_a_save_and_a_linger_but_not_a_reload_without_the_trigger() {
    let mut rig = rig(race(1.0));
    let lingering =
        |t| falling_back(t).into_iter().map(|it| it.with_linger(9.0)).collect::<Vec<_>>();
    path(&mut rig, 60.0, 16.0, lingering);
    let mut loaded: Rig = serde_json::from_str(&serde_json::to_string(&rig).unwrap()).unwrap();
    shows(wait(&mut loaded, 1.0, &lingering(9.0)), [-2.0, 0.0], 18.0);
    shows(wait(&mut loaded, 1.0, &lingering(9.0)[1..]), [-2.0, 0.0], 18.0);
    rig.reload(Shot::new().zoom(Zoom::height(90.0)), 0.5).unwrap();
    shows(wait(&mut rig, 8.0, &lingering(9.0)), [-50.0, 0.0], 90.0);
}

#[test]
fn a_restart_cuts_to_everyone() {
    let mut rig = rig(race(1.0));
    path(&mut rig, 60.0, 16.0, falling_back);
    rig.cut();
    let grid = racers(&[500.0, 505.0, 510.0]).into_iter().map(|it| it.with_teleport(true));
    shows(rig.step(DT, grid), [505.0, 0.0], 18.0);
}

#[test]
fn one_who_would_fit_is_not_dropped_on_joining_or_after_a_close_up() {
    let (mut rig, pair) = (rig(race(1.0)), racers(&[-25.0, 0.0]));
    wait(&mut rig, 1.0, &pair[1..]);
    shows(wait(&mut rig, 6.0, &pair), [-12.5, 0.0], 18.0);
    let close_up = rig_core::Move::to([0.0, 0.0]).height(4.0);
    rig.play(rig_core::Sequence::new("close").then(close_up)).unwrap();
    shows(wait(&mut rig, 8.0, &pair), [-12.5, 0.0], 18.0);
}
