//! Gives a file to the reader that a game or a test would use.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rig_formats::{Level, LevelError, LevelQuery, Trace, TraceError};
use rig_lua::Policy;
use rig_stage::{Scenario, suite::ScenarioCache};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Lua,
    Trace,
    Level,
    /// A Tiled map may be called `.json`, and so may anything else.
    Json,
}

/// What loading a file showed, whether or not it was good.
#[derive(Default)]
pub(super) struct Findings {
    /// The other files that Lua read.
    pub required: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Format {
    pub(super) fn of(path: &Path) -> Result<Self> {
        Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "lua" => Self::Lua,
            "csv" => Self::Trace,
            "tmx" | "tmj" | "world" | "ldtk" => Self::Level,
            "json" => Self::Json,
            _ => bail!(
                "{}: expected a .lua, .csv, .tmx, .tmj, .json, .world or .ldtk file",
                path.display()
            ),
        })
    }

    /// Says what the file is.
    pub(super) fn load(self, path: &Path, findings: &mut Findings) -> Result<&'static str> {
        match self {
            Self::Lua => lua(path, findings),
            Self::Trace => {
                findings.warnings.extend_from_slice(Trace::load(path)?.warnings());
                Ok("trace")
            }
            Self::Level | Self::Json => {
                let levels = levels(path)?;
                // The policy that reads it knows the query, and gives the other warnings.
                findings.warnings.extend(levels.iter().flat_map(Level::file_warnings).cloned());
                Ok("level")
            }
        }
    }

    /// Whether `error` may only mean that the file is none of Rig's business.
    pub(super) fn disowns(self, error: &anyhow::Error) -> bool {
        self == Self::Json || error.downcast_ref().is_some_and(TraceError::is_not_a_trace)
    }
}

fn lua(path: &Path, findings: &mut Findings) -> Result<&'static str> {
    if !path.to_string_lossy().ends_with("_test.lua") {
        let policy = Policy::load(path);
        let files = policy.as_ref().map_or_else(|error| error.files().to_vec(), Policy::files);
        findings.required.extend(files.into_iter().skip(1));
        match policy {
            Ok(policy) => {
                findings.warnings.extend(policy.warnings());
                return Ok("policy");
            }
            // It asked `rig` for something that a policy does not have, so it may be a scenario.
            Err(error) if error.key() == Some("rig") => {}
            Err(error) => return Err(error.into()),
        }
    }
    let mut starter = ScenarioCache::default();
    for scenario in Scenario::load(path)? {
        let take = starter.start(&scenario, &scenario.cases()[0])?;
        findings.required.extend(take.files().into_iter().filter(|file| file != path));
        findings.warnings.extend(take.warnings());
    }
    Ok("scenario")
}

/// One for each world of the file.
fn levels(path: &Path) -> Result<Vec<Level>, LevelError> {
    match Level::load(path, &LevelQuery::new()) {
        Err(error) if !error.worlds().is_empty() => {
            let world = |name| Level::load(path, &LevelQuery::new().world(name));
            error.worlds().iter().map(world).collect()
        }
        only => Ok(vec![only?]),
    }
}
