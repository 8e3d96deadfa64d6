use alloc::{sync::Arc, vec::Vec};
use core::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::{Rect, Region, Turn};

/// A part of the world: a rectangle, a circle or a polygon. A [`Rect`] converts to one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Area(pub(crate) Shape);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Shape {
    Rect(Rect),
    Circle {
        center: Vec2,
        radius: f32,
    },
    Polygon(Arc<[Vec2]>),
    /// A polygon that confines a shot only by the box around it.
    Boxed(Arc<[Vec2]>),
}

impl Area {
    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self(Shape::Circle { center: center.into(), radius })
    }

    /// A polygon, from its corners in either direction. It may be concave.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(Shape::Polygon(corners.into_iter().map(Into::into).collect()))
    }

    /// The same area, except that a shot which is confined to it may show all of the box around it.
    /// That suits a polygon which stands for a turned rectangle or an ellipse.
    #[must_use]
    pub fn boxed(self) -> Self {
        if let Shape::Polygon(corners) = self.0 { Self(Shape::Boxed(corners)) } else { self }
    }

    /// The least rectangle that holds it.
    pub fn rect(&self) -> Rect {
        match &self.0 {
            Shape::Rect(rect) => *rect,
            Shape::Circle { center, radius } => Rect::around(*center, Vec2::splat(2.0 * radius)),
            Shape::Polygon(corners) | Shape::Boxed(corners) => Rect {
                min: corners.iter().copied().fold(Vec2::INFINITY, Vec2::min),
                max: corners.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max),
            },
        }
    }

    /// Whether `point` is inside it or on its edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.reaches(point.into().as_dvec2(), 0.0)
    }

    /// Whether `point` is inside it, or no more than `margin` outside.
    pub(crate) fn reaches(&self, point: DVec2, margin: f64) -> bool {
        let within = |offset: DVec2, distance: f64| offset.length_squared() <= distance * distance;
        match &self.0 {
            Shape::Rect(rect) => within(point - Region::from(*rect).nearest(point), margin),
            Shape::Circle { center, radius } => {
                within(point - center.as_dvec2(), f64::from(*radius) + margin)
            }
            Shape::Polygon(corners) | Shape::Boxed(corners) => {
                encloses(corners, point)
                    || edges(corners).any(|edge| within(point - nearest_on(edge, point), margin))
            }
        }
    }

    /// Its corners, or a circle's as near as the eye can tell. A rectangle's may be infinite, so it has none.
    pub fn outline(&self) -> Option<Vec<Vec2>> {
        const SIDES: u8 = 48;
        let on_circle = |side: u8| {
            Turn::new(TAU * f64::from(side) / f64::from(SIDES)).to_world(DVec2::X).as_vec2()
        };
        match &self.0 {
            Shape::Rect(_) => None,
            Shape::Circle { center, radius } => {
                Some((0..SIDES).map(|side| *center + on_circle(side) * *radius).collect())
            }
            Shape::Polygon(corners) | Shape::Boxed(corners) => Some(corners.to_vec()),
        }
    }

    /// Its corners, if it was drawn as a polygon.
    pub(crate) fn polygon_corners(&self) -> Option<&[Vec2]> {
        if let Shape::Polygon(corners) = &self.0 { Some(corners) } else { None }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self(Shape::Rect(rect))
    }
}

pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [a.as_dvec2(), b.as_dvec2()])
}

/// The even-odd rule: a ray from a point inside crosses the edge an odd number of times.
pub(crate) fn encloses(corners: &[Vec2], point: DVec2) -> bool {
    let crosses = |[a, b]: &[DVec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges(corners).filter(crosses).count() % 2 == 1
}

pub(crate) fn nearest_on([a, b]: [DVec2; 2], point: DVec2) -> DVec2 {
    let along = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
    a + (b - a) * along.clamp(0.0, 1.0)
}
