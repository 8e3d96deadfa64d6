//! Fitting a blend to the way that it has to go. That is done once, as it starts, so that the blend
//! stays a function of time.

use super::{ActiveShot, Camera, Limits, context::Context};
use crate::{Blend, geometry::Pose};

impl Camera {
    /// Gives a blend to the `next` shot its time, if it has a speed.
    pub(super) fn timed(
        &self,
        next: &ActiveShot,
        blend: Blend,
        time: f64,
        context: &Context,
    ) -> Blend {
        blend.across(|| {
            let end = next.preview(context, &self.keeper.view, time).pose();
            distance(self.whereabouts(time, context), end)
        })
    }

    /// The share of a blend's overshoot that the walls leave room for, at each end. A view that
    /// swung into one would stop dead.
    pub(super) fn swing(
        &self,
        next: &ActiveShot,
        blend: Blend,
        time: f64,
        context: &Context,
    ) -> [f64; 2] {
        let overshoot = blend.overshoot();
        if overshoot == [0.0; 2] {
            return [1.0; 2];
        }
        let [last, next] =
            [self.shot(), next].map(|it| it.preview(context, &self.keeper.view, time));
        let (start, end) = (self.whereabouts(time, context).to_log(), next.pose().to_log());
        [
            room(&last.sample.limits, start, (start - end) * overshoot[0]),
            room(&next.sample.limits, end, (end - start) * overshoot[1]),
        ]
    }
}

/// The greatest of the pan, the change of height, and how far the turn moves the top of the screen.
pub(super) fn distance(from: Pose, to: Pose) -> f64 {
    let change = to - from;
    change.size().max(change.rotation.abs() * from.height / 2.0)
}

/// The share of a step `beyond` a view that stays inside the walls. Heights are logarithms.
fn room(limits: &Limits, view: Pose, beyond: Pose) -> f64 {
    let margin = |share: f64| {
        let pose = (view + beyond * share).to_linear();
        limits.walls.margin(pose, &limits.lens.at(pose.rotation)) / pose.height
    };
    // A view that is against a wall may still swing along it.
    let least = margin(0.0).min(0.0) - 1e-9;
    let halve = |(fits, fails): (f64, f64), _| match fits.midpoint(fails) {
        middle if margin(middle) >= least => (middle, fails),
        middle => (fits, middle),
    };
    if margin(1.0) >= least { 1.0 } else { (0..24).fold((0.0, 1.0), halve).0 }
}
