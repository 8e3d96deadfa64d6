//! Smoothing and looking ahead that differ up and down the screen.

use rig_core::{Aim, Blend, Lookahead, Rect, Setup, Shot, Sides, Smooth, YAxis, Zoom};

use crate::support::*;

/// How many half-lives of travel a spring trails by.
const LAG: f32 = 2.0 / 1.678_347;

/// How far the view ends up ahead of a subject that goes up the screen at `speed`.
fn lead(shot: &Shot, y_axis: YAxis, speed: f32) -> f32 {
    let up = if y_axis == YAxis::Up { 1.0 } else { -1.0 };
    let mut rig = rig(Setup::from(shot.clone()).y_axis(y_axis));
    path(&mut rig, 60.0, 6.0, |t| one([0.0, up * speed * t]));
    rig.view().center.y * up - 6.0 * speed
}

#[test]
fn each_way_has_its_own_lag_and_lead_whichever_way_y_points() {
    let lagging = fixed(100.0).smooth(Smooth::spring().pan_up(0.4).pan_down(0.1));
    let leading = rigid(100.0).lookahead(Lookahead::new(0.1).time_down(0.5).min_speed_y(4.0));
    for y_axis in [YAxis::Up, YAxis::Down] {
        near(lead(&lagging, y_axis, 10.0), -10.0 * 0.4 * LAG, 1e-3);
        near(lead(&lagging, y_axis, -10.0), 10.0 * 0.1 * LAG, 1e-3);
        near(lead(&leading, y_axis, 10.0), 6.0 * 0.1, 1e-3);
        near(lead(&leading, y_axis, -10.0), -6.0 * 0.5, 1e-3);
        near(lead(&leading, y_axis, -3.0), 0.0, 1e-3);
    }
}

#[test]
fn a_later_rate_for_the_whole_axis_replaces_both_ways() {
    let shot =
        fixed(100.0).smooth(Smooth::spring().pan_down(0.4)).smooth(Smooth::default().pan(0.2));
    near(lead(&shot, YAxis::Up, -10.0), 10.0 * 0.2 * LAG, 1e-3);
}

#[test]
fn jumps_take_one_path_at_30_and_240_frames_a_second() {
    let shot = fixed(40.0)
        .smooth(Smooth::spring().pan_up(0.3).pan_down(0.08))
        .lookahead(Lookahead::default().time_down(0.4).min_speed_y(5.0));
    let [slow, fast] = [30.0, 240.0]
        .map(|fps| path(&mut rig(shot.clone()), fps, 6.0, |t| one([0.0, 4.0 * (3.0 * t).cos()])));
    near(path_gap(&slow, &fast, 8), 0.0, 0.001);
}

#[test]
fn a_lead_does_not_draw_the_view_on_past_a_landing() {
    // The lead only makes up for the lag, so the view is level with the subject as they land.
    let (speed, half_life) = (40.0, 0.1);
    let shot = fixed(100.0)
        .smooth(Smooth::spring().pan_up(0.3).pan_down(half_life))
        .lookahead(Lookahead::default().time_down(half_life * LAG).smooth(0.3));
    let window = shot.clone().dead_zone(Sides::new().top(0.5));
    for (shot, y_axis, down) in
        [(&shot, YAxis::Up, -1.0), (&shot, YAxis::Down, 1.0), (&window, YAxis::Up, -1.0)]
    {
        let mut rig = rig(Setup::from(shot.clone()).y_axis(y_axis));
        let mut dip = 0.0f32;
        let fall = |t: f32| one([0.0, down * speed * (t - 4.0).min(0.0)]);
        play(&mut rig, 240.0, 8.0, fall, |_, rig| dip = dip.max(rig.view().center.y * down));
        // A lead that lingered would take it most of the way. Stopping takes half: the spring's
        // first stage is that far ahead.
        let lead = speed * half_life * LAG;
        assert!(dip < 0.6 * lead, "{dip} of {lead}");
        near(rig.view().center.y, 0.0, 1e-2);
    }
}

#[test]
fn a_zoom_against_a_floor_or_a_ceiling_needs_no_guard() {
    for (up, down, y) in [(0.4, 0.08, 1.0), (0.08, 0.4, 1.0), (0.4, 0.08, 99.0), (0.08, 0.4, 99.0)]
    {
        let shot = Shot::new().zoom(Zoom::fit()).smooth(Smooth::spring().pan_up(up).pan_down(down));
        let mut rig = rig(Setup::from(shot.keep(false)).bounds(Rect::new(.., 0.0..100.0)));
        let pair = |t: f32| {
            [0.0, 40.0 - 25.0 * (2.0 * t).cos()]
                .into_iter()
                .zip(0..)
                .map(|(x, id)| rig_core::Subject::new(id, [x, y]))
                .collect()
        };
        play(&mut rig, 60.0, 6.0, pair, |t, rig| {
            assert_eq!(rig.guarded(), None, "{up} {y} at {t}")
        });
    }
}

#[test]
fn a_peek_moves_what_an_offset_does_not() {
    let peek = Shot::new().lookahead(Lookahead::default().peek_y(3.0).offset_y(1.0));
    let shots = [
        fixed(18.0).aim(Aim::default().y(2.0)).dead_zone(0.5),
        fixed(18.0).aim(Aim::point([0.0, 2.0])),
        fixed(18.0).rail([[-9.0, 2.0], [9.0, 2.0]]).dead_zone(0.5),
        fixed(18.0).grid([32.0, 18.0], [-16.0, -7.0]),
    ];
    for shot in shots {
        let (mut rig, hero) = (rig(shot), one([0.0, 2.0]));
        rig.step(DT, &hero);
        rig.set(&peek, 0.3).unwrap();
        shows(wait(&mut rig, 4.0, &hero), [0.0, 5.0], 18.0);
        rig.release_all(Blend::AT_ONCE).unwrap();
        shows(wait(&mut rig, 4.0, &hero), [0.0, 2.0], 18.0);
    }
}
