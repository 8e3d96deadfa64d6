use std::{
    collections::BTreeSet,
    fs::{self, File},
    hash::{Hash, Hasher},
    io::{self, BufRead, BufReader},
    path::Path,
};

use fnv::FnvHasher;

/// A hash of what a file holds. Editors touch files without changing them, and change them twice
/// in one tick of the clock, so times will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Option<u64>);

impl Stamp {
    pub(crate) const MISSING: Self = Self(None);

    /// Of a file whose contents have this [`hash`](super::hash).
    pub(crate) fn of(hash: u64) -> Self {
        Self(Some(hash))
    }

    /// A folder's stamp covers the names of its Lua files and folders. A pipe is never opened.
    pub(crate) fn on_disk(path: &Path) -> Self {
        let hash = || -> io::Result<u64> {
            let (about, mut hasher) = (fs::metadata(path)?, FnvHasher::default());
            if about.is_dir() {
                let counts =
                    |path: &Path| path.is_dir() || path.extension() == Some("lua".as_ref());
                let paths = fs::read_dir(path)?.flatten().map(|entry| entry.path());
                paths.filter(|path| counts(path)).collect::<BTreeSet<_>>().hash(&mut hasher);
            } else if about.is_file() {
                let mut reader = BufReader::new(File::open(path)?);
                while let chunk @ [_, ..] = reader.fill_buf()? {
                    super::hash_more(&mut hasher, chunk);
                    let taken = chunk.len();
                    reader.consume(taken);
                }
            }
            Ok(hasher.finish())
        };
        Self(hash().ok())
    }
}
