//! How a client finds a game: each lists itself in a file that only its user can read.

use std::{
    env, fmt,
    fs::{self, DirBuilder, File},
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process, thread,
};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

pub(crate) type Token = [u8; 16];

const EXTENSION: &str = "game";
const LONGEST_FILE: u64 = 1 << 16;

/// A running game that has opened a link.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    name: String,
    process: u32,
    pub(crate) port: u16,
    pub(crate) token: Token,
}

impl Game {
    pub(crate) fn new(name: String, port: u16) -> io::Result<Self> {
        if cfg!(target_family = "wasm") {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let mut token = Token::default();
        #[cfg(not(target_family = "wasm"))]
        getrandom::fill(&mut token)?;
        Ok(Self { name, process: process::id(), port, token })
    }

    /// Its program's name, unless it gave [another](crate::LinkOptions::name).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The system's number for its process.
    pub fn process(&self) -> u32 {
        self.process
    }

    /// Lists it until the file is dropped, or the process ends.
    pub(crate) fn list_in(&self, folder: &Path) -> io::Result<NamedTempFile> {
        let mut private = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(folder)?;

        // A temporary file is private from the start. It gets its name once it is whole and locked.
        let draft = draft_in(folder.into())?;
        draft.as_file().lock_shared()?;
        serde_json::to_writer(draft.as_file(), self)?;
        let path = std::path::absolute(folder.join(format!("{}.{EXTENSION}", self.port)))?;
        let file = draft.persist(&path)?;
        Ok(NamedTempFile::from_parts(file, tempfile::TempPath::try_from_path(path)?))
    }

    /// The system unlocks a game's file however its process ends. Such a file must not be believed,
    /// since anyone may have its port by now.
    fn read(path: &Path) -> Option<Self> {
        let file = File::open(path).ok()?;
        let game = serde_json::from_reader(BufReader::new((&file).take(LONGEST_FILE))).ok()?;
        if file.try_lock().is_ok() {
            _ = fs::remove_file(path);
            return None;
        }
        Some(game)
    }
}

/// Picking its name makes a handle for the calling thread, which a C game's main thread would never free.
fn draft_in(folder: PathBuf) -> io::Result<NamedTempFile> {
    let maker = thread::Builder::new().spawn(|| NamedTempFile::new_in(folder))?;
    maker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
}

/// It leaves out the token.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (process {})", self.name, self.process)
    }
}

/// Where this user's games are listed: `RIG_LINK_DIR`, or else `rig/links` in their cache folder.
///
/// # Errors
/// The user has no home folder.
pub fn folder() -> io::Result<PathBuf> {
    let chosen = env::var_os("RIG_LINK_DIR").filter(|it| !it.is_empty()).map(PathBuf::from);
    let usual =
        || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("rig").join("links"));
    let folder = chosen.or_else(usual);
    folder.ok_or_else(|| io::Error::other("this user has no home folder; set RIG_LINK_DIR"))
}

/// The games that are running, in order of name. It removes the files of those that have died.
pub fn games(folder: &Path) -> Vec<Game> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths.filter(|path| path.extension() == Some(EXTENSION.as_ref()) && path.is_file());
    let mut games: Vec<_> = files.filter_map(|path| Game::read(&path)).collect();
    games.sort_by(|a, b| (&a.name, a.process, a.port).cmp(&(&b.name, b.process, b.port)));
    games
}
