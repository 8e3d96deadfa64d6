//! Which setting of a zone a custom property's name stands for.

use std::sync::LazyLock;

use crate::{
    read::{self, ZoneSettingsKeys},
    schema::{Keys, Kind},
};

/// One edit from a word of this length is often another word, as `slot` and `attack` are.
const SHORT: usize = "attach".len();

/// The keys of a shot that no game is likely to use for something else.
const ONLY_FOR_CAMERAS: Keys = &["lookahead", "dead_zone", "soft_stop"];

/// The keys that a place's name, shape and properties do not give.
pub(super) fn settings() -> impl Iterator<Item = &'static str> {
    ZoneSettingsKeys::KEYS.iter().copied()
}

/// What a dotted `path` in a zone takes, unless that is a list.
fn kind_at(path: &str) -> Option<Kind> {
    let zone = Kind::new("", "").table(ZoneSettingsKeys::TABLE);
    path.split('.').try_fold(zone, |kind, name| {
        Some(kind.table?.all().find(|key| key.name == name)?.kind).filter(|kind| !kind.is_list)
    })
}

/// The keys of the table at `path`.
fn keys_at(path: &str) -> impl Iterator<Item = &'static str> + use<> {
    let table = kind_at(path).and_then(|kind| kind.table);
    table.into_iter().flat_map(|table| table.all().map(|key| key.name))
}

/// The keys that a lone number or word at `path` gives its value to.
pub(super) fn short_for(path: &str) -> Keys {
    kind_at(path).map_or(&[], |kind| kind.short_for)
}

/// Whether `path` is `table` or leads into it.
pub(super) fn is_within(path: &str, table: &str) -> bool {
    path.strip_prefix(table).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// What follows `key` and a dot or an underscore in `name`, which is nothing if that is all of it.
fn after<'a>(name: &'a str, key: &str) -> Option<&'a str> {
    let rest = name.strip_prefix(key)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(['.', '_']) }
}

/// The dotted path of the setting that all of `name` spells: `set.zoom.min_height` for
/// `set_zoom_min_height`. Any other name, such as `set_piece`, is the game's own.
pub(super) fn spelt_by(name: &str) -> Option<String> {
    fn descend(path: String, rest: &str) -> Option<String> {
        if rest.is_empty() {
            return Some(path);
        }
        keys_at(&path).find_map(|key| descend(format!("{path}.{key}"), after(rest, key)?))
    }
    settings().find_map(|key| descend(key.into(), after(name, key)?))
}

/// Every path that a property can set, each after its letters alone. Hooks are not among them.
static SETTABLE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut known: Vec<_> =
        settings().filter(|key| !key.starts_with("on_")).map(String::from).collect();
    let mut looked_into = 0;
    while let Some(path) = known.get(looked_into).cloned() {
        let keys = keys_at(&path).filter(|key| path != "set" || read::setting(key).is_some());
        known.extend(keys.map(|key| format!("{path}.{key}")));
        looked_into += 1;
    }
    known.into_iter().map(|path| (letters(&path), path)).collect()
});

/// What is left of a name in lower case, however its words were joined.
fn letters(name: &str) -> String {
    name.replace(|it: char| it.is_whitespace() || "._-".contains(it), "")
}

/// The setting that was probably meant by a dotted `name`, in lower case, which sets nothing.
pub(super) fn meant_by(name: &str) -> Option<&'static str> {
    let name = letters(name);
    let find = |fits: &dyn Fn(&str, &str) -> bool| {
        SETTABLE.iter().find(|(known, path)| fits(known, path)).map(|(_, path)| path.as_str())
    };
    let lacks_set = |known: &str, path: &str| {
        let Some(key) = path.strip_prefix("set.") else { return false };
        known["set".len()..] == name && (key.contains('.') || ONLY_FOR_CAMERAS.contains(&key))
    };
    let lacks_table = |_: &str, path: &str| {
        let last = path.rsplit('.').next().filter(|last| last.len() >= SHORT);
        path.starts_with("set.")
            && last.is_some_and(|last| name.strip_prefix("set") == Some(&letters(last)))
    };
    find(&|known, _| known == name)
        .or_else(|| find(&lacks_set))
        .or_else(|| find(&lacks_table))
        .or_else(|| find(&|known, _| is_slip(&name, known)))
}

/// In a short word, only two letters that have changed places count. A `set` makes none longer.
fn is_slip(name: &str, key: &str) -> bool {
    let is_short = key.strip_prefix("set").unwrap_or(key).len() <= SHORT;
    name.len().abs_diff(key.len()) <= 1
        && strsim::osa_distance(name, key) == 1
        && (!is_short || strsim::levenshtein(name, key) == 2)
}

pub(super) fn takes_tags(path: &str) -> bool {
    ["watch", "attach", "set.subjects", "set.keep"].contains(&path)
}

#[cfg(test)]
mod tests {
    use mlua::Lua;
    use rig_core::Rig;

    use super::*;
    use crate::read::Node;

    #[test]
    fn the_short_forms_are_those_that_the_readers_take() {
        let (lua, rig) = (Lua::new(), Rig::default());
        let read = |path: &str, value: &str| {
            let keys =
                path.rsplit('.').fold(value.into(), |inner, key| format!("{{ {key} = {inner} }}"));
            let zone = lua.load(keys.replacen('{', "{ area = { radius = 1 },", 1)).eval().unwrap();
            read::zone(&Node::new(zone, ""), "zone", &rig).ok().map(|it| format!("{:?}", it.1))
        };
        for (_, path) in SETTABLE.iter().filter(|(_, path)| keys_at(path).next().is_some()) {
            let value = if path == "set.aim" { "'mean'" } else { "0.25" };
            let keys: String =
                short_for(path).iter().map(|key| format!("{key} = {value},")).collect();
            let (short, full) = (read(path, value), read(path, &format!("{{ {keys} }}")));
            // A lone angle is fixed, and every table follows something.
            if path == "set.rotation" {
                assert!(short.is_some() && keys.is_empty());
                continue;
            }
            assert_eq!(short.is_some(), !keys.is_empty(), "{path}");
            // A lone half-life also sets a window, which no table can beside `pan`.
            assert!(short.is_none() || short == full || path == "set.smooth", "{path}");
        }
    }
}
