use crate::geometry::Pose;

/// An offset that a critically damped spring takes back to zero.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Decay {
    pub offset: Pose,
    pub velocity: Pose,
}

impl Decay {
    /// `rate` is per second, and `height` is the view's.
    #[inline]
    pub(crate) fn advance(&mut self, rate: f64, dt: f64, height: f64) -> Pose {
        let size = |pose: Pose| pose.size() / height + pose.rotation.abs();
        if self.offset == Pose::ZERO && self.velocity == Pose::ZERO {
            return Pose::ZERO;
        }
        let (slope, left) = (self.velocity + self.offset * rate, libm::exp(-rate * dt));
        self.offset = (self.offset + slope * dt) * left;
        self.velocity = (self.velocity - slope * (rate * dt)) * left;
        if size(self.offset) + size(self.velocity) / rate < 1e-8 {
            *self = Self::default();
        }
        self.offset
    }
}
