//! One line of text, in a built-in font whose letters are all one width.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use rig_core::{Rect, Vec2, draw::Color};

use super::Canvas;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is built in")
});

#[derive(Clone)]
pub(in crate::picture) struct Text {
    letters: Vec<char>,
    /// The width of a letter in whole pixels, so that each is drawn alike wherever it falls.
    pitch: f32,
    colour: Color,
}

impl Text {
    /// It alone, at the left of a canvas of this width.
    pub(in crate::picture) fn on_strip(&self, width: f32, ground: Color) -> Canvas {
        let mut canvas = Canvas::new(Vec2::new(width, self.size().y), ground);
        self.draw(&mut canvas, Vec2::ZERO, [0.0, 0.0]);
        canvas
    }

    pub(in crate::picture) fn small(text: &str, colour: Color) -> Self {
        let letters = text.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
        Self { letters, pitch: 7.0, colour }
    }

    pub(in crate::picture) fn medium(text: &str, colour: Color) -> Self {
        Self { pitch: 8.0, ..Self::small(text, colour) }
    }

    pub(in crate::picture) fn large(text: &str, colour: Color) -> Self {
        Self { pitch: 11.0, ..Self::small(text, colour) }
    }

    pub(in crate::picture) fn size(&self) -> Vec2 {
        Vec2::new(self.letters.len() as f32, 2.0) * self.pitch
    }

    /// Cut short, if it is wider than `width`.
    pub(in crate::picture) fn within(mut self, width: f32) -> Self {
        let room = (width / self.pitch) as usize;
        if self.letters.len() > room {
            self.letters.truncate(room.saturating_sub(1));
            self.letters.extend((room > 1).then_some('…'));
        }
        self
    }

    /// Broken between words into at most `most` lines.
    pub(in crate::picture) fn wrapped(mut self, width: f32, most: usize) -> Vec<Self> {
        let room = (width / self.pitch) as usize;
        let mut lines = Vec::new();
        while self.letters.len() > room && lines.len() + 1 < most {
            let space = self.letters[..room].iter().rposition(|letter| *letter == ' ');
            let letters = self.letters.drain(..space.map_or(room, |at| at + 1)).collect();
            lines.push(Self { letters, ..self });
        }
        lines.push(self.within(width));
        lines
    }

    /// Its box when the point `anchor` of it, from 0 to 1 each way, is at `at`.
    fn area(&self, at: impl Into<Vec2>, anchor: [f32; 2]) -> Rect {
        let min = (at.into() - self.size() * Vec2::from(anchor)).round();
        Rect { min, max: min + self.size() }
    }

    /// Draws it, placed as by [`Self::area`], and gives its right edge.
    pub(in crate::picture) fn draw(
        &self,
        canvas: &mut Canvas,
        at: impl Into<Vec2>,
        anchor: [f32; 2],
    ) -> f32 {
        let area = self.area(at, anchor);
        let scale = self.pitch / FONT.as_scaled(1.0).h_advance(FONT.glyph_id('0'));
        let baseline = area.min.y + (self.pitch * 1.55).round();
        for (index, letter) in self.letters.iter().enumerate() {
            let origin = (area.min.x + index as f32 * self.pitch, baseline);
            let glyph = FONT.glyph_id(*letter).with_scale_and_position(scale, origin);
            let Some(glyph) = FONT.outline_glyph(glyph) else { continue };
            let corner = glyph.px_bounds().min;
            glyph.draw(|x, y, cover| {
                let at = Vec2::new(corner.x + x as f32, corner.y + y as f32);
                canvas.pixel(at, self.colour.faded(cover.min(1.0).powf(0.8)));
            });
        }
        area.max.x
    }
}
