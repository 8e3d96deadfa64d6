//! Saving what was played: a trace, and a scenario that tests the camera on it.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use rig_core::{EventKind, Rect, View};
use rig_formats::{Recorder, Trace};
use rig_stage::{
    Fps, Metrics,
    built_in::NAMES,
    tools::{Show, folder_of},
};

use super::{Run, write_back};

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
    let beside = match &run.show {
        Show::Scenario(scenario) if scenario.file().is_file() => scenario.file(),
        _ if run.texts.are_embedded => Path::new(""),
        _ => &run.texts.files[0].0,
    };
    let names = std::iter::once("played".into()).chain((2..).map(|n| format!("played_{n}")));
    let mut stems = names.map(|name: String| beside.with_file_name(name));
    stems.find(|stem| !files(stem).iter().any(|file| file.exists())).unwrap_or_default()
}

impl RunFiles<'_> {
    /// Writes `STEM.csv` and `STEM_test.lua`, and returns them.
    pub(super) fn save(&self, stem: &Path) -> Result<[PathBuf; 2]> {
        let name = stem.file_name().and_then(|name| name.to_str());
        let name = name.filter(|name| stem.to_string_lossy().ends_with(name));
        let name = name.context("give the files a name, such as tests/jump")?;
        let mut csv = Vec::new();
        self.recorder.write_to(&mut csv)?;
        let replay = self.replay(&Trace::from_bytes(name, &csv)?)?;
        let scenario = self.scenario(name, folder_of(stem), &replay)?;
        let [trace, test] = files(stem);
        write_back::create(&[(trace.clone(), csv), (test.clone(), scenario.into_bytes())])?;
        Ok([trace, test])
    }

    fn replay(&self, trace: &Trace) -> Result<Replay> {
        let mut policy = self.run.show.policy(&self.run.case)?;
        let (mut last, mut is_bounded) = (policy.rig().view(), true);
        let run = rig_stage::Run::of_trace(trace, Fps::Trace)?;
        let (metrics, _) = run.try_play(policy.rig(), &mut policy, |frame| {
            last = frame.view();
            is_bounded &= frame.rig().bounds() != Rect::EVERYWHERE;
            match frame.rig().events().iter().find(|it| it.kind == EventKind::ScriptError) {
                Some(error) if self.origin == Origin::PlayMode => {
                    bail!("mend the policy first: at t = {:.3}, {}", frame.time(), error.name)
                }
                _ => Ok(()),
            }
        })?;
        Ok(Replay { metrics, last, is_bounded })
    }

    fn scenario(&self, name: &str, folder: &Path, replay: &Replay) -> Result<String> {
        let mut case = self.run.case.clone();
        let (comment, screen, expectations) = match self.origin {
            Origin::PlayMode => (
                "Played in rig-viewer. The expectations say how the camera did",
                format!("  screen = \"{}x{}\",\n", case.screen.x, case.screen.y),
                as_it_did(replay),
            ),
            Origin::Game => {
                case.set.clear();
                let comment = "Recorded in the game. The expectations say how the camera should do";
                (comment, String::new(), as_it_should(replay))
            }
        };
        let (preamble, policy) = self.policy_from(folder)?;
        let mut lua = format!(
            "-- {comment}: keep those that matter.\n\
             {preamble}\nreturn rig.scenario {{\n  name = {name:?},\n  policy = {policy},\n"
        );
        let policy = self.run.show.policy(&case)?;
        let tuned = policy.tunables().iter().filter(|it| it.value != it.default);
        let mut set: Vec<_> = tuned.map(|it| format!("[{:?}] = {}", it.name, it.value)).collect();
        let texts = policy.text_tunables().iter().filter(|it| it.value != it.default);
        set.extend(texts.map(|it| format!("[{:?}] = {:?}", it.name, it.value)));
        if !set.is_empty() {
            writeln!(lua, "  set = {{ {} }},", set.join(", "))?;
        }
        let trace = format!("{name}.csv");
        writeln!(lua, "  trace = {trace:?},\n  fps = \"trace\",\n{screen}\n  expect = {{")?;
        for expectation in expectations {
            writeln!(lua, "    rig.expect {{ {expectation} }},")?;
        }
        Ok(lua + "  },\n}\n")
    }

    /// How a scenario in `folder` names the policy: any Lua that must come first, and the value.
    fn policy_from(&self, folder: &Path) -> Result<(String, String)> {
        let texts = &self.run.texts;
        let file = &texts.files[0].0;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if texts.are_embedded {
            ensure!(NAMES.contains(&&*stem), "this policy has no file; save a copy of it first");
            return Ok((String::new(), format!("{stem:?}")));
        }
        let (home, folder) = (folder_of(file).canonicalize()?, resolved(folder)?);
        match &self.run.show {
            Show::Scenario(scenario) if scenario.file() == file => {
                ensure!(
                    home == folder && !stem.contains('.'),
                    "the policy is written inside {}, so save beside that, or give the policy a \
                     file of its own",
                    file.display()
                );
                let preamble = include_str!("borrow.lua")
                    .replace("\nreturn ", "\nlocal policy = ")
                    .replace("\"MODULE\"", &format!("{stem:?}"))
                    .replace("\"SCENARIO\"", &format!("{:?}", scenario.name()));
                Ok((preamble, "policy".into()))
            }
            _ => {
                let file = home.join(file.file_name().unwrap_or_default());
                let path = pathdiff::diff_paths(&file, folder).unwrap_or(file);
                let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                Ok((String::new(), format!("{path:?}")))
            }
        }
    }
}

fn files(stem: &Path) -> [PathBuf; 2] {
    [".csv", "_test.lua"].map(|ending| format!("{}{ending}", stem.display()).into())
}

/// Where a folder is or will be, with no links on the way.
fn resolved(folder: &Path) -> Result<PathBuf> {
    match (fs::canonicalize(folder), folder.file_name()) {
        (Err(_), Some(name)) => Ok(resolved(folder_of(folder))?.join(name)),
        (found, _) => found.with_context(|| format!("{} cannot be found", folder.display())),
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
