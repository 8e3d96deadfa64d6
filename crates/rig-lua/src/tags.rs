//! The tags that a policy asks for, against those that subjects have had.

use std::collections::{BTreeMap, BTreeSet};

use mlua::Lua;
use rig_core::{Name, Rig};

use crate::{Error, sandbox, spelling::nearest};

/// A game or a script that makes up tags as it goes must not fill memory with them.
const MOST_TAGS: usize = 4096;

/// It lives in the Lua state, where the readers and `cam`'s calls can reach it.
#[derive(Default)]
pub(crate) struct Tags {
    /// Each with where it was first asked for, as an error that has no problem yet. Several
    /// between spaces are the spellings of one.
    asked: BTreeMap<Name, Error>,
    /// The keys that have asked for each, as the file loaded.
    keys: BTreeMap<Name, Vec<String>>,
    seen: BTreeSet<Name>,
    /// Whether the policy has functions, which may ask for more at any time.
    scripted: bool,
    /// Whether further subjects could change the warnings.
    settled: bool,
    stepped: bool,
}

impl Tags {
    /// Notes that `key`, or the call that is running, selects by these `tags`.
    pub(crate) fn ask(lua: &Lua, tags: &str, key: &str) {
        tags.split_ascii_whitespace().for_each(|tag| Self::ask_for_one(lua, tag, key));
    }

    /// The same for one `tag`, which may list the spellings of an editor's enum.
    pub(crate) fn ask_for_one(lua: &Lua, tag: &str, key: &str) {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return };
        if !all.asked.contains_key(tag) && all.asked.len() < MOST_TAGS {
            all.asked.insert(Name::new(tag), sandbox::place_of(lua, key));
        }
        if !all.stepped && all.asked.contains_key(tag) {
            all.keys.entry(Name::new(tag)).or_default().push(key.into());
        }
    }

    pub(crate) fn with_keys(lua: &Lua) -> BTreeMap<Name, Vec<String>> {
        lua.app_data_ref::<Self>().map(|all| all.keys.clone()).unwrap_or_default()
    }

    /// Takes on the tags that were seen before a reload.
    pub(crate) fn inherit(lua: &Lua, old: &Lua) {
        if let (Some(mut all), Some(old)) = (lua.app_data_mut::<Self>(), old.app_data_ref::<Self>())
        {
            all.seen.clone_from(&old.seen);
        }
    }

    pub(crate) fn expect_more(lua: &Lua) {
        if let Some(mut all) = lua.app_data_mut::<Self>() {
            all.scripted = true;
        }
    }

    /// Notes the tags of this step's subjects. Returns whether that need not be done again.
    pub(crate) fn see(lua: &Lua, rig: &Rig) -> bool {
        let Some(mut all) = lua.app_data_mut::<Self>() else { return true };
        let mut last = &Name::default();
        for subject in rig.subjects() {
            // Subjects of a kind mostly come together.
            if subject.tags == *last {
                continue;
            }
            last = &subject.tags;
            for tag in last.split_ascii_whitespace() {
                if !all.seen.contains(tag) && all.seen.len() < MOST_TAGS {
                    all.seen.insert(Name::new(tag));
                }
            }
        }
        all.stepped = true;
        // A tag with several spellings may yet turn out to be ambiguous.
        let is_certain = || all.asked.keys().all(|tag| all.seen.contains(tag));
        all.settled = all.seen.len() == MOST_TAGS || (!all.scripted && is_certain());
        all.settled
    }

    pub(crate) fn warnings(lua: &Lua) -> Vec<String> {
        let all = lua.app_data_ref::<Self>().filter(|all| all.stepped && !all.settled);
        let Some(all) = all else { return Vec::new() };
        let seen: Vec<&str> = all.seen.iter().map(Name::as_str).collect();
        let warn = |(tag, place): (&Name, &Error)| {
            let place = || sandbox::in_policy(lua, sandbox::locate(lua, place.clone()));
            let had: Vec<_> = tag.split(' ').filter(|it| all.seen.contains(*it)).collect();
            let tag = tag.split(' ').next()?;
            if let [a, b, ..] = had[..] {
                let problem = format!("{tag:?} selects both the tags {a:?} and {b:?}; rename one");
                return Some(format!("{}{problem}", place()));
            }
            if !had.is_empty() {
                return None;
            }
            let hint = match nearest(tag, &seen) {
                Some(nearest) => format!("; did you mean {nearest:?}?"),
                None if seen.is_empty() => "; none had any tag".into(),
                None if seen.len() <= 12 => format!("; they had {}", seen.join(", ")),
                None => String::new(),
            };
            Some(format!("{}no subject ever had the tag {tag:?}{hint}", place()))
        };
        all.asked.iter().filter_map(warn).collect()
    }
}
