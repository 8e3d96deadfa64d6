//! Makes a misspelt variable an error, where Lua would read nil or make a new global.

use std::collections::BTreeSet;

use mlua::{Lua, Table, Value};

use super::source::{Sources, caller};
use crate::{Error, spelling::nearest_in_scope};

const WITHHELD: &[&str] = &["io", "os", "debug", "package", "dofile", "loadfile"];

/// The globals that the top of a file has assigned, even if only with nil.
#[derive(Default)]
struct Declared(BTreeSet<String>);

pub(super) fn make_strict(lua: &Lua) -> mlua::Result<()> {
    lua.set_app_data(Declared::default());
    let metatable = lua.create_table()?;
    metatable.raw_set("__index", lua.create_function(read)?)?;
    metatable.raw_set("__newindex", lua.create_function(write)?)?;
    lua.globals().set_metatable(Some(metatable))
}

/// The names of the globals that scripts have made, in order.
pub(crate) fn declared_globals(lua: &Lua) -> Vec<String> {
    lua.app_data_ref::<Declared>().iter().flat_map(|declared| &declared.0).cloned().collect()
}

fn is_declared(lua: &Lua, name: &str) -> bool {
    lua.app_data_ref::<Declared>().is_some_and(|declared| declared.0.contains(name))
}

fn read(lua: &Lua, (globals, key): (Table, Value)) -> mlua::Result<Value> {
    let name = key.to_string()?;
    let problem = match name.as_str() {
        name if is_declared(lua, name) => return Ok(Value::Nil),
        name if WITHHELD.contains(&name) => format!("{name:?} is not available in a policy"),
        "cam" => "unknown global \"cam\"; it is a hook's first parameter: function(cam)".into(),
        "null" | "None" | "undefined" => format!("unknown global {name:?}; did you mean nil?"),
        name => {
            format!("unknown global {name:?}{}", guess(lua, &globals, name).unwrap_or_default())
        }
    };
    Err(Error::new(problem).into())
}

fn write(lua: &Lua, (globals, key, value): (Table, Value, Value)) -> mlua::Result<()> {
    let name = key.to_string()?;
    let in_function = lua.inspect_stack(1, |frame| frame.source().what == "Lua") == Some(true);
    if in_function && !is_declared(lua, &name) {
        let advice = guess(lua, &globals, &name)
            .unwrap_or_else(|| "; declare it with `local`, or keep it in cam.state".into());
        return Err(Error::new(format!("assignment to unknown global {name:?}{advice}")).into());
    }
    lua.app_data_mut::<Declared>().expect("the globals are strict").0.insert(name);
    globals.raw_set(key, value)
}

/// Suggests one of the names in scope where the script is.
fn guess(lua: &Lua, globals: &Table, name: &str) -> Option<String> {
    let keys = globals.pairs::<String, Value>().flatten().map(|(key, _)| key);
    let globals: BTreeSet<String> = keys.collect();
    let sources = lua.app_data_ref::<Sources>()?;
    let locals = caller(lua).and_then(|(file, line)| Some(sources.script(&file)?.locals(line)));
    let mut known = locals.unwrap_or_default();
    known.extend(globals.iter().map(String::as_str).chain(["true", "false", "nil"]));
    known.retain(|other| *other != name);
    nearest_in_scope(name, &known).map(|nearest| format!("; did you mean {nearest:?}?"))
}
