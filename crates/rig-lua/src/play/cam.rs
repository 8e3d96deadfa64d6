//! The `cam` that every hook is given.

use mlua::{Function, IntoLuaMulti, Lua, Table, Value};

use super::{
    calls::{self, Arguments, moves},
    command::Command,
    context::CallContext,
    log::CamFields,
    sequence::next_step,
};
use crate::{
    Error,
    hooks::Registry,
    read::{Node, refuse_others, strict},
    sandbox::own_code,
    schema::runtime,
};

const TAKES: [&str; 3] = ["no arguments", "one argument", "two arguments"];

/// How many arguments a call takes. A table after those is refused rather than ignored, so that a
/// later release can give it a meaning.
fn arity(call: &str) -> usize {
    match call {
        "cut" => 0,
        "inside" | "outside" | "use" | "set" | "release" | "add_point" | "emit" | "enable_zone"
        | "lock" | "play" | "follow" | "wait_for" | "wait_until" | "shake" => 2,
        _ => 1,
    }
}

pub(super) struct Cam {
    /// What scripts hold. It stays empty, so that every assignment to it is noticed.
    pub handle: Table,
    members: Table,
    strict_view: Table,
}

impl Cam {
    pub(super) fn new(lua: &Lua, registry: Registry) -> mlua::Result<Self> {
        lua.set_app_data(CallContext { registry, ..CallContext::default() });
        let cam = Self {
            handle: lua.create_table()?,
            members: lua.create_table()?,
            strict_view: strict(lua, "cam.view", runtime::VIEW)?,
        };
        for &(name, query) in calls::QUERIES {
            cam.members.raw_set(name, cam.method(lua, name, query)?)?;
        }
        for &(name, read) in calls::COMMANDS.into_iter().flatten() {
            let call = cam.method(lua, name, move |lua, arguments| {
                let command = read(lua, arguments)?;
                calls::enqueue(lua, command)
            })?;
            cam.members.raw_set(name, call)?;
        }
        cam.add_moves(lua)?;
        cam.members.raw_set("state", lua.create_table()?)?;
        refuse_others(lua, &cam.members, "cam", runtime::CAM)?;

        let metatable = lua.create_table()?;
        metatable.raw_set("__index", &cam.members)?;
        metatable.raw_set("__newindex", cam.assignment(lua)?)?;
        cam.handle.set_metatable(Some(metatable))?;
        Ok(cam)
    }

    fn add_moves(&self, lua: &Lua) -> mlua::Result<()> {
        let (waiting, wait_until): (Function, Function) =
            own_code(lua, include_str!("waits.lua"))?.call(())?;
        for &(name, read) in moves::MOVES {
            let add = self.method(lua, name, move |lua, arguments| {
                moves::in_sequence(lua, name)?;
                moves::add(lua, read(lua, arguments)?)
            })?;
            self.members.raw_set(name, waiting.call::<Function>(add)?)?;
        }
        let begin = self.method(lua, "wait_until", |lua, all| Ok(moves::begin_until(lua, all)?))?;
        let wait = lua.create_function(|lua, (left, condition)| {
            calls::enqueue(lua, Command::Until(condition))?;
            moves::add(lua, next_step(left))
        })?;
        self.members.raw_set("wait_until", wait_until.call::<Function>((begin, wait))?)
    }

    fn method<R: IntoLuaMulti>(
        &self,
        lua: &Lua,
        name: &'static str,
        call: impl Fn(&Lua, Arguments) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<Function> {
        debug_assert!(runtime::CAM.contains(&name), "cam:{name} is not declared");
        let (handle, takes) = (self.handle.clone(), arity(name));
        lua.create_function(move |lua, (this, first, second, third): (Value, _, _, _)| {
            if this.as_table() != Some(&handle) {
                let problem = format!("write cam:{name}(...) with a colon, not cam.{name}(...)");
                return Err(Error::new(problem).into());
            }
            if [&first, &second, &third].into_iter().skip(takes).any(Value::is_table) {
                let problem = format!("got a table of options, but it takes {}", TAKES[takes]);
                return Err(Error::at_key(&format!("cam:{name}"), problem).into());
            }
            call(lua, (first, second))
        })
    }

    fn assignment(&self, lua: &Lua) -> mlua::Result<Function> {
        let members = self.members.clone();
        lua.create_function(move |_, (_, key, value): (Value, Value, Value)| {
            let key = key.to_string()?;
            let node = Node::new(value, format!("cam.{key}"));
            if key != "state" {
                let advice = "steer with cam's calls, and keep your own values in cam.state";
                return Err(node.error(format_args!("cannot be assigned; {advice}")).into());
            }
            members.raw_set(key, node.table()?)
        })
    }

    pub(super) fn refresh(&self, lua: &Lua, fields: &CamFields) -> mlua::Result<()> {
        // A new table, so that a script can keep the last one to compare with.
        let view = lua.create_table_from(runtime::VIEW.iter().copied().zip(fields.view))?;
        view.set_metatable(Some(self.strict_view.clone()))?;
        self.members.raw_set("view", view)?;
        self.members.raw_set("time", fields.time)?;
        self.members.raw_set("time_scale", fields.time_scale)?;
        self.members.raw_set("zone", fields.zone.as_deref())?;
        self.members.raw_set("sequence", fields.sequence.as_deref())?;
        self.members.raw_set("bars", fields.bars)?;
        self.members.raw_set("fade", fields.fade)?;
        self.members.raw_set("blend", fields.blend)?;
        self.members.raw_set("shot", fields.shot.as_str())
    }

    pub(super) fn state(&self) -> mlua::Result<Value> {
        self.members.raw_get("state")
    }

    pub(super) fn set_state(&self, state: Value) -> mlua::Result<()> {
        self.members.raw_set("state", state)
    }

    /// The tables that it is made of, under names that saved games rely on.
    pub(super) fn tables(&self) -> [(&'static str, Table); 3] {
        [
            ("cam", &self.handle),
            ("cam's members", &self.members),
            ("a view's metatable", &self.strict_view),
        ]
        .map(|(name, table)| (name, table.clone()))
    }
}
