use std::{
    collections::BTreeSet,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, BufRead, BufReader},
    path::Path,
};

/// A hash of what a file holds. Editors touch files without changing them, and change them twice
/// in one tick of the clock, so times will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Option<u64>);

impl Stamp {
    pub(crate) const MISSING: Self = Self(None);

    pub(crate) fn of(contents: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(contents);
        Self(Some(hasher.finish()))
    }

    /// A folder's stamp covers the names of its Lua files and folders. A pipe is never opened.
    pub(crate) fn on_disk(path: &Path) -> Self {
        let hash = || -> io::Result<u64> {
            let (about, mut hasher) = (fs::metadata(path)?, DefaultHasher::new());
            if about.is_dir() {
                let counts =
                    |path: &Path| path.is_dir() || path.extension() == Some("lua".as_ref());
                let paths = fs::read_dir(path)?.flatten().map(|entry| entry.path());
                paths.filter(|path| counts(path)).collect::<BTreeSet<_>>().hash(&mut hasher);
            } else if about.is_file() {
                let mut reader = BufReader::new(File::open(path)?);
                while let chunk @ [_, ..] = reader.fill_buf()? {
                    hasher.write(chunk);
                    let taken = chunk.len();
                    reader.consume(taken);
                }
            }
            Ok(hasher.finish())
        };
        Self(hash().ok())
    }
}
