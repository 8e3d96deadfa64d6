use rig_core::Vec2;

use super::Properties;

/// Anything that a query picks, with an area or without: a Tiled object or a map of a world, or an
/// LDtk entity or level. Positions are in the editor's pixels with y down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelObject {
    /// That of its [`Place`](super::Place). One with no area may share its name with others.
    pub name: String,
    /// Its Tiled class or its LDtk entity identifier.
    pub class: Option<String>,
    /// The name of its layer. A whole map or level has none.
    pub layer: Option<String>,
    /// Its origin in Tiled, its pivot in LDtk, or the corner of a whole map or level.
    pub position: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    /// Its index in [`Level::places`](super::Level::places), if it has an area.
    pub place: Option<usize>,
    /// If it has no area: the corners of its line, or else its position alone.
    pub points: Vec<Vec2>,
}
