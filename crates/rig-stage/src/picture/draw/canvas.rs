//! Shapes on an opaque image, in pixels from its top left corner.

use rig_core::{Rect, Vec2};
use tiny_skia::{
    Color, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap,
    SpreadMode, Stroke, StrokeDash, Transform,
};

use super::style::{Colour, PAPER, Pen};

#[derive(Clone)]
pub(in crate::picture) struct Canvas(Pixmap);

impl Canvas {
    pub(in crate::picture) fn new(size: Vec2, ground: Colour) -> Self {
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("layouts have a size");
        let [red, green, blue, _] = ground.0;
        pixmap.fill(Color::from_rgba8(red, green, blue, 255));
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

    /// Takes `area` back to how it is in `earlier`, which is the same size.
    pub(super) fn restore(&mut self, earlier: &Self, area: Rect) {
        let stride = self.0.width() as usize * 4;
        let columns = area.min.x as usize * 4..area.max.x as usize * 4;
        let rows = self.0.data_mut().chunks_mut(stride).zip(earlier.0.data().chunks(stride));
        for (row, source) in rows.take(area.max.y as usize).skip(area.min.y as usize) {
            row[columns.clone()].copy_from_slice(&source[columns.clone()]);
        }
    }

    pub(super) fn pixel(&mut self, at: Vec2, colour: Colour) {
        if at.cmpge(Vec2::ZERO).all() && at.cmplt(self.area().max).all() {
            let index = at.y as usize * self.0.width() as usize + at.x as usize;
            let pixel = &mut self.0.data_mut().as_chunks_mut().0[index];
            *pixel = colour.over(Colour(*pixel)).0;
        }
    }

    pub(in crate::picture) fn block(&mut self, area: Rect, colour: Colour) {
        self.fill(&area.corners().map(Vec2::round), colour);
    }

    pub(super) fn fill(&mut self, corners: &[Vec2], colour: Colour) {
        self.fill_path(path(&self.clipped(corners), true), colour);
    }

    /// Fills a polygon with what `other`, which is the same size, has there.
    pub(super) fn copy(&mut self, other: &Self, corners: &[Vec2]) {
        let (image, place) = (other.0.as_ref(), Transform::identity());
        let shader = Pattern::new(image, SpreadMode::Pad, FilterQuality::Nearest, 1.0, place);
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        if let Some(path) = path(&self.clipped(corners), true) {
            self.0.fill_path(&path, &paint, FillRule::Winding, place, None);
        }
    }

    /// Draws the `part` of an image whose first corner and last are at these places. An animation covers
    /// every frame with these, and a pattern fill takes many times as long.
    pub(super) fn image(&mut self, image: &Pixmap, [first, last]: [Vec2; 2], part: Rect) {
        let sizes = [[self.0.width(), image.width()], [self.0.height(), image.height()]];
        let [columns, rows] = [0, 1].map(|axis| {
            let [own, its] = sizes[axis].map(|size| size as usize);
            let share = |at: usize| (at as f32 + 0.5 - first[axis]) / (last[axis] - first[axis]);
            let covered = (0..own)
                .filter(|at| (part.min[axis]..part.max[axis]).contains(&(*at as f32 + 0.5)));
            covered
                .map(|at| (at, ((share(at) * its as f32) as usize).min(its - 1)))
                .collect::<Vec<_>>()
        });
        let [stride, its_stride] = sizes[0].map(|size| size as usize);
        let (pixels, sources) =
            (self.0.data_mut().as_chunks_mut::<4>().0, image.data().as_chunks::<4>().0);
        for (row, its_row) in rows {
            for (column, its_column) in &columns {
                let (pixel, source) = (
                    &mut pixels[row * stride + column],
                    sources[its_row * its_stride + its_column],
                );
                match u32::from(255 - source[3]) {
                    0 => *pixel = source,
                    255 => {}
                    rest => {
                        *pixel = [0, 1, 2, 3]
                            .map(|at| source[at] + (u32::from(pixel[at]) * rest / 255) as u8)
                    }
                }
            }
        }
    }

    pub(super) fn disc(&mut self, at: Vec2, radius: f32, colour: Colour) {
        if Rect::around(Vec2::ZERO, self.area().max * 3.0).contains(at) {
            self.fill_path(PathBuilder::from_circle(at.x, at.y, radius), colour);
        }
    }

    pub(super) fn ring(&mut self, at: Vec2, radius: f32, pen: Pen) {
        self.stroke(PathBuilder::from_circle(at.x, at.y, radius), pen);
    }

    /// A closed outline. A rectangle is moved onto whole pixels, so that its edges are crisp.
    pub(in crate::picture) fn outline(&mut self, corners: &[Vec2], pen: Pen) {
        let crisp = |at| if corners.len() == 4 { snap(at, pen) } else { at };
        let corners: Vec<_> = self.clipped(corners).into_iter().map(crisp).collect();
        self.stroke(path(&corners, true), pen);
    }

    /// A crisp, straight line.
    pub(in crate::picture) fn rule(&mut self, from: [f32; 2], to: [f32; 2], pen: Pen) {
        self.curve(&[from, to].map(|at| snap(at.into(), pen)), pen);
    }

    pub(super) fn curve(&mut self, points: &[Vec2], pen: Pen) {
        self.stroke(path(points, false), pen);
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, pen: Pen) {
        let dash = pen.dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
        let stroke =
            Stroke { width: pen.width, dash, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path {
            self.0.stroke_path(&path, &paint(pen.colour), &stroke, Transform::identity(), None);
        }
    }

    /// A polygon cut down to just past the edges (Sutherland and Hodgman), since a side of a level
    /// can be more pixels long than can be rasterised or dashed.
    fn clipped(&self, corners: &[Vec2]) -> Vec<Vec2> {
        let size = self.area().max.as_dvec2();
        let mut corners: Vec<_> = corners.iter().map(|at| at.as_dvec2()).collect();
        for (axis, sign, edge) in
            [(0, -1.0, 0.0), (1, -1.0, 0.0), (0, 1.0, size.x), (1, 1.0, size.y)]
        {
            let all = std::mem::take(&mut corners);
            for (from, to) in all.iter().zip(all.iter().cycle().skip(1)) {
                let [before, after] = [from, to].map(|at| (at[axis] - edge) * sign - 8.0);
                corners.extend((before <= 0.0).then_some(from));
                if (before <= 0.0) != (after <= 0.0) {
                    corners.push(from.lerp(*to, before / (before - after)));
                }
            }
        }
        corners.into_iter().map(|at| at.as_vec2()).collect()
    }
}

fn snap(at: Vec2, pen: Pen) -> Vec2 {
    let half = pen.width / 2.0 % 1.0;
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

fn paint(Colour([red, green, blue, opacity]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
