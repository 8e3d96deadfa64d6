//! The step of a plain shot that has room for everyone. It gives what the full step would.

use super::ActiveShot;
use crate::{
    Limit, Oversize,
    camera::{confine::Goal, context::Context, give_up},
    geometry::{Pose, clamp},
    setup::{Param, ZoomBy},
    smooth::Part,
};

impl ActiveShot {
    /// Whether it only fits the box around its subjects between four walls, and nothing is easing.
    pub(crate) fn is_plain(&self) -> bool {
        let (settings, limits) = (&self.settings, &self.sample.limits);
        self.sample.is_fixed
            && self.selection.place.is_none()
            && self.selection.offset == glam::Vec2::ZERO
            && !self.roles.is_changing
            && self.fading.is_idle()
            && self.hold.is_idle()
            && self.bearing.is_idle()
            && self.limiter.is_none()
            && self.framer.is_plain(settings)
            && matches!(settings.zoom, ZoomBy::Fit | ZoomBy::Height)
            && settings[Param::Hold] + limits.soft_stop == 0.0
            && !(settings.ranks() || limits.anchored.any() || limits.space.has_cells())
            && settings.view_scale == 1.0
            && limits.native_height.is_none()
            && limits.oversize == Oversize::Shrink
            && limits.lens.turn.is_upright()
    }

    /// Frame, confine and smooth, over a whole step. If the step needs more than that, it returns
    /// false and has not moved.
    #[inline]
    pub(crate) fn cruise(&mut self, context: &Context) -> bool {
        if self.roles.is_open {
            return false;
        }
        self.survey(context, 1.0);
        let (survey, limits, settings) = (&self.sample.survey, &self.sample.limits, &self.settings);
        let Some(padded) = survey.framed.extent.region().map(|it| it.grown(limits.padding)) else {
            return false;
        };
        let needed = limits.lens.height_showing(padded.size());
        let desired =
            if settings.zoom == ZoomBy::Fit { needed } else { settings[Param::MinHeight] };
        let height = limits.legal_height(desired);
        if needed > height
            || survey.kept.padded != survey.framed.extent
            || !give_up::is_easy(survey, limits)
        {
            return false;
        }
        self.framer.aim_at(padded.center());
        let wanted = padded.center() - limits.lens.clear_part(height).center();
        let inside =
            |center, height| limits.lens.centers_inside(limits.bounds, height).nearest(center);
        let center = inside(wanted, height);
        let limit = if center != wanted || height == limits.room {
            Some(Limit::Bounds)
        } else {
            (height > desired * (1.0 + 1e-9)).then_some(Limit::MinHeight)
        };
        let (last, dt) = (self.pose(), context.clock().dt);
        let free_height = clamp(desired, limits.min_height, limits.max_height);
        self.goal = Goal { pose: Pose { center, height, ..last }, limit, free_height };

        self.smoother.follow(Part::Height, height, settings, dt);
        let pan = |axis| inside(center, self.smoother.height_for_pan(axis, settings));
        let x = pan(Part::X);
        let y = if settings.pans_evenly() { x } else { pan(Part::Y) };
        self.smoother.follow(Part::X, x.x, settings, dt);
        self.smoother.follow(Part::Y, y.y, settings, dt);
        self.drift = (self.pose().center - last.center) * dt.recip();
        self.tuning.rest(context.clock().now);
        true
    }
}
