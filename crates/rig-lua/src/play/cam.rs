//! The `cam` that every hook is given.

use mlua::{AppDataRef, AppDataRefMut, Function, IntoLuaMulti, Lua, Table, Thread, Value};
use rig_core::{Name, Rig};

use super::{
    Repertoire,
    calls::{self, moves},
    command::Command,
};
use crate::{
    Error,
    read::{Node, keys, refuse_others, strict},
    sandbox::own_code,
};

/// What `cam`'s calls work on. It lives in the Lua state, where they can reach it.
pub(super) struct Desk {
    /// While a hook runs, the game's rig. Otherwise a spare one to swap it with.
    pub rig: Rig,
    pub commands: Vec<Command>,
    pub repertoire: Repertoire,
    /// The coroutine of the sequence that is being resumed.
    pub running: Option<Thread>,
    pub zones_added: u64,
}

impl Desk {
    #[inline]
    pub(super) fn of(lua: &Lua) -> AppDataRef<'_, Self> {
        lua.app_data_ref().expect("a cam has its desk")
    }

    #[inline]
    pub(super) fn of_mut(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("a cam has its desk")
    }
}

/// A call's arguments, after `cam` itself.
pub(super) type Arguments = (Value, Value);

const TAKES: [&str; 3] = ["no arguments", "one argument", "two arguments"];

/// How many arguments a call takes. A table after those is refused rather than ignored, so that a
/// later release can give it a meaning.
fn arity(call: &str) -> usize {
    match call {
        "cut" => 0,
        "inside" | "outside" | "use" | "set" | "release" | "add_point" | "emit" | "enable_zone"
        | "lock" | "play" | "follow" | "wait_for" | "wait_until" => 2,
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
    pub(super) fn new(lua: &Lua, repertoire: Repertoire) -> mlua::Result<Self> {
        lua.set_app_data(Desk {
            rig: Rig::default(),
            commands: Vec::new(),
            repertoire,
            running: None,
            zones_added: 0,
        });
        let cam = Self {
            handle: lua.create_table()?,
            members: lua.create_table()?,
            strict_view: strict(lua, "cam.view", keys::VIEW)?,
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
        refuse_others(lua, &cam.members, "cam", keys::CAM)?;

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
        let next_step = lua.create_function(|lua, left| moves::add(lua, moves::next_step(left)))?;
        self.members.raw_set("wait_until", wait_until.call::<Function>((begin, next_step))?)
    }

    fn method<R: IntoLuaMulti>(
        &self,
        lua: &Lua,
        name: &'static str,
        call: impl Fn(&Lua, Arguments) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<Function> {
        debug_assert!(keys::CAM.contains(&name), "cam:{name} is not declared");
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

    /// Brings `cam`'s fields up to date with the rig on the desk.
    pub(super) fn refresh(&self, lua: &Lua) -> mlua::Result<()> {
        let rig = &Desk::of(lua).rig;
        let mut view = rig.steady_view();
        view.screen = rig.panes()[0].view.screen;
        let numbers = [view.center.x, view.center.y, view.width(), view.height, view.rotation];
        // A new table, so that a script can keep the last one to compare with.
        let view = lua.create_table_from(keys::VIEW.iter().copied().zip(numbers))?;
        view.set_metatable(Some(self.strict_view.clone()))?;
        self.members.raw_set("view", view)?;
        self.members.raw_set("time", rig.time())?;
        self.members.raw_set("zone", rig.zone().map(Name::as_str))?;
        self.members.raw_set("sequence", rig.sequence().map(Name::as_str))?;
        let overlay = rig.overlay();
        self.members.raw_set("bars", overlay.bars)?;
        self.members.raw_set("fade", overlay.fade)?;
        self.members.raw_set("shot", rig.shot().as_str())
    }
}
