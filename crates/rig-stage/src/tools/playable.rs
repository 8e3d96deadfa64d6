//! A scenario, or a trace under a policy, played in one way.

use std::path::PathBuf;

use rig_core::Vec2;
use rig_formats::Trace;
use rig_lua::{Policy, host};

use super::Source;
use crate::{Backdrop, Case, Fps, Frame, Outcome, Result, Run, Scenario, Take};

/// Something to play. It holds no Lua state.
#[derive(Clone, Debug)]
pub enum Playable {
    /// One that has its own policy.
    Scenario(Box<Scenario>),
    /// A trace, from that file, under that policy.
    #[expect(missing_docs, reason = "the variant describes them")]
    Trace { policy: Source, file: PathBuf, trace: Trace },
}

/// A [`Playable`] that is ready to be played.
#[derive(Debug)]
pub struct Playing(Started);

#[derive(Debug)]
enum Started {
    Scenario(Box<Take>),
    Trace { policy: Box<Policy>, file: PathBuf, run: Run, screen: Vec2 },
}

/// How a [`Playing`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlayResult {
    /// A trace has no expectations, so it has no failures.
    pub outcome: Outcome,
    /// As [`Playing::files`], with any that a hook went on to require.
    pub files: Vec<PathBuf>,
}

impl Playable {
    /// Where its policy comes from.
    pub fn source(&self) -> Source {
        match self {
            Self::Scenario(scenario) => Source::Scenario(scenario.clone()),
            Self::Trace { policy, .. } => policy.clone(),
        }
    }

    /// What a report calls it.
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

    /// Makes ready to play it.
    pub fn start(&self, case: &Case) -> Result<Playing> {
        Ok(Playing(match self {
            Self::Scenario(scenario) => Started::Scenario(scenario.start(case)?.into()),
            Self::Trace { file, trace, .. } => Started::Trace {
                policy: self.policy(case)?.into(),
                file: file.clone(),
                run: Run::seeded(trace, case.fps, case.seed).map_err(host::error)?,
                screen: case.screen,
            },
        }))
    }
}

impl Playing {
    /// The one that it is played under.
    pub fn policy(&self) -> &Policy {
        match &self.0 {
            Started::Scenario(take) => take.policy(),
            Started::Trace { policy, .. } => policy,
        }
    }

    /// Loads what is drawn behind it.
    pub fn backdrop(&self) -> Backdrop {
        match &self.0 {
            Started::Scenario(take) => take.backdrop(),
            Started::Trace { policy, .. } => Backdrop::of_policy(policy),
        }
    }

    /// Every file on disk that it has read, the scenario or the trace first.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.0 {
            Started::Scenario(take) => take.files(),
            Started::Trace { policy, file, .. } => [vec![file.clone()], policy.files()].concat(),
        }
    }

    /// Shows `sink` each frame and the outlines of its scenery, and stops at the first error.
    pub fn play<E>(
        self,
        mut sink: impl FnMut(&Frame, &[Vec<Vec2>]) -> Result<(), E>,
    ) -> Result<PlayResult, E> {
        match self.0 {
            Started::Scenario(mut take) => {
                while let (scenery, Some(frame)) = (take.scenery(), take.step()) {
                    sink(&frame, &scenery)?;
                }
                Ok(PlayResult { files: take.files(), outcome: take.finish() })
            }
            Started::Trace { mut policy, file, run, screen } => {
                let (mut rig, mut warnings) = (policy.rig(), run.trace.warnings().to_vec());
                rig.resize(screen);
                let (metrics, replay) =
                    run.try_play(rig, &mut *policy, |frame| sink(frame, &[]))?;
                warnings.extend(policy.warnings());
                let outcome = Outcome { metrics, failures: Vec::new(), warnings, replay };
                Ok(PlayResult { outcome, files: [vec![file], policy.files()].concat() })
            }
        }
    }
}
