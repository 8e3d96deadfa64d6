//! Teleports, the first subject, and the `cut` event.

use rig_core::{EventKind, Rect, Rig, Setup, Subject, Teleport};

use crate::support::*;

fn cuts(rig: &Rig) -> usize {
    let count = rig.events().iter().filter(|event| event.kind == EventKind::Cut).count();
    assert_eq!(rig.was_cut(), count > 0);
    count
}

fn teleported(x: f32) -> [Subject; 1] {
    [Subject::new(0, [x, 0.0]).with_teleport(true)]
}

/// A rig whose view is at 0, with its subject resting at 3 inside the dead zone.
fn off_center(setup: impl FnOnce(Setup) -> Setup) -> Rig {
    let mut rig = rig(setup(fixed(18.0).dead_zone(0.3).into()));
    path(&mut rig, 60.0, 5.0, |t| one([t.min(3.0), 0.0]));
    shows(rig.view(), [0.0, 0.0], 18.0);
    rig
}

#[test]
fn by_default_a_teleport_carries_the_view_and_keeps_the_place_on_screen() {
    let mut rig = off_center(|setup| setup);
    shows(rig.step(DT, teleported(503.0)), [500.0, 0.0], 18.0);
    assert_eq!(cuts(&rig), 1);
    shows(wait(&mut rig, 2.0, &one([503.0, 0.0])), [500.0, 0.0], 18.0);
    assert_eq!(cuts(&rig), 0);
}

#[test]
fn a_carry_stops_at_the_bounds() {
    let mut rig = off_center(|setup| setup.bounds(Rect::new(..510.0, ..)));
    shows(rig.step(DT, teleported(503.0)), [494.0, 0.0], 18.0);
}

#[test]
fn a_teleport_can_cut_to_the_goal() {
    let mut rig = off_center(|setup| setup.teleport(Teleport::Cut));
    shows(rig.step(DT, teleported(503.0)), [503.0, 0.0], 18.0);
    assert_eq!(cuts(&rig), 1);
}

#[test]
fn a_teleport_can_glide() {
    let mut rig = rig(Setup::from(fixed(18.0)).teleport(Teleport::Glide));
    rig.step(DT, one([0.0, 0.0]));
    near(rig.step(DT, teleported(100.0)).center.x, 0.0, 1.0);
    assert_eq!(cuts(&rig), 0);
    play(&mut rig, 60.0, 5.0, |_| one([100.0, 0.0]), |_, rig| assert_eq!(cuts(rig), 0));
    shows(rig.view(), [100.0, 0.0], 18.0);
}

#[test]
fn a_teleport_within_the_view_is_no_cut() {
    let mut rig = off_center(|setup| setup);
    near(rig.step(DT, teleported(10.0)).center.x, 0.0, 0.1);
    assert_eq!(cuts(&rig), 0);
}

#[test]
fn a_teleport_of_one_of_two_is_no_cut() {
    let (mut rig, mut pair) = (rig(fixed(18.0)), at_x(&[-2.0, 2.0]));
    rig.step(DT, &pair);
    [pair[0]] = teleported(500.0);
    near(rig.step(DT, &pair).center.x, 0.0, 0.1);
    assert_eq!(cuts(&rig), 0);
}

#[test]
fn the_first_subject_ever_is_a_cut_and_a_later_one_is_not() {
    let mut rig = rig(fixed(18.0));
    wait(&mut rig, 1.0, &[]);
    shows(rig.step(DT, one([200.0, 50.0])), [200.0, 50.0], 18.0);
    assert_eq!(cuts(&rig), 1);

    wait(&mut rig, 2.0, &[]);
    near(rig.step(DT, [Subject::new(1, [300.0, 50.0])]).center.x, 200.0, 1.0);
    assert_eq!(cuts(&rig), 0);
}

#[test]
fn every_kind_of_cut_raises_one_event() {
    let setup = Setup::from(fixed(18.0)).shot("wide", fixed(40.0)).start("main");
    let (mut rig, hero) = (rig(setup), one([0.0, 0.0]));
    let mut cuts_after = |command: fn(&mut Rig)| {
        command(&mut rig);
        rig.step(DT, &hero);
        cuts(&rig)
    };
    assert_eq!(cuts_after(|_| {}), 1, "the first frame");
    assert_eq!(cuts_after(|_| {}), 0);
    assert_eq!(cuts_after(Rig::cut), 1);
    assert_eq!(cuts_after(|rig| rig.use_shot("wide", rig_core::Blend::AT_ONCE).unwrap()), 1);
    assert_eq!(cuts_after(|rig| rig.use_shot("main", None).unwrap()), 0);
}
