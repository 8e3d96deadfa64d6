//! The dead zone: the view stays put, scrolls or drifts until the aim pushes on one of its sides.

use glam::DVec2;

use super::Moment;
use crate::{
    geometry::Region,
    setup::{Dial, Recipe},
    smooth::{Chaser, Pace},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Window {
    /// The last aim, and what it left in the middle of the view, in world axes.
    pub last: [DVec2; 2],
    /// Seconds for which the subjects have been still on each axis.
    still_for: DVec2,
}

impl Window {
    /// Whether it leaves the aim alone.
    #[inline]
    pub(super) fn is_shut(recipe: &Recipe) -> bool {
        Dial::DEAD_ZONE.iter().map(|dial| recipe[*dial]).sum::<f64>() == 0.0
            && recipe.scrolls == [false; 2]
    }

    /// What to put in the middle of the view, in view axes, with the subjects' `aim` where it is.
    #[inline]
    pub(super) fn middle(
        &mut self,
        moment: &Moment,
        aim: DVec2,
        freedom: DVec2,
        height: f64,
    ) -> DVec2 {
        let middle = if Self::is_shut(moment.recipe) || moment.screen.is_none() {
            aim
        } else {
            self.pushed(moment, aim, freedom, height)
        };
        self.last = [aim, middle].map(|point| moment.limits.lens.turn.to_world(point));
        middle
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.last = self.last.map(|point| point + by);
    }

    fn pushed(&mut self, moment: &Moment, aim: DVec2, freedom: DVec2, height: f64) -> DVec2 {
        let Moment { scene, recipe, limits, dt, last, .. } = *moment;
        let (lens, mut sides) = (&limits.lens, recipe.sides(Dial::DEAD_ZONE, scene.y_axis));
        let [last_aim, middle] = self.last.map(|point| lens.turn.to_view(point));
        // A scroll goes on from the last goal, so it does not run ahead while something holds it back.
        // Turned, a wall would deflect it a little further each time.
        let resumed = if lens.turn.is_upright() {
            last.center + lens.clear_part(last.height).center()
        } else {
            middle
        };
        let mut middle = DVec2::select(recipe.scrolls.into(), resumed, middle)
            + recipe.pair(Dial::ScrollX, Dial::ScrollY) * dt * scene.time_scale;

        let speed = lens.turn.to_view(moment.survey.velocity.mean().unwrap_or_default()).abs();
        let (half_life, after) =
            (recipe.pair(Dial::RecenterX, Dial::RecenterY), recipe[Dial::RecenterAfter]);
        for axis in 0..2 {
            self.still_for[axis] =
                if speed[axis] < 0.1 * scene.unit { self.still_for[axis] + dt } else { 0.0 };
            if half_life[axis].is_finite() && self.still_for[axis] >= after && dt > 0.0 {
                let mut drift = Chaser { goal: last_aim[axis], ..Chaser::at(middle[axis]) };
                drift.chase(aim[axis], Pace::lerp(half_life[axis]), dt);
                middle[axis] = drift.value;
            }
            if recipe.scrolls[axis] && sides.total()[axis] == 0.0 {
                (sides.min[axis], sides.max[axis]) = (f64::INFINITY, f64::INFINITY);
            } else if !recipe.scrolls[axis] {
                for side in [&mut sides.min[axis], &mut sides.max[axis]] {
                    *side = if freedom[axis] > 0.0 { *side * freedom[axis] } else { 0.0 };
                }
            }
        }
        let reach = sides.scaled(lens.shape * height / 2.0);
        Region { min: aim - reach.max, max: aim + reach.min }.nearest(middle)
    }
}
