//! Hearing that a file has been saved.

use std::{
    collections::BTreeSet,
    io,
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
};

use rig_lua::Watcher;

use super::Wake;

pub(super) struct Saves {
    /// It only grows, since a broken file may not get as far as naming the others.
    files: BTreeSet<PathBuf>,
    /// Dropping it ends the thread.
    lists: Option<Sender<Vec<PathBuf>>>,
    interrupt: Box<dyn Fn()>,
    heard: Receiver<()>,
}

impl Saves {
    /// Start it before the files are read.
    pub(super) fn start(wake: Wake) -> io::Result<Self> {
        let mut watcher = Watcher::new();
        let interrupt = Box::new(watcher.interrupter());
        let ((lists, newer), (tell, heard)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().name("saves".into()).spawn(move || {
            let mut files = Vec::new();
            loop {
                match newer.try_recv() {
                    Ok(newer) => files = newer,
                    Err(TryRecvError::Disconnected) => return,
                    Err(TryRecvError::Empty) => {
                        if watcher.wait(&files) {
                            _ = tell.send(());
                            wake();
                        }
                    }
                }
            }
        })?;
        Ok(Self { files: BTreeSet::new(), lists: Some(lists), interrupt, heard })
    }

    pub(super) fn watch(&mut self, files: Vec<PathBuf>) {
        let known = self.files.len();
        self.files.extend(files);
        if let Some(lists) = self.lists.as_ref().filter(|_| self.files.len() > known) {
            _ = lists.send(self.files.iter().cloned().collect());
            (self.interrupt)();
        }
    }

    /// Whether there has been a save since the last call.
    pub(super) fn take(&self) -> bool {
        self.heard.try_iter().count() > 0
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.lists = None;
        (self.interrupt)();
    }
}
