//! Covering a polygon with large, overlapping convex cells.
//!
//! A polygon of right angles is covered by its maximal rectangles. With slanted edges, those
//! rectangles are seeds that grow until walls stop them, and more are sown wherever a cell ends in
//! the open, so that a view can always pass from one cell to the next.

use alloc::{collections::VecDeque, sync::Arc, vec::Vec};

use glam::{DVec2, Vec2};

use super::Wall;
use crate::geometry::{Convex, Region, SIDES, edges, encloses, nearest_on};

type Edge = [DVec2; 2];

#[derive(Debug)]
pub(super) struct Cell {
    pub bounds: Region,
    pub slopes: Option<Arc<[Wall]>>,
}

impl Cell {
    fn holds(&self, region: Region, tolerance: f64) -> bool {
        let mut slopes = self.slopes.iter().flat_map(|slopes| slopes.iter());
        (region.reaches() - self.bounds.reaches()).max_element() <= tolerance
            && slopes.all(|wall| region.reach(wall.normal) <= wall.limit + tolerance)
    }
}

pub(super) fn cover(corners: &[Vec2]) -> Vec<Cell> {
    let edges: Vec<Edge> = edges(corners).filter(|[a, b]| a != b).collect();
    let bounds = Region::enclosing(corners.iter().map(|at| at.as_dvec2()));
    let mut rectangles = maximal_rectangles(bounds, &edges);
    rectangles.retain(|rectangle| encloses(corners, rectangle.center()));
    rectangles.sort_by(|a, b| b.size().element_product().total_cmp(&a.size().element_product()));
    if !edges.iter().any(is_slanted) {
        return rectangles.into_iter().map(|bounds| Cell { bounds, slopes: None }).collect();
    }

    let tolerance = 1e-9 * bounds.size().max_element();
    // A seed fills half of the clear space around a point.
    let seed_at = |point: DVec2| {
        let distances = edges.iter().map(|edge| nearest_on(*edge, point).distance(point));
        let clearance = distances.fold(f64::INFINITY, f64::min);
        (clearance > 1e3 * tolerance && encloses(corners, point))
            .then(|| Region::around(point, DVec2::splat(clearance / 2.0)))
    };
    let beside = |[a, b]: &Edge| [1e-3, -1e-3].map(|by| a.midpoint(*b) + (b - a).perp() * by);
    let mut seeds = VecDeque::from(rectangles);
    seeds.extend(edges.iter().flat_map(beside).filter_map(seed_at));

    // Ever thinner cells could be sown in a sharp tip without end.
    let (mut cells, most) = (Vec::<Cell>::new(), seeds.len() + 8 * edges.len());
    while let Some(seed) = seeds.pop_front().filter(|_| cells.len() < most) {
        if !cells.iter().any(|cell| cell.holds(seed, tolerance)) {
            let (cell, shape) = grow(seed, bounds, &edges, tolerance);
            let samples = shape.sides().flat_map(|[a, b]| [0.5, 0.1, 0.9].map(|at| a.lerp(b, at)));
            seeds.extend(samples.filter_map(seed_at));
            cells.push(cell);
        }
    }
    cells
}

fn is_slanted([a, b]: &Edge) -> bool {
    a.x != b.x && a.y != b.y
}

/// Every rectangle that crosses no edge and cannot grow. A slanted edge counts as three steps.
fn maximal_rectangles(bounds: Region, edges: &[Edge]) -> Vec<Region> {
    let obstacles = edges.iter().flat_map(|edge @ [a, b]| {
        let steps = if is_slanted(edge) { 3 } else { 1 };
        let at = move |step| if step == steps { *b } else { a + (b - a) * (step as f64 / 3.0) };
        (0..steps).map(move |step| Region::enclosing([at(step), at(step + 1)]))
    });
    let (mut free, mut pieces) = (Vec::from([bounds]), Vec::new());
    for obstacle in obstacles {
        for crossed in free.extract_if(.., |free| free.overlaps(obstacle)) {
            for axis in 0..2 {
                let (mut before, mut after) = (crossed, crossed);
                (before.max[axis], after.min[axis]) = (obstacle.min[axis], obstacle.max[axis]);
                pieces.extend([before, after].into_iter().filter(|it| it.size()[axis] > 0.0));
            }
        }
        while let Some(piece) = pieces.pop() {
            if !pieces.iter().chain(&free).any(|other| other.encloses(piece)) {
                free.push(piece);
            }
        }
    }
    free
}

/// Cuts each edge off `bounds`, nearest first, in the way that keeps the `seed` and the most area.
fn grow(seed: Region, bounds: Region, edges: &[Edge], tolerance: f64) -> (Cell, Convex) {
    let distance = |edge: &Edge| {
        let nearest = nearest_on(*edge, seed.center());
        nearest.distance_squared(seed.nearest(nearest))
    };
    let mut edges: Vec<_> = edges.iter().map(|edge| (distance(edge), *edge)).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut shape, mut cuts) = (Convex::new(bounds), Vec::<Wall>::new());
    for (_, edge) in edges {
        let Some([a, b]) = part_inside(edge, &cuts, tolerance) else { continue };
        let across = (edge[1] - edge[0]).perp().normalize();
        let options = SIDES.into_iter().chain([across, -across]).filter_map(|normal| {
            let cut = Wall { normal, limit: normal.dot(a).min(normal.dot(b)) };
            (seed.reach(normal) <= cut.limit + tolerance)
                .then(|| (cut, shape.cut(normal, cut.limit)))
        });
        if let Some((cut, rest)) = options.max_by(|a, b| a.1.area().total_cmp(&b.1.area())) {
            cuts.push(cut);
            shape = rest;
        }
    }
    cuts.retain(|Wall { normal, limit }| {
        let touching = shape.corners().iter().filter(|at| normal.dot(**at) > limit - tolerance);
        normal.x * normal.y != 0.0 && touching.count() > 1
    });
    let bounds = Region::enclosing(shape.corners().iter().copied());
    (Cell { bounds, slopes: (!cuts.is_empty()).then(|| cuts.into()) }, shape)
}

/// The part of an edge that the cuts have left, unless it only runs along one of them.
fn part_inside([mut a, mut b]: Edge, cuts: &[Wall], tolerance: f64) -> Option<Edge> {
    for cut in cuts {
        let [from, to] = [a, b].map(|end| cut.normal.dot(end) - cut.limit);
        if from.min(to) > -tolerance {
            return None;
        }
        if from.max(to) > 0.0 {
            *(if from > 0.0 { &mut a } else { &mut b }) = a.lerp(b, from / (from - to));
        }
    }
    Some([a, b])
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use glam::Vec2;

    use super::cover;

    #[test]
    fn a_u_is_covered_by_its_base_and_its_two_arms() {
        let u = [[0, 0], [30, 0], [30, 40], [20, 40], [20, 5], [8, 5], [8, 40], [0, 40]];
        let cells = cover(&u.map(|[x, y]| Vec2::new(x as f32, y as f32)));
        let boxes: Vec<_> =
            cells.iter().map(|cell| cell.bounds.reaches().abs().to_array()).collect();
        assert_eq!(boxes, [[20.0, 0.0, 30.0, 40.0], [0.0, 0.0, 8.0, 40.0], [0.0, 0.0, 30.0, 5.0]]);
    }

    #[test]
    fn a_convex_polygon_is_one_cell() {
        let diamond = [[0.0, -7.0], [9.0, 0.0], [0.0, 7.0], [-9.0, 0.0]].map(Vec2::from);
        let cells = cover(&diamond);
        assert_eq!((cells.len(), cells[0].slopes.as_ref().map(|it| it.len())), (1, Some(4)));
    }
}
