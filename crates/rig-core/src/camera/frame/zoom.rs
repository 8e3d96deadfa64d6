use glam::DVec2;

use super::Moment;
use crate::{
    geometry::{Lens, Region},
    setup::{Param, ZoomBy},
};

/// The least height that shows all of `target` with `aim` in the middle.
#[inline]
pub(super) fn fit(target: Region, aim: DVec2, lens: &Lens) -> f64 {
    lens.height_showing(2.0 * reach(target, aim))
}

/// The least height that shows the zone or the grid's cell from end to end, on the axes where it has ends.
pub(super) fn whole_room(Moment { settings, limits, .. }: &Moment) -> Option<f64> {
    let size = match settings.zoom {
        ZoomBy::Cell => settings.pair(Param::CellWidth, Param::CellHeight),
        _ => limits.zone?.size(),
    };
    let size = DVec2::select(size.is_finite_mask(), size, DVec2::ZERO);
    (size != DVec2::ZERO).then(|| limits.lens.height_showing(limits.lens.turn.swept(size)))
}

#[inline]
fn reach(target: Region, from: DVec2) -> DVec2 {
    (target.max - from).max(from - target.min)
}

/// Zoom triggers. Instead of asking whether a subject is past a rectangle, this asks at what height
/// it would be exactly on it, and stops there. So the zoom neither overshoots nor hunts.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ZoomTriggers {
    /// At the last moment, the height that put the furthest subject on the screen's edge.
    last_edge: f64,
}

impl ZoomTriggers {
    pub(super) fn advance(&mut self, moment: &Moment, aim: DVec2) -> f64 {
        let Moment { settings, dt, .. } = *moment;
        let (lens, height) = (&moment.limits.lens, moment.last.height);
        let Some(present) = moment.survey.present.region() else { return height };
        // No zoom brings a subject at a wall inside a rectangle, so measure as if the wall were not there.
        let wished = lens.turn.to_world(aim - lens.clear_part(height).center());
        let held_back = wished.cmpne(moment.limits.inside(wished, height));
        let center = moment
            .screen
            .map_or(aim, |screen| lens.turn.to_view(DVec2::select(held_back, wished, screen)));
        let edge = (2.0 * reach(present, center) / lens.shape).max_element();
        let last_edge = core::mem::replace(&mut self.last_edge, edge);

        let (outer, inner) = (settings[Param::OutBeyond], settings[Param::InWithin]);
        if moment.screen.is_none() {
            return height.max(edge / outer);
        }
        let out = pursue(height, [last_edge / outer, edge / outer], settings[Param::OutRate] * dt);
        if out > height {
            return out;
        }
        // Zooming in is zooming out with the signs reversed.
        -pursue(-height, [-last_edge / inner, -edge / inner], -settings[Param::InRate] * dt)
    }
}

/// Raises `value` whenever it is below a target that moves in a straight line, by a factor of at
/// most `e^growth` over the whole step. The two may part or meet anywhere within it.
fn pursue(value: f64, [from, to]: [f64; 2], growth: f64) -> f64 {
    if from <= value {
        let behind_for = if to > value { (to - value) / (to - from) } else { return value };
        return (value * libm::exp(growth * behind_for)).min(to);
    }
    let reached = value * libm::exp(growth);
    if reached <= to {
        return reached;
    }
    let met_at = (from - value) / (from - value + reached - to);
    (from + (to - from) * met_at).max(to)
}
