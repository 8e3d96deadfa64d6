use std::path::PathBuf;

/// What to take from a level file.
///
/// An empty query takes every object of a Tiled map, every map of a Tiled world, and every level of
/// an LDtk project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LevelQuery {
    pub(super) layer: Option<String>,
    pub(super) entity: Option<String>,
    pub(super) world: Option<String>,
    pub(super) level: Option<String>,
    pub(super) depth: Option<i32>,
    pub(super) project: Option<PathBuf>,
}

impl LevelQuery {
    /// The empty query.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the objects or entities of the layers with this name. In Tiled it may also be a group,
    /// or a path such as `cameras/rooms`.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Takes the LDtk entities with this identifier, or the Tiled objects of this class.
    pub fn entity(self, name: impl Into<String>) -> Self {
        Self { entity: Some(name.into()), ..self }
    }

    /// Reads this world of an LDtk project. A project with several needs it.
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: Some(name.into()), ..self }
    }

    /// Reads only this level of an LDtk world, or the map of a Tiled world whose file has this
    /// name and any extension. It keeps its position in the world.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads only the LDtk levels at this world depth.
    pub fn depth(self, depth: i32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// The same maps or levels, with no choice among their objects. Queries that agree on this have
    /// the same [`Art`](crate::Art), so a tool can use it to load each level's art once.
    ///
    /// ```
    /// # use rig_formats::LevelQuery;
    /// let cave = LevelQuery::new().level("Cave");
    /// assert_eq!(cave.clone().layer("zones").without_objects(), cave);
    /// ```
    pub fn without_objects(self) -> Self {
        Self { layer: None, entity: None, project: None, ..self }
    }

    /// Takes class defaults and enums from this `.tiled-project` file, which no map names itself.
    pub fn project(self, path: impl Into<PathBuf>) -> Self {
        Self { project: Some(path.into()), ..self }
    }
}
