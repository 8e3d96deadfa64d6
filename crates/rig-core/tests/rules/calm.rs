//! Keeping is a brake after the smoother.

use rig_core::{Pixels, Rect, Setup, Shot, Smooth, Subject, Zone, Zoom};

use crate::support::*;

fn smoothers() -> [Smooth; 3] {
    [Smooth::spring(), Smooth::lerp(), Smooth::average()]
}

#[test]
fn while_nobody_is_at_risk_the_path_is_exactly_that_of_keeping_nobody() {
    let stroll = |t: f32| {
        let other = [4.0 * t + 6.0 + 2.0 * t.sin(), 2.0 * (3.0 * t).sin().abs()];
        vec![Subject::new(0, [4.0 * t, 0.0]), Subject::new(1, other).with_size([1.0, 2.0])]
    };
    let shots = [fixed(18.0), fixed(18.0).dead_zone(0.2), Shot::new().padding(6.0)];
    for (shot, smooth) in shots.iter().flat_map(|shot| smoothers().map(|it| (shot, it))) {
        let shot = shot.clone().smooth(smooth);
        let [kept, free] =
            [true, false].map(|keep| path(&mut rig(shot.clone().keep(keep)), 60.0, 6.0, stroll));
        let first_difference = kept.iter().zip(&free).position(|(a, b)| a != b);
        assert_eq!(first_difference, None, "{shot:?}");
    }
}

#[test]
fn a_dash_that_would_leave_the_screen_is_kept_and_the_brake_then_lets_go() {
    let dash = |t: f32| one([60.0 * t.min(1.0), 0.0]);
    for smooth in
        [Smooth::spring().pan(0.5), Smooth::lerp().pan(0.5), Smooth::average().window(1.0)]
    {
        let shot = fixed(18.0).smooth(smooth);
        let [kept, free] =
            [true, false].map(|keep| path(&mut rig(shot.clone().keep(keep)), 60.0, 12.0, dash));
        assert!(!free[60].contains([60.0, 0.0]));
        for (frame, view) in kept.iter().enumerate() {
            assert!(dash(frame as f32 / 60.0)[0].position.x - view.center.x <= 16.001);
        }
        shows(kept[720], [60.0, 0.0], 18.0);
    }
}

#[test]
fn hold_holds_a_height_that_the_brake_needed() {
    // They end 16 apart, which with padding needs 20 by 11.25. Only the brake asks for more.
    let burst = |t: f32| {
        let x = 2.0 + 6.0 * ((t - 1.0) / 0.1).clamp(0.0, 1.0);
        at_x(&[-x, x])
    };
    let heights = |hold| -> Vec<f32> {
        let views = path(&mut rig(Shot::new().zoom(Zoom::fit().hold(hold))), 60.0, 10.0, burst);
        views.iter().map(|view| view.height).collect()
    };
    let (held, loose) = (heights(3.0), heights(0.0));
    let needed = loose.iter().copied().fold(0.0, f32::max);
    assert!(needed > 1.05 * 11.25, "the brake needed only {needed}");
    near(loose[210], 11.25, 0.05);

    let mut highest = 0.0f32;
    for (frame, height) in held[..=210].iter().enumerate() {
        highest = highest.max(*height);
        assert!(*height > 0.98 * highest, "fell from {highest} to {height} by frame {frame}");
    }
    assert!(held[210] > 1.04 * 11.25, "{}", held[210]);
    near(held[600], 11.25, 0.01);
}

#[test]
fn the_brake_does_not_pump_the_zoom_through_a_hold() {
    // The gap swings from 30 to 40 once a second, so with padding the width must reach 46.
    let swing = |t: f32| {
        let x = 17.5 + 2.5 * (std::f32::consts::TAU * t).sin();
        at_x(&[-x, x])
    };
    let shot = Shot::new().padding(3.0).zoom(Zoom::fit().hold(5.0));
    let views = path(&mut rig(shot), 60.0, 10.0, swing);
    let widths = || views[300..].iter().map(|view| view.width());
    let (least, most) = (widths().fold(f32::MAX, f32::min), widths().fold(0.0, f32::max));
    // The metrics count a turn of 1% as a zoom reversal.
    assert!(least >= 46.0 && most < 1.05 * 46.0 && most < 1.01 * least, "{least} to {most}");
}

#[test]
fn a_jump_inside_the_dead_zone_moves_nothing() {
    // It is 3.5 high. The dead zone reaches 5.25, and the screen 7.
    let jump = |t: f32| {
        let part = ((t - 1.0) / 0.7).clamp(0.0, 1.0);
        vec![Subject::new(0, [0.0, 14.0 * part * (1.0 - part)]).with_size([1.0, 1.75])]
    };
    let views = path(&mut rig(fixed(14.0).dead_zone(0.75)), 60.0, 3.0, jump);
    assert!(views.iter().all(|view| view.center.y == 0.0));
}

#[test]
fn a_blend_into_a_room_stops_at_its_wall_and_does_not_bounce() {
    let room = |name, x| Zone::new(name, Rect::new(x, -9.0..9.0)).set(Shot::new().bounds_of_zone());
    let setup =
        Setup::from(fixed(18.0)).zone(room("west", -64.0..0.0)).zone(room("east", 0.0..64.0));
    for fps in [30.0, 240.0] {
        let walk = |t: f32| one([6.0 * t.min(2.5) - 10.0, 0.0]);
        let views = path(&mut rig(setup.clone()), fps, 4.0, walk);
        near(views.iter().map(|view| view.center.x).fold(0.0, f32::max), 16.0, 0.01);
    }
}

#[test]
fn the_short_step_of_a_plain_shot_gives_what_the_full_one_does() {
    // Pixels that are not snapped to change nothing, but they need the full step.
    let chase = |t: f32| {
        let runner = [40.0 * (0.9 * t).sin(), 9.0 * (2.0 * t).sin().abs()];
        vec![Subject::new(0, [10.0 * t.cos(), 0.0]), Subject::new(1, runner).with_size([1.0, 2.0])]
    };
    let shots = [fixed(40.0), Shot::new().zoom(Zoom::fit().min_height(12.0).max_height(30.0))];
    for (shot, smooth) in shots.iter().flat_map(|shot| smoothers().map(|it| (shot, it))) {
        let plain =
            Setup::from(shot.clone().smooth(smooth)).bounds(Rect::new(-45.0..45.0, -3.0..60.0));
        let [short, full] = [plain.clone(), plain.pixels(Pixels::new(1.0).snap(false))]
            .map(|setup| path(&mut rig(setup), 60.0, 12.0, chase));
        let gap = path_gap(&short, &full, 1);
        assert!(gap < 1e-6, "{gap} view-heights apart under {shot:?}");
    }
}
