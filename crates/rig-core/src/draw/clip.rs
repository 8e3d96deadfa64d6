//! Cutting lines and polygons to a convex area. It works in double precision, because a side of a
//! level can end so far away that single precision would miss by pixels.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

type Segment = [DVec2; 2];

/// Its corners are clockwise on screen.
#[derive(Clone, Debug)]
pub(super) struct Clip(Vec<DVec2>);

impl Clip {
    pub(super) fn new(corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut corners: Vec<_> = corners.into_iter().map(|at| at.as_dvec2()).collect();
        if sides(&corners).map(|[a, b]| a.perp_dot(b)).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        Self(corners)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().map(|at| at.as_vec2())
    }

    /// To within half a pixel, since a subject that is only just kept is on the very edge.
    pub(super) fn has(&self, at: Vec2) -> bool {
        let is_inside =
            |[a, b]: Segment| (b - a).perp_dot(at.as_dvec2() - a) >= -0.5 * a.distance(b);
        self.0.len() > 2 && sides(&self.0).all(is_inside)
    }

    pub(super) fn line(&self, ends: Segment) -> Option<Segment> {
        sides(&self.0).try_fold(ends, cut).filter(|_| self.0.len() > 2)
    }

    /// Cuts a convex polygon by each side in turn (Sutherland and Hodgman).
    pub(super) fn polygon(&self, corners: &[Vec2]) -> Option<Vec<Vec2>> {
        let corners = corners.iter().map(|at| at.as_dvec2()).collect();
        let mut inside = sides(&self.0).fold(corners, |corners: Vec<DVec2>, side| {
            let mut kept: Vec<_> =
                sides(&corners).filter_map(|it| cut(it, side)).flatten().collect();
            // Some renderers draw a spike at a side with no length.
            kept.dedup_by(|a, b| a.distance(*b) < 0.01);
            kept
        });
        if inside.len() > 1 && inside[0].distance(inside[inside.len() - 1]) < 0.01 {
            inside.pop();
        }
        (inside.len().min(self.0.len()) > 2).then(|| inside.iter().map(|at| at.as_vec2()).collect())
    }
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

/// The part of a segment that is on the inner side of the line from `a` to `b`.
fn cut([from, to]: Segment, [a, b]: Segment) -> Option<Segment> {
    let [start, end] = [from, to].map(|at| (b - a).perp_dot(at - a));
    let crossing = || from + (to - from) * (start / (start - end));
    match (start >= 0.0, end >= 0.0) {
        _ if !(start - end).is_finite() => None,
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}
