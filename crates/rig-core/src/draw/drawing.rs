//! Building a list of primitives.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::{Color, Primitive, Stroke, Theme, clip::Clip};
use crate::{Id, Rect};

/// A line of more dashes than this is longer than any screen, and the rest are left out.
const MOST_DASHES: u16 = 4096;

/// A list of [`Primitive`]s in the making, for a convex area of the screen. All places are pixels,
/// and whatever is outside the area is cut off.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(super) clip: Clip,
    pub(super) theme: Theme,
    pub(super) back: Vec<Primitive>,
    /// Labels and rings, which nothing else may cover.
    pub(super) front: Vec<Primitive>,
    /// Where no label may go.
    pub(super) taken: Vec<Rect>,
    /// The subject whose ring has already named them.
    pub(super) ringed: Option<Id>,
}

impl Drawing {
    /// An empty drawing of the area with these corners.
    pub fn new(corners: impl IntoIterator<Item = Vec2>, theme: Theme) -> Self {
        let (clip, back, front, taken) = (Clip::new(corners), Vec::new(), Vec::new(), Vec::new());
        Self { clip, theme, back, front, taken, ringed: None }
    }

    /// The part of a convex polygon that is in its area, if any is.
    pub fn clipped(&self, corners: &[Vec2]) -> Option<Vec<Vec2>> {
        self.clip.polygon(corners)
    }

    /// Fills a convex polygon.
    pub fn fill(&mut self, corners: &[Vec2], color: Color) {
        let inside = self.clipped(corners);
        self.back.extend(inside.map(|corners| Primitive::Polygon { corners, color }));
    }

    /// Draws a whole disc, if its centre is in the area.
    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.back.extend(self.clip.has(center).then_some(Primitive::Disc {
            center,
            radius,
            color,
        }));
    }

    /// Draws a line through `points`.
    pub fn path(&mut self, points: &[Vec2], stroke: Stroke) {
        self.lines(points.iter().zip(points.iter().skip(1)), stroke, 0.0);
    }

    /// Draws a line through `corners`, and back to the first.
    pub fn outline(&mut self, corners: &[Vec2], stroke: Stroke) {
        // Flat ends would leave a notch in each corner of a wide outline.
        let overhang =
            if stroke.width > 1.0 && corners.len() == 4 { stroke.width / 2.0 } else { 0.0 };
        self.lines(corners.iter().zip(corners.iter().cycle().skip(1)), stroke, overhang.into());
    }

    fn lines<'a>(
        &mut self,
        sides: impl Iterator<Item = (&'a Vec2, &'a Vec2)>,
        Stroke { color, width, dash }: Stroke,
        overhang: f64,
    ) {
        // How far into a dash and its gap the next side starts, so that short sides have gaps too.
        let mut phase = 0.0;
        for (from, to) in sides {
            let [from, to] = [from.as_dvec2(), to.as_dvec2()];
            let Some(way) = (to - from).try_normalize() else { continue };
            let Some([from, to]) = self.clip.line([from, to + way * overhang]) else { continue };
            let mut add = |ends: [DVec2; 2]| {
                self.back.push(Primitive::Line { ends: ends.map(|at| at.as_vec2()), width, color });
            };
            let Some([dash, gap]) = dash.map(|both| both.map(|it| f64::from(it.max(1.0)))) else {
                add([from, to]);
                continue;
            };
            let length = from.distance(to);
            let starts = (0..MOST_DASHES).map(|count| f64::from(count) * (dash + gap) - phase);
            for start in starts.take_while(|start| *start < length).filter(|it| it + dash > 0.0) {
                add([start.max(0.0), (start + dash).min(length)].map(|at| from + way * at));
            }
            phase = (phase + length) % (dash + gap);
        }
    }

    /// All that was drawn, from back to front.
    pub fn finish(mut self) -> Vec<Primitive> {
        self.back.append(&mut self.front);
        self.back
    }
}
