//! Where a view may go: a box, and up to two polygons, each covered with convex cells.

use alloc::{sync::Arc, vec::Vec};

use glam::{DVec2, Vec2};

use super::{
    Constraint, Walls,
    cells::{Cell, cover},
    walls::Slopes,
};
use crate::{
    Oversize,
    geometry::{Insets, Lens, Pose, Region, encloses},
};

/// A cell of the level's polygon, and one of the zone's.
pub(crate) type CellId = [usize; 2];

/// A polygon and its cells.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(Vec<Vec2>, DVec2)", into = "(Vec<Vec2>, DVec2)"))]
pub(crate) struct Outline {
    shape: Arc<(Vec<Vec2>, Vec<Cell>)>,
    /// How far it has moved from its corners.
    pub shift: DVec2,
}

impl From<(Vec<Vec2>, DVec2)> for Outline {
    fn from((corners, shift): (Vec<Vec2>, DVec2)) -> Self {
        let cells = cover(&corners);
        Self { shape: Arc::new((corners, cells)), shift }
    }
}

impl From<Outline> for (Vec<Vec2>, DVec2) {
    fn from(outline: Outline) -> Self {
        (outline.corners().to_vec(), outline.shift)
    }
}

impl Outline {
    pub(crate) fn corners(&self) -> &[Vec2] {
        &self.shape.0
    }

    /// Moved so that the box around it has this middle.
    pub(crate) fn centered_on(&self, center: DVec2) -> Self {
        let middle = Region::enclosing(self.corners().iter().map(|at| at.as_dvec2())).center();
        Self { shape: self.shape.clone(), shift: center - middle }
    }

    fn cells(&self) -> &[Cell] {
        &self.shape.1
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Space {
    /// The box around the level.
    pub level: Region,
    /// The box around a shot's own bounds.
    pub own: Region,
    /// The level's polygon, and that of the shot's zone.
    pub outlines: [Option<Outline>; 2],
    /// As a shot's bounds leave the level, they stop shrinking at this size and stay at its edge.
    pub least: DVec2,
    /// How far past the shot's own bounds a view may be.
    pub slack: f64,
}

impl Space {
    #[inline]
    pub(crate) fn has_cells(&self) -> bool {
        self.outlines.iter().any(Option::is_some)
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        (self.level, self.own) = (self.level.moved(by), self.own.moved(by));
        self.outlines.iter_mut().flatten().for_each(|outline| outline.shift += by);
    }

    /// The box around all of it.
    #[inline]
    pub(crate) fn bounds(&self) -> Region {
        self.overlap(self.own, self.level)
    }

    /// Whether a point is inside the polygons, if there are any.
    #[inline]
    pub(crate) fn encloses(&self, point: DVec2) -> bool {
        self.outlines.iter().flatten().all(|it| encloses(it.corners(), point - it.shift))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = CellId> + Clone {
        let [level, zone] =
            self.outlines.each_ref().map(|it| it.as_ref().map_or(1, |it| it.cells().len()));
        let all = (0..level).flat_map(move |level| (0..zone).map(move |zone| [level, zone]));
        // Where a shot's bounds miss the level's polygon, the polygon wins.
        let any_open = all.clone().any(|id| self.is_open(id));
        all.filter(move |id| !any_open || self.is_open(*id))
    }

    /// Whether a cell has any part inside both the level and the shot's own bounds.
    pub(crate) fn is_open(&self, id: CellId) -> bool {
        let [level, own] = self.boxes(id);
        level.overlaps(self.loosened(own))
    }

    /// The level alone.
    pub(crate) fn without_own(&self) -> Self {
        Self { own: self.level, outlines: [self.outlines[0].clone(), None], ..*self }
    }

    #[inline]
    pub(crate) fn walls(&self, id: CellId) -> Walls {
        if !self.has_cells() {
            return self.bounds().into();
        }
        let [level, own] = self.boxes(id);
        let slopes = (0..2).filter_map(|at| {
            let (cell, shift) = self.cell(id, at)?;
            Some(Slopes { walls: cell.slopes.clone()?, shift, slack: [0.0, self.slack][at] })
        });
        Walls { bounds: self.overlap(own, level), slopes: slopes.collect() }
    }

    /// The legal view that is nearest to `wanted`, and the walls of its cell. It keeps to that view's
    /// own side of a thin wall.
    pub(crate) fn nearest_view(
        &self,
        wanted: Pose,
        lens: &Lens,
        oversize: Oversize,
    ) -> (Pose, Walls) {
        let place = |cell: CellId| {
            let walls = self.walls(cell);
            let constraint = Constraint::new(lens, &walls, oversize);
            let height = wanted.height.min(constraint.room());
            (constraint.nearest(Pose { height, ..wanted }).0, walls)
        };
        let cost = |(view, walls): &(Pose, Walls)| {
            (
                walls.overhang(Region::around(wanted.center, DVec2::ZERO)) > 0.0,
                (*view - wanted).size(),
            )
        };
        let order = |a: (bool, f64), b: (bool, f64)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1));
        let nearest = self.cells().map(place).min_by(|a, b| order(cost(a), cost(b)));
        nearest.unwrap_or_else(|| place(CellId::default()))
    }

    /// An id from before the polygon changed stands for its last cell.
    fn cell(&self, id: CellId, at: usize) -> Option<(&Cell, DVec2)> {
        let outline = self.outlines[at].as_ref()?;
        Some((outline.cells().get(id[at]).or(outline.cells().last())?, outline.shift))
    }

    fn boxes(&self, id: CellId) -> [Region; 2] {
        let of = |at| self.cell(id, at).map(|(cell, shift)| cell.bounds.moved(shift));
        [of(0).unwrap_or(self.level), of(1).unwrap_or(self.own)]
    }

    #[inline]
    fn loosened(&self, own: Region) -> Region {
        own.grown(Insets::even(DVec2::splat(self.slack)))
    }

    #[inline]
    fn overlap(&self, own: Region, level: Region) -> Region {
        let (shared, least) = (own.within(level), self.least.min(own.size()));
        let short = (least - shared.size()).max(DVec2::ZERO);
        self.loosened(shared.grown(Insets::even(short))).within(level)
    }
}
