//! Where a policy's files come from, and which of them it has asked for.

mod embedded;
#[cfg(feature = "watch")]
mod stamp;

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs::File,
    hash::Hasher,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use fnv::FnvHasher;
#[cfg(feature = "levels")]
use rig_formats::{Level, LevelError, LevelQuery};

pub(crate) use embedded::Embedded;
#[cfg(feature = "watch")]
pub(crate) use stamp::Stamp;

/// The files around one policy: all from the game, or all on disk. Clones share what has been read.
#[derive(Clone)]
pub(crate) struct FileSource {
    pub folder: PathBuf,
    pub embedded: Option<Embedded>,
    seen: Arc<Mutex<Seen>>,
}

/// Some maps or levels that a policy reads with `rig.level`.
#[cfg(feature = "levels")]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// The Tiled map or world, or the LDtk project.
    pub path: PathBuf,
    /// Which of its maps or levels.
    pub query: LevelQuery,
    /// World units in a pixel.
    pub scale: f64,
}

#[derive(Default)]
struct Seen {
    #[cfg(feature = "levels")]
    levels: Vec<LevelFile>,
    paths: Vec<PathBuf>,
    hashes: BTreeSet<u64>,
    /// The game's reader can only say that it has a file by fetching it, so that is kept until read.
    fetched: Option<(PathBuf, io::Result<Vec<u8>>)>,
    /// Each file as it was when it was read or looked for.
    #[cfg(feature = "watch")]
    stamps: std::collections::BTreeMap<PathBuf, Stamp>,
}

impl FileSource {
    pub(crate) fn around(policy: &Path, embedded: &Embedded) -> Self {
        let folder = policy.parent().unwrap_or(Path::new("")).into();
        let embedded = (!embedded.is_empty()).then(|| embedded.clone());
        Self { folder, embedded, seen: Arc::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether there is a file to [read](Self::read) next.
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.note(path);
        let Some(files) = &self.embedded else {
            // Opening a pipe would wait for ever.
            let is_other = path.exists() && !path.is_file();
            return !is_other && !self.read(path, 0).is_err_and(|error| is_absence(&error));
        };
        let outcome = files.get(path).map(Cow::into_owned);
        self.record(path, outcome.as_deref(), 0);
        let is_there = !outcome.as_ref().is_err_and(is_absence);
        self.seen().fetched = is_there.then(|| (path.into(), outcome));
        is_there
    }

    #[cfg(feature = "levels")]
    pub(crate) fn level(
        &self,
        name: &str,
        query: &LevelQuery,
        scale: f64,
    ) -> Result<Level, LevelError> {
        let read = |path: &Path| self.read(path, usize::MAX);
        let level = match self.embedded {
            Some(_) => Level::load_from(self.folder.join(name), query, read),
            None => Level::load_through(self.folder.join(name), query, read),
        };
        // A file that was refused unread must be watched too.
        let files = level.as_ref().map_or_else(LevelError::files, Level::files);
        files.iter().for_each(|path| self.note(path));
        let read = LevelFile {
            path: self.folder.join(name),
            query: query.clone().without_objects(),
            scale,
        };
        let levels = &mut self.seen().levels;
        levels.extend((level.is_ok() && !levels.contains(&read)).then_some(read));
        level
    }

    #[cfg(feature = "levels")]
    pub(crate) fn levels(&self) -> Vec<LevelFile> {
        self.seen().levels.clone()
    }

    /// Reads what the game gives in place of the disk, and keeps no record of it.
    pub(crate) fn reader(&self) -> Option<impl Fn(&Path) -> io::Result<Vec<u8>>> {
        self.embedded.as_ref().map(|files| |path: &Path| files.get(path).map(Cow::into_owned))
    }

    /// Reads no more than the first `most` bytes.
    pub(crate) fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        let fetched = self.seen().fetched.take().filter(|(at, _)| at == path);
        let mut outcome = match (fetched, &self.embedded) {
            (Some((_, outcome)), _) => outcome,
            (None, Some(files)) => files.get(path).map(Cow::into_owned),
            (None, None) => File::open(path).and_then(|file| {
                let size = file.metadata()?.len().min(most as u64);
                let mut contents = Vec::with_capacity(size as usize);
                file.take(most as u64).read_to_end(&mut contents).map(|_| contents)
            }),
        };
        outcome.iter_mut().for_each(|contents| contents.truncate(most));
        self.record(path, outcome.as_deref(), most);
        outcome
    }

    /// Remembers what came of reading the first `most` bytes of a file.
    #[cfg_attr(not(feature = "watch"), allow(unused_variables))]
    fn record(&self, path: &Path, outcome: Result<&[u8], &io::Error>, most: usize) {
        // A part of a file says nothing of the whole.
        let whole = outcome.ok().filter(|contents| contents.len() < most).map(hash);
        let mut seen = self.seen();
        seen.hashes.extend(whole);
        #[cfg(feature = "watch")]
        if whole.is_some() || outcome.is_err_and(is_absence) {
            seen.stamps.entry(path.into()).or_insert(whole.map_or(Stamp::MISSING, Stamp::of));
        }
    }

    #[cfg(feature = "watch")]
    pub(crate) fn stamps(&self) -> std::collections::BTreeMap<PathBuf, Stamp> {
        self.seen().stamps.clone()
    }

    #[cfg(feature = "watch")]
    pub(crate) fn count(&self) -> usize {
        self.seen().paths.len()
    }

    fn note(&self, path: &Path) {
        let path = if self.embedded.is_some() { embedded::plain(path) } else { path.into() };
        let paths = &mut self.seen().paths;
        if !paths.contains(&path) {
            paths.push(path);
        }
    }

    /// Counts the files that an `earlier` policy wanted as its own too.
    pub(crate) fn also_wanted(&self, earlier: &Self) {
        let own = std::mem::replace(&mut self.seen().paths, earlier.wanted());
        own.iter().for_each(|path| self.note(path));
    }

    /// Every file that was read or looked for, in that order.
    pub(crate) fn wanted(&self) -> Vec<PathBuf> {
        self.seen().paths.clone()
    }

    /// The same, unless they can only have come from memory.
    pub(crate) fn external(&self) -> Vec<PathBuf> {
        let is_in_memory = self.embedded.as_ref().is_some_and(|files| files.reader.is_none());
        if is_in_memory { Vec::new() } else { self.wanted() }
    }

    /// A hash of all that has been read, wherever it was.
    pub(crate) fn digest(&self) -> u64 {
        hash_exactly(self.seen().hashes.iter().flat_map(|hash| hash.to_le_bytes()))
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The hash of a text, whichever line ends a checkout has given it.
pub(crate) fn hash(text: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hash_more(&mut hasher, text);
    hasher.finish()
}

fn hash_more(hasher: &mut FnvHasher, text: &[u8]) {
    text.split(|byte| *byte == b'\r').for_each(|part| hasher.write(part));
}

/// It is the same in every release and on every system.
pub(crate) fn hash_exactly(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hasher = FnvHasher::default();
    bytes.for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}
