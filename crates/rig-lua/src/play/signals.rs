//! Signals that were probably meant for a handler with another name.

use mlua::Lua;
use rig_core::Name;

use crate::sandbox::Sources;

/// One slip in a shorter name makes another word.
const SHORTEST: usize = 3;

/// The handler whose name is one typo from `signal`, unless the script knows that name too, as it
/// does of a signal that a sequence waits for.
pub(super) fn meant_as<'a>(
    lua: &Lua,
    signal: &str,
    mut handlers: impl Iterator<Item = &'a Name>,
) -> Option<&'a Name> {
    let is_near = |handler: &&Name| {
        handler.len() >= SHORTEST
            && handler.len().abs_diff(signal.len()) <= 1
            && (handler.eq_ignore_ascii_case(signal) || strsim::osa_distance(handler, signal) == 1)
    };
    let is_quoted =
        |text: &str| ['"', '\''].iter().any(|it| text.contains(&format!("{it}{signal}{it}")));
    handlers
        .find(is_near)
        .filter(|_| !Sources::of(lua).scripts.iter().any(|it| is_quoted(&it.text)))
}
