//! Entities as places.

use std::collections::HashMap;

use rig_core::{Value, glam::DVec2};

use super::model::{Definition, Definitions, Entity, Room};
use crate::level::{
    LevelQuery, Place, PlaceShape, Result, error::unknown, files::Source, outline::Placement,
    place::Findings,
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
                let Some(shape) = shape(entity, def, corner) else {
                    found.skip(description, source)?;
                    continue;
                };
                // Entities had no ids before LDtk 1.0.
                let id = entity.iid.clone().unwrap_or_else(|| format!("{level}-{x}-{y}"));
                let place = Place {
                    name: own_name(entity).unwrap_or_else(|| format!("{class}#{id}")),
                    // LDtk draws no polygons of its own.
                    boxed: matches!(shape, PlaceShape::Polygon(_)),
                    shape,
                    properties: entity.fields.clone(),
                    class: Some(class.clone()),
                    description,
                };
                found.add(place, id, source)?;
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

fn shape(entity: &Entity, def: &Definition, layer_corner: DVec2) -> Option<PlaceShape> {
    let size = DVec2::new(entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height));
    let pivot = entity.pivot.unwrap_or([def.pivot_x, def.pivot_y]).into();
    let placement = Placement::at(layer_corner + DVec2::from(entity.px)).pivoted(pivot, size);
    match def.render_mode.as_deref() {
        Some("Ellipse") => placement.ellipse(size),
        _ => placement.rectangle(size),
    }
}

fn own_name(entity: &Entity) -> Option<String> {
    match entity.fields.get("name").or(entity.fields.get("Name"))? {
        Value::Text(name) if !name.is_empty() => Some(name.as_str().into()),
        _ => None,
    }
}
