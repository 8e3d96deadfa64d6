//! An object together with what its template and its tile give it.

use std::rc::Rc;

use rig_core::glam::DVec2;

use super::grid::Grid;
use crate::level::{PlaceShape, Properties, findings::Outline, outline::Placement};

/// Everything about an object but its position and id.
#[derive(Clone, Default)]
pub(super) struct Drawing {
    pub(super) name: String,
    /// Its own or its template's, as are the properties.
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) size: DVec2,
    pub(super) rotation: f64,
    pub(super) figure: Figure,
}

#[derive(Clone, Default)]
pub(super) enum Figure {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[DVec2]>),
    Line(Rc<[DVec2]>),
    Tile(Rc<TileFigure>),
    /// A point or a text.
    Mark,
}

/// What a tileset says of one tile.
pub(super) struct TileFigure {
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) size: [Option<f64>; 2],
    /// Where in its box an object has its origin.
    pub(super) pivot: Option<DVec2>,
    /// Why the tileset could not be read.
    pub(super) fault: Option<String>,
}

impl Drawing {
    fn tile(&self) -> Option<&TileFigure> {
        if let Figure::Tile(tile) = &self.figure { Some(tile) } else { None }
    }

    fn corners(&self) -> &[DVec2] {
        if let Figure::Polygon(all) | Figure::Line(all) = &self.figure { all } else { &[] }
    }

    /// About how much each object takes that has this as its template.
    pub(super) fn bytes(&self) -> usize {
        let tile = self.tile().map_or(0, |tile| tile.class.len() + tile.properties.bytes());
        let texts = self.name.len() + self.class.len();
        texts + self.properties.bytes() + size_of_val(self.corners()) + tile
    }

    pub(super) fn class(&self) -> &str {
        self.tile().filter(|_| self.class.is_empty()).map_or(&self.class, |tile| &tile.class)
    }

    pub(super) fn properties(&self) -> Properties {
        self.tile().map_or_else(|| self.properties.clone(), |it| self.properties.or(&it.properties))
    }

    pub(super) fn warning(&self) -> Option<String> {
        let fault = self.tile()?.fault.as_ref()?;
        Some(format!("{fault}; objects may lack their tile's class, properties and alignment"))
    }

    /// Its area if it has one, or else its points, with its origin at `origin` on screen.
    pub(super) fn outline(&self, origin: DVec2, grid: &Grid) -> Outline {
        if let Some(shape) = self.shape(origin, grid) {
            let is_drawn_so = matches!(self.figure, Figure::Polygon(_));
            let boxed = matches!(shape, PlaceShape::Polygon(_)) && !is_drawn_so;
            return Outline::Area { shape, boxed };
        }
        let corners = if self.corners().is_empty() { &[DVec2::ZERO] } else { self.corners() };
        Outline::Points(
            Placement::at(origin).turned(self.rotation).skewed(grid.skew()).line(corners),
        )
    }

    pub(super) fn shape(&self, origin: DVec2, grid: &Grid) -> Option<PlaceShape> {
        let upright = Placement::at(origin).turned(self.rotation);
        let on_ground = upright.skewed(grid.skew());
        match &self.figure {
            Figure::Rectangle => on_ground.rectangle(self.size),
            Figure::Ellipse => on_ground.ellipse(self.size),
            Figure::Capsule => on_ground.capsule(self.size),
            Figure::Polygon(corners) => on_ground.polygon(corners.iter().copied()),
            Figure::Tile(tile) => {
                let [width, height] = tile.size;
                let own = DVec2::new(width.unwrap_or(grid.cell.x), height.unwrap_or(grid.cell.y));
                let size = if self.size == DVec2::ZERO { own } else { self.size };
                let usual = DVec2::new(if grid.is_isometric() { 0.5 } else { 0.0 }, 1.0);
                upright.pivoted(tile.pivot.unwrap_or(usual), size).rectangle(size)
            }
            Figure::Line(_) | Figure::Mark => None,
        }
    }
}
