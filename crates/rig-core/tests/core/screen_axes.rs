//! A look-ahead on the screen's axes.

use std::f32::consts::{FRAC_PI_2, PI};

use rig_core::{Axes, Lookahead, Setup, Shot, YAxis};

use crate::support::*;

fn on_screen() -> Lookahead {
    Lookahead::default().axes(Axes::Screen)
}

#[test]
fn an_offset_and_a_peek_turn_over_with_the_view() {
    for (axes, flipped) in [(Axes::Screen, [-10.0, 40.0]), (Axes::World, [10.0, -40.0])] {
        let shot = fixed(180.0).lookahead(on_screen().offset_y(-40.0).peek_x(10.0).axes(axes));
        let (mut rig, hero) = (rig(Setup::from(shot).y_axis(YAxis::Down)), at_x(&[0.0]));
        shows(rig.step(DT, &hero), [10.0, -40.0], 180.0);
        rig.set(&Shot::new().rotation(PI), 0.5).unwrap();
        shows(wait(&mut rig, 6.0, &hero), flipped, 180.0);
    }
}

#[test]
fn facing_goes_by_motion_across_the_screen() {
    let mut rig = rig(rigid(18.0).rotation(FRAC_PI_2).lookahead(on_screen().facing(4.0)));
    shows(rig.step(DT, one([0.0, 0.0])), [0.0, 4.0], 18.0);
    shows(wait(&mut rig, 4.0, &one([-9.0, 0.0])), [-9.0, 4.0], 18.0);
    shows(wait(&mut rig, 4.0, &one([-9.0, -3.0])), [-9.0, -7.0], 18.0);
}

#[test]
fn a_time_counts_along_the_screen() {
    let mut rig = rig(rigid(18.0).rotation(FRAC_PI_2).lookahead(on_screen().time_x(0.5)));
    path(&mut rig, 60.0, 4.0, |t| one([2.0 * t, 4.0 * t]));
    shows(rig.view(), [8.0, 18.0], 18.0);
}
