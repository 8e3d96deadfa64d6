//! Drawing a project's levels: their backgrounds, tiles and IntGrids.

use std::collections::HashMap;

use rig_core::{Rect, Vec2, glam::DVec2};
use serde::Deserialize;

use super::{chosen_rooms, model::Room};
use crate::level::{
    ArtBuilder, LevelQuery, Result,
    art::{Paint, Placing, STAND_IN, colour},
    files::{Files, Source},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProjectLook {
    defs: Definitions,
    worlds: Vec<WorldLook>,
    levels: Vec<RoomLook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldLook {
    identifier: String,
    levels: Vec<RoomLook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    /// The front one first.
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<GridValue>,
    parallax_factor_x: f64,
    parallax_factor_y: f64,
    parallax_scaling: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GridValue {
    value: u32,
    identifier: Option<String>,
    color: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    tile_grid_size: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RoomLook {
    identifier: String,
    #[serde(rename = "__bgColor")]
    colour: String,
    bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    background: Option<Background>,
    layer_instances: Option<Vec<LayerLook>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Background {
    crop_rect: [f32; 4],
    scale: [f64; 2],
    top_left_px: [f64; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerLook {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__gridSize")]
    grid: f64,
    #[serde(rename = "__opacity")]
    opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    image: Option<String>,
    visible: Option<bool>,
    int_grid_csv: Vec<u32>,
    auto_layer_tiles: Vec<Tile>,
    grid_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    px: [f64; 2],
    src: [f32; 2],
    /// Its lowest bit mirrors it along x, and the next along y.
    #[serde(default)]
    f: u8,
    a: Option<f64>,
}

pub(in crate::level) fn draw(
    source: &Source,
    query: &LevelQuery,
    files: &mut Files,
    art: &mut ArtBuilder,
) -> Result<()> {
    let (_, rooms) = chosen_rooms(source, query)?;
    let ProjectLook { defs, worlds, levels } = source.json()?;
    let is_chosen = |it: &WorldLook| query.world.as_ref().is_none_or(|name| *name == it.identifier);
    let looks = worlds.into_iter().find(is_chosen).map_or(levels, |world| world.levels);
    let mut looks: HashMap<_, _> =
        looks.into_iter().map(|it| (it.identifier.clone(), it)).collect();

    let mut layers = HashMap::<_, Vec<_>>::new();
    for room in &rooms {
        let mut look = looks.remove(&room.identifier).unwrap_or_default();
        background(room, &look, source, art)?;
        if let (None, Some(path)) = (&look.layer_instances, &room.external_rel_path) {
            match files.read(&source.beside(path)).and_then(|file| file.json()) {
                Ok(whole) => look = whole,
                Err(error) => art.note(error),
            }
        }
        for layer in look.layer_instances.into_iter().flatten() {
            layers.entry(layer.identifier.clone()).or_default().push((room, layer));
        }
    }
    // Each layer is drawn in every level before the next, so that they make few planes.
    for definition in defs.layers.iter().rev() {
        for (room, layer) in layers.remove(&definition.identifier).into_iter().flatten() {
            let tileset = defs.tilesets.iter().find(|set| Some(set.uid) == layer.tileset);
            let side = tileset.map_or(layer.grid as f32, |set| set.tile_grid_size);
            draw_layer(
                (&layer, definition),
                &placing(room, &layer, definition),
                side,
                source,
                art,
            )?;
        }
    }
    Ok(())
}

fn background(room: &Room, look: &RoomLook, source: &Source, art: &mut ArtBuilder) -> Result<()> {
    let placing = Placing::at(room.corner());
    if let Some(paint) = colour(&look.colour) {
        art.draw(&placing, (DVec2::ZERO, room.size()), paint, source)?;
    }
    if let Some((path, placed)) = look.bg_rel_path.as_ref().zip(look.background.as_ref())
        && let Some((image, _)) = art.image(source.beside(path))
    {
        let [x, y, width, height] = placed.crop_rect;
        let part = Rect::new(x..x + width, y..y + height);
        let place = (placed.top_left_px.into(), part.size().as_dvec2() * DVec2::from(placed.scale));
        art.draw(&placing, place, Paint::Image { image, part, flips: [false; 3] }, source)?;
    }
    Ok(())
}

/// As the editor shows it: a layer that parallax scales is in place with the view at the level's
/// corner, and any other with the view at its middle.
fn placing(room: &Room, layer: &LayerLook, definition: &LayerDefinition) -> Placing {
    let follows = DVec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
    let (scale, pivot) = match definition.parallax_scaling {
        true => ((1.0 - follows.x).max(0.01), room.corner()),
        false => (1.0, room.corner() + room.size() / 2.0),
    };
    let origin = room.corner() + DVec2::new(layer.offset_x, layer.offset_y) - follows * pivot;
    let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
    let placing = Placing { scale, follows, opacity, ..Placing::at(origin) };
    if follows == DVec2::ZERO {
        placing
    } else {
        placing.within([room.corner(), room.corner() + room.size()])
    }
}

/// Its tiles are this many pixels a `side`.
fn draw_layer(
    (layer, definition): (&LayerLook, &LayerDefinition),
    placing: &Placing,
    side: f32,
    source: &Source,
    art: &mut ArtBuilder,
) -> Result<()> {
    let tiles = || layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
    let path = layer.image.as_ref().filter(|_| placing.opacity > 0.0 && tiles().next().is_some());
    let image = path.and_then(|path| art.image(source.beside(path)));
    let has_grid = !layer.int_grid_csv.is_empty();
    let place = |tile: &Tile| (tile.px.into(), DVec2::splat(side.into()));
    for tile in tiles().filter(|_| image.is_some() || !has_grid) {
        let (corner, flips) = (Vec2::from(tile.src), [false, tile.f & 1 != 0, tile.f & 2 != 0]);
        let part = Rect { min: corner, max: corner + side };
        let paint =
            image.map_or(Paint::Colour(STAND_IN), |(image, _)| Paint::Image { image, part, flips });
        let faded = Placing { opacity: placing.opacity * tile.a.unwrap_or(1.0), ..*placing };
        art.draw(&faded, place(tile), paint, source)?;
    }
    art.add_solids(&layer.identifier, placing, layer.grid_tiles.iter().map(place), source)?;

    let columns = layer.columns.max(1);
    for GridValue { value, identifier, color } in &definition.int_grid_values {
        source.spend(layer.int_grid_csv.len())?;
        let cells = layer.int_grid_csv.iter().enumerate().filter(|(_, it)| *it == value);
        let cells = cells.map(|(at, _)| DVec2::new((at % columns) as f64, (at / columns) as f64));
        let boxes = cells.map(|cell| (cell * layer.grid, DVec2::splat(layer.grid)));
        if let Some(paint) = colour(color).filter(|_| image.is_none()) {
            boxes.clone().try_for_each(|place| art.draw(placing, place, paint, source))?;
        }
        let name = identifier.clone().unwrap_or_else(|| value.to_string());
        art.add_solids(&format!("{}/{name}", layer.identifier), placing, boxes, source)?;
    }
    Ok(())
}
