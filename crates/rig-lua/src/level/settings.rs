//! A zone's keys, from its custom properties and the defaults given to `rig.level`.

use mlua::{IntoLua, Lua, Table, Value};
use rig_formats::{Properties, Property};

use super::{paths, writer::Writer};
use crate::read::{ENUMS, Fields};

/// Deeper than any setting. It ends the copying of a table that holds itself.
const DEEPEST: usize = 5;

/// A dotted path in a zone, and its value.
pub(super) type Setting<'a> = (String, &'a Property);

/// An object's properties, parted by whether they are settings. Names are dotted, in lower case.
#[derive(Default)]
pub(super) struct Sorted<'a> {
    pub settings: Vec<Setting<'a>>,
    /// Each with the name that it has in the editor.
    pub others: Vec<(String, &'a str)>,
}

impl<'a> Sorted<'a> {
    /// With `underscores`, they can stand for dots. The game's `own` names are left out.
    pub(super) fn new(properties: &'a Properties, underscores: bool, own: &[String]) -> Self {
        let mut sorted = Self::default();
        // LDtk gives identifiers a capital unless it is told not to.
        for (path, name, value) in in_lower_case(properties) {
            let spelt = underscores.then(|| paths::spelt_by(&path)).flatten();
            let is_own = |path: &str| own.iter().any(|own| paths::is_within(path, own));
            if is_own(&path) {
                continue;
            }
            let path = spelt.unwrap_or(path);
            let is_setting = paths::settings().any(|key| paths::is_within(&path, key));
            leaves(path, value, &mut |path, value| match is_setting {
                _ if is_own(&path) => {}
                true => sorted.settings.push((path, value)),
                false => sorted.others.push((path, name)),
            });
        }
        // A table comes before what is in it. Of two values for one path, the later counts.
        sorted.settings.sort_by(|a, b| a.0.cmp(&b.0));
        sorted
    }
}

/// Ordered so that a dotted name comes after the class whose member it overrides, in any case.
fn in_lower_case(properties: &Properties) -> Vec<(String, &str, &Property)> {
    let named = properties.iter().map(|(name, value)| (name.to_lowercase(), name.as_str(), value));
    let mut all: Vec<_> = named.collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

/// A zone's metatable, which tells the reader which of its strings are the values of enums.
pub(super) fn metatable(lua: &Lua, settings: &[Setting]) -> mlua::Result<Table> {
    let values = settings.iter().filter_map(|(_, value)| match value {
        Property::Enum(names) => Some(names.split(',')),
        _ => None,
    });
    let (mut values, metatable) = (values.flatten().peekable(), lua.create_table()?);
    if values.peek().is_some() {
        metatable.raw_set(ENUMS, lua.create_table_from(values.map(|it| (it, true)))?)?;
    }
    Ok(metatable)
}

pub(super) fn zone<'a>(
    writer: &Writer,
    settings: impl IntoIterator<Item = &'a Setting<'a>>,
    defaults: &Fields,
) -> mlua::Result<Table> {
    let (lua, mut displaced) = (writer.lua, Vec::new());
    let zone = lua.create_table()?;
    for (path, value) in settings {
        let value = match value {
            Property::Number(number) => Value::Number(*number),
            // Only Tiled's project says which enums are flags, but no tag has a comma.
            Property::Enum(names) if paths::takes_tags(path) && names.contains(',') => {
                Value::Table(lua.create_sequence_from(names.split_terminator(','))?)
            }
            other => writer.property(other)?,
        };
        put(lua, &zone, path, value, &mut displaced)?;
    }
    // Innermost first, since `smooth.pan` outranks `smooth`.
    for (path, table, short) in displaced.into_iter().rev() {
        over(lua, path, Value::Table(table), short, DEEPEST)?;
    }
    for key in paths::settings() {
        zone.raw_set(key, over(lua, key, zone.raw_get(key)?, defaults.get(key)?.value, DEEPEST)?)?;
    }
    Ok(zone)
}

/// Visits each value within `value` that has been filled in, with its dotted path.
fn leaves<'a>(path: String, value: &'a Property, visit: &mut impl FnMut(String, &'a Property)) {
    let is_blank = |it: &Property| matches!(it, Property::Text(text) | Property::Enum(text) if text.is_empty());
    match value {
        Property::List(items) => {
            for (item, number) in items.iter().filter(|item| !is_blank(item)).zip(1..) {
                leaves(format!("{path}.{number}"), item, visit);
            }
        }
        Property::Members(members) => {
            for (name, _, member) in in_lower_case(members) {
                leaves(format!("{path}.{name}"), member, visit);
            }
        }
        _ if is_blank(value) => {}
        _ => visit(path, value),
    }
}

/// Sets a dotted key such as `set.zoom.height` or `watch.1`. A value on the way that has to make
/// room for a table is added to `displaced`, after its path and that table.
fn put<'a>(
    lua: &Lua,
    zone: &Table,
    path: &'a str,
    value: Value,
    displaced: &mut Vec<(&'a str, Table, Value)>,
) -> mlua::Result<()> {
    let key = |part: &str| part.parse().map(Value::Integer).or_else(|_| part.into_lua(lua));
    let (mut table, mut start) = (zone.clone(), 0);
    for (end, _) in path.match_indices('.') {
        let key = key(&path[start..end])?;
        table = match table.raw_get(&key)? {
            Value::Table(inner) => inner,
            other => {
                let inner = lua.create_table()?;
                table.raw_set(key, &inner)?;
                displaced.extend((!other.is_nil()).then(|| (&path[..end], inner.clone(), other)));
                inner
            }
        };
        start = end + 1;
    }
    table.raw_set(key(&path[start..])?, value)
}

/// `own`, with what it leaves out copied from `default`, so that editing one zone changes no other.
fn over(lua: &Lua, path: &str, own: Value, default: Value, depth: usize) -> mlua::Result<Value> {
    let (table, defaults) = match (own, default) {
        (Value::Nil, Value::Table(defaults)) if depth > 0 => (lua.create_table()?, defaults),
        (Value::Nil, default) => return Ok(default),
        (Value::Table(own), default) if !default.is_nil() => {
            let defaults = in_full(lua, path, default, &own)?;
            if !merges(&own, &defaults)? {
                return Ok(Value::Table(own));
            }
            (own, defaults)
        }
        (own, _) => return Ok(own),
    };
    for pair in defaults.pairs::<Value, Value>() {
        let (key, default) = pair?;
        let own: Value = table.raw_get(&key)?;
        // The path is only needed where both have a value.
        let name = key.as_string().filter(|_| own.is_table());
        let path = name.map(|name| format!("{path}.{}", name.display())).unwrap_or_default();
        table.raw_set(&key, over(lua, &path, own, default, depth.saturating_sub(1))?)?;
    }
    if let Some(metatable) = defaults.metatable() {
        table.set_metatable(Some(metatable))?;
    }
    Ok(Value::Table(table))
}

/// The table that `value` is short for, such as `{ over = 2 }` for a blend of 2, to go under `own`.
fn in_full(lua: &Lua, path: &str, value: Value, own: &Table) -> mlua::Result<Table> {
    if let Value::Table(table) = value {
        return Ok(table);
    }
    let table = lua.create_table()?;
    for key in paths::short_for(path) {
        // A side cannot be given beside its axis, nor a half-life beside a window that was filled in.
        let rival = match *key {
            "left" | "right" => "x",
            "top" | "bottom" => "y",
            "pan" | "zoom" if own.raw_get::<Value>("window")? != Value::Number(0.0) => "window",
            _ => "",
        };
        if !own.contains_key(rival)? {
            table.raw_set(*key, &value)?;
        }
    }
    Ok(table)
}

/// As everywhere, settings merge by key, but a list or a new `by` or `height` replaces its table.
fn merges(own: &Table, defaults: &Table) -> mlua::Result<bool> {
    let is_list = own.raw_len() > 0 || defaults.raw_len() > 0;
    Ok(!(is_list || own.contains_key("by")? || own.contains_key("height")?))
}
