//! A Lua state with limits. They catch mistakes, and are no boundary against hostile code.

mod budget;
mod failure;
mod globals;
mod own;
mod patterns;
mod shelf;
mod source;

use std::io::{Write, stderr};

use mlua::{Lua, LuaOptions, LuaString, StdLib};

use crate::{Error, error::Result};
use budget::Budget;
pub(crate) use own::{OWN_CODE, own_code};
pub(crate) use shelf::{Embedded, Shelf};
use source::Sources;
pub(crate) use source::{caller, compile, locate, read_file, texts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub memory: usize,
    pub instructions: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 64 << 20, instructions: 10_000_000 }
    }
}

pub(crate) struct Sandbox {
    lua: Lua,
    budget: Budget,
    limits: Limits,
}

impl Sandbox {
    /// A state whose `require` looks on `shelf`.
    pub(crate) fn new(limits: Limits, shelf: &Shelf) -> Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new()).map_err(Error::new)?;
        lua.set_app_data(Sources::new(shelf));
        let sandbox = Self { lua, budget: Budget::new(limits.instructions), limits };
        sandbox.run(|lua| sandbox.fence(lua))?;
        Ok(sandbox)
    }

    fn fence(&self, lua: &Lua) -> mlua::Result<()> {
        let budget = self.budget.clone();
        let spend = lua.create_function(move |_, count: f64| budget.spend(count as u64))?;
        let find_module = lua.create_function(source::find_module)?;
        // Standard output may be carrying a CSV.
        let log = lua.create_function(|_, line: LuaString| {
            // Nobody may be reading, and that is no fault of the script.
            _ = writeln!(stderr(), "{}", line.display());
            Ok(())
        })?;
        let budget = self.budget.clone();
        let rehearse = lua.create_function(move |_, search: (LuaString, LuaString, bool)| {
            let (text, pattern, every) = (search.0.as_bytes(), search.1.as_bytes(), search.2);
            budget.spend_on_search(patterns::cost(&text, &pattern, every, budget.left()))
        })?;
        let library = own_code(lua, include_str!("library.lua"))?;
        library.call::<()>((spend, find_module, log, rehearse))?;
        globals::make_strict(lua)?;

        // To mlua, 0 is no limit.
        lua.set_memory_limit(self.limits.memory.max(1))?;
        self.budget.enforce(lua)
    }

    pub(crate) fn lua(&self) -> &Lua {
        &self.lua
    }

    /// Does `work` on a fresh budget of instructions.
    #[inline]
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.renew();
        self.carry_on(work)
    }

    #[inline]
    pub(crate) fn renew(&self) {
        self.budget.renew();
    }

    /// Does `work` on what is left of the budget.
    #[inline]
    pub(crate) fn carry_on<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        work(&self.lua)
            .map_err(|error| locate(&self.lua, failure::explain(&error, &self.lua, self.limits)))
    }

    /// Whether the budget has run out.
    pub(crate) fn overran(&self) -> bool {
        self.budget.is_spent()
    }
}
