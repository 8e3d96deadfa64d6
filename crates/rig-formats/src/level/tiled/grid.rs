//! How a map's tiles are laid out in pixels, after the renderers in Tiled's source.

use rig_core::glam::{DMat2, DVec2};

use super::model::Map;
use crate::level::{PlaceShape, Result, error::unknown, files::Source, outline::between};

pub(super) struct Grid {
    /// The size of a tile.
    pub(super) cell: DVec2,
    layout: Layout,
}

enum Layout {
    Orthogonal,
    /// The map's top corner is `top` from its left edge.
    Isometric {
        top: f64,
    },
    /// Tiles interlock along `axis`, on which a hexagon has a `side`. Every second line of them is
    /// shifted: those whose index has this `parity`.
    Staggered {
        axis: usize,
        side: f64,
        parity: f64,
    },
}

impl Grid {
    pub(super) fn of(map: &Map, source: &Source) -> Result<Self> {
        let axis = usize::from(map.staggeraxis.as_deref() != Some("x"));
        let parity = f64::from(map.staggerindex.as_deref() != Some("even"));
        let layout = match map.orientation.as_deref() {
            None | Some("orthogonal") => Layout::Orthogonal,
            Some("isometric") => {
                Layout::Isometric { top: (map.height * map.tilewidth / 2.0).trunc() }
            }
            Some("staggered") => Layout::Staggered { axis, side: 0.0, parity },
            Some("hexagonal") => {
                Layout::Staggered { axis, side: map.hexsidelength.unwrap_or(0.0), parity }
            }
            Some("oblique") => {
                return Err(source.error(
                    "the map's orientation is \"oblique\", which Rig does not read; draw the zones \
                     on an orthogonal, isometric, staggered or hexagonal map",
                ));
            }
            Some(other) => {
                let known = ["orthogonal", "isometric", "staggered", "hexagonal"];
                return Err(source.error(unknown("orientation", other, &known)));
            }
        };
        let grid = Self { cell: DVec2::new(map.tilewidth, map.tileheight), layout };
        if grid.is_isometric() && grid.cell.min_element() <= 0.0 {
            return Err(source.error("an isometric map needs a tile width and height above 0"));
        }
        Ok(grid)
    }

    pub(super) fn is_orthogonal(&self) -> bool {
        matches!(self.layout, Layout::Orthogonal)
    }

    pub(super) fn is_isometric(&self) -> bool {
        matches!(self.layout, Layout::Isometric { .. })
    }

    /// From an object's lengths in the file to the screen's. An isometric map measures along both
    /// sides of its diamonds, with a tile's height for one tile.
    pub(super) fn skew(&self) -> DMat2 {
        if !self.is_isometric() {
            return DMat2::IDENTITY;
        }
        let across = self.cell.x / self.cell.y / 2.0;
        DMat2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5))
    }

    /// Where on screen an object's position in the file is.
    pub(super) fn on_screen(&self, position: DVec2) -> DVec2 {
        match self.layout {
            Layout::Isometric { top } => self.skew() * position + DVec2::X * top,
            _ => position,
        }
    }

    /// The top left corner and the size of the box around a tile.
    pub(super) fn tile(&self, index: DVec2) -> (DVec2, DVec2) {
        match self.layout {
            Layout::Orthogonal => (index * self.cell, self.cell),
            Layout::Isometric { .. } => {
                (self.on_screen(index * self.cell.y) - DVec2::X * self.cell.x / 2.0, self.cell)
            }
            Layout::Staggered { axis, side, parity } => {
                // Tiled halves in whole pixels, so a tile with an odd size loses one.
                let mut sides = DVec2::ZERO;
                sides[axis] = side;
                let slope = ((self.cell - sides) / 2.0).trunc();
                let size = 2.0 * slope + sides;
                let mut corner = index * size;
                corner[axis] = index[axis] * (slope[axis] + side);
                if index[axis].rem_euclid(2.0) == parity {
                    corner[1 - axis] += slope[1 - axis];
                }
                (corner, size)
            }
        }
    }

    /// The rectangle around some `tiles` that are moved by `offset` pixels, unless it is empty.
    pub(super) fn around(&self, tiles: &[DVec2], offset: DVec2) -> Option<PlaceShape> {
        let boxes = tiles.iter().map(|index| self.tile(*index)).map(|(at, size)| (at, at + size));
        let (min, max) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        (self.cell.min_element() > 0.0).then(|| between(offset + min, offset + max))
    }
}

/// The tiles that decide the bounds of a full block: its corners, and a shifted line beside them.
pub(super) fn outermost(first: DVec2, count: DVec2) -> Vec<DVec2> {
    if count.min_element() <= 0.0 {
        return Vec::new();
    }
    let last = first + count - 1.0;
    let lines = [first, (first + 1.0).min(last), last];
    lines.iter().flat_map(|a| lines.map(|b| DVec2::new(a.x, b.y))).collect()
}
