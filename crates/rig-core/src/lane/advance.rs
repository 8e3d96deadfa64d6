//! One step of a lane.
//!
//! Each step begins by working out the goal at the step's *start* afresh, from the last positions
//! but this step's cast. Wherever that differs from the goal that the last step ended on, something
//! was decided: a join, a loss, a teleport, a new leader. The difference is faded in, so the goal
//! itself never jumps, whatever the cause and whatever the smoother.

use glam::DVec2;

use super::{
    Lane, Outlook,
    sight::{Sight, Step},
};
use crate::{
    Blend,
    geometry::Pose,
    scene::Scene,
    setup::{Dial, ZoomBy},
    smooth::{Governor, Part},
    track::Track,
};

impl Lane {
    /// Takes the step for which the `outlook` has been settled and narrowed.
    #[inline]
    pub(crate) fn advance(&mut self, tracks: &[Track], scene: &Scene, outlook: &mut Outlook) {
        if outlook.fixed_for.is_some() {
            outlook.ends[0].finish(0.0, scene, &self.recipe, &outlook.terms);
            outlook.ends[1].finish(1.0, scene, &self.recipe, &outlook.terms);
        }
        let step = Step { tracks, scene, outlook };
        if self.fresh {
            self.enter(step);
        } else {
            self.restart(step);
            let stretches = self.stretches(tracks.len(), scene.dt);
            let dt = scene.dt / stretches as f64;
            for stretch in 1..=stretches {
                let is_last = stretch == stretches;
                let fraction = if is_last { 1.0 } else { stretch as f64 / stretches as f64 };
                self.look(step, fraction, dt, |lane, sight| {
                    lane.aim(sight, scene, dt);
                    lane.follow(sight, scene, scene.time_at(fraction), dt);
                    if is_last && lane.recipe.decides() {
                        lane.fade_in(sight, scene, scene.fade);
                    }
                });
            }
        }
        let end = &outlook.ends[1];
        let is_plain = outlook.fixed_for.is_some()
            && !end.framed.is_empty()
            && self.framer.is_plain(&self.recipe);
        outlook.aimed_at = is_plain.then(|| end.gist());
        self.fading.prune(scene.now);
        self.tuning.end(scene.now);
    }

    /// A long step is cut into stretches, since a goal that meets a limit does not move in a straight
    /// line. Zoom triggers, holds, scrolls and speed limits need shorter ones, because they keep any
    /// error that they make.
    #[inline]
    fn stretches(&self, subjects: usize, dt: f64) -> usize {
        let keeps_errors = self.recipe.zoom == ZoomBy::Triggers
            || self.recipe[Dial::Hold] > 0.0
            || self.recipe.scrolls != [false; 2]
            || self.governor.is_some();
        // A round `dt` must not fall on the line between two counts, where its last bit would show.
        let more = dt * if keeps_errors { 200.0 } else { 50.0 } - 1e-3;
        if more < 1.0 {
            return 1;
        }
        // More stretches in a slow frame must not make the next frame slower still.
        (8192 / (subjects + 1)).clamp(1, (more as usize).min(63) + 1)
    }

    /// Works out the step's starting goal afresh, and fades in whatever has been decided.
    #[inline]
    fn restart(&mut self, step: Step) {
        let scene = step.scene;
        let fade = if self.is_retuned() { self.take_changes(step) } else { scene.fade };
        self.look(step, 0.0, 0.0, |lane, sight| {
            // From the same survey it would only find the same goal.
            if step.outlook.aimed_at != Some(sight.survey.gist()) {
                lane.fade_in(sight, scene, fade);
            }
            lane.govern(scene);
            lane.follow(sight, scene, scene.then, 0.0);
        });
    }

    /// Allows for each change of settings since the last step, and gives the blend of the newest.
    fn take_changes(&mut self, step: Step) -> Blend {
        let (scene, mut fade, mut first) = (step.scene, step.scene.fade, None);
        // What the subjects did is found under the oldest settings, and fades as it always does.
        // Then each change of settings is found in turn, and fades over its own time.
        while let Some((mut old, blend)) = self.tuning.take_change() {
            core::mem::swap(&mut self.recipe, &mut old);
            let ((limits, survey), lag) = (&self.see(step, 0.0), self.smoother.lag(&self.recipe));
            self.fade_in(Sight { limits, survey, lag }, scene, fade);
            // The old limits may have been holding a fade back, and the new ones may not.
            let faded = self.goal.pose + self.fading.at(scene.then);
            self.fading.add(limits.legal(faded) - faded, scene.now, scene.fade);
            core::mem::swap(&mut self.recipe, &mut old);
            first.get_or_insert(old);
            fade = blend;
        }
        if let Some(first) = first {
            self.seek(scene.then);
            self.smoother.retune(&first, &self.recipe, self.recipe.heights(scene.shape.x));
        }
        fade
    }

    /// Fits the governor when a limit on the pan is set, and takes it off when none is.
    #[inline]
    fn govern(&mut self, scene: &Scene) {
        if self.recipe.pair(Dial::MaxSpeed, Dial::MaxAcceleration).is_finite_mask().any() {
            let goal = DVec2::new(self.smoother.goal(Part::X), self.smoother.goal(Part::Y));
            self.governor.get_or_insert(Governor::new(goal, self.drift));
        } else if let Some(governor) = self.governor.take() {
            self.fading.add(
                Pose { center: governor.position - governor.goal, ..Pose::ZERO },
                scene.now,
                scene.fade,
            );
        }
    }

    #[inline]
    fn fade_in(&mut self, sight: Sight, scene: &Scene, fade: Blend) {
        let (last, was_looking) = (self.goal.pose, self.looking);
        self.aim(sight, scene, 0.0);
        if was_looking && !self.looking {
            // With nobody left it coasts to rest, and does not go on to where they were leading it.
            self.goal.pose = self.smoother.heading();
            return self.fading.clear();
        }
        self.fading.add(Pose { rotation: 0.0, ..last - self.goal.pose }, scene.now, fade);
    }
}
