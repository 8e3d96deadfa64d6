//! Shapes on an opaque image, in pixels from its top left corner.

use rig_core::{
    Rect, Vec2,
    draw::{Color, Stroke},
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, StrokeDash, Transform};

use crate::scene::style::PAPER;

#[derive(Clone)]
pub(in crate::picture) struct Canvas(Pixmap);

impl Canvas {
    pub(in crate::picture) fn new(size: Vec2, ground: Color) -> Self {
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("layouts have a size");
        let [red, green, blue, _] = ground.0;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        Self(pixmap)
    }

    /// `parts` one above another, on paper.
    pub(in crate::picture) fn stack(parts: &[Self], margin: f32, gap: f32) -> Self {
        let sizes = || parts.iter().map(|part| part.area().max);
        let height = sizes().map(|size| size.y + gap).sum::<f32>() - gap;
        let size = sizes().fold(Vec2::ZERO, Vec2::max).with_y(height);
        let (mut whole, mut top) = (Self::new(size + 2.0 * margin, PAPER), margin);
        for part in parts {
            whole.paste(part, Vec2::new(margin, top));
            top += part.area().max.y + gap;
        }
        whole
    }

    pub(in crate::picture) fn area(&self) -> Rect {
        Rect::new(0.0..self.0.width() as f32, 0.0..self.0.height() as f32)
    }

    pub(in crate::picture) fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub(in crate::picture) fn png(&self) -> Vec<u8> {
        self.0.encode_png().expect("memory can be written")
    }

    /// Copies `other`, which must fit, with its corner at `at`.
    pub(in crate::picture) fn paste(&mut self, other: &Self, at: Vec2) {
        let (stride, length) = (self.0.width() as usize * 4, other.0.width() as usize * 4);
        let rows = self.0.data_mut().chunks_mut(stride).skip(at.y as usize);
        for (row, source) in rows.zip(other.0.data().chunks(length)) {
            row[at.x as usize * 4..][..length].copy_from_slice(source);
        }
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.0.data_mut().as_chunks_mut().0
    }

    pub(super) fn pixel(&mut self, at: Vec2, colour: Color) {
        if at.cmpge(Vec2::ZERO).all() && at.cmplt(self.area().max).all() {
            let index = at.y as usize * self.0.width() as usize + at.x as usize;
            let pixel = &mut self.pixels_mut()[index];
            *pixel = over(colour, *pixel);
        }
    }

    pub(in crate::picture) fn block(&mut self, area: Rect, colour: Color) {
        self.fill(&area.corners(), colour);
    }

    /// The corners are moved onto whole pixels, so that the edges are crisp.
    pub(super) fn fill(&mut self, corners: &[Vec2], colour: Color) {
        let corners: Vec<_> = corners.iter().map(|at| at.round()).collect();
        self.fill_path(path(&corners, true), colour);
    }

    pub(super) fn disc(&mut self, at: Vec2, radius: f32, colour: Color) {
        if radius < 2.0 {
            // A crowd has thousands of these, and a blurred one would cost time and GIF bytes.
            Rect::around(at, Vec2::ONE).corners().into_iter().for_each(|at| self.pixel(at, colour));
        } else {
            self.fill_path(PathBuilder::from_circle(at.x, at.y, radius), colour);
        }
    }

    pub(super) fn outline(&mut self, rect: Rect, stroke: Stroke) {
        self.stroke(path(&rect.corners().map(|at| snap(at, stroke)), true), stroke);
    }

    /// A straight line. One that is level or upright is moved onto whole pixels.
    pub(super) fn rule(&mut self, from: [f32; 2], to: [f32; 2], stroke: Stroke) {
        let mut ends = [from, to].map(Vec2::from);
        for axis in (0..2).filter(|axis| (from[*axis] - to[*axis]).abs() < 0.01) {
            let across = snap(ends[0], stroke)[axis];
            ends = ends.map(Vec2::round);
            ends.iter_mut().for_each(|end| end[axis] = across);
        }
        self.curve(&ends, stroke);
    }

    pub(super) fn curve(&mut self, points: &[Vec2], stroke: Stroke) {
        self.stroke(path(points, false), stroke);
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Color) {
        if let Some(path) = path {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, Stroke { color, width, dash, .. }: Stroke) {
        let dash = dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
        let stroke =
            tiny_skia::Stroke { width, dash, line_join: LineJoin::Round, ..Default::default() };
        if let Some(path) = path {
            self.0.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }
}

/// A colour painted on an opaque one.
pub(in crate::picture) fn over(Color(top): Color, ground: [u8; 4]) -> [u8; 4] {
    let opacity = u32::from(top[3]);
    let mix = |at: usize| {
        let sum = u32::from(top[at]) * opacity + u32::from(ground[at]) * (255 - opacity);
        ((sum + 127) / 255) as u8
    };
    [mix(0), mix(1), mix(2), 255]
}

fn snap(at: Vec2, stroke: Stroke) -> Vec2 {
    let half = stroke.width / 2.0 % 1.0;
    (at - half).round() + half
}

fn path(points: &[Vec2], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|at| path.line_to(at.x, at.y));
    if closed {
        path.close();
    }
    path.finish()
}

fn paint(Color([red, green, blue, opacity]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
