//! Files that the game gives a loader, in place of the disk.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt, io,
    panic::AssertUnwindSafe,
    path::{Component, MAIN_SEPARATOR, Path, PathBuf},
    sync::Arc,
};

type Reader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Embedded {
    held: Arc<BTreeMap<PathBuf, Cow<'static, [u8]>>>,
    /// The game's own way to read any other.
    pub reader: Option<Arc<AssertUnwindSafe<Box<Reader>>>>,
}

impl Embedded {
    pub(crate) fn insert(&mut self, path: &Path, contents: Cow<'static, [u8]>) {
        Arc::make_mut(&mut self.held).insert(plain(path), contents);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_empty() && self.reader.is_none()
    }

    pub(super) fn get(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let path = plain(path);
        match (self.held.get(&path), &self.reader) {
            (Some(contents), _) => Ok(Cow::Borrowed(contents)),
            (None, Some(read)) => (read.0)(&path).map(Cow::Owned),
            (None, None) => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "it is not among the files given to Loader::embed",
            )),
        }
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.held.keys()).finish()
    }
}

/// `path` without its `.` and `..`, and with `/` on any system, as asset packs have it.
pub(super) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain.to_str().map(|text| text.replace(MAIN_SEPARATOR, "/").into()).unwrap_or(plain)
}
