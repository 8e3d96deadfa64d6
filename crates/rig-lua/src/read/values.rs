//! Ids, selections and data.

use std::sync::LazyLock;

use mlua::Value as Lua;
use rig_core::{Checkable, Data, Id, Rig, Select, Value};

use super::{Node, Required, forms};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    SelectKeys "Select" {
        /// The subjects with these ids.
        ids: Required<Vec<Id>>;
    }
}

forms! {
    Id: Kind::new("rig.Id", "a subject's id"), id;
    Select: Kind::new("rig.Selection", "[a selection](#common-forms)").table(SelectKeys::TABLE), select;
}

/// Asks the core whether it would take what was read from `node`, as the only setting of `holder`.
pub(super) fn check_alone(node: &Node, holder: impl Checkable) -> Result<()> {
    static JUDGE: LazyLock<Rig> = LazyLock::new(Rig::default);
    JUDGE.check(&holder).map_err(|error| {
        node.refused(error.key().split_once('.').map_or("", |(_, within)| within), &error)
    })
}

/// A number from 0 to `most`.
pub(crate) fn share(node: &Node, most: f32) -> Result<f32> {
    let share = node.number().ok().filter(|share| (0.0..=most).contains(share));
    share.ok_or_else(|| node.expected(format_args!("a number from 0 to {most}")))
}

pub(crate) fn id(node: &Node) -> Result<Id> {
    match node.whole() {
        // Lua's integers are signed, so the greatest ids are negative there.
        Some(number) => Ok(Id::new(number.cast_unsigned())),
        None => match node.text() {
            Ok(name) => Ok(Id::named(&name)),
            Err(_) => Err(node.expected("a subject's id: a name or a whole number")),
        },
    }
}

pub(crate) fn select(node: &Node) -> Result<Select> {
    match &node.value {
        Lua::String(_) => node.tag().map(Select::tags),
        Lua::Table(table) if node.is_list() || table.is_empty() => {
            let tags = node.list()?.into_iter().map(|tag| Ok(tag.tag()?.to_string()));
            Ok(Select::tags(tags.collect::<Result<Vec<_>>>()?.join(" ")))
        }
        _ => SelectKeys::ids(&node.fields_or("a tag, a list of tags", SelectKeys::KEYS)?)
            .map(Select::ids),
    }
}

pub(crate) fn data(node: &Node) -> Result<Data> {
    let value = |node: &Node| match node.value {
        Lua::Boolean(flag) => Ok(Value::Bool(flag)),
        // Only an id is too great for a float to hold.
        Lua::Integer(number) if number.unsigned_abs() > 1 << 53 => id(node).map(Value::Id),
        Lua::Integer(_) | Lua::Number(_) => node.double().map(Value::Number),
        Lua::String(_) => node.text().map(Value::Text),
        _ => Err(node.expected("a number, a string, a boolean or an id")),
    };
    node.entries()?.into_iter().map(|(name, node)| Ok((name, value(&node)?))).collect()
}
