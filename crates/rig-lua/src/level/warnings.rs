//! What looks wrong in the levels that a policy has read.

use std::collections::{BTreeSet, HashSet};

use mlua::Lua;
use rig_formats::Level;

use super::{paths, settings::Sorted};

/// It lives in the Lua state. A level that is read twice warns once.
#[derive(Default)]
struct Warnings(BTreeSet<String>);

pub(crate) fn warnings(lua: &Lua) -> Vec<String> {
    lua.app_data_ref::<Warnings>().iter().flat_map(|all| &all.0).cloned().collect()
}

/// Collects the warnings of one level.
pub(super) struct Checker<'a> {
    file: &'a str,
    level: &'a Level,
    seen: HashSet<String>,
    found: Vec<String>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(file: &'a str, level: &'a Level) -> Self {
        Self { file, level, seen: HashSet::new(), found: level.warnings().to_vec() }
    }

    /// Warns of each name that is nearly a setting, at the first `place` that has it.
    pub(super) fn check(&mut self, properties: &Sorted, place: &str) {
        for (path, name) in &properties.others {
            if self.seen.contains(path) {
                continue;
            }
            self.seen.insert(path.clone());
            let Some(mut meant) = paths::meant_by(path).map(String::from) else { continue };
            if self.level.is_ldtk() {
                meant = meant[..1].to_uppercase() + &meant[1..].replace('.', "_");
            }
            let written = if path.len() > name.len() { path } else { *name };
            self.found.push(format!(
                "{}: the property {written:?} of {place} sets nothing, and is not listed in \
                 `own`; did you mean {meant:?}?",
                self.file
            ));
        }
    }

    pub(super) fn report(self, lua: &Lua) {
        let earlier = lua.remove_app_data::<Warnings>().unwrap_or_default();
        lua.set_app_data(Warnings(earlier.0.into_iter().chain(self.found).collect()));
    }
}
