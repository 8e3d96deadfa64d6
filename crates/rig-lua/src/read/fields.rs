use mlua::{BString, Lua, Table, Value};

use super::Node;
use crate::{Error, error::Result, schema::Keys, spelling::unknown};

/// A table that holds none but its declared keys.
pub(crate) struct Fields<'a> {
    node: &'a Node,
    keys: Keys,
    /// The table's own entries, so that Lua is not asked for each key in turn.
    own: Vec<(&'static str, Value)>,
    /// Whether it may have more through `__index`.
    inherits: bool,
}

impl Node {
    pub(crate) fn fields(&self, keys: Keys) -> Result<Fields<'_>> {
        let table = self.table()?;
        let mut own = Vec::with_capacity(keys.len());
        // Copying a key's bytes is much cheaper than holding a reference to it.
        let walked = table.for_each(|name: BString, value: Value| {
            let key = keys.iter().find(|key| name == **key);
            own.push((*key.ok_or_else(|| mlua::Error::runtime("a stray key"))?, value));
            Ok(())
        });
        match walked {
            Ok(()) => Ok(Fields { node: self, keys, own, inherits: table.has_metatable() }),
            Err(cause) => self.find_stray(keys).and(Err(self.error(cause))),
        }
    }

    /// Blames the same key whatever order Lua has them in.
    fn find_stray(&self, keys: Keys) -> Result<()> {
        if self.is_list() {
            let keys = keys.join(", ");
            return Err(self.error(format_args!("expected named keys ({keys}), got a list")));
        }
        match self.entries()?.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            Some((key, at)) => Err(at.error(unknown("key", key, keys.iter().copied()))),
            None => Ok(()),
        }
    }

    /// As [`Self::fields`], for a key that has other `forms` too.
    pub(crate) fn fields_or(&self, forms: &str, keys: Keys) -> Result<Fields<'_>> {
        if !self.value.is_table() {
            return Err(self.expected(format_args!("{forms} or a table ({})", keys.join(", "))));
        }
        self.fields(keys)
    }
}

impl Fields<'_> {
    /// The value of `key`, even if it is nil, for a key that is required.
    pub(crate) fn get(&self, key: &str) -> Result<Node> {
        Ok(self.given(key)?.unwrap_or_else(|| self.node.child(key, Value::Nil)))
    }

    #[inline]
    pub(crate) fn has(&self, key: &str) -> bool {
        self.own(key).is_some() || (self.inherits && matches!(self.inherited(key), Ok(Some(_))))
    }

    /// Reads `key` if it is there.
    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.given(key)?.as_ref().map(read).transpose()
    }

    /// The value of `key`, if it is there.
    #[inline]
    pub(crate) fn given(&self, key: &str) -> Result<Option<Node>> {
        Ok(match self.own(key) {
            // Below a node with no path, a key is its own path, and costs no allocation.
            Some((key, value)) if self.node.path.is_empty() => {
                Some(self.node.below(value.clone(), *key))
            }
            Some((key, value)) => Some(self.node.child(key, value.clone())),
            None if self.inherits => self.inherited(key)?,
            None => None,
        })
    }

    /// Refuses any key but the `usable`, which are all that go with `choice`.
    pub(crate) fn only(&self, usable: &[&str], choice: &str) -> Result<()> {
        match self.keys.iter().find(|key| !usable.contains(key) && self.has(key)) {
            Some(key) => Err(self.get(key)?.error(format_args!("cannot be used with {choice}"))),
            None => Ok(()),
        }
    }

    #[inline]
    fn own(&self, key: &str) -> Option<&(&'static str, Value)> {
        debug_assert!(self.keys.contains(&key), "{key} is not declared");
        self.own.iter().find(|(own, _)| *own == key)
    }

    fn inherited(&self, key: &str) -> Result<Option<Node>> {
        let value = self.node.table()?.get(key).map_err(|error| {
            self.node.child(key, Value::Nil).error(error.to_string().lines().next().unwrap_or(""))
        })?;
        Ok(self.node.child(key, value).given())
    }
}

/// Makes it an error for a script to read any but the `keys` of `table`, where Lua would give nil.
pub(crate) fn refuse_others(
    lua: &Lua,
    table: &Table,
    name: &'static str,
    keys: Keys,
) -> mlua::Result<()> {
    table.set_metatable(Some(strict(lua, name, keys)?))
}

/// The metatable behind [`refuse_others`], for many tables to share.
pub(crate) fn strict(lua: &Lua, name: &'static str, keys: Keys) -> mlua::Result<Table> {
    let refuse = lua.create_function(move |_, (table, key): (Table, Value)| {
        let key = key.to_string()?;
        let data = table.raw_get::<Table>("data");
        let problem = if keys.contains(&key.as_str()) {
            return Ok(Value::Nil);
        } else if data.is_ok_and(|data| data.contains_key(key.as_str()).unwrap_or(false)) {
            format!("unknown key {key:?}; did you mean \"data.{key}\"?")
        } else {
            unknown("key", &key, keys.iter().copied())
        };
        Err(Error::at_key(name, problem).into())
    })?;
    lua.create_table_from([("__index", refuse)])
}
