//! Outputs that are written whole or not at all.
//!
//! [`Claims`] turns a path into a [`Target`], which opens as an [`Output`]. A file's output
//! finishes as a [`Draft`] beside it, and only publishing that touches the file.

mod claims;
mod stream;

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::PathBuf,
};

use anyhow::Result;
use rig_stage::files::{draft, folder_of};
use tempfile::NamedTempFile;

pub(crate) use claims::Claims;
pub(crate) use stream::Stream;

/// Where an output goes, and how messages refer to it.
pub(crate) struct Target {
    label: String,
    place: Place,
}

#[derive(Clone, PartialEq)]
enum Place {
    Stdout,
    /// A device, a pipe or the file that takes standard error: added to, and never replaced.
    Special(PathBuf),
    /// An ordinary file, or none yet. The path is absolute and has no links in it.
    File(PathBuf),
}

pub(crate) struct Output {
    label: String,
    sink: Sink,
}

enum Sink {
    Stream(Stream),
    /// The spool has no name, so a run that is killed leaves nothing behind.
    File {
        spool: File,
        path: PathBuf,
    },
}

/// A complete file, one rename away from its place. Dropping it deletes it.
pub(crate) struct Draft {
    label: String,
    file: NamedTempFile,
    path: PathBuf,
}

impl Target {
    pub(crate) fn open(self) -> Result<Output> {
        let writable = |path| File::options().append(true).open(path);
        let sink = match self.place {
            Place::Stdout => Ok(Sink::Stream(Stream::new(io::stdout()))),
            Place::Special(path) => writable(path).map(|file| Sink::Stream(Stream::new(file))),
            Place::File(path) => {
                tempfile::tempfile_in(folder_of(&path)).map(|spool| Sink::File { spool, path })
            }
        };
        Ok(Output { sink: sink.map_err(unwritable(&self.label))?, label: self.label })
    }
}

impl Output {
    pub(crate) fn finish(mut self) -> Result<Option<Draft>> {
        self.flush()?;
        let Sink::File { mut spool, path } = self.sink else { return Ok(None) };
        let file =
            spool.rewind().and_then(|()| draft(spool, &path)).map_err(unwritable(&self.label))?;
        Ok(Some(Draft { label: self.label, file, path }))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::File { spool, .. } => spool,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(unwritable(&self.label))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(unwritable(&self.label))
    }
}

impl Draft {
    pub(crate) fn publish(self) -> io::Result<()> {
        let renamed = self.file.persist(&self.path);
        renamed.map(drop).map_err(|failed| unwritable(&self.label)(failed.error))
    }
}

fn unwritable(label: &str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{label} cannot be written: {error}"))
}
