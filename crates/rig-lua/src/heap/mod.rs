//! Copying a script's values out of Lua as plain data, and putting them back.
//!
//! What existed when the file had loaded is `fixed`, and has a key that is the same in any Lua state
//! that loads that file. An `image` holds whatever some roots and the file's variables lead to.
//! `capture` makes one, and `restore` undoes that. A function that was made in play is kept as its
//! place in the file, which is its `code`, and the variables that it captured.

mod capture;
mod code;
mod data;
mod fixed;
mod image;
mod inspect;
mod large;
mod restore;
mod walk;

use std::sync::{Arc, Weak};

use mlua::{Function, Lua, Table, Value};
use rig_core::Name;

use crate::sandbox::Sandbox;
use code::Codes;
use fixed::Fixed;
pub(crate) use image::{Image, Root};
use inspect::Inspector;
pub(crate) use large::Changes;
use large::LargeTables;
pub(crate) use restore::Flaw;

/// One of an image's nodes, as it is in Lua.
#[derive(Clone)]
pub(crate) enum Object {
    Value(Value),
    /// A captured variable: one function that has it, and its number there.
    Cell(Function, u8),
}

/// How to name and make again the functions that Rig makes for a script in play.
pub(crate) struct Labels {
    pub of: fn(&Lua, &Function) -> mlua::Result<Option<Name>>,
    pub make: fn(&Lua, &Name) -> mlua::Result<Function>,
}

/// What an image could not hold as data, by the number of its node.
type Retained = Vec<(u32, Value)>;

pub(crate) struct Heap {
    inspector: Inspector,
    fixed: Fixed,
    pub large: LargeTables,
    codes: Codes,
    labels: Labels,
    /// The last image, which the next will often equal.
    last: Option<Arc<Image>>,
    /// Each is kept for as long as its image is in use.
    retained: Vec<(Weak<Image>, Retained)>,
}

impl Heap {
    /// Takes stock of a file that has just loaded. `library` names Rig's own tables beyond the
    /// standard ones, and `roots` whatever else can lead to the file's.
    pub(crate) fn new(
        sandbox: &Sandbox,
        library: Vec<(&str, Table)>,
        roots: Vec<(&str, Value)>,
        labels: Labels,
    ) -> mlua::Result<Self> {
        let (lua, inspector) = (sandbox.lua(), Inspector::new(&sandbox.internals)?);
        let (fixed, large) = Fixed::survey(sandbox, &inspector, library, roots)?;
        Ok(Self {
            inspector,
            fixed,
            large,
            codes: Codes::new(lua)?,
            labels,
            last: None,
            retained: Vec::new(),
        })
    }

    fn retained_for(&self, image: &Arc<Image>) -> &[(u32, Value)] {
        let found = self.retained.iter().rfind(|(owner, _)| owner.as_ptr() == Arc::as_ptr(image));
        found.map_or(&[], |(_, values)| values)
    }
}
