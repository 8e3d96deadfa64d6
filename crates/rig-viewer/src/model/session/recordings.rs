//! Saving what was played, in play mode or in a running game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rig_stage::{Failure, Scenario};

use super::Session;
use crate::model::run_files::{Origin, RunFiles, free_stem};

impl Session {
    /// Stops what is being recorded, and suggests a name to save it under.
    pub(crate) fn hold_recording(&mut self) -> Option<PathBuf> {
        if self.live.is_some() {
            self.rewind();
            return self.run.as_ref().filter(|_| self.is_rewound()).map(free_stem);
        }
        self.set_in_play(true);
        self.play_mut()?.is_paused = true;
        self.run.as_ref().map(free_stem)
    }

    /// Writes `STEM.csv` and `STEM_test.lua`. Returns them, and how the scenario fails.
    pub(crate) fn save_recording(&mut self, stem: &Path) -> Result<([PathBuf; 2], Vec<Failure>)> {
        let run = self.run.as_ref().context("nothing has loaded")?;
        let files = match (&self.live, &mut self.play) {
            (Some(live), _) => {
                let [from, to] = self.playhead.span(&run.history);
                let recorder = &live.recording().between(from, to);
                RunFiles { run, recorder, origin: Origin::Game }.save(stem)?
            }
            (_, play) => {
                let play = play.as_mut().context("nothing was played")?;
                let files = RunFiles { run, recorder: &play.recorder, origin: Origin::PlayMode };
                files.save(stem).inspect(|_| play.is_unsaved = false)?
            }
        };
        let failures = failures(&files[1]).unwrap_or_default();
        Ok((files, failures))
    }
}

fn failures(file: &Path) -> Result<Vec<Failure>> {
    let scenario = &Scenario::load(file)?[0];
    let mut take = scenario.start(&scenario.cases()[0])?;
    while take.step().is_some() {}
    Ok(take.finish().failures)
}
