//! The parts of Tiled's files that matter here, named as in its JSON format. XML is read into them.

use std::collections::HashMap;

use rig_core::glam::DVec2;
use serde::{Deserialize, Deserializer, de::Error, de::IgnoredAny};
use serde_json::Value;

#[derive(Deserialize)]
pub(super) struct Map {
    pub(super) class: Option<String>,
    #[serde(default, deserialize_with = "properties")]
    pub(super) properties: Vec<Written>,
    pub(super) orientation: Option<String>,
    #[serde(default)]
    pub(super) infinite: bool,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) hexsidelength: Option<f64>,
    pub(super) staggeraxis: Option<String>,
    pub(super) staggerindex: Option<String>,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) class: Option<String>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Written>,
    pub(super) compression: Option<String>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

/// A block of an infinite map, in tiles.
#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) data: Option<Cells>,
}

/// The tile in each cell, row by row. 0 is none.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Cells {
    Ids(Vec<u32>),
    Base64(String),
    Other(IgnoredAny),
}

/// A custom property as a file has it, without what the project adds.
#[derive(Deserialize)]
pub(super) struct Written {
    pub(super) name: String,
    #[serde(default)]
    pub(super) value: Value,
    /// The name of its class or enum.
    #[serde(alias = "propertyType")]
    pub(super) propertytype: Option<String>,
}

/// What is `None` here comes from the template, if there is one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: Option<u32>,
    pub(super) name: Option<String>,
    /// Tiled 1.9 wrote `class`. Every other version writes `type`.
    pub(super) class: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) template: Option<String>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) polygon: Option<Vec<Corner>>,
    pub(super) polyline: Option<Vec<Corner>>,
    pub(super) text: Option<IgnoredAny>,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Written>,
}

#[derive(Deserialize)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

/// A tileset, or a reference to the file that holds one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) objectalignment: Option<String>,
    pub(super) tilewidth: Option<f64>,
    pub(super) tileheight: Option<f64>,
    #[serde(deserialize_with = "tiles")]
    pub(super) tiles: HashMap<u32, Tile>,
    /// Why some or all of it could not be read.
    #[serde(skip)]
    pub(super) fault: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    pub(super) class: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Written>,
}

impl Tileset {
    /// Where in its box a tile object has its origin, if it says.
    pub(super) fn pivot(&self) -> Option<DVec2> {
        Some(DVec2::from(match self.objectalignment.as_deref() {
            Some("topleft") => (0.0, 0.0),
            Some("top") => (0.5, 0.0),
            Some("topright") => (1.0, 0.0),
            Some("left") => (0.0, 0.5),
            Some("center") => (0.5, 0.5),
            Some("right") => (1.0, 0.5),
            Some("bottom") => (0.5, 1.0),
            Some("bottomright") => (1.0, 1.0),
            Some("bottomleft") => (0.0, 1.0),
            _ => return None,
        }))
    }
}

fn tiles<'de, D: Deserializer<'de>>(json: D) -> Result<HashMap<u32, Tile>, D::Error> {
    let tiles = match Value::deserialize(json)? {
        Value::Array(list) => {
            list.into_iter().map(|it| Tile::deserialize(it).map(|it| (it.id, it))).collect()
        }
        // The form before Tiled 1.2.
        by_id @ Value::Object(_) => HashMap::deserialize(by_id),
        _ => Ok(HashMap::new()),
    };
    tiles.map_err(D::Error::custom)
}

fn properties<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Written>, D::Error> {
    let untyped = |(name, value)| Written { name, value, propertytype: None };
    match Value::deserialize(json)? {
        // The form before Tiled 1.2.
        Value::Object(map) => Ok(map.into_iter().map(untyped).collect()),
        Value::Null => Ok(Vec::new()),
        list => Vec::deserialize(list).map_err(|_| {
            D::Error::custom("`properties` must list objects with a name and a value")
        }),
    }
}
