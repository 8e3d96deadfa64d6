//! The paths that a take is compared with. Each is from another take, played now or saved before.

use rig_lua::host;

use super::{Outcome, Scenario, Take};
use crate::{
    Case, Fps, Result,
    expect::{Recorded, Reference, ViewPath},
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
            // Which frame steps to the next pixel depends on the rate.
            let path = ViewPath::new(name, Recorded::Unsnapped);
            Ok(play_for(scenario, &Case { fps, ..case.clone() }, path)?.0)
        }
    }
}

pub(super) fn path_to_save(scenario: &Scenario, case: &Case) -> Result<ViewPath> {
    let (path, outcome) = play_for(scenario, case, ViewPath::new(String::new(), Recorded::Drawn))?;
    match outcome.failures.iter().find(|failure| failure.is_error) {
        Some(error) => Err(host::error(format_args!("no path was saved: {}", error.message))),
        None => Ok(path),
    }
}

fn play_for(scenario: &Scenario, case: &Case, mut path: ViewPath) -> Result<(ViewPath, Outcome)> {
    let mut take = Take::new(scenario, case, scenario.open(case)?, true)?;
    while let Some(frame) = take.step() {
        path.push(frame.time(), frame.rig().panes());
    }
    Ok((path, take.finish()))
}
