//! A lane's first step. It starts on its goal, unless it carries on from the lane before.

use alloc::boxed::Box;

use glam::DVec2;

use super::{Lane, sight::Step};
use crate::{
    geometry::Pose,
    scene::Scene,
    setup::{AimBy, Dial},
    smooth::{Hold, Smoother},
};

/// What a lane keeps for its first step when it follows the same subjects as the one before.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Legacy {
    /// How that lane's pan trailed its goal, if the two smooth alike.
    trail: Option<Box<Smoother>>,
}

impl Lane {
    /// Takes over from `elder`, so that a zone which changes only the zoom changes only the zoom. Any
    /// lane knows which way the subjects face. One that follows the same subjects in the same way also
    /// keeps its place in a dead zone or a scroll, its hold, and its lag.
    pub(crate) fn succeed(&mut self, elder: &Self, scene: &Scene) {
        self.framer.face_as(&elder.framer);
        let (own, old) = (&self.recipe, &elder.recipe);
        let follows = |lane: &Self| {
            !lane.take.scripted && !matches!(lane.recipe.aim, AimBy::Point | AimBy::Zone)
        };
        let is_alike =
            (&own.subjects, own.aim, own.carrier) == (&old.subjects, old.aim, old.carrier);
        if !(is_alike && follows(self) && follows(elder) && elder.looking && !elder.fresh) {
            return;
        }
        let lag = |lane: &Self| (lane.recipe.smooth, lane.smoother.lag(&lane.recipe).pan);
        let trail = (lag(self) == lag(elder)).then(|| {
            let mut trail = Box::new(elder.smoother.clone());
            trail.shift(-(elder.goal.pose + elder.fading.at(scene.then)).center);
            trail
        });
        if own[Dial::Hold] > 0.0 {
            self.hold.clone_from(&elder.hold);
        }
        self.framer.clone_from(&elder.framer);
        (self.goal, self.drift, self.legacy) = (elder.goal, elder.drift, Some(Legacy { trail }));
    }

    /// Starts again on the goal, with nothing left of its motion.
    pub(crate) fn cut(&mut self) {
        (self.fresh, self.legacy) = (true, None);
        self.goal.pose.height = 0.0;
    }

    pub(super) fn enter(&mut self, step: Step) {
        let (scene, last, hold) = (step.scene, self.pose(), self.recipe[Dial::Hold]);
        self.tuning.forget_changes();
        self.fading.clear();
        self.governor = None;
        if self.legacy.is_none() {
            (self.hold, self.drift) = (Hold::default(), DVec2::ZERO);
        }
        self.smoother
            .rest_at(Pose { rotation: self.rotation_goal(scene, scene.now), ..last }, &self.recipe);
        self.look(step, 1.0, 0.0, |lane, sight| {
            if sight.survey.framed.is_empty() {
                lane.goal.pose = last;
            }
            lane.aim(sight, scene, 0.0);
            let mut start = lane.goal.pose;
            if lane.legacy.is_some() {
                // What it took over was as of the start of this step.
                lane.aim(sight, scene, scene.dt);
                start = Pose {
                    height: lane.held_height(sight, lane.goal.pose.height, scene.now, 0.0),
                    ..lane.goal.pose
                };
            }
            lane.smoother.rest_at(start, &lane.recipe);
            if let Some(mut trail) = lane.legacy.take().and_then(|legacy| legacy.trail) {
                trail.shift(start.center);
                let behind = Pose { center: trail.pose().center, ..start };
                if sight.limits.legal(behind) == behind {
                    lane.smoother.take_pan(*trail);
                }
            }
        });
        self.smoother.reserve(&self.recipe);
        self.hold.reserve(hold);
        self.fresh = false;
    }
}
