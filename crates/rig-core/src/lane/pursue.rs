//! One instant of a lane: finding the goal, and closing on it.

use glam::DVec2;

use super::{Lane, sight::Sight};
use crate::{
    confine::{self, anticipate},
    frame::Moment,
    geometry::{Pose, greater, lesser},
    scene::Scene,
    setup::Dial,
    smooth::Part,
};

/// Below this many seconds of lag, anticipation dwindles, so that easing a rate to zero does not
/// end in a jump.
const FULLY_ANTICIPATED_LAG: f64 = 0.05;

impl Lane {
    /// Frame and confine.
    #[inline]
    pub(super) fn aim(&mut self, Sight { limits, survey, .. }: Sight, scene: &Scene, dt: f64) {
        let view = self.pose();
        let last = Pose { rotation: view.rotation, ..self.goal.pose };
        let screen = (!self.fresh).then_some(view.center + self.drift * dt);
        // A wish that goes on from the last goal must not take the same detour twice.
        let direct = Pose { center: last.center - self.goal.detour, ..last };
        let moment =
            Moment { scene, recipe: &self.recipe, limits, survey, dt, last: direct, screen };
        let wish = self.framer.wish(&moment);
        self.looking = wish.is_some();
        self.goal = confine::goal(wish, last, &survey.kept, limits, scene.outline.as_deref());
        self.followed = survey.position.mean().map(|mean| limits.lens.turn.to_world(mean));
    }

    /// Smooth: the height first, because the pan must allow for how it is changing.
    #[inline]
    pub(super) fn follow(
        &mut self,
        Sight { limits, survey, lag }: Sight,
        scene: &Scene,
        time: f64,
        dt: f64,
    ) {
        let (recipe, still, fading) = (&self.recipe, self.goal.pose, self.fading.at(time));
        let kept = &survey.kept;

        // Anticipation uses velocities, which jump. Only a part that lags can take that.
        let needed = if lag.zoom > 0.0 { anticipate::height(kept, limits) } else { 0.0 };
        let mut held = limits.legal_height(still.height + fading.height);
        if recipe[Dial::Hold] > 0.0 || !self.hold.is_idle() {
            self.hold.cap(limits.tallest());
            held = self.hold.peak(held, time, dt, recipe[Dial::Hold]);
        }
        let height =
            limits.legal_height(greater(held, limits.resting_height(needed) + fading.height));
        self.smoother.follow(Part::Height, height, recipe, dt);

        let is_fading = !self.fading.is_idle() && fading != Pose::ZERO;
        let prospect = anticipate::Prospect { survey, still, fading, is_fading };
        let pan = |axis: Part, lag: f64| {
            let height = self.smoother.height_for_pan(axis, recipe);
            let (mut center, anticipation) =
                (still.center + fading.center, lesser(lag / FULLY_ANTICIPATED_LAG, 1.0));
            if lag > 0.0 {
                center += (anticipate::center(&prospect, height, limits) - center) * anticipation;
            }
            center = limits.lens.centers_inside(limits.bounds, height).nearest(center);
            if scene.walls.is_empty() {
                return center;
            }
            // The walls change as the view rounds a corner, which also takes a pan that lags.
            center
                + scene
                    .walls
                    .nearest(center, height, &limits.lens)
                    .map_or(DVec2::ZERO, |clear| clear - center)
                    * anticipation
        };
        let mut center = pan(Part::X, lag.pan.x);
        if lag.pan.x != lag.pan.y {
            center.y = pan(Part::Y, lag.pan.y).y;
        }
        if let Some(governor) = &mut self.governor {
            center =
                governor.follow(center, recipe[Dial::MaxSpeed], recipe[Dial::MaxAcceleration], dt);
        }
        let before = self.pose().center;
        self.smoother.follow(Part::X, center.x, recipe, dt);
        self.smoother.follow(Part::Y, center.y, recipe, dt);
        if dt > 0.0 {
            self.drift = (self.pose().center - before) / dt;
        }
    }
}
