//! The paths that a take is compared with. Each comes from a rehearsal, played now or saved before.

use std::path::PathBuf;

use rig_lua::host;

use super::{Case, Outcome, Scenario, Take};
use crate::{
    Fps, Result,
    expect::{Reference, ViewPath},
};

pub(super) fn path_for(
    reference: &Reference,
    scenario: &Scenario,
    case: &Case,
) -> Result<ViewPath> {
    match reference {
        Reference::Saved(path) => {
            let file = scenario.source.beside(path);
            ViewPath::read(&file.path, file.bytes())
        }
        Reference::OtherRate => {
            let is_fast = matches!(case.fps, Fps::Steady(fps) if fps >= 240.0);
            let fps = Fps::Steady(if is_fast { 480.0 } else { 240.0 });
            let name = format!("the path at {fps} fps");
            Ok(rehearse(scenario, &Case { fps, ..case.clone() }, name)?.0)
        }
    }
}

pub(super) fn save_paths(scenario: &Scenario, case: &Case) -> Result<Vec<PathBuf>> {
    let (_, plan) = scenario.open(case)?;
    let files = plan.saved_paths().filter_map(|path| scenario.source.beside(path).file());
    let files: Vec<_> = files.collect();
    if !files.is_empty() {
        let (path, outcome) = rehearse(scenario, case, String::new())?;
        if let Some(error) = outcome.failures.iter().find(|failure| failure.is_error) {
            return Err(host::error(format_args!("no path was saved: {}", error.message)));
        }
        files.iter().try_for_each(|file| path.save(file))?;
    }
    Ok(files)
}

fn rehearse(scenario: &Scenario, case: &Case, name: String) -> Result<(ViewPath, Outcome)> {
    let (mut take, mut path) = (Take::new(scenario, case, true)?, ViewPath::new(name));
    while let Some(frame) = take.step() {
        path.push(frame.time(), frame.view());
    }
    Ok((path, take.finish()))
}
