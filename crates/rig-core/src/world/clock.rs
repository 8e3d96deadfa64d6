/// Durations are `f32`, so what ends on a frame may seem to end this many seconds after it.
pub(crate) const TIME_TOLERANCE: f64 = 1e-5;

/// One clock over one step.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct StepClock {
    /// The start of the step.
    pub then: f64,
    /// Its end.
    pub now: f64,
    pub dt: f64,
    /// Counts the steps, since two can have the same time.
    pub step: u64,
    /// Game seconds per second of this clock.
    pub time_scale: f64,
}

impl Default for StepClock {
    fn default() -> Self {
        Self { then: 0.0, now: 0.0, dt: 0.0, step: 0, time_scale: 1.0 }
    }
}

impl StepClock {
    #[inline]
    pub(crate) fn advance(&mut self, dt: f64) {
        self.step += 1;
        // Rates of change are divided by `dt`, so one that the clock could not show counts as none.
        self.dt = if dt > 1e-12 { dt } else { 0.0 };
        (self.then, self.now) = (self.now, self.now + self.dt);
    }

    /// The time a fraction of the way through the step.
    #[inline]
    pub(crate) fn at(&self, fraction: f64) -> f64 {
        if fraction == 1.0 { self.now } else { self.then + self.dt * fraction }
    }

    /// Gives the first `fraction` of the step as a step of its own, and keeps the rest.
    pub(super) fn split(&mut self, fraction: f64) -> Self {
        let first = Self { now: self.at(fraction), dt: self.dt * fraction, ..*self };
        (self.then, self.dt) = (first.now, self.dt - first.dt);
        first
    }

    /// The moment of this step that was as long ago as `time` was by the `other` clock.
    pub(crate) fn as_long_ago(&self, time: f64, other: &Self) -> f64 {
        if self.agrees_with(other) { time } else { (self.now - (other.now - time)).max(self.then) }
    }

    /// The time as far through this step as `time` is by the `other` clock.
    #[inline]
    pub(crate) fn as_far_through(&self, time: f64, other: &Self) -> f64 {
        match other.dt {
            _ if self.agrees_with(other) => time,
            0.0 => self.now,
            dt => self.now - self.dt * (other.now - time) / dt,
        }
    }

    #[inline]
    fn agrees_with(&self, other: &Self) -> bool {
        (self.then, self.now) == (other.then, other.now)
    }

    #[inline]
    pub(crate) fn game_dt(&self) -> f64 {
        self.dt * self.time_scale
    }
}
