//! Tiled's XML files: maps (.tmx), templates (.tx) and tilesets (.tsx).

use roxmltree::{Document, ParsingOptions};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::{
    element::{Element, finite},
    model::{Cells, Chunk, Corner, Layer, Map, Object, Template, Tile, Tileset, Written},
};
use crate::level::{Result, files::Source};

/// What a Tiled file may hold, as XML or as JSON.
pub(super) trait Root: DeserializeOwned {
    const TAG: &str;

    fn from_xml(root: Element) -> Result<Self>;

    fn parse(source: &Source) -> Result<Self> {
        if !source.is_xml() {
            return source.json();
        }
        // Early versions of Tiled wrote a DOCTYPE, but never an entity, which can expand vastly.
        if source.text.contains("<!ENTITY") {
            return Err(source.error("XML entities cannot be declared; save the file from Tiled"));
        }
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&source.text, options)
            .map_err(|error| source.error(format!("cannot read the XML: {error}")))?;
        let root = Element { node: document.root_element(), source };
        if root.tag() != Self::TAG {
            let (tag, found) = (Self::TAG, root.tag());
            return Err(root.error(format!("expected a Tiled <{tag}>, but this is a <{found}>")));
        }
        Self::from_xml(root)
    }
}

impl Root for Map {
    const TAG: &str = "map";

    fn from_xml(map: Element) -> Result<Self> {
        Ok(Self {
            class: map.text("class"),
            // Only a world uses them, so a fault in one does not stop the map from loading.
            properties: written(map).flatten().collect(),
            orientation: map.text("orientation"),
            infinite: matches!(map.node.attribute("infinite"), Some("1" | "true")),
            width: map.required("width")?,
            height: map.required("height")?,
            tilewidth: map.required("tilewidth")?,
            tileheight: map.required("tileheight")?,
            hexsidelength: map.number("hexsidelength")?,
            staggeraxis: map.text("staggeraxis"),
            staggerindex: map.text("staggerindex"),
            tilesets: map.all("tileset").map(Tileset::from_xml).collect::<Result<_>>()?,
            layers: layers(map)?,
        })
    }
}

impl Root for Template {
    const TAG: &str = "template";

    fn from_xml(template: Element) -> Result<Self> {
        let missing = || template.error("the template has no <object>".into());
        Ok(Self {
            tileset: template.first("tileset").map(Tileset::from_xml).transpose()?,
            object: object(template.first("object").ok_or_else(missing)?)?,
        })
    }
}

impl Root for Tileset {
    const TAG: &str = "tileset";

    fn from_xml(tileset: Element) -> Result<Self> {
        // Most tiles are never objects, so a fault in one does not stop the map from loading.
        let tiles = tileset.all("tile").map(|it| tile(it).map(|tile| (tile.id, tile)));
        let tiles: Result<_> = tiles.collect();
        Ok(Self {
            fault: tiles.as_ref().err().map(ToString::to_string),
            tiles: tiles.unwrap_or_default(),
            firstgid: tileset.whole("firstgid")?.unwrap_or(1),
            source: tileset.text("source"),
            objectalignment: tileset.text("objectalignment"),
            tilewidth: tileset.number("tilewidth")?,
            tileheight: tileset.number("tileheight")?,
        })
    }
}

fn tile(tile: Element) -> Result<Tile> {
    Ok(Tile {
        id: tile.whole("id")?.unwrap_or(0),
        class: tile.text("class"),
        kind: tile.text("type"),
        properties: properties(tile)?,
    })
}

fn layers(parent: Element) -> Result<Vec<Layer>> {
    parent.check_depth()?;
    parent.children().filter(is_layer).map(layer).collect()
}

pub(super) fn is_layer(element: &Element) -> bool {
    ["layer", "objectgroup", "imagelayer", "group"].contains(&element.tag())
}

fn layer(layer: Element) -> Result<Layer> {
    let chunks =
        layer.all("data").flat_map(|data| data.all("chunk").map(move |it| chunk(it, data)));
    Ok(Layer {
        kind: layer.tag().into(),
        name: layer.text("name").unwrap_or_default(),
        class: layer.text("class"),
        offsetx: layer.number("offsetx")?.unwrap_or(0.0),
        offsety: layer.number("offsety")?.unwrap_or(0.0),
        properties: properties(layer)?,
        compression: layer.first("data").and_then(|data| data.text("compression")),
        chunks: chunks.collect::<Result<_>>()?,
        objects: layer.all("object").map(object).collect::<Result<_>>()?,
        layers: layers(layer)?,
    })
}

fn chunk(chunk: Element, data: Element) -> Result<Chunk> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| chunk.required(name));
    Ok(Chunk { x: x?, y: y?, width: width?, height: height?, data: cells(chunk, data) })
}

/// What `holder` has, which is a chunk or else the layer's `data` itself.
pub(super) fn cells(holder: Element, data: Element) -> Option<Cells> {
    let text = holder.node.text().unwrap_or_default();
    let ids = |ids: Option<Vec<u32>>| ids.map(Cells::Ids);
    match data.node.attribute("encoding") {
        Some("base64") => Some(Cells::Base64(text.into())),
        Some(_) => ids(text.split(',').map(|id| id.trim().parse().ok()).collect()),
        None => ids(holder
            .all("tile")
            .map(|it| it.node.attribute("gid").unwrap_or("0").parse().ok())
            .collect()),
    }
}

fn object(object: Element) -> Result<Object> {
    Ok(Object {
        id: object.whole("id")?,
        name: object.text("name"),
        class: object.text("class"),
        kind: object.text("type"),
        x: object.number("x")?.unwrap_or(0.0),
        y: object.number("y")?.unwrap_or(0.0),
        width: object.number("width")?,
        height: object.number("height")?,
        rotation: object.number("rotation")?,
        gid: object.whole("gid")?,
        template: object.text("template"),
        ellipse: object.first("ellipse").is_some(),
        capsule: object.first("capsule").is_some(),
        point: object.first("point").is_some(),
        polygon: object.first("polygon").map(corners).transpose()?,
        polyline: object.first("polyline").map(corners).transpose()?,
        text: object.first("text").map(|_| IgnoredAny),
        properties: properties(object)?,
    })
}

fn corners(polygon: Element) -> Result<Vec<Corner>> {
    let corner = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Corner { x: finite(x)?, y: finite(y)? })
    };
    let pairs = polygon.node.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(|pair| corner(pair).ok_or_else(|| polygon.expected("points", "x,y", pair))).collect()
}

fn properties(owner: Element) -> Result<Vec<Written>> {
    written(owner).collect()
}

fn written(owner: Element) -> impl Iterator<Item = Result<Written>> {
    owner.all("properties").flat_map(|list| list.all("property")).map(|property| {
        let (name, propertytype) = (property.text("name"), property.text("propertytype"));
        Ok(Written { name: name.unwrap_or_default(), value: value(property)?, propertytype })
    })
}

/// As the JSON format wraps it.
fn item(item: Element) -> Result<Value> {
    let mut wrapped =
        json!({ "type": item.text("type"), "propertytype": item.text("propertytype") });
    wrapped["value"] = value(item)?;
    Ok(wrapped)
}

fn value(property: Element) -> Result<Value> {
    property.check_depth()?;
    // A string of several lines is the element's text.
    let text = property.node.attribute("value").or(property.node.text()).unwrap_or_default();
    let name = property.node.attribute("name").unwrap_or("value");
    Ok(match property.node.attribute("type") {
        Some("class") => properties(property)?.into_iter().map(|it| (it.name, it.value)).collect(),
        Some("list") => Value::Array(property.all("item").map(item).collect::<Result<_>>()?),
        Some("int" | "float" | "object") => {
            finite(text).ok_or_else(|| property.expected(name, "a number", text))?.into()
        }
        Some("bool") => match text {
            "true" | "1" => true.into(),
            "false" | "0" => false.into(),
            _ => return Err(property.expected(name, "true or false", text)),
        },
        _ => text.into(),
    })
}
