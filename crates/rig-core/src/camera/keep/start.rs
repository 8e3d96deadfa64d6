//! How the keep stage takes up a cut, a new shot or new rules.

use super::{
    Keeper, Smoothed,
    brake::{self, Brake},
    motion::Motion,
    route::{Route, best_cell},
    watch::Review,
};
use crate::{
    camera::{
        context::{Context, Continuity, Substep},
        limits::Limits,
    },
    geometry::{LEAST_HEIGHT, Pose, Region, greater},
};

impl Keeper {
    /// Starts afresh after a cut, or with some motion left after a teleport.
    pub(crate) fn jump(&mut self, smoothed: &Smoothed, is_moving: bool) {
        if !is_moving {
            (self.brake, self.motion) = (Brake::default(), Motion::default());
        }
        (self.route, self.slack) = (Route::starting_in(smoothed.cell), [0.0; 2]);
        (self.view.pose, self.added, self.acted) = (smoothed.pose, Pose::ZERO, [None; 2]);
        self.lens = smoothed.sample.limits.lens;
        self.watch.hold_all(&smoothed.roles.all);
    }

    /// Lets the view be as far outside a new shot's bounds as it is, until the blend to it ends.
    pub(crate) fn loosen(&mut self, Smoothed { sample, cell, .. }: &Smoothed) {
        let (Pose { center, height, .. }, limits) = (self.view.pose, &sample.limits);
        let reach = center.distance(limits.walls.bounds.nearest(center));
        self.slack[0] =
            reach + 2.0 * greater(height, limits.min_height) * limits.lens.shape.length();
        self.route.cell[1] = cell[1];
        self.motion.change_shot();
        self.watch.has_let_go = true;
    }

    /// Takes up new rules at an instant, without any time passing.
    pub(crate) fn restart(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        fraction: f64,
        continuity: Continuity,
    ) {
        let (limits, now) = (&smoothed.sample.limits, Substep::instant(fraction, context.clock()));
        (self.motion.poses, self.is_at_ease) = ([smoothed.pose; 2], false);
        // The smoothed view may have jumped to less than the offset takes away.
        self.brake.offset.z = greater(self.brake.offset.z, LEAST_HEIGHT - smoothed.pose.height);
        self.take_up(smoothed, 0.0);
        if continuity == Continuity::NewLimits {
            // Otherwise a new screen could crop them, and they would be neither held nor lost.
            self.watch.take_back(&smoothed.roles.all);
            self.view.pose = smoothed.pose + brake::pose(self.brake.offset);
            if limits.space.has_cells() {
                let view = Region::around(
                    self.view.pose.center,
                    self.lens.footprint(self.view.pose.height) / 2.0,
                );
                let space = Limits { space: self.space(limits), ..limits.clone() };
                self.route = Route::starting_in(best_cell(
                    &space,
                    view,
                    self.view.pose.height,
                    &[self.route.cell],
                ));
            }
        }
        self.view.cells = self.route.cells();
        if continuity >= Continuity::NewLimits {
            // The last height is no excuse for being outside the new limits.
            self.view.pose.height = smoothed.pose.height;
        }
        self.watch.has_let_go |= continuity >= Continuity::NewLimits;
        let walls = self.walls(limits);
        let pose = smoothed.pose + brake::pose(self.brake.offset);
        let review =
            if continuity == Continuity::NewSettings { Review::NewRules } else { Review::NewCast };
        // An interrupted blend starts a hair from the last view, which must not free someone at its edge.
        let is_blending = review == Review::NewRules && smoothed.unblended > 0.0;
        let pose = if is_blending { self.view.pose } else { pose };
        self.review(context, smoothed, (&walls, pose), now, review);
        self.measure(context, smoothed, &walls, now);
        self.project(smoothed, &walls, 0.0);
    }

    /// Takes up a saved view, which was moving at `velocity`. Of that, `drift` was the brake's.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        [velocity, drift]: [Pose; 2],
    ) {
        self.motion = Motion::new(smoothed.pose, velocity - drift);
        self.brake.drift = brake::vector(drift);
        self.brake.offset = brake::vector(self.view.pose - smoothed.pose);
        self.lens = smoothed.sample.limits.lens;
        self.loosen(smoothed);
        self.restart(context, smoothed, 1.0, Continuity::NewLimits);
    }
}
