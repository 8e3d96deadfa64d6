use crate::geometry::Pose;

/// How the smoothed and blended view is moving, measured over the last substep.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Motion {
    /// At the start and the end of the substep.
    pub poses: [Pose; 2],
    pub velocity: Pose,
    pub acceleration: Pose,
    /// The part of the velocity that is owed to a blend, and not to its shots.
    pub blending: Pose,
    /// The acceleration of the rest, with a lerp's steps and those of rough input filtered out.
    pub filtered_acceleration: Pose,
    filtered_velocity: Pose,
    dt: f64,
}

impl Motion {
    #[cfg(feature = "serde")]
    pub(super) fn new(pose: Pose, velocity: Pose) -> Self {
        Self { poses: [pose; 2], velocity, filtered_velocity: velocity, ..Self::default() }
    }

    /// `share` is how much of a new velocity the filter takes in over `dt`.
    #[inline]
    pub(super) fn advance(&mut self, (pose, blending): (Pose, Pose), dt: f64, share: f64) {
        self.poses = [self.poses[1], pose];
        if dt > 0.0 {
            let per_second = dt.recip();
            let velocity = (pose - self.poses[0]) * per_second;
            self.blending = blending * per_second;
            let change = (velocity - self.blending - self.filtered_velocity) * share;
            self.acceleration = (velocity - self.velocity) * (2.0 / (dt + self.dt));
            self.filtered_acceleration = change * per_second;
            // A velocity that has died away must not linger as a slow subnormal number.
            let is_still = velocity == Pose::ZERO && change.size() + change.rotation.abs() < 1e-30;
            self.filtered_velocity =
                if is_still { velocity } else { self.filtered_velocity + change };
            (self.velocity, self.dt) = (velocity, dt);
        }
    }

    /// Its pose a fraction of the way through the substep.
    #[inline]
    pub(super) fn pose_at(&self, fraction: f64) -> Pose {
        self.poses[0] + (self.poses[1] - self.poses[0]) * fraction
    }

    #[inline]
    pub(super) fn is_turning(&self) -> bool {
        self.velocity.rotation != 0.0
    }
}
