//! The commands that shake the view, and that start and end sequences.

use mlua::{Lua, Value};
use rig_core::{Impulse, Move, Name};

use super::{Arguments, CallContext, Calls, Command, change};
use crate::{
    error::Result,
    read::{Form, Node, values},
};

pub(super) const COMMANDS: Calls<Result<Command>> = &[
    ("shake", shake),
    ("impulse", impulse),
    ("set_motion_scale", |_, (scale, _)| {
        values::share(&Node::new(scale, "cam:set_motion_scale"), 1.0).map(Command::SetMotionScale)
    }),
    ("play", play),
    ("stop", |lua, (options, _)| change(lua, "cam:stop", options, None).map(Command::Stop)),
    ("skip", |lua, (options, _)| change(lua, "cam:skip", options, None).map(Command::Skip)),
];

fn shake(lua: &Lua, (first, second): Arguments) -> Result<Command> {
    let (first, rig) = (Node::new(first, "cam:shake"), &CallContext::of(lua).rig);
    let trauma = |node: &Node| {
        let trauma = node.number()?;
        rig.check(&Move::shake(trauma)).map(|()| trauma).map_err(|error| node.refused("", &error))
    };
    if !first.value.is_string() {
        if second.is_table() {
            let problem = "got a table of options, but it takes one argument";
            return Err(first.error(problem));
        }
        return trauma(&first).map(Command::Shake);
    }
    let name = Name::new(first.one_of("shake", rig.shakes())?);
    let amount = Node::new(second, "cam:shake: trauma").given();
    Ok(Command::ShakeNamed(name, amount.as_ref().map_or(Ok(1.0), trauma)?))
}

fn impulse(lua: &Lua, (options, _): Arguments) -> Result<Command> {
    let node = Node::new(options, "cam:impulse: options");
    node.checked(Impulse::read(&node)?, &CallContext::of(lua).rig).map(Command::Impulse)
}

fn play(lua: &Lua, (name, data): Arguments) -> Result<Command> {
    let node = Node::new(name, "cam:play");
    let sequences = &CallContext::of(lua).registry.sequences;
    let name = Name::new(node.one_of("sequence", sequences.keys().map(Name::as_str))?);
    let empty = || lua.create_table().map(Value::Table).map_err(|error| node.error(error));
    let data = if data.is_nil() { empty()? } else { data };
    Ok(Command::Play { clock: sequences[&name].1, name, data })
}
