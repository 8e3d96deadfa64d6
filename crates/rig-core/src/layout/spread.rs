//! Where the players of a dynamic split go on screen.
//!
//! On each axis they are laid out in their true order and at their true gaps, except that the widest
//! gaps are cut down until all fit. Those with no cut between them are together.

use glam::DVec2;

use super::MOST_PLAYERS;
use crate::Ease;

/// Once well apart, the players span this much of the screen, which leaves room ahead of each.
const SPAN_APART: f64 = 0.55;

/// Players who have parted meet again once their gap is this share of what would fit.
const MEETING: f64 = 0.98;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
    /// Each player's place, in screens from the middle.
    pub spots: [DVec2; MOST_PLAYERS],
    /// How many cuts lie before each player, on each axis.
    pub cuts: [[u8; 2]; MOST_PLAYERS],
    /// The share of the screen that it would take to show them all, on the tighter axis.
    pub fill: f64,
}

/// Lays out `positions` on a screen of `size`, of which they may span `fitting`. `were_apart` is
/// asked about two of them.
pub(super) fn spread(
    positions: &[DVec2],
    (size, fitting): (DVec2, DVec2),
    were_apart: impl Fn(usize, usize) -> bool,
) -> Spread {
    let (mut spread, count) = (Spread::default(), positions.len());
    for axis in (0..2).filter(|axis| size[*axis].is_finite()) {
        let mut order = [0, 1, 2, 3];
        order[..count].sort_by(|a, b| positions[*a][axis].total_cmp(&positions[*b][axis]));
        let at = |place: usize| positions[order[place.min(count - 1)]][axis];
        let gaps = [0, 1, 2].map(|place| at(place + 1) - at(place));
        let widest = widest_gap(gaps, fitting[axis]);
        let is_cut = [0, 1, 2].map(|place| {
            place + 1 < count
                && gaps[place]
                    > widest
                        * if were_apart(order[place], order[place + 1]) { MEETING } else { 1.0 }
        });

        // The further apart they are, the further in from the screen's edges they come.
        // That must not squeeze those who are together, so a gap that has only just been cut is spared too.
        let spared = gaps.map(|gap| gap.min(2.0 * widest - gap)).into_iter().fold(0.0, f64::max);
        let narrowest = widest_gap(gaps, SPAN_APART * size[axis]).max(spared).min(widest);
        let excess = (at(count - 1) - at(0) - fitting[axis]) / size[axis];
        let apart = Ease::InOut.at(excess);
        spread.fill = spread.fill.max(1.0 + excess);
        let shown = gaps.map(|gap| gap.min(widest + (narrowest - widest) * apart));

        let (mut spot, mut cuts) = (-shown.iter().sum::<f64>() / 2.0, 0);
        for (place, player) in order[..count].iter().enumerate() {
            (spread.spots[*player][axis], spread.cuts[*player][axis]) = (spot / size[axis], cuts);
            spot += shown.get(place).unwrap_or(&0.0);
            cuts += u8::from(is_cut.get(place) == Some(&true));
        }
    }
    spread
}

/// The width to which the widest gaps must be cut for all to add up to `total`.
fn widest_gap(mut gaps: [f64; 3], total: f64) -> f64 {
    gaps.sort_unstable_by(f64::total_cmp);
    (total / 3.0).max((total - gaps[0]) / 2.0).max(total - gaps[0] - gaps[1])
}
