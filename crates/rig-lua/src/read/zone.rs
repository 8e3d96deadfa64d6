use mlua::Table;
use rig_core::{Area, Blend, Name, Needs, Rig, Select, Zone};

use super::{AtLeastZero, Node, OneOf, Required, ShotName, forms, shot::Overrides};
use crate::{
    error::Result,
    hooks::{Hook, ZoneHooks},
    schema::{Kind, table},
};

table! {
    ZoneKeys "Zone" includes ZoneSettingsKeys {
        /// What its events and `cam`'s calls know it by.
        name: Name, default "zone#3 for the third, or added#1 from cam:add_zone";
        /// Where it is.
        area: Required<Area>;
        /// The game's own values, which hooks read with `cam:zone_data`. A level's zone has its properties
        /// here.
        data: Table;
    }

    ZoneSettingsKeys "ZoneSettings": builds Zone {
        /// Whose entering counts.
        watch: Select, default "everyone" => Zone::watch;
        /// Each of these subjects carries a copy, measured from itself, and is framed by its shot.
        attach: Select => Zone::attach;
        /// The shot that it selects. With neither this nor `set`, the zone only raises events.
        shot: ShotName => Zone::shot;
        /// Settings that are laid over its shot, or else over the base shot.
        set: Overrides;
        /// Of the occupied zones, the highest wins.
        priority: f64, default "`0`" => Zone::priority;
        /// How the camera changes to this zone.
        blend: Blend => Zone::blend;
        /// How far outside a subject must go to have left, so that a border does not flicker.
        margin: AtLeastZero, in LENGTH, default "`0.25`" => Zone::margin;
        /// How long a subject must be in it before it [takes the camera](#doors).
        dwell: AtLeastZero, in SECONDS, default "`0`" => Zone::dwell;
        /// How early it [takes the camera](#doors) for a subject who is heading in.
        lead: AtLeastZero, in SECONDS, default "`0`" => Zone::lead;
        /// How many of the watched must be inside.
        needs: OneOf<Needs>, default "`\"any\"`" => Zone::needs;
        /// Whether it starts switched on.
        enabled: bool, default "`true`" => Zone::enabled;
        /// Called when a watched subject comes in. `zone` is its name.
        on_enter: ZoneHook;
        /// Called when it leaves. One that is gone is given as it was last seen.
        on_exit: ZoneHook;
    }
}

forms! {
    ZoneList -> Vec<Node>:
        Kind::new("(rig.Zone|rig.Zone[])[]", "a list of [zones](#zones)").table(ZoneKeys::TABLE), list;
    ZoneHook -> Hook: Kind::new("rig.ZoneHook", "`function(cam, subject, carrier, zone)`"), Node::hook;
}

/// In the metatable of a zone or a list of zones that came from a level: where to find it there.
pub(crate) const DRAWN_AS: &str = "drawn_as";
/// In that of such a zone: the set of its strings that are values of the editor's enums.
pub(crate) const ENUMS: &str = "enums";

/// The core would refuse more too, but only once they had all been read.
const MOST_ZONES: usize = 100_000;

/// The zones of a list, in which an item may be a list of zones itself, as a level is.
fn list(node: &Node) -> Result<Vec<Node>> {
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
    let mut node = node.clone().among(rig.shots().cloned()).wrapping(rig.wrap());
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
    let fields = &node.fields(ZoneKeys::KEYS)?;
    let name = ZoneKeys::name(fields)?.unwrap_or_else(|| Name::new(unnamed));
    let mut zone = ZoneSettingsKeys::apply(fields, Zone::new(&name, ZoneKeys::area(fields)?))?;
    let mut hooks = ZoneHooks::default();
    if let Some((settings, own)) = ZoneSettingsKeys::set(fields)? {
        (zone, hooks.set) = (zone.set(settings), own);
    }
    hooks.on_enter = ZoneSettingsKeys::on_enter(fields)?;
    hooks.on_exit = ZoneSettingsKeys::on_exit(fields)?;
    hooks.data = ZoneKeys::data(fields)?;
    Ok((name, node.checked(zone, rig)?, hooks))
}
