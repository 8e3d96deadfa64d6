//! The small forms that many keys and calls share.

use std::sync::LazyLock;

use mlua::Value as Lua;
use rig_core::{
    Area, Blend, Checkable, Data, Ease, Id, Point, Rect, Rig, Select, Shot, Sides, Value, Vec2,
    Zone,
};

use super::{Fields, Node};
use crate::{error::Result, keys};

/// Asks the core whether it would take what was read from `node`, as the only setting of `holder`.
fn check_alone(node: &Node, holder: impl Checkable) -> Result<()> {
    static JUDGE: LazyLock<Rig> = LazyLock::new(Rig::default);
    JUDGE.check(&holder).map_err(|error| {
        node.refused(error.key().split_once('.').map_or("", |(_, within)| within), &error)
    })
}

pub(crate) fn seconds(node: &Node) -> Result<f32> {
    let seconds = node.number()?;
    check_alone(node, Shot::new().blend(seconds)).map(|()| seconds)
}

/// A number from 0 to `most`.
pub(crate) fn share(node: &Node, most: f32) -> Result<f32> {
    let share = node.number().ok().filter(|share| (0.0..=most).contains(share));
    share.ok_or_else(|| node.expected(format_args!("a number from 0 to {most}")))
}

pub(crate) fn ease(node: &Node) -> Result<Ease> {
    node.word("ease", keys::EASES)
}

pub(crate) fn blend(node: &Node) -> Result<Blend> {
    if node.is_number() {
        return seconds(node).map(Blend::over);
    }
    timing(&node.fields_or("a number of seconds", keys::BLEND)?)
}

/// The blend that `over` and `ease` make.
pub(super) fn timing(fields: &Fields) -> Result<Blend> {
    fields.apply(Blend::over(seconds(&fields.get("over")?)?), "ease", ease, Blend::ease)
}

pub(crate) fn rect(node: &Node) -> Result<Rect> {
    let range = |node: &Node| match node.list().as_deref() {
        Ok([low, high]) => Ok(low.number()?..high.number()?),
        _ => Err(node.expected("a range of two numbers, such as {0, 100}")),
    };
    let fields = node.fields(keys::AXES)?;
    let axis = |key| Ok(fields.read(key, range)?.unwrap_or(f32::NEG_INFINITY..f32::INFINITY));
    let rect = Rect::new(axis("x")?, axis("y")?);
    check_alone(node, Shot::new().bounds(rect)).map(|()| rect)
}

/// The polygon of a table that has `points`, and whether it is `boxed`.
pub(super) fn polygon(fields: &Fields) -> Result<Option<(Area, bool)>> {
    let boxed = fields.read("boxed", Node::flag)?;
    let Some(corners) = fields.read("points", path)? else {
        return match boxed {
            Some(_) => Err(fields.get("boxed")?.error("is only for a polygon, which has `points`")),
            None => Ok(None),
        };
    };
    fields.only(&["points", "boxed"], "points, which make a polygon")?;
    Ok(Some((Area::polygon(corners), boxed == Some(true))))
}

/// The edge of a level: a rectangle or a polygon.
pub(crate) fn bounds(node: &Node) -> Result<Area> {
    match polygon(&node.fields(keys::BOUNDS)?)? {
        // A level's area can serve as the bounds, which follow its outline even if it is boxed.
        Some((area, _)) => check_alone(node, Zone::new("bounds", area.clone())).map(|()| area),
        None => rect(node).map(Area::from),
    }
}

pub(crate) fn position(fields: &Fields) -> Result<Vec2> {
    Ok(Vec2::new(fields.get("x")?.number()?, fields.get("y")?.number()?))
}

/// `{ x = 1, y = 2 }` or `{ 1, 2 }`.
pub(crate) fn spot(node: &Node) -> Result<Vec2> {
    if !node.is_list() {
        return position(&node.fields_or("two numbers", keys::AXES)?);
    }
    match &node.list()?[..] {
        [x, y] => Ok(Vec2::new(x.number()?, y.number()?)),
        other => Err(node.error(format_args!("expected two numbers, got {}", other.len()))),
    }
}

pub(crate) fn path(node: &Node) -> Result<Vec<Vec2>> {
    node.list()?.iter().map(spot).collect()
}

pub(crate) fn point(node: &Node) -> Result<Point> {
    let fields = node.fields(keys::POINT)?;
    let point = Point::new(position(&fields)?);
    let point = fields.numbers(point, &[("radius", Point::radius), ("weight", Point::weight)])?;
    check_alone(node, Shot::new().points([point])).map(|()| point)
}

/// Left, right, top and bottom, where they are given.
fn four_sides(node: &Node) -> Result<[Option<f32>; 4]> {
    if node.is_number() {
        return Ok([Some(node.number()?); 4]);
    }
    let fields = node.fields_or("a number", keys::SIDES)?;
    let side = |side, axis| match fields.read(side, Node::number)? {
        Some(_) if fields.has(axis) => {
            Err(fields.get(side)?.error(format_args!("cannot be used with {axis}, which sets it")))
        }
        None => fields.read(axis, Node::number),
        own => Ok(own),
    };
    Ok([side("left", "x")?, side("right", "x")?, side("top", "y")?, side("bottom", "y")?])
}

pub(crate) fn sides(node: &Node) -> Result<Sides> {
    let given =
        four_sides(node)?.into_iter().zip([Sides::left, Sides::right, Sides::top, Sides::bottom]);
    Ok(given
        .fold(Sides::new(), |sides, (value, set)| value.map_or(sides, |value| set(sides, value))))
}

/// A rectangle of the screen, sized like a trigger, in the units of `View::world_to_unit`.
pub(crate) fn screen_rect(node: &Node) -> Result<Rect> {
    let [left, right, top, bottom] = four_sides(node)?.map(|side| side.unwrap_or(1.0));
    if left + right > 0.0 && top + bottom > 0.0 {
        return Ok(Rect::new(-left..right, -bottom..top));
    }
    Err(node.expected("opposite sides that add up to more than 0"))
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
        _ => {
            let ids = node.fields_or("a tag, a list of tags", keys::SELECT)?.get("ids")?.list()?;
            Ok(Select::ids(ids.iter().map(id).collect::<Result<Vec<_>>>()?))
        }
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
