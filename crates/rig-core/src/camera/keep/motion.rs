use crate::geometry::Pose;

/// How the smoothed and blended view is moving, measured over the last substep.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Motion {
    /// At the start and the end of the substep.
    pub poses: [Pose; 2],
    pub velocity: Pose,
    pub acceleration: Pose,
    /// The part of the velocity that is owed to the shot that has the camera, and not to a blend.
    pub own_velocity: Pose,
    /// The acceleration of that part, with a lerp's steps, and those of rough input, filtered out.
    pub filtered_acceleration: Pose,
    filtered_velocity: Pose,
    dt: f64,
}

impl Motion {
    #[cfg(feature = "serde")]
    pub(super) fn new(pose: Pose, velocity: Pose) -> Self {
        Self {
            poses: [pose; 2],
            velocity,
            own_velocity: velocity,
            filtered_velocity: velocity,
            ..Self::default()
        }
    }

    /// A new shot's share of the motion starts from nothing.
    pub(super) fn change_shot(&mut self) {
        (self.own_velocity, self.filtered_velocity) = (Pose::ZERO, Pose::ZERO);
    }

    /// Has it reach `pose` in `dt` at the velocity that it had. Gives its own shot's part of that move.
    pub(super) fn jump(&mut self, pose: Pose, dt: f64) -> Pose {
        self.poses[1] = pose - self.velocity * dt;
        self.own_velocity * dt
    }

    /// It has come to `pose`, and its `own` shot moved it so far. `share` is how much of a new
    /// velocity the filter takes in over `dt`.
    #[inline]
    pub(super) fn advance(&mut self, (pose, own): (Pose, Pose), dt: f64, share: f64) {
        self.poses = [self.poses[1], pose];
        if dt > 0.0 {
            let (per_second, per_middles) = (dt.recip(), 2.0 / (dt + self.dt));
            let (velocity, own) = ((pose - self.poses[0]) * per_second, own * per_second);
            let change = (own - self.filtered_velocity) * share;
            self.acceleration = (velocity - self.velocity) * per_middles;
            self.filtered_acceleration = change * per_second;
            // A velocity that has died away must not linger as a slow subnormal number.
            let is_still = own == Pose::ZERO && change.size() + change.rotation.abs() < 1e-30;
            self.filtered_velocity = if is_still { own } else { self.filtered_velocity + change };
            (self.velocity, self.own_velocity, self.dt) = (velocity, own, dt);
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
