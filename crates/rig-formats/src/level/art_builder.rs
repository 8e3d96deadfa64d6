//! Putting levels and images together into one [`Art`].

use std::{
    collections::HashMap,
    fmt, io,
    path::{Path, PathBuf},
};

use rig_core::{Rect, Vec2, glam::DVec2};

use super::{
    Art, Format, LevelQuery, Paint, Plane, Result, Solids, Sprite,
    art::Placing,
    files::{Files, Source},
    ldtk, tiled,
};

/// The most sprites and solid boxes that a level may have together.
const MOST_PARTS: usize = 4_000_000;

type Open<'a> = &'a mut dyn FnMut(&Path) -> std::result::Result<(usize, Vec2), String>;

/// Gathers the [`Art`] of any levels and images in one world, each in front of the last. Solids of
/// one name are merged, and a note is made once.
pub struct ArtBuilder<'a> {
    art: Art,
    open: Open<'a>,
    images: HashMap<PathBuf, Option<(usize, Vec2)>>,
    /// Of the level that is being read.
    parts: usize,
    scale: Vec2,
}

impl<'a> ArtBuilder<'a> {
    /// `open` is asked once for each image. It gives a number for it and its size, or else says
    /// why it cannot be shown.
    pub fn new(open: Open<'a>) -> Self {
        Self { art: Art::default(), open, images: HashMap::new(), parts: 0, scale: Vec2::ONE }
    }

    /// Adds the maps or levels that `query` picks from the file at `path`, at a [`Plane::scale`].
    pub fn add_level(&mut self, path: impl AsRef<Path>, query: &LevelQuery, scale: Vec2) {
        self.read(path.as_ref(), query, scale, Files::default());
    }

    /// As [`Self::add_level`], for files that are not on disk: `fetch` gives the contents of each.
    pub fn add_level_from(
        &mut self,
        path: impl AsRef<Path>,
        query: &LevelQuery,
        scale: Vec2,
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) {
        self.read(path.as_ref(), query, scale, Files::fetched_by(&mut fetch));
    }

    /// Adds one image, stretched between two points of the world.
    pub fn add_image(&mut self, path: impl AsRef<Path>, top_left: Vec2, bottom_right: Vec2) {
        let Some((image, size)) = self.image(path.as_ref().into()) else { return };
        let place = Rect { min: Vec2::ZERO, max: size };
        let paint = Paint::Image { image, part: place, flips: [false; 3] };
        self.art.planes.push(Plane {
            origin: top_left,
            scale: (bottom_right - top_left) / size,
            follows: Vec2::ZERO,
            window: Rect::EVERYWHERE,
            sprites: vec![Sprite { place, paint, opacity: 1.0 }],
        });
    }

    /// All that was added.
    pub fn finish(self) -> Art {
        self.art
    }

    fn read(&mut self, path: &Path, query: &LevelQuery, scale: Vec2, mut files: Files) {
        (self.parts, self.scale) = (0, scale);
        let outcome = files.read(path).and_then(|source| match Format::of(&source)? {
            Format::Ldtk => ldtk::draw(&source, query, &mut files, self),
            Format::TiledMap => tiled::draw(&source, DVec2::ZERO, &mut files, self),
            Format::TiledWorld => tiled::draw_world(&source, query, &mut files, self),
        });
        outcome.unwrap_or_else(|error| self.note(error));
        self.art.files.extend(files.into_paths());
    }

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
            let (origin, scale, window) = (Vec2::ZERO, self.scale, placing.window);
            let is_alike = |it: &&mut Plane| {
                (it.origin, it.scale, it.follows, it.window) == (origin, scale, follows, window)
            };
            match self.art.planes.last_mut().filter(is_alike) {
                Some(plane) => plane.sprites.push(sprite),
                None => {
                    let sprites = vec![sprite];
                    self.art.planes.push(Plane { origin, scale, follows, window, sprites });
                }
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
            let in_world = Rect::enclosing([place.min, place.max].map(|at| at * self.scale));
            all.extend(self.admits(place, source)?.then_some(in_world));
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

impl fmt::Debug for ArtBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArtBuilder").field("files", &self.art.files).finish_non_exhaustive()
    }
}
