//! Values that a shot reads from its subjects' data.

use rig_core::{Blend, Data, Lookahead, Recenter, Setting, Shot, Sides, Subject, Value};

use crate::support::*;

fn with(id: u64, position: [f32; 2], name: &'static str, value: impl Into<Value>) -> Subject {
    Subject::new(id, position).with_data(Data::new().with(name, value))
}

fn snapping(recenter: Recenter) -> Shot {
    rigid(18.0).dead_zone(Sides::new().top(0.75).bottom(0.75)).recenter(recenter.y(0.25))
}

#[test]
fn hanging_in_the_air_is_no_landing() {
    let mut rig = rig(snapping(Recenter::default().when("grounded")));
    rig.step(DT, [with(0, [0.0, 0.0], "grounded", true)]);
    shows(wait(&mut rig, 2.0, &[with(0, [0.0, 4.0], "grounded", false)]), [0.0, 0.0], 18.0);
    shows(wait(&mut rig, 0.5, &[with(0, [0.0, 4.0], "grounded", 1)]), [0.0, 3.0], 18.0);
}

#[test]
fn a_rider_of_a_lift_is_trailed_by_the_drifts_lag_at_any_frame_rate() {
    for fps in [30.0, 240.0] {
        let mut rig = rig(snapping(Recenter::default().when("grounded").after(0.1)));
        path(&mut rig, fps, 6.0, |t| vec![with(0, [0.0, 3.0 * t], "grounded", true)]);
        near(rig.view().center.y, 18.0 - 3.0 * 0.25 / 2f32.ln(), 1e-3);
    }
}

#[test]
fn everyone_who_has_the_value_must_be_grounded() {
    let mut rig = rig(snapping(Recenter::default().when("grounded")));
    let group = |y, second: bool| {
        let unmarked = Subject::new(2, [0.0, y]);
        [with(0, [0.0, y], "grounded", true), with(1, [0.0, y], "grounded", second), unmarked]
    };
    rig.step(DT, group(0.0, true));
    shows(wait(&mut rig, 1.0, &group(4.0, false)), [0.0, 0.0], 18.0);
    shows(wait(&mut rig, 0.25, &group(4.0, true)), [0.0, 2.0], 18.0);
}

#[test]
fn without_a_usable_value_the_guesses_remain() {
    let (recenter, lookahead) = (Recenter::default().after(0.1), Lookahead::default().facing(4.0));
    let guessing = snapping(recenter.clone()).lookahead(lookahead.clone());
    let asking = snapping(recenter.when("it")).lookahead(lookahead.facing_from("it"));
    let hero = |t: f32| vec![with(0, [-5.0 * t, 4.0 * t.min(1.0)], "it", f64::NAN)];
    assert_eq!(path(&mut rig(asking), 60.0, 3.0, hero), path(&mut rig(guessing), 60.0, 3.0, hero));
}

#[test]
fn the_game_says_which_way_a_subject_faces_whichever_way_it_moves() {
    let mut rig = rig(rigid(18.0).lookahead(Lookahead::default().facing(4.0).facing_from("side")));
    shows(rig.step(DT, [with(0, [0.0, 0.0], "side", "left")]), [-4.0, 0.0], 18.0);
    shows(wait(&mut rig, 1.0, &[with(0, [9.0, 0.0], "side", 0)]), [5.0, 0.0], 18.0);
    // The look-ahead's half-life is 0.2 s.
    near(wait(&mut rig, 0.2, &[with(0, [9.0, 0.0], "side", 0.5)]).center.x, 9.0, 0.25);
    let heavier = with(1, [9.0, 0.0], "side", -1).with_weight(2.0);
    shows(wait(&mut rig, 4.0, &[with(0, [9.0, 0.0], "side", 1), heavier]), [5.0, 0.0], 18.0);
}

#[test]
fn a_name_can_be_overridden_and_released() {
    let mut rig = rig(rigid(18.0).lookahead(Lookahead::default().facing(4.0).facing_from("a")));
    let hero = [Subject::new(0, [0.0, 0.0]).with_data(Data::new().with("a", 1).with("b", -1))];
    let other = Shot::new().lookahead(Lookahead::default().facing_from("b"));
    rig.set(&other, Blend::AT_ONCE).unwrap();
    shows(wait(&mut rig, 4.0, &hero), [-4.0, 0.0], 18.0);
    rig.release(&[Setting::Lookahead], Blend::AT_ONCE).unwrap();
    shows(wait(&mut rig, 4.0, &hero), [4.0, 0.0], 18.0);
}

#[test]
fn saying_when_to_recentre_is_enough() {
    let landing = rig_core::Recenter::default().when("grounded");
    let mut rig = rig(fixed(18.0).dead_zone(0.5).recenter(landing));
    let at = |y: f32| [Subject::new(0, [y, y]).with_data(Data::new().with("grounded", true))];
    rig.step(0.0, at(0.0));
    shows(wait(&mut rig, 8.0, &at(3.0)), [0.0, 3.0], 18.0);
}
