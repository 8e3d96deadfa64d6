//! What a search came to.

use std::path::PathBuf;

use rig_lua::{
    Tunable,
    rewrite::{Rewrite, Texts},
};
use rig_stage::{Case, Failure, Metrics, files};

use crate::{Result, problem::built_in};

/// A camera that is this many view-heights from a path, on average, is showing something else.
const WORST_FIT: f64 = 0.25;

/// The result of [`Problem::solve`](crate::Problem::solve). It displays as the report of `rig tune`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// Each with the value that was found. Its `default` is the file's.
    pub tunables: Vec<Tunable>,
    /// How many sets of values were played.
    pub trials: usize,
    /// Whether the search was stopped before its end.
    pub was_stopped: bool,
    /// Each scenario's name, with its metrics in its first case, before and after.
    pub metrics: Vec<(String, [Metrics; 2])>,
    /// How many cases failed before.
    pub failed_before: usize,
    /// Those that still do.
    pub failures: Vec<CaseFailure>,
    /// If nothing passes: as few expectations as no values met together, as `file:line (scenario)`.
    pub conflicts: Vec<String>,
    /// With a path, the mean distance from it in view-heights: before, after, and after in the cases
    /// that were not searched on.
    pub gaps: Option<[f64; 3]>,
    /// The cases that were searched on, and how many others were then checked.
    pub cases: [usize; 2],
    /// What failed in those others.
    pub unseen_failures: Vec<CaseFailure>,
    pub(crate) start: Vec<f64>,
    pub(crate) policies: Vec<PathBuf>,
    pub(crate) texts: Texts,
}

/// The first failure of a scenario in one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseFailure {
    /// The scenario's name.
    pub scenario: String,
    /// How it was played.
    pub case: Case,
    /// What went wrong.
    pub failure: Failure,
}

impl Tuned {
    /// Whether the values pass every scenario, or with a path, whether they follow it with no error.
    pub fn succeeded(&self) -> bool {
        self.follows_path()
            && self.failures.iter().all(|it| self.gaps.is_some() && !it.failure.is_error)
    }

    pub(crate) fn follows_path(&self) -> bool {
        self.gaps.is_none_or(|[_, after, _]| after <= WORST_FIT)
    }

    /// Those whose values differ from the file's.
    pub fn changed(&self) -> impl Iterator<Item = &Tunable> {
        self.tunables.iter().filter(|it| it.value != it.default)
    }

    /// Why [`Self::write`] would not do, if the policy is built in or a number is not written plainly.
    pub fn obstacle(&self) -> Option<String> {
        let refusal = || self.rewrites().err().map(|error| error.to_string());
        self.texts.are_embedded.then(|| built_in(&self.policies[0])).or_else(refusal)
    }

    fn rewrites(&self) -> Result<Vec<Rewrite>> {
        self.texts.rewrite(&self.changed().cloned().collect::<Vec<_>>())
    }

    /// Writes the values of all of these into their files, and changes no other byte. Returns the files.
    ///
    /// # Errors
    /// A file has changed since it was loaded, or cannot be written, or two of these would change it.
    /// None is then written.
    pub fn write(all: &[Self]) -> Result<Vec<PathBuf>> {
        let mut rewrites: Vec<Rewrite> = Vec::new();
        for tuned in all {
            for rewrite in tuned.rewrites()? {
                let place = rewrite.path.canonicalize().ok();
                if rewrites.iter().any(|other| other.path.canonicalize().ok() == place) {
                    let path = rewrite.path.display();
                    let problem = format!(
                        "two searches would change {path}; use --only, to write one at a time"
                    );
                    return Err(rig_lua::host::error(problem));
                }
                rewrites.push(rewrite);
            }
        }
        files::replace(&rewrites).map(|()| rewrites.into_iter().map(|it| it.path).collect())
    }
}
