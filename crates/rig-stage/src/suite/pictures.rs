//! Pictures of what failed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::Trial;
use crate::{PictureKind, Scenario, files::draft};

/// A picture takes far longer than a trial.
const MOST_PICTURES: usize = 10;

const FAILURES: &str = "failures";

/// Draws the first failed trial of each of the first few scenarios, in place of any
/// picture from an earlier run.
pub fn draw_failures(trials: &mut [Trial]) -> io::Result<()> {
    // Usually there is none, and one that cannot be removed is harmless.
    trials.iter().for_each(|trial| _ = fs::remove_file(file_for(trial.scenario)));
    let has_failed = |trial: &&mut Trial| !trial.passed() && !trial.erred();
    let mut failed: Vec<_> = trials.iter_mut().filter(has_failed).collect();
    failed.dedup_by(|a, b| std::ptr::eq(a.scenario, b.scenario));
    failed.truncate(MOST_PICTURES);
    failed.into_par_iter().try_for_each(|trial| {
        let Ok(outcome) = &trial.result else { return Ok(()) };
        let picture = trial.scenario.picture(&trial.case, outcome, PictureKind::Png);
        own_folder(folder_of(trial.scenario), FAILURES)?;
        let file = file_for(trial.scenario);
        draft(&picture.map_err(io::Error::other)?.encode()[..], &file)?.persist(&file)?;
        trial.picture = Some(file);
        Ok(())
    })
}

/// Makes `.rig/NAME` in a folder, for pictures that Git is to ignore.
pub fn own_folder(within: &Path, name: &str) -> io::Result<PathBuf> {
    let folder = within.join(".rig").join(name);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(".gitignore"), "*\n").map(|()| folder)
}

fn folder_of(scenario: &Scenario) -> &Path {
    scenario.file().parent().unwrap_or(Path::new(""))
}

/// `race_test-2.png` for the second in `race_test.lua`.
fn file_for(scenario: &Scenario) -> PathBuf {
    let stem = scenario.file().file_stem().unwrap_or_default().display();
    folder_of(scenario)
        .join(".rig")
        .join(FAILURES)
        .join(format!("{stem}-{}.png", scenario.index + 1))
}
