//! `rig new`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use rig_stage::{built_in, files::draft};

use crate::Status;

const POLICY: &str = "camera.lua";
const SCENARIOS: &str = "camera_test.lua";

const PLAIN: [(&str, &str); 2] = [
    (POLICY, include_str!("../../../scripts/starter/camera.lua")),
    (SCENARIOS, include_str!("../../../scripts/starter/camera_test.lua")),
];

const FOR_EDITORS: [(&str, &str); 3] = [
    (".luarc.json", include_str!("../../../scripts/starter/luarc.json")),
    (".rig/rig.lua", include_str!("../../../scripts/annotations/rig.lua")),
    (".rig/scenario.lua", include_str!("../../../scripts/annotations/scenario.lua")),
];

const NEXT: &str = "\
.luarc.json, .rig  completion and hover help, for an editor with the Lua language server

Next, in that folder:
  rig test                          check that the camera does what the scenario expects
  rig-viewer camera_test.lua        watch it in a window, again on each save
  rig run camera_test.lua --watch   or measure it with no window
";

/// A name in the new folder, and what it holds.
type File = (&'static str, Vec<u8>);

/// `from` is one of the [`built_in::NAMES`].
pub(crate) fn new(folder: &Path, from: Option<&str>) -> Result<Status> {
    let as_file = |(name, text): (&'static str, &str)| (name, text.into());
    let mut files: Vec<File> = from.map_or_else(|| PLAIN.map(as_file).into(), copy_of);
    let listing: String = files.iter().map(|(name, _)| describe(name, from)).collect();
    files.extend(FOR_EDITORS.map(as_file));
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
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
        .and_then(|()| write_all_or_none(&paths, &files));
    if written.is_err() {
        new_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
    written?;
    // The files are there, so a message that cannot be shown must not say otherwise.
    _ = write!(io::stdout(), "Wrote in {}:\n{listing}  {NEXT}", folder.display());
    Ok(Status::Passed)
}

/// A built-in camera's files side by side, with their paths to each other changed to suit.
fn copy_of(camera: &str) -> Vec<File> {
    let (policy, scenarios) = (format!("{camera}.lua"), format!("{camera}_test.lua"));
    let relink = |bytes| {
        String::from_utf8_lossy(bytes)
            .replace(&format!("../policies/{policy}"), POLICY)
            .replace(&format!("rig run {camera} "), &format!("rig run {SCENARIOS} "))
            .replace("../policies/", "")
            .replace("../traces/", "")
            .into_bytes()
    };
    let copy = |(path, bytes): (&'static str, &'static [u8])| match path
        .rsplit('/')
        .next()
        .unwrap_or(path)
    {
        name if name == policy => (POLICY, relink(bytes)),
        name if name == scenarios => (SCENARIOS, relink(bytes)),
        name => (name, bytes.into()),
    };
    built_in::files_of(camera).into_iter().map(copy).collect()
}

fn describe(name: &str, from: Option<&str>) -> String {
    let what = match (name, from) {
        (POLICY, _) => "the policy",
        (SCENARIOS, None) => "a scenario that tests it",
        (SCENARIOS, Some(_)) => "the scenarios that test it",
        _ => "a file that they read",
    };
    format!("  {name:18} {what}\n")
}

fn write_all_or_none(paths: &[PathBuf], files: &[File]) -> Result<()> {
    let unwritable = |path: &Path| format!("{} cannot be written", path.display());
    let mut drafts = Vec::new();
    for (path, (_, bytes)) in paths.iter().zip(files) {
        drafts.push(draft(bytes.as_slice(), path).with_context(|| unwritable(path))?);
    }
    for (done, (draft, path)) in drafts.into_iter().zip(paths).enumerate() {
        if let Err(failed) = draft.persist_noclobber(path) {
            paths[..done].iter().for_each(|path| _ = fs::remove_file(path));
            return Err(failed.error).context(unwritable(path));
        }
    }
    Ok(())
}
