//! Legal views. At one rotation, every limit on a view is linear in its centre and its height: the
//! walls, the zoom limits, and the sides of those who are kept. One solver finds the nearest view
//! that meets them, for the goal, the steady view, the shaken one and those between two steps.

mod cells;
mod solver;
mod space;
mod walls;

use glam::{DVec2, DVec3, DVec4};

pub(crate) use solver::{EXACT, FIRM, Outcome, Solver};
pub(crate) use space::{CellId, Outline, Space};
pub(crate) use walls::{Wall, Walls};

use crate::{
    Limit, Oversize,
    geometry::{LEAST_HEIGHT, Lens, Pose, Region, SIDES, clamp, greater, span},
};

/// A side that is at a small angle to a wall gains next to nothing by sliding along it. At this
/// effort it slides in full from about 20 degrees.
pub(crate) const SLIDING: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint<'a> {
    pub lens: &'a Lens,
    pub walls: &'a Walls,
    pub oversize: Oversize,
    /// The least and the greatest.
    pub heights: (f64, f64),
    /// How far what must be shown reaches to each side, in view axes.
    pub kept: DVec4,
    /// How hard the view slides along a wall to show that, where its sides are at an angle to it.
    pub effort: f64,
    /// Slanted walls have closed in, so it may zoom in to show that, as far as its least height.
    pub shrinks: bool,
}

impl<'a> Constraint<'a> {
    /// Only walls, which a view of any height may shrink to fit.
    #[inline]
    pub(crate) fn new(lens: &'a Lens, walls: &'a Walls, oversize: Oversize) -> Self {
        Self {
            lens,
            walls,
            oversize,
            heights: (0.0, f64::INFINITY),
            kept: DVec4::NEG_INFINITY,
            effort: SLIDING,
            shrinks: false,
        }
    }

    #[inline]
    pub(crate) fn allows(&self, pose: Pose) -> bool {
        (self.heights.0..=self.heights.1).contains(&pose.height)
            && self.lens.margins(pose, self.kept).min_element() >= 0.0
            && self.walls.margin(pose, self.lens) >= 0.0
    }

    /// The nearest legal view, and the strongest limit that made it differ from `pose`.
    ///
    /// It pans where it can, zooms out where it must, and zooms in only to fit between walls.
    #[inline]
    pub(crate) fn nearest(&self, pose: Pose) -> (Pose, Option<Limit>) {
        if self.allows(pose) { (pose, None) } else { self.solve(pose) }
    }

    fn solve(&self, pose: Pose) -> (Pose, Option<Limit>) {
        let (lens, (least, most)) = (self.lens, self.heights);
        let height = clamp(pose.height, least, most);
        let start = Pose { height, ..pose };
        let widened;
        let walls = match self.oversize {
            Oversize::Shrink => self.walls,
            Oversize::Center => {
                widened =
                    self.walls_around(clamp(lens.height_showing(span(self.kept)), height, most));
                &widened
            }
        };

        let (mut solver, mut at_walls) = (Solver::new(height), Outcome::AlreadyMet);
        solver.add(DVec3::Z, LEAST_HEIGHT - height, FIRM);
        for wall in walls.iter() {
            let inward = -wall.normal.extend(lens.reach(wall.normal));
            at_walls = at_walls.max(solver.add(inward, -wall.margin(start, lens), FIRM));
        }
        solver.add(DVec3::Z, if self.shrinks { least - height } else { 0.0 }, FIRM);
        solver.add(DVec3::NEG_Z, height - most, FIRM);
        let at_sides =
            add_sides(&mut solver, (lens, walls), -lens.margins(start, self.kept), self.effort);
        solver.add(DVec3::Z, 0.0, self.effort);

        let change = solver.point();
        // A height that rounding alone has changed is left exact.
        let zoom = if change.z.abs() > 1e-8 * height { change.z } else { 0.0 };
        let height = clamp(height + zoom, LEAST_HEIGHT, greater(most, LEAST_HEIGHT));
        let center =
            lens.centers_inside(walls.bounds, height).nearest(pose.center + change.truncate());
        let limit = if at_walls != Outcome::AlreadyMet {
            Some(Limit::Bounds)
        } else if pose.height > most {
            Some(Limit::MaxHeight)
        } else if pose.height < least {
            Some(Limit::MinHeight)
        } else {
            (at_sides != Outcome::AlreadyMet).then_some(Limit::Keep)
        };
        (Pose { center, height, ..pose }, limit)
    }

    /// The walls, moved apart on any axis that is too short for a centred view of this height.
    fn walls_around(&self, height: f64) -> Walls {
        let mut walls = self.walls.clone();
        let short = (self.lens.footprint(height) - walls.bounds.size()).max(DVec2::ZERO);
        walls.bounds =
            Region { min: walls.bounds.min - short / 2.0, max: walls.bounds.max + short / 2.0 };
        walls
    }

    /// The greatest height that the walls allow.
    #[inline]
    pub(crate) fn room(&self) -> f64 {
        if self.oversize == Oversize::Center {
            return f64::INFINITY;
        }
        let bounds = self.walls.bounds;
        let height = self.lens.height_inside(bounds).max(LEAST_HEIGHT);
        if self.walls.is_box() {
            return height;
        }
        let largest = Pose { center: bounds.center(), height, rotation: 0.0 };
        Self::new(self.lens, self.walls, self.oversize).nearest(largest).0.height
    }

    /// The greatest height, up to that of `pose`, at which the walls let a view show who is kept.
    pub(crate) fn room_showing(&self, pose: Pose) -> f64 {
        let mut solver = Solver::new(pose.height);
        for wall in self.walls.iter() {
            let inward = -wall.normal.extend(self.lens.reach(wall.normal));
            solver.add(inward, -wall.margin(pose, self.lens), FIRM);
        }
        add_sides(
            &mut solver,
            (self.lens, self.walls),
            -self.lens.margins(pose, self.kept),
            self.effort,
        );
        solver.add(DVec3::Z, 0.0, FIRM);
        pose.height + solver.point().z.min(0.0)
    }
}

/// Asks for each side of the clear part of the screen to move outward by at least so much.
#[inline]
pub(crate) fn add_sides(
    solver: &mut Solver,
    (lens, walls): (&Lens, &Walls),
    least: DVec4,
    effort: f64,
) -> Outcome {
    let effort = if lens.turn.is_upright() && walls.is_box() { FIRM } else { effort };
    let (reaches, mut outcome) = (lens.clear_part(1.0).reaches(), Outcome::AlreadyMet);
    for (at, side) in SIDES.into_iter().enumerate() {
        let outward = lens.turn.to_world(side).extend(reaches[at]);
        outcome = outcome.max(solver.add(outward, least[at], effort));
    }
    outcome
}
