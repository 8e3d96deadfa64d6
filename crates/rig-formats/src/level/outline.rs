//! From what an editor draws to a [`PlaceShape`]. A drawing with no area gives none.

use std::f64::consts::{PI, TAU};

use rig_core::{
    Rect, Vec2,
    glam::{DMat2, DVec2},
};

use super::PlaceShape;

/// The sides of a whole curve. They stray from it by 1 - cos(π/64), or 0.12% of its radius.
const SIDES: u32 = 64;

/// Where a drawing's origin is, and how it is turned about that.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    origin: DVec2,
    turn: DVec2,
    /// What the drawing goes through before it is turned.
    skew: Option<DMat2>,
}

impl Placement {
    pub(super) fn at(origin: DVec2) -> Self {
        Self { origin, turn: DVec2::X, skew: None }
    }

    pub(super) fn skewed(self, skew: DMat2) -> Self {
        Self { skew: (skew != DMat2::IDENTITY).then_some(skew), ..self }
    }

    /// Turned clockwise on screen. Quarter turns are exact.
    pub(super) fn turned(self, degrees: f64) -> Self {
        let turn = match degrees.rem_euclid(360.0) {
            0.0 | 360.0 => DVec2::X,
            90.0 => DVec2::Y,
            180.0 => DVec2::NEG_X,
            270.0 => DVec2::NEG_Y,
            degrees => direction(degrees.to_radians()),
        };
        Self { turn, ..self }
    }

    /// With the origin at `pivot` of a box of this `size`: (0, 0) is its top left, (1, 1) its
    /// bottom right.
    pub(super) fn pivoted(self, pivot: DVec2, size: DVec2) -> Self {
        Self { origin: self.place(-pivot * size), ..self }
    }

    fn place(self, point: DVec2) -> DVec2 {
        self.origin + self.turn.rotate(self.skew.map_or(point, |skew| skew * point))
    }

    pub(super) fn line(self, corners: &[DVec2]) -> Vec<Vec2> {
        corners.iter().map(|corner| self.place(*corner).as_vec2()).collect()
    }

    pub(super) fn rectangle(self, size: DVec2) -> Option<PlaceShape> {
        let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        let polygon = self.polygon(corners)?;
        let is_upright = self.skew.is_none() && (self.turn.x == 0.0 || self.turn.y == 0.0);
        Some(if is_upright { PlaceShape::Rect(polygon.bounds()) } else { polygon })
    }

    pub(super) fn ellipse(self, size: DVec2) -> Option<PlaceShape> {
        let half = size / 2.0;
        if half.x == half.y && half.x > 0.0 && self.skew.is_none() {
            return Some(PlaceShape::Circle {
                center: self.place(half).as_vec2(),
                radius: half.x as f32,
            });
        }
        self.polygon((0..SIDES).map(|step| half + half * around(step)))
    }

    /// A rectangle whose short sides are half circles.
    pub(super) fn capsule(self, size: DVec2) -> Option<PlaceShape> {
        if size.x == size.y || size.min_element() <= 0.0 {
            return self.ellipse(size);
        }
        let (half, radius) = (size / 2.0, size.min_element() / 2.0);
        let along = if size.x > size.y { DVec2::X } else { DVec2::Y };
        let end = |outward: DVec2| {
            let center = half + outward * (half - radius);
            let start = outward.rotate(direction(-PI / 2.0));
            (0..=SIDES / 2).map(move |step| center + radius * start.rotate(around(step)))
        };
        self.polygon(end(along).chain(end(-along)))
    }

    pub(super) fn polygon(self, corners: impl IntoIterator<Item = DVec2>) -> Option<PlaceShape> {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let [first, second, rest @ ..] = corners.as_slice() else { return None };
        let has_area = rest.iter().any(|corner| (second - first).perp_dot(corner - first) != 0.0);
        has_area.then(|| PlaceShape::Polygon(self.line(&corners)))
    }
}

/// The upright rectangle between two corners.
pub(super) fn between(a: DVec2, b: DVec2) -> PlaceShape {
    PlaceShape::Rect(Rect { min: a.min(b).as_vec2(), max: a.max(b).as_vec2() })
}

fn around(step: u32) -> DVec2 {
    direction(TAU * f64::from(step) / f64::from(SIDES))
}

/// Through `libm`, so that a level has the same bits on every platform.
fn direction(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}
