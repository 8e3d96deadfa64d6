//! `rig.level`: a level's places as a list of zones, with its bounds and its objects.

mod paths;
mod settings;
mod warnings;
mod writer;
mod zeros;

use mlua::{Lua, Table, Value};
use rig_core::{Name, YAxis};
use rig_formats::{Level, LevelQuery};

use crate::{
    error::Result,
    files::FileSource,
    play::is_in_play,
    read::{DRAWN_AS, Fields, Node, ZoneSettingsKeys, forms},
    schema::{Kind, table},
};
use settings::Sorted;
use warnings::Checker;
pub(crate) use warnings::warnings;
use writer::Writer;
use zeros::Zeros;

table! {
    /// What to read from a level, and the defaults of its zones.
    LevelKeys "Level" includes ZoneSettingsKeys: builds LevelQuery {
        /// World units in a pixel.
        scale: Scale, default "`1`";
        /// Reads only this layer.
        layer: Name => |query, name| query.layer(name.as_str());
        /// Reads only objects or entities of this kind.
        entity: Name => |query, name| query.entity(name.as_str());
        /// Which world of an LDtk project.
        world: Name => |query, name| query.world(name.as_str());
        /// Which level of an LDtk project, or map of a Tiled world.
        level: Name => |query, name| query.level(name.as_str());
        /// Which depth of an LDtk world.
        depth: Depth => LevelQuery::depth;
        /// The `.tiled-project` file with class defaults and enums, by its path from the policy.
        project: Name;
        /// The game's own properties, which are neither settings nor warned of.
        own: Vec<Name>;
    }
}

forms! {
    Scale -> f64: Kind::new("number", "a number above 0"), scale;
    Depth -> i32: Kind::new("integer", "a whole number"), depth;
}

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
    let fields = options.fields(LevelKeys::KEYS)?;
    let scale = LevelKeys::scale(&fields)?.unwrap_or(1.0);
    let own: Vec<_> =
        LevelKeys::own(&fields)?.iter().flatten().map(|it| it.to_lowercase()).collect();
    let writer = Writer { lua, scale, y_axis };
    let mut zeros = Zeros::new(&writer, &fields);

    let level =
        files.level(&name, &query(&fields, files)?, scale).map_err(|error| node.error(error))?;
    let zones = lua.create_table_with_capacity(level.places().len(), 0)?;
    let mut checker = Checker::new(&name, &level);
    for object in level.objects() {
        let Some(place) = object.place.map(|index| &level.places()[index]) else { continue };
        let properties = Sorted::new(&object.properties, level.is_ldtk(), &own);
        checker.check(&properties, &place.description);
        let zone = settings::zone(&writer, zeros.filled_in(&properties.settings)?, &fields)?;
        zone.raw_set("name", place.name.as_str())?;
        zone.raw_set("area", writer.area(place)?)?;
        zone.raw_set("data", writer.properties(&object.properties)?)?;
        let drawn_as = format!("{} of {name}", place.description);
        let metatable = settings::metatable(lua, &properties.settings)?;
        metatable.raw_set(DRAWN_AS, drawn_as)?;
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

fn depth(node: &Node) -> Result<i32> {
    let depth = node.whole().and_then(|depth| depth.try_into().ok());
    depth.ok_or_else(|| node.expected("a whole number"))
}

fn query(fields: &Fields, files: &FileSource) -> Result<LevelQuery> {
    let query = LevelKeys::apply(fields, LevelQuery::new())?;
    Ok(match LevelKeys::project(fields)? {
        Some(path) => query.project(files.folder.join(path.as_str())),
        None => query,
    })
}
