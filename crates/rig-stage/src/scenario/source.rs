//! Running a scenario's file, and finding the files that it names.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use mlua::{FromLua, IntoLua, Lua, Table, UserData, Value};
use rig_formats::Trace;
use rig_lua::{
    Loader, Policy,
    host::{self, Given, Script},
};

use super::{
    calls::Calls,
    plan::{Made, Plan, PolicyIs},
};
use crate::{
    Case, Result, built_in,
    expect::Expectation,
    failure::Place,
    lua::{keys, snapshot, values},
};

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// The files that it is among, unless it is on disk.
    embedded: &'static [(&'static str, &'static [u8])],
}

impl UserData for Plan {}
impl UserData for Made {}

impl Source {
    pub(crate) fn on_disk(path: &Path) -> Self {
        Self { path: path.into(), embedded: &[] }
    }

    pub(super) fn built_in(path: &Path) -> Self {
        Self { path: path.into(), embedded: built_in::FILES }
    }

    pub(crate) fn built_in_policy(name: &str) -> Self {
        Self::built_in(built_in::policy_of(name).as_ref())
    }

    /// Runs the file in a new Lua state, and reads all its scenarios.
    pub(super) fn open(&self, case: &Case) -> Result<(Script, Vec<Plan>)> {
        let (script, returned) = self.run(case, None).map_err(|error| self.blame(error))?;
        let plans = self.plans(&Given::new(returned, "")).map_err(|error| self.blame(error))?;
        Ok((script, plans))
    }

    /// As [`Self::open`], but reads only the `calls` that made scenario number `index` before. It
    /// gives nothing if they no longer do, as when a seed changes the course of the file.
    pub(super) fn open_one(
        &self,
        case: &Case,
        index: usize,
        calls: &[usize],
    ) -> Option<(Script, Plan)> {
        let (script, returned) = self.run(case, Some(calls)).ok()?;
        let one = match returned {
            Value::Table(list) => list.raw_get(index + 1).ok()?,
            only => (index == 0).then_some(only)?,
        };
        Some((script, plan(&Given::new(one, "")).ok()?))
    }

    fn run(&self, case: &Case, calls: Option<&[usize]>) -> Result<(Script, Value)> {
        let script = Script::new(&self.path, self.embedded)?;
        let file = script.compile()?;
        let returned = script.run(|lua| {
            snapshot::install(lua)?;
            Calls::begin(lua, calls);
            lua.globals().set("rig", api(lua, &script, case)?)?;
            host::own_code(lua, "math.randomseed(...)")?.call::<()>(case.seed.cast_signed())?;
            file.call(())
        })?;
        Ok((script, returned))
    }

    fn blame(&self, error: crate::Error) -> crate::Error {
        host::place(error, &self.path.to_string_lossy(), None)
    }

    fn plans(&self, returned: &Given) -> Result<Vec<Plan>> {
        let mut plans = values::some(returned, plan)?;
        if let [only] = &mut plans[..]
            && only.name.is_empty()
        {
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            only.name = stem.strip_suffix("_test").unwrap_or(&stem).into();
        }
        let mut names = HashSet::new();
        for plan in &plans {
            if plan.name.is_empty() || !names.insert(&plan.name) {
                let problem = "name: each of a file's scenarios needs a name of its own";
                return Err(host::place(host::error(problem), &plan.place.file, plan.place.line));
            }
        }
        Ok(plans)
    }

    /// A file that this one names, by a path from its own folder.
    pub(super) fn beside(&self, path: &str) -> Self {
        let mut folder = self.path.parent().unwrap_or(Path::new(""));
        let mut path = Path::new(path);
        // Memory has no links, so there `..` only undoes a folder.
        while let (false, Ok(rest)) = (self.embedded.is_empty(), path.strip_prefix("..")) {
            (folder, path) = (folder.parent().unwrap_or(folder), rest);
        }
        Self { path: folder.join(path), embedded: self.embedded }
    }

    /// Its path, if it is on disk.
    pub(super) fn file(&self) -> Option<PathBuf> {
        self.embedded.is_empty().then(|| self.path.clone())
    }

    fn in_memory(&self) -> Option<&'static [u8]> {
        self.embedded.iter().find(|(path, _)| self.path == Path::new(path)).map(|file| file.1)
    }

    pub(super) fn bytes(&self) -> io::Result<Vec<u8>> {
        self.in_memory().map_or_else(|| fs::read(&self.path), |bytes| Ok(bytes.into()))
    }

    pub(super) fn trace(&self) -> Result<Trace> {
        let trace = match self.in_memory() {
            Some(bytes) => Trace::from_bytes(&self.path.to_string_lossy(), bytes),
            None => Trace::load(&self.path),
        };
        trace.map_err(|error| host::error(format_args!("trace: {error}")))
    }

    /// Loads the policy of the file's scenario number `index`, in a Lua state of its own.
    pub(super) fn policy(&self, plan: &Plan, index: usize, case: &Case) -> Result<Policy> {
        let set = [&plan.set, case];
        match &plan.policy {
            PolicyIs::BuiltIn(name) => Self::built_in_policy(name).load(Policy::loader(), &set),
            PolicyIs::File(path) => self.beside(path).load(Policy::loader(), &set),
            PolicyIs::Inline => {
                let (seed, number) = (case.seed.cast_signed(), index + 1);
                let finder = include_str!("inline.lua");
                let finder = format!("return (function(...) {finder} end)(..., {number}, {seed})");
                self.load(host::within(Policy::loader(), finder), &set)
            }
        }
    }

    /// Loads this file as a policy, with the tunables that these `cases` set. The last wins.
    pub(crate) fn load(&self, loader: Loader, cases: &[&Case]) -> Result<Policy> {
        let (numbers, texts) =
            (cases.iter().flat_map(|it| &it.set), cases.iter().flat_map(|it| &it.set_text));
        let loader = numbers.fold(loader, |it, (name, value)| it.set(name, *value));
        let loader = texts.fold(loader, |it, (name, text)| it.set_text(name, text));
        let loader = self.embedded.iter().fold(loader, |it, (path, bytes)| it.embed(path, *bytes));
        loader.load(&self.path)
    }
}

fn plan(given: &Given) -> Result<Plan> {
    let plan = given.value().as_userdata().and_then(|plan| plan.borrow::<Plan>().ok());
    let wanted = "the file to `return rig.scenario { ... }`, or a list of them";
    plan.map(|plan| plan.clone()).ok_or_else(|| given.expected(wanted))
}

/// The `rig` that a scenario's file sees.
fn api(lua: &Lua, script: &Script, case: &Case) -> mlua::Result<Table> {
    let scenario = Calls::function(lua, |lua, table, call| {
        Plan::read(&Given::new(table, "rig.scenario: options"), caller(lua), call)
    })?;
    let expect = Calls::function(lua, |lua, table, call| {
        let place = caller(lua);
        let read = Expectation::read(&Given::new(table, "rig.expect: options"), place.clone());
        let expectation = read.map_err(|error| host::place(error, &place.file, place.line));
        Ok(Made { expectation, call })
    })?;
    // An inline policy is read in a state of its own. Here it has only to evaluate.
    let policy = host::own_code(lua, "return ...")?;
    let case = case.clone();
    let tunable = lua.create_function(move |lua, (name, default): (String, Value)| {
        let text =
            case.set_text.iter().rfind(|it| it.0 == name).map(|it| it.1.as_str().into_lua(lua));
        let number = case.set.iter().rfind(|it| it.0 == name).map(|it| it.1);
        match default.is_string() {
            true => text.unwrap_or(Ok(default)),
            false => number.map_or_else(|| f64::from_lua(default, lua), Ok).map(Value::Number),
        }
    })?;
    let functions = [scenario, expect, policy, tunable, script.level()?];
    let api = lua.create_table_from(keys::RIG.iter().copied().zip(functions))?;
    host::refuse_others(lua, &api, "rig", keys::RIG).map(|()| api)
}

/// The nearest line of a file on Lua's stack.
pub(super) fn caller(lua: &Lua) -> Place {
    let place = |level| {
        lua.inspect_stack(level, |call| {
            let file = call.source().source?.strip_prefix('@')?.into();
            Some(Place { file, line: call.current_line() })
        })
    };
    (0..).map_while(place).flatten().next().unwrap_or_default()
}
