//! Many scenarios at once: finding them, playing them in parallel, and saying how they went.

mod pictures;
mod replay;
mod report;
mod update;

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
    time::Instant,
};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

pub use crate::scenario::ScenarioCache;
use crate::{Case, Error, Outcome, Result, Scenario, Take};
pub use pictures::{draw_failures, own_folder};
pub use replay::shell_word;
pub use report::{Counts, failures, slashed};
pub use update::refuse_clashes;

const PIECES_PER_THREAD: usize = 8;

/// Plays every scenario in a file, or in a folder's `*_test.lua` files, in each of its cases.
///
/// ```no_run
/// #[test]
/// fn the_camera_behaves() {
///     rig_stage::assert_scenarios("camera/scenarios");
/// }
/// # fn main() {}
/// ```
///
/// # Panics
/// With a report, if any fails, if a file cannot be used, or if there is no scenario.
#[track_caller]
pub fn assert_scenarios(path: impl AsRef<Path>) {
    let files = find(&[path.as_ref().into()]).unwrap_or_else(|error| panic!("{error}"));
    let load = |file| Scenario::load(file).unwrap_or_else(|error| panic!("{}", error.report()));
    let scenarios: Vec<_> = files.iter().flat_map(load).collect();
    let mut trials = play(&scenarios, 0, &|| {});
    // The report is worth having even if there is nowhere to put a picture.
    _ = draw_failures(&mut trials);
    let reports = failures(&trials);
    let warnings: BTreeSet<_> = trials.iter().flat_map(|trial| &trial.warnings).collect();
    let warnings: String = warnings.iter().map(|text| format!("warning: {text}\n")).collect();
    assert!(reports.is_empty(), "{warnings}{reports}\n{}", Counts::of(&trials));
}

/// The files among `paths`, and the `*_test.lua` files in the folders. There is at least one.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        if matches!(path.try_exists(), Ok(false)) {
            return Err(rig_lua::host::error(format_args!(
                "{}: no such file or folder",
                path.display()
            )));
        }
        files
            .extend(test_files(path, usize::MAX)?.into_iter().filter(|it| seen.insert(it.clone())));
    }
    if files.is_empty() {
        let paths = crate::failure::listed(paths.iter().map(|path| path.display()));
        return Err(rig_lua::host::error(format_args!("no *_test.lua file in {paths}")));
    }
    Ok(files)
}

/// The `*_test.lua` files down to that `depth` in a folder, or else that one file.
pub(crate) fn test_files(path: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_fit =
            if entry.file_type().is_dir() { name != "target" } else { name.ends_with("_test.lua") };
        entry.depth() == 0 || is_fit && !name.starts_with('.')
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(path).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        let entry = entry.map_err(rig_lua::host::error)?;
        if !entry.path().is_dir() {
            files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf());
        }
    }
    Ok(files)
}

/// One scenario in one case, and how it went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// What was played.
    pub scenario: &'a Scenario,
    /// How.
    pub case: Case,
    /// It is an error if it could not start.
    pub result: Result<Outcome, Error>,
    /// How long that took.
    pub seconds: f64,
    /// What it read.
    pub files: Vec<PathBuf>,
    /// What its files gave cause for as they loaded. Other trials may have the same.
    pub warnings: Vec<String>,
    /// Where a picture of its failure has been put.
    pub picture: Option<PathBuf>,
}

impl Trial<'_> {
    /// Whether it started, and nothing failed.
    pub fn passed(&self) -> bool {
        self.result.as_ref().is_ok_and(|outcome| outcome.failures.is_empty())
    }

    /// Whether it could not start, or a script went wrong.
    pub fn erred(&self) -> bool {
        self.result.as_ref().map_or(true, |outcome| outcome.failures.iter().any(|it| it.is_error))
    }
}

/// Plays each case of each scenario in parallel, and calls `tick` as each ends.
pub fn play<'a>(scenarios: &'a [Scenario], seed: u64, tick: &(dyn Fn() + Sync)) -> Vec<Trial<'a>> {
    let cases = |scenario: &'a Scenario| scenario.cases().iter().map(move |case| (scenario, case));
    let cases: Vec<_> = scenarios.iter().flat_map(cases).collect();
    let trial = |cache: &mut ScenarioCache, (scenario, case): (&'a Scenario, &Case)| {
        let (case, began) = (Case { seed, ..case.clone() }, Instant::now());
        let take = cache.start(scenario, &case);
        let files = take.as_ref().map_or_else(|error| error.files().into(), |take| take.files());
        let warnings = take.as_ref().map(Take::warnings).unwrap_or_default();
        let result = take.map(|take| take.finish());
        tick();
        let seconds = began.elapsed().as_secs_f64();
        Trial { scenario, case, result, seconds, files, warnings, picture: None }
    };
    // Each piece of the work runs its files anew, so there are only enough to keep the threads busy.
    let piece = (cases.len() / (PIECES_PER_THREAD * rayon::current_num_threads())).max(1);
    cases.into_par_iter().with_min_len(piece).map_init(ScenarioCache::default, trial).collect()
}
