//! Signals that were probably meant for a handler with another name.

use mlua::Lua;
use rig_core::Name;

use crate::{sandbox::Sources, spelling::is_typo};

/// The handler whose name is one typo from `signal`, unless the script knows that name too, as it
/// does of a signal that a sequence waits for.
pub(super) fn meant_as<'a>(
    lua: &Lua,
    signal: &str,
    mut handlers: impl Iterator<Item = &'a Name>,
) -> Option<&'a Name> {
    let is_quoted =
        |text: &str| ['"', '\''].iter().any(|it| text.contains(&format!("{it}{signal}{it}")));
    handlers
        .find(|handler| is_typo(signal, handler))
        .filter(|_| !Sources::of(lua).scripts.iter().any(|it| is_quoted(&it.text)))
}
