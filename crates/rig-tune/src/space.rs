//! The coordinates that are searched: one for each tunable, which is 0 at the designer's number.
//!
//! A value is `start + scale * sinh(u)`. Near 0 a coordinate is a share of that number, and further out
//! it grows with the logarithm, so a half-life and a height are searched alike.

use rig_lua::Tunable;

/// Past this, a value is over ten thousand times its scale.
const FURTHEST: f64 = 10.0;

fn scale(tunable: &Tunable) -> f64 {
    let range = tunable.max.zip(tunable.min).map(|(max, min)| (max - min) / 4.0);
    [Some(tunable.value.abs()), range].into_iter().flatten().find(|it| *it > 0.0).unwrap_or(1.0)
}

pub(crate) fn in_range(tunable: &Tunable, value: f64) -> f64 {
    // Nearly every setting must be 0 or more, and a designer who means otherwise gives a `min`.
    let least = tunable.min.or((tunable.value > 0.0).then_some(0.0));
    value.clamp(least.unwrap_or(f64::MIN), tunable.max.unwrap_or(f64::MAX))
}

pub(crate) fn value(tunable: &Tunable, coordinate: f64) -> f64 {
    in_range(tunable, tunable.value + scale(tunable) * coordinate.clamp(-FURTHEST, FURTHEST).sinh())
}

pub(crate) fn coordinate(tunable: &Tunable, value: f64) -> f64 {
    ((value - tunable.value) / scale(tunable)).asinh()
}

/// How far these are from the designer's. It is a plain sum, which favours changing few of them.
pub(crate) fn distance(tunables: &[Tunable], values: &[f64]) -> f64 {
    tunables.iter().zip(values).map(|(tunable, value)| coordinate(tunable, *value).abs()).sum()
}
