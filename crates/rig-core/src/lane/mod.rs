//! A lane is one live shot. It runs the frame, confine and smooth stages, and keeps their state.

mod advance;
mod course;
mod entry;
mod outlook;
mod pursue;
mod sight;
mod tuning;

use alloc::sync::Arc;

use glam::DVec2;

use course::{Travel, ZoneCourse};
use entry::Legacy;
pub(crate) use outlook::Outlook;
use tuning::Tuning;

use crate::{
    Blend, Limit,
    choose::Take,
    confine::Goal,
    frame::Framer,
    geometry::{Pose, Region, Spline},
    scene::Scene,
    setup::{Dial, Recipe},
    smooth::{Glide, Governor, Hold, Part, Smoother},
    track::Tracker,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lane {
    pub take: Take,
    /// Which of each track's roles is this lane's.
    pub seat: usize,
    pub recipe: Recipe,
    /// The goal if every subject stood still and every fade were over.
    pub goal: Goal,
    /// It has not been stepped, and will start on its goal.
    pub fresh: bool,
    legacy: Option<Legacy>,
    pub travel: Option<Travel>,
    zone: ZoneCourse,
    recast: bool,

    /// The mean position of its subjects, if it has any.
    pub followed: Option<DVec2>,
    /// It has something to look at.
    looking: bool,
    tuning: Tuning,
    framer: Framer,
    fading: Glide<Pose>,
    hold: Hold,
    governor: Option<Governor>,
    smoother: Smoother,
    /// The centre's velocity over the last stretch.
    drift: DVec2,
}

impl Lane {
    /// With nothing to look at, the lane stays at `pose`.
    pub(crate) fn new(take: Take, seat: usize, recipe: Recipe, pose: Pose) -> Self {
        let mut lane = Self {
            take,
            seat,
            travel: None,
            zone: ZoneCourse::default(),
            recipe,
            goal: Goal { pose, ..Goal::default() },
            fresh: true,
            legacy: None,
            recast: true,

            looking: false,
            followed: None,
            tuning: Tuning::default(),
            framer: Framer::default(),
            fading: Glide::default(),
            hold: Hold::default(),
            governor: None,
            smoother: Smoother::default(),
            drift: DVec2::ZERO,
        };
        lane.smoother.rest_at(pose, &lane.recipe);
        lane
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        self.smoother.pose()
    }

    /// The point that last pushed its dead zone.
    pub(crate) fn aimed(&self) -> DVec2 {
        self.framer.aimed()
    }

    /// The best view that it can come to. Turned at a wall, that may fall short of the goal.
    pub(crate) fn destination(&self) -> Pose {
        if self.goal.pose.rotation == 0.0 || !self.fading.is_idle() {
            return self.goal.pose;
        }
        let center = DVec2::new(self.smoother.goal(Part::X), self.smoother.goal(Part::Y));
        if self.goal.limit == Some(Limit::Bounds) {
            Pose { center, ..self.goal.pose }
        } else {
            self.goal.pose
        }
    }

    /// Changes to `recipe`, starting now.
    pub(crate) fn retune(&mut self, recipe: Recipe, blend: Blend, scene: &Scene) {
        self.ease_to(recipe, if self.fresh { Blend::AT_ONCE } else { blend }, scene.now, scene);
    }

    /// Changes to `recipe`, starting at `time`, even if the lane is only starting itself.
    pub(crate) fn ease_to(&mut self, mut recipe: Recipe, blend: Blend, time: f64, scene: &Scene) {
        if self.travel.is_some() {
            [Dial::AimX, Dial::AimY].into_iter().for_each(|dial| recipe[dial] = self.recipe[dial]);
        }
        self.recast |= recipe.subjects != self.recipe.subjects || recipe.keep != self.recipe.keep;
        let view = Pose { height: self.smoother.goal(Part::Height), ..self.pose() };
        self.tuning.change(
            &mut self.recipe,
            recipe,
            (blend, time),
            (view, self.drift * blend.seconds()),
            scene,
        );
    }

    /// The value that a dial has, or is easing to.
    pub(crate) fn target(&self, dial: Dial) -> f64 {
        self.tuning.target(dial).unwrap_or(self.recipe[dial])
    }

    /// Takes the aim along `path`.
    pub(crate) fn travel(&mut self, path: Spline, blend: Blend, start: f64) {
        self.travel = Some(Travel { path, blend, start });
    }

    #[inline]
    pub(crate) fn follow_zone(&mut self, region: Option<Region>, scene: &Scene) {
        self.zone.move_to(region, scene, self.fresh);
    }

    /// Where its goal is at `time`, with the subjects where they are now.
    pub(crate) fn preview(&self, tracker: &Tracker, scene: &Scene, time: f64) -> Pose {
        let (mut lane, mut tracker, scene) =
            (self.clone(), tracker.clone(), Scene { now: time, ..scene.clone() });
        let outlook = &mut Outlook::default();
        lane.fresh = true;
        lane.select(&mut tracker);
        lane.settle(&mut tracker, &scene, outlook);
        lane.narrow(&mut tracker, &scene, outlook, false);
        lane.advance(&tracker.tracks, &scene, outlook);
        lane.pose()
    }

    /// Whether its settings have changed since the last step.
    pub(crate) fn is_retuned(&self) -> bool {
        self.tuning.is_changed()
    }

    /// Takes over as much of a push as its smoother can undo by itself, and gives the rest.
    pub(crate) fn absorb(&mut self, push: Pose) -> Pose {
        if self.is_retuned() { push } else { self.smoother.absorb(push, &self.recipe) }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.recipe.shift(by);
        self.tuning.shift(by);
        self.zone.shift(by);
        self.travel.iter_mut().for_each(|travel| travel.path.shift(by));
        self.take.own.iter_mut().for_each(|own| Arc::make_mut(own).shift(by.as_vec2()));
        self.smoother.shift(by);
        self.framer.shift(by);
        self.governor.iter_mut().for_each(|governor| governor.shift(by));
        self.goal.pose.center += by;
    }
}
