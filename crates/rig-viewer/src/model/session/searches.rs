//! Having bots explore the camera, and having its tunables searched.

use std::sync::Arc;

use anyhow::Context;
use rig_explore::{Explorer, Finding, Report};
use rig_formats::Recorder;
use rig_stage::{Backdrop, tools::Source};
use rig_tune::{Problem, Tuned};

use super::Session;
use crate::model::{
    Job, Playhead,
    rerunner::{News, Rerunner},
};

#[derive(Default)]
pub(crate) struct Searches {
    pub explored: Job<Report>,
    pub tuned: Job<Tuned>,
    /// The finding that is shown in place of the scenario.
    pub(super) finding: Option<ShownFinding>,
    /// It plays the run under the values that tuning found, to be the ghost.
    preview: Option<Rerunner>,
    /// The version that has that ghost.
    previewed: Option<u64>,
}

pub(super) struct ShownFinding {
    label: String,
    pub source: Source,
    pub recording: Arc<Recorder>,
    /// The scenario's, which may name an image of its own.
    pub backdrop: Option<Arc<Backdrop>>,
}

impl Searches {
    pub(crate) fn is_busy(&self) -> bool {
        self.explored.is_running() || self.tuned.is_running() || self.preview.is_some()
    }

    /// The label of the finding that is shown.
    pub(crate) fn shown(&self) -> Option<&str> {
        self.finding.as_ref().map(|finding| finding.label.as_str())
    }

    pub(crate) fn shown_finding(&self) -> Option<&Finding> {
        let (label, report) = (self.shown()?, self.explored.result()?);
        report.labelled().find(|it| it.0 == label).map(|it| it.1)
    }
}

impl Session {
    /// Explores the policy as the sliders have it.
    pub(crate) fn explore(&mut self) {
        self.show_finding(None);
        let Some(run) = &self.run else { return };
        let (request, name, set) =
            (self.request.clone(), run.playable.name(), self.tuning.values());
        self.searches.explored = Job::start(self.wake.clone(), move |progress| {
            let mut all = Explorer::all_of(&request.source)?;
            let own = all.iter().position(|explorer| explorer.scenario() == Some(&name));
            let mut explorer = all.swap_remove(own.unwrap_or(0));
            (explorer.case.seed, explorer.case.set) = (request.seed, set);
            explorer.case.set_text = request.set_text;
            Ok(explorer.explore(progress)?)
        });
    }

    /// Shows one at its moment, or with none, the scenario again.
    pub(crate) fn show_finding(&mut self, label: Option<&str>) {
        if self.searches.shown() == label {
            return;
        }
        self.playhead = Playhead::default();
        self.searches.finding = self.searches.explored.result().and_then(|report| {
            let (label, finding) = report.labelled().find(|it| Some(&*it.0) == label)?;
            self.playhead.seek(finding.time);
            let recording = finding.recording.clone().into();
            let backdrop = self.run.as_ref().map(|run| run.backdrop.clone());
            Some(ShownFinding { label, source: report.source.clone(), recording, backdrop })
        });
        self.is_in_play = false;
        self.change();
        self.versions.opened = self.versions.newest;
    }

    /// Searches from the sliders' values, for ones that pass the file's scenarios.
    pub(crate) fn start_tuning(&mut self) {
        self.searches.previewed = None;
        let Some(run) = &self.run else { return };
        let (request, start) = (self.request.clone(), self.tuning.values());
        let source = run.playable.source();
        self.searches.tuned = Job::start(self.wake.clone(), move |progress| {
            // The sliders are of one policy, though a file's scenarios may use others too.
            let (policy, mut tests) = (source.policy_file(), request.source.all_tests()?);
            tests.retain(|it| Source::Scenario(it.clone().into()).policy_file() == policy);
            let own = Problem::of_scenarios(&tests, request.seed)?.pop();
            let mut problem = own.context("no scenario uses this policy")?;
            problem.set_text(&request.set_text);
            start.iter().for_each(|(name, value)| problem.start_from(name, *value));
            Ok(problem.solve(progress)?)
        });
    }

    /// Whether the ghost is the run under the values that were found. Any change replaces it.
    pub(crate) fn is_ghost_tuned(&self) -> bool {
        self.ghost.is_some() && self.searches.previewed == Some(self.versions.newest)
    }

    /// Moves the sliders to the values that were found.
    pub(crate) fn use_tuned(&mut self) {
        let Job::Done(tuned) = std::mem::take(&mut self.searches.tuned) else { return };
        self.searches.preview = None;
        // The ghost is to be what the sliders had, and not the result.
        self.versions.is_tuning = false;
        tuned.tunables.iter().for_each(|tunable| self.tuning.set(tunable, tunable.value));
        self.retune();
    }

    pub(super) fn follow_searches(&mut self) {
        self.searches.explored.poll();
        if self.searches.tuned.poll()
            && let Some(tuned) = self.searches.tuned.result()
        {
            let (mut order, preview) = (self.order(), Rerunner::start(self.wake.clone()));
            tuned.tunables.iter().for_each(|tunable| order.tuning.set(tunable, tunable.value));
            preview.ask(order);
            self.searches.preview = Some(preview);
        }
        while let Some(news) = self.searches.preview.as_mut().and_then(Rerunner::take) {
            if let News::Report(report) = news {
                self.searches.preview = None;
                if report.version == self.versions.newest {
                    self.ghost = report.run.ok();
                    self.searches.previewed = Some(report.version);
                }
            }
        }
    }
}
