//! The files that a policy is made of.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use mlua::{AppDataRef, Function, Lua, Value, chunk::ChunkMode};

use crate::{
    Error,
    error::Result,
    files::FileSource,
    locate::{self, Script},
};

const MOST_MIB: usize = 4;
const MOST_BYTES: usize = MOST_MIB << 20;

/// A policy's Lua files, byte for byte as they were loaded.
#[derive(Clone, Debug)]
pub struct Texts {
    /// They came from memory, and not from the disk.
    pub are_embedded: bool,
    /// The policy's own file is first.
    pub files: Vec<(PathBuf, Arc<[u8]>)>,
}

pub(crate) struct Sources {
    files: FileSource,
    /// Everything compiled so far, in that order.
    pub scripts: Vec<Script>,
    /// The name of the script that each module came from.
    modules: BTreeMap<String, String>,
}

impl Sources {
    pub(super) fn new(files: &FileSource) -> Self {
        Self { files: files.clone(), scripts: Vec::new(), modules: BTreeMap::new() }
    }

    pub(crate) fn of(lua: &Lua) -> AppDataRef<'_, Self> {
        lua.app_data_ref().expect("a sandbox has its sources")
    }

    /// What `require` calls a script, which unlike its path is the same on any machine. The first
    /// script is the module with no name.
    pub(crate) fn module_of(&self, script: &str) -> Option<&str> {
        let required = self.modules.iter().find(|(_, name)| *name == script);
        let first = self.scripts.first().filter(|first| first.name == script).map(|_| "");
        first.or(required.map(|(module, _)| module.as_str()))
    }

    /// The script of a module, which is read but not run if it has not been required.
    pub(crate) fn module<T>(lua: &Lua, module: &str, read: impl FnOnce(&Script) -> T) -> Option<T> {
        if module.is_empty() {
            return Self::of(lua).scripts.first().map(read);
        }
        if !Self::of(lua).modules.contains_key(module) {
            find_module(lua, module).ok()?;
        }
        let sources = Self::of(lua);
        sources.script(sources.modules.get(module)?).map(read)
    }

    pub(crate) fn script(&self, name: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| script.name == name)
    }
}

/// Finds the place of `error` in the files that `lua` has compiled.
pub(crate) fn locate(lua: &Lua, error: Error) -> Error {
    match lua.app_data_ref::<Sources>() {
        Some(sources) if error.excerpt().is_none() => locate::locate(error, &sources.scripts),
        _ => error,
    }
}

/// Puts an error that has no file in the policy's own.
pub(crate) fn in_policy(lua: &Lua, error: Error) -> Error {
    match Sources::of(lua).scripts.first() {
        Some(policy) => error.or_in(&policy.name, None),
        None => error,
    }
}

/// The files that `lua` has compiled.
pub(crate) fn texts(lua: &Lua) -> Texts {
    let sources = Sources::of(lua);
    let files = sources.scripts.iter().map(|it| (it.name.clone().into(), it.bytes.clone()));
    Texts { are_embedded: sources.files.embedded.is_some(), files: files.collect() }
}

/// The file and line that the script has reached, if it is running.
pub(crate) fn caller(lua: &Lua) -> Option<(String, usize)> {
    let place = |frame: &mlua::debug::Debug| {
        Some((frame.source().source?.strip_prefix('@')?.to_owned(), frame.current_line()?))
    };
    (0..).map_while(|level| lua.inspect_stack(level, place)).flatten().next()
}

/// Where `key` is being read, as an error that has no problem yet.
pub(crate) fn place_of(lua: &Lua, key: &str) -> Error {
    let place = Error::at_key(key, "");
    match caller(lua) {
        Some((file, line)) => place.or_in(&file, Some(line)),
        None => place,
    }
}

/// Reads just enough of a file for [`compile`] to take it or refuse it.
pub(crate) fn read_file(files: &FileSource, path: &Path) -> Result<Vec<u8>> {
    files.read(path, MOST_BYTES + 1).map_err(|cause| {
        Error::new(format!("cannot read it: {cause}")).or_in(&path.to_string_lossy(), None)
    })
}

pub(crate) fn compile(lua: &Lua, name: &str, text: &[u8]) -> mlua::Result<Function> {
    let refuse = |problem: &str| Err(Error::new(problem).or_in(name, None).into());
    if text.len() > MOST_BYTES {
        return refuse(&format!("over the limit of {MOST_MIB} MiB for a Lua file"));
    }
    let (bytes, (text, ..)) = (text, encoding_rs::UTF_8.decode(text));
    if text.contains('\0') {
        return refuse("expected Lua as UTF-8 text, got a file with zero bytes in it");
    }
    if let Some(mut sources) = lua.app_data_mut::<Sources>() {
        sources.scripts.retain(|script| script.name != name);
        sources.scripts.push(Script::new(name, bytes, &text));
    }
    lua.load(&*text).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function()
}

pub(super) fn require(lua: &Lua, name: Value) -> mlua::Result<Function> {
    let wrong = || Error::at_key("require", format!("expected a name, got {}", name.type_name()));
    find_module(lua, &name.as_string().ok_or_else(wrong)?.to_string_lossy())
}

/// Compiles the module `a.b` from `a/b.lua` or `a/b/init.lua`.
fn find_module(lua: &Lua, name: &str) -> mlua::Result<Function> {
    let refuse = |problem: String| Err(Error::at_key("require", problem).into());
    let parts = || name.split(['.', '/', '\\']);
    if parts().any(|part| part.is_empty() || part.contains(':')) {
        let expected = "a module beside the policy, such as \"shared.shots\"";
        return refuse(format!("expected {expected}, got the string {name:?}"));
    }
    let files = Sources::of(lua).files.clone();
    let mut stem = files.folder.clone();
    stem.extend(parts());
    let paths = [stem.with_extension("lua"), stem.join("init.lua")];
    let Some(path) = paths.iter().find(|path| files.has(path)) else {
        let what = if files.embedded.is_some() { "embedded with the policy" } else { "a file" };
        return refuse(format!("no module {name:?}: {} is not {what}", paths[0].display()));
    };
    let script = path.to_string_lossy();
    let module = compile(lua, &script, &read_file(&files, path)?)?;
    let mut sources = lua.app_data_mut::<Sources>().expect("a sandbox has its sources");
    sources.modules.insert(name.into(), script.into());
    Ok(module)
}
