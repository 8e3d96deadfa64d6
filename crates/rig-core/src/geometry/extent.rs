use glam::{DVec4, Vec2, Vec4, Vec4Swizzles};

use super::{Rect, Region};

/// A box as how far it reaches towards -x, -y, +x and +y.
///
/// In this form a union is one four-lane maximum, which is what every pass over the subjects does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Extent(Vec4);

impl Extent {
    pub(crate) const EMPTY: Self = Self(Vec4::NEG_INFINITY);

    #[inline]
    pub(crate) fn point(at: Vec2) -> Self {
        Self(twice(at) * Vec4::new(-1.0, -1.0, 1.0, 1.0))
    }

    #[inline]
    pub(crate) fn around(center: Vec2, size: Vec2) -> Self {
        Self(Self::point(center).0 + twice(size) * 0.5)
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self(self.0 + Self::point(by).0)
    }

    #[inline]
    pub(crate) fn padded(self, by: f32) -> Self {
        Self(self.0 + by)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    pub(crate) fn include(&mut self, other: Self) {
        *self = self.union(other);
    }

    /// The part of it inside `outer`, which it must touch.
    #[inline]
    pub(crate) fn clipped(self, outer: Self) -> Self {
        Self(self.0.min(outer.0))
    }

    #[inline]
    pub(crate) fn encloses(self, inner: Self) -> bool {
        self.0.cmpge(inner.0).all()
    }

    #[inline]
    pub(crate) fn reaches(self) -> DVec4 {
        self.0.as_dvec4()
    }

    /// Whether the two end at the same place on some side.
    pub(crate) fn shares_a_side(self, other: Self) -> bool {
        self.0.cmpeq(other.0).any()
    }

    #[inline]
    pub(crate) fn rect(self) -> Rect {
        Rect { min: -self.0.xy(), max: self.0.zw() }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.x == f32::NEG_INFINITY
    }

    /// The box, unless nothing is in it.
    #[inline]
    pub(crate) fn region(self) -> Option<Region> {
        (!self.is_empty()).then(|| self.rect().into())
    }
}

#[inline]
fn twice(Vec2 { x, y }: Vec2) -> Vec4 {
    Vec4::new(x, y, x, y)
}

impl Default for Extent {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Rect> for Extent {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self(Vec4::new(-rect.min.x, -rect.min.y, rect.max.x, rect.max.y))
    }
}
