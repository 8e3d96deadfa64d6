use rig_core::{Parallax, Pixels, Setup, Vec2};

use crate::support::*;

#[test]
fn a_layer_with_depth_is_drawn_where_a_pinhole_camera_would_see_it() {
    // A factor of a quarter at a height of 20 is 60 behind the world, and drawn at a quarter size.
    let (anchor, point) = (Vec2::new(5.0, -3.0), Vec2::new(9.0, 4.0));
    let layer = Parallax::new(0.25).true_at_height(20.0).anchor(anchor);
    for (height, rotation) in [(20.0, 0.0), (8.0, 0.7), (50.0, -2.0)] {
        let view = rig(fixed(height).rotation(rotation)).step(DT, one([30.0, 12.0]));
        let behind = anchor + (point - anchor) * 4.0;
        let seen_at = view.center + (behind - view.center) * height / (height + 60.0);
        let drawn = view.parallax(layer).world_to_screen(point);
        assert!(drawn.abs_diff_eq(view.world_to_screen(seen_at), 1e-2), "{height}");
    }
}

#[test]
fn a_flat_layer_zooms_with_the_world_and_a_foreground_is_never_passed() {
    let view = rig(fixed(8.0)).step(DT, one([30.0, 12.0]));
    assert_eq!(view.parallax(1.0), view);
    shows(view.parallax(Parallax::new(0.5).scroll([0.5, 1.0])), [15.0, 12.0], 8.0);
    assert!(view.parallax(Parallax::new(2.0).true_at_height(20.0)).height > 0.0);
}

#[test]
fn a_snapped_layer_stays_on_its_grid_and_steps_only_with_the_world() {
    // 240 by 135, so that its centre is in the middle of a pixel in y.
    let mut rig = rig(Setup::from(fixed(135.0)).pixels(Pixels::new(1.0)));
    let views = path(&mut rig, 60.0, 3.0, |t| one([23.0 * t, 7.0 * t]));
    let layer = Parallax::new(0.3).pixels(1.0);
    for [last, view] in views.array_windows() {
        let (before, own) = (last.parallax(layer), view.parallax(layer));
        assert!(own.rect().min.abs_diff_eq(own.rect().min.round(), 1e-4));
        assert!(
            (own.center + own.remainder).abs_diff_eq((view.center + view.remainder) * 0.3, 1e-4)
        );
        assert!((0.0..=view.center.x - last.center.x).contains(&(own.center.x - before.center.x)));
    }
}
