//! The angle that a shot turns towards.

use crate::{
    config::Config,
    geometry::unwrapped,
    smooth::{Damper, Pace},
};

/// With motion reduced to nothing, a turn has this half-life. It shrinks to none at full motion.
const SLOWEST: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turning {
    /// For a sequence's own angle, the whole turns that it is counted from. Any other angle is
    /// reached the short way round.
    pub origin: Option<f64>,
    /// The angle that was last asked for.
    asked: f64,
    /// The same, as reduced motion slows it.
    slowed: Damper,
    /// How fast that last turned. With no half-life, the spring itself does not know.
    speed: f64,
    /// The motion scale that it was last making for.
    scale: f64,
}

impl Turning {
    /// For a shot that takes over from a view at this rotation.
    pub(super) fn new(rotation: f64, origin: Option<f64>) -> Self {
        Self { origin, asked: rotation, slowed: Damper::at(rotation), ..Self::default() }
    }

    /// The rotation that a shot's setting stands for.
    pub(super) fn angle(&self, setting: f64) -> f64 {
        self.origin.map_or_else(|| unwrapped(setting, self.asked), |origin| origin + setting)
    }

    /// What would have to be added to `setting` to ask for the same angle as last time.
    #[inline]
    pub(super) fn beyond(&self, setting: f64) -> f64 {
        self.asked - setting
    }

    pub(super) fn advance(&mut self, setting: f64, config: &Config, time: f64, dt: f64) -> f64 {
        self.asked = self.angle(setting);
        let mut goal = self.asked;
        let [motion, target] = config.turning(time);
        if target == 0.0 {
            goal = unwrapped(0.0, self.slowed.value);
            self.asked = unwrapped(self.asked, goal);
        }
        let reduction = 1.0 - motion.min(target);
        let (pace, last) = (Pace::spring(SLOWEST * reduction), self.slowed.value);
        // A new scale changes the half-life at once, which must not stop a turn dead.
        if core::mem::replace(&mut self.scale, target) != target {
            self.slowed.set_speed(self.speed, pace);
        }
        self.slowed.chase(goal, pace, dt);
        if dt > 0.0 {
            self.speed = (self.slowed.value - last) / dt;
        }
        self.slowed.value
    }

    pub(super) fn shift(&mut self, by: f64) {
        self.asked += by;
        self.slowed.shift(by);
    }

    /// Ends any slow turn at once.
    pub(super) fn arrive(&mut self) -> f64 {
        (self.slowed, self.speed) = (Damper::at(self.slowed.goal), 0.0);
        self.slowed.value
    }

    /// Passes a step in which the angle cannot change.
    #[inline]
    pub(super) fn stand(&mut self) {
        self.speed = 0.0;
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.slowed.is_at_rest()
    }
}
