//! Draws a list of items on a canvas.

use rig_core::{
    Rect, Vec2,
    draw::{Primitive, Stroke},
    glam::Affine2,
};

use super::{Canvas, Text};
use crate::{Page, panes::sides, scene::Item};

impl Canvas {
    pub(in crate::picture) fn draw(&mut self, items: impl IntoIterator<Item = Item>) {
        for item in items {
            match item {
                Item::Image { page, corners, to_page } => self.image(&page, &corners, to_page),
                Item::Primitive(Primitive::Line { ends: [from, to], width, color }) => {
                    self.rule(from.into(), to.into(), Stroke::solid(color, width));
                }
                Item::Primitive(Primitive::Polygon { corners, color }) => {
                    self.fill(&corners, color)
                }
                Item::Primitive(Primitive::Disc { center, radius, color }) => {
                    self.disc(center, radius, color);
                }
                Item::Primitive(Primitive::Text { text, corner, color, .. }) => {
                    Text::small(&text, color).draw(self, corner, [0.0, 0.0]);
                }
            }
        }
    }

    /// Fills a convex polygon from a page. An animation covers every frame with these, and
    /// tiny-skia's pattern fill takes many times as long.
    fn image(&mut self, page: &Page, corners: &[Vec2], to_page: Affine2) {
        /// Places on the page are counted in this many parts of a pixel, as a power of two.
        const FRACTION: u32 = 16;
        let (size, sources) = (self.area().max, page.pixels().as_chunks::<4>().0);
        // A pixel is covered if its middle is, so pages that share a side meet with no gap.
        let covered = |[from, to]: [f32; 2], most: f32| {
            let [from, to] = [from, to].map(|at| (at - 0.5).ceil().min(most) as usize);
            from..to.max(from)
        };
        let fixed =
            |at: Vec2| (at * (Page::SIDE << FRACTION) as f32).to_array().map(|it| it as i64);
        let (extent, step) = (Rect::enclosing(corners.iter().copied()), fixed(to_page.x_axis));
        for row in covered([extent.min.y, extent.max.y], size.y) {
            let y = row as f32 + 0.5;
            let crossings = sides(corners).filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let span =
                Rect::enclosing(crossings.map(|(a, b)| a + (b - a) * (y - a.y) / (b.y - a.y)));
            let columns = covered([span.min.x, span.max.x], size.x);
            let mut at = fixed(to_page.transform_point2(Vec2::new(columns.start as f32 + 0.5, y)));
            for pixel in &mut self.pixels_mut()[row * size.x as usize..][columns] {
                let index = |at: i64| (at >> FRACTION).clamp(0, Page::SIDE as i64 - 1) as usize;
                let source = sources[index(at[1]) * Page::SIDE + index(at[0])];
                match u32::from(255 - source[3]) {
                    0 => *pixel = source,
                    255 => {}
                    rest => {
                        let under = pixel.map(|it| (u32::from(it) * rest / 255) as u8);
                        *pixel = [0, 1, 2, 3].map(|channel| source[channel] + under[channel]);
                    }
                }
                at = [at[0].wrapping_add(step[0]), at[1].wrapping_add(step[1])];
            }
        }
    }
}
