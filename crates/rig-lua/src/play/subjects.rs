//! Subjects and their data as Lua tables.

use std::collections::BTreeMap;

use mlua::{AppDataRefMut, Function, IntoLua, Lua, LuaString, Table, Value};
use rig_core::{Data, Id, Name, Subject};

use super::context::CallContext;
use crate::{
    heap::Labels,
    read::strict,
    sandbox::{OWN_CODE, own_code},
    schema::runtime,
    tags::Tags,
};

/// A game that makes up tags as it goes must not fill the Lua state with them.
const MOST_TAG_SETS: usize = 1024;

pub(super) struct Subjects {
    /// Takes a table and a value for each of [`runtime::SUBJECT`]. Under a memory limit each write from
    /// Rust is a protected call, so one call that makes them all in Lua is much the cheaper.
    fill: Function,
    strict: Table,
    make_has: Function,
    /// `subject:has` for each set of tags.
    has: BTreeMap<Name, Function>,
    /// The tags behind each of those that is still in use.
    tags: Table,
    /// A subject and its data, refilled for hooks that see every subject on every frame.
    reused: (Table, Table),
}

impl Subjects {
    pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
        let make = |code: &str| lua.load(code).set_name(OWN_CODE).call(());
        let values = runtime::SUBJECT.join(", ");
        let writes: String =
            runtime::SUBJECT.iter().map(|key| format!("s.{key} = {key} ")).collect();
        let ask = lua.create_function(|lua, tag: LuaString| {
            Tags::ask(lua, &tag.to_string_lossy(), "subject:has");
            Ok(())
        })?;
        let (strict, reused) = (strict(lua, "subject", runtime::SUBJECT)?, lua.create_table()?);
        reused.set_metatable(Some(strict.clone()))?;
        let tags = lua.create_table()?;
        tags.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        lua.set_app_data(Self {
            tags,
            fill: make(&format!("return function(s, {values}) {writes} end"))?,
            strict,
            make_has: own_code(lua, include_str!("has.lua"))?.call(ask)?,
            has: BTreeMap::new(),
            reused: (reused, lua.create_table()?),
        });
        Ok(())
    }

    #[inline]
    pub(super) fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("the subjects were installed")
    }

    /// A subject's `has` is known by its tags.
    pub(super) const LABELS: Labels = Labels {
        of: |lua, has| Ok(Self::of(lua).tags.raw_get::<Option<String>>(has)?.map(Name::from)),
        make: |lua, tags| Self::of(lua).has_among(lua, tags),
    };

    /// The subjects' metatable, and the two tables that are reused.
    pub(super) fn tables(&self) -> [Table; 3] {
        [self.strict.clone(), self.reused.0.clone(), self.reused.1.clone()]
    }

    pub(super) fn fresh(&mut self, lua: &Lua, subject: &Subject) -> mlua::Result<Table> {
        let tables =
            (lua.create_table_with_capacity(0, runtime::SUBJECT.len())?, lua.create_table()?);
        tables.0.set_metatable(Some(self.strict.clone()))?;
        self.write(lua, tables, subject)
    }

    /// The same table on every call.
    pub(super) fn reused(&mut self, lua: &Lua, subject: &Subject) -> mlua::Result<Table> {
        self.reused.1.clear()?;
        self.write(lua, self.reused.clone(), subject)
    }

    fn write(
        &mut self,
        lua: &Lua,
        (table, data): (Table, Table),
        subject: &Subject,
    ) -> mlua::Result<Table> {
        fill_data(lua, &data, &subject.data)?;
        let id = id_value(lua, subject.id, subject.name.as_ref())?;
        let has = self.has_among(lua, &subject.tags)?;
        let Subject { position: at, weight, progress, size, .. } = *subject;
        let speed = subject.velocity.unwrap_or_default();
        let values =
            (&table, id, at.x, at.y, speed.x, speed.y, weight, progress, size.x, size.y, data, has);
        self.fill.call::<()>(values).map(|()| table)
    }

    fn has_among(&mut self, lua: &Lua, tags: &Name) -> mlua::Result<Function> {
        if let Some(has) = self.has.get(tags) {
            return Ok(has.clone());
        }
        if self.has.len() == MOST_TAG_SETS {
            self.has.clear();
        }
        let set = lua.create_table_from(tags.split_ascii_whitespace().map(|tag| (tag, true)))?;
        let has: Function = self.make_has.call(set)?;
        self.tags.raw_set(&has, tags.as_str())?;
        self.has.insert(tags.clone(), has.clone());
        Ok(has)
    }
}

fn id_value(lua: &Lua, id: Id, name: Option<&Name>) -> mlua::Result<Value> {
    name.map_or(Ok(Value::Integer(id.number().cast_signed())), |name| name.as_str().into_lua(lua))
}

pub(super) fn data_table(lua: &Lua, data: &Data) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    fill_data(lua, &table, data).map(|()| table)
}

fn fill_data(lua: &Lua, table: &Table, data: &Data) -> mlua::Result<()> {
    for (name, value) in data.iter() {
        let value = match value {
            rig_core::Value::Number(number) => Value::Number(*number),
            rig_core::Value::Bool(flag) => Value::Boolean(*flag),
            rig_core::Value::Text(text) => text.as_str().into_lua(lua)?,
            rig_core::Value::Id(id) => {
                let name = CallContext::read(lua, |it| it.rig.subject(*id)?.name.clone());
                id_value(lua, *id, name.as_ref())?
            }
            _ => Value::Nil,
        };
        table.raw_set(name.as_str(), value)?;
    }
    Ok(())
}
