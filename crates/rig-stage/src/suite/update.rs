//! `rig test --update`: no scenario's saved path may replace another's.

use std::{
    collections::BTreeMap,
    path::{self, Component, Path, PathBuf},
};

use rig_lua::host;

use crate::{Result, Scenario};

/// Refuses two scenarios that would save different paths to one file, if either `is_wanted`.
///
/// Two that take the same path may share a file: that is how to state that they do.
pub fn refuse_clashes(
    scenarios: &[Scenario],
    is_wanted: impl Fn(&Scenario) -> bool,
    seed: u64,
) -> Result<()> {
    let mut savers = BTreeMap::<_, Vec<_>>::new();
    for scenario in scenarios {
        for file in &scenario.saved_paths {
            savers.entry(identity(file)).or_default().push((scenario, file));
        }
    }
    for savers in savers.values_mut() {
        savers.dedup_by(|a, b| std::ptr::eq(a.0, b.0));
        let [(first, file), others @ ..] = &savers[..] else { continue };
        if others.is_empty() || !savers.iter().any(|(scenario, _)| is_wanted(scenario)) {
            continue;
        }
        let path = first.path_to_save(seed)?.to_csv();
        for (other, _) in others {
            if other.path_to_save(seed)?.to_csv() != path {
                return Err(other.blame(host::error(format_args!(
                    "matches: {:?} and {:?}, of {}, would save different paths to {}; \
                     give each a file of its own",
                    other.name(),
                    first.name(),
                    first.file().display(),
                    file.display(),
                ))));
            }
        }
    }
    Ok(())
}

/// The same for every way to spell one file, even one that does not exist yet.
fn identity(file: &Path) -> String {
    let mut real = PathBuf::new();
    for part in path::absolute(file).unwrap_or_else(|_| file.into()).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    // Windows and macOS take names that differ in case for one, and saved paths are shared.
    real.to_string_lossy().to_lowercase()
}
