//! The values that a policy reads from subjects' data, against those that subjects have had.

use std::collections::{BTreeMap, BTreeSet};

use mlua::Lua;
use rig_core::{Name, Rig};

use crate::{Error, sandbox, spelling::is_typo};

/// A game or a script that makes up names as it goes must not fill memory with them.
const MOST_NAMES: usize = 4096;

/// It lives in the Lua state, where the readers can reach it.
#[derive(Default)]
pub(crate) struct DataNames {
    /// Those that no subject has had, each with where it was first asked for.
    missing: BTreeMap<Name, Error>,
    /// What subjects have had while any was missing.
    seen: BTreeSet<Name>,
}

impl DataNames {
    /// Notes that `key` reads the value of this `name`.
    pub(crate) fn ask(lua: &Lua, name: &Name, key: &str) {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return };
        let is_new = !all.seen.contains(name) && !all.missing.contains_key(name);
        if is_new && all.missing.len() < MOST_NAMES {
            all.missing.insert(name.clone(), sandbox::place_of(lua, key));
        }
    }

    /// Notes the names in this step's data. Returns whether none is missing.
    pub(crate) fn see(lua: &Lua, rig: &Rig) -> bool {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return true };
        if all.missing.is_empty() {
            return true;
        }
        for (name, _) in rig.subjects().flat_map(|subject| subject.data.iter()) {
            if !all.seen.contains(name)
                && (all.missing.remove(name).is_some() || all.seen.len() < MOST_NAMES)
            {
                all.seen.insert(name.clone());
            }
        }
        all.missing.is_empty()
    }

    /// The values are optional, so only a near miss is worth a warning.
    pub(crate) fn warnings(lua: &Lua) -> Vec<String> {
        let Some(all) = lua.app_data_ref::<Self>() else { return Vec::new() };
        let warn = |(name, place): (&Name, &Error)| {
            // Another first letter makes another word, as with `heading` and `leading`.
            let rhymes =
                |had: &str| had.get(1..) == name.get(1..) && !had.eq_ignore_ascii_case(name);
            let had = all.seen.iter().find(|had| is_typo(name, had) && !rhymes(had))?;
            let place = sandbox::in_policy(lua, sandbox::locate(lua, place.clone()));
            let (name, had) = (name.as_str(), had.as_str());
            Some(format!("{place}no subject ever had {name:?} in its data; did you mean {had:?}?"))
        };
        all.missing.iter().filter_map(warn).collect()
    }
}
