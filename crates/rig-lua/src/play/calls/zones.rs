//! The commands for zones and locks.

use mlua::{Lua, Value};
use rig_core::Name;

use super::{Arguments, CallContext, Calls, Command, blend_among, change, shot_names};
use crate::{
    error::Result,
    read::{self, Node, moves::LockKeys},
};

pub(super) const COMMANDS: Calls<Result<Command>> = &[
    ("add_zone", add_zone),
    ("remove_zone", |_, (name, _)| {
        Node::new(name, "cam:remove_zone").name().map(Command::RemoveZone)
    }),
    ("enable_zone", |lua, (name, enabled)| {
        let name = zone_name(lua, &Node::new(name, "cam:enable_zone: name"))?;
        let enabled = Node::new(enabled, "cam:enable_zone: enabled").given();
        Ok(Command::EnableZone(name, enabled.map_or(Ok(true), |enabled| enabled.flag())?))
    }),
    ("lock", lock),
    ("unlock", |lua, (options, _)| change(lua, "cam:unlock", options, None).map(Command::Unlock)),
];

fn add_zone(lua: &Lua, (zone, _): Arguments) -> Result<Command> {
    CallContext::of_mut(lua).zones_added += 1;
    let context = CallContext::of(lua);
    let unnamed = format!("added#{}", context.zones_added);
    let zone =
        read::zone(&Node::new(zone, "cam:add_zone: zone").noting(lua), &unnamed, &context.rig)?;
    Ok(Command::AddZone(Box::new(zone)))
}

/// The name of a zone that will exist once the commands so far have applied.
fn zone_name(lua: &Lua, node: &Node) -> Result<Name> {
    let wanted = node.text().ok();
    let exists = |context: &CallContext| {
        wanted.clone().filter(|it| zone_names(context).contains(&it.as_str()))
    };
    CallContext::read(lua, exists).map(Ok).unwrap_or_else(|| {
        // In a sequence that is run again, the rig may have that zone by now.
        let context = CallContext::of(lua);
        let others = zone_names(&context).into_iter().filter(|it| Some(*it) != wanted.as_deref());
        node.one_of("zone", others).map(Name::new)
    })
}

fn zone_names(context: &CallContext) -> Vec<&str> {
    let mut names: Vec<&str> = context.rig.zones().map(Name::as_str).collect();
    for command in &context.commands {
        match command {
            Command::AddZone(zone) => names.push(&zone.0),
            Command::RemoveZone(removed) => names.retain(|name| *removed != **name),
            _ => {}
        }
    }
    names
}

fn lock(lua: &Lua, (target, options): Arguments) -> Result<Command> {
    let target = Node::new(target, "cam:lock");
    match target.value {
        Value::Nil if options.is_nil() => Ok(Command::Lock),
        Value::Table(_) => {
            let target = Node::new(target.value, "cam:lock: options");
            let fields = target.fields(LockKeys::KEYS)?;
            let zone = zone_name(lua, &LockKeys::zone(&fields)?)?;
            let blend = change(lua, "cam:lock", options, None)?;
            Ok(Command::LockZone(zone, blend.or(blend_among(lua, &fields, None)?)))
        }
        _ => {
            let shot = target.shot_name(&shot_names(lua))?;
            let blend = change(lua, "cam:lock", options, Some(&shot))?;
            Ok(Command::LockShot(shot, blend))
        }
    }
}
