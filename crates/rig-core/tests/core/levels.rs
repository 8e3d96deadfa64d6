//! Going from one level to the next.

use rig_core::{
    Impulse, Layout, Move, Point, Rect, Rig, Select, Sequence, Setup, Shot, Smooth, Split, Subject,
    Zone,
};

use crate::support::*;

#[test]
fn a_cut_forgets_whoever_lingers() {
    let mut rig = Rig::default();
    wait(&mut rig, 1.0, &[Subject::new(1, [10.0, 0.0]).with_linger(2.0)]);
    rig.cut();
    let hero = [Subject::new(2, [300.0, 0.0])];
    shows(rig.step(DT, &hero), [300.0, 0.0], 10.0);
    shows(wait(&mut rig, 1.0, &hero), [300.0, 0.0], 10.0);
}

#[test]
fn a_level_starts_as_a_new_rig_would() {
    let room = Zone::new("room", Rect::new(-20.0..20.0, ..)).shot("far");
    let first = Setup::new().shot("near", fixed(10.0)).shot("far", fixed(30.0)).start("near");
    let mut old = rig(first.zone(room).split(Split::new(Select::everyone(), Layout::Rows)));
    let lingering: Vec<_> = at_x(&[0.0, 5.0]).into_iter().map(|it| it.with_linger(9.0)).collect();
    old.resize([800.0, 600.0]);
    old.add_zone(Zone::new("added", Rect::new(.., ..)).shot("far")).unwrap();
    old.add_point("chest", Point::new([9.0, 9.0])).unwrap();
    old.set(&Shot::new().rotation(0.3), 0.0).unwrap();
    old.play(Sequence::new("s").then(Move::bars(0.2)).then(Move::wait(9.0))).unwrap();
    wait(&mut old, 1.0, &lingering);
    old.lock();
    old.shake(1.0);
    old.impulse(Impulse::new([1.0, 0.0]));

    let second = Setup::from(Shot::new()).bounds(Rect::new(0.0..50.0, ..));
    old.start_level(second.clone()).unwrap();
    let mut new = rig(second);
    new.resize([800.0, 600.0]);
    for frame in 0..120 {
        let hero = [Subject::new(7, [frame as f32 * 0.3, 0.0])];
        assert!(path_gap(&[old.step(DT, &hero)], &[new.step(DT, &hero)], 1) < 1e-6);
        assert_eq!((old.events(), old.overlay()), (new.events(), new.overlay()));
    }
    assert_eq!((old.zones().count(), old.explain().locked, old.sequence()), (0, false, None));
    assert!((old.time() - 3.0).abs() < 1e-9);
}

#[test]
fn ids_and_signals_take_what_a_game_has_to_hand() {
    let (small, index, name) = (7_u32, 7_usize, String::from("door") + "_opened");
    for subject in [Subject::new(small, [0.0; 2]), Subject::new(index, [0.0; 2])] {
        assert_eq!(subject.id, Subject::new(7, [0.0; 2]).id);
    }
    let mut rig = Rig::default();
    rig.signal(&name[..4]);
    rig.step(DT, one([0.0, 0.0]));
    assert_eq!(rig.signals()[0].name, "door");
}

#[test]
fn a_rate_that_its_smoother_ignores_is_refused() {
    let key = |shot: Shot| Rig::new(shot).err().map(|error| error.key().to_owned());
    for (shot, expected) in [
        (Shot::new().smooth(Smooth::spring().window(1.0)), "smooth.window"),
        (Shot::new().smooth(Smooth::average().pan(1.0)), "smooth.pan"),
    ] {
        assert!(key(shot).is_some_and(|key| key.contains(expected)), "{expected}");
    }
    assert_eq!(key(Shot::new().smooth(Smooth::default().window(1.0))), None);
}
