//! Tiled maps, after <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>.

mod element;
mod grid;
mod layers;
mod model;
mod object;
mod xml;

use std::collections::BTreeSet;

use rig_core::glam::DVec2;

use super::{
    LevelQuery, Place, PlaceShape, Result,
    error::unknown,
    files::{Files, Source},
    place::Findings,
    properties::{bytes_of, over},
};
use grid::Grid;
use layers::Sheet;
use model::{Chunk, Map, Object};
use object::Library;
use xml::Root;

pub(super) fn read(source: &Source, query: &LevelQuery, files: &mut Files) -> Result<Findings> {
    let map = Map::parse(source)?;
    if query.world.is_some() || query.level.is_some() || query.depth.is_some() {
        return Err(source.error("`world`, `level` and `depth` are for LDtk; this is a Tiled map"));
    }
    let sheets = layers::sheets(&map.layers, query.layer.as_deref(), source)?;
    let mut reader = Reader {
        source,
        map: &map,
        grid: Grid::of(&map, source)?,
        library: Library::new(files),
        found: Findings::default(),
    };
    reader.measure(&sheets)?;
    reader.pick(&sheets, query.entity.as_deref())?;
    Ok(reader.found)
}

struct Reader<'a, 'f> {
    source: &'a Source,
    map: &'a Map,
    grid: Grid,
    library: Library<'a, 'f>,
    found: Findings,
}

impl Reader<'_, '_> {
    /// Finds the bounds, which no query changes.
    fn measure(&mut self, sheets: &[Sheet]) -> Result<()> {
        let Self { source, map, grid, library, found } = self;
        let mut cover = |shape: Option<_>| match shape {
            Some(shape) => found.cover(&shape, "the map", source),
            None => Ok(()),
        };
        if !map.infinite {
            let whole = Chunk { x: 0.0, y: 0.0, width: map.width, height: map.height };
            return cover(grid.extent(&whole, DVec2::ZERO));
        }
        for sheet in sheets {
            for chunk in &sheet.layer.chunks {
                cover(grid.extent(chunk, sheet.offset))?;
            }
            for object in &sheet.layer.objects {
                // A lost template is an error only if its object is picked.
                if let Ok(drawing) = library.draw(object, &map.tilesets, source) {
                    cover(drawing.shape(origin(object, sheet), grid.cell))?;
                }
                // But the limit is an error anywhere.
                source.spend(0)?;
            }
        }
        Ok(())
    }

    fn pick(&mut self, sheets: &[Sheet], class: Option<&str>) -> Result<()> {
        let Self { source, map, grid, library, found } = self;
        let mut classes = BTreeSet::new();
        for sheet in sheets.iter().filter(|sheet| sheet.is_picked) {
            for (index, object) in sheet.layer.objects.iter().enumerate() {
                // Objects had no ids before Tiled 0.11.
                let id = object.id.map_or(index + 1, |id| id as usize).to_string();
                let description = format!("object {id} in layer {:?}", sheet.path);
                source.spend(sheet.path.len() + bytes_of(&sheet.properties))?;
                let drawing = (library.draw(object, &map.tilesets, source))
                    .map_err(|error| error.needed_by(&description, &source.path))?;
                classes.insert(drawing.class.clone());
                if class.is_some_and(|class| class != drawing.class) {
                    continue;
                }
                let Some(shape) = drawing.shape(origin(object, sheet), grid.cell) else {
                    found.skip(description, source)?;
                    continue;
                };
                let boxed = matches!(shape, PlaceShape::Polygon(_)) && !drawing.is_polygon();
                let own_name = Some(drawing.name).filter(|name| !name.is_empty());
                let place = Place {
                    name: own_name.unwrap_or_else(|| format!("{}#{id}", sheet.layer.name)),
                    shape,
                    boxed,
                    properties: over(&sheet.properties, &drawing.properties),
                    class: Some(drawing.class).filter(|class| !class.is_empty()),
                    description,
                };
                found.add(place, id, source)?;
            }
        }
        match class {
            Some(class) if !classes.contains(class) => {
                let known = classes.iter().map(String::as_str).filter(|class| !class.is_empty());
                Err(source.error(unknown("object class", class, &known.collect::<Vec<_>>())))
            }
            _ => Ok(()),
        }
    }
}

fn origin(object: &Object, sheet: &Sheet) -> DVec2 {
    sheet.offset + DVec2::new(object.x, object.y)
}
