//! Where a policy's files come from, and which of them it has asked for.

mod embedded;
#[cfg(feature = "watch")]
mod stamp;

use std::{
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

#[derive(Default)]
struct Seen {
    paths: Vec<PathBuf>,
    hashes: BTreeSet<u64>,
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

    pub(crate) fn has(&self, path: &Path) -> bool {
        // Opening a pipe would wait for ever.
        let is_other = self.embedded.is_none() && path.exists() && !path.is_file();
        self.note(path);
        !is_other && !self.read(path, 0).is_err_and(|error| is_absence(&error))
    }

    #[cfg(feature = "levels")]
    pub(crate) fn level(&self, name: &str, query: &LevelQuery) -> Result<Level, LevelError> {
        /// Just enough for the level's reader to refuse.
        const MOST_BYTES: u64 = (256 << 20) + 1;

        let mut room = MOST_BYTES;
        let read = |path: &Path| {
            // A pipe or a huge file is refused unread.
            let about = self.embedded.is_none().then(|| path.metadata().ok()).flatten();
            let problem = match about {
                Some(about) if !about.is_file() => "this is not a file",
                Some(about) if about.len() >= room => {
                    "a level and the files it refers to may hold at most 256 MiB"
                }
                _ => return self.read(path, room as usize).inspect(|it| room -= it.len() as u64),
            };
            self.note(path);
            Err(io::Error::other(problem))
        };
        match self.embedded {
            Some(_) => Level::load_from(self.folder.join(name), query, read),
            None => Level::load_through(self.folder.join(name), query, read),
        }
    }

    /// Reads no more than the first `most` bytes.
    pub(crate) fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        let outcome = match &self.embedded {
            Some(files) => files.get(path).map(|all| all[..all.len().min(most)].to_vec()),
            None => File::open(path).and_then(|file| {
                let size = file.metadata()?.len().min(most as u64);
                let mut contents = Vec::with_capacity(size as usize);
                file.take(most as u64).read_to_end(&mut contents).map(|_| contents)
            }),
        };
        // A part of a file says nothing of the whole.
        let whole = outcome.as_deref().ok().filter(|contents| contents.len() < most);
        #[cfg(feature = "watch")]
        if let Some(stamp) = whole
            .map(Stamp::of)
            .or(outcome.as_ref().is_err_and(is_absence).then_some(Stamp::MISSING))
        {
            self.seen().stamps.entry(path.into()).or_insert(stamp);
        }
        whole.map(hash).into_iter().for_each(|hash| _ = self.seen().hashes.insert(hash));
        outcome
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
    hash_exactly(text.iter().copied().filter(|byte| *byte != b'\r'))
}

/// It is the same in every release and on every system.
pub(crate) fn hash_exactly(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hasher = FnvHasher::default();
    bytes.for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}
