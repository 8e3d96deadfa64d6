//! macroquad's own camera agrees with the view that it was made from.

use macroquad::{camera::Camera, math::vec3};
use rig_core::YAxis;

#[test]
fn a_camera_shows_what_its_view_does_however_that_is_turned() {
    for mut view in rig_engines::native_views().into_iter().flatten() {
        for y_axis in [YAxis::Up, YAxis::Down] {
            view.y_axis = y_axis;
            let camera = rig_macroquad::camera(&view);
            assert_eq!(camera.target.to_array(), view.center.to_array());
            let top_right = view.corners()[1];
            let clip = camera.matrix().transform_point3(vec3(top_right.x, top_right.y, 0.0));
            assert!(clip.distance(vec3(1.0, 1.0, 0.0)) < 1e-4, "{view:?}");
        }
    }
}
