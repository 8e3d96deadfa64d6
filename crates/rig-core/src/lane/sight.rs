//! What a lane sees at an instant within a step.

use super::{Lane, Outlook};
use crate::{
    confine::Limits,
    frame::{Survey, Terms},
    geometry::Extent,
    scene::Scene,
    setup::Dial,
    smooth::{Lag, Part},
    track::Track,
};

/// Everything that a lane can look at during one step.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub tracks: &'a [Track],
    pub scene: &'a Scene,
    pub outlook: &'a Outlook,
}

/// The subjects and the limits at one instant.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub limits: &'a Limits,
    pub survey: &'a Survey,
    pub lag: Lag,
}

impl Lane {
    /// Moves on by `dt` to a fraction of the way through the step, and acts on what it sees there.
    #[inline(always)]
    pub(super) fn look(
        &mut self,
        step: Step,
        fraction: f64,
        dt: f64,
        act: impl FnOnce(&mut Self, Sight),
    ) {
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
    pub(super) fn see(&self, step: Step, fraction: f64) -> (Limits, Survey) {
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
