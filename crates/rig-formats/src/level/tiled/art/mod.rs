//! Drawing a map's tile layers and image layers, as Tiled places them.

mod model;
mod tiles;

use std::path::Path;

use rig_core::glam::{BVec2, DVec2};

use super::{
    grid::{Grid, outermost},
    model::{Chunk, Layer, Map, Object},
    world,
    xml::Root,
};
use crate::level::{
    ArtBuilder, LevelQuery, Result,
    art::{Paint, Placing, STAND_IN, colour},
    files::{Files, Source},
};
use model::{LayerLook, MapLook};
use tiles::Tiles;

pub(in crate::level) fn draw_world(
    source: &Source,
    query: &LevelQuery,
    files: &mut Files,
    art: &mut ArtBuilder,
) -> Result<()> {
    for member in world::members(source, query.level.as_deref(), files)? {
        draw(&files.read(&member.path)?, member.origin, files, art)?;
    }
    Ok(())
}

/// Draws a map whose own origin is at `origin`.
pub(in crate::level) fn draw(
    source: &Source,
    origin: DVec2,
    files: &mut Files,
    art: &mut ArtBuilder,
) -> Result<()> {
    let (map, look) = (Map::parse(source)?, MapLook::parse(source)?);
    let grid = Grid::of(&map, source)?;
    let mut blocks = Vec::new();
    match map.infinite {
        true => chunk_corners(&map.layers, &mut blocks),
        false => blocks = outermost(DVec2::ZERO, DVec2::new(map.width, map.height)),
    }
    let extent = grid.around(&blocks, origin).map(|shape| shape.bounds());
    let extent = extent.map_or([origin; 2], |it| [it.min, it.max].map(|at| at.as_dvec2()));
    if let Some(paint) = look.backgroundcolor.as_deref().and_then(colour) {
        art.draw(&Placing::at(extent[0]), (DVec2::ZERO, extent[1] - extent[0]), paint, source)?;
    }
    let pivot = origin + DVec2::new(look.parallaxoriginx, look.parallaxoriginy);
    let order = look.renderorder.filter(|_| grid.is_orthogonal()).unwrap_or_default();
    let order =
        DVec2::from(["left", "up"].map(|back| if order.contains(back) { -1.0 } else { 1.0 }));
    let tiles = Tiles::new(source, look.tilesets);
    let mut painter = Painter {
        source,
        grid,
        is_infinite: map.infinite,
        order,
        extent,
        pivot,
        tiles,
        files,
        art,
    };
    painter.layers(map.layers, look.layers, Placing::at(origin), "")
}

fn chunk_corners(layers: &[Layer], corners: &mut Vec<DVec2>) {
    for layer in layers {
        for Chunk { x, y, width, height, .. } in &layer.chunks {
            corners.extend(outermost(DVec2::new(*x, *y), DVec2::new(*width, *height)));
        }
        chunk_corners(&layer.layers, corners);
    }
}

struct Painter<'a, 'f, 'b> {
    source: &'a Source,
    grid: Grid,
    is_infinite: bool,
    /// The way in which later tiles lie, and cover earlier ones that are larger than their cells.
    order: DVec2,
    /// The map's least corner and its greatest.
    extent: [DVec2; 2],
    /// With the view's centre here, parallax moves nothing.
    pivot: DVec2,
    tiles: Tiles<'a>,
    files: &'a mut Files<'f>,
    art: &'a mut ArtBuilder<'b>,
}

impl Painter<'_, '_, '_> {
    /// The `group`'s origin is before any parallax.
    fn layers(
        &mut self,
        layers: Vec<Layer>,
        looks: Vec<LayerLook>,
        group: Placing,
        path: &str,
    ) -> Result<()> {
        for (mut layer, look) in layers.into_iter().zip(looks) {
            let factor = DVec2::from([look.parallaxx, look.parallaxy].map(|it| it.unwrap_or(1.0)));
            let opacity = if look.visible == Some(false) { Some(0.0) } else { look.opacity };
            let own = Placing {
                origin: group.origin + DVec2::new(layer.offsetx, layer.offsety),
                follows: 1.0 - (1.0 - group.follows) * factor,
                opacity: group.opacity * opacity.unwrap_or(1.0),
                ..group
            };
            let mut placing = Placing { origin: own.origin - own.follows * self.pivot, ..own };
            if placing.follows != DVec2::ZERO || look.repeatx || look.repeaty {
                placing = placing.within(self.extent);
            }
            let name = format!("{path}{}", layer.name);
            self.source.spend(name.len())?;
            match layer.kind.as_str() {
                "group" => self.layers(layer.layers, look.layers, own, &(name + "/"))?,
                "imagelayer" => self.image(&look, &placing)?,
                "objectgroup" => {
                    let boxes = layer.objects.iter().filter(|_| self.grid.is_orthogonal());
                    self.art.add_solids(
                        &name,
                        &placing,
                        boxes.filter_map(upright_box),
                        self.source,
                    )?
                }
                _ => {
                    if !self.is_infinite {
                        let LayerLook { width, height, data, .. } = look;
                        layer.chunks.push(Chunk { x: 0.0, y: 0.0, width, height, data });
                    }
                    self.tile_layer(&layer, &name, &placing)?;
                }
            }
        }
        Ok(())
    }

    fn tile_layer(&mut self, layer: &Layer, name: &str, placing: &Placing) -> Result<()> {
        let (source, mut cells) = (self.source, Vec::new());
        for chunk in layer.chunks.iter().filter(|chunk| chunk.width * chunk.height > 0.0) {
            match chunk.cells(layer.compression.as_deref(), source)? {
                Some(filled) => cells.extend(filled),
                None => self.art.note(source.error(format!(
                    "the tiles of layer {name:?} cannot be read; Rig draws CSV, Base64, zlib and \
                     gzip layers of up to 1,048,576 cells"
                ))),
            }
            self.art.check_room_for(cells.len(), source)?;
        }
        let mut cells: Vec<_> =
            cells.into_iter().map(|(at, gid)| (self.grid.tile(at), gid)).collect();
        let rank = |((corner, _), _): &((DVec2, DVec2), u32)| *corner * self.order;
        cells.sort_by(|a, b| rank(a).y.total_cmp(&rank(b).y).then(rank(a).x.total_cmp(&rank(b).x)));
        for &((corner, cell), gid) in cells.iter().filter(|_| placing.opacity > 0.0) {
            let (place, paint) = match self.tiles.get(gid, self.files, self.art) {
                Some(tile) => (tile.place(corner, cell), tile.paint),
                None => ((corner, cell), Paint::Colour(STAND_IN)),
            };
            self.art.draw(placing, place, paint, source)?;
        }
        let boxes = cells.iter().filter(|_| self.grid.is_orthogonal());
        self.art.add_solids(name, placing, boxes.map(|(place, _)| *place), source)
    }

    fn image(&mut self, look: &LayerLook, placing: &Placing) -> Result<()> {
        let path = look.image.as_deref().filter(|path| Path::new(path).file_name().is_some());
        let path = path.filter(|_| placing.opacity > 0.0).map(|path| self.source.beside(path));
        let Some((image, whole)) = path.and_then(|path| self.art.image(path)) else {
            return Ok(());
        };
        // One that repeats must cover the map from wherever in it the view is.
        let (size, repeats) = (whole.as_dvec2(), BVec2::new(look.repeatx, look.repeaty));
        let shifts = self.extent.map(|center| placing.origin + placing.follows * center);
        let first = ((self.extent[0] - shifts[0].max(shifts[1])) / size).floor();
        let count = ((self.extent[1] - shifts[0].min(shifts[1])) / size).ceil() - first;
        let corner = DVec2::select(repeats, first * size, DVec2::ZERO);
        let span = DVec2::select(repeats, count.max(DVec2::ONE) * size, size);
        self.art.draw(placing, (corner, span), Paint::Repeated(image), self.source)
    }
}

/// The corner and the size of an object that is a plain rectangle.
fn upright_box(object: &Object) -> Option<(DVec2, DVec2)> {
    let is_plain = !(object.ellipse || object.capsule || object.text.is_some())
        && object.gid.is_none()
        && object.rotation.is_none_or(|angle| angle == 0.0);
    let size = DVec2::new(object.width?, object.height?);
    is_plain.then_some((DVec2::new(object.x, object.y), size))
}
