use super::{ActiveShot, Turning};
use crate::{
    camera::{
        context::{Context, Feedback},
        resume::SavedShot,
        unroll::Unrolled,
    },
    geometry::Pose,
};

impl ActiveShot {
    pub(crate) fn save(&self) -> SavedShot {
        SavedShot {
            selection: self.selection.clone(),
            pose: self.pose(),
            velocity: Pose { center: self.drift, ..self.smoother.velocity(&self.settings) },
            goal: self.smoother.goals(),
            faces_left: self.framer.faces_left(),
            travel: self.travel.clone(),
            easing: self.tuning.easing.clone(),
        }
    }

    /// The next step fades in whatever its own goal differs by from the saved one.
    pub(crate) fn resume(&mut self, saved: SavedShot, context: &Context, view: &Feedback) {
        let SavedShot { pose, velocity, goal, .. } = saved;
        self.smoother.rest_at(pose, &self.settings);
        self.smoother.set_velocity(velocity, &self.settings);
        self.turning = Turning::new(goal.rotation, self.turning.origin);
        self.framer.resume(goal.center, saved.faces_left);
        (self.goal.pose, self.drift, self.looking) = (goal, velocity.center, true);
        (self.travel, self.tuning.easing) = (saved.travel, saved.easing);

        self.cast(context);
        let unrolled = Unrolled::for_shot(self, pose, context);
        let context = &Context {
            tracks: unrolled.as_ref().map_or(context.tracks, |it| &it.tracks),
            ..*context
        };
        self.follow_zone(context);
        self.end_step(context.clock().now);
        self.find_limits(context, 1.0);
        self.survey(context, 1.0);
        self.choose_cell(context, view);
    }
}
