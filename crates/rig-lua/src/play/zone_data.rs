//! The zones' `data`, as `cam:zone_data` finds it.

use std::collections::BTreeMap;

use mlua::{Lua, Table, Value};
use rig_core::Name;

use super::context::CallContext;
use crate::read::Node;

/// That of the zones that were added in play. It is rolled back with them.
pub(super) type AddedData = BTreeMap<Name, Table>;

/// Always a table, so that `cam:zone_data(cam.zone).zoom` works between zones too.
pub(super) fn query(lua: &Lua, (name, _): (Value, Value)) -> mlua::Result<Value> {
    let mut found = None;
    if let Some(name) = Node::new(name, "cam:zone_data").given() {
        let (name, context) = (name.name()?, CallContext::of(lua));
        found = context.added_data.get(&name).cloned();
        if let (None, Some(listed)) = (&found, &context.registry.zone_data) {
            found = listed.raw_get(name.as_str())?;
        }
    }
    found.map_or_else(|| lua.create_table(), Ok).map(Value::Table)
}
