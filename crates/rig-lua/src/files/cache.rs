//! What one load found on disk, kept so that the next can do without the disk.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[cfg(feature = "levels")]
use rig_formats::{Level, LevelError, LevelQuery};

use super::stamp::Stamp;

/// Clones share it. The game's thread takes its lock, so that is never held over a read.
#[derive(Clone, Default)]
pub(crate) struct DiskCache(Arc<Mutex<Found>>);

#[derive(Default)]
struct Found {
    stamps: BTreeMap<PathBuf, Stamp>,
    scripts: BTreeMap<PathBuf, Vec<u8>>,
    #[cfg(feature = "levels")]
    levels: Vec<(PathBuf, LevelQuery, Arc<Level>)>,
}

impl DiskCache {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each file as it was when it was read or looked for.
    pub(crate) fn stamps(&self) -> BTreeMap<PathBuf, Stamp> {
        self.found().stamps.clone()
    }

    pub(crate) fn count(&self) -> usize {
        self.found().stamps.len()
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        if let Some(stamp) = self.found().stamps.get(path) {
            return *stamp != Stamp::MISSING;
        }
        let about = fs::metadata(path).inspect_err(|error| self.stamp(path, Err(error), 0));
        about.is_ok_and(|about| about.is_file())
    }

    pub(super) fn script(
        &self,
        path: &Path,
        read: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> io::Result<Vec<u8>> {
        if let Some(contents) = self.found().scripts.get(path) {
            return Ok(contents.clone());
        }
        read().inspect(|contents| _ = self.found().scripts.insert(path.into(), contents.clone()))
    }

    #[cfg(feature = "levels")]
    pub(super) fn level(
        &self,
        path: &Path,
        query: &LevelQuery,
        load: impl FnOnce() -> Result<Arc<Level>, LevelError>,
    ) -> Result<Arc<Level>, LevelError> {
        if let Some((.., level)) =
            self.found().levels.iter().find(|(file, asked, _)| file == path && asked == query)
        {
            return Ok(level.clone());
        }
        load()
            .inspect(|level| self.found().levels.push((path.into(), query.clone(), level.clone())))
    }

    /// Notes what came of reading up to `most` bytes of a file.
    pub(super) fn stamp(&self, path: &Path, outcome: Result<&[u8], &io::Error>, most: usize) {
        let stamp = match outcome {
            // The stamp of a part would never match the file's.
            Ok(contents) if contents.len() < most => Stamp::of(contents),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Stamp::MISSING,
            _ => return,
        };
        self.found().stamps.entry(path.into()).or_insert(stamp);
    }
}
