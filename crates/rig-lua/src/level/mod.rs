//! `rig.level`: a level's places as a list of zones, with its bounds and its objects.

mod paths;
mod settings;
mod warnings;
mod writer;

use mlua::{Lua, Table, Value};
use rig_core::YAxis;
use rig_formats::{Level, LevelQuery};

use crate::{
    error::Result,
    files::FileSource,
    keys,
    play::is_in_play,
    read::{DRAWN_AS, ENUMS, Fields, Node},
};
use settings::Sorted;
use warnings::Checker;
pub(crate) use warnings::warnings;
use writer::Writer;

pub(crate) fn read(
    lua: &Lua,
    files: &FileSource,
    y_axis: YAxis,
    (path, options): (Value, Option<Value>),
) -> mlua::Result<Table> {
    let node = Node::new(path, "rig.level");
    let name = node.name()?;
    let options = options.map_or_else(|| lua.create_table().map(Value::Table), Ok)?;
    let options = Node::new(options, "rig.level: options");
    let fields = options.fields(keys::LEVEL)?;
    let scale = fields.read("scale", scale)?.unwrap_or(1.0);
    let writer = Writer { lua, scale, y_axis };

    let level = files.level(&name, &query(&fields, files)?).map_err(|error| node.error(error))?;
    let zones = lua.create_table_with_capacity(level.places().len(), 0)?;
    let mut checker = Checker::new(&name, &level);
    for object in level.objects() {
        let Some(place) = object.place.map(|index| &level.places()[index]) else { continue };
        let properties = Sorted::new(&object.properties, level.is_ldtk());
        checker.check(&properties, &place.description);
        let zone = properties.zone(&writer, &fields)?;
        zone.raw_set("name", place.name.as_str())?;
        zone.raw_set("area", writer.area(place)?)?;
        zone.raw_set("data", writer.properties(&object.properties)?)?;
        let drawn_as = format!("{} of {name}", place.description);
        let metatable = lua.create_table_from([(DRAWN_AS, drawn_as)])?;
        if properties.enums().next().is_some() {
            metatable
                .raw_set(ENUMS, lua.create_table_from(properties.enums().map(|it| (it, true)))?)?;
        }
        zone.set_metatable(Some(metatable))?;
        zones.raw_push(zone)?;
    }
    checker.report(lua);

    // Inherited, so that the list itself holds nothing but zones.
    let bounds = level.bounds().map(|bounds| writer.rect(bounds)).transpose()?;
    let inherited = lua.create_table_from([("bounds", bounds)])?;
    offer_objects(&writer, &inherited, level)?;
    let metatable = lua.create_table_from([(DRAWN_AS, name.as_str())])?;
    metatable.raw_set("__index", inherited)?;
    zones.set_metatable(Some(metatable))?;
    Ok(zones)
}

/// Gives `table` its `objects` when they are first read. They would double a large level's memory
/// and the time of a reload, and most policies never ask.
fn offer_objects(writer: &Writer, table: &Table, level: Level) -> mlua::Result<()> {
    let Writer { lua, scale, y_axis } = *writer;
    let (owner, late) = (table.clone(), lua.create_table()?);
    let index = lua.create_function(move |lua, (_, key): (Value, Value)| {
        if key.as_string().is_none_or(|key| key != "objects") {
            return Ok(Value::Nil);
        }
        // In play, a rollback would report a new key in one of the file's tables as a change.
        let holder = if is_in_play(lua) { &late } else { &owner };
        if holder.raw_get::<Value>(&key)?.is_nil() {
            holder.raw_set(&key, Writer { lua, scale, y_axis }.objects(&level)?)?;
        }
        holder.raw_get(key)
    })?;
    table.set_metatable(Some(lua.create_table_from([("__index", index)])?))
}

fn scale(node: &Node) -> Result<f64> {
    let scale = Some(node.double()?).filter(|scale| *scale > 0.0 && scale.is_finite());
    scale.ok_or_else(|| node.expected("the world units in a pixel: a number above 0"))
}

fn query(fields: &Fields, files: &FileSource) -> Result<LevelQuery> {
    let text = |node: &Node| node.name().map(|name| name.to_string());
    let depth = |node: &Node| {
        let depth = node.whole().and_then(|depth| depth.try_into().ok());
        depth.ok_or_else(|| node.expected("a whole number"))
    };
    let mut query = LevelQuery::new();
    query = fields.apply(query, "layer", text, LevelQuery::layer)?;
    query = fields.apply(query, "entity", text, LevelQuery::entity)?;
    query = fields.apply(query, "world", text, LevelQuery::world)?;
    query = fields.apply(query, "level", text, LevelQuery::level)?;
    query = fields.apply(query, "project", text, |it, path| it.project(files.folder.join(path)))?;
    fields.apply(query, "depth", depth, LevelQuery::depth)
}
