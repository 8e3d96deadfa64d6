//! Which of a file's calls of `rig.scenario` and `rig.expect` to read.
//!
//! A take runs the whole file, so that no scenario can disturb another. Reading the other scenarios'
//! tables too would cost it many times more.

use mlua::{IntoLua, Lua, Value};

/// It lives in the Lua state. Calls are numbered from 0, in order.
pub(super) struct Calls {
    made: usize,
    /// All are read if there is no list.
    wanted: Option<Vec<usize>>,
}

impl Calls {
    pub(super) fn begin(lua: &Lua, wanted: Option<&[usize]>) {
        lua.set_app_data(Self { made: 0, wanted: wanted.map(Vec::from) });
    }

    /// A function that gives `read` its argument and the call's number, or passes the call over.
    pub(super) fn function<T: IntoLua + 'static>(
        lua: &Lua,
        read: fn(&Lua, Value, usize) -> crate::Result<T>,
    ) -> mlua::Result<mlua::Function> {
        lua.create_function(move |lua, table: Value| {
            let number = lua.app_data_mut::<Self>().and_then(|mut calls| calls.next());
            match number {
                Some(number) => read(lua, table, number)?.into_lua(lua),
                None => Ok(Value::Boolean(true)),
            }
        })
    }

    /// The call's number, if it is wanted.
    fn next(&mut self) -> Option<usize> {
        let number = self.made;
        self.made += 1;
        let is_wanted = |wanted: &Vec<usize>| wanted.binary_search(&number).is_ok();
        self.wanted.as_ref().is_none_or(is_wanted).then_some(number)
    }
}
