//! From what Lua raised to an [`Error`] with the script's file and line.

use mlua::{Error as Raised, Lua, Value};

use super::{Limits, OWN_CODE, Sources, strays};
use crate::Error;

const TRACEBACK: &str = "stack traceback:";

/// As [`explain`], for what a script has caught, if that is a message.
pub(super) fn explain_value(caught: &Value, lua: &Lua, limits: Limits) -> Option<Error> {
    let raised = match caught {
        Value::Error(raised) => raised,
        Value::String(text) => &match text.to_string_lossy() {
            text if text == "not enough memory" => Raised::MemoryError(text),
            text => Raised::RuntimeError(text),
        },
        _ => return None,
    };
    Some(explain(raised, lua, limits))
}

pub(super) fn explain(mut raised: &Raised, lua: &Lua, limits: Limits) -> Error {
    let sources = Sources::of(lua);
    let mut stack = None;
    while let Raised::CallbackError { cause, traceback } = raised {
        (raised, stack) = (cause, Some(traceback.as_str()));
    }
    let error = match raised {
        Raised::RuntimeError(text) | Raised::SyntaxError { message: text, .. } => {
            let end = text.find(TRACEBACK);
            stack = end.map(|end| &text[end..]).or(stack);
            from_message(&text[..end.unwrap_or(text.len())], lua, &sources).raised_in_lua()
        }
        // The stack cannot grow once memory is full.
        Raised::MemoryError(_) | Raised::StackError => {
            let mib = limits.memory as f64 / f64::from(1 << 20);
            Error::new(format!("over the limit of {mib} MiB of Lua memory"))
        }
        other => other.downcast_ref().cloned().unwrap_or_else(|| Error::new(other)),
    };
    let mut frames =
        stack.unwrap_or_default().lines().filter_map(|frame| place(frame.trim_start()));
    match frames.find_map(|(file, line, _)| Some((full_name(file, &sources)?, line))) {
        Some((file, line)) => error.or_in(file, Some(line)),
        None => error,
    }
    .with_traceback(stack)
}

fn from_message(message: &str, lua: &Lua, sources: &Sources) -> Error {
    let message = message.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    match place(&message).map(|(file, line, rest)| (full_name(file, sources), file, line, rest)) {
        Some((Some(file), _, line, rest)) => {
            let stray = sources.script(file).and_then(|it| strays::explain(rest, &it.text, lua));
            Error::new(stray.as_deref().unwrap_or(rest)).or_in(file, Some(line))
        }
        Some((None, file, _, rest)) if file == &OWN_CODE[1..] => Error::new(rest),
        _ => Error::new(message),
    }
}

/// Splits `file:line: rest`. The file may have colons of its own.
fn place(text: &str) -> Option<(&str, usize, &str)> {
    text.match_indices(':').find_map(|(at, _)| {
        let (line, rest) = text[at + 1..].split_once(':')?;
        Some((&text[..at], line.parse().ok()?, rest.trim_start()))
    })
}

/// Lua cuts a long name down to `...` and its last bytes, even in the middle of a character.
fn full_name<'a>(shown: &str, sources: &'a Sources) -> Option<&'a str> {
    let tail = shown.strip_prefix("...").map(|tail| tail.trim_start_matches('\u{fffd}'));
    let is_it = |name: &&str| *name == shown || tail.is_some_and(|tail| name.ends_with(tail));
    sources.scripts.iter().map(|script| script.name.as_str()).find(is_it)
}
