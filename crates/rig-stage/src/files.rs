//! Writing files: whole or not at all, and never over something that has not been seen.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use rig_lua::{host, rewrite::Rewrite};
use tempfile::NamedTempFile;

use crate::{Error, Result};

/// A complete file beside `path`, with the permissions of any that is there. Persist it to put it
/// in place.
pub fn draft(mut contents: impl Read, path: &Path) -> io::Result<NamedTempFile> {
    // `create_new` gives the permissions of any new file, where a temporary one is private.
    let mut file = tempfile::Builder::new()
        .prefix(".rig")
        .make_in(folder_of(path), |at| File::create_new(at))?;
    if let Ok(replaced) = fs::metadata(path) {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    io::copy(&mut contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// The folder that a file is in, which for a bare name is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

/// Puts each rewritten file in place. A link stays a link.
///
/// # Errors
/// One is read-only, or has changed since it was loaded. None is then written.
pub fn replace(rewrites: &[Rewrite]) -> Result<()> {
    let mut drafts = Vec::new();
    for Rewrite { path, after, .. } in rewrites {
        let target = path.canonicalize().map_err(unwritable(path))?;
        if fs::metadata(&target).map_err(unwritable(path))?.permissions().readonly() {
            return Err(refusal(path, "is read-only"));
        }
        drafts.push((draft(&after[..], &target).map_err(unwritable(path))?, target));
    }
    // As late as can be, since writing the drafts takes time.
    for Rewrite { path, before, .. } in rewrites {
        let now =
            fs::read(path).map_err(|cause| refusal(path, &format!("cannot be read: {cause}")))?;
        if now != **before {
            return Err(refusal(path, "has changed since it was loaded"));
        }
    }
    drafts.into_iter().try_for_each(|(draft, target)| {
        draft.persist(&target).map(drop).map_err(|it| unwritable(&target)(it.error))
    })
}

/// Writes new files, and makes their folders if need be.
///
/// # Errors
/// One exists. None is then written.
pub fn create(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    // A link that leads nowhere is in the way too.
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(refusal(path, "exists; choose another name"));
    }
    let mut drafts = Vec::new();
    for (path, contents) in files {
        let draft = fs::create_dir_all(folder_of(path)).and_then(|()| draft(&contents[..], path));
        drafts.push((draft.map_err(unwritable(path))?, path));
    }
    drafts.into_iter().try_for_each(|(draft, path)| {
        draft.persist_noclobber(path).map(drop).map_err(|it| unwritable(path)(it.error))
    })
}

fn refusal(path: &Path, problem: &str) -> Error {
    host::error(format_args!("{} {problem}", path.display()))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| refusal(path, &format!("cannot be written: {cause}"))
}
