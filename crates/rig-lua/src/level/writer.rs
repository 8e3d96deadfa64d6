//! The editor's shapes and properties as a policy would write them, in its world.

use mlua::{IntoLua, Lua, Table, Value};
use rig_core::{Rect, Vec2, YAxis};
use rig_formats::{Level, LevelObject, Place, PlaceShape, Properties, Property};

use crate::{read::shapes::AxesKeys, schema::runtime};

/// Every whole number up to this is exact as a float.
const MOST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

pub(super) struct Writer<'a> {
    pub lua: &'a Lua,
    pub scale: f64,
    pub y_axis: YAxis,
}

impl Writer<'_> {
    fn convert(&self, pixel: Vec2) -> [f64; 2] {
        let [x, y] = (pixel.as_dvec2() * self.scale).into();
        // Not `-y`, which would print 0 as -0.
        [x, if self.y_axis == YAxis::Up { 0.0 - y } else { y }]
    }

    fn point(&self, pixel: Vec2) -> mlua::Result<Table> {
        self.lua.create_table_from(AxesKeys::KEYS.iter().copied().zip(self.convert(pixel)))
    }

    pub(super) fn rect(&self, rect: Rect) -> mlua::Result<Table> {
        let ([left, a], [right, b]) = (self.convert(rect.min), self.convert(rect.max));
        self.lua.create_table_from([("x", [left, right]), ("y", [a.min(b), a.max(b)])])
    }

    pub(super) fn area(&self, place: &Place) -> mlua::Result<Table> {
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

    /// A list in which the first object of each name can be found by that name too.
    pub(super) fn objects(&self, level: &Level) -> mlua::Result<Table> {
        let (list, by_name) = (self.lua.create_table()?, self.lua.create_table()?);
        for object in level.objects() {
            let table = self.object(object, level)?;
            if !by_name.contains_key(object.name.as_str())? {
                by_name.raw_set(object.name.as_str(), &table)?;
            }
            list.raw_push(table)?;
        }
        self.inheriting(list, by_name)
    }

    fn object(&self, object: &LevelObject, level: &Level) -> mlua::Result<Table> {
        let (lua, [x, y]) = (self.lua, self.convert(object.position));
        let area = object.place.map(|index| self.area(&level.places()[index])).transpose()?;
        let points = area.is_none().then(|| self.list(&object.points, |it| self.point(*it)));
        let values = [
            object.name.as_str().into_lua(lua)?,
            object.class.as_deref().into_lua(lua)?,
            object.layer.as_deref().into_lua(lua)?,
            Value::Number(x),
            Value::Number(y),
            Value::Table(self.properties(&object.properties)?),
            area.into_lua(lua)?,
            points.transpose()?.into_lua(lua)?,
        ];
        lua.create_table_from(runtime::LEVEL_OBJECT.iter().copied().zip(values))
    }

    pub(super) fn properties(&self, properties: &Properties) -> mlua::Result<Table> {
        let table = self.lua.create_table()?;
        for (name, value) in properties.iter() {
            table.raw_set(name.as_str(), self.property(value)?)?;
        }
        Ok(table)
    }

    pub(super) fn property(&self, value: &Property) -> mlua::Result<Value> {
        Ok(match value {
            Property::Bool(flag) => Value::Boolean(*flag),
            Property::Number(value) => number(*value),
            Property::Text(text) | Property::Enum(text) => text.as_str().into_lua(self.lua)?,
            Property::List(items) => Value::Table(self.list(items, |it| self.property(it))?),
            Property::Members(members) => Value::Table(self.properties(members)?),
            Property::Point { cell: [x, y], position, .. } => {
                // Inherited, because a rail or an aim refuses a point with other keys.
                let cell = self.lua.create_table_from([("cx", number(*x)), ("cy", number(*y))])?;
                Value::Table(self.inheriting(self.point(*position)?, cell)?)
            }
            _ => Value::Nil,
        })
    }

    fn list<T, V: IntoLua>(
        &self,
        items: &[T],
        write: impl Fn(&T) -> mlua::Result<V>,
    ) -> mlua::Result<Table> {
        let list = self.lua.create_table_with_capacity(items.len(), 0)?;
        items.iter().try_for_each(|item| list.raw_push(write(item)?)).map(|()| list)
    }

    fn inheriting(&self, table: Table, parent: Table) -> mlua::Result<Table> {
        table
            .set_metatable(Some(self.lua.create_table_from([("__index", parent)])?))
            .map(|()| table)
    }
}

/// A whole number is an integer, so that `"door" .. 2` is not `door2.0`.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() <= MOST_EXACT {
        Value::Integer(value as i64)
    } else {
        Value::Number(value)
    }
}
