//! Limits on the pan's speed and acceleration.
//!
//! They are put on the goal. A smoother's output is a weighted mean of its past goals, so it keeps
//! both limits.

use glam::DVec2;

use crate::setup::{Param, ResolvedShot};

/// There is no closed form, so it is integrated in ticks that every usual frame rate divides into.
const TICKS_A_SECOND: f64 = 1440.0;

/// How quickly the last of a gap is closed, per second.
const SETTLING: f64 = 20.0;

/// It is dragged at most this many times as fast as its goal moves, so never in a jump.
const MOST_DRAG: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RateLimiter {
    pub position: DVec2,
    velocity: DVec2,
    pub goal: DVec2,
}

impl RateLimiter {
    pub(crate) fn new(position: DVec2, velocity: DVec2) -> Self {
        Self { position, velocity, goal: position }
    }

    /// Follows a goal that has moved in a straight line to `goal` over `dt`. Keeping outranks its
    /// limits, so it is also dragged to the nearest place that is `showing` those who are held.
    pub(crate) fn follow(
        &mut self,
        goal: DVec2,
        settings: &ResolvedShot,
        showing: impl Fn(DVec2) -> DVec2,
        dt: f64,
    ) -> DVec2 {
        let (speed, acceleration) = (settings[Param::MaxSpeed], settings[Param::MaxAcceleration]);
        let from = core::mem::replace(&mut self.goal, goal);
        let ticks = libm::ceil(dt * TICKS_A_SECOND - 1e-3).max(1.0);
        // Past some seconds in one stretch, it has either arrived or is cruising.
        let (tick, simulated) = (dt / ticks, ticks.min(4096.0));
        for n in (1..=simulated as u32).filter(|_| dt > 0.0) {
            let gap = from + (goal - from) * (f64::from(n) / simulated) - self.position;
            if acceleration.is_finite() {
                // No faster than it can brake from, with a little in hand, so it never overshoots.
                let wanted = (gap * SETTLING)
                    .clamp_length_max(speed.min(libm::sqrt(1.2 * acceleration * gap.length())));
                self.velocity += ((wanted - self.velocity) * 4.0 * SETTLING)
                    .clamp_length_max(acceleration)
                    * tick;
            } else {
                self.velocity = (gap / tick).clamp_length_max(speed);
            }
            self.position += self.velocity * tick;
        }
        if ticks > simulated {
            self.position +=
                (goal - self.position).clamp_length_max(speed * (ticks - simulated) * tick);
        }
        if dt > 0.0 {
            let drag = showing(self.position) - self.position;
            self.position += drag.clamp_length_max(MOST_DRAG * from.distance(goal));
        }
        self.position
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        (self.position, self.goal) = (self.position + by, self.goal + by);
    }
}
