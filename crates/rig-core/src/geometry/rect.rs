use core::ops::{Bound, RangeBounds};

use glam::Vec2;

use super::HUGE;

/// A rectangle of the world, as two ranges. Any side may be left open.
///
/// ```
/// use rig_core::Rect;
///
/// let level = Rect::new(0.0..400.0, -20.0..60.0);
/// let above_ground = Rect::new(.., 0.0..);
/// assert!(level.contains([10.0, -5.0]) && !above_ground.contains([10.0, -5.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The least x and y. An open side is infinite.
    pub min: Vec2,
    /// The greatest x and y. An open side is infinite.
    pub max: Vec2,
}

impl Rect {
    /// The whole world.
    pub const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// The rectangle that spans `x` and `y`. Both ends of a range belong to it.
    pub fn new(x: impl RangeBounds<f32>, y: impl RangeBounds<f32>) -> Self {
        let end = |bound: Bound<&f32>, open: f32| match bound {
            Bound::Included(value) | Bound::Excluded(value) => *value,
            Bound::Unbounded => open,
        };
        let (low, high) = (f32::NEG_INFINITY, f32::INFINITY);
        Self {
            min: Vec2::new(end(x.start_bound(), low), end(y.start_bound(), low)),
            max: Vec2::new(end(x.end_bound(), high), end(y.end_bound(), high)),
        }
    }

    /// The rectangle of this width and height around `center`.
    pub fn around(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half) = (center.into(), size.into() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// The least rectangle that holds `points`. With none, its `min` is above its `max`.
    pub fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Self {
        let empty = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(empty, |it, at| Self { min: it.min.min(at), max: it.max.max(at) })
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Its corners, starting at `min` and going along x first.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// Whether `point` is inside it or on its edge.
    #[inline]
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether it has an inside that a view could be in.
    pub(crate) fn is_roomy(&self) -> bool {
        let within_reach = self.min.max_element() < HUGE && self.max.min_element() > -HUGE;
        self.min.cmplt(self.max).all() && within_reach
    }
}
