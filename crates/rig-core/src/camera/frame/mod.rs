//! Frame: where a shot would look, and how much it would show, if nothing limited it.

mod dead_zone;
mod guides;
mod lookahead;
mod moment;
mod zoom;

use glam::DVec2;

use dead_zone::DeadZone;
use guides::{Attraction, CurvedRail, Grid, Rail};
use lookahead::{Lead, Lookahead};
pub(crate) use moment::Moment;
use zoom::ZoomTriggers;

use super::survey::Framed;
use crate::{
    geometry::{Region, greater},
    setup::{AimBy, Param, ResolvedShot, ZoomBy},
};

/// What a shot asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DesiredView {
    /// The point to put in the middle of what the HUD leaves clear, in view axes.
    pub aim: DVec2,
    pub height: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Framer {
    lookahead: Lookahead,
    rail: Rail,
    curved_rail: CurvedRail,
    /// Which copy of the rail, in a world that wraps.
    rail_lap: DVec2,
    grid: Grid,
    triggers: ZoomTriggers,
    dead_zone: DeadZone,
    /// Where the method of aiming last pointed, in world axes.
    base: Option<DVec2>,
}

impl Framer {
    pub(crate) fn shift(&mut self, by: DVec2) {
        self.dead_zone.shift(by);
        self.base = self.base.map(|base| base + by);
    }

    #[cfg(feature = "serde")]
    pub(crate) fn faces_left(&self) -> bool {
        self.lookahead.facing.left
    }

    /// Starts with this point in the middle of the view.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(&mut self, center: DVec2, faces_left: bool) {
        self.dead_zone.shift(center);
        self.lookahead.facing.left = faces_left;
    }

    pub(crate) fn face_as(&mut self, other: &Self) {
        self.lookahead.facing.clone_from(&other.lookahead.facing);
    }

    /// The point that last pushed the dead zone.
    pub(crate) fn aimed(&self) -> DVec2 {
        self.dead_zone.aim
    }

    /// Whether it only aims at the middle of the subjects' box.
    pub(crate) fn is_plain(&self, settings: &ResolvedShot) -> bool {
        settings.aim == AimBy::Box
            && self.lookahead.is_idle(settings)
            && DeadZone::is_shut(settings)
            && settings.pair(Param::OffsetX, Param::OffsetY) == DVec2::ZERO
            && settings.pair(Param::PeekX, Param::PeekY) == DVec2::ZERO
            && settings.attractors.is_none()
            && !settings.decides()
    }

    /// Notes where a plain one has aimed.
    #[inline]
    pub(crate) fn aim_at(&mut self, aim: DVec2) {
        self.base = Some(aim);
        (self.dead_zone.aim, self.dead_zone.middle) = (aim, aim);
    }

    /// The point that last pushed the dead zone, without any offsets.
    pub(crate) fn anchor(&self) -> DVec2 {
        self.dead_zone.aim - self.dead_zone.peek.unwrap_or_default()
    }

    /// Where the method of aiming points, in world axes.
    #[inline]
    pub(crate) fn base(&self, moment: &Moment) -> Option<DVec2> {
        base_aim(moment, moment.survey.framed, self.base.unwrap_or(moment.last.center))
    }

    /// The aim, then the look-ahead, the level's guides, the zoom, and last the dead zone. Nothing
    /// is desired when there is nothing to look at.
    #[inline]
    pub(crate) fn frame(&mut self, moment: &Moment) -> Option<DesiredView> {
        let Moment { settings, limits, survey, context, dt, .. } = *moment;
        self.base = self.base(moment);
        let Lead { ahead, fall, height: speeding } =
            self.lookahead.advance(moment, self.base.unwrap_or(moment.last.center));
        let base = self.base?;

        let (mut framed, mut offset_base) = (survey.framed, base);
        if !survey.offsets.extent.is_empty() {
            framed = framed.with(survey.offsets);
            offset_base = base_aim(moment, framed, base).unwrap_or(base);
        }
        let attractors = settings.attractors.as_deref();
        let attraction = attractors
            .map(|all| Attraction::at(offset_base, all, &context.config.setup.wrap))
            .unwrap_or_default();
        let freedom = freedom(moment);
        let shift = |x, y| moment.look_axes().to_world(settings.pair(x, y));
        let offset = offset_base - base + (shift(Param::OffsetX, Param::OffsetY) + fall) * freedom;
        let unguided = base + ahead * freedom + attraction.offset;
        let aim = self.guided(moment, unguided + offset, offset_base, dt == 0.0);
        let has_dead_zone = !DeadZone::is_shut(settings);
        // The part of the aim that the offsets are the cause of.
        let peek = if has_dead_zone && offset != DVec2::ZERO {
            aim - self.clone().guided(moment, unguided, offset_base, false)
        } else {
            DVec2::ZERO
        };
        let glance = shift(Param::PeekX, Param::PeekY);
        let (aim, peek) = (limits.lens.turn.to_view(aim + glance), peek + glance);

        let padded = framed.extent.region().map(|framed| framed.grown(limits.padding));
        let scale = settings.view_scale;
        let fit =
            || padded.map_or(moment.last.height, |all| zoom::fit(all, aim, &limits.lens) * scale);
        let mut height = match settings.zoom {
            ZoomBy::Height => settings[Param::MinHeight],
            ZoomBy::Fit => fit(),
            ZoomBy::Triggers => self.triggers.advance(moment, aim),
            ZoomBy::Zone | ZoomBy::Cell => zoom::whole_room(moment)
                .map_or_else(|| fit().max(10.0 * context.config.unit() * scale), |it| it * scale),
        };
        // Zoom triggers, and a fit of nobody, start from the last height and would count these twice.
        if settings.zoom != ZoomBy::Triggers
            && padded.is_some()
            && (speeding > 0.0 || attraction.zooms())
        {
            height = attraction.height(limits.legal_height(height) / scale + speeding) * scale;
        }
        let anchor = moment.anchor.center * freedom * limits.lens.clear_size(1.0);
        height = greater(height, moment.anchor.height);
        let legal_height = limits.legal_height(height);
        let aim = aim - anchor * legal_height;
        let aim = self.dead_zone.middle(moment, (aim, peek), freedom, legal_height);
        Some(DesiredView { aim, height })
    }

    /// An aim in world axes, after the rail, the grid and any locked axis.
    #[inline]
    fn guided(&mut self, moment: &Moment, mut aim: DVec2, base: DVec2, deciding: bool) -> DVec2 {
        let (settings, wrap) = (moment.settings, &moment.context.config.wrap());
        if let Some(rail) = &settings.rail {
            if deciding {
                self.rail_lap = wrap.lap_of_path(rail, aim);
            }
            aim = self.rail_lap
                + match settings.curve() {
                    Some(curve) => self.curved_rail.nearest(aim - self.rail_lap, curve, deciding),
                    None => self.rail.nearest(aim - self.rail_lap, rail, deciding),
                };
        }
        aim = self.grid.middle(base, aim, (settings, wrap), moment.readings.grid_margin, deciding);
        if settings.aim == AimBy::Point {
            return aim;
        }
        let locked = settings.pair(Param::AimX, Param::AimY);
        DVec2::select(locked.is_finite_mask(), locked, aim)
    }
}

/// How far each axis of the aim follows the subjects, from 0 to 1. A look-ahead and a dead zone count
/// for only that much, so that a fixed place is reached and stays fixed.
#[inline]
fn freedom(Moment { settings, limits, .. }: &Moment) -> DVec2 {
    if !limits.anchored.any() {
        return DVec2::ONE;
    }
    let (follow, is_finite) =
        (DVec2::splat(settings[Param::Follow]), |x, y| settings.pair(x, y).is_finite_mask());
    let middle =
        limits.zone.filter(|_| settings.aim == AimBy::Zone).map_or(DVec2::NAN, Region::center);
    let free = DVec2::select(middle.is_finite_mask(), follow, DVec2::ONE);
    let given = if settings.aim == AimBy::Point { follow } else { DVec2::ZERO };
    let free = DVec2::select(is_finite(Param::AimX, Param::AimY), given, free);
    DVec2::select(is_finite(Param::CellWidth, Param::CellHeight), DVec2::ZERO, free)
}

/// Where the shot's method of aiming points, in world axes. With no subjects, it stays at `last`
/// along any axis on which its zone has no middle.
#[inline]
fn base_aim(
    Moment { settings, limits, .. }: &Moment,
    framed: Framed,
    last: DVec2,
) -> Option<DVec2> {
    let turn = limits.lens.turn;
    let middle =
        framed.extent.region().map(|all| turn.to_world(all.grown(limits.padding).center()));
    let anchor = match settings.aim {
        AimBy::Box => return middle,
        AimBy::Mean | AimBy::Rank => {
            return framed.position.mean().map(|mean| turn.to_world(mean)).or(middle);
        }
        AimBy::Point => settings.pair(Param::AimX, Param::AimY),
        AimBy::Zone => limits.zone.map_or(DVec2::NAN, |zone| zone.center()),
    };
    let anchor = DVec2::select(anchor.is_finite_mask(), anchor, middle.unwrap_or(last));
    Some(anchor + (middle.unwrap_or(anchor) - anchor) * settings[Param::Follow])
}
