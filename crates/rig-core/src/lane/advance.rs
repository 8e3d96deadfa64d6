//! One step of a lane.
//!
//! Each step begins by working out the goal at the step's *start* afresh, from the last positions
//! but this step's cast. Wherever that differs from the goal that the last step ended on, something
//! was decided: a join, a loss, a teleport, a new leader. The difference is faded in, so the goal
//! itself never jumps, whatever the cause and whatever the smoother.

use glam::DVec2;

use super::{Lane, Outlook, pursue::Sight};
use crate::{
    Blend,
    confine::Limits,
    frame::{Survey, Terms},
    geometry::{Extent, Pose},
    scene::Scene,
    setup::{Dial, ZoomBy},
    smooth::{Governor, Part},
    track::Track,
};

/// What a lane sees during one step.
#[derive(Clone, Copy)]
struct Step<'a> {
    tracks: &'a [Track],
    scene: &'a Scene,
    outlook: &'a Outlook,
}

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
            for stretch in 1..stretches + 1 {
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

    fn enter(&mut self, step: Step) {
        let (scene, last) = (step.scene, self.pose());
        self.tuning.forget_changes();
        self.smoother
            .rest_at(Pose { rotation: self.rotation_goal(scene, scene.now), ..last }, &self.recipe);
        self.look(step, 1.0, 0.0, |lane, sight| {
            if sight.survey.framed.is_empty() {
                lane.goal.pose = last;
            }
            lane.aim(sight, scene, 0.0);
        });
        self.smoother.rest_at(self.goal.pose, &self.recipe);
        self.fading.clear();
        self.governor = None;
        self.smoother.reserve(&self.recipe);
        self.hold.restart(self.recipe[Dial::Hold]);
        (self.drift, self.fresh) = (DVec2::ZERO, false);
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

    /// Moves on by `dt` to a fraction of the way through the step, and acts on what it sees there.
    #[inline(always)]
    fn look(&mut self, step: Step, fraction: f64, dt: f64, act: impl FnOnce(&mut Self, Sight)) {
        let Step { scene, outlook, .. } = step;
        let (mut limits, mut lag) = (&outlook.limits, outlook.lag);
        let (changed, between);
        let survey = match (outlook.fixed_for, fraction) {
            (Some(_), 0.0) => &outlook.ends[0],
            (Some(_), 1.0) => &outlook.ends[1],
            (Some(_), _) => {
                between = self.survey(step, fraction, &outlook.terms);
                &between
            }
            (None, _) => {
                let time = scene.time_at(fraction);
                self.seek(time);
                self.smoother.follow(
                    Part::Rotation,
                    self.rotation_goal(scene, time),
                    &self.recipe,
                    dt,
                );
                changed = self.see(step, fraction);
                (limits, lag) = (&changed.0, self.smoother.lag(&self.recipe));
                &changed.1
            }
        };
        act(self, Sight { limits, survey, lag });
    }

    /// The limits and the subjects under the settings as they stand.
    fn see(&self, step: Step, fraction: f64) -> (Limits, Survey) {
        let Step { scene, .. } = step;
        let limits =
            Limits::new(&self.recipe, scene, self.pose().rotation, self.zone.at(fraction, scene));
        let terms = Terms::new(scene, &self.recipe, &limits, self.smoother.lag(&self.recipe));
        (limits, self.survey(step, fraction, &terms))
    }

    fn survey(
        &self,
        Step { tracks, scene, outlook }: Step,
        fraction: f64,
        terms: &Terms,
    ) -> Survey {
        let mut survey = match (*terms == outlook.terms, fraction as f32) {
            (true, 0.0) => outlook.ends[0],
            (true, 1.0) => outlook.ends[1],
            (_, fraction) => Survey::at(tracks, self.seat, fraction, terms),
        };
        survey.finish(fraction as f32, scene, &self.recipe, terms);
        survey
    }

    /// What it allowed at the end of the last step.
    pub(crate) fn limits(&self, scene: &Scene) -> Limits {
        Limits::new(&self.recipe, scene, self.pose().rotation, self.zone.at(1.0, scene))
    }

    /// What it framed then, in view axes.
    pub(crate) fn framed(&self, tracks: &[Track], scene: &Scene) -> Extent {
        let terms =
            Terms::new(scene, &self.recipe, &self.limits(scene), self.smoother.lag(&self.recipe));
        let mut survey = Survey::at(tracks, self.seat, 1.0, &terms);
        survey.finish(1.0, scene, &self.recipe, &terms);
        survey.framed
    }

    /// Sets the dials that are on the move to their values at `time`.
    #[inline]
    pub(super) fn seek(&mut self, time: f64) {
        self.tuning.seek(&mut self.recipe, time);
        if let Some(travel) = &self.travel {
            [self.recipe[Dial::AimX], self.recipe[Dial::AimY]] = travel.at(time).to_array();
        }
    }

    #[inline]
    pub(super) fn rotation_goal(&self, scene: &Scene, time: f64) -> f64 {
        let rotation = self.recipe[Dial::Rotation];
        if rotation == 0.0 { 0.0 } else { rotation * scene.motion.at(time) }
    }
}
