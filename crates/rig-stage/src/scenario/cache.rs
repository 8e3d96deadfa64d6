//! Starts many scenarios of one file without running the file for each.

use std::{path::PathBuf, sync::Arc};

use rig_lua::host::Script;

use super::{Scenario, Take, plan::Plan};
use crate::{Case, Result};

/// Keeps the last file's Lua state for those of its scenarios that have no function. They run
/// nothing in it, so none can disturb another.
#[derive(Default)]
pub struct ScenarioCache(Option<Opened>);

impl std::fmt::Debug for ScenarioCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ScenarioCache").finish_non_exhaustive()
    }
}

struct Opened {
    file: PathBuf,
    case: Case,
    script: Arc<Script>,
    plans: Vec<Plan>,
}

impl ScenarioCache {
    /// As [`Scenario::start`], except that it does not see the file change.
    pub fn start(&mut self, scenario: &Scenario, case: &Case) -> Result<Take> {
        match self.shared(scenario, case) {
            Some(opened) => {
                Take::new(scenario, case, opened, false).map_err(|it| scenario.blame(it))
            }
            None => scenario.start(case),
        }
    }

    fn shared(&mut self, scenario: &Scenario, case: &Case) -> Option<(Arc<Script>, Plan)> {
        if scenario.has_function {
            return None;
        }
        // The file cannot see the frame rate or the screen.
        let Case { fps, screen, .. } = Case::default();
        let (file, case) = (scenario.file(), Case { fps, screen, ..case.clone() });
        if !self.0.as_ref().is_some_and(|last| last.file == file && last.case == case) {
            let (script, plans) = scenario.source.open(&case).ok()?;
            self.0 = Some(Opened { file: file.into(), case, script: script.into(), plans });
        }
        let Opened { script, plans, .. } = self.0.as_ref()?;
        let plan = plans.get(scenario.index).filter(|plan| !plan.has_function())?;
        Some((Arc::clone(script), plan.clone()))
    }
}
