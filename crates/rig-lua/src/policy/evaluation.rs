//! Running a policy's file, with the `rig` table that it sees.

use mlua::{Function, Lua, Value};
use rig_core::YAxis;

use super::{Policy, loader::Origin};
#[cfg(feature = "levels")]
use crate::level::read as read_level;
use crate::{
    Error,
    data_names::DataNames,
    error::Result,
    facings::Facings,
    files::FileSource,
    read::{self, Definition, Node},
    sandbox::{self, Sandbox},
    schema::runtime,
    tags::Tags,
    tunable::Tunables,
};

pub(super) struct Evaluation<'a> {
    pub origin: &'a Origin,
    pub text: &'a [u8],
    pub files: &'a FileSource,
    /// The last save's y pointed up.
    pub was_up: bool,
}

/// What a run of the file has shown so far. It lives in the Lua state until the file has loaded.
#[derive(Default)]
struct Progress {
    read_level: bool,
    y_axis: Option<YAxis>,
}

impl Evaluation<'_> {
    /// `rig.level` is called before the policy has said which way its y points. So the file runs as
    /// if it pointed down, as in the editors, and if that was wrong and mattered, it runs again.
    pub(super) fn load(&self) -> Result<Policy> {
        if self.was_up {
            let (up, seen) = self.attempt(YAxis::Up)?;
            if !seen.read_level || seen.y_axis == Some(YAxis::Up) {
                return up;
            }
        }
        let (down, seen) = self.attempt(YAxis::Down)?;
        if !seen.read_level || seen.y_axis == Some(YAxis::Down) {
            return down;
        }
        let (up, seen_again) = self.attempt(YAxis::Up)?;
        if seen.y_axis.or(seen_again.y_axis) == Some(YAxis::Up) { up } else { down }
    }

    fn attempt(&self, y_axis: YAxis) -> Result<(Result<Policy>, Progress)> {
        let sandbox = Sandbox::new(self.origin.loader.limits, self.files)?;
        sandbox.lua().set_app_data(Progress::default());
        let definition = sandbox.run(|lua| self.read(lua, y_axis));
        let progress = sandbox.lua().remove_app_data().unwrap_or_default();
        let policy = definition.and_then(|definition| {
            let tunables = Tunables::close(sandbox.lua())?;
            Policy::new(sandbox, definition, tunables, self.origin.clone(), self.files.clone())
        });
        Ok((policy, progress))
    }

    fn read(&self, lua: &Lua, y_axis: YAxis) -> mlua::Result<Definition> {
        let policy = lua.create_function(|_, (table, extra): (Value, Value)| {
            if extra.is_table() {
                return Err(Error::new("write rig.policy { ... } with a dot and one table").into());
            }
            Ok(Node::new(table, "rig.policy").table()?.clone())
        })?;
        lua.set_app_data(Tags::default());
        lua.set_app_data(DataNames::default());
        lua.set_app_data(Facings::default());
        let tunable = Tunables::open(lua, self.origin.overrides())?;
        let files = self.files.clone();
        let level = lua.create_function(move |lua, arguments| {
            let late = || Error::at_key("rig.level", "call it as the file loads, not in a hook");
            lua.app_data_mut::<Progress>().ok_or_else(late)?.read_level = true;
            read_level(lua, &files, y_axis, arguments)
        })?;
        let api =
            lua.create_table_from([("policy", policy), ("tunable", tunable), ("level", level)])?;
        read::refuse_others(lua, &api, "rig", runtime::RIG)?;
        lua.globals().set("rig", api)?;

        let file = sandbox::compile(lua, &self.origin.path.to_string_lossy(), self.text)?;
        let returned = Node::new(find_policy(lua, file, self.origin.loader.finder.as_deref())?, "")
            .noting(lua);
        if returned.table().is_err() {
            return Err(returned.expected("the file to `return rig.policy { ... }`").into());
        }
        let declared = read::y_axis(&returned)?;
        lua.app_data_mut::<Progress>().expect("the file is loading").y_axis = Some(declared);
        let mut definition = read::policy(&returned)?;
        definition.find_zone_data(lua, &returned)?;
        Ok(definition)
    }
}

/// Runs a compiled file for its policy.
fn find_policy(lua: &Lua, file: Function, finder: Option<&str>) -> mlua::Result<Value> {
    match finder {
        Some(finder) => lua.load(finder).set_name(sandbox::OWN_CODE).call(file),
        None => file.call(()),
    }
}

#[cfg(not(feature = "levels"))]
fn read_level(_: &Lua, _: &FileSource, _: YAxis, (): ()) -> mlua::Result<()> {
    Err(Error::at_key("rig.level", "this game was built without rig-lua's `levels` feature").into())
}
