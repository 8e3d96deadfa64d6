//! Finding a way through concave bounds, one convex cell at a time.
//!
//! The view stays in its cell while that holds its subjects and they are not heading out of it.
//! Otherwise it makes for where its cell overlaps the next, and changes cell once it fits in both.

use glam::DVec2;
use smallvec::SmallVec;

use super::brake::Waypoint;
use crate::{
    camera::limits::Limits,
    constraint::{CellId, Constraint, Space, Wall, Walls},
    geometry::{Insets, Lens, Pose, Region, clamp},
};

/// The time constants of the subjects' heading and of their velocity, in seconds. Over the first, a
/// jump adds up to nothing, and a climber on stairs is still going forward.
const LAGS: [f64; 2] = [1.0, 0.1];
/// How many seconds of that heading a cell should hold.
const LOOK_AHEAD: f64 = 1.6;
/// Another cell must be better by this share of the view's height to be made for.
const HYSTERESIS: f64 = 0.05;
/// A waypoint lies this share of the view's size inside its cell, since a spring only nears its goal.
const INSET: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Route {
    pub cell: CellId,
    pub destination: CellId,
    /// The next cell on the way there.
    next: Option<CellId>,
    /// What the view should be near.
    focus: Region,
    /// The focus's velocity under each of the [`LAGS`].
    velocities: [DVec2; 2],
}

/// The view that is being routed.
pub(super) struct Traveller<'a> {
    pub space: &'a Space,
    pub limits: &'a Limits,
    pub lens: &'a Lens,
    /// The height that it would have if there were no walls.
    pub height: f64,
}

/// The shortest way into a cell that has been found so far.
#[derive(Clone, Copy)]
struct Way {
    cell: CellId,
    length: f64,
    /// Where it enters.
    center: DVec2,
    /// The first cell that it goes through.
    first: Option<CellId>,
}

impl Route {
    pub(super) fn starting_in(cell: CellId) -> Self {
        Self { cell, destination: cell, ..Self::default() }
    }

    /// Notes where the focus has got to in `dt`.
    pub(super) fn observe(&mut self, focus: Region, dt: f64) {
        if dt > 0.0 {
            let velocity = (focus.center() - self.focus.center()) / dt;
            for (filtered, lag) in self.velocities.iter_mut().zip(LAGS) {
                *filtered += (velocity - *filtered) * -libm::expm1(-dt / lag);
            }
        }
        self.focus = focus;
    }

    /// Chooses where to go, and changes cell if all of the `views` fit. Returns whether it did.
    pub(super) fn steer(&mut self, traveller: &Traveller, views: [Pose; 3]) -> bool {
        let destination = self.choose_destination(traveller);
        if destination == self.cell {
            (self.destination, self.next) = (destination, None);
            return false;
        }
        if destination != self.destination || self.next.is_none() {
            self.destination = destination;
            self.next = self.first_step(traveller, views[0].center);
        }
        let overhang = |cell| traveller.space.walls(cell).overhang(self.focus);
        let can_enter = |cell: &CellId| {
            let walls = traveller.space.walls(*cell);
            // Subjects who are still in this cell must not be left behind.
            (overhang(*cell) <= overhang(self.cell) || overhang(destination) < overhang(self.cell))
                && views.iter().all(|view| {
                    walls.margin(*view, &traveller.lens.at(view.rotation)) > -1e-5 * view.height
                })
        };
        let Some(cell) = [destination].into_iter().chain(self.next).find(can_enter) else {
            return false;
        };
        self.cell = cell;
        self.next = (cell != destination).then(|| self.first_step(traveller, views[0].center)).flatten();
        true
    }

    fn choose_destination(&self, Traveller { space, limits, lens, height }: &Traveller) -> CellId {
        // A turned view meets a wall with its corner, so it cannot show all that is near one.
        let unseen =
            if lens.turn.is_upright() { DVec2::ZERO } else { lens.footprint(*height) / 4.0 };
        let ahead = self.focus.moved(self.velocities[0] * LOOK_AHEAD).grown(Insets::even(unseen));
        let cost = |cell: CellId| {
            let walls = space.walls(cell);
            // Being left out now outweighs any of the rest, unless it is by very little.
            let now = walls.overhang(self.focus);
            2.0 * now
                + now.min(0.01 * height) * 4.0
                + walls.overhang(ahead)
                + shrinkage(&walls, limits, self.focus, *height)
        };
        let own = cost(self.cell);
        if own == 0.0 {
            return self.cell;
        }
        let bonus = |cell| match cell {
            _ if cell == self.cell => HYSTERESIS * height,
            _ if cell == self.destination => HYSTERESIS * height / 2.0,
            _ => 0.0,
        };
        let costs = space.cells().map(|cell| (cost(cell) - bonus(cell), cell));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.cell, |(_, cell)| cell)
    }

    /// The first cell on the shortest way from the view's `center`. Shrinking counts as a detour.
    fn first_step(&self, traveller: &Traveller, center: DVec2) -> Option<CellId> {
        let Traveller { space, limits, lens, height } = *traveller;
        let nearest = |walls: &Walls, center: DVec2| {
            let constraint = Constraint::new(lens, walls, limits.oversize);
            constraint.nearest(Pose { center, height: height.min(constraint.room()), rotation: 0.0 }).0
        };
        let end = nearest(&space.walls(self.destination), self.focus.center()).center;
        let start = |cell| Way { cell, length: if cell == self.cell { 0.0 } else { f64::INFINITY }, center, first: None };
        let mut open: SmallVec<[Way; 64]> = space.cells().map(start).collect();
        loop {
            let shortest = (0..open.len()).min_by(|a, b| open[*a].length.total_cmp(&open[*b].length))?;
            let way = open.swap_remove(shortest);
            if way.cell == self.destination || way.length == f64::INFINITY {
                // A view whose cell has been shut is not among them, and makes straight for the other.
                return way.first.or(Some(self.destination));
            }
            let walls = space.walls(way.cell);
            for other in &mut open {
                let its = space.walls(other.cell);
                if !its.bounds.overlaps(walls.bounds) {
                    continue;
                }
                let gate = nearest(&walls.shared_with(&its), way.center);
                let rest = if other.cell == self.destination { gate.center.distance(end) } else { 0.0 };
                let shrinking = 2.0 * (height / gate.height - 1.0);
                let length = way.length + gate.center.distance(way.center) + rest + (HYSTERESIS + shrinking) * height;
                if length < other.length {
                    *other = Way { cell: other.cell, length, center: gate.center, first: way.first.or(Some(other.cell)) };
                }
            }
        }
    }

    /// The view nearest to the `smoothed` one that fits in both this cell and the next.
    pub(super) fn waypoint(
        &self,
        traveller: &Traveller,
        smoothed: Pose,
        view: Pose,
    ) -> Option<Waypoint> {
        let Traveller { space, limits, lens, .. } = *traveller;
        let (walls, next) = (space.walls(self.cell), space.walls(self.next?));
        let gate = walls.shared_with(&next);
        let room = Constraint::new(lens, &gate, limits.oversize).room();
        let height = if room < smoothed.height * (1.0 - 1e-6) {
            room * (1.0 - INSET)
        } else {
            smoothed.height
        };
        let inset =
            walls.shared_with(&next.inset(&walls, INSET * height / 2.0, lens.footprint(height)));
        let pose = Pose {
            height,
            ..Constraint::new(lens, &inset, limits.oversize).nearest(Pose { height, ..smoothed }).0
        };

        // It hurries by just enough to be there when the subjects leave this cell.
        let seconds_left = |wall: Wall| {
            let gap = wall.limit - self.focus.reach(wall.normal);
            let is_crossed =
                next.iter().all(|its| its.normal != wall.normal || its.limit > wall.limit);
            if is_crossed {
                gap.max(0.0) / self.velocities[1].dot(wall.normal).max(1e-9 * height)
            } else {
                f64::INFINITY
            }
        };
        let seconds = walls.iter().map(seconds_left).fold(f64::INFINITY, f64::min).max(1e-3);
        let acceleration =
            clamp(6.0 * (pose - view).size() / view.height / (seconds * seconds), 4.0, 80.0);
        Some(Waypoint { pose, cell: next.bounds, acceleration })
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.focus = self.focus.moved(by);
    }
}

/// What it costs, as a distance, for a cell to make the view shorter than `height`. It costs far more
/// once that leaves no room for the `focus`.
fn shrinkage(walls: &Walls, limits: &Limits, focus: Region, height: f64) -> f64 {
    let needed = limits.lens.height_showing(limits.lens.turn.swept(focus.size())).min(height);
    let tallest = limits.tallest_in(walls);
    (height - tallest).max(0.0) / 4.0 + (needed - tallest).max(0.0) * 4.0
}

/// The cell for a goal: the first of those `preferred` that holds the `focus` as well as any does,
/// or else the one that holds it best, shrinks the view least and moves it least.
pub(crate) fn best_cell(
    limits: &Limits,
    focus: Region,
    height: f64,
    preferred: &[CellId],
) -> CellId {
    let (space, height) = (&limits.space, height.max(limits.min_height));
    let overhang = |cell: &CellId| space.walls(*cell).overhang(focus);
    let is_open = |cell: &&CellId| space.is_open(**cell);
    if let Some(first) = preferred.first().filter(|cell| is_open(cell) && overhang(cell) == 0.0) {
        return *first;
    }
    let least = space.cells().map(|cell| overhang(&cell)).fold(f64::INFINITY, f64::min);
    let holds = |cell: &CellId| overhang(cell) <= least + 1e-6 * height;
    let cost = |cell: &CellId| {
        let walls = space.walls(*cell);
        let nearest = limits.lens.centers_inside(walls.bounds, height).nearest(focus.center());
        shrinkage(&walls, limits, focus, height) + 0.01 * nearest.distance(focus.center())
    };
    let best = || space.cells().filter(holds).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    preferred.iter().filter(is_open).copied().find(holds).or_else(best).unwrap_or_default()
}
