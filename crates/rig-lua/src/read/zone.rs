use mlua::{Table, Value};
use rig_core::{Area, Name, Rig, Vec2, Zone};

use super::{Node, Role, shot, values};
use crate::{error::Result, hooks::ZoneHooks, keys};

/// In the metatable of a zone or a list of zones that came from a level: where to find it there.
pub(crate) const DRAWN_AS: &str = "drawn_as";
/// In that of such a zone: the set of its strings that are values of the editor's enums.
pub(crate) const ENUMS: &str = "enums";

/// The core would refuse more too, but only once they had all been read.
const MOST_ZONES: usize = 100_000;

/// The zones of a list, in which an item may be a list of zones itself, as a level is.
pub(super) fn list(node: &Node) -> Result<Vec<Node>> {
    let mut zones = Vec::new();
    for item in node.list()? {
        let is_empty = item.table()?.is_empty();
        if item.is_list() || (is_empty && drawn_as(&item).is_some()) {
            zones.extend(item.list()?);
        } else {
            zones.push(item);
        }
        if zones.len() > MOST_ZONES {
            return Err(node.error("over the limit of 100,000 zones"));
        }
    }
    Ok(zones)
}

/// Reads a zone for `rig`. It is called `unnamed` if it has no name of its own.
pub(crate) fn zone(node: &Node, unnamed: &str, rig: &Rig) -> Result<(Name, Zone, ZoneHooks)> {
    let mut node = node.clone();
    node.enums = node.value.as_table().and_then(|it| it.metatable()?.raw_get(ENUMS).ok());
    read(&node, unnamed, rig).map_err(|error| match drawn_as(&node) {
        Some(place) => error.noting(&place),
        None => error,
    })
}

/// The `data` of the zones in a policy's `list` that have some, by name. They have been checked.
pub(super) fn data_by_name(lua: &mlua::Lua, zones: &Node) -> mlua::Result<Table> {
    let all = lua.create_table()?;
    for (node, number) in list(zones)?.iter().zip(1..) {
        let zone = node.table()?;
        if let Some(data) = zone.get::<Option<Table>>("data")?.filter(|data| !data.is_empty()) {
            let name = zone.get::<Option<String>>("name")?;
            all.raw_set(name.unwrap_or_else(|| format!("zone#{number}")), data)?;
        }
    }
    Ok(all)
}

fn drawn_as(node: &Node) -> Option<String> {
    node.value.as_table()?.metatable()?.raw_get(DRAWN_AS).ok()
}

fn read(node: &Node, unnamed: &str, rig: &Rig) -> Result<(Name, Zone, ZoneHooks)> {
    let fields = node.fields(keys::ZONE)?;
    let shots: Vec<Name> = rig.shots().cloned().collect();
    let name = fields.read("name", Node::name)?.unwrap_or_else(|| Name::new(unnamed));
    let mut zone = Zone::new(&name, area(&fields.get("area")?)?);
    let mut hooks = ZoneHooks::default();
    zone = fields.apply(zone, "watch", values::select, Zone::watch)?;
    zone = fields.apply(zone, "attach", values::select, Zone::attach)?;
    zone = fields.apply(zone, "shot", |node| node.shot_name(&shots), Zone::shot)?;
    if let Some((settings, own)) = fields.read("set", |node| shot(node, Role::Override, &shots))? {
        (zone, hooks.set) = (zone.set(settings), own);
    }
    zone = fields.apply(zone, "priority", Node::double, Zone::priority)?;
    zone = fields.apply(zone, "blend", values::blend, Zone::blend)?;
    zone = fields.numbers(zone, &[("margin", Zone::margin)])?;
    zone = fields.apply(zone, "needs", |node| node.word("rule", keys::NEEDS), Zone::needs)?;
    zone = fields.apply(zone, "enabled", Node::flag, Zone::enabled)?;
    hooks.on_enter = fields.read("on_enter", Node::hook)?;
    hooks.on_exit = fields.read("on_exit", Node::hook)?;
    hooks.data = fields.read("data", |node| node.table().cloned())?;
    Ok((name, node.checked(zone, rig)?, hooks))
}

fn area(node: &Node) -> Result<Area> {
    let fields = node.fields(keys::AREA)?;
    if let Some((polygon, is_boxed)) = values::polygon(&fields)? {
        return Ok(if is_boxed { polygon.boxed() } else { polygon });
    }
    if fields.has("radius") {
        // A zone that is carried is usually centred on its carrier.
        let along = |axis| fields.read(axis, Node::number).map(Option::unwrap_or_default);
        let center = Vec2::new(along("x")?, along("y")?);
        return Ok(Area::circle(center, fields.get("radius")?.number()?));
    }
    if matches!(fields.get("x")?.value, Value::Integer(_) | Value::Number(_)) {
        let forms = "a range such as {0, 100}, or a radius beside it for a circle";
        return Err(fields.get("x")?.expected(forms));
    }
    values::rect(node).map(Area::from)
}
