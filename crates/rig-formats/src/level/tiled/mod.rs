//! Tiled maps, after <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>.

mod art;
mod chunk;
mod element;
mod grid;
mod layers;
mod library;
mod map;
mod model;
mod object;
mod project;
mod world;
mod xml;

use super::{
    LevelQuery, Result,
    files::{Files, Source},
    findings::Findings,
};
pub(super) use art::{draw, draw_world};
use map::Reader;
use project::Project;

pub(super) fn read(source: &Source, query: &LevelQuery, files: &mut Files) -> Result<Findings> {
    read_with(source, query, files, |reader| {
        if query.world.is_some() || query.level.is_some() || query.depth.is_some() {
            return Err(
                source.error("`world`, `level` and `depth` are for LDtk; this is a Tiled map")
            );
        }
        reader.map(source, None)
    })
}

pub(super) fn read_world(
    source: &Source,
    query: &LevelQuery,
    files: &mut Files,
) -> Result<Findings> {
    if query.world.is_some() || query.depth.is_some() {
        return Err(source.error("`world` and `depth` are for LDtk; this is a Tiled world"));
    }
    let members = world::members(source, query.level.as_deref(), files)?;
    read_with(source, query, files, |reader| {
        if members.is_empty() {
            reader.found.warnings.insert(source.error("the world has no maps").to_string());
        }
        members.iter().try_for_each(|member| {
            let map = reader.library.files.read(&member.path);
            let map = map.map_err(|error| error.needed_by("the maps", &source.path))?;
            reader.map(&map, Some(member))
        })
    })
}

/// Lets `read_maps` give a reader its maps, and checks the query against them all.
fn read_with(
    source: &Source,
    query: &LevelQuery,
    files: &mut Files,
    read_maps: impl FnOnce(&mut Reader) -> Result<()>,
) -> Result<Findings> {
    let project = query.project.as_ref().map(|path| Project::read(path, files)).transpose()?;
    let may_overlook = project.is_none() && files.is_on_disk();
    let project = project.unwrap_or_default();
    let mut reader = Reader::new(query, &project, files);
    read_maps(&mut reader)?;
    let mut found = reader.finish(source)?;
    if may_overlook && let Some(warning) = Project::overlooked(&source.path, &found.classes()) {
        found.advice.push(source.error(warning).to_string());
    }
    Ok(found)
}
