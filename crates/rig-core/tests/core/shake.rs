use rig_core::{Impulse, Rect, Setup, Shake, Vec2, View};

use crate::support::*;

/// A 320 by 180 view whose subject is at `x`, shaken as hard as can be for a second and a half.
fn shaken(setup: impl FnOnce(Setup) -> Setup, x: f32) -> Vec<View> {
    let mut rig = rig(setup(Setup::from(fixed(180.0)).shake(Shake::new().size(8.0 / 180.0))));
    let steady = rig.step(0.0, at_x(&[x]));
    rig.shake(5.0);
    let views =
        play(&mut rig, 240.0, 1.5, |_| at_x(&[x]), |_, rig| assert_eq!(rig.steady_view(), steady));
    assert_eq!(views[360], steady, "it ends exactly where it would have been");
    views
}

fn range(views: &[View], of: impl Fn(&View) -> f32) -> (f32, f32) {
    views
        .iter()
        .map(of)
        .fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

#[test]
fn trauma_is_capped_and_decays_by_its_square() {
    for (frame, view) in shaken(|setup| setup, 0.0).iter().enumerate() {
        let most = (1.0 - frame as f32 / 240.0).max(0.0).powi(2) + 1e-6;
        assert!(
            view.center.abs().max_element() <= 8.0 * most && view.rotation.abs() <= 0.02 * most
        );
    }
}

#[test]
fn against_a_wall_it_stays_inside_and_still_shows_unless_asked_to_pass() {
    let wall = Rect::new(0.0.., ..);
    let views = shaken(|setup| setup.bounds(wall), 20.0);
    assert!(range(&views, |view| view.rect().min.x).0 > -1e-4);
    assert!(range(&views, |view| view.center.x).1 > 162.0);
    let free = shaken(|setup| setup.bounds(wall).shake(Shake::new().past_bounds(true)), 20.0);
    assert!(range(&free, |view| view.rect().min.x).0 < -2.0);
}

#[test]
fn a_seed_gives_one_shake_at_any_frame_rate() {
    let shake = |seed, fps| {
        let mut rig = rig(Setup::from(fixed(18.0)).shake(Shake::new().seed(seed)));
        rig.shake(1.0);
        path(&mut rig, fps, 1.0, |_| at_x(&[0.0]))
    };
    assert!(path_gap(&shake(1, 30.0), &shake(1, 240.0), 8) < 1e-6);
    assert!(path_gap(&shake(1, 30.0), &shake(2, 30.0), 1) > 0.01);
}

#[test]
fn an_impulse_kicks_one_way_weakens_with_distance_and_is_capped() {
    let peak = |impulse: Impulse, times: usize| {
        let mut rig = rig(fixed(100.0));
        rig.step(0.0, at_x(&[0.0]));
        (0..times).for_each(|_| rig.impulse(impulse.over(0.6)));
        let views = path(&mut rig, 60.0, 0.7, |_| at_x(&[0.0]));
        assert!(views.iter().all(|view| view.center.x == 0.0) && views[42].center == Vec2::ZERO);
        range(&views, |view| view.center.y).1
    };
    let up = Impulse::new([0.0, 8.0]);
    near(peak(up, 1), 8.0, 1e-4);
    near(peak(up.at([30.0, 0.0], 40.0), 1), 2.0, 1e-4);
    near(peak(up.at([50.0, 0.0], 40.0), 1), 0.0, 0.0);
    near(peak(up, 100), 20.0, 1e-4);
}

#[test]
fn reduced_motion_scales_a_shake_and_leaves_a_steady_angle_alone() {
    let scaled = |scale| {
        let mut rig = rig(fixed(18.0).rotation(0.4));
        rig.set_motion_scale(scale);
        rig.shake(1.0);
        path(&mut rig, 60.0, 0.2, |_| at_x(&[0.0]))[12]
    };
    let (full, half, none) = (scaled(1.0), scaled(0.5), scaled(0.0));
    near(half.center.length(), full.center.length() / 2.0, 1e-6);
    near(half.rotation - 0.4, (full.rotation - 0.4) / 2.0, 1e-6);
    assert!(full.center != Vec2::ZERO && none.center == Vec2::ZERO && none.rotation == 0.0);
}
