//! What `rig-stage` needs to run scenarios in a policy's sandbox and read their tables as strictly.
//! None of it is public API.

use std::{
    borrow::Cow,
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use mlua::{Function, Lua, Table, Value};
use rig_core::{Data, Name, Rect, Vec2};

use crate::{
    Error, Loader,
    error::Result,
    files::{Embedded, FileSource},
    read::{self, Form, Node, values},
    sandbox::{self, Limits, Sandbox},
    schema::Keys,
    spelling,
};

/// A Lua file that is not a policy, in a sandbox of its own.
pub struct Script {
    sandbox: Sandbox,
    files: FileSource,
    path: PathBuf,
}

impl Script {
    /// The file at `path`, which is among the `embedded` files, or on disk if there are none.
    pub fn new(path: &Path, embedded: &[(&str, &'static [u8])]) -> Result<Self> {
        let mut files = Embedded::default();
        embedded.iter().for_each(|(path, bytes)| files.insert(path.as_ref(), (*bytes).into()));
        let files = FileSource::around(path, &files);
        Ok(Self { sandbox: Sandbox::new(Limits::default(), &files)?, files, path: path.into() })
    }

    pub fn compile(&self) -> Result<Function> {
        let text = sandbox::read_file(&self.files, &self.path)?;
        self.run(|lua| sandbox::compile(lua, &self.path.to_string_lossy(), &text))
    }

    /// Does `work` on a fresh budget of instructions.
    pub fn run<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.sandbox.run(work)
    }

    /// Finds the key that `error` blames inside the call on `line`, where `prefix` leads to it.
    pub fn relocate(&self, error: Error, prefix: &str, line: Option<usize>) -> Error {
        let file = self.path.to_string_lossy();
        let is_in_table = |key: &&str| !key.contains(':') && !key.starts_with("rig.");
        let Some(key) = error.key().filter(is_in_table).filter(|_| error.file() == file) else {
            return error;
        };
        let moved = Error::at_key(&format!("{prefix}.{key}"), error.problem()).or_in(&file, line);
        sandbox::locate(self.sandbox.lua(), moved).after_reading(error.files().into())
    }

    /// `rig.level`, with y down as in the editors.
    #[cfg(feature = "levels")]
    pub fn level(&self) -> mlua::Result<Function> {
        let files = self.files.clone();
        self.sandbox.lua().create_function(move |lua, arguments| {
            crate::level::read(lua, &files, rig_core::YAxis::Down, arguments)
        })
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.files.external()
    }
}

/// Makes `loader` take its policy from inside another kind of file. `finder` is Lua that is given
/// the compiled file, and returns the policy's table.
pub fn within(mut loader: Loader, finder: String) -> Loader {
    loader.finder = Some(finder);
    loader
}

/// Compiles Lua whose lines are never blamed.
pub fn own_code(lua: &Lua, text: &'static str) -> mlua::Result<Function> {
    sandbox::own_code(lua, text)
}

pub fn refuse_others(lua: &Lua, table: &Table, name: &'static str, keys: Keys) -> mlua::Result<()> {
    read::refuse_others(lua, table, name, keys)
}

/// The metatable behind [`refuse_others`], for many tables to share.
pub fn strict(lua: &Lua, name: &'static str, keys: Keys) -> mlua::Result<Table> {
    read::strict(lua, name, keys)
}

/// An error in a value that was read with no path, once that `path` is worth spelling out.
pub fn under(path: &str, error: &Error) -> Error {
    let key = error.key().map_or_else(|| path.into(), |key| format!("{path}.{key}"));
    Error::at_key(&key, error.problem())
}

pub fn error(problem: impl Display) -> Error {
    Error::new(problem)
}

/// Says where an error happened, unless it knows.
pub fn place(error: Error, file: &str, line: Option<usize>) -> Error {
    error.or_in(file, line)
}

/// What to say of a name that is not one of the `known`.
pub fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    spelling::unknown(noun, name, known)
}

/// A value from a script, and the path of keys that leads to it.
#[derive(Clone)]
pub struct Given(Node);

/// A table that holds none but its declared keys.
pub struct Fields<'a>(read::Fields<'a>);

macro_rules! readers {
    ($($name:ident -> $output:ty = $read:path;)*) => {$(
        #[inline]
        pub fn $name(&self) -> Result<$output> {
            $read(&self.0)
        }
    )*};
}

impl Given {
    pub fn new(value: Value, path: impl Into<Cow<'static, str>>) -> Self {
        Self(Node::new(value, path))
    }

    pub fn value(&self) -> &Value {
        &self.0.value
    }

    pub fn error(&self, problem: impl Display) -> Error {
        self.0.error(problem)
    }

    pub fn expected(&self, what: impl Display) -> Error {
        self.0.expected(what)
    }

    readers! {
        check_api -> () = Node::check_api;
        double -> f64 = Node::double;
        flag -> bool = Node::flag;
        name -> Name = Node::name;
        data -> Data = values::data;
        rect -> Rect = Rect::read;
        spot -> Vec2 = Vec2::read;
    }

    pub fn one_of(&self, noun: &str, known: Keys) -> Result<&'static str> {
        self.0.one_of(noun, known.iter().copied())
    }

    pub fn is_list(&self) -> bool {
        self.0.is_list()
    }

    pub fn list(&self) -> Result<Vec<Self>> {
        Ok(self.0.list()?.into_iter().map(Self).collect())
    }

    pub fn entries(&self) -> Result<Vec<(Name, Self)>> {
        Ok(self.0.entries()?.into_iter().map(|(name, node)| (name, Self(node))).collect())
    }

    pub fn fields(&self, keys: Keys) -> Result<Fields<'_>> {
        self.0.fields(keys).map(Fields)
    }
}

impl Fields<'_> {
    /// The value of `key`, even if it is nil.
    pub fn get(&self, key: &str) -> Result<Given> {
        self.0.get(key).map(Given)
    }

    #[inline]
    pub fn has(&self, key: &str) -> bool {
        self.0.has(key)
    }

    /// Reads `key` if it is there.
    #[inline]
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Given) -> Result<T>) -> Result<Option<T>> {
        self.0.given(key)?.map(Given).as_ref().map(read).transpose()
    }

    /// Refuses any key but the `usable`, which are all that go with `choice`.
    pub fn only(&self, usable: &[&str], choice: &str) -> Result<()> {
        self.0.only(usable, choice)
    }
}

macro_rules! opaque {
    ($($name:ty),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque!(Script, Given, Fields<'_>);
