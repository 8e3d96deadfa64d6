//! What a level looks like, and what in it can be stood on.

use std::path::{Path, PathBuf};

use rig_core::{Rect, Vec2, glam::DVec2};

use super::{ArtBuilder, LevelQuery};

/// A tile whose image cannot be shown is this grey, so that the level's shape still is. It shows on
/// both light and dark backgrounds.
pub(super) const STAND_IN: [u8; 4] = [0x98, 0x9e, 0xac, 0x70];

/// The tiles, images and colours of a Tiled map or world or an LDtk project.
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

/// Layers that scroll together. Its places are in the editor's pixels, with y down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// Where its pixel (0, 0) is in the world.
    pub origin: Vec2,
    /// The size of a pixel in the world. Its y is below 0 where the world's y is up.
    pub scale: Vec2,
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
#[non_exhaustive]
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
    /// In the world. They may overlap.
    pub boxes: Vec<Rect>,
}

impl Art {
    /// Reads the maps or levels that `query` picks from the file at `path`, in the editor's pixels.
    /// `open` is as for an [`ArtBuilder`], which does more.
    pub fn load(
        path: impl AsRef<Path>,
        query: &LevelQuery,
        mut open: impl FnMut(&Path) -> Result<(usize, Vec2), String>,
    ) -> Self {
        let mut builder = ArtBuilder::new(&mut open);
        builder.add_level(path, query, Vec2::ONE);
        builder.finish()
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

/// From `#RRGGBB` or `#AARRGGBB`.
pub(super) fn colour(text: &str) -> Option<Paint> {
    let digits = text.trim_start_matches('#');
    let [opacity, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Paint::Colour([red, green, blue, if digits.len() > 6 { opacity } else { 255 }]))
}
