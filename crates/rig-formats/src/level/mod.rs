//! Areas drawn in a level editor: Tiled maps and worlds, and LDtk projects.

mod art;
mod art_builder;
mod error;
mod files;
mod findings;
mod ldtk;
mod object;
mod outline;
mod place;
mod properties;
mod query;
mod tiled;

use std::{
    io,
    path::{Path, PathBuf},
};

use rig_core::Rect;
use serde::{Deserialize, de::IgnoredAny};

pub use art::{Art, Paint, Plane, Solids, Sprite};
pub use art_builder::ArtBuilder;
pub use error::LevelError;
use files::{Files, Source};
use findings::Findings;
pub use object::LevelObject;
pub use place::{Place, PlaceShape};
pub use properties::{Properties, Property};
pub use query::LevelQuery;

type Result<T> = std::result::Result<T, LevelError>;

/// The bounds and the places of a Tiled map or world or an LDtk project, in the editor's pixels with
/// y down.
///
/// ```no_run
/// use rig_formats::{Level, LevelQuery};
///
/// let level = Level::load("level0.tmx", &LevelQuery::new().layer("camera_zones"))?;
/// for place in level.places() {
///     println!("{}: {:?}, shot {:?}", place.name, place.shape, place.properties.get("shot"));
/// }
/// # Ok::<(), rig_formats::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    bounds: Option<Rect>,
    places: Vec<Place>,
    objects: Vec<LevelObject>,
    skipped: Vec<String>,
    warnings: Vec<String>,
    /// How many of the first warnings are about the files themselves.
    file_warnings: usize,
    is_ldtk: bool,
    files: Vec<PathBuf>,
}

impl Level {
    /// Reads what `query` picks from the file at `path`. The file's contents decide its format.
    pub fn load(path: impl AsRef<Path>, query: &LevelQuery) -> Result<Self> {
        Self::read(path.as_ref(), query, Files::default())
    }

    /// As [`Self::load`], for files that are not on disk: `fetch` gives the contents of each.
    pub fn load_from(
        path: impl AsRef<Path>,
        query: &LevelQuery,
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::read(path.as_ref(), query, Files::fetched_by(&mut fetch))
    }

    /// As [`Self::load`], with `read` to open each file on disk, for a caller that keeps track of
    /// them. Unlike [`Self::load_from`], it can look through folders for a world's `patterns`.
    /// A pipe, or a file that is over the size limit, is refused before `read` is called.
    pub fn load_through(
        path: impl AsRef<Path>,
        query: &LevelQuery,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::read(path.as_ref(), query, Files::read_by(&mut read))
    }

    fn read(path: &Path, query: &LevelQuery, mut files: Files) -> Result<Self> {
        match read(path, query, &mut files) {
            Ok(found) => Ok(found.into_level(files.into_paths())),
            Err(error) => Err(error.after_reading(files.into_paths())),
        }
    }

    /// The extent of the map, or of the chosen LDtk levels. An empty one has none.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The areas that the query picked, in the file's order.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// All that the query picked, points and lines too, in the file's order.
    pub fn objects(&self) -> &[LevelObject] {
        &self.objects
    }

    /// What was read but looks wrong, a line each, such as stacked levels that overlap.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The [warnings](Self::warnings) about the files themselves, without those that ask for an
    /// option such as `depth`. They are for a tool that does not know the game's query.
    pub fn file_warnings(&self) -> &[String] {
        &self.warnings[..self.file_warnings]
    }

    /// Whether it is from LDtk, where a name cannot hold a dot.
    pub fn is_ldtk(&self) -> bool {
        self.is_ldtk
    }

    /// Descriptions of the objects that the query picked but that have no area, such as points.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// Every file that was read or looked for, the given one first: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

/// The keys that tell the editors' JSON files apart.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled map or an LDtk project")]
struct Marks {
    layers: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    property_types: Option<IgnoredAny>,
    #[serde(rename = "type")]
    kind: Option<serde_json::Value>,
}

enum Format {
    TiledMap,
    TiledWorld,
    Ldtk,
}

impl Format {
    fn of(source: &Source) -> Result<Self> {
        const NEITHER: &str =
            "this is neither a Tiled map (.tmx, .tmj, .json), a Tiled world nor an LDtk project";
        if source.is_xml() {
            return Ok(Self::TiledMap);
        }
        if !source.is_json() {
            let start = error::opening(&source.text);
            return Err(
                source.error(format!("{NEITHER}: it starts with `{start}`, not `<` or `{{`"))
            );
        }
        let marks: Marks = source.json()?;
        if marks.levels.or(marks.worlds).is_some() {
            Ok(Self::Ldtk)
        } else if marks.layers.is_some() {
            Ok(Self::TiledMap)
        } else if marks.maps.or(marks.patterns).is_some()
            || marks.kind.is_some_and(|it| it == "world")
        {
            Ok(Self::TiledWorld)
        } else if marks.property_types.is_some() {
            Err(source
                .error("this is a Tiled project; give one of its maps, and this as `project`"))
        } else if marks.layer_instances.is_some() {
            Err(source
                .error("this is one level of an LDtk project; give the .ldtk file and `level`"))
        } else {
            Err(source.error(NEITHER))
        }
    }
}

fn read(path: &Path, query: &LevelQuery, files: &mut Files) -> Result<Findings> {
    let source = files.read(path)?;
    match Format::of(&source)? {
        Format::TiledMap => tiled::read(&source, query, files),
        Format::TiledWorld => tiled::read_world(&source, query, files),
        Format::Ldtk => ldtk::read(&source, query, files),
    }
}
