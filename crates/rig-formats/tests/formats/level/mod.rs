mod art;
mod classes;
mod errors;
mod grids;
mod ldtk;
mod real;
mod tiled;
mod worlds;

use std::fs;

use rig_core::{Rect, Vec2};
use rig_formats::{Level, LevelError, LevelQuery, PlaceShape};

/// Writes `files` to a new folder and loads the first.
fn load(files: &[(&str, &str)], query: LevelQuery) -> Result<Level, LevelError> {
    Level::load(written(files).path().join(files[0].0), &query)
}

fn written(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn all() -> LevelQuery {
    LevelQuery::new()
}

/// A map of 320 by 160 pixels.
fn tmx(body: &str) -> String {
    format!(r#"<map width="20" height="10" tilewidth="16" tileheight="16">{body}</map>"#)
}

/// A map whose one layer, `zones`, holds `objects`.
fn zones(objects: &str) -> String {
    tmx(&format!(r#"<objectgroup name="zones">{objects}</objectgroup>"#))
}

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect { min: Vec2::new(left, top), max: Vec2::new(left + width, top + height) }
}

fn names(level: &Level) -> Vec<&str> {
    level.places().iter().map(|place| place.name.as_str()).collect()
}

fn rects(level: &Level) -> Vec<Rect> {
    let upright = |shape: &PlaceShape| match shape {
        PlaceShape::Rect(rect) => *rect,
        other => panic!("{other:?} is not a rectangle"),
    };
    level.places().iter().map(|place| upright(&place.shape)).collect()
}

fn file_names(paths: &[std::path::PathBuf]) -> Vec<&str> {
    paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect()
}
