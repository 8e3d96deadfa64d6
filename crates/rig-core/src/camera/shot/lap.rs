//! In a world that wraps: which copy of its fixed places a shot uses.

use glam::{BVec2, DVec2};

use super::ActiveShot;
use crate::{
    camera::context::{Context, Continuity},
    geometry::Region,
    setup::{AimBy, Param, ResolvedShot, ZoomBy},
};

impl ActiveShot {
    /// A shot that is starting takes the copy of its zone or its walls that one of its subjects is in, and
    /// otherwise the places that are nearest to the `view`. Either way it has its limits afterwards.
    /// Returns whether a live one's places have moved.
    pub(crate) fn choose_lap(
        &mut self,
        context: &Context,
        places: &[Option<DVec2>],
        view: DVec2,
    ) -> bool {
        let (wrap, level) = (context.config.wrap(), context.config.bounds.region);
        let mut lap = DVec2::ZERO;
        // A sequence's move was given its copy as it started.
        if self.is_fresh() && !self.selection.scripted {
            self.middle = level.center_or(self.visitor(context, places, view).unwrap_or(view));
            self.follow_zone(context);
            let zone = self.zone.at(1.0, context.clock()).filter(|_| self.settings.confined);
            let start = level.center_or(view);
            let start = zone.map_or(start, |zone| wrap.opened(zone).center_or(start));
            self.settings.take_copy(&wrap, self.middle, start);
        } else if !self.selection.scripted {
            // Keeping a subject can take the view round the world, away from a fixed aim.
            let limits = &self.sample.limits;
            let zone = limits.zone.filter(|_| self.settings.aim == AimBy::Zone);
            let aim = self.settings.pair(Param::AimX, Param::AimY);
            let aim = zone.map_or(aim, |zone| zone.center_or(aim));
            let is_walled = limits.bounds.size().is_finite_mask();
            lap = DVec2::select(is_walled, DVec2::ZERO, wrap.lap_if_far(aim, view));
            self.move_places(lap, DVec2::ZERO);
        }
        if self.is_fresh() || context.continuity >= Continuity::NewSettings {
            self.find_limits(context, 1.0);
        }
        lap != DVec2::ZERO
    }

    /// Of the `places` of its subjects, the nearest to the `view` that is in its zone or its own bounds.
    fn visitor(&self, context: &Context, places: &[Option<DVec2>], view: DVec2) -> Option<DVec2> {
        let Context { config, world, .. } = *context;
        let zone = self.selection.place.and_then(|place| world.region_of(place, &config.zones));
        let area = zone.unwrap_or(self.settings.bounds());
        let own = places.iter().zip(&self.roles.all).filter(|(_, role)| role.is_framed());
        let inside = own.filter_map(|(place, _)| *place).filter(|place| {
            let place = config.setup.wrap.near(*place, area.center());
            area.nearest(place) == place
        });
        inside.min_by(|a, b| a.distance_squared(view).total_cmp(&b.distance_squared(view)))
    }

    /// Has new `settings` use the copies of their places that this shot is at.
    pub(super) fn keep_lap(&self, settings: &mut ResolvedShot, context: &Context) {
        let here = context.config.bounds.region.center_or(self.pose().center);
        let aim = self.settings.pair(Param::AimX, Param::AimY);
        let aim = DVec2::select(aim.is_finite_mask(), aim, here);
        settings.take_copy(&context.config.wrap(), here, aim);
    }

    /// The copy of its first point of interest that is nearest to the `view`, or else that itself.
    pub(crate) fn first_point(&self, view: DVec2, context: &Context) -> DVec2 {
        let own = self.settings.points.iter().flat_map(|points| points.iter().copied());
        let mut all = own.chain(context.world.points.at(1.0).map(|(_, point)| point));
        let first = all.find(|point| point.weight > 0.0);
        first.map_or(view, |point| context.config.wrap().near(point.position.as_dvec2(), view))
    }

    /// The axes on which its aim is fixed and it always shows the whole world. Nobody can leave it
    /// there, so nobody is to move it.
    pub(crate) fn spanned_axes(&self, context: &Context) -> BVec2 {
        let limits = &self.sample.limits;
        let room = match self.settings.zoom {
            ZoomBy::Zone => limits.zone.map_or(DVec2::ZERO, Region::size),
            ZoomBy::Cell => self.settings.pair(Param::CellWidth, Param::CellHeight),
            _ => DVec2::ZERO,
        };
        let room = DVec2::select(room.is_finite_mask(), room, DVec2::ZERO);
        let least = limits.legal_height(limits.lens.height_showing(room));
        let stays_upright = self.tuning.is_idle()
            && self.settings.heading.is_none()
            && self.settings[Param::Rotation] == 0.0;
        limits.anchored & spans_the_world(least, context) & BVec2::splat(stays_upright)
    }
}

/// The axes on which an upright view of this height shows the whole world. A viewport is rounded to whole
/// pixels, so it may be a pixel short at each end.
pub(crate) fn spans_the_world(height: f64, Context { config, pane, .. }: &Context) -> BVec2 {
    config.wrap().is_spanned_by((pane.shape + 2.0 / f64::from(pane.screen.y)) * height)
}
