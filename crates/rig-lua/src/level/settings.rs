//! A zone's keys, from its custom properties and the defaults given to `rig.level`.

use mlua::{IntoLua, Lua, Table, Value};
use rig_core::Data;

use crate::{keys, read::Fields};

/// Deeper than any setting. It ends the copying of a table that holds itself.
const DEEPEST: usize = 5;

/// The keys that a place's name and shape do not give.
fn is_setting(key: &str) -> bool {
    keys::ZONE.contains(&key) && keys::LEVEL.contains(&key)
}

pub(super) fn of(lua: &Lua, properties: &Data, defaults: &Fields) -> mlua::Result<Table> {
    let zone = lua.create_table()?;
    for (key, value) in properties.iter() {
        // LDtk gives identifiers a capital unless it is told not to.
        let key = key.to_lowercase();
        let value = match value {
            _ if !key.split('.').next().is_some_and(is_setting) => continue,
            rig_core::Value::Number(number) => Value::Number(*number),
            rig_core::Value::Bool(flag) => Value::Boolean(*flag),
            // An empty string is a property that nobody has filled in.
            rig_core::Value::Text(text) if !text.is_empty() => text.as_str().into_lua(lua)?,
            _ => continue,
        };
        put(lua, &zone, &key, value)?;
    }
    for key in keys::ZONE.iter().copied().filter(|key| is_setting(key)) {
        zone.raw_set(key, over(lua, zone.raw_get(key)?, defaults.get(key)?.value, DEEPEST)?)?;
    }
    Ok(zone)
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
