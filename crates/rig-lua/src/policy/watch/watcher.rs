//! Waiting for files to be saved, in whatever way an editor saves them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant, SystemTime},
};

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::files::Stamp;

/// A save is over once its files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(15);

/// A file that is written without a pause is looked at anyway after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// A file's time can lag the clock by this much. The caller is held back for as long, so that a
/// file which is saved after it was read is dated after `since`.
const TICK: Duration = Duration::from_millis(10);

/// Blocks until files change. It is for the `rig` command and the viewer, and is not public API.
///
/// Folders are watched, since a watch on a file dies when an editor saves by renaming. An event
/// only means "look again": what counts is whether the contents differ.
#[derive(Debug)]
pub struct Watcher {
    notifier: RecommendedWatcher,
    news: Receiver<News>,
    sender: Sender<News>,
    folders: BTreeSet<PathBuf>,
    /// The files, by each name that an event may give them.
    names: BTreeSet<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// When the caller last went off to read the files.
    since: SystemTime,
    interrupted: bool,
}

#[derive(Debug)]
enum News {
    /// With no paths, anything may have happened.
    Touched(Vec<PathBuf>),
    Interrupt,
}

impl Watcher {
    /// Make it before reading the files, so that a save during the reading is not missed.
    pub fn new() -> io::Result<Self> {
        let (sender, news) = mpsc::channel();
        let to_watcher = sender.clone();
        let tell = move |event: notify::Result<notify::Event>| {
            _ = to_watcher.send(News::Touched(event.map(|event| event.paths).unwrap_or_default()));
        };
        // Reading a file raises an event of another kind.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let since = SystemTime::now();
        thread::sleep(TICK);
        Ok(Self {
            notifier: RecommendedWatcher::new(tell, config).map_err(io::Error::other)?,
            news,
            sender,
            folders: BTreeSet::new(),
            names: BTreeSet::new(),
            stamps: BTreeMap::new(),
            since,
            interrupted: false,
        })
    }

    /// Returns once any of `files` has changed, appeared or gone since the last return. A folder
    /// changes when it gains or loses a Lua file or a folder. The result is false if the wait was
    /// [interrupted](Self::interrupter) instead.
    pub fn wait(&mut self, files: &[PathBuf]) -> io::Result<bool> {
        self.wait_from(files, BTreeMap::new(), None).inspect(|_| thread::sleep(TICK))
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
    ) -> io::Result<bool> {
        self.stamps.extend(read);
        self.stamps = files.iter().map(|file| (file.clone(), self.as_read(file))).collect();
        self.arm()?;
        let mut touched = self.stamps.iter().any(|(file, stamp)| Stamp::on_disk(file) != *stamp);
        while touched || self.hear(deadline) {
            let patience = Instant::now() + LONGEST_WAIT;
            while self.hear(Some(Instant::now() + QUIET)) && Instant::now() < patience {}
            if self.interrupted {
                break;
            }
            self.arm()?;
            if self.restamp() {
                return Ok(true);
            }
            touched = false;
        }
        self.interrupted = false;
        Ok(false)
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

    /// Whether an event that concerns the files came before the deadline or an interruption.
    fn hear(&mut self, deadline: Option<Instant>) -> bool {
        loop {
            let left = deadline.map_or(Duration::MAX, |at| at.duration_since(Instant::now()));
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
                Err(_) => return false,
            }
        }
    }

    fn concerns(&self, path: &Path) -> bool {
        self.names.iter().any(|name| name.starts_with(path) || path.parent() == Some(name))
    }

    /// Watches afresh, since a watch dies with its folder. A folder that does not exist is awaited
    /// in the nearest one that does.
    fn arm(&mut self) -> io::Result<()> {
        for folder in std::mem::take(&mut self.folders) {
            _ = self.notifier.unwatch(&folder);
        }
        self.names = self.stamps.keys().flat_map(|file| names_of(file)).flatten().collect();
        for name in &self.names {
            for folder in name.ancestors().filter(|folder| folder.is_dir()) {
                if self.folders.contains(folder) {
                    break;
                }
                match self.notifier.watch(folder, RecursiveMode::NonRecursive) {
                    Ok(()) => {
                        self.folders.insert(folder.into());
                        break;
                    }
                    Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {}
                    Err(_) if !folder.is_dir() => {}
                    Err(error) => return Err(io::Error::other(error)),
                }
            }
        }
        Ok(())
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
