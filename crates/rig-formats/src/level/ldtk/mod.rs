//! LDtk projects, after <https://ldtk.io/json>.

mod art;
mod entities;
mod fields;
mod model;

use rig_core::glam::DVec2;

use super::{
    LevelQuery, Result,
    error::{listed, unknown},
    files::{Files, Source},
    findings::{Draft, Findings, Outline},
    outline::between,
};
pub(super) use art::draw;
use model::{Definitions, Layout, Project, Room, RoomFile, World};

pub(super) fn read(source: &Source, query: &LevelQuery, files: &mut Files) -> Result<Findings> {
    if query.project.is_some() {
        return Err(source.error("`project` is for Tiled; this is an LDtk project"));
    }
    let (defs, mut rooms) = chosen_rooms(source, query)?;
    let wants_entities = query.entity.is_some() || query.layer.is_some();
    let mut found = Findings::default();
    found.is_ldtk = true;
    found.advice.extend(overlap(&rooms).map(|it| source.error(it).to_string()));
    for room in &mut rooms {
        let description = format!("level {:?}", room.identifier);
        let (corner, size) = (room.corner(), room.size());
        if size.min_element() <= 0.0 {
            return Err(source.error(format!("{description} is {} by {} pixels", size.x, size.y)));
        }
        let shape = between(corner, corner + size);
        found.cover(&shape, &description, source)?;

        if !wants_entities {
            let draft = Draft {
                name: room.identifier.clone(),
                id: room.iid.clone().unwrap_or_else(|| format!("{},{}", corner.x, corner.y)),
                description,
                class: None,
                layer: None,
                position: corner,
                properties: room.field_instances.clone(),
                outline: Outline::Area { shape, boxed: false },
            };
            found.add(draft, source)?;
        } else if let (None, Some(path)) = (&room.layer_instances, &room.external_rel_path) {
            let file = files.read(&source.beside(path)).and_then(|file| file.json::<RoomFile>());
            let file = file.map_err(|error| error.needed_by(&description, &source.path))?;
            room.layer_instances = Some(file.layer_instances);
        }
    }
    if wants_entities {
        entities::pick(&rooms, &defs, query, source, &mut found)?;
    }
    Ok(found)
}

fn chosen_rooms(source: &Source, query: &LevelQuery) -> Result<(Definitions, Vec<Room>)> {
    let Project { defs, mut worlds, world_layout, levels } = source.json()?;
    if worlds.is_empty() {
        worlds.push(World { identifier: "World".into(), world_layout, levels });
    }
    let mut rooms = laid_out(choose_world(worlds, query, source)?);
    narrow(&mut rooms, query, source).map(|()| (defs, rooms))
}

fn choose_world(mut worlds: Vec<World>, query: &LevelQuery, source: &Source) -> Result<World> {
    let names: Vec<_> = worlds.iter().map(|world| world.identifier.as_str()).collect();
    let index = match &query.world {
        Some(name) => (names.iter().position(|known| known == name))
            .ok_or_else(|| source.error(unknown("world", name, &names)))?,
        None if names.len() == 1 => 0,
        None => {
            let names = listed(&names);
            let message = format!("there are several worlds; set `world` to one of {names}");
            let choices = worlds.into_iter().map(|world| world.identifier);
            return Err(source.error(message).among_worlds(choices));
        }
    };
    Ok(worlds.swap_remove(index))
}

/// The levels at their positions. A linear layout stores none, so its levels are put end to end.
fn laid_out(World { world_layout, mut levels, .. }: World) -> Vec<Room> {
    let along = match world_layout {
        Some(Layout::LinearHorizontal) => DVec2::X,
        Some(Layout::LinearVertical) => DVec2::Y,
        Some(Layout::Free | Layout::GridVania) | None => return levels,
    };
    let mut next = DVec2::ZERO;
    for room in &mut levels {
        (room.world_x, room.world_y) = next.into();
        next += along * room.size();
    }
    levels
}

/// Names two levels that lie over one another at different depths, if there are any.
fn overlap(rooms: &[Room]) -> Option<String> {
    /// A tall column of levels would otherwise take the square of their number.
    const MOST_PAIRS: usize = 5_000_000;

    let mut from_left: Vec<_> = rooms.iter().collect();
    from_left.sort_by(|a, b| a.world_x.total_cmp(&b.world_x));
    let pairs = from_left.iter().enumerate().flat_map(|(index, a)| {
        let beside = from_left[index + 1..].iter().take_while(|b| b.world_x < a.world_x + a.px_wid);
        beside.map(move |b| (a, b))
    });
    let (a, b) = pairs.take(MOST_PAIRS).find(|(a, b)| {
        a.world_depth != b.world_depth
            && a.world_y < b.world_y + b.px_hei
            && b.world_y < a.world_y + a.px_hei
    })?;
    Some(format!(
        "the levels {:?} (depth {}) and {:?} (depth {}) overlap; set `depth` to read one depth",
        a.identifier, a.world_depth, b.identifier, b.world_depth
    ))
}

fn narrow(rooms: &mut Vec<Room>, query: &LevelQuery, source: &Source) -> Result<()> {
    if let Some(depth) = query.depth {
        let mut depths: Vec<_> = rooms.iter().map(|room| room.world_depth).collect();
        depths.sort_unstable();
        depths.dedup();
        if !depths.contains(&depth) {
            return Err(source.error(format!("no level is at depth {depth}; there are {depths:?}")));
        }
        rooms.retain(|room| room.world_depth == depth);
    }
    if let Some(name) = &query.level {
        let names: Vec<_> = rooms.iter().map(|room| room.identifier.as_str()).collect();
        if !names.contains(&name.as_str()) {
            return Err(source.error(unknown("level", name, &names)));
        }
        rooms.retain(|room| room.identifier == *name);
    }
    Ok(())
}
