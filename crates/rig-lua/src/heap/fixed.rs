//! What existed when the file had loaded.

use std::{
    collections::{BTreeSet, VecDeque},
    hash::Hasher,
};

use fnv::FnvHasher;
use hashbrown::{HashMap, HashSet};
use mlua::{Function, Table, Value};
use rig_core::Name;

use super::{
    Object,
    image::{Atom, Key},
    inspect::{Address, Inspector, Item, MOST_OBJECTS, address, entries, is_scripts_own},
    large::{LargeTables, copied_tables},
};
use crate::sandbox::{Sandbox, declared_globals};

const STANDARD: [&str; 6] = ["coroutine", "math", "rig", "string", "table", "utf8"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A function, one of the library's tables or a variable: its key says all.
    Constant,
    Table,
    /// A table that is copied only if more than a variable leads to it.
    Large,
    Coroutine,
}

/// One of the file's locals that a function has captured.
pub(super) struct Local {
    pub name: Name,
    pub function: Function,
    pub index: u8,
}

pub(super) struct Fixed {
    pub keys: HashMap<Address, (Key, Kind)>,
    pub objects: HashMap<Key, Object>,
    pub locals: Vec<Local>,
    /// The globals that scripts have given values, even if Lua has one of that name.
    pub globals: BTreeSet<Name>,
    /// The modules that have been required since.
    pub modules: Table,
}

fn child(parent: Key, step: &[u8]) -> Key {
    let mut hasher = FnvHasher::with_key(parent);
    [step, &[0xff]].into_iter().for_each(|bytes| hasher.write(bytes));
    hasher.finish()
}

fn step_to(key: &Item, place: usize) -> Vec<u8> {
    match key {
        Item::Plain(Atom::Text(text)) => text.to_vec(),
        Item::Object(Value::String(text)) => text.as_bytes().to_vec(),
        Item::Plain(Atom::Integer(index)) => format!("[{index}]").into(),
        _ => format!("#{place}").into(),
    }
}

impl Fixed {
    pub(super) fn survey(
        sandbox: &Sandbox,
        inspector: &Inspector,
        mut library: Vec<(&str, Table)>,
        roots: Vec<(&str, Value)>,
    ) -> mlua::Result<(Self, LargeTables)> {
        let (lua, globals) = (sandbox.lua(), sandbox.lua().globals());
        for name in STANDARD {
            library.extend(globals.raw_get::<Value>(name)?.as_table().map(|it| (name, it.clone())));
        }
        let loaded: Table = sandbox.internals.raw_get("modules")?;
        library.extend([("_G", globals.clone()), ("modules", loaded.clone())]);
        let own: HashSet<Address> = library.iter().map(|(_, it)| it.to_pointer().addr()).collect();

        let modules = lua.create_table()?;
        modules.set_metatable(Some(lua.create_table_from([("__index", &loaded)])?))?;
        sandbox.internals.raw_set("modules", &modules)?;

        let mut fixed = Self {
            keys: HashMap::new(),
            objects: HashMap::new(),
            locals: Vec::new(),
            globals: declared_globals(lua).into_iter().map(Name::from).collect(),
            modules: modules.clone(),
        };
        let mut variables = Vec::new();
        globals.for_each(|name: Value, value: Value| {
            let is_library = own.contains(&address(&value))
                || value.as_function().is_some_and(|function| !is_scripts_own(function));
            let name = name.as_string().map(|name| name.to_string_lossy());
            if let Some(name) = name.filter(|name| !is_library && name != "_VERSION") {
                fixed.globals.insert(name.into());
                variables.push(value);
            }
            Ok(())
        })?;
        let mut copied: HashSet<Address> = roots.iter().map(|(_, root)| address(root)).collect();

        let library = library.into_iter().map(|(name, table)| (name, Value::Table(table)));
        let all = library.chain(roots).chain([("require", Value::Table(modules))]);
        let tables = fixed.walk(inspector, all, &own, &mut variables)?;
        copied.insert(fixed.modules.to_pointer().addr());
        for value in variables.iter().filter(|value| !own.contains(&address(value))) {
            copied.extend(copied_tables(value)?);
        }
        let mut large = LargeTables::default();
        for (key, name, table) in tables {
            if !copied.contains(&table.to_pointer().addr()) {
                fixed.keys.insert(table.to_pointer().addr(), (key, Kind::Large));
                large.add(key, name, table)?;
            }
        }
        Ok((fixed, large))
    }

    /// Gives everything its key, nearest first. Returns the tables that are not the `library`'s.
    fn walk<'a>(
        &mut self,
        inspector: &Inspector,
        roots: impl Iterator<Item = (&'a str, Value)>,
        library: &HashSet<Address>,
        variables: &mut Vec<Value>,
    ) -> mlua::Result<Vec<(Key, Name, Table)>> {
        let start = |(name, value): (&str, _)| (child(0, name.as_bytes()), Name::new(name), value);
        let (mut queue, mut tables): (VecDeque<_>, _) = (roots.map(start).collect(), Vec::new());
        // Keys that are objects have no sure order, so any other way to an object is taken first.
        let mut later = VecDeque::new();
        while let Some((key, name, value)) = queue.pop_front().or_else(|| later.pop_front()) {
            let at = address(&value);
            if at == 0 || value.is_string() || self.keys.contains_key(&at) {
                continue;
            }
            let mut kind = Kind::Constant;
            match &value {
                Value::Table(table) => {
                    let is_library = library.contains(&at);
                    let has_room =
                        self.objects.len() + queue.len() + later.len() < MOST_OBJECTS / 4;
                    let entries = if has_room { entries(table, MOST_OBJECTS / 4)? } else { None };
                    let entries = entries.unwrap_or_default();
                    for (place, (field, item)) in entries.into_iter().enumerate() {
                        let step = step_to(&field, place);
                        let own = || String::from_utf8_lossy(&step).into_owned().into();
                        let queue = if field.is_object_key() { &mut later } else { &mut queue };
                        if let Item::Object(object) = item {
                            let name = if is_library { own() } else { name.clone() };
                            queue.push_back((child(key, &step), name, object));
                        }
                        if let Item::Object(object) = field {
                            queue.push_back((
                                child(child(key, &step), b"#key"),
                                name.clone(),
                                object,
                            ));
                        }
                    }
                    let metatable = table.metatable().map(Value::Table);
                    queue.extend(metatable.map(|it| (child(key, b"#meta"), name.clone(), it)));
                    if !is_library {
                        kind = Kind::Table;
                        tables.push((key, name, table.clone()));
                    }
                }
                Value::Function(function) if is_scripts_own(function) => {
                    for (upvalue, index) in inspector.upvalues(function)?.into_iter().zip(1..) {
                        let (cell, name) =
                            (child(key, upvalue.name.as_bytes()), Name::from(upvalue.name));
                        if self.keys.try_insert(upvalue.address, (cell, Kind::Constant)).is_err() {
                            continue;
                        }
                        self.objects.insert(cell, Object::Cell(function.clone(), index));
                        if name != "_ENV" {
                            self.locals.push(Local {
                                name: name.clone(),
                                function: function.clone(),
                                index,
                            });
                            variables.push(upvalue.value.clone());
                        }
                        queue.push_back((child(cell, b""), name, upvalue.value));
                    }
                }
                _ if inspector.resumes(&value)?.is_some() => kind = Kind::Coroutine,
                _ => {}
            }
            self.keys.insert(at, (key, kind));
            self.objects.insert(key, Object::Value(value));
        }
        Ok(tables)
    }
}
