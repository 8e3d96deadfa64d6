//! What is to be tuned, and how some values do at it.

use std::{convert::Infallible, path::PathBuf};

use rayon::prelude::*;
use rig_formats::ViewRow;
use rig_lua::{Tunable, host, rewrite::Texts};
use rig_stage::{Case, Outcome, Scenario, tools::Playable};

use crate::{Result, path::Path};

/// How many sets of values are tried for each tunable, unless the search settles sooner.
const TRIALS_EACH: usize = 300;

/// One policy's tunables, and what they must do.
#[derive(Clone, Debug)]
pub struct Problem {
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
    free: Vec<String>,
}

/// How a run went.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub outcome: Outcome,
    /// The mean distance from the path, in view-heights, if any of its frames are in that.
    pub gap: Option<f64>,
}

impl Problem {
    /// One for each policy that the scenarios use. Its values must pass all of those, in all their
    /// cases. The `seed` is that of the cases, and of the search.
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
            match all.iter_mut().find(|known| known.identity() == next.identity()) {
                Some(known) => known.add(next),
                None => all.push(next),
            }
        }
        Ok(all)
    }

    /// To have the camera follow `views`, in one playing. Expectations do not count.
    ///
    /// # Errors
    /// The policy cannot be loaded.
    pub fn of_path(playable: Playable, case: Case, views: &[ViewRow]) -> Result<Self> {
        Ok(Self { path: Some(Path::new(views)), ..Self::new(playable, vec![case])? })
    }

    fn new(playable: Playable, cases: Vec<Case>) -> Result<Self> {
        let policy = playable.policy(&cases[0])?;
        let own = match &playable {
            Playable::Scenario(scenario) => scenario.set(),
            Playable::Trace { .. } => &[],
        };
        let is_set = |it: &Tunable| own.iter().chain(&cases[0].set).any(|set| set.0 == it.name);
        let tunables: Vec<_> = policy.tunables().iter().filter(|it| !is_set(it)).cloned().collect();
        let (free, seed) =
            (tunables.iter().map(|it| it.name.clone()).collect::<Vec<_>>(), cases[0].seed);
        let run = |case| Run { playable: playable.clone(), case, free: free.clone() };
        let runs = cases.into_iter().map(run).collect();
        Ok(Self { texts: policy.texts(), tunables, runs, path: None, seed, trials: None })
    }

    fn identity(&self) -> (bool, PathBuf) {
        let (file, is_built_in) = (self.policy(), self.texts.are_embedded);
        (is_built_in, file.canonicalize().ok().filter(|_| !is_built_in).unwrap_or(file.into()))
    }

    fn add(&mut self, other: Self) {
        for tunable in other.tunables {
            if self.tunables.iter().all(|known| known.name != tunable.name) {
                self.tunables.push(tunable);
            }
        }
        self.runs.extend(other.runs);
    }

    /// The file of its policy.
    pub fn policy(&self) -> &std::path::Path {
        &self.texts.files[0].0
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
            let name = self.policy().file_stem().unwrap_or_default().display();
            return Err(host::error(format_args!(
                "{name} is built in, and cannot be written; copy it with `rig new DIR --from {name}`"
            )));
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

    /// Fails if the policy refuses those values.
    pub(crate) fn play(&self, runs: &[Run], values: &[f64]) -> Result<Vec<Played>> {
        let all: Vec<_> = runs.par_iter().map(|run| self.play_one(run, values)).collect();
        all.into_iter().collect()
    }

    fn play_one(&self, run: &Run, values: &[f64]) -> Result<Played> {
        let mut case = run.case.clone();
        let set = self.tunables.iter().map(|it| it.name.clone()).zip(values.iter().copied());
        case.set.extend(set.filter(|(name, _)| run.free.contains(name)));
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

impl Run {
    pub(crate) fn scenario(&self) -> Option<&Scenario> {
        match &self.playable {
            Playable::Scenario(scenario) => Some(scenario),
            Playable::Trace { .. } => None,
        }
    }
}
