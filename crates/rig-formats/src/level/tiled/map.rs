//! The bounds and the chosen objects of one map, or of each map of a world.

use std::collections::BTreeSet;

use rig_core::glam::DVec2;

use super::{
    grid::{Grid, outermost},
    layers::{self, LayerNames, Sheet},
    library::Library,
    model::{Map, Object},
    project::Project,
    world::Member,
    xml::Root,
};
use crate::level::{
    LevelQuery, PlaceShape, Result,
    error::unknown,
    files::{Files, Source},
    findings::{Draft, Findings, Outline},
};

pub(super) struct Reader<'a, 'f> {
    pub(super) library: Library<'a, 'f>,
    pub(super) found: Findings,
    query: &'a LevelQuery,
    project: &'a Project,
    layers: LayerNames,
    classes: BTreeSet<String>,
}

/// The map that is being read.
struct OpenMap<'a> {
    source: &'a Source,
    map: &'a Map,
    grid: Grid,
    sheets: Vec<Sheet<'a>>,
    origin: DVec2,
}

impl OpenMap<'_> {
    fn position(&self, object: &Object, sheet: &Sheet) -> DVec2 {
        self.origin + sheet.offset + self.grid.on_screen(DVec2::new(object.x, object.y))
    }
}

impl<'a, 'f> Reader<'a, 'f> {
    pub(super) fn new(
        query: &'a LevelQuery,
        project: &'a Project,
        files: &'a mut Files<'f>,
    ) -> Self {
        let (found, layers, classes) = Default::default();
        Self { library: Library::new(files, project), found, query, project, layers, classes }
    }

    /// Reads a map, which may be a `member` of a world.
    pub(super) fn map(&mut self, source: &Source, member: Option<&Member>) -> Result<()> {
        let map = &Map::parse(source)?;
        let sheets =
            layers::sheets(&map.layers, self.query.layer.as_deref(), self.project, source)?;
        self.layers.note(&sheets);
        let origin = member.map_or(DVec2::ZERO, |member| member.origin);
        let open = OpenMap { source, map, grid: Grid::of(map, source)?, sheets, origin };
        let extent = self.measure(&open)?;
        extent.iter().try_for_each(|extent| self.found.cover(extent, "the map", source))?;
        match member {
            Some(member) if self.query.layer.is_none() && self.query.entity.is_none() => {
                self.add_room(&open, member, extent)
            }
            _ => self.pick(&open, member.map(|it| format!("{}/", it.name)).unwrap_or_default()),
        }
    }

    /// Refuses a layer or a class that no map had.
    pub(super) fn finish(self, source: &Source) -> Result<Findings> {
        self.query.layer.iter().try_for_each(|wanted| self.layers.check(wanted, source))?;
        match &self.query.entity {
            Some(class) if !self.classes.contains(class) => {
                let known = self.classes.iter().map(String::as_str).filter(|it| !it.is_empty());
                let mut message = unknown("object class", class, &known.collect::<Vec<_>>());
                // The class may be that of a tile in a tileset that is lost.
                message.extend(self.found.warnings.first().map(|warning| format!(" ({warning})")));
                Err(source.error(message))
            }
            _ => Ok(self.found),
        }
    }

    /// Finds the map's extent, which no query changes.
    fn measure(&mut self, open: &OpenMap) -> Result<Option<PlaceShape>> {
        let OpenMap { source, map, grid, origin, .. } = open;
        if !map.infinite {
            let whole = outermost(DVec2::ZERO, DVec2::new(map.width, map.height));
            return Ok(grid.around(&whole, *origin));
        }
        let mut all = Findings::default();
        let mut cover =
            |shape: Option<_>| shape.map_or(Ok(()), |it| all.cover(&it, "the map", source));
        for sheet in &open.sheets {
            for chunk in &sheet.layer.chunks {
                let tiles = chunk.tiles(sheet.layer.compression.as_deref(), source)?;
                cover(grid.around(&tiles, origin + sheet.offset))?;
            }
            for object in &sheet.layer.objects {
                // A lost template is an error only if its object is picked.
                if let Ok(drawing) = self.library.draw(object, &map.tilesets, source) {
                    cover(drawing.shape(open.position(object, sheet), grid))?;
                }
                // But the limit is an error anywhere.
                source.spend(0)?;
            }
        }
        Ok(all.bounds.map(PlaceShape::Rect))
    }

    fn add_room(
        &mut self,
        open: &OpenMap,
        member: &Member,
        extent: Option<PlaceShape>,
    ) -> Result<()> {
        let OpenMap { source, map, origin, .. } = open;
        let class = map.class.clone().filter(|class| !class.is_empty());
        let defaults =
            self.project.defaults(class.as_deref().unwrap_or_default(), "map", source)?;
        let draft = Draft {
            name: member.name.clone(),
            id: format!("{},{}", origin.x, origin.y),
            description: format!("map {:?}", member.name),
            class,
            layer: None,
            position: *origin,
            properties: self.project.properties(&map.properties, source)?.or(&defaults),
            outline: match extent {
                Some(shape) => Outline::Area { shape, boxed: false },
                None => Outline::Points(vec![origin.as_vec2()]),
            },
        };
        self.found.add(draft, source)
    }

    /// The `prefix` tells this map's layers and ids from those of the others in its world.
    fn pick(&mut self, open: &OpenMap, prefix: String) -> Result<()> {
        let OpenMap { source, map, grid, .. } = open;
        for sheet in open.sheets.iter().filter(|sheet| sheet.is_picked) {
            for (index, object) in sheet.layer.objects.iter().enumerate() {
                // Objects had no ids before Tiled 0.11.
                let id = object.id.map_or(index + 1, |id| id as usize);
                let description =
                    format!("object {id} in layer {:?}", prefix.clone() + &sheet.path);
                source.spend(sheet.path.len() + sheet.properties.bytes())?;
                let drawing = (self.library.draw(object, &map.tilesets, source))
                    .map_err(|error| error.needed_by(&description, &source.path))?;
                let class = drawing.class().to_owned();
                let is_wanted = self.query.entity.as_ref().is_none_or(|wanted| *wanted == class);
                if is_wanted || class.is_empty() {
                    self.found.warnings.extend(drawing.warning());
                }
                self.classes.insert(class.clone());
                if !is_wanted {
                    continue;
                }
                // Whatever was set anywhere, even on a layer, outranks a default.
                let set = drawing.properties();
                let defaults = self.project.defaults(&class, "object", source)?.without(&set);
                let position = open.position(object, sheet);
                let draft = Draft {
                    outline: drawing.outline(position, grid),
                    name: match drawing.name.as_str() {
                        "" => format!("{prefix}{}#{id}", sheet.layer.name),
                        _ => drawing.name,
                    },
                    id: format!("{prefix}{id}"),
                    description,
                    class: Some(class).filter(|class| !class.is_empty()),
                    layer: Some(sheet.layer.name.clone()),
                    position,
                    properties: set.over(&sheet.properties.over(&defaults)),
                };
                self.found.add(draft, source)?;
            }
        }
        Ok(())
    }
}
