//! A function's place in its file. That is all that a save holds of its code.

use std::sync::Arc;

use hashbrown::HashMap;
use mlua::{Function, Lua, Table, chunk::ChunkMode};
use rig_core::Name;
use serde::{Deserialize, Serialize};

use super::inspect::Upvalue;
use crate::{files::hash, locate::Script, sandbox::Sources};

/// The most pieces of text that are compiled to find one function. A minified file has more.
const MOST_TRIES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Code {
    module: Name,
    /// The bytes from its `(` to its `end`, and their hash.
    span: (usize, usize),
    hash: u64,
    /// It was declared with a colon, and so has `self`.
    is_method: bool,
    upvalues: Vec<Name>,
}

pub(super) struct Codes {
    found: Vec<Option<Arc<Code>>>,
    /// Places in `found`, by a function's file and bytecode, and by the function itself.
    by_bytecode: HashMap<(String, Vec<u8>), usize>,
    by_function: Table,
    /// Each makes a new function when it is called.
    makers: HashMap<Arc<Code>, Option<Function>>,
}

impl Codes {
    pub(super) fn new(lua: &Lua) -> mlua::Result<Self> {
        let by_function = lua.create_table()?;
        by_function.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        Ok(Self {
            found: Vec::new(),
            by_bytecode: HashMap::new(),
            by_function,
            makers: HashMap::new(),
        })
    }

    pub(super) fn of(
        &mut self,
        lua: &Lua,
        function: &Function,
        upvalues: &[Upvalue],
    ) -> mlua::Result<Option<Arc<Code>>> {
        if let Some(place) = self.by_function.raw_get::<Option<usize>>(function)? {
            return Ok(self.found[place].clone());
        }
        let source = function.info().source.unwrap_or_default();
        let Some(script) = source.strip_prefix('@') else { return Ok(None) };
        let place =
            *self.by_bytecode.entry((script.into(), function.dump(true))).or_insert_with(|| {
                self.found.push(find(lua, script, function, upvalues).map(Arc::new));
                self.found.len() - 1
            });
        self.by_function.raw_set(function, place)?;
        Ok(self.found[place].clone())
    }

    /// A new function with variables of its own, unless the file no longer has that text.
    pub(super) fn make(&mut self, lua: &Lua, code: &Arc<Code>) -> mlua::Result<Option<Function>> {
        let maker = self.makers.entry(code.clone()).or_insert_with(|| {
            Sources::module(lua, &code.module, |script| code.compile(lua, script)).flatten()
        });
        maker.as_ref().map(|maker| maker.call(())).transpose()
    }
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Code {
    /// A chunk that returns the function, on its own lines and with the same variables in scope.
    fn compile(&self, lua: &Lua, script: &Script) -> Option<Function> {
        let (before, text) =
            (script.text.get(..self.span.0)?, script.text.get(self.span.0..self.span.1)?);
        let parameters = text.strip_prefix('(').filter(|_| hash(text.as_bytes()) == self.hash)?;
        // They may have come from a saved game.
        if !self.upvalues.iter().all(|name| name.chars().all(is_word)) {
            return None;
        }
        let locals: String = self.upvalues.iter().map(|name| format!("local {name} ")).collect();
        let lines = "\n".repeat(before.matches('\n').count());
        let own = match (self.is_method, parameters.trim_start().starts_with(')')) {
            (false, _) => "",
            (true, true) => "self",
            (true, false) => "self,",
        };
        let chunk = lua.load(format!("{locals}return{lines} function({own}{parameters}"));
        chunk.set_name(format!("@{}", script.name)).set_mode(ChunkMode::Text).into_function().ok()
    }
}

/// Lua gives only a function's first and last lines, which others may share. So each that starts
/// there is compiled. The right one has the same bytecode, but for where its variables are found.
fn find(lua: &Lua, script: &str, function: &Function, upvalues: &[Upvalue]) -> Option<Code> {
    let (sources, about, wanted) = (Sources::of(lua), function.info(), function.dump(true));
    let (module, script) = (Name::new(sources.module_of(script)?), sources.script(script)?);
    let (first, last) = (script.line(about.line_defined?)?, script.line(about.last_line_defined?)?);
    let text = &script.text;

    let starts = text[first.clone()].match_indices("function").filter_map(|(at, word)| {
        let after = first.start + at + word.len();
        let name = text[after..].split(|it| !is_word(it) && !" \t.:".contains(it)).next()?;
        Some((after + name.len(), name.contains(':')))
    });
    let upvalues: Vec<Name> = upvalues.iter().map(|it| Name::new(&it.name)).collect();
    let mut tries = 0..MOST_TRIES;
    let candidates = starts.filter_map(|(start, is_method)| {
        let ends =
            text[last.clone()].match_indices("end").map(|(at, word)| last.start + at + word.len());
        ends.filter(|end| *end > start).zip(tries.by_ref()).find_map(|(end, _)| {
            let (span, hash) = ((start, end), hash(&text.as_bytes()[start..end]));
            let code =
                Code { module: module.clone(), span, hash, is_method, upvalues: upvalues.clone() };
            let made: Function = code.compile(lua, script)?.call(()).ok()?;
            Some((code, made.dump(true)))
        })
    });
    let alike = candidates.filter(|(_, bytecode)| bytecode.len() == wanted.len());
    let differences =
        |bytecode: Vec<u8>| bytecode.iter().zip(&wanted).filter(|(a, b)| a != b).count();
    let (code, count) =
        alike.map(|(code, bytecode)| (code, differences(bytecode))).min_by_key(|it| it.1)?;
    // Three bytes say where each variable is.
    (count <= 3 * upvalues.len() && !tries.is_empty()).then_some(code)
}
