//! `rig new`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use rig_stage::tools::draft;

use crate::Status;

const FILES: [(&str, &str); 5] = [
    ("camera.lua", include_str!("../../../scripts/starter/camera.lua")),
    ("camera_test.lua", include_str!("../../../scripts/starter/camera_test.lua")),
    (".luarc.json", include_str!("../../../scripts/starter/luarc.json")),
    (".rig/rig.lua", include_str!("../../../scripts/annotations/rig.lua")),
    (".rig/scenario.lua", include_str!("../../../scripts/annotations/scenario.lua")),
];

const NEXT: &str = "  camera.lua         the policy
  camera_test.lua    a scenario that tests it
  .luarc.json, .rig  completion and hover help, for an editor with the Lua language server

Next, in that folder:
  rig test                          check that the camera does what the scenario expects
  rig-viewer camera_test.lua        watch it in a window, again on each save
  rig run camera_test.lua --watch   or measure it with no window
";

pub(crate) fn new(folder: &Path) -> Result<Status> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    // A link that leads nowhere is in the way too.
    let taken = paths.iter().filter(|path| path.symlink_metadata().is_ok());
    let taken: Vec<_> = taken.map(|path| path.display().to_string()).collect();
    if !taken.is_empty() {
        bail!("nothing was written, since it would overwrite {}", taken.join(", "));
    }
    let innermost = folder.join(".rig");
    let new_folders: Vec<_> = innermost.ancestors().take_while(|it| !it.exists()).collect();
    let written = fs::create_dir_all(&innermost)
        .with_context(|| format!("{} cannot be made a folder", folder.display()))
        .and_then(|()| write_all_or_none(&paths));
    if written.is_err() {
        new_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
    written?;
    // The files are there, so a message that cannot be shown must not say otherwise.
    _ = write!(io::stdout(), "Wrote in {}:\n{NEXT}", folder.display());
    Ok(Status::Passed)
}

fn write_all_or_none(paths: &[PathBuf]) -> Result<()> {
    let unwritable = |path: &Path| format!("{} cannot be written", path.display());
    let mut drafts = Vec::new();
    for (path, (_, text)) in paths.iter().zip(FILES) {
        drafts.push(draft(text.as_bytes(), path).with_context(|| unwritable(path))?);
    }
    for (done, (draft, path)) in drafts.into_iter().zip(paths).enumerate() {
        if let Err(failed) = draft.persist_noclobber(path) {
            paths[..done].iter().for_each(|path| _ = fs::remove_file(path));
            return Err(failed.error).context(unwritable(path));
        }
    }
    Ok(())
}
