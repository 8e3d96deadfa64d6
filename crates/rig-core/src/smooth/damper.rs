//! The lerp and the spring, against a goal that moves in a straight line during the step.
//!
//! A lerp is one lag: `τ x' = g - x`. A critically damped spring is two in a row: `τ m' = g - m`,
//! then `τ x' = m - x`. Written that way each stage only ever moves towards the one before it, so
//! the value stays among its past goals even while the rate changes.

use crate::geometry::{clamp, greater, lesser};

/// The root of `(1 + u) e^-u = 1/2`: a spring's half-life in time constants.
const SPRING_HALF_LIFE: f64 = 1.678_346_990_016_660_7;

/// Time constants, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    spring: bool,
    rising: f64,
    falling: f64,
}

impl Pace {
    /// From half-lives.
    #[inline]
    pub(super) fn new(spring: bool, rising: f64, falling: f64) -> Self {
        let scale = if spring { 1.0 / SPRING_HALF_LIFE } else { core::f64::consts::LOG2_E };
        Self { spring, rising: rising * scale, falling: falling * scale }
    }

    #[inline]
    pub(crate) fn spring(half_life: f64) -> Self {
        Self::new(true, half_life, half_life)
    }

    #[inline]
    pub(crate) fn uneven_spring(rising: f64, falling: f64) -> Self {
        Self::new(true, rising, falling)
    }

    pub(crate) fn lerp(half_life: f64) -> Self {
        Self::new(false, half_life, half_life)
    }

    /// The longest that it trails a goal that moves steadily, or 0 if it can jump either way.
    #[inline]
    pub(crate) fn lag(self) -> f64 {
        let stages = if self.spring { 2.0 } else { 1.0 };
        let can_jump = lesser(self.rising, self.falling) == 0.0;
        if can_jump { 0.0 } else { greater(self.rising, self.falling) * stages }
    }

    /// With its two rates swapped, if they differ.
    #[inline]
    pub(super) fn reversed(self) -> Option<Self> {
        let Self { spring, rising, falling } = self;
        (rising != falling).then_some(Self { spring, rising: falling, falling: rising })
    }

    #[inline]
    fn toward(self, gap: f64) -> f64 {
        if gap > 0.0 { self.rising } else { self.falling }
    }
}

/// One stage over one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stage {
    /// `u = dt / τ`.
    steps: f64,
    /// `e^-u`: what is left of a gap.
    decay: f64,
    /// `(1 - e^-u) / u`: the share of the goal's travel that is not yet made up.
    trail: f64,
}

impl Stage {
    fn new(steps: f64) -> Self {
        let steps = clamp(steps, 1e-100, 1e12);
        let closed = -libm::expm1(-steps);
        Self { steps, decay: 1.0 - closed, trail: closed / steps }
    }

    /// As [`Self::new`], which a game with a fixed step needs only once.
    #[inline]
    fn renew(&mut self, steps: f64) -> Self {
        if steps != self.steps || steps == 0.0 {
            *self = Self::new(steps);
        }
        *self
    }

    /// `x - g` at the end, from `x - g` at the start and the goal's travel:
    /// `x - g + τ g'` decays as `e^-u`.
    #[inline]
    fn first(self, gap: f64, travel: f64) -> f64 {
        gap * self.decay - travel * self.trail
    }

    /// The same for a stage that follows `before`, whose own gap was `inner`. That gap's decay
    /// feeds in as `u₂ (e^-u₁ - e^-u₂) / (u₂ - u₁)`, which is `u e^-u` when the rates are equal.
    #[inline]
    fn second(self, before: Self, gap: f64, inner: f64, travel: f64) -> f64 {
        let feed = if self.steps == before.steps {
            self.steps * self.decay
        } else {
            self.steps
                * self.decay.max(before.decay)
                * Self::new((self.steps - before.steps).abs()).trail
        };
        let trail = self.trail + (self.trail * self.steps - feed) / before.steps;
        gap * self.decay + inner * feed - travel * trail
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Damper {
    pub goal: f64,
    /// A spring's first stage, which the value is heading for.
    pub heading: f64,
    pub value: f64,
}

impl Damper {
    #[inline]
    pub(crate) fn at(value: f64) -> Self {
        Self { goal: value, heading: value, value }
    }

    #[inline]
    pub(crate) fn is_at_rest(&self) -> bool {
        *self == Self::at(self.value)
    }

    /// Only a spring has a speed of its own.
    #[cfg(feature = "serde")]
    pub(super) fn speed(&self, pace: Pace) -> f64 {
        let ahead = self.heading - self.value;
        if pace.spring && pace.toward(ahead) > 0.0 { ahead / pace.toward(ahead) } else { 0.0 }
    }

    pub(crate) fn set_speed(&mut self, speed: f64, pace: Pace) {
        if pace.spring {
            self.heading = self.value + speed * pace.toward(speed);
        }
    }

    /// Follows a goal that has moved in a straight line to `goal` over `dt`.
    #[inline]
    pub(crate) fn chase(&mut self, goal: f64, pace: Pace, dt: f64) {
        self.chase_after(&mut Stage::default(), goal, pace, dt);
    }

    /// The same, reusing the `last` step's working if it can.
    #[inline(always)]
    pub(super) fn chase_after(&mut self, last: &mut Stage, goal: f64, pace: Pace, dt: f64) {
        let from = core::mem::replace(&mut self.goal, goal);
        if pace.rising + pace.falling == 0.0 {
            *self = Self::at(goal);
        } else if dt > 0.0 {
            let (inner, gap, travel) = (self.heading - from, self.value - from, goal - from);
            // Arriving at last saves the exponential, and keeps clear of slow subnormal numbers.
            let (inner, gap) = if inner.abs() + gap.abs() + travel.abs() < 1e-12 {
                (0.0, 0.0)
            } else {
                advance(inner, gap, travel, pace, last.renew(dt / pace.rising), dt)
            };
            (self.heading, self.value) = (goal + inner, goal + gap);
        }
    }

    /// The goal under which a damper of pace `other` would move as this one does at `own`:
    /// `x + τ x'` for a lerp, and `x + 2τ x' + τ² x''` for a spring.
    #[inline]
    pub(super) fn goal_at_pace(&self, own: Pace, other: Pace) -> f64 {
        // Against a far quicker damper the true answer is a spike, too brief to be of use.
        const MOST: f64 = 3.0;
        if own == other {
            return self.goal;
        }
        let ratio =
            |gap: f64| lesser(other.rising / greater(own.toward(gap), f64::MIN_POSITIVE), MOST);
        let (first, second) = (self.goal - self.heading, self.heading - self.value);
        if !own.spring {
            return self.value + ratio(first) * first;
        }
        let speed = ratio(second) * second;
        // Each gap keeps its own ratio, so the result does not jump when the value turns round.
        self.value + (2.0 - ratio(second)) * speed + ratio(first) * ratio(first) * first
    }

    /// A spring's speed is `(m - x) / τ`, so a new `τ` needs a new `m`.
    pub(super) fn keep_speed(&mut self, old: Pace, new: Pace) {
        let ahead = self.heading - self.value;
        if old.toward(ahead) > 1e-6 {
            self.heading = self.value + ahead * new.toward(ahead) / old.toward(ahead);
        }
    }

    /// Moves the value, and leaves it heading no further than its goal.
    pub(crate) fn push(&mut self, by: f64) {
        if by != 0.0 {
            let value = self.value + by;
            let heading = if self.heading == self.value { value } else { self.heading };
            self.heading = clamp(heading, value.min(self.goal), value.max(self.goal));
            self.value = value;
        }
    }

    pub(crate) fn shift(&mut self, by: f64) {
        *self = Self { goal: self.goal + by, heading: self.heading + by, value: self.value + by };
    }
}

/// Both stages' gaps to the goal after `dt`.
#[inline(always)]
fn advance(inner: f64, gap: f64, travel: f64, pace: Pace, rising: Stage, dt: f64) -> (f64, f64) {
    if pace.rising != pace.falling {
        return advance_unevenly(inner, gap, travel, pace, [rising, Stage::new(dt / pace.falling)]);
    }
    let first = rising.first(inner, travel);
    (first, if pace.spring { rising.second(rising, gap, inner, travel) } else { first })
}

/// A stage that rises faster than it falls always takes the higher of its two courses.
fn advance_unevenly(
    inner: f64,
    gap: f64,
    travel: f64,
    pace: Pace,
    [rising, falling]: [Stage; 2],
) -> (f64, f64) {
    let takes_rising = |up: f64, down: f64| (up > down) == (pace.rising < pace.falling);
    let (up, down) = (rising.first(inner, travel), falling.first(inner, travel));
    let (before, first) = if takes_rising(up, down) { (rising, up) } else { (falling, down) };
    if !pace.spring {
        return (first, first);
    }
    let (up, down) =
        (rising.second(before, gap, inner, travel), falling.second(before, gap, inner, travel));
    (first, if takes_rising(up, down) { up } else { down })
}

#[cfg(test)]
mod tests {
    use super::{Damper, Pace};

    fn after(pace: Pace, goal: f64, seconds: f64) -> f64 {
        let mut damper = Damper::at(0.0);
        damper.chase(goal, pace, 0.0);
        damper.chase(goal, pace, seconds);
        damper.value
    }

    #[test]
    fn a_half_life_closes_half_of_a_gap_in_each_direction() {
        for spring in [true, false] {
            let pace = Pace::new(spring, 0.2, 0.8);
            assert!((after(pace, 10.0, 0.2) - 5.0).abs() < 1e-9);
            assert!((after(pace, -10.0, 0.8) + 5.0).abs() < 1e-9);
        }
    }

    #[test]
    fn the_closed_form_agrees_with_integrating_its_equations() {
        for pace in
            [Pace::new(true, 0.2, 0.2), Pace::new(true, 0.2, 0.7), Pace::new(true, 0.7, 0.2)]
        {
            // The first stage rises while the second falls, so unequal rates meet.
            let mut damper = Damper { goal: 9.0, heading: 0.0, value: 6.0 };
            let (mut heading, mut value, tick) = (0.0, 6.0, 1e-7);
            for n in 0..500_000 {
                let goal = 9.0 + 20.0 * tick * f64::from(n);
                value += tick * (heading - value) / pace.toward(heading - value);
                heading += tick * (goal - heading) / pace.toward(goal - heading);
            }
            damper.chase(10.0, pace, 0.05);
            assert!((damper.heading - heading).abs() < 1e-4 && (damper.value - value).abs() < 1e-4);
        }
    }
}
