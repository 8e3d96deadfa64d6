//! The thread that loads each save, so that the game's own never meets a disk or a broken file.

mod watcher;

use std::{
    io, mem,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::{Duration, Instant},
};

pub use watcher::Watcher;

use super::{
    Policy,
    loader::Origin,
    parcel::{Parcel, spawn_loader},
};
use crate::{Error, error::Result, files::FileSource};

/// A slow editor leaves a file empty or missing for a while. That is no mistake to report.
const GRACE: Duration = Duration::from_millis(100);

/// What the game has yet to collect. It does not grow while a game is paused.
#[derive(Default)]
struct Outbox {
    good: Option<Parcel>,
    /// Later than the good one.
    broken: Option<Error>,
    /// Policies that have been replaced. Freeing one can take a millisecond or more.
    old: Vec<Parcel>,
}

/// The game's side of the thread. Dropping it ends the thread.
pub(super) struct Watch {
    outbox: Arc<Mutex<Outbox>>,
    interrupt: Box<dyn Fn() + Send + Sync>,
    /// How many files the running policy had read at the last look.
    files: usize,
}

impl Origin {
    fn cannot_watch(&self, cause: io::Error) -> Error {
        Error::new(format!("cannot watch it: {cause}")).or_in(&self.path.to_string_lossy(), None)
    }
}

impl Watch {
    pub(super) fn start(origin: Origin) -> Result<Policy> {
        let watcher = Watcher::new();
        let files = origin.files();
        let mut policy = origin.load(&files, false)?;

        let (outbox, interrupt) = (Arc::default(), Box::new(watcher.interrupter()));
        let mut worker = Worker {
            origin: origin.clone(),
            watcher,
            outbox: Arc::downgrade(&outbox),
            up: policy.is_up(),
        };
        worker.origin.loader.overrides.lenient = true;
        spawn_loader(move || worker.watch(files)).map_err(|cause| origin.cannot_watch(cause))?;
        policy.lasting.watch = Some(Self { outbox, interrupt, files: 0 });
        Ok(policy)
    }

    pub(super) fn dispose_of(&self, old: Policy) {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner).old.push(Parcel(old));
        (self.interrupt)();
    }

    /// The oldest outcome that is waiting, if any. `running` is the source of the policy in play.
    pub(super) fn collect(&mut self, running: &FileSource) -> Option<Result<Policy>> {
        // A hook that calls `require` gives the thread another file to watch.
        let files = running.count();
        if std::mem::replace(&mut self.files, files) != files {
            (self.interrupt)();
        }
        let mut outbox = self.outbox.try_lock().ok()?;
        let Some(good) = outbox.good.take() else { return outbox.broken.take().map(Err) };
        self.files = 0;
        Some(Ok(good.0))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // The thread must find its outbox gone when it wakes.
        self.outbox = Arc::default();
        (self.interrupt)();
    }
}

struct Worker {
    origin: Origin,
    watcher: Watcher,
    outbox: Weak<Mutex<Outbox>>,
    up: bool,
}

impl Worker {
    /// `files` is always that of the latest load: only a change to its files can alter the outcome.
    fn watch(mut self, mut files: FileSource) {
        let mut unreported: Option<(Instant, Error)> = None;
        while let Some(old) = self.post(|outbox| mem::take(&mut outbox.old)) {
            drop(old);
            let due = unreported.as_ref().map(|(due, _)| *due);
            if self.watcher.wait_from(&files.wanted(), files.stamps(), due) {
                files = self.origin.files();
                unreported = self.load(&files).err().map(|error| (Instant::now() + GRACE, error));
            } else if let Some((_, error)) = unreported.take_if(|(due, _)| *due <= Instant::now()) {
                self.post(|outbox| outbox.broken = Some(error));
            }
        }
    }

    fn load(&mut self, files: &FileSource) -> Result<()> {
        let policy = self.origin.load(files, self.up)?;
        self.up = policy.is_up();
        self.post(|outbox| (outbox.broken.take(), outbox.good.replace(Parcel(policy))));
        Ok(())
    }

    /// Does nothing once the game has dropped its side.
    fn post<T>(&self, write: impl FnOnce(&mut Outbox) -> T) -> Option<T> {
        let outbox = self.outbox.upgrade()?;
        Some(write(&mut outbox.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
