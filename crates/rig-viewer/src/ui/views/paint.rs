//! Draws a list of items with egui.

use std::collections::HashMap;

use eframe::egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Painter, Shape, Stroke, TextureFilter,
    TextureHandle, TextureId, TextureOptions, epaint::Vertex,
};
use rig_core::{Vec2, draw::Primitive};
use rig_stage::{Page, scene::Item};

use super::pos;
use crate::ui::theme::colour;

/// Pixel art stays crisp as it is magnified.
const SAMPLING: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
/// The width of a monospace letter, as a share of the font's size.
const LETTER: f32 = 0.602;

/// The textures of the pages that this frame has drawn, and of the last frame's. Each keeps its
/// page, so that no other takes its id.
#[derive(Default)]
pub(super) struct Textures([HashMap<usize, (Page, TextureHandle)>; 2]);

impl Textures {
    pub(super) fn start_frame(&mut self) {
        let [drawn, earlier] = &mut self.0;
        *earlier = std::mem::take(drawn);
    }

    fn of(&mut self, page: Page, context: &Context) -> TextureId {
        let ([drawn, earlier], id) = (&mut self.0, page.id());
        let load = || {
            let image = ColorImage::from_rgba_premultiplied([Page::SIDE; 2], page.pixels());
            (page, context.load_texture("art", image, SAMPLING))
        };
        drawn.entry(id).or_insert_with(|| earlier.remove(&id).unwrap_or_else(load)).1.id()
    }
}

pub(super) fn paint(painter: &Painter, items: Vec<Item>, textures: &mut Textures) {
    for item in items {
        match item {
            Item::Image { page, corners, to_page } => {
                let mut mesh = Mesh::with_texture(textures.of(page, painter.ctx()));
                mesh.vertices.extend(corners.into_iter().map(|at| Vertex {
                    pos: pos(at),
                    uv: pos(to_page.transform_point2(at)),
                    color: Color32::WHITE,
                }));
                (2..mesh.vertices.len() as u32).for_each(|at| mesh.add_triangle(0, at - 1, at));
                painter.add(mesh);
            }
            Item::Primitive(Primitive::Line { ends, width, color }) => {
                painter.line_segment(ends.map(pos), (width, colour(color)));
            }
            Item::Primitive(Primitive::Polygon { corners, color }) => {
                let corners = corners.into_iter().map(pos).collect();
                painter.add(Shape::convex_polygon(corners, colour(color), Stroke::NONE));
            }
            Item::Primitive(Primitive::Disc { center, radius, color }) => {
                painter.circle_filled(pos(center), radius, colour(color));
            }
            Item::Primitive(Primitive::Text { text, corner, height, color }) => {
                let (at, font) = (corner + Vec2::Y * height / 2.0, height / 2.0 / LETTER);
                painter.text(
                    pos(at),
                    Align2::LEFT_CENTER,
                    text,
                    FontId::monospace(font),
                    colour(color),
                );
            }
        }
    }
}
