use glam::{DVec2, DVec4};

use super::{Insets, Rect};

/// A rectangle in the solver's precision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Region {
    pub min: DVec2,
    pub max: DVec2,
}

impl Region {
    #[inline]
    pub(crate) fn around(center: DVec2, reach: DVec2) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// The box around some points, of which there must be one.
    pub(crate) fn enclosing(points: impl IntoIterator<Item = DVec2>) -> Self {
        let none = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points.into_iter().fold(none, |all, at| Self { min: all.min.min(at), max: all.max.max(at) })
    }

    pub(crate) fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }

    /// How far it reaches towards -x, -y, +x and +y.
    #[inline]
    pub(crate) fn reaches(self) -> DVec4 {
        DVec4::new(-self.min.x, -self.min.y, self.max.x, self.max.y)
    }

    /// Undoes [`Self::reaches`].
    #[inline]
    pub(crate) fn from_reaches(reaches: DVec4) -> Self {
        Self { min: -DVec2::new(reaches.x, reaches.y), max: DVec2::new(reaches.z, reaches.w) }
    }

    /// How far it reaches along `direction`. It must be finite.
    pub(crate) fn reach(self, direction: DVec2) -> f64 {
        (self.min * direction).max(self.max * direction).element_sum()
    }

    /// Both must be finite.
    pub(crate) fn lerp(self, to: Self, fraction: f64) -> Self {
        Self { min: self.min.lerp(to.min, fraction), max: self.max.lerp(to.max, fraction) }
    }

    #[inline]
    pub(crate) fn center(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// Its centre, or `other` on an axis where it is open.
    pub(crate) fn center_or(self, other: DVec2) -> DVec2 {
        DVec2::select(self.center().is_finite_mask(), self.center(), other)
    }

    #[inline]
    pub(crate) fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The point of the region that is nearest to `point`.
    #[inline]
    pub(crate) fn nearest(self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }

    #[inline]
    pub(crate) fn grown(self, by: Insets) -> Self {
        Self { min: self.min - by.min, max: self.max + by.max }
    }

    #[inline]
    pub(crate) fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn encloses(self, inner: Self) -> bool {
        self.min.cmple(inner.min).all() && self.max.cmpge(inner.max).all()
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// Whether the two share more than an edge.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && self.max.cmpgt(other.min).all()
    }

    /// The part of it inside `outer`, or the nearest sliver of `outer` if there is none.
    #[inline]
    pub(crate) fn within(self, outer: Self) -> Self {
        Self { min: outer.nearest(self.min), max: outer.nearest(self.max) }
    }

    /// On an axis whose ends have crossed, nothing satisfies both: their middle offends least.
    #[inline]
    pub(crate) fn or_middle(self) -> Self {
        let (crossed, middle) = (self.min.cmpgt(self.max), self.center());
        Self {
            min: DVec2::select(crossed, middle, self.min),
            max: DVec2::select(crossed, middle, self.max),
        }
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }
}

impl From<Rect> for Region {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.as_dvec2(), max: rect.max.as_dvec2() }
    }
}
