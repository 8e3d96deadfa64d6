//! The angle that a shot turns towards.

use crate::{
    geometry::unwrapped,
    smooth::{Damper, Eased, Pace},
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
}

impl Turning {
    /// For a shot that takes over from a view at this rotation.
    pub(super) fn new(rotation: f64, origin: Option<f64>) -> Self {
        Self { origin, asked: rotation, slowed: Damper::at(rotation) }
    }

    /// The rotation that a shot's setting stands for.
    pub(super) fn angle(&self, setting: f64) -> f64 {
        self.origin.map_or_else(|| unwrapped(setting, self.asked), |origin| origin + setting)
    }

    pub(super) fn advance(&mut self, setting: f64, motion: &Eased, time: f64, dt: f64) -> f64 {
        self.asked = self.angle(setting);
        let mut goal = self.asked;
        if motion.target() == 0.0 {
            goal = unwrapped(0.0, self.slowed.value);
            self.asked = unwrapped(self.asked, goal);
        }
        let reduction = 1.0 - motion.at(time).min(motion.target());
        self.slowed.chase(goal, Pace::spring(SLOWEST * reduction), dt);
        self.slowed.value
    }

    /// Ends any slow turn at once.
    pub(super) fn arrive(&mut self) -> f64 {
        self.slowed = Damper::at(self.slowed.goal);
        self.slowed.value
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.slowed.is_at_rest()
    }
}
