//! `rig.level`: a level's places as a list of zones.

mod settings;

use mlua::{Lua, Table, Value};
use rig_core::{Rect, Vec2, YAxis};
use rig_formats::{LevelQuery, Place, PlaceShape};

use crate::{
    error::Result,
    files::FileSource,
    keys,
    read::{DRAWN_AS, Fields, Node},
};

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
    let writer = ShapeWriter { lua, scale, y_axis };

    let level = files.level(&name, &query(&fields)?).map_err(|error| node.error(error))?;
    let zones = lua.create_table_with_capacity(level.places().len(), 0)?;
    for place in level.places() {
        let zone = settings::of(lua, &place.properties, &fields)?;
        zone.raw_set("name", place.name.as_str())?;
        zone.raw_set("area", writer.area(place)?)?;
        let drawn_as = format!("{} of {name}", place.description);
        zone.set_metatable(Some(lua.create_table_from([(DRAWN_AS, drawn_as)])?))?;
        zones.raw_push(zone)?;
    }

    // Inherited, so that the list itself holds nothing but zones.
    let bounds = level.bounds().map(|bounds| writer.rect(bounds)).transpose()?;
    let metatable = lua.create_table_from([(DRAWN_AS, name.as_str())])?;
    metatable.raw_set("__index", lua.create_table_from([("bounds", bounds)])?)?;
    zones.set_metatable(Some(metatable))?;
    Ok(zones)
}

fn scale(node: &Node) -> Result<f64> {
    let scale = Some(node.double()?).filter(|scale| *scale > 0.0 && scale.is_finite());
    scale.ok_or_else(|| node.expected("the world units in a pixel: a number above 0"))
}

fn query(fields: &Fields) -> Result<LevelQuery> {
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
    fields.apply(query, "depth", depth, LevelQuery::depth)
}

/// Writes the editor's shapes as a policy would, in its world.
struct ShapeWriter<'a> {
    lua: &'a Lua,
    scale: f64,
    y_axis: YAxis,
}

impl ShapeWriter<'_> {
    fn convert(&self, pixel: Vec2) -> [f64; 2] {
        let [x, y] = (pixel.as_dvec2() * self.scale).into();
        // Not `-y`, which would print 0 as -0.
        [x, if self.y_axis == YAxis::Up { 0.0 - y } else { y }]
    }

    fn point(&self, pixel: Vec2) -> mlua::Result<Table> {
        self.lua.create_table_from(keys::AXES.iter().copied().zip(self.convert(pixel)))
    }

    fn rect(&self, rect: Rect) -> mlua::Result<Table> {
        let ([left, a], [right, b]) = (self.convert(rect.min), self.convert(rect.max));
        self.lua.create_table_from([("x", [left, right]), ("y", [a.min(b), a.max(b)])])
    }

    fn area(&self, place: &Place) -> mlua::Result<Table> {
        match &place.shape {
            PlaceShape::Circle { center, radius } => {
                let circle = self.point(*center)?;
                circle.raw_set("radius", f64::from(*radius) * self.scale).map(|()| circle)
            }
            PlaceShape::Polygon(corners) => {
                let points = corners.iter().map(|corner| self.point(*corner));
                let points = points.collect::<mlua::Result<Vec<_>>>()?;
                let polygon = self.lua.create_table_from([("points", points)])?;
                polygon.raw_set("boxed", place.boxed.then_some(true)).map(|()| polygon)
            }
            other => self.rect(other.bounds()),
        }
    }
}
