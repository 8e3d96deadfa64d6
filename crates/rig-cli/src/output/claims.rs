//! Keeps an output off the inputs and the other outputs, by whatever path it is reached.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use rig_stage::files::folder_of;
use same_file::{Handle, is_same_file};

use super::{Place, Stream, Target, unwritable};

/// The places that a command uses, each with what it uses it for.
#[derive(Default)]
pub(crate) struct Claims(Vec<(&'static str, Place)>);

impl Claims {
    pub(crate) fn input(&mut self, role: &'static str, path: &Path) {
        if let Some(path) = path.canonicalize().ok().filter(|path| path.is_file()) {
            self.0.push((role, Place::File(path)));
        }
    }

    pub(crate) fn output(&mut self, flag: &'static str, path: &Path) -> Result<Target> {
        let label = format!("{flag} {}", path.display());
        let place = Place::of(path).map_err(unwritable(&label))?;
        if let Some((role, _)) = self.0.iter().find(|(_, taken)| place.clashes_with(taken)) {
            bail!("{label} is the same file as {role}; give it a file of its own");
        }
        self.0.push((flag, place.clone()));
        Ok(Target { label, place })
    }

    pub(crate) fn has_stdout(&self) -> bool {
        self.0.iter().any(|(_, place)| *place == Place::Stdout)
    }

    /// Where words for a reader go: standard output, unless an output has that.
    pub(crate) fn console(&self) -> Stream {
        if self.has_stdout() { Stream::new(io::stderr()) } else { Stream::new(io::stdout()) }
    }
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        if path == "-" || path == "/dev/stdout" || is_behind(Handle::stdout(), path) {
            return Ok(Self::Stdout);
        }
        if is_behind(Handle::stderr(), path) {
            return Ok(Self::Special(path.into()));
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(found) if found.is_file() => {
                // A rename would replace even a file that may not be written to.
                File::options().write(true).open(path)?;
                path.canonicalize().map(Self::File)
            }
            Ok(_) => Ok(Self::Special(path.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => to_create(path).map(Self::File),
            Err(error) => Err(error),
        }
    }

    fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(a) | Self::Special(a), Self::File(b)) if a.is_file() => {
                is_same_file(a, b).unwrap_or(a == b)
            }
            (Self::Stdout, Self::File(path)) => is_behind(Handle::stdout(), path),
            (Self::Special(path), _) if path == "/dev/null" => false,
            _ => self == other,
        }
    }
}

/// Whether a standard stream has been sent to this ordinary file.
fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && matches!((Handle::from_path(path), stream), (Ok(a), Ok(b)) if a == b)
}

/// The file that writing to `path` would create, which for a dangling link is at its far end.
fn to_create(path: &Path) -> io::Result<PathBuf> {
    if let Ok(target) = path.read_link() {
        return to_create(&folder_of(path).join(target));
    }
    // `file_name` overlooks a final `/` or `/.`, and those name a folder.
    let text = path.to_string_lossy();
    match path.file_name() {
        Some(name) if text.ends_with(&*name.to_string_lossy()) => {
            Ok(folder_of(path).canonicalize()?.join(name))
        }
        _ => Err(io::Error::other("it names a folder")),
    }
}
