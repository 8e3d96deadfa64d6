//! The entities that a query picks.

use std::collections::HashMap;

use rig_core::glam::DVec2;

use super::{
    fields,
    model::{Definition, Definitions, Entity, Room},
};
use crate::level::{
    LevelQuery, PlaceShape, Property, Result,
    error::unknown,
    files::Source,
    findings::{Draft, Findings, Outline},
    outline::Placement,
};

pub(super) fn pick(
    rooms: &[Room],
    defs: &Definitions,
    query: &LevelQuery,
    source: &Source,
    found: &mut Findings,
) -> Result<()> {
    check_names(rooms, defs, query, source)?;
    let defined: HashMap<_, _> = defs.entities.iter().map(|def| (&def.identifier, def)).collect();
    let undefined = Definition::default();
    let allows = |wanted: &Option<String>, name: &str| wanted.as_ref().is_none_or(|w| w == name);

    for room in rooms {
        let layers = room.layer_instances.iter().flatten();
        for layer in layers.filter(|layer| allows(&query.layer, &layer.identifier)) {
            let corner = DVec2::new(room.world_x + layer.offset_x, room.world_y + layer.offset_y);
            for entity in layer.entities.iter().filter(|e| allows(&query.entity, &e.identifier)) {
                let (class, level, [x, y]) = (&entity.identifier, &room.identifier, entity.px);
                let description = format!("entity {class:?} at {x},{y} in level {level:?}");
                let def = defined.get(class).copied().unwrap_or(&undefined);
                let position = corner + DVec2::from(entity.px);
                let outline = match shape(entity, def, position) {
                    // LDtk draws no polygons of its own.
                    Some(shape) => {
                        Outline::Area { boxed: matches!(shape, PlaceShape::Polygon(_)), shape }
                    }
                    None => Outline::Points(vec![position.as_vec2()]),
                };
                // Entities had no ids before LDtk 1.0.
                let id = entity.iid.clone().unwrap_or_else(|| format!("{level}-{x}-{y}"));
                let draft = Draft {
                    name: own_name(entity).unwrap_or_else(|| format!("{class}#{id}")),
                    id,
                    description,
                    class: Some(class.clone()),
                    layer: Some(layer.identifier.clone()),
                    position,
                    properties: fields::placed(&entity.fields, corner, layer.grid),
                    outline,
                };
                source.spend(layer.identifier.len())?;
                found.add(draft, source)?;
            }
        }
    }
    Ok(())
}

/// A layer or an entity that is defined but not yet used is no error.
fn check_names(
    rooms: &[Room],
    defs: &Definitions,
    query: &LevelQuery,
    source: &Source,
) -> Result<()> {
    let check = |kind, wanted: &Option<String>, known: Vec<&str>| match wanted.as_deref() {
        Some(name) if !known.contains(&name) => Err(source.error(unknown(kind, name, &known))),
        _ => Ok(()),
    };
    let used = rooms.iter().flat_map(|room| room.layer_instances.iter().flatten());

    let layers = (defs.layers.iter().map(|def| (&def.identifier, &def.kind)))
        .chain(used.clone().map(|layer| (&layer.identifier, &layer.kind)))
        .filter(|(_, kind)| kind.as_ref().is_none_or(|kind| kind == "Entities"));
    check("entity layer", &query.layer, layers.map(|(name, _)| name.as_str()).collect())?;

    let entities = (defs.entities.iter().map(|def| def.identifier.as_str()))
        .chain(used.flat_map(|layer| &layer.entities).map(|entity| entity.identifier.as_str()));
    check("entity", &query.entity, entities.collect())
}

fn shape(entity: &Entity, def: &Definition, position: DVec2) -> Option<PlaceShape> {
    let size = DVec2::new(entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height));
    let pivot = entity.pivot.unwrap_or([def.pivot_x, def.pivot_y]).into();
    let placement = Placement::at(position).pivoted(pivot, size);
    match def.render_mode.as_deref() {
        Some("Ellipse") => placement.ellipse(size),
        _ => placement.rectangle(size),
    }
}

fn own_name(entity: &Entity) -> Option<String> {
    match entity.fields.get("name").or(entity.fields.get("Name"))? {
        Property::Text(name) | Property::Enum(name) if !name.is_empty() => {
            Some(name.as_str().into())
        }
        _ => None,
    }
}
