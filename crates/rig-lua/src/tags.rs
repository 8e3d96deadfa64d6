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
    /// Each with where it was first asked for, as an error that has no problem yet.
    asked: BTreeMap<Name, Error>,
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
        let Some(mut all) = lua.app_data_mut::<Self>() else { return };
        for tag in tags.split_ascii_whitespace() {
            if !all.asked.contains_key(tag) && all.asked.len() < MOST_TAGS {
                let mut place = Error::at_key(key, "");
                if let Some((file, line)) = sandbox::caller(lua) {
                    place = place.or_in(&file, Some(line));
                }
                all.asked.insert(Name::new(tag), place);
            }
        }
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
        all.settled =
            all.seen.len() == MOST_TAGS || (!all.scripted && all.unseen().next().is_none());
        all.settled
    }

    fn unseen(&self) -> impl Iterator<Item = (&Name, &Error)> {
        self.asked.iter().filter(|(tag, _)| !self.seen.contains(*tag))
    }

    pub(crate) fn warnings(lua: &Lua) -> Vec<String> {
        let all = lua.app_data_ref::<Self>().filter(|all| all.stepped && !all.settled);
        let Some(all) = all else { return Vec::new() };
        let seen: Vec<&str> = all.seen.iter().map(Name::as_str).collect();
        let warn = |(tag, place): (&Name, &Error)| {
            let hint = match nearest(tag, &seen) {
                Some(nearest) => format!("; did you mean {nearest:?}?"),
                None if seen.is_empty() => "; none had any tag".into(),
                None if seen.len() <= 12 => format!("; they had {}", seen.join(", ")),
                None => String::new(),
            };
            let place = sandbox::locate(lua, place.clone());
            format!("{place}no subject ever had the tag {tag:?}{hint}")
        };
        all.unseen().map(warn).collect()
    }
}
