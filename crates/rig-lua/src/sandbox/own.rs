//! Rig's own Lua, whose lines are never blamed.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use mlua::{Function, Lua, chunk::ChunkMode};

pub(crate) const OWN_CODE: &str = "=[rig]";

/// Parsing it would be most of the cost of a new state, so each text is parsed once in a process.
pub(crate) fn own_code(lua: &Lua, text: &'static str) -> mlua::Result<Function> {
    static BYTECODE: Mutex<BTreeMap<&str, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let known = || BYTECODE.lock().unwrap_or_else(PoisonError::into_inner);
    let bytecode = known().get(text).cloned();
    if let Some(bytecode) = bytecode {
        return lua.load(bytecode).set_mode(ChunkMode::Binary).into_function();
    }
    let function = lua.load(text).set_name(OWN_CODE).into_function()?;
    known().insert(text, function.dump(false));
    Ok(function)
}
