//! Moving a session's tunables, and saving them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rig_lua::{Tunable, rewrite::Rewrite};
use rig_stage::{
    built_in, files,
    tools::{Request, Source},
};

use super::Session;
use crate::model::tuning::Tuning;

impl Session {
    /// Each with its slider's value, which the run may not have caught up with.
    pub(crate) fn tunables(&self) -> Vec<Tunable> {
        let mut tunables = self.run.as_ref().map(|run| run.tunables.clone()).unwrap_or_default();
        for tunable in &mut tunables {
            tunable.value = self.tuning.get(&tunable.name).unwrap_or(tunable.value);
        }
        tunables
    }

    /// Those that the designer has moved off the file's number. A scenario's own `set` is not theirs.
    pub(crate) fn unsaved(&self) -> Vec<Tunable> {
        let is_moved = |it: &Tunable| self.tuning.get(&it.name).is_some_and(|to| to != it.default);
        self.tunables().into_iter().filter(is_moved).collect()
    }

    /// The unsaved ones whose numbers are nowhere but on a slider.
    pub(crate) fn unwritten(&self) -> Vec<Tunable> {
        self.unsaved().into_iter().filter(|it| !self.tuning.is_written(&it.name)).collect()
    }

    /// Whether those would last into another of the file's scenarios, which may have another policy.
    pub(crate) fn keeps_tuning_in(&self, scenario: &str) -> bool {
        let unwritten = self.unwritten();
        let after = || {
            let request = Request { scenario: Some(scenario.into()), ..self.request.clone() };
            let (playable, mut case) = request.choose(&request.playables().ok()?).ok()?;
            case.set.clear();
            let mut tuning = self.tuning.clone();
            tuning.follow(playable.policy(&case).ok()?.tunables());
            Some(tuning)
        };
        let has_all =
            |after: Tuning| unwritten.iter().all(|it| after.get(&it.name) == Some(it.value));
        unwritten.is_empty() || after().is_some_and(has_all)
    }

    pub(crate) fn tune(&mut self, tunable: &Tunable, value: f64) {
        if !value.is_nan() {
            self.tuning.set(tunable, value);
            self.retune();
        }
    }

    pub(crate) fn revert(&mut self) {
        self.tuning = Tuning::default();
        self.retune();
    }

    pub(super) fn retune(&mut self) {
        self.versions.newest += u64::from(!std::mem::replace(&mut self.versions.is_tuning, true));
        self.rerun();
    }

    fn rewrites(&self) -> Result<Vec<Rewrite>> {
        Ok(self.run.as_ref().context("nothing has loaded")?.texts.rewrite(&self.unsaved())?)
    }

    /// Writes the unsaved numbers into the files that declare them, and returns those.
    pub(crate) fn save_tunables(&mut self) -> Result<Vec<PathBuf>> {
        let rewrites = self.rewrites()?;
        files::replace(&rewrites)?;
        self.tuning.mark_written();
        (self.versions.is_tuning, self.versions.awaits_own_save) = (false, !rewrites.is_empty());
        self.rerun();
        Ok(rewrites.into_iter().map(|rewrite| rewrite.path).collect())
    }

    /// The built-in camera that the policy is part of, if it has no file to save to.
    pub(crate) fn built_in(&self) -> Option<&str> {
        let texts = self.run.as_ref().map(|run| &run.texts).filter(|texts| texts.are_embedded)?;
        let stem = texts.files.first()?.0.file_stem()?.to_str()?;
        Some(stem.trim_end_matches("_test"))
    }

    /// Writes a built-in camera into `folder` with the unsaved numbers, and returns its policy's
    /// file. The copy is opened, unless a scenario on disk asks for the camera by name.
    pub(crate) fn save_copy(&mut self, folder: &Path) -> Result<PathBuf> {
        let name = self.built_in().context("the policy is not built in")?;
        let rewrites = self.rewrites()?;
        let copy = |(path, bytes): (&str, &[u8])| {
            let rewrite = rewrites.iter().find(|rewrite| rewrite.path == Path::new(path));
            (folder.join(path), rewrite.map_or(bytes, |rewrite| &rewrite.after).to_vec())
        };
        files::create(&built_in::files_of(name).into_iter().map(copy).collect::<Vec<_>>())?;
        let policy = folder.join(format!("policies/{name}.lua"));
        self.tuning.mark_written();
        if let Source::BuiltIn(name) = self.request.source {
            let scenarios = folder.join(format!("scenarios/{name}_test.lua"));
            let file = if self.request.trace.is_some() { policy.clone() } else { scenarios };
            let request =
                Request { source: Source::File(file), set: Vec::new(), ..self.request.clone() };
            let playhead = std::mem::take(&mut self.playhead);
            let (play, is_in_play) = (self.play.take(), self.is_in_play);
            self.open(request);
            (self.playhead, self.play, self.is_in_play) = (playhead, play, is_in_play);
        }
        Ok(policy)
    }
}
