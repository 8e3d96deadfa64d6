//! One playing of a scenario.

use std::{fmt, path::PathBuf, sync::Arc};

use rig_core::{Call, EventKind, Name, Rect, Vec2};
use rig_formats::{Playback, Trace, Verdict};
use rig_lua::{
    Policy,
    host::{self, Script},
};

use super::{
    Case, Scenario,
    plan::Plan,
    rehearsal,
    script::{Prompter, Turn},
    troupe::Troupe,
};
use crate::{
    Backdrop, Failure, Fps, Frame, Metrics, Picture, Result,
    expect::Judge,
    fps::{INSTANT, Times},
    metrics::Gauge,
    stage::Stage,
};

pub(super) const MOST_FRAMES: f64 = 1e7;

/// How long a scenario with no `duration` or trace may go on, in seconds.
const PATIENCE: f64 = 600.0;

/// A scenario being played, frame by frame. See [`Scenario::start`].
pub struct Take {
    script: Arc<Script>,
    policy: Policy,
    stage: Stage,
    troupe: Troupe,
    playback: Option<Playback>,
    prompter: Option<Prompter>,
    gauge: Gauge,
    judge: Judge,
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
    /// A rehearsal compares its path with no other.
    pub(super) fn new(
        scenario: &Scenario,
        case: &Case,
        (script, plan): (Arc<Script>, Plan),
        is_rehearsal: bool,
    ) -> Result<Self> {
        let (source, policy) = (&scenario.source, scenario.load_policy(&script, &plan, case)?);
        let trace = plan.trace.as_ref().map(|path| source.beside(path).trace()).transpose()?;
        let start = trace.as_ref().map_or(0.0, Trace::start);
        let end = plan.duration.map(|seconds| start + seconds).or(trace.as_ref().map(Trace::end));
        let last = end.unwrap_or(start + PATIENCE);
        refuse_rate(case.fps, last - start, trace.is_some())?;

        let mut judge = Judge::new(plan.place.clone());
        for expectation in &plan.expectations {
            let expectation = expectation.clone().resolved(|reference| {
                (!is_rehearsal).then(|| rehearsal::path_for(reference, scenario, case)).transpose()
            })?;
            judge.watches.extend(expectation.watches(start));
        }
        let prompter = plan
            .script
            .clone()
            .map(|body| script.run(|lua| Prompter::new(lua, body, plan.place.clone(), start)));
        let mut stage = Stage::new(policy.rig());
        stage.tell(&Call::Resize(case.screen));
        let named = plan.trace.iter().chain(plan.saved_paths());
        Ok(Self {
            files: named.filter_map(|path| source.beside(path).file()).collect(),
            prompter: prompter.transpose()?,
            script,
            policy,
            stage,
            troupe: Troupe::new(&plan, start, case.seed)?,
            playback: trace.as_ref().map(Trace::play),
            gauge: Gauge::default(),
            judge,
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
                self.judge.abandon(&error, time);
                return None;
            }
        };
        let frame = self.stage.step(time, dt, &mut self.policy);
        self.playback.iter_mut().for_each(|playback| playback.compare(frame.rig));
        let turn = Turn::After { frame: &frame, watches: &mut self.judge.watches };
        if let Some(Err(error)) =
            self.prompter.as_mut().map(|it| it.prompt(&self.script, time, turn))
        {
            self.judge.abandon(&error, time);
        }
        for event in frame.rig.events().iter().filter(|it| it.kind == EventKind::ScriptError) {
            self.judge.policy_failed(&event.name, &frame);
        }
        self.judge.see(&frame, &self.gauge.read(&frame), &self.script);
        Some(frame)
    }

    /// Plays whatever is left into a picture.
    pub(super) fn draw_into(mut self, picture: &mut Picture) {
        picture.set_backdrop(self.backdrop());
        while let Some(time) = self.step().map(|frame| frame.time()) {
            picture.frame_among(time, self.stage.rig(), &self.troupe.scenery());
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
        self.troupe.scenery()
    }

    fn is_going(&self) -> bool {
        let has_more = |time| {
            self.prompter.as_ref().is_some_and(|prompter| !prompter.is_finished)
                || self.troupe.is_under_way()
                || self.judge.watches.iter().any(|watch| watch.needs() > time + INSTANT)
        };
        !self.judge.is_abandoned && (self.end.is_some() || self.time.is_none_or(has_more))
    }

    /// Does the game's part of the frame at `time`, and returns its `dt`.
    fn prepare(&mut self, time: f64) -> Result<f64> {
        let mut dt = time - self.time.replace(time).unwrap_or(time);
        let mut calls = Vec::new();
        if let Some(playback) = &mut self.playback {
            playback.set_wrap(self.stage.rig().wrap());
            let sample = playback.advance_to(time);
            sample.subjects.iter().for_each(|subject| self.stage.put(subject));
            sample.calls.iter().for_each(|call| self.troupe.heed(call));
            calls.extend_from_slice(sample.calls);
            dt = sample.dt;
        }
        if let Some(prompter) = &mut self.prompter {
            let turn = Turn::Before { troupe: &mut self.troupe, calls: &mut calls };
            prompter.prompt(&self.script, time, turn)?;
        }
        calls.iter().for_each(|call| self.stage.tell(call));
        self.troupe.perform(time, &self.script, &mut self.stage).map(|()| dt)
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
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        [self.script.files(), self.policy.files(), self.files.clone()].concat()
    }

    /// Plays whatever is left, and says how it went.
    pub fn finish(mut self) -> Outcome {
        while self.step().is_some() {}
        let (time, warnings) = (self.time.unwrap_or_default(), self.warnings());
        let unfinished = self.prompter.filter(|prompter| !prompter.is_finished).map(|prompter| {
            let message = format!("the script was still here when the run ended at t = {time:.3}");
            Failure::new(message).at(&prompter.place)
        });
        let (metrics, failures) = self.judge.verdict(time, unfinished);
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
