//! Waiting for files to be saved, in whatever way an editor saves them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant, SystemTime},
};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::files::Stamp;

/// A save is over once its files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(15);

/// A file that is written without a pause is looked at anyway after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// A file's time can lag the clock by this much. The caller is held back for as long, so that a
/// file which is saved after it was read is dated after `since`.
const TICK: Duration = Duration::from_millis(10);

/// How often the files are looked at with no event. Network shares and WSL's Windows drives send
/// none, and nor does a change to a link or a folder higher up the path.
const POLL: Duration = Duration::from_millis(250);

/// Some file systems keep times this coarsely, so a file this new can change and keep its time.
const COARSEST_TIME: Duration = Duration::from_secs(3);

/// Blocks until files change. It is for the `rig` command and the viewer, and is not public API.
///
/// Folders are watched, since a watch on a file dies when an editor saves by renaming. An event
/// only means "look again": what counts is whether the contents differ.
#[derive(Debug)]
pub struct Watcher {
    /// The system may have none to spare.
    notifier: Option<RecommendedWatcher>,
    news: Receiver<News>,
    sender: Sender<News>,
    folders: BTreeSet<PathBuf>,
    /// The files, by each name that an event may give them.
    names: BTreeSet<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// When the caller last went off to read the files.
    since: SystemTime,
    interrupted: bool,
    /// When the files were last polled, and what that found.
    polled: (Instant, Vec<Option<Outside>>),
}

/// What can be learnt of a file without reading it: where it really is, its size and its time.
type Outside = (PathBuf, u64, SystemTime);

fn outside(file: &Path) -> Option<Outside> {
    let about = fs::metadata(file).ok()?;
    Some((file.canonicalize().unwrap_or_default(), about.len(), about.modified().ok()?))
}

#[derive(Debug)]
enum News {
    /// With no paths, anything may have happened.
    Touched(Vec<PathBuf>),
    Interrupt,
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Watcher {
    /// Make it before reading the files, so that a save during the reading is not missed.
    pub fn new() -> Self {
        let (sender, news) = mpsc::channel();
        let to_watcher = sender.clone();
        let tell = move |event: notify::Result<notify::Event>| {
            _ = to_watcher.send(News::Touched(event.map(|event| event.paths).unwrap_or_default()));
        };
        // Reading a file raises an event of another kind.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let since = SystemTime::now();
        thread::sleep(TICK);
        Self {
            notifier: RecommendedWatcher::new(tell, config).ok(),
            news,
            sender,
            folders: BTreeSet::new(),
            names: BTreeSet::new(),
            stamps: BTreeMap::new(),
            since,
            interrupted: false,
            polled: (Instant::now(), Vec::new()),
        }
    }

    /// Returns once any of `files` has changed, appeared or gone since the last return. A folder
    /// changes when it gains or loses a Lua file or a folder. The result is false if the wait was
    /// [interrupted](Self::interrupter) instead.
    pub fn wait(&mut self, files: &[PathBuf]) -> bool {
        let has_changed = self.wait_from(files, BTreeMap::new(), None);
        thread::sleep(TICK);
        has_changed
    }

    /// A call that makes the present or the next wait return early.
    pub fn interrupter(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(News::Interrupt)
    }

    /// As [`Self::wait`], given what the caller `read` in the files. Returns whether any changed.
    pub(super) fn wait_from(
        &mut self,
        files: &[PathBuf],
        read: BTreeMap<PathBuf, Stamp>,
        deadline: Option<Instant>,
    ) -> bool {
        self.stamps.extend(read);
        self.stamps = files.iter().map(|file| (file.clone(), self.as_read(file))).collect();
        self.arm();
        let mut touched = self.stamps.iter().any(|(file, stamp)| Stamp::on_disk(file) != *stamp);
        while touched || self.hear(deadline) {
            let latest = Instant::now() + LONGEST_WAIT;
            while self.hear(Some(Instant::now() + QUIET)) && Instant::now() < latest {}
            if self.interrupted {
                break;
            }
            self.arm();
            if self.restamp() {
                return true;
            }
            touched = false;
        }
        self.interrupted = false;
        false
    }

    /// A file that is new to the list, and was written while the caller read, counts as changed.
    fn as_read(&self, file: &Path) -> Stamp {
        self.stamps.get(file).copied().unwrap_or_else(|| {
            let stamp = Stamp::on_disk(file);
            let about = fs::metadata(file).ok().filter(fs::Metadata::is_file);
            let written = about.and_then(|about| about.modified().ok());
            if written > Some(self.since) { Stamp::MISSING } else { stamp }
        })
    }

    fn restamp(&mut self) -> bool {
        self.since = SystemTime::now();
        let now = self.stamps.keys().map(|file| (file.clone(), Stamp::on_disk(file))).collect();
        std::mem::replace(&mut self.stamps, now) != self.stamps
    }

    /// Whether there was a sign of a change before the deadline or an interruption.
    fn hear(&mut self, deadline: Option<Instant>) -> bool {
        loop {
            let next_poll = self.polled.0 + POLL;
            if next_poll <= Instant::now() && self.poll() {
                return true;
            }
            let until = deadline.map_or(next_poll, |deadline| deadline.min(next_poll));
            let left = until.duration_since(Instant::now());
            match self.news.recv_timeout(left) {
                Ok(News::Touched(paths)) => {
                    if paths.is_empty() || paths.iter().any(|path| self.concerns(path)) {
                        return true;
                    }
                }
                Ok(News::Interrupt) => {
                    self.interrupted = true;
                    return false;
                }
                Err(_) if deadline.is_some_and(|deadline| deadline <= Instant::now()) => {
                    return false;
                }
                Err(_) => {}
            }
        }
    }

    /// Whether a file may have changed since the last poll.
    fn poll(&mut self) -> bool {
        let now: Vec<_> = self.stamps.keys().map(|file| outside(file)).collect();
        let is_new = |(.., time): &Outside| time.elapsed().is_ok_and(|age| age < COARSEST_TIME);
        let may_differ = now != self.polled.1 || now.iter().flatten().any(is_new);
        self.polled = (Instant::now(), now);
        may_differ
    }

    fn concerns(&self, path: &Path) -> bool {
        self.names.iter().any(|name| name.starts_with(path) || path.parent() == Some(name))
    }

    /// Watches afresh, since a watch dies with its folder. A folder that does not exist is awaited
    /// in the nearest one that does.
    fn arm(&mut self) {
        let Some(notifier) = &mut self.notifier else { return };
        for folder in std::mem::take(&mut self.folders) {
            _ = notifier.unwatch(&folder);
        }
        self.names = self.stamps.keys().flat_map(|file| names_of(file)).flatten().collect();
        for folder in self.names.iter().filter_map(|name| name.ancestors().find(|it| it.is_dir())) {
            // Polling covers a folder that cannot be watched.
            if self.folders.insert(folder.into()) {
                _ = notifier.watch(folder, RecursiveMode::NonRecursive);
            }
        }
    }
}

/// Where a file is or would be, with no links among the folders, and where it leads if it is a link.
fn names_of(file: &Path) -> [Option<PathBuf>; 2] {
    let in_place = |file: PathBuf| {
        file.ancestors().skip(1).find_map(|folder| {
            Some(folder.canonicalize().ok()?.join(file.strip_prefix(folder).ok()?))
        })
    };
    let Some(name) = path::absolute(file).ok().and_then(in_place) else { return [None, None] };
    // A link's target is missing for a moment while it is saved.
    let target = name.canonicalize().ok();
    let target = target.or_else(|| in_place(name.parent()?.join(name.read_link().ok()?)));
    [Some(name), target]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_events_it_sees_a_save_that_keeps_the_size_and_the_time() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("camera.lua");
        fs::write(&file, "old").unwrap();
        let (mut watcher, files) = (Watcher { notifier: None, ..Watcher::new() }, [file.clone()]);
        let mut wait = |seconds| {
            let read = BTreeMap::from([(file.clone(), Stamp::of(crate::files::hash(b"old")))]);
            watcher.wait_from(&files, read, Some(Instant::now() + Duration::from_secs_f64(seconds)))
        };
        assert!(!wait(0.3));
        thread::scope(|scope| {
            scope.spawn(|| {
                let time = outside(&file).unwrap().2;
                thread::sleep(POLL);
                fs::write(&file, "new").unwrap();
                fs::File::open(&file).unwrap().set_modified(time).unwrap();
            });
            assert!(wait(30.0));
        });
    }
}
