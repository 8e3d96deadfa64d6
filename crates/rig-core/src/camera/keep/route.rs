//! Finding a way through concave bounds, one convex cell at a time.
//!
//! The view stays in its cell while that holds its subjects and they are not heading out of it.
//! Otherwise it makes for where its cell overlaps the next, and changes cell once it fits in both.

use glam::{DVec2, DVec4};
use smallvec::SmallVec;

use super::{brake::Waypoint, trail::Trail};
use crate::{
    camera::limits::Limits,
    constraint::{CellId, Constraint, FIRM, Space, Wall, Walls},
    geometry::{Insets, Lens, Pose, Region, clamp},
};

/// The time constants of the subjects' velocity and of their heading, in seconds. In a heading a jump
/// adds up to nothing, and a climber on stairs is still going forward.
const LAGS: [f64; 2] = [0.1, 1.0];
/// How many seconds of that heading a cell should hold.
const LOOK_AHEAD: f64 = 1.6;
/// How many seconds of a known path it should hold.
pub(crate) const NOTICE: f64 = 0.2;
/// With so many seconds left in a cell, the view moves on whether or not its subjects may drop back.
const LAST_MOMENT: f64 = 0.25;
/// The seconds that someone who has run off a step is taken to have left in a cell.
const FALL: f64 = 0.4;
/// Another cell must be better by this share of the view's height to be made for.
const HYSTERESIS: f64 = 0.05;
/// A waypoint lies this share of the view's size inside its cell, since a spring only nears its goal.
const INSET: f64 = 0.015;
/// The seconds by which that spring trails a waypoint that moves.
const ARRIVAL: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Route {
    pub cell: CellId,
    destination: CellId,
    /// The next cell on the way there.
    next: Option<CellId>,
    /// What the view should be near.
    focus: Region,
    trail: Trail,
    /// The destination can be relied on to hold it, or this cell cannot.
    is_ready: bool,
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
    /// Where its focus will be in [`NOTICE`], if that is known.
    pub planned: Option<Region>,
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

    /// The view's cell, and the one that its goals may go on to.
    pub(super) fn cells(&self) -> [CellId; 2] {
        [self.cell, if self.is_ready { self.destination } else { self.cell }]
    }

    /// Notes where the focus has got to in `dt`.
    pub(super) fn observe(&mut self, focus: Region, dt: f64) {
        if dt > 0.0 {
            let velocity = (focus.center() - self.focus.center()) / dt;
            for (filtered, lag) in self.velocities.iter_mut().zip(LAGS) {
                *filtered += (velocity - *filtered) * -libm::expm1(-dt / lag);
            }
        }
        self.trail.extend(focus, dt);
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
        // Subjects must not be left behind in this cell, as they would be by one that they have only
        // jumped into. It is worth the risk once they are about to leave.
        let (space, trail) = (traveller.space, self.trail.region());
        let (own, goal) = (space.walls(self.cell), space.walls(destination));
        let is_leaving = own.overhang(self.focus) > goal.overhang(self.focus);
        let is_safe = |walls: &Walls| {
            is_leaving
                || walls.overhang(self.focus) <= own.overhang(self.focus)
                    && (walls.overhang(trail) <= own.overhang(trail) + 0.01 * traveller.height
                        || self.seconds_left(&own, walls) < LAST_MOMENT)
        };
        let can_enter = |cell: &CellId| {
            let walls = space.walls(*cell);
            let fits = |view: &Pose| {
                walls.margin(*view, &traveller.lens.at(view.rotation)) > -2e-4 * view.height
            };
            is_safe(&walls) && views.iter().all(fits)
        };
        // A cell that a zone's bounds have shut has no way out, and those bounds outrank smoothness.
        let is_shut = !space.is_open(self.cell) && space.is_open(destination);
        let entered =
            [destination].into_iter().chain(self.next).find(|it| is_shut || can_enter(it));
        self.is_ready = is_safe(&goal);
        let Some(cell) = entered else {
            return false;
        };
        self.cell = cell;
        self.next =
            (cell != destination).then(|| self.first_step(traveller, views[0].center)).flatten();
        true
    }

    fn choose_destination(&self, traveller: &Traveller) -> CellId {
        let Traveller { space, limits, lens, height, planned } = traveller;
        let [velocity, heading] = self.velocities;
        let ahead = if let Some(planned) = planned {
            *planned
        } else if lens.turn.is_upright() {
            self.focus.moved(self.coming_drop(traveller).unwrap_or(heading * LOOK_AHEAD))
        } else {
            // A turned view meets a wall with its corner, so it cannot show all that is near one. It
            // looks down on its subjects, who do not jump.
            self.focus
                .moved(velocity * (LOOK_AHEAD / 2.0))
                .grown(Insets::even(lens.footprint(*height) / 4.0))
        };
        let cost = |cell: CellId| {
            let walls = space.walls(cell);
            2.0 * walls.overhang(self.focus)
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
        // A view that has left them out makes straight for a cell that holds them. One with a known path
        // does not leave that path to be early.
        let overhang = |cell: &CellId| space.walls(*cell).overhang(self.focus);
        let least =
            space.cells().map(|cell| overhang(&cell)).fold(f64::INFINITY, f64::min) + 1e-6 * height;
        let may_be_early = planned.is_none() && overhang(&self.cell) <= least;
        let costs = space
            .cells()
            .filter(|cell| may_be_early || overhang(cell) <= least)
            .map(|cell| (cost(cell) - bonus(cell), cell));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.cell, |(_, cell)| cell)
    }

    /// How far the subjects will run and fall, if they have run off a step. A fall is too quick to
    /// wait for. Unlike a pit, the lower floor of a step goes on as far as the view's cell does.
    fn coming_drop(&self, traveller: &Traveller) -> Option<DVec2> {
        let Traveller { space, limits, height, planned, .. } = *traveller;
        let (own, [velocity, heading]) = (space.walls(self.cell), self.velocities);
        // A view that has set off does not turn back because they have stopped.
        let is_running = velocity.x.abs() > 0.1 * height;
        if planned.is_some() || !own.is_box() || !is_running && self.destination == self.cell {
            return None;
        }
        let onward = DVec2::X * if is_running { velocity.x } else { heading.x }.signum();
        let down = limits.down;
        let is_below = |walls: &Walls| {
            walls.is_box()
                && walls.overhang(self.focus) == 0.0
                && walls.bounds.reach(onward) >= own.bounds.reach(onward)
        };
        let floors = space.cells().map(|cell| space.walls(cell)).filter(is_below);
        let step =
            floors.map(|it| it.bounds.reach(down) - own.bounds.reach(down)).fold(0.0, f64::max);
        // A jump does not put the fall off.
        let jumped = self.trail.region().reach(down) - self.focus.reach(down);
        // The heading of someone who has just turned back still points up the step.
        let run = (heading * LOOK_AHEAD).dot(onward).max(0.0);
        (step > 0.0).then(|| onward * run + down * (step.min(height / 2.0) + jumped))
    }

    /// The first cell on the shortest way from the view's `center`. Shrinking counts as a detour.
    fn first_step(&self, traveller: &Traveller, center: DVec2) -> Option<CellId> {
        let Traveller { space, limits, lens, height, .. } = *traveller;
        let nearest = |walls: &Walls, center: DVec2| {
            let constraint = Constraint::new(lens, walls, limits.oversize);
            constraint
                .nearest(Pose { center, height: height.min(constraint.room()), rotation: 0.0 })
                .0
        };
        let end = nearest(&space.walls(self.destination), self.focus.center()).center;
        let start = |cell| Way {
            cell,
            length: if cell == self.cell { 0.0 } else { f64::INFINITY },
            center,
            first: None,
        };
        let mut open: SmallVec<[Way; 64]> = space.cells().map(start).collect();
        loop {
            let shortest =
                (0..open.len()).min_by(|a, b| open[*a].length.total_cmp(&open[*b].length))?;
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
                let rest =
                    if other.cell == self.destination { gate.center.distance(end) } else { 0.0 };
                let shrinking = 2.0 * (height / gate.height - 1.0);
                let length = way.length
                    + gate.center.distance(way.center)
                    + rest
                    + (HYSTERESIS + shrinking) * height;
                if length < other.length {
                    *other = Way {
                        cell: other.cell,
                        length,
                        center: gate.center,
                        first: way.first.or(Some(other.cell)),
                    };
                }
            }
        }
    }

    /// The view nearest to the `smoothed` one that fits in both this cell and the next. The `view`
    /// is growing by `zoom` a second.
    pub(super) fn waypoint(
        &self,
        traveller: &Traveller,
        smoothed: Pose,
        (view, zoom): (Pose, f64),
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
        // It must still fit at the height that it will have when it gets there.
        let growth = (view.height + zoom * ARRIVAL - height).max(0.0);
        let by = INSET * height + growth * lens.footprint(0.5).max_element();
        let inset = walls.shared_with(&next.inset(&walls, by, lens.footprint(height)));
        // Along a slanted wall, the nearest place may be one that hides them.
        let kept = if gate.is_box() {
            DVec4::NEG_INFINITY
        } else {
            lens.turn.region_to_view(self.focus).reaches()
        };
        let constraint = Constraint {
            heights: (height, height),
            kept,
            effort: FIRM,
            ..Constraint::new(lens, &inset, limits.oversize)
        };
        let pose = Pose { height, ..constraint.nearest(Pose { height, ..smoothed }).0 };

        // A move of `d` in `t` takes `4d / t²`. Three times that gets it there before the subjects leave.
        let fall = self.coming_drop(traveller).map_or(f64::INFINITY, |_| FALL);
        let seconds = clamp(self.seconds_left(&walls, &next), 1e-3, fall);
        let acceleration =
            clamp(12.0 * (pose - view).size() / view.height / (seconds * seconds), 4.0, 80.0);
        let is_early =
            walls.overhang(self.focus) <= space.walls(self.destination).overhang(self.focus);
        Some(Waypoint { pose, cell: next.bounds, acceleration, is_early })
    }

    /// How soon the focus will cross one of these `walls` into the `next` cell.
    fn seconds_left(&self, walls: &Walls, next: &Walls) -> f64 {
        let is_crossed = |wall: &Wall| {
            next.iter().all(|its| its.normal != wall.normal || its.limit > wall.limit)
        };
        let seconds = |wall: Wall| {
            let gap = wall.limit - self.focus.reach(wall.normal);
            gap.max(0.0) / self.velocities[0].dot(wall.normal).max(f64::MIN_POSITIVE)
        };
        walls.iter().filter(is_crossed).map(seconds).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.focus = self.focus.moved(by);
        self.trail.shift(by);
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
