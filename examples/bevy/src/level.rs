//! The walls and the things, from the same Tiled map as the camera's rooms.

use std::{io, path::Path};

use bevy::prelude::*;
use rig_bevy::PolicyFile;
use rig_formats::LevelQuery;

const MAP: &str = "level.tmx";

#[derive(Resource)]
pub(crate) struct Level {
    pub walls: Vec<Rect>,
    pub start: Rect,
    pub key: Rect,
    pub door: Rect,
}

#[derive(Resource)]
struct Map(Handle<PolicyFile>);

#[derive(Component)]
struct Scenery;

pub(crate) fn plugin(app: &mut App) {
    let map = Map(app.world().load_asset(MAP));
    app.insert_resource(map)
        .add_systems(PreUpdate, load.run_if(on_message::<AssetEvent<PolicyFile>>))
        .add_systems(Update, draw.run_if(resource_exists_and_changed::<Level>));
}

fn load(mut commands: Commands, map: Res<Map>, files: Res<Assets<PolicyFile>>) {
    match files.get(&map.0).map(|file| read(file.bytes())) {
        Some(Ok(level)) => commands.insert_resource(level),
        Some(Err(error)) => error!("{error}"),
        None => {}
    }
}

fn read(bytes: &[u8]) -> Result<Level, Box<dyn std::error::Error>> {
    let layer = |name| {
        let fetch = |path: &Path| match path == Path::new(MAP) {
            true => Ok(bytes.to_vec()),
            false => Err(io::ErrorKind::NotFound.into()),
        };
        rig_formats::Level::load_from(MAP, &LevelQuery::new().layer(name), fetch)
    };
    // Tiled's y points down, and Bevy's up.
    let area = |place: &rig_formats::Place| {
        let bounds = place.shape.bounds();
        Rect::new(bounds.min.x, -bounds.min.y, bounds.max.x, -bounds.max.y)
    };
    let things = layer("things")?;
    let thing = |name| {
        let place = things.places().iter().find(|place| place.name == name);
        place.map(area).ok_or(format!("{MAP} has no thing named {name}"))
    };
    let walls = layer("walls")?.places().iter().map(area).collect();
    Ok(Level { walls, start: thing("start")?, key: thing("key")?, door: thing("door")? })
}

pub(crate) fn block(area: Rect, color: Color, z: f32) -> impl Bundle {
    (Sprite::from_color(color, area.size()), Transform::from_translation(area.center().extend(z)))
}

fn draw(mut commands: Commands, level: Res<Level>, old: Query<Entity, With<Scenery>>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    for &wall in &level.walls {
        let moss = Rect { min: wall.min.with_y(wall.max.y - 6.0), ..wall };
        commands.spawn((Scenery, block(wall, Color::srgb(0.27, 0.29, 0.4), 0.0)));
        commands.spawn((Scenery, block(moss, Color::srgb(0.35, 0.62, 0.45), 0.1)));
    }
    // Something to see the camera's motion against.
    let all = level.walls.iter().fold(level.start, |all, wall| all.union(*wall));
    let cells = (all.size() / 96.0).ceil().as_uvec2();
    for (x, y) in (0..cells.x).flat_map(|x| (0..cells.y).map(move |y| (x, y))) {
        if (x + y) % 2 == 0 {
            let corner = all.min + UVec2::new(x, y).as_vec2() * 96.0;
            let tile = Rect::from_corners(corner, corner + 96.0);
            commands.spawn((Scenery, block(tile, Color::srgb(0.11, 0.135, 0.24), -2.0)));
        }
    }
}
