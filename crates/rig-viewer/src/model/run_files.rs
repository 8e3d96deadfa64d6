//! Saving what was played: a trace, and a scenario that tests the camera on it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rig_core::{EventKind, View};
use rig_formats::Recorder;
use rig_stage::{
    Fps, Metrics,
    tools::{Playable, ScenarioFile},
};

use super::Run;

pub(super) struct RunFiles<'a> {
    /// It gives the policy, and the sliders.
    pub run: &'a Run,
    pub recorder: &'a Recorder,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// The scenario has the sliders' values, and passes.
    PlayMode,
    /// It has the file's values, and fails for as long as those show the fault.
    Game,
}

/// How the recording goes under the policy as it is now, which may have changed during play.
struct Replay {
    metrics: Metrics,
    last: View,
    is_bounded: bool,
}

/// Where to offer to save: beside the scenario or the policy, under a name that is free.
pub(super) fn free_stem(run: &Run) -> PathBuf {
    let beside = match &run.playable {
        Playable::Scenario(scenario) if scenario.file().is_file() => scenario.file(),
        _ if run.texts.are_embedded => Path::new(""),
        _ => &run.texts.files[0].0,
    };
    let names = std::iter::once("played".into()).chain((2..).map(|n| format!("played_{n}")));
    let mut stems = names.map(|name: String| beside.with_file_name(name));
    stems
        .find(|stem| !ScenarioFile::paths(stem).iter().any(|file| file.exists()))
        .unwrap_or_default()
}

impl RunFiles<'_> {
    /// Writes `STEM.csv` and `STEM_test.lua`, and returns them.
    pub(super) fn save(&self, stem: &Path) -> Result<[PathBuf; 2]> {
        let (replay, source) = (self.replay()?, self.run.playable.source());
        let mut file = ScenarioFile::new(&source, self.recorder);
        file.case = self.run.case.clone();
        let about = match self.origin {
            Origin::PlayMode => {
                (file.screen, file.expectations) = (Some(file.case.screen), as_it_did(&replay));
                "Played in rig-viewer. The expectations say how the camera did"
            }
            Origin::Game => {
                file.case.set.clear();
                file.expectations = as_it_should(&replay);
                "Recorded in the game. The expectations say how the camera should do"
            }
        };
        file.comment = format!("{about}: keep those that matter.");
        Ok(file.save(stem)?)
    }

    fn replay(&self) -> Result<Replay> {
        let mut policy = self.run.playable.policy(&self.run.case)?;
        let (mut last, mut is_bounded) = (policy.rig().view(), false);
        let run = rig_stage::Run::of_trace(&self.recorder.to_trace()?, Fps::Trace)?;
        let (metrics, _) = run.try_play(policy.rig(), &mut policy, |frame| {
            last = frame.view();
            is_bounded |= frame.has_bounds();
            match frame.rig().events().iter().find(|it| it.kind == EventKind::ScriptError) {
                Some(error) if self.origin == Origin::PlayMode => {
                    bail!("mend the policy first: at t = {:.3}, {}", frame.time(), error.name)
                }
                _ => Ok(()),
            }
        })?;
        Ok(Replay { metrics, last, is_bounded })
    }
}

/// Each leaves some room, so that only a change that can be seen fails it.
fn as_it_did(Replay { metrics, last, is_bounded }: &Replay) -> Vec<String> {
    let [low, high] = [metrics.min_height, metrics.max_height].map(f64::from);
    let mut all =
        vec![format!("height = {{ min = {}, max = {} }}", -up(-0.95 * low), up(1.05 * high))];
    if *is_bounded && metrics.frames_out_of_bounds == 0 {
        all.push("in_bounds = true".into());
    }
    if metrics.smallest_margin.is_some() {
        all.push(format!("time_off_screen = {{ max = {} }}", up(1.25 * metrics.time_off_screen)));
    }
    all.extend(no_rougher(metrics));
    let end = (metrics.duration * 1000.0).floor() / 1000.0;
    let ([x, y], tolerance) = (last.center.to_array(), up(0.02 * f64::from(last.height)));
    all.push(format!("at = {end}, x = {x:.2}, y = {y:.2}, tolerance = {tolerance}"));
    all
}

/// The promises. If those hold, the fault was one of feel, and the replay is the standard for that.
fn as_it_should(Replay { metrics, is_bounded, .. }: &Replay) -> Vec<String> {
    let mut all = Vec::from_iter(is_bounded.then(|| "in_bounds = true".into()));
    all.extend(metrics.smallest_margin.map(|_| "time_off_screen = { max = 0 }".into()));
    if metrics.time_off_screen == 0.0 && metrics.frames_out_of_bounds == 0 {
        all.extend(no_rougher(metrics));
        all.push(format!("zoom_reversals = {{ max = {} }}", metrics.zoom_reversals));
    }
    all
}

fn no_rougher(Metrics { peak_acceleration: peak, .. }: &Metrics) -> Option<String> {
    (*peak > 0.0).then(|| format!("peak_acceleration = {{ max = {} }}", up(1.25 * peak)))
}

fn up(value: f64) -> f64 {
    (value * 100.0).ceil() / 100.0
}
