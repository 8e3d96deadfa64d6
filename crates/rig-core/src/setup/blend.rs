use super::{Bezier, Range};
use crate::{Error, geometry::clamp};

/// A change spread over real time. A number of seconds converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Blend {
    seconds: f32,
    ease: Ease,
    /// It stands in for the seconds, once the way is known.
    #[cfg_attr(feature = "serde", serde(default))]
    speed: Option<f32>,
}

impl Blend {
    /// No time at all. As a change of shot, it is a cut.
    pub const AT_ONCE: Self = Self::over(0.0);

    /// Takes this long, easing in and out.
    pub const fn over(seconds: f32) -> Self {
        Self { seconds, ease: Ease::InOut, speed: None }
    }

    /// Takes as long as the way needs at this mean speed, in world units a second, and at least a
    /// tenth of a second. The way is measured as it starts: the greatest of the pan, the change of
    /// height, and how far a turn moves the top of the screen.
    ///
    /// A change of settings, the bars and the fade have no way to measure, and take half a second.
    pub const fn at_speed(speed: f32) -> Self {
        Self { speed: Some(speed), ..Self::over(0.5) }
    }

    /// Sets the easing.
    #[must_use]
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// The same, in another time.
    pub(crate) fn lasting(self, seconds: f64) -> Self {
        Self { seconds: seconds as f32, speed: None, ..self }
    }

    pub(crate) fn has_speed(self) -> bool {
        self.speed.is_some()
    }

    /// With a time in place of any speed, for a way of this length.
    pub(crate) fn across(self, distance: impl FnOnce() -> f64) -> Self {
        /// With no way to go, it must still not be a cut.
        const SHORTEST: f64 = 0.1;
        self.speed.map_or(self, |speed| self.lasting((distance() / f64::from(speed)).max(SHORTEST)))
    }

    pub(crate) fn seconds(self) -> f64 {
        self.seconds.into()
    }

    /// How much of the change is made, from 0 to 1, this long after its start. It leaves out any
    /// overshoot, so it only rises.
    pub(crate) fn progress(self, elapsed: f64) -> f64 {
        if self.is_over(elapsed) { 1.0 } else { self.ease.at(elapsed / self.seconds()) }
    }

    /// The same with a share of the ease's `swing` at each end, where 1 is all of it.
    pub(crate) fn swung(self, elapsed: f64, swing: [f64; 2]) -> f64 {
        let Some(curve) = self.ease.curve().filter(|_| !self.is_over(elapsed)) else {
            return self.progress(elapsed);
        };
        let [rise, back, forth] = curve.parts(at_rest(elapsed / self.seconds()));
        rise + back * swing[0] + forth * swing[1]
    }

    /// How far its ease goes back past the start and on past the end, as shares of the change.
    pub(crate) fn overshoot(self) -> [f64; 2] {
        self.ease.curve().map_or([0.0; 2], Bezier::overshoot)
    }

    pub(crate) fn is_over(self, elapsed: f64) -> bool {
        // 0.1 as an `f32` is a little more than six sixtieths, and must not take a seventh frame.
        elapsed >= self.seconds() * (1.0 - 1e-6)
    }

    pub(crate) fn check(self, key: &str) -> Result<(), Error> {
        self.ease.check(key)?;
        self.speed.map_or(Ok(()), |speed| Range::AboveZero.check(key, speed))?;
        Range::AtLeastZero.check(key, self.seconds)
    }
}

impl Default for Blend {
    /// Half a second, easing in and out.
    fn default() -> Self {
        Self::over(0.5)
    }
}

impl From<f32> for Blend {
    fn from(seconds: f32) -> Self {
        Self::over(seconds)
    }
}

/// The pace of a [`Blend`].
///
/// Every ease starts and ends at rest, so that none jolts. One whose curve would start or end at
/// speed gets up to that speed in the first tenth of its time, or sheds it in the last.
///
/// One that overshoots does so in the view's position, height and angle, as far as the bounds leave
/// room. Other settings, the bars, the fade and a [travel](crate::Move::travel) only approach their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ease {
    /// An even pace: `t`.
    Linear,
    /// Starts slowly: `t²`.
    In,
    /// Ends slowly: `1 - (1 - t)²`.
    Out,
    /// Starts and ends slowly: `3t² - 2t³`. This is the default.
    #[default]
    InOut,
    /// Draws back by a tenth of the way before it sets off.
    InBack,
    /// Overshoots by a tenth of the way, and comes back.
    OutBack,
    /// Does both, by less.
    InOutBack,
    /// See [`Ease::bezier`].
    Bezier(Bezier),
}

impl Ease {
    /// A cubic Bézier from (0, 0) to (1, 1), as in CSS. Each x is from 0 to 1, and each y from -2
    /// to 3. A y outside 0 to 1 overshoots.
    pub const fn bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        Self::Bezier(Bezier([x1, y1, x2, y2]))
    }

    fn curve(self) -> Option<Bezier> {
        /// With this, `3(1 - t)t² × -BACK + t³` has a least value of -0.1.
        const BACK: f32 = 0.567_193;
        let even = |y1, y2| Some(Bezier([1.0 / 3.0, y1, 2.0 / 3.0, y2]));
        match self {
            Self::Linear | Self::In | Self::Out | Self::InOut => None,
            Self::InBack => even(0.0, -BACK),
            Self::OutBack => even(1.0 + BACK, 1.0),
            Self::InOutBack => even(-BACK, 1.0 + BACK),
            Self::Bezier(curve) => Some(curve),
        }
    }

    pub(crate) fn check(self, key: &str) -> Result<(), Error> {
        self.curve().map_or(Ok(()), |curve| curve.check(key))
    }

    pub(crate) fn at(self, t: f64) -> f64 {
        let t = clamp(t, 0.0, 1.0);
        match self {
            Self::Linear => at_rest(t),
            Self::In => to_rest(t) * to_rest(t),
            Self::Out => from_rest(t) * (2.0 - from_rest(t)),
            Self::InOut => t * t * (3.0 - 2.0 * t),
            _ => self.curve().map_or(t, |curve| curve.parts(at_rest(t))[0]),
        }
    }
}

fn at_rest(t: f64) -> f64 {
    to_rest(from_rest(clamp(t, 0.0, 1.0)))
}

fn to_rest(t: f64) -> f64 {
    1.0 - from_rest(1.0 - t)
}

/// `t`, but starting with no slope: `2u² - u³` has value and slope 0 at 0, and both 1 at 1.
fn from_rest(t: f64) -> f64 {
    const RAMP: f64 = 0.1;
    let u = t / RAMP;
    if u < 1.0 { RAMP * u * u * (2.0 - u) } else { t }
}

#[cfg(test)]
mod tests {
    use super::Ease;

    #[test]
    fn every_ease_follows_its_curve_and_starts_and_ends_at_rest() {
        let quarter_way =
            [(Ease::Linear, 0.25), (Ease::In, 0.0625), (Ease::Out, 0.4375), (Ease::InOut, 0.15625)];
        for (ease, expected) in quarter_way {
            assert!((ease.at(0.25) - expected).abs() < 1e-12, "{ease:?}");
            assert!(ease.at(1e-6) < 1e-10 && ease.at(1.0 - 1e-6) > 1.0 - 1e-10, "{ease:?}");
            assert!((0..100).all(|n| ease.at(n as f64 / 100.0) < ease.at((n + 1) as f64 / 100.0)));
        }
    }
}
