//! Draws the world once for each pane, and shows each only inside its polygon.
//!
//! The depth buffer is the mask. A pane is drawn over the whole screen, and then an invisible
//! polygon is put in front of its own part, so that the later panes cannot draw there.

use macroquad::prelude::*;
use rig_core::{Border, Pane, Rect, Rig, View, Wrap};

use crate::point;

/// A matrix to clip space, as a macroquad camera.
struct MatrixCamera {
    matrix: Mat4,
    tests_depth: bool,
}

impl Camera for MatrixCamera {
    fn matrix(&self) -> Mat4 {
        self.matrix
    }
    fn depth_enabled(&self) -> bool {
        self.tests_depth
    }
    fn render_pass(&self) -> Option<RenderPass> {
        None
    }
    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}

/// Clears the screen to `background`, and calls `world` for each pane, to draw that view in world
/// units. Then it draws the borders, the letterbox bars and the fade, and black outside the
/// [viewport](Rig::viewport). Drawing is in pixels again afterwards.
///
/// In a world that wraps, `world` is called for [each copy](Pane::copies) that a pane needs.
///
/// On a split screen, a material of the game's own must test depth with `LessOrEqual`, and write it.
pub fn draw(rig: &Rig, background: Color, world: impl FnMut(&View)) {
    draw_panes(rig.panes(), &rig.wrap(), background, world);
    draw_over_panes(rig, rig.panes()[0].screen, rig.viewport(), rig.borders());
}

/// As [`draw`], for a game that draws between fixed steps. See [`Rig::panes_at`].
pub fn draw_at(rig: &Rig, fraction: f32, background: Color, world: impl FnMut(&View)) {
    let panes = rig.panes_at(fraction);
    draw_panes(&panes, &rig.wrap(), background, world);
    draw_over_panes(rig, panes[0].screen, panes.viewport(), panes.borders());
}

fn draw_panes(panes: &[Pane], wrap: &Wrap, background: Color, mut world: impl FnMut(&View)) {
    // This clears the depth buffer too.
    clear_background(background);
    let use_matrix = |matrix| set_camera(&MatrixCamera { matrix, tests_depth: panes.len() > 1 });
    let screen = panes[0].screen;
    let from_pixels = Mat4::orthographic_rh_gl(0.0, screen.x, screen.y, 0.0, -1.0, 1.0);
    for (index, pane) in panes.iter().enumerate() {
        if let Some(last) = panes[..index].last() {
            use_matrix(from_pixels * Mat4::from_translation(Vec3::Z * 0.5));
            fill(last.polygon(), BLANK);
            // The earlier panes have drawn here too.
            use_matrix(from_pixels);
            fill(pane.polygon(), background.with_alpha(1.0));
        }
        for copy in pane.copies(wrap) {
            use_matrix(Mat4::from_cols_array(&copy.matrix().to_cols_array()));
            world(&copy.view);
        }
    }
    set_default_camera();
}

pub(crate) fn fill(corners: &[rig_core::Vec2], color: Color) {
    for side in corners.windows(2) {
        draw_triangle(point(corners[0]), point(side[0]), point(side[1]), color);
    }
}

fn draw_over_panes(
    rig: &Rig,
    screen: rig_core::Vec2,
    Rect { min, max }: Rect,
    borders: impl Iterator<Item = Border>,
) {
    for border in borders {
        let [a, b] = border.ends;
        draw_line(a.x, a.y, b.x, b.y, border.width(), BLACK);
    }
    let overlay = rig.overlay();
    let bar = overlay.bars * (max.y - min.y);
    let (top, bottom) = (min.y + bar, max.y - bar);
    draw_rectangle(0.0, 0.0, screen.x, top, BLACK);
    draw_rectangle(0.0, bottom, screen.x, screen.y - bottom, BLACK);
    draw_rectangle(0.0, 0.0, min.x, screen.y, BLACK);
    draw_rectangle(max.x, 0.0, screen.x - max.x, screen.y, BLACK);
    if overlay.fade > 0.0 {
        draw_rectangle(0.0, 0.0, screen.x, screen.y, BLACK.with_alpha(overlay.fade));
    }
}
