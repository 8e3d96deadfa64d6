//! Looking inside Lua's tables and functions.

use mlua::{Function, LightUserData, Table, Thread, Value};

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

impl Item {
    pub(super) fn object(self) -> Option<Value> {
        if let Self::Object(value) = self { Some(value) } else { None }
    }

    /// Whether, as a key, it is known only by its address.
    pub(super) fn is_object_key(&self) -> bool {
        rank(self) == 2
    }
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
/// the same in any Lua state, but for keys that are objects and look alike.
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
    let objects = entries.partition_point(|(key, _)| !key.is_object_key());
    entries[objects..].sort_by_cached_key(|(key, _)| looks(key));
    Ok(Some(entries))
}

/// What tells an object from another without its address: a function's lines, or a table's plain entries.
fn looks(object: &Item) -> impl Ord + use<> {
    let Item::Object(object) = object else { return Default::default() };
    let lines =
        object.as_function().map(Function::info).map(|it| [it.line_defined, it.last_line_defined]);
    let pairs = object.as_table().into_iter().flat_map(Table::pairs::<Value, Value>).flatten();
    let plain = |(key, value): (Value, Value)| match (key.into(), value.into()) {
        (Item::Plain(key), Item::Plain(value)) => Some((key, value)),
        _ => None,
    };
    let mut entries: Vec<_> = pairs.filter_map(plain).collect();
    entries.sort();
    (object.type_name(), lines.unwrap_or_default(), entries)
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
    local: Function,
    frame: Function,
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
            local: debug.raw_get("getlocal")?,
            frame: debug.raw_get("getinfo")?,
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

    /// The functions that a waiting coroutine is in, and their variables.
    pub(super) fn stack(&self, thread: &Thread) -> mlua::Result<Vec<Value>> {
        let mut values = Vec::new();
        for level in 0..MOST_OBJECTS {
            let Some(frame) = self.frame.call::<Option<Table>>((thread, level, "f"))? else {
                break;
            };
            values.push(frame.raw_get("func")?);
            // Those of `...` are counted downwards.
            for step in [1, -1] {
                let mut index = step;
                while values.len() < MOST_OBJECTS
                    && let (true, value) = self.local.call((thread, level, index))?
                {
                    values.push(value);
                    index += step;
                }
            }
        }
        Ok(values)
    }

    /// How often a coroutine has been resumed. Nothing else has a count.
    pub(super) fn resumes(&self, value: &Value) -> mlua::Result<Option<u64>> {
        let count: Option<u64> = self.resumes.raw_get(value)?;
        Ok(count.or(value.is_thread().then_some(0)))
    }
}
