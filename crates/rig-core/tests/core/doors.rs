//! A zone's dwell and lead.

use rig_core::{Aim, BetweenZones, EventKind, Rect, Rig, Setup, Subject, Zone};

use crate::support::*;

/// Two rooms that meet at x = 10, on a lesser zone. The view is at 0 or 100, or else at -500.
fn rooms(door: impl Fn(Zone) -> Zone) -> Rig {
    let at = |x: f32| rigid(18.0).keep(false).aim(Aim::point([x, 0.0]));
    let room = |name: &'static str, area, x| door(Zone::new(name, area).set(at(x)).priority(1));
    let setup =
        Setup::from(at(-500.0)).blend(1.0).zone(Zone::new("all", Rect::EVERYWHERE).set(at(-500.0)));
    rig(setup.zone(room("a", Rect::new(..10.0, ..), 0.0)).zone(room(
        "b",
        Rect::new(10.0.., ..),
        100.0,
    )))
}

fn walking(t: f32) -> Vec<Subject> {
    at_x(&[0.13 + 10.0 * t])
}

#[test]
fn a_visit_shorter_than_the_dwell_moves_nothing_but_raises_its_events() {
    let (mut rig, mut entries) = (rooms(|zone| zone.dwell(0.6)), 0);
    // Past the border from 0.75 s to 1.25 s.
    let jump = |t: f32| at_x(&[(12.0 - 32.0 * (t - 1.0).powi(2)).max(0.0)]);
    let views =
        play(&mut rig, 60.0, 3.0, jump, |_, rig| entries += who(rig, EventKind::ZoneEnter).len());
    views.into_iter().for_each(|view| shows(view, [0.0, 0.0], 18.0));
    assert_eq!(entries, 4);
}

#[test]
fn the_blend_starts_at_the_crossing_plus_the_dwell_less_the_lead_at_any_frame_rate() {
    for (dwell, lead) in [(0.313, 0.0), (0.0, 0.313), (0.2, 0.313), (0.001, 0.0)] {
        for fps in [30.0, 240.0] {
            let mut rig = rooms(|zone| zone.dwell(dwell).lead(lead));
            let mut entered = 0.0;
            play(&mut rig, fps, 1.5, walking, |t, rig| {
                entered = if who(rig, EventKind::ZoneEnter).is_empty() { entered } else { t };
            });
            let u = 1.5 - (0.987 + dwell - lead);
            near(rig.view().center.x, 100.0 * u * u * (3.0 - 2.0 * u), 0.01);
            near(entered, 0.987, 1.0 / fps as f32);
        }
    }
}

#[test]
fn a_cut_and_a_teleport_do_not_wait() {
    let mut rig = rooms(|zone| zone.dwell(5.0));
    path(&mut rig, 60.0, 1.5, walking);
    rig.cut();
    shows(rig.step(DT, walking(1.5)), [100.0, 0.0], 18.0);
    let mut back = at_x(&[0.0]);
    back[0].teleported = true;
    rig.step(DT, back);
    assert_eq!(rig.zone().unwrap(), "a");
}

#[test]
fn a_lead_holds_through_a_freeze_and_lapses_for_one_who_stops_short() {
    let mut rig = rooms(|zone| zone.lead(0.3));
    path(&mut rig, 60.0, 0.8, walking);
    rig.set_time_scale(0.0);
    shows(wait(&mut rig, 2.0, &walking(0.8)), [100.0, 0.0], 18.0);
    rig.set_time_scale(1.0);
    wait(&mut rig, 0.25, &walking(0.8));
    assert_eq!(rig.zone().unwrap(), "b");
    shows(wait(&mut rig, 1.1, &walking(0.8)), [0.0, 0.0], 18.0);
}

#[test]
fn a_zone_that_was_never_reached_is_not_held_once_its_lead_lapses() {
    let room = |name: &'static str, area| Zone::new(name, area).set(rigid(30.0));
    let gap = Setup::from(rigid(18.0))
        .zone(room("a", Rect::new(..7.5, ..)))
        .zone(room("b", Rect::new(10.0.., ..)).lead(0.3));
    let dwelling = gap.clone().zone(room("c", Rect::new(7.5..10.0, ..)).dwell(9.0).priority(1));
    for setup in [gap.between_zones(BetweenZones::Hold), dwelling] {
        let mut rig = rig(setup);
        // The lead reaches b from 7.0, and they stop at 8.63.
        path(&mut rig, 60.0, 0.85, walking);
        assert_eq!(rig.zone().unwrap(), "b");
        wait(&mut rig, 1.0, &walking(0.85));
        assert_eq!(rig.zone().unwrap(), "a");
    }
}

#[test]
fn a_carried_zone_leads_by_the_closing_speed() {
    let zone = Zone::new("aura", Rect::new(-1.0..1.0, ..)).attach("foe").set(rigid(30.0)).lead(0.5);
    for (speed, is_led) in [(10.0, false), (9.0, true)] {
        let mut rig = rig(Setup::from(rigid(18.0)).zone(zone.clone()));
        let foe = |t: f32| Subject::new(1, [2.3 + speed * t, 0.0]).with_tags("foe");
        path(&mut rig, 60.0, 1.0, |t| vec![Subject::new(0, [10.0 * t, 0.0]), foe(t)]);
        assert_eq!(rig.zone().is_some(), is_led);
    }
}
