use rig_core::{EventKind, Rig, Shot, Zoom};

use crate::support::*;

#[test]
fn max_width_outranks_the_closest_zoom_on_the_frame_of_a_resize() {
    let (mut rig, hero) = (rig(Shot::new().zoom(Zoom::height(18.0).max_width(36.0))), at_x(&[0.0]));
    shows(wait(&mut rig, 0.5, &hero), [0.0, 0.0], 18.0);
    rig.resize([2700.0, 900.0]);
    shows(rig.step(DT, &hero), [0.0, 0.0], 12.0);
}

#[test]
fn those_who_do_not_fit_in_max_width_are_given_up() {
    let mut rig = rig(Shot::new().zoom(Zoom::fit().max_width(32.0)));
    near(rig.step(DT, at_x(&[0.0, 1.0, 50.0])).width(), 32.0, 1e-4);
    assert_eq!(who(&rig, EventKind::Lost), [2]);
}

#[test]
fn a_new_max_width_closes_in_from_the_view_by_ratio() {
    let (mut rig, hero) = (rig(rigid(36.0)), at_x(&[0.0]));
    rig.step(DT, &hero);
    rig.set(&Shot::new().zoom(Zoom::default().max_width(16.0)), 1.0).unwrap();
    near(wait(&mut rig, 0.5, &hero).width(), (64.0_f32 * 16.0).sqrt(), 1e-2);
    near(wait(&mut rig, 0.5, &hero).width(), 16.0, 1e-3);
}

#[test]
fn a_min_width_above_it_is_refused() {
    let shot = Shot::new().zoom(Zoom::fit().min_width(40.0).max_width(30.0));
    assert_eq!(Rig::new(shot).unwrap_err().key(), "shots.main.zoom.min_width");
}

#[test]
fn lifting_a_limit_that_outranked_the_closest_zoom_does_not_jump() {
    let shot = rig_core::Shot::new().smooth(rig_core::Smooth::none());
    let mut rig = rig(shot.zoom(Zoom::fit().min_height(18.0)));
    rig.set(&rig_core::Shot::new().zoom(Zoom::default().max_width(16.0)), 0.0).unwrap();
    shows(wait(&mut rig, 1.0, &one([0.0, 0.0])), [0.0, 0.0], 9.0);
    rig.release_all(1.0).unwrap();
    shows(rig.step(1e-4, one([0.0, 0.0])), [0.0, 0.0], 9.0);
    shows(wait(&mut rig, 1.5, &one([0.0, 0.0])), [0.0, 0.0], 18.0);
}
