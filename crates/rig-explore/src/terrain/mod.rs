//! Where a body can be, and the places in that which are hard on a camera.

mod grid;
mod regions;

use std::collections::BTreeMap;

use fastrand::Rng;
use rig_core::{Area, Rect, Vec2};

use grid::Grid;

/// What a level is made of.
pub(crate) struct Layout {
    pub area: Rect,
    /// A body stays inside one of these, if there are any.
    pub inside: Vec<Area>,
    pub walls: Vec<Rect>,
    pub zones: Vec<Vec<Vec2>>,
    /// The outline of the bounds, if that is not the area.
    pub outline: Vec<Vec2>,
    /// Where the game starts, if that is known.
    pub start: Option<Vec2>,
}

pub(crate) struct Terrain {
    pub area: Rect,
    /// The level's, and others around what is not played.
    pub walls: Vec<Rect>,
    pub has_own_walls: bool,
    /// For each two sets of zones that meet, the places on either side of that border.
    pub doors: Vec<Vec<[Vec2; 2]>>,
    /// The nearest that a body can come to the corners of the level and of its zones.
    pub corners: Vec<Vec2>,
    grid: Grid,
    /// The cells that a body's centre can get to, by a flag for each and as a list.
    is_open: Vec<bool>,
    open: Vec<usize>,
}

impl Terrain {
    /// There is none if a body of this `size` fits nowhere.
    pub(crate) fn new(layout: Layout, size: Vec2) -> Option<Self> {
        let Layout { area, inside, mut walls, zones, outline, start } = layout;
        let (grid, has_own_walls) = (Grid::new(area, size.min_element() / 2.0), !walls.is_empty());
        let cells_of = |area: Area| {
            let grid = &grid;
            grid.within(area.rect()).filter(move |cell| area.contains(grid.center(*cell)))
        };
        let mut is_outside = vec![!inside.is_empty(); grid.len()];
        inside.into_iter().flat_map(cells_of).for_each(|cell| is_outside[cell] = false);
        walls.extend(grid.boxes(&is_outside).into_iter().chain(fence(area)));

        let mut is_free = vec![true; grid.len()];
        let near_walls = walls.iter().map(|wall| Rect::around(wall.center(), wall.size() + size));
        near_walls.flat_map(|rect| grid.within(rect)).for_each(|cell| is_free[cell] = false);

        // A set of zones is known by the sum of a random number for each.
        let (mut sets, mut dice) = (vec![0_u64; grid.len()], Rng::with_seed(0));
        let zoned: Vec<Vec<_>> =
            zones.iter().map(|zone| cells_of(Area::polygon(zone.clone())).collect()).collect();
        for cells in &zoned {
            let mark = dice.u64(..);
            cells.iter().for_each(|cell| sets[*cell] ^= mark);
        }
        let open = regions::played(&grid, is_free, &zoned, start)?;
        let mut is_open = vec![false; grid.len()];
        open.iter().for_each(|cell| is_open[*cell] = true);

        let mut doors = BTreeMap::<_, Vec<_>>::new();
        for &from in &open {
            for to in grid.neighbours(from).filter(|to| is_open[*to] && sets[from] < sets[*to]) {
                let door = doors.entry((sets[from], sets[to])).or_default();
                door.push([grid.center(from), grid.center(to)]);
            }
        }
        let doors = doors.into_values().collect();
        let mut terrain =
            Self { area, walls, has_own_walls, doors, corners: Vec::new(), grid, is_open, open };
        let corners = area.corners().into_iter().chain(outline).chain(zones.into_iter().flatten());
        terrain.corners =
            corners.filter_map(|at| terrain.open_near(at, 4.0 * size.max_element())).collect();
        Some(terrain)
    }

    pub(crate) fn anywhere(&self, dice: &mut Rng) -> Vec2 {
        self.grid.center(self.open[dice.usize(..self.open.len())])
    }

    fn open_near(&self, point: Vec2, reach: f32) -> Option<Vec2> {
        let cells = self.grid.within(Rect::around(point, 2.0 * (self.grid.cell + reach)));
        let places = cells.filter(|cell| self.is_open[*cell]).map(|cell| self.grid.center(cell));
        places.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// As far as a body gets from an open place in a straight line, towards `from + way`.
    pub(crate) fn reach(&self, from: Vec2, way: Vec2) -> Vec2 {
        let steps = (way.length() / self.grid.cell.min_element()).ceil().max(1.0);
        let places = (1..=steps as u32).map(|step| from + way * (step as f32 / steps));
        let open = places.map_while(|place| self.grid.at(place).filter(|cell| self.is_open[*cell]));
        // Only the middle of a cell is known to be clear of the walls.
        open.last().map_or(from, |cell| self.grid.center(cell))
    }
}

fn fence(area: Rect) -> [Rect; 4] {
    let size = area.size();
    [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|side| {
        Rect::around(area.center() + side * size, size * (1.0 + 2.0 * side.perp().abs()))
    })
}
