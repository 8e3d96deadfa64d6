use core::ops::{Add, Mul, Sub};

use glam::DVec2;

use super::{LEAST_HEIGHT, clamp};

/// Far above any height that usable input asks for, and far below where `f32` ends.
const MOST_HEIGHT: f64 = 1e30;

/// A view inside the solver, or the difference between two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pose {
    pub center: DVec2,
    pub height: f64,
    pub rotation: f64,
}

impl Pose {
    pub(crate) const ZERO: Self = Self { center: DVec2::ZERO, height: 0.0, rotation: 0.0 };

    /// How large a difference between two views is, in world units.
    pub(crate) fn size(self) -> f64 {
        self.center.length().max(self.height.abs())
    }

    /// With the logarithm of its height, so that mixing two changes the zoom by ratio.
    pub(crate) fn to_log(self) -> Self {
        Self { height: libm::log(self.height), ..self }
    }

    /// Undoes [`Self::to_log`].
    pub(crate) fn to_linear(self) -> Self {
        Self { height: clamp(libm::exp(self.height), LEAST_HEIGHT, MOST_HEIGHT), ..self }
    }
}

impl Add for Pose {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            center: self.center + other.center,
            height: self.height + other.height,
            rotation: self.rotation + other.rotation,
        }
    }
}

impl Sub for Pose {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, by: f64) -> Self {
        Self { center: self.center * by, height: self.height * by, rotation: self.rotation * by }
    }
}
