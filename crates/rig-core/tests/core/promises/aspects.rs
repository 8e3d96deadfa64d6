//! Random limits on the aspect. Only seeds of their own have them, so every other seed keeps its show.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use super::draw::Draw;

pub(super) const SEEDS: Range<u64> = 2_000_000..3_000_000;

/// The limits to start with and those to reload, if the show that `rng` is about to draw has any.
pub(super) fn limits(rng: &Rng) -> Option<[RangeInclusive<f32>; 2]> {
    let seed = rng.get_seed();
    let mut rng = SEEDS.contains(&seed).then(|| Rng::with_seed(!seed))?;
    Some([(); 2].map(|()| {
        let min = rng.pick(&[0.75, 1.0, 4.0 / 3.0, 16.0 / 9.0, 2.0]);
        min..=min * rng.pick(&[1.0, 1.25])
    }))
}
