//! A Lua state with limits. They catch mistakes, and are no boundary against hostile code.

mod budget;
mod failure;
mod globals;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod locale;
mod maths;
mod own;
mod patterns;
mod platform;
mod random;
mod source;
mod strays;

use mlua::{AppDataRefMut, IntoLua, Lua, LuaOptions, LuaString, StdLib, Table, Value};

use crate::{Error, error::Result, files::FileSource};
use budget::Budget;
pub(crate) use globals::declared_globals;
pub(crate) use own::{OWN_CODE, own_code};
pub(crate) use random::Random;
#[cfg_attr(not(feature = "editing"), expect(unreachable_pub))]
pub use source::Texts;
pub(crate) use source::{Sources, caller, compile, in_policy, locate, place_of, read_file, texts};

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
    /// What `library.lua` keeps from scripts.
    pub internals: Table,
}

/// While it is in a Lua state, `print` writes nothing.
pub(crate) struct Quiet;

#[expect(unsafe_code, reason = "mlua has no safe way to read a function's variables")]
fn with_debug(libraries: StdLib) -> Lua {
    // SAFETY: `debug` is all that this allows beyond a safe state. `library.lua` takes it out of the
    // globals before any script runs, and it changes only the upvalues of Lua functions.
    unsafe { Lua::unsafe_new_with(libraries | StdLib::DEBUG, LuaOptions::new()) }
}

impl Sandbox {
    /// A state whose `require` looks among `files`.
    pub(crate) fn new(limits: Limits, files: &FileSource) -> Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = with_debug(libraries);
        let internals = lua.create_table().map_err(Error::new)?;
        lua.set_app_data(Sources::new(files));
        let sandbox = Self { lua, budget: Budget::new(limits.instructions), limits, internals };
        sandbox.run(|lua| sandbox.restrict(lua))?;
        Ok(sandbox)
    }

    fn restrict(&self, lua: &Lua) -> mlua::Result<()> {
        let budget = self.budget.clone();
        let spend = lua.create_function(move |_, count: f64| budget.spend(count as u64))?;
        let find_module = lua.create_function(source::require)?;
        let log = lua.create_function(|lua, line: LuaString| {
            if lua.app_data_ref::<Quiet>().is_none() {
                platform::log(&line.to_string_lossy());
            }
            Ok(())
        })?;
        let budget = self.budget.clone();
        let charge_search =
            lua.create_function(move |_, search: (LuaString, LuaString, i64, bool)| {
                let (text, pattern) = (search.0.as_bytes(), search.1.as_bytes());
                let start = if search.2 < 0 { text.len() as i64 + search.2 } else { search.2 - 1 };
                let text = text.get(start.max(0) as usize..).unwrap_or_default();
                budget.spend_on_search(patterns::cost(text, &pattern, search.3, budget.left()))
            })?;
        let (budget, limits) = (self.budget.clone(), self.limits);
        let allow = lua.create_function(move |_, count: f64| {
            budget.allow(count as u64);
            Ok(())
        })?;
        let describe = lua.create_function(move |lua, raised: Value| match raised {
            Value::Error(raised) => {
                failure::explain(&raised, lua, limits).to_string().into_lua(lua)
            }
            other => Ok(other),
        })?;
        let budget = self.budget.clone();
        let raise_limit = lua.create_function(move |lua, caught: Value| {
            let limit = failure::explain_value(&caught, lua, limits).filter(Error::is_limit);
            // A `__close` can replace the budget's error with one of its own.
            limit.map_or_else(|| budget.spend(0), |limit| Err(limit.into()))
        })?;
        let (draw, seed) = random::install(lua)?;
        maths::install(lua)?;
        let host = [
            ("spend", spend),
            ("find_module", find_module),
            ("log", log),
            ("charge_search", charge_search),
            ("describe", describe),
            ("raise_limit", raise_limit),
            ("draw", draw),
            ("seed", seed),
        ];
        let library = own_code(lua, include_str!("library.lua"))?;
        library.call::<()>((lua.create_table_from(host)?, &self.internals))?;
        own_code(lua, include_str!("order.lua"))?.call::<()>((allow, &self.internals))?;
        globals::make_strict(lua)?;

        // To mlua, 0 is no limit.
        lua.set_memory_limit(self.limits.memory.max(1))?;
        self.budget.enforce(lua)
    }

    pub(crate) fn lua(&self) -> &Lua {
        &self.lua
    }

    pub(crate) fn random(&self) -> AppDataRefMut<'_, Random> {
        Random::of(&self.lua)
    }

    /// Does `work` on a fresh budget of instructions.
    #[inline]
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.renew();
        self.run_on(work)
    }

    #[inline]
    pub(crate) fn renew(&self) {
        self.budget.renew();
    }

    /// Does `work` on what is left of the budget.
    #[inline]
    pub(crate) fn run_on<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        let _plain = locale::PlainLocale::enter();
        work(&self.lua)
            .map_err(|error| locate(&self.lua, failure::explain(&error, &self.lua, self.limits)))
    }
}
