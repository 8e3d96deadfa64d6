//! What each of `cam`'s calls makes of its arguments.

mod cinema;
pub(super) mod moves;
mod zones;

use mlua::{Lua, Value};
use rig_core::{Blend, Event, EventKind, Name, Point, Rig, Select, Split, Subject};

use super::{command::Command, context::CallContext, subjects::Subjects};
use crate::{
    Error,
    error::Result,
    read::{self, Fields, Form, Node, Role, ShotKeys, moves::UseKeys, shapes, values},
};

/// Commands wait outside Lua's memory, so they need a limit of their own.
const MOST_COMMANDS: usize = 10_000;

/// A call's arguments, after `cam` itself.
pub(super) type Arguments = (Value, Value);

type Calls<T> = &'static [(&'static str, fn(&Lua, Arguments) -> T)];

/// The calls that answer at once.
pub(super) const QUERIES: Calls<mlua::Result<Value>> = &[
    ("subjects", |lua, (tag, _)| list(lua, Node::new(tag, "cam:subjects"), |_, _| true)),
    ("subject", subject),
    ("zone_data", super::zone_data::query),
    ("inside", |lua, arguments| within(lua, "cam:inside", arguments, true)),
    ("outside", |lua, arguments| within(lua, "cam:outside", arguments, false)),
];

/// The calls that take effect when the hook returns.
pub(super) const COMMANDS: [Calls<Result<Command>>; 3] = [SHOTS, zones::COMMANDS, cinema::COMMANDS];

const SHOTS: Calls<Result<Command>> = &[
    ("use", use_shot),
    ("set", set),
    ("release", release),
    ("add_point", |_, (name, point)| {
        let name = Node::new(name, "cam:add_point: name").name()?;
        Ok(Command::AddPoint(name, Point::read(&Node::new(point, "cam:add_point: point"))?))
    }),
    ("remove_point", |_, (name, _)| {
        Node::new(name, "cam:remove_point").name().map(Command::RemovePoint)
    }),
    ("set_bounds", |lua, (bounds, _)| {
        let wrap = CallContext::of(lua).rig.wrap();
        shapes::Bounds::read(&Node::new(bounds, "cam:set_bounds: bounds").wrapping(wrap))
            .map(Command::SetBounds)
    }),
    ("set_split", |lua, (split, _)| {
        let split = Node::new(split, "cam:set_split: split").noting(lua).given();
        split.as_ref().map(Split::read).transpose().map(Command::SetSplit)
    }),
    ("cut", |_, _| Ok(Command::Cut)),
    ("emit", emit),
];

pub(super) fn enqueue(lua: &Lua, command: Command) -> mlua::Result<()> {
    let commands = &mut CallContext::of_mut(lua).commands;
    if commands.len() == MOST_COMMANDS {
        let problem = format!("over the limit of {MOST_COMMANDS} cam commands in one call");
        return Err(Error::new(problem).into());
    }
    commands.push(command);
    Ok(())
}

fn list(lua: &Lua, tag: Node, wanted: impl Fn(&Subject, &Rig) -> bool) -> mlua::Result<Value> {
    let select =
        tag.given().map_or(Ok(Select::everyone()), |tag| values::select(&tag.noting(lua)))?;
    let found: Vec<Subject> = CallContext::read(lua, |CallContext { rig, .. }| {
        let mut found: Vec<_> =
            rig.subjects().filter(|it| select.matches(it) && wanted(it, rig)).collect();
        // The rig's own order changes when someone leaves.
        found.sort_by_key(|&subject| (&subject.name, subject.id));
        found.into_iter().cloned().collect()
    });
    let list = lua.create_table_with_capacity(found.len(), 0)?;
    for subject in &found {
        list.raw_push(Subjects::of(lua).fresh(lua, subject)?)?;
    }
    Ok(Value::Table(list))
}

fn subject(lua: &Lua, (id, _): Arguments) -> mlua::Result<Value> {
    let id = values::id(&Node::new(id, "cam:subject"))?;
    let found: Vec<_> =
        CallContext::read(lua, |it| it.rig.subject(id).into_iter().cloned().collect());
    match found.first() {
        Some(subject) => Subjects::of(lua).fresh(lua, subject).map(Value::Table),
        None => Ok(Value::Nil),
    }
}

fn within(lua: &Lua, call: &str, (size, tag): Arguments, inside: bool) -> mlua::Result<Value> {
    let rect = shapes::screen_rect(&Node::new(size, format!("{call}: size")))?;
    list(lua, Node::new(tag, format!("{call}: tag")), |subject, rig| {
        let mut views = rig.steady_views_of(subject.id);
        views.any(|view| rect.contains(view.world_to_unit(subject.position))) == inside
    })
}

fn shot_names(lua: &Lua) -> Vec<Name> {
    CallContext::of(lua).rig.shots().cloned().collect()
}

fn use_shot(lua: &Lua, (shot, options): Arguments) -> Result<Command> {
    let shot = Node::new(shot, "cam:use").shot_name(&shot_names(lua))?;
    let blend = change(lua, "cam:use", options, Some(&shot))?;
    Ok(Command::Use(shot, blend))
}

/// The blend, if any, that the options of a `call` ask for on the way to `shot`.
fn change(lua: &Lua, call: &str, options: Value, shot: Option<&Name>) -> Result<Option<Blend>> {
    let options = Node::new(options, format!("{call}: options")).given();
    options.map_or(Ok(None), |options| blend_among(lua, &options.fields(UseKeys::KEYS)?, shot))
}

fn blend_among(lua: &Lua, options: &Fields, shot: Option<&Name>) -> Result<Option<Blend>> {
    let blend = UseKeys::blend(options)?;
    let Some(ease) = UseKeys::ease(options)? else { return Ok(blend) };
    let known = &CallContext::of(lua).registry;
    let of_shot = || known.blends.get(shot?).copied();
    Ok(Some(blend.or_else(of_shot).unwrap_or(known.blend).ease(ease)))
}

/// How long a change of settings takes. It is made at once unless the options say.
fn pace(options: Node) -> Result<Blend> {
    let empty = |options: &Node| options.table().is_ok_and(|table| table.is_empty());
    let options = options.given().filter(|options| !empty(options));
    let Some(options) = options else { return Ok(Blend::AT_ONCE) };
    if options.table().is_ok_and(|table| table.contains_key("speed").unwrap_or(false)) {
        return Err(options.error("a change of settings takes `over`, and cannot have a speed"));
    }
    Blend::read(&options)
}

fn set(lua: &Lua, (settings, options): Arguments) -> Result<Command> {
    let settings = Node::new(settings, "cam:set: settings").noting(lua).among(shot_names(lua));
    let settings = settings.wrapping(CallContext::of(lua).rig.wrap());
    let (shot, hooks) = read::shot(&settings, Role::Override)?;
    let shot = settings.checked(shot, &CallContext::of(lua).rig)?;
    Ok(Command::Set(Box::new(shot), hooks, pace(Node::new(options, "cam:set: options"))?))
}

fn release(_: &Lua, (first, second): Arguments) -> Result<Command> {
    let first = Node::new(first, "cam:release: settings");
    let key = |node: &Node| node.one_of("setting", ShotKeys::KEYS.iter().copied());
    let (released, options) = match &first.value {
        Value::String(_) => (vec![key(&first)?], second),
        Value::Nil => (ShotKeys::KEYS.to_vec(), second),
        _ if first.is_list() || !second.is_nil() => {
            (first.list()?.iter().map(key).collect::<Result<_>>()?, second)
        }
        _ => (ShotKeys::KEYS.to_vec(), first.value),
    };
    Ok(Command::Release(released, pace(Node::new(options, "cam:release: options"))?))
}

fn emit(_: &Lua, (name, data): Arguments) -> Result<Command> {
    let mut event = Event::new(EventKind::Emit, Node::new(name, "cam:emit: name").name()?);
    if let Some(data) = Node::new(data, "cam:emit: data").given() {
        event.data = values::data(&data)?;
        let subject = data.entries()?.into_iter().find(|(key, _)| *key == "subject");
        event.subject = subject.map(|(_, id)| values::id(&id)).transpose()?;
    }
    Ok(Command::Emit(event))
}
