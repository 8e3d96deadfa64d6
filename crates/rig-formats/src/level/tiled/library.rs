//! The templates and tilesets of a map, each read once and only when an object needs it.

use std::{collections::HashMap, path::PathBuf, rc::Rc};

use rig_core::glam::DVec2;

use super::{
    model::{Corner, Object, Template, Tileset},
    object::{Drawing, Figure, TileFigure},
    project::Project,
    xml::Root,
};
use crate::level::{
    Result,
    files::{Files, Source},
};

/// The high bits of a tile's id say how it is flipped, which does not move its box.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;
/// Tiled's own templates never refer to another, so a chain this long is taken to be a circle.
const LONGEST_CHAIN: usize = 16;

pub(super) struct Library<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    project: &'a Project,
    templates: HashMap<PathBuf, Result<Drawing>>,
    tilesets: HashMap<PathBuf, Tileset>,
    chain: usize,
}

impl<'a, 'f> Library<'a, 'f> {
    pub(super) fn new(files: &'a mut Files<'f>, project: &'a Project) -> Self {
        Self { files, project, templates: HashMap::new(), tilesets: HashMap::new(), chain: 0 }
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
        let points = |all: &[Corner]| all.iter().map(|it| DVec2::new(it.x, it.y)).collect();
        let figure = if let Some(gid) = object.gid.filter(|gid| *gid != 0) {
            Figure::Tile(Rc::new(self.tile(gid & TILE_BITS, tilesets, source)?))
        } else if let Some(corners) = &object.polygon {
            Figure::Polygon(points(corners))
        } else if object.ellipse {
            Figure::Ellipse
        } else if object.capsule {
            Figure::Capsule
        } else if let Some(corners) = &object.polyline {
            Figure::Line(points(corners))
        } else if object.point || object.text.is_some() {
            Figure::Mark
        } else {
            base.figure
        };
        let class = [&object.class, &object.kind].into_iter().flatten().find(|c| !c.is_empty());
        let (width, height) = (object.width, object.height);
        Ok(Drawing {
            name: object.name.clone().unwrap_or(base.name),
            class: class.cloned().unwrap_or(base.class),
            properties: self.project.properties(&object.properties, source)?.or(&base.properties),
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

    /// The tile with the id `gid`. A tileset that cannot be read counts as one with no settings.
    fn tile(&mut self, gid: u32, tilesets: &[Tileset], user: &Source) -> Result<TileFigure> {
        let none = Tileset::default();
        let holder = tilesets.iter().filter(|set| set.firstgid <= gid).max_by_key(|s| s.firstgid);
        let holder = holder.unwrap_or(&none);
        let set = match &holder.source {
            Some(relative) => {
                self.tilesets.entry(user.beside(relative)).or_insert_with_key(|path| {
                    let set = self.files.read(path).and_then(|set| Tileset::parse(&set));
                    set.unwrap_or_else(|it| Tileset {
                        fault: Some(it.to_string()),
                        ..Tileset::default()
                    })
                })
            }
            None => holder,
        };
        let tile = set.tiles.get(&(gid - holder.firstgid));
        let class = tile.and_then(|tile| tile.class.as_ref().or(tile.kind.as_ref()));
        let texts =
            [holder.source.as_ref(), set.objectalignment.as_ref(), set.fault.as_ref(), class];
        user.spend(tilesets.len() + texts.into_iter().flatten().map(String::len).sum::<usize>())?;
        Ok(TileFigure {
            class: class.cloned().unwrap_or_default(),
            properties: self.project.properties(tile.map_or(&[], |it| &it.properties), user)?,
            size: [set.tilewidth, set.tileheight],
            pivot: set.pivot(),
            fault: set.fault.clone(),
        })
    }
}
