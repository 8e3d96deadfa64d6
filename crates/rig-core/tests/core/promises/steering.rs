//! Random techniques that go by the subjects' data and direction.
//!
//! They are laid over a third of the shows, from numbers of their own, so that a seed which once
//! showed a fault still draws the same show.

use fastrand::Rng;
use rig_core::{Axes, Heading, Lookahead, Recenter, Shot, Smooth, Zoom};

use super::{draw::Draw, show::Allow};

/// Adding this to a seed gives its twin: the same show with these techniques if it had none, and
/// without them if it had.
pub(super) const TWIN: u64 = 1_000_000;

/// Those numbers, if the show that `rng` is about to draw has these techniques.
pub(super) fn numbers(rng: &mut Rng) -> Option<Rng> {
    let is_twin = (TWIN..2 * TWIN).contains(&rng.get_seed());
    let seed = rng.get_seed() - if is_twin { TWIN } else { 0 };
    rng.seed(seed);
    (seed.is_multiple_of(3) != is_twin).then(|| Rng::with_seed(!seed))
}

pub(super) fn add(rng: &mut Rng, shot: Shot, allow: Allow) -> Shot {
    let ahead = Lookahead::default().axes(rng.pick(&[Axes::World, Axes::Screen]));
    // The later ones take decisions, and the last changes the zoom limits.
    let last = if allow.overrides {
        11
    } else if allow.decisions {
        10
    } else {
        4
    };
    match rng.u8(0..=last) {
        0 => shot.dead_zone(0.3).recenter(Recenter::new(0.4).when("steady")),
        1 => shot.lookahead(ahead.time_down(0.3).min_speed_y(rng.between(0.0, 6.0))),
        2 => shot.lookahead(ahead.peek_y(rng.between(-4.0, 4.0))),
        3 => shot.smooth(
            Smooth::spring().pan_up(rng.between(0.08, 0.6)).pan_down(rng.between(0.08, 0.6)),
        ),
        4 => shot
            .lookahead(ahead.offset_y(3.0))
            .turn_with(Heading::data("heading").smooth(rng.between(0.1, 0.5))),
        5 => shot.dead_zone(0.3).recenter(Recenter::new(0.2).when("grounded")),
        6 => shot.lookahead(ahead.facing(4.0).facing_from("facing")),
        7 => shot.turn_with(Heading::velocity().offset(rng.between(-2.0, 2.0))),
        8 | 9 => shot.curved_rail([(); 4].map(|()| rng.vector(30.0))),
        10 => shot.grid([24.0, 14.0], rng.vector(9.0)).grid_margin(rng.between(0.0, 2.0)),
        _ => shot.grid([32.0, 18.0], rng.vector(9.0)).zoom(Zoom::cell()),
    }
}
