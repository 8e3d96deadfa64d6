//! One playing of a scenario.

use std::{fmt, path::PathBuf, sync::Arc};

use rig_core::{Call, EventKind, Name, Rect, Vec2};
use rig_formats::{Playback, Trace, Verdict};
use rig_lua::{
    Policy,
    host::{self, Script},
};

use super::{
    Scenario,
    actors::Actors,
    plan::Plan,
    reference_path,
    script::{ScriptRunner, Turn},
};
use crate::{
    Backdrop, Case, Failure, Fps, Frame, Metrics, Picture, Result,
    expect::Checker,
    fps::{INSTANT, MOST_FRAMES, Times},
    harness::Harness,
    metrics::Measurer,
};

/// How long a scenario with no `duration` or trace may go on, in seconds.
const PATIENCE: f64 = 600.0;

/// A scenario being played, frame by frame. See [`Scenario::start`].
pub struct Take {
    script: Arc<Script>,
    policy: Policy,
    harness: Harness,
    actors: Actors,
    playback: Option<Playback>,
    runner: Option<ScriptRunner>,
    measurer: Measurer,
    checker: Checker,
    times: Times,
    /// The last frame's time.
    time: Option<f64>,
    /// When it ends, unless that is once nothing is left to happen.
    end: Option<f64>,
    files: Vec<PathBuf>,
    trace: Option<Trace>,
    backdrop: Option<(PathBuf, Option<Rect>)>,
    sprites: Vec<(Name, PathBuf)>,
}

/// How a [`Take`] went.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was measured over all of it.
    pub metrics: Metrics,
    /// What went wrong, earliest first. It passed if nothing did.
    pub failures: Vec<Failure>,
    /// As [`Take::warnings`]. They fail nothing, but may explain a failure.
    pub warnings: Vec<String>,
    /// How it compared with the game, if it played a recording at its own frames. This fails nothing.
    pub replay: Option<Verdict>,
}

impl Take {
    /// One that gives a reference path compares its path with no other.
    pub(super) fn new(
        scenario: &Scenario,
        case: &Case,
        (script, plan): (Arc<Script>, Plan),
        is_reference: bool,
    ) -> Result<Self> {
        let (source, policy) = (&scenario.source, scenario.load_policy(&script, &plan, case)?);
        let trace = plan.trace.as_ref().map(|path| source.beside(path).trace()).transpose()?;
        let start = trace.as_ref().map_or(0.0, Trace::start);
        let end = plan.duration.map(|seconds| start + seconds).or(trace.as_ref().map(Trace::end));
        let last = end.unwrap_or(start + PATIENCE);
        refuse_rate(case.fps, last - start, trace.is_some())?;

        let mut checker = Checker::new(plan.place.clone());
        for expectation in &plan.expectations {
            let expectation = expectation.clone().resolved(|reference| {
                (!is_reference)
                    .then(|| reference_path::path_for(reference, scenario, case))
                    .transpose()
            })?;
            checker.span_checks.extend(expectation.span_checks(start));
        }
        let runner = plan
            .script
            .clone()
            .map(|body| script.run(|lua| ScriptRunner::new(lua, body, plan.place.clone(), start)));
        let mut harness = Harness::new(policy.rig());
        harness.tell(&Call::Resize(case.screen));
        let named = plan.trace.iter().chain(plan.saved_paths());
        Ok(Self {
            files: named.filter_map(|path| source.beside(path).file()).collect(),
            runner: runner.transpose()?,
            script,
            policy,
            harness,
            actors: Actors::new(&plan, start, case.seed)?,
            playback: trace.as_ref().map(Trace::play),
            measurer: Measurer::default(),
            checker,
            times: case.fps.times(start, last, case.seed, trace.as_ref()),
            time: None,
            end,
            trace,
            backdrop: plan.backdrop.map(|(image, area)| (source.beside(&image).path, area)),
            sprites: plan
                .sprites
                .into_iter()
                .map(|(name, it)| (name, source.beside(&it).path))
                .collect(),
        })
    }

    /// Solves the next frame and checks it, unless the scenario is over.
    pub fn step(&mut self) -> Option<Frame<'_>> {
        let time = self.is_going().then(|| self.times.next())??;
        let dt = match self.prepare(time) {
            Ok(dt) => dt,
            Err(error) => {
                self.checker.abandon(&error, time);
                return None;
            }
        };
        let frame = self.harness.step(time, dt, &mut self.policy);
        self.playback.iter_mut().for_each(|playback| playback.compare(frame.rig));
        let turn = Turn::After { frame: &frame, span_checks: &mut self.checker.span_checks };
        if let Some(Err(error)) = self.runner.as_mut().map(|it| it.run(&self.script, time, turn)) {
            self.checker.abandon(&error, time);
        }
        for event in frame.rig.events().iter().filter(|it| it.kind == EventKind::ScriptError) {
            self.checker.policy_failed(&event.name, &frame);
        }
        self.checker.see(&frame, &self.measurer.read(&frame), &self.script);
        Some(frame)
    }

    /// Plays whatever is left into a picture.
    pub(super) fn draw_into(mut self, picture: &mut Picture) {
        picture.set_backdrop(self.backdrop());
        while let Some(time) = self.step().map(|frame| frame.time()) {
            picture.frame_among(time, self.harness.rig(), &self.actors.scenery());
        }
    }

    /// Loads what is drawn behind it: its scenario's image, or else its policy's levels. Its
    /// subjects' sprites come with that.
    pub fn backdrop(&self) -> Backdrop {
        let mut backdrop = match &self.backdrop {
            None => Backdrop::of_policy(&self.policy),
            Some((image, area)) => {
                let area = area.unwrap_or_else(|| self.policy.rig().bounds());
                let mut backdrop = Backdrop::of_image(image, area, self.policy.y_axis());
                backdrop.add_solids_of(&self.policy);
                backdrop
            }
        };
        self.sprites
            .iter()
            .for_each(|(subject, image)| backdrop.add_sprite(subject.clone(), image));
        backdrop
    }

    pub(crate) fn scenery(&self) -> Vec<Vec<Vec2>> {
        self.actors.scenery()
    }

    fn is_going(&self) -> bool {
        let has_more = |time| {
            self.runner.as_ref().is_some_and(|runner| !runner.is_finished)
                || self.actors.is_under_way()
                || self.checker.span_checks.iter().any(|check| check.needs() > time + INSTANT)
        };
        !self.checker.is_abandoned && (self.end.is_some() || self.time.is_none_or(has_more))
    }

    /// Does the game's part of the frame at `time`, and returns its `dt`.
    fn prepare(&mut self, time: f64) -> Result<f64> {
        let mut dt = time - self.time.replace(time).unwrap_or(time);
        let mut calls = Vec::new();
        if let Some(playback) = &mut self.playback {
            playback.set_wrap(self.harness.rig().wrap());
            let sample = playback.advance_to(time);
            sample.subjects.iter().for_each(|subject| self.harness.put(subject));
            sample.calls.iter().for_each(|call| self.actors.apply(call));
            calls.extend_from_slice(sample.calls);
            dt = sample.dt;
        }
        if let Some(runner) = &mut self.runner {
            let turn = Turn::Before { actors: &mut self.actors, calls: &mut calls };
            runner.run(&self.script, time, turn)?;
        }
        calls.iter().for_each(|call| self.harness.tell(call));
        self.actors.advance(time, &self.script, &mut self.harness).map(|()| dt)
    }

    /// The policy that it is played under.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Those of its [trace](Trace::warnings), and those of its [policy](Policy::warnings) so far.
    pub fn warnings(&self) -> Vec<String> {
        [self.trace.as_ref().map_or(&[][..], Trace::warnings), &self.policy.warnings()].concat()
    }

    /// Every file on disk that it has read, the scenario's own first.
    pub fn files(&self) -> Vec<PathBuf> {
        [self.script.files(), self.policy.files(), self.files.clone()].concat()
    }

    /// Plays whatever is left, and says how it went.
    pub fn finish(mut self) -> Outcome {
        while self.step().is_some() {}
        let (time, warnings) = (self.time.unwrap_or_default(), self.warnings());
        let unfinished = self.runner.filter(|runner| !runner.is_finished).map(|runner| {
            let message = format!("the script was still here when the run ended at t = {time:.3}");
            Failure::new(message).at(&runner.place)
        });
        let (metrics, failures) = self.checker.verdict(time, unfinished);
        let replay = self.playback.and_then(|playback| playback.verdict().cloned());
        Outcome { metrics, failures, warnings, replay }
    }
}

fn refuse_rate(fps: Fps, seconds: f64, has_trace: bool) -> Result<()> {
    let problem = match fps {
        Fps::Trace if has_trace => return Ok(()),
        Fps::Trace => "fps: \"trace\" needs a scenario with a `trace`".into(),
        Fps::Steady(fps) if fps.is_nan() || fps <= 0.0 => "fps: expected a number above 0".into(),
        Fps::Steady(fps) if seconds * fps < MOST_FRAMES => return Ok(()),
        Fps::Uneven if seconds * Fps::UNEVEN_MEAN < MOST_FRAMES => return Ok(()),
        _ => format!("{seconds} s at {fps} fps is over the limit of 10,000,000 frames in a run"),
    };
    Err(host::error(problem))
}

impl fmt::Debug for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Take").field("time", &self.time).finish_non_exhaustive()
    }
}
