//! The commands that shake the view, and that start and end sequences.

use mlua::{Lua, Value};
use rig_core::{Impulse, Move, Name, Vec2};

use super::{Arguments, CallContext, Calls, Command, change};
use crate::{
    error::Result,
    keys,
    read::{Node, values},
};

pub(super) const COMMANDS: Calls<Result<Command>> = &[
    ("shake", |lua, (trauma, _)| {
        let node = Node::new(trauma, "cam:shake");
        let trauma = node.number()?;
        let checked = CallContext::of(lua).rig.check(&Move::shake(trauma));
        checked.map(|()| Command::Shake(trauma)).map_err(|error| node.refused("", &error))
    }),
    ("impulse", impulse),
    ("set_motion_scale", |_, (scale, _)| {
        values::share(&Node::new(scale, "cam:set_motion_scale"), 1.0).map(Command::SetMotionScale)
    }),
    ("play", play),
    ("stop", |lua, (options, _)| change(lua, "cam:stop", options, None).map(Command::Stop)),
    ("skip", |lua, (options, _)| change(lua, "cam:skip", options, None).map(Command::Skip)),
];

fn impulse(lua: &Lua, (options, _): Arguments) -> Result<Command> {
    let node = Node::new(options, "cam:impulse: options");
    let fields = node.fields(keys::IMPULSE)?;
    let kick = match (fields.read("x", Node::number)?, fields.read("y", Node::number)?) {
        (None, None) => return Err(node.error("expected x or y: how far to kick the view")),
        (x, y) => Vec2::new(x.unwrap_or_default(), y.unwrap_or_default()),
    };
    let mut impulse = fields.numbers(Impulse::new(kick), &[("over", Impulse::over)])?;
    if fields.has("at") || fields.has("radius") {
        impulse = impulse.at(values::spot(&fields.get("at")?)?, fields.get("radius")?.number()?);
    }
    node.checked(impulse, &CallContext::of(lua).rig).map(Command::Impulse)
}

fn play(lua: &Lua, (name, data): Arguments) -> Result<Command> {
    let node = Node::new(name, "cam:play");
    let sequences = &CallContext::of(lua).registry.sequences;
    let name = Name::new(node.one_of("sequence", sequences.keys().map(Name::as_str))?);
    let empty = || lua.create_table().map(Value::Table).map_err(|error| node.error(error));
    let data = if data.is_nil() { empty()? } else { data };
    Ok(Command::Play { clock: sequences[&name].1, name, data })
}
