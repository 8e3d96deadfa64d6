//! The dead zone: the view stays put, scrolls or drifts until the aim pushes on one of its sides.

use glam::DVec2;

use super::Moment;
use crate::{
    geometry::Region,
    setup::{Param, ResolvedShot},
    smooth::{Damper, Pace},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct DeadZone {
    /// The last aim, in world axes.
    pub aim: DVec2,
    /// What that left in the middle of the view.
    pub middle: DVec2,
    /// The part of the aim that was owed to offsets, once there has been one.
    pub peek: Option<DVec2>,
    /// Seconds for which the subjects have been grounded, or else still, on each axis.
    still_for: DVec2,
}

impl DeadZone {
    /// Whether it leaves the aim alone.
    #[inline]
    pub(super) fn is_shut(settings: &ResolvedShot) -> bool {
        Param::DEAD_ZONE.iter().map(|param| settings[*param]).sum::<f64>() == 0.0
            && settings.scrolls == [false; 2]
    }

    /// What to put in the middle of the view, in view axes, with the subjects' `aim` where it is.
    /// A change in the `peek`, which is in world axes, moves the view by all of it.
    #[inline]
    pub(super) fn middle(
        &mut self,
        moment: &Moment,
        (aim, peek): (DVec2, DVec2),
        freedom: DVec2,
        height: f64,
    ) -> DVec2 {
        let peeked = peek - self.peek.replace(peek).unwrap_or(peek);
        let middle = if Self::is_shut(moment.settings) || moment.screen.is_none() {
            aim
        } else {
            self.shift(peeked);
            self.pushed(moment, aim, freedom, height)
        };
        [self.aim, self.middle] =
            [aim, middle].map(|point| moment.limits.lens.turn.to_world(point));
        middle
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        (self.aim, self.middle) = (self.aim + by, self.middle + by);
    }

    fn pushed(&mut self, moment: &Moment, aim: DVec2, freedom: DVec2, height: f64) -> DVec2 {
        let Moment { context, settings, limits, dt, last, .. } = *moment;
        let (lens, mut sides) =
            (&limits.lens, settings.sides(Param::DEAD_ZONE, context.config.setup.y_axis));
        let [last_aim, middle] = [self.aim, self.middle].map(|point| lens.turn.to_view(point));
        // A scroll goes on from the last goal, so it does not run ahead while something holds it back.
        // Turned, a wall would deflect it a little further each time.
        let resumed = if lens.turn.is_upright() {
            last.center + lens.clear_part(last.height).center()
        } else {
            middle
        };
        let mut middle = DVec2::select(settings.scrolls.into(), resumed, middle)
            + settings.pair(Param::ScrollX, Param::ScrollY) * dt * context.clock().time_scale;

        let speed = lens.turn.to_view(moment.survey.velocity.mean().unwrap_or_default()).abs();
        let (half_life, after) =
            (settings.pair(Param::RecenterX, Param::RecenterY), settings[Param::RecenterAfter]);
        let grounded = moment.readings.grounded;
        for axis in 0..2 {
            let is_settled = grounded.unwrap_or(speed[axis] < 0.1 * context.config.unit());
            self.still_for[axis] = if is_settled { self.still_for[axis] + dt } else { 0.0 };
            let drifts = self.still_for[axis] >= after && grounded != Some(false);
            if half_life[axis].is_finite() && drifts && dt > 0.0 {
                let mut drift = Damper { goal: last_aim[axis], ..Damper::at(middle[axis]) };
                drift.chase(aim[axis], Pace::lerp(half_life[axis]), dt);
                middle[axis] = drift.value;
            }
            if settings.scrolls[axis] && sides.total()[axis] == 0.0 {
                (sides.min[axis], sides.max[axis]) = (f64::INFINITY, f64::INFINITY);
            } else if !settings.scrolls[axis] {
                for side in [&mut sides.min[axis], &mut sides.max[axis]] {
                    *side = if freedom[axis] > 0.0 { *side * freedom[axis] } else { 0.0 };
                }
            }
        }
        let reach = sides.scaled(lens.shape * height / 2.0);
        Region { min: aim - reach.max, max: aim + reach.min }.nearest(middle)
    }
}
