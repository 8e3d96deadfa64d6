//! What is to be tuned, and how some values do at it.

use std::{convert::Infallible, path::PathBuf};

use rayon::prelude::*;
use rig_formats::ViewRow;
use rig_lua::{Tunable, host, rewrite::Texts};
use rig_stage::{Case, Outcome, Scenario, tools::Playable};

use crate::{Result, path::Path, space};

/// How many sets of values are tried for each tunable, unless the search settles sooner.
const TRIALS_EACH: usize = 300;

/// The tunables of a policy, or of several that share some, and what they must do.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The file of each policy.
    pub(crate) policies: Vec<PathBuf>,
    /// The files of them all.
    pub(crate) texts: Texts,
    /// Each has the value that the search starts from.
    pub(crate) tunables: Vec<Tunable>,
    pub(crate) runs: Vec<Run>,
    pub(crate) path: Option<Path>,
    pub(crate) seed: u64,
    trials: Option<usize>,
}

/// A scenario or a trace, in one case.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub playable: Playable,
    pub case: Case,
    /// The tunables that its policy has, and that it does not set itself.
    free: Vec<Tunable>,
}

/// How a run went.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub outcome: Outcome,
    /// The mean distance from the path, in view-heights, if any of its frames are in that.
    pub gap: Option<f64>,
}

impl Problem {
    /// One for each policy that the scenarios use, or for several that get a tunable from one file. Its
    /// values must pass all their scenarios, in all cases. The `seed` is that of the cases, and of the search.
    ///
    /// # Errors
    /// A policy cannot be loaded.
    pub fn of_scenarios(scenarios: &[Scenario], seed: u64) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for scenario in scenarios {
            let cases = scenario.cases().iter().cloned().map(|mut case| {
                case.seed = seed;
                case
            });
            let next = Self::new(Playable::Scenario(scenario.clone().into()), cases.collect())?;
            let place = all.iter().position(|known| known.overlaps(&next)).unwrap_or(all.len());
            let overlapping: Vec<_> = all.extract_if(.., |known| known.overlaps(&next)).collect();
            let joined = overlapping.into_iter().chain([next]).reduce(Self::joined);
            all.splice(place..place, joined);
        }
        Ok(all)
    }

    /// To have the camera follow `views`, in one playing. Expectations do not count.
    ///
    /// # Errors
    /// The policy cannot be loaded.
    pub fn of_path(playable: Playable, case: Case, views: &[ViewRow]) -> Result<Self> {
        let (mut sum, mut frames) = (0.0, 0.0);
        let Ok(_) = playable.start(&case)?.play(|frame, _| {
            (sum, frames) = (sum + f64::from(frame.view().height), frames + 1.0);
            Ok::<(), Infallible>(())
        });
        let path = Path::new(views, (sum / frames) as f32);
        Ok(Self { path: Some(path), ..Self::new(playable, vec![case])? })
    }

    fn new(playable: Playable, cases: Vec<Case>) -> Result<Self> {
        let policy = playable.policy(&cases[0])?;
        let own = match &playable {
            Playable::Scenario(scenario) => scenario.set(),
            Playable::Trace { .. } => &[],
        };
        let is_set = |it: &Tunable| own.iter().chain(&cases[0].set).any(|set| set.0 == it.name);
        let tunables: Vec<_> = policy.tunables().iter().filter(|it| !is_set(it)).cloned().collect();
        let (texts, seed) = (policy.texts(), cases[0].seed);
        let run = |case| Run { playable: playable.clone(), case, free: tunables.clone() };
        let runs = cases.into_iter().map(run).collect();
        let policies = vec![texts.files[0].0.clone()];
        Ok(Self { policies, texts, tunables, runs, path: None, seed, trials: None })
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.texts.are_embedded == other.texts.are_embedded
            && (self.has_policy(other.policy()) || other.tunables.iter().any(|it| self.has(it)))
    }

    fn has_policy(&self, file: &std::path::Path) -> bool {
        self.policies.iter().any(|known| is_same_file(known, file))
    }

    fn has(&self, tunable: &Tunable) -> bool {
        self.tunables.iter().any(|known| is_same(known, tunable))
    }

    fn joined(mut self, mut other: Self) -> Self {
        other.policies.retain(|it| !self.has_policy(it));
        other.tunables.retain(|it| !self.has(it));
        other.texts.files.retain(|it| self.texts.files.iter().all(|known| known.0 != it.0));
        self.policies.extend(other.policies);
        self.tunables.extend(other.tunables);
        self.texts.files.extend(other.texts.files);
        self.runs.extend(other.runs);
        self
    }

    /// The file of its first policy.
    fn policy(&self) -> &std::path::Path {
        &self.policies[0]
    }

    /// Those that will be searched.
    pub fn tunables(&self) -> &[Tunable] {
        &self.tunables
    }

    /// Leaves alone each tunable that `is_searched` refuses.
    pub fn search_only(&mut self, is_searched: impl FnMut(&Tunable) -> bool) {
        self.tunables.retain(is_searched);
    }

    /// Takes this as the designer's number for a tunable, in place of the file's.
    pub fn start_from(&mut self, name: &str, value: f64) {
        self.tunables.iter_mut().filter(|it| it.name == name).for_each(|it| it.value = value);
    }

    /// Gives values to tunables that are text, as [`Case::set_text`] does.
    pub fn set_text(&mut self, values: &[(String, String)]) {
        self.runs.iter_mut().for_each(|run| run.case.set_text = values.into());
    }

    /// Sets about how many sets of values one search may try. The default is 300 for each tunable.
    pub fn set_trials(&mut self, trials: usize) {
        self.trials = Some(trials);
    }

    pub(crate) fn trials(&self) -> usize {
        self.trials.unwrap_or(TRIALS_EACH * self.tunables.len())
    }

    /// Leaves alone each tunable whose number could not be written back, and says why.
    ///
    /// # Errors
    /// The policy is built in, and so has no file.
    pub fn search_only_writable(&mut self) -> Result<Vec<rig_stage::Error>> {
        if self.texts.are_embedded {
            return Err(host::error(built_in(self.policy())));
        }
        let mut refusals = Vec::new();
        self.tunables.retain(|tunable| {
            self.texts
                .rewrite(std::slice::from_ref(tunable))
                .map_err(|it| refusals.push(it))
                .is_ok()
        });
        Ok(refusals)
    }

    /// Whether some values that pass are better than others, apart from being nearer to the start.
    pub(crate) fn has_goal(&self) -> bool {
        let asks = |run: &Run| run.scenario().is_some_and(|it| !it.improve().is_empty());
        self.path.is_some() || self.runs.iter().any(asks)
    }

    pub(crate) fn start(&self) -> Vec<f64> {
        self.tunables.iter().map(|tunable| tunable.value).collect()
    }

    /// For each tunable, whether the policy takes only whole numbers for it, as it does for a count.
    pub(crate) fn find_whole(&self) -> Vec<bool> {
        let can_play = |place: usize, by: f64| {
            let mut values = self.start();
            values[place] = space::in_range(&self.tunables[place], values[place] + by);
            let has_error = |it: &Played| it.outcome.failures.iter().any(|it| it.is_error);
            self.play(&self.runs, &values).is_ok_and(|all| !all.iter().any(has_error))
        };
        let is_whole = |(place, tunable): (usize, &Tunable)| {
            let way =
                if tunable.max.is_some_and(|max| max < tunable.value + 1.0) { -1.0 } else { 1.0 };
            tunable.value.fract() == 0.0 && !can_play(place, way / 2.0) && can_play(place, way)
        };
        self.tunables.iter().enumerate().map(is_whole).collect()
    }

    /// Fails if the policy refuses those values.
    pub(crate) fn play(&self, runs: &[Run], values: &[f64]) -> Result<Vec<Played>> {
        let all: Vec<_> = runs.par_iter().map(|run| self.play_one(run, values)).collect();
        all.into_iter().collect()
    }

    fn play_one(&self, run: &Run, values: &[f64]) -> Result<Played> {
        let mut case = run.case.clone();
        let set = self
            .tunables
            .iter()
            .zip(values)
            .filter(|(it, _)| run.free.iter().any(|own| is_same(own, it)));
        case.set.extend(set.map(|(it, value)| (it.name.clone(), *value)));
        let (mut sum, mut frames) = (0.0, 0.0);
        let Ok(result) = run.playable.start(&case)?.play(|frame, _| {
            if let Some(gap) = self.path.as_ref().and_then(|path| path.gap(frame)) {
                (sum, frames) = (sum + gap, frames + 1.0);
            }
            Ok::<(), Infallible>(())
        });
        Ok(Played { outcome: result.outcome, gap: (frames > 0.0).then(|| sum / frames) })
    }
}

pub(crate) fn built_in(policy: &std::path::Path) -> String {
    let name = policy.file_stem().unwrap_or_default().display();
    format!("{name} is built in, and cannot be written; copy it with `rig new DIR --from {name}`")
}

/// Two policies may each have their own tunable of one name.
fn is_same(a: &Tunable, b: &Tunable) -> bool {
    a.name == b.name && a.file().zip(b.file()).is_none_or(|(a, b)| is_same_file(a, b))
}

fn is_same_file(a: &std::path::Path, b: &std::path::Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

impl Run {
    pub(crate) fn scenario(&self) -> Option<&Scenario> {
        match &self.playable {
            Playable::Scenario(scenario) => Some(scenario),
            Playable::Trace { .. } => None,
        }
    }
}
