//! Each `lookahead.from` that has no `facing` to choose the side of.
//!
//! The two may be in different layers, as when a zone gives a shot its `facing`, so neither table
//! can be refused as it is read.

use std::collections::BTreeMap;

use mlua::Lua;

use crate::{Error, read::Role, sandbox};

/// A level may give the same settings to thousands of zones.
const MOST_WARNINGS: usize = 10;

/// It lives in the Lua state, where the readers can reach it.
#[derive(Default)]
pub(crate) struct Facings {
    /// By the key of the look-ahead.
    lacking: BTreeMap<String, (Role, Error)>,
    in_a_shot: bool,
    in_an_override: bool,
}

impl Facings {
    /// Notes a look-ahead that has a `facing`.
    pub(crate) fn give(lua: &Lua, role: Role) {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return };
        match role {
            Role::Whole => all.in_a_shot = true,
            Role::Override => all.in_an_override = true,
        }
    }

    /// Notes that the look-ahead at `key` has only a `from`.
    pub(crate) fn ask(lua: &Lua, role: Role, key: &str) {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return };
        if all.lacking.len() < MOST_WARNINGS && !all.lacking.contains_key(key) {
            all.lacking.insert(key.into(), (role, sandbox::place_of(lua, &format!("{key}.from"))));
        }
    }

    pub(crate) fn warnings(lua: &Lua) -> Vec<String> {
        let Some(all) = lua.app_data_ref::<Self>() else { return Vec::new() };
        // An override may lie over any shot, but no shot lies over another.
        let may_have_one = |role| all.in_an_override || (role == Role::Override && all.in_a_shot);
        let warn = |(_, place): &(Role, Error)| {
            let place = sandbox::in_policy(lua, sandbox::locate(lua, place.clone()));
            format!(
                "{place}does nothing without `facing`, since it only chooses the side; add how far to \
                 look that way, such as `facing = 3`"
            )
        };
        all.lacking.values().filter(|(role, _)| !may_have_one(*role)).map(warn).collect()
    }
}
