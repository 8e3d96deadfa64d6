//! What a level looks like, and what in it can be stood on.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use rig_core::{Rect, Vec2, glam::DVec2};

use super::{
    Format, LevelQuery, Result,
    files::{Files, Source},
    ldtk, tiled,
};

/// The most sprites and solid boxes that a level may have together.
const MOST_PARTS: usize = 4_000_000;

/// A tile whose image cannot be shown is this grey, so that the level's shape still is.
pub(super) const STAND_IN: [u8; 4] = [0x50, 0x5a, 0x6e, 0x48];

/// The tiles, images and colours of a Tiled map or world or an LDtk project, in the editor's pixels
/// with y down.
///
/// Reading it never fails: whatever cannot be read is left out, and [`Self::notes`] says so.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Art {
    /// From back to front.
    pub planes: Vec<Plane>,
    /// Each layer that could be walls, seen or not.
    pub solids: Vec<Solids>,
    /// What was left out and why, a line each.
    pub notes: Vec<String>,
    /// Every file that was read or looked for, but for the images.
    pub files: Vec<PathBuf>,
}

/// Layers that scroll together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// It is drawn moved by this share of the view's centre. Without parallax that is 0.
    pub follows: Vec2,
    /// It is drawn only inside this, which stands still. So one map's sky does not cover the next map.
    pub window: Rect,
    /// From back to front.
    pub sprites: Vec<Sprite>,
}

/// A tile, an image or a block of colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it covers.
    pub place: Rect,
    /// What it shows.
    pub paint: Paint,
    /// From 0 to 1, with that of its layer.
    pub opacity: f32,
}

/// What a [`Sprite`] shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Red, green, blue and opacity.
    Colour([u8; 4]),
    /// The image of this number, at its own size and over again, from the sprite's least corner.
    Repeated(usize),
    /// A part of an image.
    Image {
        /// The number that the image was given as it was opened.
        image: usize,
        /// In the image's pixels.
        part: Rect,
        /// Whether its x and y are swapped, then whether it is mirrored along x, then along y.
        flips: [bool; 3],
    },
}

/// The cells or rectangles of one layer, or of one value of an IntGrid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solids {
    /// The layer's, with a value's after a slash: `Collisions/dirt`.
    pub name: String,
    /// They may overlap.
    pub boxes: Vec<Rect>,
}

/// The number that an image goes by and its size, or why it cannot be shown.
type Opened = std::result::Result<(usize, Vec2), String>;

impl Art {
    /// Reads the maps or levels that `query` picks from the file at `path`.
    ///
    /// `open` is asked once for each image. It gives a number for it and its size, or else says
    /// why it cannot be shown.
    pub fn load(
        path: impl AsRef<Path>,
        query: &LevelQuery,
        mut open: impl FnMut(&Path) -> Opened,
    ) -> Self {
        Self::read(path.as_ref(), query, Files::default(), &mut open)
    }

    /// As [`Self::load`], for files that are not on disk: `fetch` gives the contents of each.
    pub fn load_from(
        path: impl AsRef<Path>,
        query: &LevelQuery,
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
        mut open: impl FnMut(&Path) -> Opened,
    ) -> Self {
        Self::read(path.as_ref(), query, Files::fetched_by(&mut fetch), &mut open)
    }

    fn read(
        path: &Path,
        query: &LevelQuery,
        mut files: Files,
        open: &mut dyn FnMut(&Path) -> Opened,
    ) -> Self {
        let mut builder = Builder { art: Self::default(), open, images: HashMap::new(), parts: 0 };
        let outcome = files.read(path).and_then(|source| match Format::of(&source)? {
            Format::Ldtk => ldtk::draw(&source, query, &mut files, &mut builder),
            Format::TiledMap => tiled::draw(&source, DVec2::ZERO, &mut files, &mut builder),
            Format::TiledWorld => tiled::draw_world(&source, query, &mut files, &mut builder),
        });
        outcome.unwrap_or_else(|error| builder.note(error));
        Self { files: files.into_paths(), ..builder.art }
    }
}

impl Plane {
    /// One that is all of an image of this `size`.
    pub fn of_image(image: usize, size: Vec2) -> Self {
        let place = Rect { min: Vec2::ZERO, max: size };
        let paint = Paint::Image { image, part: place, flips: [false; 3] };
        Self {
            follows: Vec2::ZERO,
            window: Rect::EVERYWHERE,
            sprites: vec![Sprite { place, paint, opacity: 1.0 }],
        }
    }
}

/// Where a layer is drawn, and how.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// Where its own origin is while the view's centre is at the world's.
    pub(super) origin: DVec2,
    pub(super) scale: f64,
    pub(super) follows: DVec2,
    pub(super) opacity: f64,
    pub(super) window: Rect,
}

impl Placing {
    pub(super) fn at(origin: DVec2) -> Self {
        Self { origin, scale: 1.0, follows: DVec2::ZERO, opacity: 1.0, window: Rect::EVERYWHERE }
    }

    /// Seen only within its map's corners, if it has any.
    pub(super) fn within(self, [min, max]: [DVec2; 2]) -> Self {
        let window = Rect { min: min.as_vec2(), max: max.as_vec2() };
        if min.cmplt(max).all() { Self { window, ..self } } else { self }
    }

    pub(super) fn rect(&self, corner: DVec2, size: DVec2) -> Rect {
        let min = self.origin + corner * self.scale;
        Rect { min: min.as_vec2(), max: (min + size * self.scale).as_vec2() }
    }
}

pub(super) struct Builder<'a> {
    art: Art,
    open: &'a mut dyn FnMut(&Path) -> Opened,
    images: HashMap<PathBuf, Option<(usize, Vec2)>>,
    parts: usize,
}

impl Builder<'_> {
    pub(super) fn note(&mut self, note: impl ToString) {
        let note = note.to_string();
        if !self.art.notes.contains(&note) {
            self.art.notes.push(note);
        }
    }

    /// The number and the size of an image, if it can be shown.
    pub(super) fn image(&mut self, path: PathBuf) -> Option<(usize, Vec2)> {
        *self.images.entry(path).or_insert_with_key(|path| {
            let opened = (self.open)(path);
            opened.map_err(|why| self.art.notes.push(format!("{}: {why}", path.display()))).ok()
        })
    }

    /// Draws a box of a layer, by its corner and its size, over all that came before.
    pub(super) fn draw(
        &mut self,
        placing: &Placing,
        (corner, size): (DVec2, DVec2),
        paint: Paint,
        source: &Source,
    ) -> Result<()> {
        let (place, follows) = (placing.rect(corner, size), placing.follows.as_vec2());
        if self.admits(place, source)? && placing.opacity > 0.0 {
            let sprite = Sprite { place, paint, opacity: placing.opacity.min(1.0) as f32 };
            let window = placing.window;
            match self
                .art
                .planes
                .last_mut()
                .filter(|it| (it.follows, it.window) == (follows, window))
            {
                Some(plane) => plane.sprites.push(sprite),
                None => self.art.planes.push(Plane { follows, window, sprites: vec![sprite] }),
            }
        }
        Ok(())
    }

    /// Adds to the solids of this name, unless parallax keeps their layer from standing still.
    pub(super) fn add_solids(
        &mut self,
        name: &str,
        placing: &Placing,
        boxes: impl IntoIterator<Item = (DVec2, DVec2)>,
        source: &Source,
    ) -> Result<()> {
        let mut all = Vec::new();
        for (corner, size) in boxes.into_iter().filter(|_| placing.follows == DVec2::ZERO) {
            let place = placing.rect(corner, size);
            all.extend(self.admits(place, source)?.then_some(place));
        }
        match self.art.solids.iter_mut().find(|known| known.name == name) {
            Some(known) => known.boxes.append(&mut all),
            None if all.is_empty() => {}
            None => self.art.solids.push(Solids { name: name.into(), boxes: all }),
        }
        Ok(())
    }

    pub(super) fn check_room_for(&self, parts: usize, source: &Source) -> Result<()> {
        match self.parts + parts {
            ..=MOST_PARTS => Ok(()),
            _ => Err(source.error("the level has too many tiles, so only some are drawn")),
        }
    }

    /// Counts one more part, and says whether it has an area that can be worked with.
    fn admits(&mut self, place: Rect, source: &Source) -> Result<bool> {
        self.check_room_for(1, source)?;
        self.parts += 1;
        let is_near = |corner: Vec2| corner.abs().cmplt(Vec2::splat(1e9)).all();
        Ok(is_near(place.min) && is_near(place.max) && place.size().min_element() > 0.0)
    }
}

/// From `#RRGGBB` or `#AARRGGBB`.
pub(super) fn colour(text: &str) -> Option<Paint> {
    let digits = text.trim_start_matches('#');
    let [opacity, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Paint::Colour([red, green, blue, if digits.len() > 6 { opacity } else { 255 }]))
}
