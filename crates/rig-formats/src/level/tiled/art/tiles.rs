//! Which part of which image a tile's id stands for.

use std::{collections::HashMap, path::Path};

use rig_core::{Rect, glam::DVec2};

use super::{
    super::{library::TILE_BITS, xml::Root},
    model::TilesetLook,
};
use crate::level::{
    art::{Builder, Paint},
    files::{Files, Source},
};

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) paint: Paint,
    pub(super) size: DVec2,
    pub(super) offset: DVec2,
}

/// The tilesets of one map. Each file and image is opened only once a tile needs it.
pub(super) struct Tiles<'a> {
    map: &'a Source,
    /// Each with the folder that its images are found from, once it has been read.
    sets: Vec<(TilesetLook, Option<Box<Path>>)>,
    known: HashMap<u32, Option<Tile>>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(map: &'a Source, sets: Vec<TilesetLook>) -> Self {
        Self { map, sets: sets.into_iter().map(|set| (set, None)).collect(), known: HashMap::new() }
    }

    /// There is none if its image cannot be shown. The id's three highest bits are its flips.
    pub(super) fn get(&mut self, gid: u32, files: &mut Files, art: &mut Builder) -> Option<Tile> {
        if let Some(known) = self.known.get(&gid) {
            return *known;
        }
        let flips = [29, 31, 30].map(|bit| gid >> bit & 1 == 1);
        let tile = self.find(gid & TILE_BITS, files, art).map(|(image, part, offset)| {
            let size = part.size().as_dvec2();
            let size = if flips[0] { DVec2::new(size.y, size.x) } else { size };
            Tile { paint: Paint::Image { image, part, flips }, size, offset }
        });
        *self.known.entry(gid).or_insert(tile)
    }

    fn find(
        &mut self,
        gid: u32,
        files: &mut Files,
        art: &mut Builder,
    ) -> Option<(usize, Rect, DVec2)> {
        let holders = self.sets.iter_mut().filter(|(set, _)| set.firstgid <= gid);
        let (set, folder) = holders.max_by_key(|(set, _)| set.firstgid)?;
        let folder = folder.get_or_insert_with(|| {
            let Some(path) = set.source.as_deref().map(|path| self.map.beside(path)) else {
                return self.map.beside("").into();
            };
            match files.read(&path).and_then(|file| TilesetLook::parse(&file)) {
                Ok(read) => *set = TilesetLook { firstgid: set.firstgid, ..read },
                Err(error) => art.note(format!("{error}, so its tiles are drawn grey")),
            }
            path.with_file_name("").into()
        });
        let (id, offset) = (gid - set.firstgid, DVec2::new(set.tileoffset.x, set.tileoffset.y));
        let (image, corner, size) = if let Some(path) = &set.image {
            let (image, whole) = art.image(folder.join(path))?;
            let size = DVec2::new(set.tilewidth, set.tileheight);
            let step = size + set.spacing;
            let columns = ((f64::from(whole.x) - set.margin + set.spacing) / step.x).floor();
            let cell = DVec2::new(f64::from(id) % columns, (f64::from(id) / columns).floor());
            (image, cell * step + set.margin, size)
        } else {
            let tile = set.tiles.iter().find(|tile| tile.id == id)?;
            let (image, whole) = art.image(folder.join(tile.image.as_ref()?))?;
            let size =
                [tile.width.unwrap_or(whole.x.into()), tile.height.unwrap_or(whole.y.into())];
            (image, DVec2::new(tile.x, tile.y), size.into())
        };
        let part = Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() };
        (part.size().is_finite() && part.size().min_element() > 0.0)
            .then_some((image, part, offset))
    }
}
