//! From the best values to ones that a designer would have typed.

use crate::{
    search::{Point, Search},
    space,
};

const MOST_DIGITS: usize = 6;

/// Rounding may move a value by this share of it.
const NEAR: f64 = 0.03;

/// Puts back each tunable that need not change, and gives the rest as few digits as will do as well.
pub(crate) fn simplified(search: &Search, mut best: Point) -> Point {
    let tunables = &search.problem.tunables;
    search.progress.expect(2 * MOST_DIGITS * tunables.len());
    // A hundredth of the goal is not to be noticed, and the least here is a path's rounding.
    let worst = best.goal + 0.01 * best.goal.abs() + 1e-5;
    for (place, tunable) in tunables.iter().enumerate() {
        let (value, at) = (best.values[place], space::coordinate(tunable, best.values[place]));
        let rounded = (1..=MOST_DIGITS).flat_map(|digits| neighbours(value, digits));
        let rounded = rounded.map(|value| space::in_range(tunable, value));
        let near = rounded.filter(|value| (space::coordinate(tunable, *value) - at).abs() <= NEAR);
        let zero = Some(0.0).filter(|zero| (space::coordinate(tunable, *zero) - at).abs() <= NEAR);
        let zero = zero.map(|zero| space::in_range(tunable, zero));
        let tried = [tunable.value].into_iter().chain(zero).chain(near).map(|value| {
            let mut values = best.values.clone();
            values[place] = value;
            search.try_values(values)
        });
        let found = { tried }.find(|point| point.miss == 0.0 && point.goal <= worst);
        best = found.unwrap_or(best);
    }
    best
}

/// The numbers of that many digits on each side of `value`, the nearer first.
fn neighbours(value: f64, digits: usize) -> [f64; 2] {
    let round = |value: f64| format!("{value:.0$e}", digits - 1).parse().unwrap_or(value);
    let unit =
        10_f64.powf(value.abs().max(f64::MIN_POSITIVE).log10().floor() + 1.0 - digits as f64);
    let nearest: f64 = round(value);
    [nearest, round(nearest + unit.copysign(value - nearest))]
}

#[test]
fn a_number_lies_between_its_neighbours() {
    assert_eq!(neighbours(0.4372, 2), [0.44, 0.43]);
    assert_eq!(neighbours(-23.99, 2), [-24.0, -23.0]);
    assert_eq!(neighbours(1234.0, 1), [1000.0, 2000.0]);
}
