//! Where a policy's files come from, and which of them it has asked for.

#[cfg_attr(not(feature = "watch"), expect(dead_code, reason = "only watching has a cache"))]
mod cache;
mod embedded;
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

pub(crate) use cache::DiskCache;
pub(crate) use embedded::Embedded;
#[cfg(feature = "watch")]
pub(crate) use stamp::Stamp;

/// The files around one policy: all from the game, or all on disk. Clones share what has been read.
#[derive(Clone)]
pub(crate) struct FileSource {
    pub folder: PathBuf,
    pub embedded: Option<Embedded>,
    /// Stands between a watched policy and the disk.
    pub cache: Option<DiskCache>,
    seen: Arc<Mutex<Seen>>,
}

#[derive(Default)]
struct Seen {
    paths: Vec<PathBuf>,
    hashes: BTreeSet<u64>,
}

impl FileSource {
    pub(crate) fn around(policy: &Path, embedded: &Embedded) -> Self {
        let folder = policy.parent().unwrap_or(Path::new("")).into();
        let embedded = (!embedded.is_empty()).then(|| embedded.clone());
        Self { folder, embedded, cache: None, seen: Arc::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.note(path);
        match (&self.cache, &self.embedded) {
            (Some(cache), _) => cache.has(path),
            (_, Some(files)) => {
                !files.get(path).is_err_and(|it| it.kind() == io::ErrorKind::NotFound)
            }
            _ => path.is_file(),
        }
    }

    /// Reads no more than the first `most` bytes of a script.
    pub(crate) fn script(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let read = || self.read(path, most);
        self.cache.as_ref().map_or_else(read, |cache| cache.script(path, read))
    }

    #[cfg(feature = "levels")]
    pub(crate) fn level(&self, name: &str, query: &LevelQuery) -> Result<Arc<Level>, LevelError> {
        /// Just enough for the level's reader to refuse.
        const MOST_BYTES: usize = (256 << 20) + 1;

        let path = self.folder.join(name);
        if self.embedded.is_none() && self.cache.is_none() {
            // The level's own reader refuses a pipe or a huge file unread. Good ones are read again
            // for their hashes.
            let level = Level::load(&path, query).map(Arc::new);
            level
                .as_ref()
                .map_or_else(LevelError::files, |it| it.files())
                .iter()
                .for_each(|it| self.note(it));
            return level
                .inspect(|it| it.files().iter().for_each(|file| _ = self.read(file, MOST_BYTES)));
        }
        let read = |file: &Path| self.read(file, MOST_BYTES);
        let load = || match self.embedded {
            Some(_) => Level::load_from(&path, query, read).map(Arc::new),
            None => Level::load_through(&path, query, read).map(Arc::new),
        };
        self.cache.as_ref().map_or_else(load, |cache| cache.level(&path, query, load))
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        let mut contents = Vec::new();
        let outcome = match &self.embedded {
            Some(files) => {
                files.get(path).and_then(|it| it.take(most as u64).read_to_end(&mut contents))
            }
            None => File::open(path).and_then(|it| it.take(most as u64).read_to_end(&mut contents)),
        };
        let outcome = outcome.map(|_| contents);
        self.cache.iter().for_each(|cache| cache.stamp(path, outcome.as_deref(), most));
        outcome.inspect(|contents| _ = self.seen().hashes.insert(hash(contents)))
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
