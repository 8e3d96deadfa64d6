//! How a view of some height covers the world.
//!
//! Subjects are measured in *view axes*: the world's, turned with the view about the origin. There
//! the screen is an upright rectangle whatever its rotation. Bounds stay in world axes.

use glam::{DVec2, DVec4, Vec2};

use super::{Extent, Pose, Region, along_sides};

/// An amount for each side of a rectangle: `min` towards -x and -y, `max` towards +x and +y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Insets {
    pub min: DVec2,
    pub max: DVec2,
}

impl Insets {
    #[inline]
    pub(crate) fn even(by: DVec2) -> Self {
        Self { min: by, max: by }
    }

    #[inline]
    pub(crate) fn total(self) -> DVec2 {
        self.min + self.max
    }

    #[inline]
    pub(crate) fn scaled(self, by: DVec2) -> Self {
        Self { min: self.min * by, max: self.max * by }
    }
}

/// A rotation, as its cosine and sine. Most views have none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Turn(Option<DVec2>);

impl Turn {
    pub(crate) const UPRIGHT: Self = Self(None);

    #[inline]
    pub(crate) fn new(angle: f64) -> Self {
        if angle == 0.0 { Self::UPRIGHT } else { Self::by(angle) }
    }

    #[inline(never)]
    fn by(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        // Whole turns leave it upright.
        Self((cos < 0.0 || sin.abs() > 1e-12).then_some(DVec2::new(cos, sin)))
    }

    #[inline]
    pub(crate) fn is_upright(self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn to_world(self, point: DVec2) -> DVec2 {
        self.0.map_or(point, |by| by.rotate(point))
    }

    #[inline]
    pub(crate) fn to_view(self, point: DVec2) -> DVec2 {
        self.0.map_or(point, |by| DVec2::new(by.x, -by.y).rotate(point))
    }

    #[inline]
    pub(crate) fn vector_to_view(self, vector: Vec2) -> Vec2 {
        if self.is_upright() { vector } else { self.to_view(vector.as_dvec2()).as_vec2() }
    }

    /// The size of the upright box around a turned box of this size.
    #[inline]
    pub(crate) fn swept(self, size: DVec2) -> DVec2 {
        let Some(DVec2 { x: cos, y: sin }) = self.0.map(DVec2::abs) else { return size };
        DVec2::new(cos * size.x + sin * size.y, sin * size.x + cos * size.y)
    }

    /// The box in view axes around a box of the world.
    pub(crate) fn region_to_view(self, region: Region) -> Region {
        if self.is_upright() {
            return region;
        }
        let (center, half) = (self.to_view(region.center()), self.swept(region.size()) * 0.5);
        Region { min: center - half, max: center + half }
    }

    /// As [`Self::region_to_view`].
    #[inline]
    pub(crate) fn extent_to_view(self, extent: Extent) -> Extent {
        if self.is_upright() {
            return extent;
        }
        self.region_to_view(extent.rect().into()).to_rect().into()
    }
}

/// The screen's shape, what the HUD covers of it, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lens {
    /// The size of a view one unit high.
    pub shape: DVec2,
    /// Fractions of the screen.
    pub hud: Insets,
    pub turn: Turn,
}

impl Lens {
    /// The same screen at another rotation.
    #[inline]
    pub(crate) fn at(&self, rotation: f64) -> Self {
        Self { turn: Turn::new(rotation), ..*self }
    }

    /// The size of the part that the HUD leaves clear.
    #[inline]
    pub(crate) fn clear_size(&self, height: f64) -> DVec2 {
        self.shape * (1.0 - self.hud.total()) * height
    }

    /// The part that the HUD leaves clear, from the view's centre.
    #[inline]
    pub(crate) fn clear_part(&self, height: f64) -> Region {
        let size = self.shape * height;
        Region { min: size * (self.hud.min - 0.5), max: size * (0.5 - self.hud.max) }
    }

    /// The least height that shows a box of this size.
    #[inline]
    pub(crate) fn height_showing(&self, size: DVec2) -> f64 {
        (size / self.clear_size(1.0)).max_element()
    }

    /// How far a view one unit high reaches along a `direction` of the world.
    #[inline]
    pub(crate) fn reach(&self, direction: DVec2) -> f64 {
        self.turn.to_view(direction).abs().dot(self.shape) * 0.5
    }

    /// How far each side of the clear part of `pose` lies outside of `target`, which is in view axes.
    #[inline]
    pub(crate) fn margins(&self, pose: Pose, target: DVec4) -> DVec4 {
        along_sides(self.turn.to_view(pose.center)) - target
            + self.clear_part(pose.height).reaches()
    }

    /// The centres, in view axes, from which all of `target` is seen.
    #[inline]
    pub(crate) fn centers_showing(&self, target: Region, height: f64) -> Region {
        let clear = self.clear_part(height);
        Region { min: target.max - clear.max, max: target.min - clear.min }.or_middle()
    }

    /// The centre nearest to that of `pose` from which all of `target` is seen.
    #[inline]
    pub(crate) fn nearest_showing(&self, target: Region, pose: Pose) -> DVec2 {
        let center = self.turn.to_view(pose.center);
        let nearest = self.centers_showing(target, pose.height).nearest(center);
        if self.turn.is_upright() {
            nearest
        } else {
            pose.center + self.turn.to_world(nearest - center)
        }
    }

    /// The size of the upright box around a view of this height.
    #[inline]
    pub(crate) fn footprint(&self, height: f64) -> DVec2 {
        self.turn.swept(self.shape) * height
    }

    /// The greatest height that fits in `bounds`.
    #[inline]
    pub(crate) fn height_inside(&self, bounds: Region) -> f64 {
        (bounds.size() / self.turn.swept(self.shape)).min_element()
    }

    /// The centres, in world axes, from which nothing past `bounds` is seen.
    #[inline]
    pub(crate) fn centers_inside(&self, bounds: Region, height: f64) -> Region {
        bounds.grown(Insets::even(self.turn.swept(self.shape) * (height * -0.5))).or_middle()
    }
}
