//! Looking inside Lua's tables and functions.

use mlua::{Function, LightUserData, Table, Value};

use super::image::{Atom, SHORT_TEXT};
use crate::sandbox::OWN_CODE;

/// mlua panics once about a million of Lua's values are held at a time.
pub(super) const MOST_OBJECTS: usize = 400_000;

/// Tells an object or a captured variable from every other that exists.
pub(super) type Address = usize;

pub(super) fn address(value: &Value) -> Address {
    value.to_pointer().addr()
}

/// A value that is whole in itself, or one that has yet to be looked into.
pub(super) enum Item {
    Plain(Atom),
    Object(Value),
}

impl From<Value> for Item {
    #[inline]
    fn from(value: Value) -> Self {
        Self::Plain(match &value {
            Value::Nil => Atom::Nil,
            Value::Boolean(flag) => Atom::Bool(*flag),
            Value::Integer(number) => Atom::Integer(*number),
            Value::Number(number) => Atom::Float(number.to_bits()),
            Value::String(text) => match &*text.as_bytes() {
                short if short.len() <= SHORT_TEXT => {
                    Atom::Text(smallvec::SmallVec::from_slice(short))
                }
                _ => return Self::Object(value.clone()),
            },
            _ => return Self::Object(value),
        })
    }
}

/// A table's entries, unless there are over `most` or they lead to too many objects. The order is
/// the same in any Lua state, but for keys that are tables or functions.
pub(super) fn entries(table: &Table, most: usize) -> mlua::Result<Option<Vec<(Item, Item)>>> {
    let (mut entries, mut objects, mut fits) = (Vec::new(), 0, true);
    let walked = table.for_each(|key: Value, value: Value| {
        let entry = (Item::from(key), Item::from(value));
        objects += [&entry.0, &entry.1].iter().filter(|it| matches!(it, Item::Object(_))).count();
        entries.push(entry);
        fits = entries.len() <= most && objects < MOST_OBJECTS;
        if fits { Ok(()) } else { Err(mlua::Error::runtime("too many")) }
    });
    if !fits {
        return Ok(None);
    }
    walked?;
    entries.sort_by(|(a, _), (b, _)| match (a, b) {
        (Item::Plain(a), Item::Plain(b)) => a.cmp(b),
        (Item::Object(Value::String(a)), Item::Object(Value::String(b))) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    });
    Ok(Some(entries))
}

fn rank(key: &Item) -> u8 {
    match key {
        Item::Plain(_) => 0,
        Item::Object(Value::String(_)) => 1,
        Item::Object(_) => 2,
    }
}

/// Whether a script wrote it, and not Lua or Rig.
pub(super) fn is_scripts_own(function: &Function) -> bool {
    let about = function.info();
    about.what != "C" && about.source.as_deref() != Some(OWN_CODE)
}

/// A variable that a function has captured.
pub(super) struct Upvalue {
    pub name: String,
    pub value: Value,
    pub address: Address,
}

pub(super) struct Inspector {
    get: Function,
    set: Function,
    id: Function,
    join: Function,
    resumes: Table,
}

impl Inspector {
    pub(super) fn new(internals: &Table) -> mlua::Result<Self> {
        let debug: Table = internals.raw_get("debug")?;
        Ok(Self {
            get: debug.raw_get("getupvalue")?,
            set: debug.raw_get("setupvalue")?,
            id: debug.raw_get("upvalueid")?,
            join: debug.raw_get("upvaluejoin")?,
            resumes: internals.raw_get("resumes")?,
        })
    }

    /// Those of a script's own function. They are numbered from 1.
    pub(super) fn upvalues(&self, function: &Function) -> mlua::Result<Vec<Upvalue>> {
        let read = |index| {
            let (name, value) = self.get.call((function, index))?;
            Ok(Upvalue { name, value, address: self.cell_address(function, index)? })
        };
        (1..=function.info().num_upvalues).map(read).collect()
    }

    pub(super) fn cell_address(&self, function: &Function, index: u8) -> mlua::Result<Address> {
        self.id.call::<LightUserData>((function, index)).map(|id| id.0.addr())
    }

    pub(super) fn read(&self, function: &Function, index: u8) -> mlua::Result<Value> {
        self.get.call::<(bool, Value)>((function, index)).map(|(_, value)| value)
    }

    pub(super) fn write(&self, function: &Function, index: u8, value: Value) -> mlua::Result<()> {
        self.set.call((function, index, value))
    }

    /// Has one function's variable be that of another.
    pub(super) fn share(&self, own: (&Function, u8), other: (&Function, u8)) -> mlua::Result<()> {
        self.join.call((own.0, own.1, other.0, other.1))
    }

    /// How often a coroutine has been resumed. Nothing else has a count.
    pub(super) fn resumes(&self, value: &Value) -> mlua::Result<Option<u64>> {
        let count: Option<u64> = self.resumes.raw_get(value)?;
        Ok(count.or(value.is_thread().then_some(0)))
    }
}
