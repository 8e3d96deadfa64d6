//! An object together with what its template and its tileset give it.

use std::{collections::HashMap, path::PathBuf, rc::Rc};

use rig_core::{Data, glam::DVec2};

use super::{
    model::{Object, Template, Tileset},
    xml::Root,
};
use crate::level::{
    PlaceShape, Result,
    files::{Files, Source},
    outline::Placement,
    properties::{bytes_of, over},
};

/// The high bits of a tile's id say how it is flipped, which does not move its box.
const TILE_BITS: u32 = 0x0fff_ffff;
/// Tiled's own templates never refer to another, so a chain this long is taken to be a circle.
const LONGEST_CHAIN: usize = 16;

/// Everything about an object but its position and id.
#[derive(Clone, Default)]
pub(super) struct Drawing {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Data,
    size: DVec2,
    rotation: f64,
    figure: Figure,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[DVec2]>),
    Tile(Rc<Tileset>),
    /// A point, a polyline or a text.
    Mark,
}

impl Drawing {
    /// About how much each object takes that has this as its template.
    fn bytes(&self) -> usize {
        let corners = if let Figure::Polygon(all) = &self.figure { size_of_val(&**all) } else { 0 };
        self.name.len() + self.class.len() + bytes_of(&self.properties) + corners
    }

    pub(super) fn is_polygon(&self) -> bool {
        matches!(self.figure, Figure::Polygon(_))
    }

    /// Its outline with its origin at `origin`. `cell` is the size of the map's tiles.
    pub(super) fn shape(&self, origin: DVec2, cell: DVec2) -> Option<PlaceShape> {
        let placement = Placement::at(origin).turned(self.rotation);
        match &self.figure {
            Figure::Rectangle => placement.rectangle(self.size),
            Figure::Ellipse => placement.ellipse(self.size),
            Figure::Capsule => placement.capsule(self.size),
            Figure::Polygon(corners) => placement.polygon(corners.iter().copied()),
            Figure::Tile(set) => {
                let (width, height) = (set.tilewidth, set.tileheight);
                let tile = DVec2::new(width.unwrap_or(cell.x), height.unwrap_or(cell.y));
                let size = if self.size == DVec2::ZERO { tile } else { self.size };
                placement.pivoted(set.pivot(), size).rectangle(size)
            }
            Figure::Mark => None,
        }
    }
}

/// The templates and tilesets of a map, each read once and only when an object needs it.
pub(super) struct Library<'a, 'f> {
    files: &'a mut Files<'f>,
    templates: HashMap<PathBuf, Result<Drawing>>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    chain: usize,
}

impl<'a, 'f> Library<'a, 'f> {
    pub(super) fn new(files: &'a mut Files<'f>) -> Self {
        Self { files, templates: HashMap::new(), tilesets: HashMap::new(), chain: 0 }
    }

    /// Completes `object`, which is written in `source` beside `tilesets`.
    pub(super) fn draw(
        &mut self,
        object: &Object,
        tilesets: &[Tileset],
        source: &Source,
    ) -> Result<Drawing> {
        let base = match &object.template {
            Some(path) => self.template(path, source)?,
            None => Drawing::default(),
        };
        source.spend(base.bytes())?;
        let figure = if let Some(gid) = object.gid.filter(|gid| *gid != 0) {
            Figure::Tile(self.tileset(gid & TILE_BITS, tilesets, source)?)
        } else if let Some(corners) = &object.polygon {
            Figure::Polygon(corners.iter().map(|corner| DVec2::new(corner.x, corner.y)).collect())
        } else if object.ellipse {
            Figure::Ellipse
        } else if object.capsule {
            Figure::Capsule
        } else if object.point || object.polyline.or(object.text).is_some() {
            Figure::Mark
        } else {
            base.figure
        };
        let class = [&object.class, &object.kind].into_iter().flatten().find(|c| !c.is_empty());
        let (width, height) = (object.width, object.height);
        Ok(Drawing {
            name: object.name.clone().unwrap_or(base.name),
            class: class.cloned().unwrap_or(base.class),
            properties: over(&base.properties, &object.properties),
            size: DVec2::new(width.unwrap_or(base.size.x), height.unwrap_or(base.size.y)),
            rotation: object.rotation.unwrap_or(base.rotation),
            figure,
        })
    }

    fn template(&mut self, relative: &str, user: &Source) -> Result<Drawing> {
        let path = user.beside(relative);
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        if self.chain == LONGEST_CHAIN {
            return Err(user.error("templates refer to one another in a circle"));
        }
        self.chain += 1;
        let drawing = self.files.read(&path).and_then(|source| {
            let template = Template::parse(&source)?;
            self.draw(&template.object, template.tileset.as_slice(), &source)
        });
        self.chain -= 1;
        self.templates.insert(path, drawing.clone());
        drawing
    }

    /// The tileset that holds `tile`. One that cannot be read counts as one with no settings.
    fn tileset(&mut self, tile: u32, tilesets: &[Tileset], user: &Source) -> Result<Rc<Tileset>> {
        let holder = tilesets.iter().filter(|set| set.firstgid <= tile).max_by_key(|s| s.firstgid);
        let texts =
            holder.into_iter().flat_map(|set| [&set.source, &set.objectalignment]).flatten();
        user.spend(tilesets.len() + texts.map(String::len).sum::<usize>())?;
        let Some(relative) = holder.and_then(|set| set.source.as_deref()) else {
            return Ok(Rc::new(holder.cloned().unwrap_or_default()));
        };
        let entry = self.tilesets.entry(user.beside(relative)).or_insert_with_key(|path| {
            Rc::new(self.files.read(path).and_then(|set| Tileset::parse(&set)).unwrap_or_default())
        });
        Ok(Rc::clone(entry))
    }
}
