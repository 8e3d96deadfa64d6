//! `--watch`: doing a command again on each save.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use rig_lua::Watcher;

use crate::{Status, complain, explain};

/// Does `work` once, or with `watching`, again whenever a file that it read has changed.
///
/// `work` adds each file or folder to the list as soon as it knows of it, so that a failure has a
/// list too. The files of a policy that fails to load are added here.
pub(crate) fn rerun(
    watching: bool,
    mut work: impl FnMut(&mut Vec<PathBuf>) -> Result<Status>,
) -> Result<Status> {
    if !watching {
        return work(&mut Vec::new());
    }
    let mut watcher = Watcher::new();
    loop {
        let mut files = Vec::new();
        if let Err(error) = work(&mut files) {
            let causes = error.chain().filter_map(|cause| cause.downcast_ref::<rig_lua::Error>());
            files.extend(causes.flat_map(rig_lua::Error::files).cloned());
            if files.is_empty() {
                return Err(error);
            }
            complain(explain(&error));
        }
        _ = writeln!(io::stderr(), "\nWatching for a save. Press Ctrl+C to stop.\n");
        watcher.wait(&files);
    }
}
