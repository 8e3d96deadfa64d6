use macroquad::prelude::*;
use rig_core::{Rig, View, YAxis};

/// A vector of Rig's as one of macroquad's, which is on another version of glam. The other way, Rig
/// takes `vector.to_array()`.
pub fn point(vector: rig_core::Vec2) -> Vec2 {
    vector.to_array().into()
}

/// The window's size, for [`Rig::resize`](rig_core::Rig::resize).
pub fn screen() -> [f32; 2] {
    [screen_width(), screen_height()]
}

/// [`Rig::viewport`] as a `Camera2D` takes it: in physical pixels, from the window's bottom left.
pub fn viewport(rig: &Rig) -> (i32, i32, i32, i32) {
    let (area, screen) = (rig.viewport(), rig.panes()[0].screen);
    let pixels = |length: f32| (length * screen_dpi_scale()).round() as i32;
    let size = area.size();
    (pixels(area.min.x), pixels(screen.y - area.max.y), pixels(size.x), pixels(size.y))
}

/// A view that fills the screen, as macroquad's own camera. Give it a `render_target` to draw pixel
/// art at its own size, or else a [`viewport`] if the aspect is limited.
pub fn camera(view: &View) -> Camera2D {
    // macroquad's y points down unless its zoom is negative.
    let down = if view.y_axis == YAxis::Down { 1.0 } else { -1.0 };
    Camera2D {
        target: point(view.center),
        zoom: vec2(2.0 / view.width(), down * 2.0 / view.height),
        // macroquad turns the world, and Rig the camera.
        rotation: -view.rotation.to_degrees(),
        ..Camera2D::default()
    }
}
