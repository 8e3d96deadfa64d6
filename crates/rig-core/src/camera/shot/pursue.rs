//! One instant of a lane: finding the goal, and closing on it.

use glam::DVec2;

use super::{ActiveShot, sight::Sight};
use crate::{
    confine::{self, anticipate},
    frame::Moment,
    geometry::{Pose, greater, lesser},
    scene::Scene,
    setup::Param,
    smooth::Part,
};

/// Below this many seconds of lag, anticipation dwindles, so that easing a rate to zero does not
/// end in a jump.
const FULLY_ANTICIPATED_LAG: f64 = 0.05;

impl ActiveShot {
    /// Frame and confine.
    #[inline]
    pub(super) fn aim(&mut self, Sight { limits, survey, .. }: Sight, scene: &Scene, dt: f64) {
        let view = self.pose();
        let last = Pose { rotation: view.rotation, ..self.goal.pose };
        let screen =
            (!self.fresh || self.legacy.is_some()).then_some(view.center + self.drift * dt);
        // A wish that goes on from the last goal must not take the same detour twice.
        let direct = Pose { center: last.center - self.goal.detour, ..last };
        let moment =
            Moment { scene, settings: &self.settings, limits, survey, dt, last: direct, screen };
        let wish = self.framer.wish(&moment);
        self.looking = wish.is_some();
        self.goal = confine::goal(wish, last, &survey.kept, limits, scene.outline.as_deref());
        self.followed = survey.position.mean().map(|mean| limits.lens.turn.to_world(mean));
    }

    /// The greatest that the goal's `height` has been during the shot's hold.
    #[inline]
    pub(super) fn held_height(
        &mut self,
        Sight { limits, .. }: Sight,
        height: f64,
        time: f64,
        dt: f64,
    ) -> f64 {
        let (height, seconds) = (limits.legal_height(height), self.settings[Param::Hold]);
        if seconds == 0.0 && self.hold.is_idle() {
            return height;
        }
        self.hold.cap(limits.tallest());
        self.hold.peak(height, time, dt, seconds)
    }

    /// Smooth: the height first, because the pan must allow for how it is changing.
    #[inline]
    pub(super) fn follow(&mut self, sight: Sight, scene: &Scene, time: f64, dt: f64) {
        let (Sight { limits, survey, lag }, still, fading) =
            (sight, self.goal.pose, self.fading.at(time));
        let held = self.held_height(sight, still.height + fading.height, time, dt);
        let (settings, view) = (&self.settings, self.pose());

        // Anticipation uses velocities, which jump. Only a part that lags can take that.
        let needed = if lag.zoom > 0.0 { anticipate::height(&survey.kept, limits) } else { 0.0 };

        let height =
            limits.legal_height(greater(held, limits.resting_height(needed) + fading.height));
        self.smoother.follow(Part::Height, height, settings, dt);

        let prospect = anticipate::Prospect { survey, still, fading };
        let pan = |axis: Part, lag: f64| {
            let (height, lens) = (self.smoother.height_for_pan(axis, settings), &limits.lens);
            let (center, anticipation) =
                (still.center + fading.center, lesser(lag / FULLY_ANTICIPATED_LAG, 1.0));
            let partly = |from: DVec2, to: DVec2| from + (to - from) * anticipation;
            let inside = lens.centers_inside(limits.bounds, height);
            let ahead =
                if lag > 0.0 { anticipate::center(&prospect, height, limits) } else { center };
            let Some(outline) = &scene.outline else {
                return inside.nearest(partly(center, ahead));
            };

            // Neither padding nor a goal that has run on may leave the view caught on a corner.
            let size = lens.footprint(height);
            let early = ahead + lens.turn.to_world(survey.stride());
            let mut center = partly(center, ahead + outline.detour(early, size));
            // A sequence's own move keeps to its course.
            if !self.take.scripted {
                center += outline.waiting(center, scene.walls.seed, size);
            }
            center = inside.nearest(center);
            // The walls change as the view rounds a corner, which also takes a pan that lags.
            partly(center, scene.walls.nearest(center, height, lens).unwrap_or(center))
        };
        let mut center = pan(Part::X, lag.pan.x);
        if lag.pan.x != lag.pan.y {
            center.y = pan(Part::Y, lag.pan.y).y;
        }
        if let Some(limiter) = &mut self.limiter {
            let showing = |at| limits.nearest_showing(survey.held.whole.region(), at, view.height);
            center = limiter.follow(center, settings, showing, dt);
        }
        self.smoother.follow(Part::X, center.x, settings, dt);
        self.smoother.follow(Part::Y, center.y, settings, dt);
        if dt > 0.0 {
            self.drift = (self.pose().center - view.center) / dt;
        }
    }
}
