//! Who is kept when equals do not all fit.

use rig_core::{EventKind, Subject};

use crate::support::*;

/// Those who are given up are still framed. So the view leans towards them until the furthest who
/// is kept has only their padding left: half of the width, less 2.
const REACH: f32 = 14.0;

#[test]
fn the_largest_group_is_kept() {
    let mut rig = rig(fixed(18.0));
    shows(rig.step(DT, at_x(&[0.0, 4.0, 100.0, 104.0, 108.0])), [108.0 - REACH, 0.0], 18.0);
    assert_eq!(who(&rig, EventKind::Lost), [0, 1]);
}

#[test]
fn of_groups_of_one_size_the_one_in_view_is_kept() {
    let mut rig = rig(fixed(18.0));
    rig.step(DT, [Subject::new(1, [100.0, 0.0])]);
    shows(wait(&mut rig, 5.0, &at_x(&[0.0, 100.0])), [100.0 - REACH, 0.0], 18.0);
}

#[test]
fn with_nothing_else_to_choose_by_the_first_id_is_kept() {
    for xs in [[100.0, -100.0], [-100.0, 100.0]] {
        shows(rig(fixed(18.0)).step(DT, at_x(&xs)), [xs[0] - REACH.copysign(xs[0]), 0.0], 18.0);
    }
}

#[test]
fn one_who_paces_between_two_others_does_not_make_the_choice_flicker() {
    // The one in the middle fits with either, and is nearer to each in turn.
    let pacing = |t: f32| at_x(&[-28.0, 1.5 * (4.0 * t).sin(), 28.0]);
    play(&mut rig(fixed(18.0)), 60.0, 8.0, pacing, |t, rig| {
        assert!(rig.view().contains([-28.0, 0.0]), "at {t}");
        assert!(t == 0.0 || rig.events().is_empty(), "{:?} at {t}", rig.events());
    });
}

#[test]
fn one_who_hovers_at_the_limit_is_not_lost_and_found_over_and_over() {
    let (hovering, mut losses) = (|t: f32| at_x(&[0.0, 32.0 - 0.2 * (9.0 * t).cos()]), 0);
    play(&mut rig(fixed(18.0)), 60.0, 8.0, hovering, |_, rig| {
        losses += who(rig, EventKind::Lost).len();
    });
    assert_eq!(losses, 1);
}

#[test]
fn the_screen_is_never_empty_as_two_walk_apart() {
    let parting = |t: f32| at_x(&[-8.0 * t, 8.0 * t]);
    play(&mut rig(fixed(18.0)), 60.0, 8.0, parting, |t, rig| {
        let nearest = (rig.view().center.x.abs() - 8.0 * t).abs();
        assert!(nearest <= 16.001, "at {t}");
    });
}

#[test]
fn having_been_given_up_before_does_not_count_against_anyone() {
    // The first is lost while the others are together, and returns. Then the outer two part evenly.
    let play = |t: f32| {
        let (away, apart) = ((50.0 - 25.0 * t).max(0.0), 4.0 + 4.0 * (t - 5.0).max(0.0));
        at_x(&[-apart - away, 0.0, apart])
    };
    let last = *path(&mut rig(fixed(18.0)), 60.0, 10.0, play).last().unwrap();
    assert!(last.contains([-24.0, 0.0]), "{last:?}");
}

#[test]
fn a_slow_frame_does_not_give_anyone_up_sooner() {
    // They stop fitting at 1.09 s, which at 10 fps is near the end of a frame.
    let parting = |t: f32| at_x(&[0.0, 32.0 + 20.0 * (t - 1.09)]);
    let [slow, fast] = [10.0, 240.0].map(|fps| path(&mut rig(fixed(18.0)), fps, 3.0, parting));
    let gap = path_gap(&slow, &fast, 24);
    assert!(gap < 0.01, "{gap}");
}
