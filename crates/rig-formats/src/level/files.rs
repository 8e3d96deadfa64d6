//! Reading files within the size limit, and remembering which they were.

use std::{
    cell::Cell,
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    rc::Rc,
};

use serde::de::DeserializeOwned;

use super::{LevelError, Result, error::bad_json};

/// The most that a level and the files it refers to may hold together.
const MOST_BYTES: u64 = 256 << 20;
/// The most that may be made of them. A small file can give a large template to many objects.
const MOST_COPIED: usize = 512 << 20;

type Fetch<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

#[derive(Default)]
pub(super) struct Files<'a> {
    paths: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes: u64,
    copied: Rc<Cell<usize>>,
    /// What stands in for reading the disk.
    fetch: Option<Fetch<'a>>,
    is_elsewhere: bool,
}

impl<'a> Files<'a> {
    pub(super) fn fetched_by(fetch: Fetch<'a>) -> Self {
        Self { is_elsewhere: true, ..Self::read_by(fetch) }
    }

    pub(super) fn read_by(fetch: Fetch<'a>) -> Self {
        Self { fetch: Some(fetch), ..Self::default() }
    }

    pub(super) fn is_on_disk(&self) -> bool {
        !self.is_elsewhere
    }

    /// The paths in `folder`, in order.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if self.is_elsewhere {
            return Err(io::Error::other("the files are not on disk, so list them under `maps`"));
        }
        // The folder of a bare file name is the empty path, which cannot be opened.
        let entries = fs::read_dir(Path::new(".").join(folder))?.flatten();
        let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
        paths.sort();
        Ok(paths)
    }

    pub(super) fn read(&mut self, path: &Path) -> Result<Source> {
        if self.seen.insert(path.into()) {
            self.paths.push(path.into());
        }
        let refuse = |message: &str| LevelError::new(path, message);
        let unreadable = |error: io::Error| refuse(&format!("cannot read it: {error}"));
        let admit = |size: u64| {
            if size > MOST_BYTES - self.bytes {
                return Err(refuse("a level and the files it refers to may hold at most 256 MiB"));
            }
            Ok(())
        };
        // A pipe or a huge file is refused unread.
        if let Some(about) = self.is_on_disk().then(|| fs::metadata(path).ok()).flatten() {
            if !about.is_file() {
                return Err(refuse("this is not a file"));
            }
            admit(about.len())?;
        }
        let bytes = self.fetch.as_mut().map_or_else(|| fs::read(path), |fetch| fetch(path));
        let bytes = bytes.map_err(unreadable)?;
        admit(bytes.len() as u64)?;
        self.bytes += bytes.len() as u64;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return Err(refuse("this is not UTF-8 text; save it as UTF-8"));
        }
        if text.trim_start().is_empty() {
            return Err(refuse("the file is empty"));
        }
        Ok(Source { path: path.into(), text: text.into_owned(), copied: self.copied.clone() })
    }

    pub(super) fn into_paths(self) -> Vec<PathBuf> {
        self.paths
    }
}

/// The text of one file.
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// Shared by all the files of a level.
    copied: Rc<Cell<usize>>,
}

impl Source {
    /// Counts `bytes` that are copied or gone through again. Once this fails, it always does.
    pub(super) fn spend(&self, bytes: usize) -> Result<()> {
        self.copied.set(self.copied.get().saturating_add(bytes));
        if self.copied.get() > MOST_COPIED {
            return Err(self.error(
                "with its templates, tilesets and layers' names and properties written out for \
                 each object, the level is over the limit of 512 MiB",
            ));
        }
        Ok(())
    }

    pub(super) fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    pub(super) fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text)
            .map_err(|error| self.error(bad_json(&error, &self.text)).on_line(error.line()))
    }

    /// The path of a file that this one refers to.
    pub(super) fn beside(&self, relative: &str) -> PathBuf {
        within(self.path.parent().unwrap_or(Path::new("")), relative)
    }

    pub(super) fn error(&self, message: impl Into<String>) -> LevelError {
        LevelError::new(&self.path, message)
    }
}

/// A tool on Windows may have written the path with backslashes.
pub(super) fn within(folder: &Path, relative: &str) -> PathBuf {
    folder.join(relative.replace('\\', "/"))
}
