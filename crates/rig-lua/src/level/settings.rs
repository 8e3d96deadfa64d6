//! A zone's keys, from its custom properties and the defaults given to `rig.level`.

use mlua::{IntoLua, Lua, Table, Value};
use rig_formats::{Properties, Property};

use super::{paths, writer::Writer};
use crate::read::Fields;

/// Deeper than any setting. It ends the copying of a table that holds itself.
const DEEPEST: usize = 5;

/// An object's properties, parted by whether they are settings. Names are dotted, in lower case.
#[derive(Default)]
pub(super) struct Sorted<'a> {
    settings: Vec<(String, &'a Property)>,
    /// Each with the name that it has in the editor.
    pub others: Vec<(String, &'a str)>,
}

impl<'a> Sorted<'a> {
    /// With `underscores`, they can stand for dots.
    pub(super) fn new(properties: &'a Properties, underscores: bool) -> Self {
        let mut sorted = Self::default();
        for (name, value) in properties.iter() {
            // LDtk gives identifiers a capital unless it is told not to.
            let path = name.to_lowercase();
            let spelt = underscores.then(|| paths::spelt_by(&path)).flatten();
            let path = spelt.unwrap_or(path);
            if paths::settings().any(|key| path.split('.').next() == Some(key)) {
                leaves(path, value, &mut |path, value| sorted.settings.push((path, value)));
            } else {
                leaves(path, value, &mut |path, _| sorted.others.push((path, name.as_str())));
            }
        }
        // A table comes before what is in it, which may then replace it.
        sorted.settings.sort_by(|a, b| a.0.cmp(&b.0));
        sorted
    }

    /// The values of enums among the settings.
    pub(super) fn enums(&self) -> impl Iterator<Item = &str> {
        let values = self.settings.iter().filter_map(|(_, value)| match value {
            Property::Enum(names) => Some(names.split(',')),
            _ => None,
        });
        values.flatten()
    }

    pub(super) fn zone(&self, writer: &Writer, defaults: &Fields) -> mlua::Result<Table> {
        let (lua, zero) = (writer.lua, &Property::Number(0.0));
        let zone = lua.create_table()?;
        let has_height = self.settings.iter().any(|it| it.0 == "set.zoom.height" && it.1 != zero);
        for (path, value) in &self.settings {
            let value = match value {
                _ if *value == zero && paths::is_unset_by_zero(path, has_height) => continue,
                Property::Number(number) => Value::Number(*number),
                // Only Tiled's project says which enums are flags, but no tag has a comma.
                Property::Enum(names) if paths::takes_tags(path) && names.contains(',') => {
                    Value::Table(lua.create_sequence_from(names.split_terminator(','))?)
                }
                other => writer.property(other)?,
            };
            put(lua, &zone, path, value)?;
        }
        for key in paths::settings() {
            zone.raw_set(key, over(lua, zone.raw_get(key)?, defaults.get(key)?.value, DEEPEST)?)?;
        }
        Ok(zone)
    }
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
            for (name, member) in members.iter() {
                leaves(format!("{path}.{}", name.to_lowercase()), member, visit);
            }
        }
        _ if is_blank(value) => {}
        _ => visit(path, value),
    }
}

/// Sets a dotted key such as `set.zoom.height` or `watch.1`.
fn put(lua: &Lua, zone: &Table, path: &str, value: Value) -> mlua::Result<()> {
    let key = |part: &str| part.parse().map(Value::Integer).or_else(|_| part.into_lua(lua));
    let mut parts = path.split('.');
    let last = parts.next_back().unwrap_or(path);
    let mut table = zone.clone();
    for part in parts {
        if !table.raw_get::<Value>(key(part)?)?.is_table() {
            table.raw_set(key(part)?, lua.create_table()?)?;
        }
        table = table.raw_get(key(part)?)?;
    }
    table.raw_set(key(last)?, value)
}

/// `own`, with what it leaves out copied from `default`, so that editing one zone changes no other.
fn over(lua: &Lua, own: Value, default: Value, depth: usize) -> mlua::Result<Value> {
    let (table, defaults) = match (own, default) {
        (Value::Nil, Value::Table(defaults)) if depth > 0 => (lua.create_table()?, defaults),
        (Value::Nil, default) => return Ok(default),
        (Value::Table(own), Value::Table(defaults)) if merges(&own, &defaults)? => (own, defaults),
        (own, _) => return Ok(own),
    };
    for pair in defaults.pairs::<Value, Value>() {
        let (key, default) = pair?;
        table.raw_set(&key, over(lua, table.raw_get(&key)?, default, depth.saturating_sub(1))?)?;
    }
    table.set_metatable(defaults.metatable())?;
    Ok(Value::Table(table))
}

/// As everywhere, settings merge by key, but a list or a new `by` or `height` replaces its table.
fn merges(own: &Table, defaults: &Table) -> mlua::Result<bool> {
    let is_list = own.raw_len() > 0 || defaults.raw_len() > 0;
    Ok(!(is_list || own.contains_key("by")? || own.contains_key("height")?))
}
