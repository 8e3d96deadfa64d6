//! The seven promises, each over random shots, motion, screens and frame times.
//!
//! `RIG_CASES=5000` draws more cases, and `RIG_SEED=n` replays the one that a failure names.

mod any_frame_rate;
mod aspects;
mod cinema;
mod comes_to_rest;
mod draw;
mod explains_itself;
mod in_bounds;
mod no_jolts;
mod nobody_lost;
mod repeatable;
mod show;
mod steering;
mod technique;
mod unpoisonable;
mod unsteady;
mod viewport;
mod wrapping;

use std::collections::BTreeSet;

use fastrand::Rng;

/// Seeds that have shown a fault, which every run tries again with their twins.
const HARD: [u64; 45] = [
    188, 193, 313, 335, 377, 397, 408, 446, 481, 491, 510, 534, 608, 688, 740, 762, 763, 770, 799,
    897, 904, 906, 909, 912, 924, 985, 1007, 1106, 1111, 1146, 1169, 1195, 1199, 1320, 1455, 1673,
    1967, 2070, 2135, 2410, 2543, 2614, 2654, 2709, 2765,
];

/// Runs `check` on `cases` seeds. It gives how much it put to the test, which must add up to
/// `at_least` a case, so that a property cannot pass by never applying.
fn for_seeds(cases: u64, at_least: f64, check: impl Fn(&mut Rng) -> Result<usize, String>) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let cases = number("RIG_CASES").unwrap_or(cases);
    let hard = HARD.into_iter().flat_map(|seed| [seed, seed + steering::TWIN]);
    let usual = (0..cases).chain(hard).chain(aspects::SEEDS.take(cases as usize / 5));
    let seeds: BTreeSet<u64> =
        number("RIG_SEED").map_or_else(|| usual.collect(), |seed| [seed].into());
    let (mut tested, mut failures) = (0, Vec::new());
    for seed in seeds.iter().copied() {
        match check(&mut Rng::with_seed(seed)) {
            Ok(count) => tested += count,
            Err(failure) => failures.push(format!("RIG_SEED={seed}: {failure}")),
        }
    }
    assert!(
        failures.is_empty(),
        "{} cases failed:\n{}",
        failures.len(),
        failures[..failures.len().min(8)].join("\n")
    );
    assert!(tested as f64 >= at_least * seeds.len() as f64, "it applied only {tested} times");
}

macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

use ensure;
