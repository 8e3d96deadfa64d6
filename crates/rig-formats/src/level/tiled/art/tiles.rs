//! Which part of which image a tile's id stands for.

use std::{collections::HashMap, path::Path};

use rig_core::{Rect, glam::DVec2};

use super::{
    super::{library::TILE_BITS, xml::Root},
    model::TilesetLook,
};
use crate::level::{
    ArtBuilder,
    art::Paint,
    files::{Files, Source, within},
};

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) paint: Paint,
    size: DVec2,
    offset: DVec2,
    fills_its_cell: bool,
    keeps_its_shape: bool,
}

impl Tile {
    /// Its corner and its size, in a cell that has those.
    pub(super) fn place(&self, corner: DVec2, cell: DVec2) -> (DVec2, DVec2) {
        let (within, size) = match (self.fills_its_cell, self.keeps_its_shape) {
            (false, _) => (DVec2::Y * (cell.y - self.size.y), self.size),
            (true, false) => (DVec2::ZERO, cell),
            (true, true) => {
                let size = self.size * (cell / self.size).min_element();
                ((cell - size) / 2.0, size)
            }
        };
        (corner + within + self.offset, size)
    }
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
    pub(super) fn get(
        &mut self,
        gid: u32,
        files: &mut Files,
        art: &mut ArtBuilder,
    ) -> Option<Tile> {
        if let Some(known) = self.known.get(&gid) {
            return *known;
        }
        let tile = self.find(gid, files, art);
        *self.known.entry(gid).or_insert(tile)
    }

    fn find(&mut self, gid: u32, files: &mut Files, art: &mut ArtBuilder) -> Option<Tile> {
        let (flips, gid) = ([29, 31, 30].map(|bit| gid >> bit & 1 == 1), gid & TILE_BITS);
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
        let own = set.tiles.iter().find(|tile| tile.id == id).filter(|_| set.image.is_none());
        let Some(path) = set.image.as_ref().or_else(|| own?.image.as_ref()) else {
            // A tileset that could not be read has had its note.
            if set.source.is_none() {
                art.note(self.map.error("some tiles have no image file, so they are drawn grey"));
            }
            return None;
        };
        let path = within(folder, path);
        let (image, whole) = art.image(path.clone())?;
        let (corner, size) = if let Some(own) = own {
            let size = [own.width.unwrap_or(whole.x.into()), own.height.unwrap_or(whole.y.into())];
            (DVec2::new(own.x, own.y), size.into())
        } else {
            let size = DVec2::new(set.tilewidth, set.tileheight);
            let step = size + set.spacing;
            let columns = ((f64::from(whole.x) - set.margin + set.spacing) / step.x).floor();
            let cell = DVec2::new(f64::from(id) % columns, (f64::from(id) / columns).floor());
            (cell * step + set.margin, size)
        };
        let part = Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() };
        if !(part.min.cmplt(part.max) & part.max.cmple(whole)).all() {
            art.note(format!(
                "{}: some tiles lie outside the image, so they are drawn grey",
                path.display()
            ));
            return None;
        }
        Some(Tile {
            paint: Paint::Image { image, part, flips },
            size: if flips[0] { DVec2::new(size.y, size.x) } else { size },
            offset,
            fills_its_cell: set.tilerendersize.as_deref() == Some("grid"),
            keeps_its_shape: set.fillmode.as_deref() == Some("preserve-aspect-fit"),
        })
    }
}
