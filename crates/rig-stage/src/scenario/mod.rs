//! Scenarios: Lua files that move subjects under a policy and state what must hold.
//!
//! A `source` runs the file and gives a `plan` for each scenario in it. A `take` plays one plan in
//! one `case`: its `script` gives commands, and its `actors` and its `flock` move. A `reference_path` is
//! what a take is compared with.

mod actor;
mod actors;
mod cache;
mod calls;
mod exploration;
mod flock;
mod plan;
mod reference_path;
mod script;
pub(crate) mod source;
mod take;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rig_core::Id;
use rig_lua::{
    Policy,
    host::{self, Script},
};

use crate::{
    Case, Metric, Picture, PictureKind, Result, built_in, expect::ViewPath, failure::Place,
};
pub use cache::ScenarioCache;
pub use exploration::Exploration;
use plan::Plan;
use source::Source;
pub use take::{Outcome, Take};

/// One scenario of a file. It holds no Lua state: each [`Take`] runs the file afresh.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: Source,
    /// Its place in the file's list.
    pub(crate) index: usize,
    name: String,
    place: Place,
    cases: Vec<Case>,
    /// As [`Plan::calls`].
    calls: Vec<usize>,
    has_function: bool,
    set: Vec<(String, f64)>,
    improve: Vec<Metric>,
    exploration: Option<Exploration>,
    /// The files on disk that it `matches`.
    pub(crate) saved_paths: Vec<PathBuf>,
}

impl Scenario {
    /// The scenarios in a file, in order. There is at least one.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Self::all_in(Source::on_disk(path.as_ref()))
    }

    /// The scenarios of a reference camera, such as `race`. The first shows it off.
    pub fn built_in(name: &str) -> Result<Vec<Self>> {
        if !built_in::NAMES.contains(&name) {
            let known = built_in::NAMES.iter().copied();
            return Err(host::error(host::unknown("camera", name, known)));
        }
        Self::all_in(Source::built_in(built_in::scenarios_of(name).as_ref()))
    }

    fn all_in(source: Source) -> Result<Vec<Self>> {
        let (_, plans) = source.open(&Case::default())?;
        let scenario = |(index, plan): (usize, Plan)| Self {
            source: source.clone(),
            index,
            cases: plan.cases(|path| source.beside(path).trace().is_ok_and(|it| it.is_recording())),
            saved_paths: plan.saved_paths().filter_map(|path| source.beside(path).file()).collect(),
            has_function: plan.has_function(),
            set: plan.set.set,
            improve: plan.improve,
            exploration: plan.exploration,
            calls: plan.calls,
            name: plan.name,
            place: plan.place,
        };
        Ok(plans.into_iter().enumerate().map(scenario).collect())
    }

    /// Its `name`, or else its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it is in.
    pub fn file(&self) -> &Path {
        &self.source.path
    }

    /// The line on which it starts.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// Each of its frame rates on each of its screens.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The numbers that its own `set` gives the policy's tunables.
    pub fn set(&self) -> &[(String, f64)] {
        &self.set
    }

    /// The metrics that it asks `rig tune` to improve.
    pub fn improve(&self) -> &[Metric] {
        &self.improve
    }

    /// What it tells `rig explore`, if anything.
    pub fn exploration(&self) -> Option<&Exploration> {
        self.exploration.as_ref()
    }

    /// Makes ready to play it, in one of its own [cases](Self::cases) or any other.
    ///
    /// # Errors
    /// Its policy, its trace or a saved path cannot be used.
    pub fn start(&self, case: &Case) -> Result<Take> {
        let take = self.open(case).and_then(|opened| Take::new(self, case, opened, false));
        take.map_err(|error| self.blame(error))
    }

    /// Loads only its policy.
    pub fn policy(&self, case: &Case) -> Result<Policy> {
        let policy =
            self.open(case).and_then(|(script, plan)| self.load_policy(&script, &plan, case));
        policy.map_err(|error| self.blame(error))
    }

    /// Plays it from start to end.
    pub fn play(&self, case: &Case) -> Result<Outcome> {
        Ok(self.start(case)?.finish())
    }

    /// Plays it again, to draw how it went with its failures marked.
    pub fn picture(&self, case: &Case, outcome: &Outcome, kind: PictureKind) -> Result<Picture> {
        let title = format!("{} ({case})", self.name);
        let mut picture = Picture::new(kind, title, outcome.metrics.duration);
        for failure in &outcome.failures {
            if let Some(time) = failure.time {
                picture.highlight(
                    time,
                    failure.subject.as_deref().map(Id::named),
                    &failure.message,
                );
            }
        }
        self.start(case)?.draw_into(&mut picture);
        Ok(picture)
    }

    /// Plays its first case, and saves the path wherever it says `matches`. Returns those files.
    pub fn save_paths(&self, seed: u64) -> Result<Vec<PathBuf>> {
        if !self.saved_paths.is_empty() {
            let path = self.path_to_save(seed)?;
            (self.saved_paths.iter().try_for_each(|file| path.save(file)))
                .map_err(|error| self.blame(error))?;
        }
        Ok(self.saved_paths.clone())
    }

    pub(crate) fn path_to_save(&self, seed: u64) -> Result<ViewPath> {
        let case = Case { seed, ..self.cases[0].clone() };
        reference_path::path_to_save(self, &case).map_err(|error| self.blame(error))
    }

    fn open(&self, case: &Case) -> Result<(Arc<Script>, Plan)> {
        if let Some((script, plan)) = self.source.open_one(case, self.index, &self.calls) {
            return Ok((script.into(), plan));
        }
        let (script, plans) = self.source.open(case)?;
        let plan = plans.into_iter().nth(self.index);
        let plan = plan.ok_or_else(|| host::error("the file no longer has this scenario"))?;
        Ok((script.into(), plan))
    }

    fn load_policy(&self, script: &Script, plan: &Plan, case: &Case) -> Result<Policy> {
        let relocate =
            |error| script.relocate(error, "rig.scenario: options.policy", plan.place.line);
        self.source.policy(plan, self.index, case).map_err(relocate)
    }

    pub(crate) fn blame(&self, error: crate::Error) -> crate::Error {
        host::place(error, &self.place.file, self.place.line)
    }
}
