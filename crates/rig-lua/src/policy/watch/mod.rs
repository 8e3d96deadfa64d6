//! The thread that loads each save, so that the game's own never meets a disk or a broken file.

mod watcher;

use std::{
    io,
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

use rig_core::{Rig, YAxis};

pub use watcher::Watcher;

use super::{Policy, evaluation::Hint, loader::Origin};
#[cfg(not(feature = "send"))]
use crate::read::Config;
use crate::{
    Error,
    error::Result,
    files::{DiskCache, FileSource},
};

/// A slow editor leaves a file empty or missing for a while. That is no mistake to report.
const GRACE: Duration = Duration::from_millis(100);

/// As much as a main thread has, so that what loads there loads here.
const STACK: usize = 8 << 20;

/// A save that has loaded. A Lua state can leave its thread only with `send`. Otherwise the game's
/// thread runs the file again from the cached files, for its functions. Scripts are repeatable.
#[cfg(feature = "send")]
type Checked = Policy;
#[cfg(not(feature = "send"))]
type Checked = (FileSource, Config);

/// What the game has yet to collect. It does not grow while a game is paused.
#[derive(Default)]
struct Outbox {
    good: Option<Checked>,
    /// Later than the good one.
    broken: Option<Error>,
}

/// The game's side of the thread. Dropping it ends the thread.
pub(super) struct Watch {
    #[cfg_attr(feature = "send", expect(dead_code, reason = "the policy arrives ready made"))]
    origin: Origin,
    outbox: Arc<Mutex<Outbox>>,
    interrupt: Box<dyn Fn() + Send + Sync>,
    /// How many files the running policy had read at the last look.
    files: usize,
}

impl Origin {
    fn cached_files(&self) -> FileSource {
        let mut files = self.files();
        files.cache = Some(DiskCache::default());
        files
    }

    fn cannot_watch(&self, cause: io::Error) -> Error {
        Error::new(format!("cannot watch it: {cause}")).or_in(&self.path.to_string_lossy(), None)
    }
}

impl Watch {
    pub(super) fn start(first: Origin) -> Result<Policy> {
        let watcher = Watcher::new().map_err(|cause| first.cannot_watch(cause))?;
        let files = first.cached_files();
        let mut policy = first.load(&files, Hint::default())?;

        let mut origin = first;
        origin.loader.overrides.lenient = true;
        let (outbox, interrupt) = (Arc::default(), Box::new(watcher.interrupter()));
        let worker = Worker {
            origin: origin.clone(),
            watcher,
            outbox: Arc::downgrade(&outbox),
            up: is_up(&policy.config.rig),
        };
        let thread = thread::Builder::new().name("rig-reload".into()).stack_size(STACK);
        thread.spawn(move || worker.run(files)).map_err(|cause| origin.cannot_watch(cause))?;
        policy.lasting.watch = Some(Self { origin, outbox, interrupt, files: 0 });
        Ok(policy)
    }

    /// The oldest outcome that is waiting, if any. `running` is the source of the policy in play.
    pub(super) fn collect(&mut self, running: &FileSource) -> Option<Result<Policy>> {
        // A hook that calls `require` gives the thread another file to watch.
        let files = running.cache.as_ref().map_or(0, DiskCache::count);
        if std::mem::replace(&mut self.files, files) != files {
            (self.interrupt)();
        }
        let mut outbox = self.outbox.try_lock().ok()?;
        let Some(good) = outbox.good.take() else { return outbox.broken.take().map(Err) };
        drop(outbox);
        self.files = 0;
        Some(cfg_select! {
            feature = "send" => Ok(good),
            _ => self.origin.load(&good.0, Hint { up: is_up(&good.1.rig), config: Some(&good.1) }),
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // The thread must find its outbox gone when it wakes.
        self.outbox = Arc::default();
        (self.interrupt)();
    }
}

fn is_up(rig: &Rig) -> bool {
    rig.view().y_axis == YAxis::Up
}

struct Worker {
    origin: Origin,
    watcher: Watcher,
    outbox: Weak<Mutex<Outbox>>,
    up: bool,
}

impl Worker {
    fn run(mut self, files: FileSource) {
        if let Err(cause) = self.watch(files) {
            self.post(|outbox| outbox.broken = Some(self.origin.cannot_watch(cause)));
        }
    }

    /// `files` is always that of the latest load: only a change to its files can alter the outcome.
    fn watch(&mut self, mut files: FileSource) -> io::Result<()> {
        let mut unreported: Option<(Instant, Error)> = None;
        while self.outbox.strong_count() > 0 {
            let read = files.cache.as_ref().map(DiskCache::stamps).unwrap_or_default();
            let due = unreported.as_ref().map(|(due, _)| *due);
            if self.watcher.wait_from(&files.wanted(), read, due)? {
                files = self.origin.cached_files();
                unreported = self.check(&files).err().map(|error| (Instant::now() + GRACE, error));
            } else if let Some((_, error)) = unreported.take_if(|(due, _)| *due <= Instant::now()) {
                self.post(|outbox| outbox.broken = Some(error));
            }
        }
        Ok(())
    }

    fn check(&mut self, files: &FileSource) -> Result<()> {
        let policy = self.origin.load(files, Hint { up: self.up, config: None })?;
        self.up = is_up(&policy.config.rig);
        let good = cfg_select! {
            feature = "send" => policy,
            _ => (files.clone(), policy.config),
        };
        self.post(|outbox| *outbox = Outbox { good: Some(good), broken: None });
        Ok(())
    }

    fn post(&self, write: impl FnOnce(&mut Outbox)) {
        if let Some(outbox) = self.outbox.upgrade() {
            write(&mut outbox.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
