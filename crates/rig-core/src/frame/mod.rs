//! Frame: where a shot would look, and how much it would show, if nothing limited it.

pub(crate) mod cast;
mod guides;
mod lookahead;
mod spread;
mod survey;
mod window;
mod zoom;

use glam::DVec2;

use guides::{Attraction, Grid, Rail};
use lookahead::Lookahead;
pub(crate) use spread::{Spread, Terms};
pub(crate) use survey::{Gist, Survey};
use window::Window;
use zoom::ZoomTriggers;

use crate::{
    confine::Limits,
    geometry::{Pose, Region},
    scene::Scene,
    setup::{AimBy, Dial, Recipe, ZoomBy},
};

/// What a shot asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// The point to put in the middle of what the HUD leaves clear, in view axes.
    pub aim: DVec2,
    pub height: f64,
}

/// One instant of a step, as the frame stage sees it.
pub(crate) struct Moment<'a> {
    pub scene: &'a Scene,
    pub recipe: &'a Recipe,
    pub limits: &'a Limits,
    pub survey: &'a Survey,
    /// Real seconds since the last moment. With none, any jump in the wish is faded in.
    pub dt: f64,
    /// The last moment's goal.
    pub last: Pose,
    /// Where the centre of the screen is expected to be now, unless the shot is only starting.
    pub screen: Option<DVec2>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Framer {
    lookahead: Lookahead,
    rail: Rail,
    grid: Grid,
    triggers: ZoomTriggers,
    window: Window,
    /// Where the method of aiming last pointed, in world axes.
    base: Option<DVec2>,
}

impl Framer {
    pub(crate) fn shift(&mut self, by: DVec2) {
        self.window.shift(by);
        self.base = self.base.map(|base| base + by);
    }

    pub(crate) fn face_as(&mut self, other: &Self) {
        self.lookahead.facing.clone_from(&other.lookahead.facing);
    }

    pub(crate) fn aimed(&self) -> DVec2 {
        self.window.last[0]
    }

    /// Whether its wish follows from a survey's [`Gist`] alone, and not from any motion or past.
    #[inline]
    pub(crate) fn is_plain(&self, recipe: &Recipe) -> bool {
        self.lookahead.is_idle(recipe)
            && Window::is_shut(recipe)
            && recipe.zoom != ZoomBy::Triggers
            && !recipe.decides()
    }

    /// The aim, then the look-ahead, the level's guides, the zoom, and last the dead zone. There is
    /// no wish when there is nothing to look at.
    #[inline]
    pub(crate) fn wish(&mut self, moment: &Moment) -> Option<Wish> {
        let Moment { recipe, limits, survey, scene, dt, .. } = *moment;
        let padded = survey.framed.region().map(|framed| framed.grown(limits.padding));
        let base = base_aim(moment, padded, self.base.unwrap_or(moment.last.center));
        self.base = base;
        let (lead, speeding) = self.lookahead.advance(moment, base.unwrap_or(moment.last.center));
        let base = base?;

        let attraction =
            recipe.attractors.as_deref().map(|all| Attraction::at(base, all)).unwrap_or_default();
        let freedom = freedom(moment);
        let mut aim = base + lead * freedom + attraction.offset;
        if let Some(rail) = &recipe.rail {
            aim = self.rail.nearest(aim, rail, dt == 0.0);
        }
        aim = self.grid.middle(base, aim, recipe, 0.25 * scene.unit, dt == 0.0);
        if recipe.aim != AimBy::Point {
            let locked = recipe.pair(Dial::AimX, Dial::AimY);
            aim = DVec2::select(locked.is_finite_mask(), locked, aim);
        }
        let aim = limits.lens.turn.to_view(aim);

        let fit = || padded.map_or(moment.last.height, |all| zoom::fit(all, aim, &limits.lens));
        let mut height = match recipe.zoom {
            ZoomBy::Height => recipe[Dial::MinHeight],
            ZoomBy::Fit => fit(),
            ZoomBy::Triggers => self.triggers.advance(moment, aim),
            ZoomBy::Zone => {
                zoom::whole_zone(limits).unwrap_or_else(|| fit().max(10.0 * scene.unit))
            }
        };
        // Zoom triggers, and a fit of nobody, start from the last height and would count these twice.
        if recipe.zoom != ZoomBy::Triggers
            && padded.is_some()
            && (speeding > 0.0 || attraction.zooms())
        {
            height = attraction.height(limits.legal_height(height) + speeding);
        }
        Some(Wish {
            aim: self.window.middle(moment, aim, freedom, limits.legal_height(height)),
            height,
        })
    }
}

/// How far each axis of the aim follows the subjects, from 0 to 1. A look-ahead and a dead zone count
/// for only that much, so that a fixed place is reached and stays fixed.
#[inline]
fn freedom(Moment { recipe, limits, .. }: &Moment) -> DVec2 {
    if !limits.anchored.any() {
        return DVec2::ONE;
    }
    let (follow, is_finite) =
        (DVec2::splat(recipe[Dial::Follow]), |x, y| recipe.pair(x, y).is_finite_mask());
    let middle =
        limits.zone.filter(|_| recipe.aim == AimBy::Zone).map_or(DVec2::NAN, Region::center);
    let free = DVec2::select(middle.is_finite_mask(), follow, DVec2::ONE);
    let given = if recipe.aim == AimBy::Point { follow } else { DVec2::ZERO };
    let free = DVec2::select(is_finite(Dial::AimX, Dial::AimY), given, free);
    DVec2::select(is_finite(Dial::CellWidth, Dial::CellHeight), DVec2::ZERO, free)
}

/// Where the shot's method of aiming points, in world axes. With no subjects, it stays at `last`
/// along any axis on which its zone has no middle.
#[inline]
fn base_aim(
    Moment { recipe, limits, survey, .. }: &Moment,
    padded: Option<Region>,
    last: DVec2,
) -> Option<DVec2> {
    let turn = limits.lens.turn;
    let middle = padded.map(|all| turn.to_world(all.center()));
    let anchor = match recipe.aim {
        AimBy::Box => return middle,
        AimBy::Mean | AimBy::Rank => {
            return survey.position.mean().map(|mean| turn.to_world(mean)).or(middle);
        }
        AimBy::Point => recipe.pair(Dial::AimX, Dial::AimY),
        AimBy::Zone => limits.zone.map_or(DVec2::NAN, |zone| zone.center()),
    };
    let anchor = DVec2::select(anchor.is_finite_mask(), anchor, middle.unwrap_or(last));
    Some(anchor + (middle.unwrap_or(anchor) - anchor) * recipe[Dial::Follow])
}
