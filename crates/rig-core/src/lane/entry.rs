//! A lane's first step. It starts on its goal, unless it carries on from the lane before.

use glam::DVec2;

use super::{Lane, sight::Step};
use crate::{
    geometry::Pose,
    scene::Scene,
    setup::{AimBy, Dial},
    smooth::Hold,
};

/// What a lane notes for its first step when it follows the same subjects as the one before.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Legacy {
    /// If it has taken over that lane's pan too, the goal that the pan was trailing.
    trailed: Option<DVec2>,
}

impl Lane {
    /// Takes over from `elder`, so that a zone which changes only the zoom changes only the zoom. Any
    /// lane knows which way the subjects face. One that follows the same subjects in the same way also
    /// keeps its place in a dead zone or a scroll, and its hold and its lag if those are set alike.
    pub(crate) fn succeed(&mut self, elder: &Self, scene: &Scene) {
        use Dial::{
            Facing, LookMax, LookSmooth, LookX, LookY, MaxAcceleration, MaxSpeed, MinHeight,
            MinWidth, PanX, PanY, PerSpeed, Window,
        };
        self.framer.face_as(&elder.framer);
        let (own, old) = (&self.recipe, &elder.recipe);
        let agree = |dials: &[Dial]| dials.iter().all(|dial| own[*dial] == old[*dial]);
        let is_heir = (&own.subjects, own.aim, own.carrier)
            == (&old.subjects, old.aim, old.carrier)
            && !matches!(own.aim, AimBy::Point | AimBy::Zone)
            && agree(&[LookX, LookY, LookMax, LookSmooth, Facing, PerSpeed])
            && !(self.take.scripted || elder.take.scripted)
            && elder.looking
            && !elder.fresh;
        if !is_heir {
            return;
        }
        if own[Dial::Hold] > 0.0 && agree(&[MinHeight, MinWidth]) {
            self.hold.clone_from(&elder.hold);
        }
        let trails =
            own.smooth == old.smooth && agree(&[PanX, PanY, Window, MaxSpeed, MaxAcceleration]);
        if trails {
            self.smoother.clone_from(&elder.smoother);
            (self.governor, self.drift) = (elder.governor, elder.drift);
        }
        self.framer.clone_from(&elder.framer);
        let trailed = trails.then(|| (elder.goal.pose + elder.fading.at(scene.then)).center);
        (self.goal, self.legacy) = (elder.goal, Some(Legacy { trailed }));
    }

    /// Starts again on the goal, with nothing left of its motion.
    pub(crate) fn cut(&mut self) {
        (self.fresh, self.legacy) = (true, None);
        self.goal.pose.height = 0.0;
    }

    pub(super) fn enter(&mut self, step: Step) {
        let (scene, last) = (step.scene, self.pose());
        let trailed = self.legacy.and_then(|legacy| legacy.trailed);
        let trail = trailed.map(|goal| (goal, self.smoother.clone(), self.governor, self.drift));
        self.tuning.forget_changes();
        self.smoother
            .rest_at(Pose { rotation: self.rotation_goal(scene, scene.now), ..last }, &self.recipe);
        match self.legacy {
            Some(_) => self.rebase(step),
            None => self.hold = Hold::default(),
        }
        self.look(step, 1.0, 0.0, |lane, sight| {
            if sight.survey.framed.is_empty() {
                lane.goal.pose = last;
            }
            lane.aim(sight, scene, if lane.legacy.is_some() { scene.dt } else { 0.0 });
            let mut start = lane.goal.pose;
            if !lane.hold.is_idle() {
                start.height = lane.held_height(sight, start.height, scene.now, 0.0);
            }
            lane.smoother.rest_at(start, &lane.recipe);
            (lane.governor, lane.drift) = (None, DVec2::ZERO);

            let Some((trailed, mut pan, governor, drift)) = trail else { return };
            pan.shift(start.center - trailed);
            let behind = Pose { center: pan.pose().center, ..start };
            if sight.limits.legal(behind) == behind {
                lane.smoother.take_pan(pan);
                (lane.governor, lane.drift) = (governor, drift);
                lane.governor
                    .iter_mut()
                    .for_each(|governor| governor.shift(start.center - trailed));
            }
        });
        self.fading.clear();
        self.smoother.reserve(&self.recipe);
        self.hold.reserve(self.recipe[Dial::Hold]);
        (self.fresh, self.legacy) = (false, None);
    }

    /// A place in a dead zone or a scroll is kept from the aim. So wherever new settings or a teleport
    /// have moved that, as of the start of this step, it moves too.
    fn rebase(&mut self, step: Step) {
        self.look(step, 0.0, 0.0, |lane, sight| {
            let (framer, goal) = (lane.framer.clone(), lane.goal);
            lane.aim(sight, step.scene, 0.0);
            let moved = lane.framer.aimed() - framer.aimed();
            (lane.framer, lane.goal) = (framer, goal);
            lane.framer.shift(moved);
            lane.goal.pose.center += moved;
            lane.aim(sight, step.scene, 0.0);
        });
    }
}
