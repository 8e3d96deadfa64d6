use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{Policy, evaluation::Evaluation};
use crate::{
    error::Result,
    files::{Embedded, FileSource},
    sandbox::{self, Limits},
    tunable::Overrides,
};

/// Loads policies with their tunables or limits changed, or from memory. See [`Policy::loader`].
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub(super) overrides: Overrides,
    pub(super) limits: Limits,
    embedded: Embedded,
    /// See [`crate::host::within`].
    pub(crate) finder: Option<String>,
}

/// How a policy was loaded, so that it can be loaded again.
#[derive(Clone)]
pub(super) struct Origin {
    pub loader: Loader,
    pub path: PathBuf,
    /// The live link's, as they are now. Clones share them, so that a save is loaded with them too.
    pub sliders: Arc<Mutex<BTreeMap<String, f64>>>,
}

impl Origin {
    pub(super) fn overrides(&self) -> Overrides {
        let sliders = self.sliders.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Overrides { sliders, ..self.loader.overrides.clone() }
    }

    pub(super) fn files(&self) -> FileSource {
        FileSource::around(&self.path, &self.loader.embedded)
    }

    pub(super) fn load(&self, files: &FileSource, was_up: bool) -> Result<Policy> {
        let evaluate =
            |text: Vec<u8>| Evaluation { origin: self, text: &text, files, was_up }.load();
        sandbox::read_file(files, &self.path).and_then(evaluate).map_err(|error| {
            error.or_in(&self.path.to_string_lossy(), None).after_reading(files.wanted())
        })
    }
}

impl Loader {
    /// Gives a tunable this value instead of its default. Loading fails if the policy has no
    /// tunable of that name, or if the value is outside its `min` and `max`.
    #[must_use]
    pub fn set(mut self, name: &str, value: f64) -> Self {
        self.overrides.numbers.insert(name.into(), value);
        self
    }

    /// As [`Self::set`], for a tunable whose default is text.
    ///
    /// ```
    /// let text = "return rig.policy { start = rig.tunable('start', 'a'), shots = { a = {}, b = {} } }";
    /// let policy = rig_lua::Policy::loader().set_text("start", "b").load_source("camera.lua", text)?;
    /// assert_eq!(*policy.rig().shot(), "b");
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    #[must_use]
    pub fn set_text(mut self, name: &str, value: &str) -> Self {
        self.overrides.texts.insert(name.into(), value.into());
        self
    }

    /// The most bytes that the Lua state may hold. 64 MiB by default.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// The most Lua instructions that loading, or one call of a hook, may take. It is counted in
    /// thousands. 10 million by default.
    #[must_use]
    pub fn instruction_limit(mut self, instructions: u64) -> Self {
        self.limits.instructions = instructions;
        self
    }

    /// Holds a file in memory, for a game that ships its scripts and levels inside its binary.
    /// A loader that holds any never reads the disk, where a file might exist only on your machine.
    ///
    /// ```
    /// // A game gives `include_bytes!("camera/main.lua")`.
    /// let policy = rig_lua::Policy::loader()
    ///     .embed("camera/main.lua", b"return rig.policy { shots = require('shots') }")
    ///     .embed("camera/shots.lua", b"return { main = { padding = 3 } }")
    ///     .load("camera/main.lua")?;
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    #[must_use]
    pub fn embed(
        mut self,
        path: impl AsRef<Path>,
        contents: impl Into<Cow<'static, [u8]>>,
    ) -> Self {
        self.embedded.insert(path.as_ref(), contents.into());
        self
    }

    /// Has every file that is not [embedded](Self::embed) come from `read`, and none from the disk.
    /// Paths are joined with `/`, and have no `.` or `..` that can be resolved. Answer
    /// [`NotFound`](io::ErrorKind::NotFound) for one that does not exist.
    ///
    /// ```
    /// let policy = rig_lua::Policy::loader()
    ///     .read_with(|path| match path.to_str() {
    ///         Some("camera/main.lua") => Ok(b"return rig.policy { shots = { main = {} } }".into()),
    ///         _ => Err(std::io::ErrorKind::NotFound.into()),
    ///     })
    ///     .load("camera/main.lua")?;
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    #[must_use]
    pub fn read_with(
        mut self,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        self.embedded.reader = Some(Arc::new(AssertUnwindSafe(Box::new(read))));
        self
    }

    /// Loads the policy at `path`. Its modules and levels are found beside it.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Policy> {
        let origin = self.origin(path.as_ref());
        origin.load(&origin.files(), false)
    }

    /// As [`Policy::watch`], with these tunables and limits for every save. A loader that does not
    /// read the disk has no files to watch, and only loads.
    #[cfg(feature = "watch")]
    pub fn watch(&self, path: impl AsRef<Path>) -> Result<Policy> {
        if !self.embedded.is_empty() {
            return self.load(path);
        }
        super::watch::Watch::start(self.origin(path.as_ref()))
    }

    /// Loads a policy from `text`, as if it were [embedded](Self::embed) at the path `name`.
    pub fn load_source(&self, name: &str, text: &str) -> Result<Policy> {
        self.clone().embed(name, text.as_bytes().to_vec()).load(name)
    }

    fn origin(&self, path: &Path) -> Origin {
        Origin { loader: self.clone(), path: path.into(), sliders: Arc::default() }
    }
}
