use glam::{Vec2, Vec4, Vec4Swizzles};

use super::{HURRY, Rect, Region};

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

    /// The same as moving it by `velocity * seconds`, but quicker in a loop where `seconds` is fixed.
    #[inline]
    pub(crate) fn carried(self, velocity: Vec2, seconds: Vec2) -> Self {
        Self(self.0 + twice(velocity) * Self::point(seconds).0)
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

    /// This box, which is where `now` is heading, with each side hurried on towards `limit`.
    #[inline]
    pub(crate) fn hurried(self, now: Self, limit: Self) -> Self {
        let (lead, gap) = (self.0 - now.0, limit.0 - self.0);
        let hurry = (lead * HURRY as f32 - gap).min(gap);
        Self(
            self.0
                + Vec4::select(hurry.cmpgt(Vec4::ZERO) & lead.cmpgt(Vec4::ZERO), hurry, Vec4::ZERO),
        )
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
