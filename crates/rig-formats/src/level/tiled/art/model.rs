//! The parts of Tiled's files that only drawing needs. They are read apart from the rest, so that
//! a policy neither waits for them nor fails on them.

use serde::Deserialize;

use super::super::{
    element::Element,
    model::Cells,
    xml::{Root, cells, is_layer},
};
use crate::level::Result;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct MapLook {
    pub(super) backgroundcolor: Option<String>,
    pub(super) renderorder: Option<String>,
    pub(super) parallaxoriginx: f64,
    pub(super) parallaxoriginy: f64,
    pub(super) tilesets: Vec<TilesetLook>,
    pub(super) layers: Vec<LayerLook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LayerLook {
    pub(super) visible: Option<bool>,
    pub(super) opacity: Option<f64>,
    pub(super) parallaxx: Option<f64>,
    pub(super) parallaxy: Option<f64>,
    pub(super) image: Option<String>,
    pub(super) repeatx: bool,
    pub(super) repeaty: bool,
    /// In tiles.
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) data: Option<Cells>,
    pub(super) layers: Vec<LayerLook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TilesetLook {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) image: Option<String>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) margin: f64,
    pub(super) spacing: f64,
    pub(super) tilerendersize: Option<String>,
    pub(super) fillmode: Option<String>,
    pub(super) tileoffset: Offset,
    #[serde(deserialize_with = "listed")]
    pub(super) tiles: Vec<TileLook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Offset {
    pub(super) x: f64,
    pub(super) y: f64,
}

/// A tile of a collection has an image of its own, or a part of one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TileLook {
    pub(super) id: u32,
    pub(super) image: Option<String>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
}

/// Before Tiled 1.2 they were by id, and those are not drawn.
fn listed<'de, D: serde::Deserializer<'de>>(
    json: D,
) -> std::result::Result<Vec<TileLook>, D::Error> {
    Ok(Vec::deserialize(serde_json::Value::deserialize(json)?).unwrap_or_default())
}

fn image(owner: Element) -> Option<String> {
    owner.first("image")?.text("source")
}

fn or_zero(owner: Element, name: &str) -> Result<f64> {
    Ok(owner.number(name)?.unwrap_or(0.0))
}

fn flag(owner: Element, name: &str) -> Option<bool> {
    owner.node.attribute(name).map(|text| !matches!(text, "0" | "false"))
}

impl Root for MapLook {
    const TAG: &str = "map";

    fn from_xml(map: Element) -> Result<Self> {
        Ok(Self {
            backgroundcolor: map.text("backgroundcolor"),
            renderorder: map.text("renderorder"),
            parallaxoriginx: or_zero(map, "parallaxoriginx")?,
            parallaxoriginy: or_zero(map, "parallaxoriginy")?,
            tilesets: map.all("tileset").map(TilesetLook::from_xml).collect::<Result<_>>()?,
            layers: layers(map)?,
        })
    }
}

fn layers(parent: Element) -> Result<Vec<LayerLook>> {
    parent.check_depth()?;
    let layer = |layer: Element| {
        Ok(LayerLook {
            visible: flag(layer, "visible"),
            opacity: layer.number("opacity")?,
            parallaxx: layer.number("parallaxx")?,
            parallaxy: layer.number("parallaxy")?,
            image: image(layer),
            repeatx: flag(layer, "repeatx") == Some(true),
            repeaty: flag(layer, "repeaty") == Some(true),
            width: or_zero(layer, "width")?,
            height: or_zero(layer, "height")?,
            data: layer.first("data").and_then(|data| cells(data, data)),
            layers: layers(layer)?,
        })
    };
    parent.children().filter(is_layer).map(layer).collect()
}

impl Root for TilesetLook {
    const TAG: &str = "tileset";

    fn from_xml(set: Element) -> Result<Self> {
        let tile = |tile: Element| {
            Ok(TileLook {
                id: tile.whole("id")?.unwrap_or(0),
                image: image(tile),
                x: or_zero(tile, "x")?,
                y: or_zero(tile, "y")?,
                width: tile.number("width")?,
                height: tile.number("height")?,
            })
        };
        let offset = |it| Ok(Offset { x: or_zero(it, "x")?, y: or_zero(it, "y")? });
        Ok(Self {
            firstgid: set.whole("firstgid")?.unwrap_or(1),
            source: set.text("source"),
            image: image(set),
            tilewidth: or_zero(set, "tilewidth")?,
            tileheight: or_zero(set, "tileheight")?,
            margin: or_zero(set, "margin")?,
            spacing: or_zero(set, "spacing")?,
            tilerendersize: set.text("tilerendersize"),
            fillmode: set.text("fillmode"),
            tileoffset: set.first("tileoffset").map(offset).transpose()?.unwrap_or_default(),
            tiles: set.all("tile").map(tile).collect::<Result<_>>()?,
        })
    }
}
