//! A scenario, or a trace under a policy, played in one way.

use std::path::PathBuf;

use rig_core::Vec2;
use rig_formats::Trace;
use rig_lua::{Policy, host};

use super::Source;
use crate::{Backdrop, Case, Fps, Frame, Outcome, Result, Run, Scenario, Take};

/// Something to play. It holds no Lua state.
#[derive(Clone, Debug)]
pub enum Show {
    Scenario(Scenario),
    Trace { policy: Source, file: PathBuf, trace: Trace },
}

/// A [`Show`] that is ready to be played.
#[derive(Debug)]
pub enum Showing {
    Scenario(Box<Take>),
    Trace { policy: Box<Policy>, file: PathBuf, run: Run, screen: Vec2 },
}

#[derive(Debug)]
pub struct Ending {
    pub outcome: Outcome,
    /// As [`Showing::files`], with any that a hook went on to require.
    pub files: Vec<PathBuf>,
}

impl Show {
    pub fn name(&self) -> String {
        match self {
            Self::Scenario(scenario) => scenario.name().into(),
            Self::Trace { policy, file, .. } => format!("{policy} on {}", file.display()),
        }
    }

    /// There is at least one.
    pub fn cases(&self) -> Vec<Case> {
        match self {
            Self::Scenario(scenario) => scenario.cases().into(),
            Self::Trace { trace, .. } if trace.is_recording() => {
                vec![Case { fps: Fps::Trace, ..Case::default() }]
            }
            Self::Trace { .. } => vec![Case::default()],
        }
    }

    /// Loads only its policy.
    pub fn policy(&self, case: &Case) -> Result<Policy> {
        match self {
            Self::Scenario(scenario) => scenario.policy(case),
            Self::Trace { policy, .. } => policy.policy(case),
        }
    }

    pub fn start(&self, case: &Case) -> Result<Showing> {
        Ok(match self {
            Self::Scenario(scenario) => Showing::Scenario(scenario.start(case)?.into()),
            Self::Trace { file, trace, .. } => Showing::Trace {
                policy: self.policy(case)?.into(),
                file: file.clone(),
                run: Run::seeded(trace, case.fps, case.seed).map_err(host::error)?,
                screen: case.screen,
            },
        })
    }
}

impl Showing {
    pub fn policy(&self) -> &Policy {
        match self {
            Self::Scenario(take) => take.policy(),
            Self::Trace { policy, .. } => policy,
        }
    }

    pub fn backdrop(&self) -> Backdrop {
        match self {
            Self::Scenario(take) => take.backdrop(),
            Self::Trace { policy, .. } => Backdrop::of_policy(policy),
        }
    }

    /// Every file on disk that it has read, the scenario or the trace first.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Scenario(take) => take.files(),
            Self::Trace { policy, file, .. } => [vec![file.clone()], policy.files()].concat(),
        }
    }

    /// Shows `sink` each frame and the outlines of its scenery, and stops at the first error.
    pub fn play<E>(
        self,
        mut sink: impl FnMut(&Frame, &[Vec<Vec2>]) -> Result<(), E>,
    ) -> Result<Ending, E> {
        match self {
            Self::Scenario(mut take) => {
                while let (scenery, Some(frame)) = (take.scenery(), take.step()) {
                    sink(&frame, &scenery)?;
                }
                Ok(Ending { files: take.files(), outcome: take.finish() })
            }
            Self::Trace { mut policy, file, run, screen } => {
                let (mut rig, mut warnings) = (policy.rig(), run.trace.warnings().to_vec());
                rig.resize(screen);
                let (metrics, replay) =
                    run.try_play(rig, &mut *policy, |frame| sink(frame, &[]))?;
                warnings.extend(policy.warnings());
                let outcome = Outcome { metrics, failures: Vec::new(), warnings, replay };
                Ok(Ending { outcome, files: [vec![file], policy.files()].concat() })
            }
        }
    }
}
