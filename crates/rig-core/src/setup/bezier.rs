use crate::{Error, geometry::clamp};

/// The steepest that a curve may start or end. An upright one would be a jolt.
const STEEPEST: f64 = 20.0;

/// The curve of [`Ease::bezier`](crate::Ease::bezier).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bezier(pub(super) [f32; 4]);

impl PartialEq for Bezier {
    fn eq(&self, other: &Self) -> bool {
        self.0.map(f32::to_bits) == other.0.map(f32::to_bits)
    }
}

impl Eq for Bezier {}

/// The cubic from 0 to `end` with these two control values.
fn cubic([first, second]: [f64; 2], end: f64, s: f64) -> f64 {
    3.0 * s * (1.0 - s) * ((1.0 - s) * first + s * second) + s * s * s * end
}

impl Bezier {
    /// Its height at `x` in three parts: a curve that only rises from 0 to 1, and what takes that
    /// backwards and forwards. A height is linear in the control points, so the parts add up.
    pub(super) fn parts(self, x: f64) -> [f64; 3] {
        if x <= 0.0 || x >= 1.0 {
            return [clamp(x, 0.0, 1.0), 0.0, 0.0];
        }
        let [x1, y1, x2, y2] = self.0.map(f64::from);
        let x2 = x2.min(1.0 - (1.0 - y2).abs() / STEEPEST);
        // With x1 = 1 and x2 = 0 it would be upright in the middle.
        let x1 = x1.max(y1.abs() / STEEPEST).min(x2 + 1.0 - 2.0 / STEEPEST);
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if cubic([x1, x2], 1.0, middle) < x => (middle, high),
            middle => (low, middle),
        };
        self.parts_along((0..52).fold((0.0, 1.0), halve).0)
    }

    fn parts_along(self, s: f64) -> [f64; 3] {
        let ys = [self.0[1], self.0[3]].map(f64::from);
        [
            cubic(ys.map(|y| clamp(y, 0.0, 1.0)), 1.0, s),
            cubic(ys.map(|y| y.min(0.0)), 0.0, s),
            cubic(ys.map(|y| (y - 1.0).max(0.0)), 0.0, s),
        ]
    }

    /// How far the second part can take it below 0, and the third above 1.
    pub(super) fn overshoot(self) -> [f64; 2] {
        let samples = (1..256).map(|n| self.parts_along(f64::from(n) / 256.0));
        samples.fold([0.0; 2], |[below, above], [rise, back, forth]| {
            [f64::max(below, -rise - back), f64::max(above, rise + forth - 1.0)]
        })
    }

    pub(super) fn check(self, key: &str) -> Result<(), Error> {
        let [x1, y1, x2, y2] = self.0;
        let is_sound = |x, y| (0.0..=1.0).contains(&x) && (-2.0..=3.0).contains(&y);
        if is_sound(x1, y1) && is_sound(x2, y2) {
            return Ok(());
        }
        let wanted = "an ease with each x from 0 to 1 and each y from -2 to 3";
        Err(Error::expected(key, wanted, format_args!("{x1}, {y1}, {x2}, {y2}")))
    }
}
