//! The brake: an offset from the smoothed view that springs back to zero, and is pushed only by the
//! least acceleration that stops a margin from closing too fast.

use glam::{DVec2, DVec3, DVec4};

use super::{
    approach::{Approach, Confinement, State, agreed},
    margins::{Margins, Sides, share},
    motion::Motion,
};
use crate::{
    constraint::{FIRM, SLIDING, Solver, Walls, add_sides},
    geometry::{Lens, Pose, Region, along_sides, clamp, greater, lesser},
};

/// The offset has no closed form, so it is integrated at this rate while it is not at rest.
pub(crate) const TICKS_A_SECOND: f64 = 240.0;
const MOST_TICKS: f64 = 64.0;

/// Per second: how late a subject's approach is braked, unless the smoothing is quicker still.
const RATE: f64 = 8.4;
/// No rate is higher, so that a tick is short beside it.
const MOST_RATE: f64 = 100.0;
/// Walls and zoom limits do not dodge, so they are braked for this much later than subjects.
const LATER_AT_WALLS: f64 = 2.46;
/// The offset's own spring, for the pan and the zoom, as a share of the rate.
const RETURN: DVec3 = DVec3::new(1.25, 1.25, 0.66);
/// The most that its return speeds the view up, in view-heights a second squared.
const MOST_RETURN: f64 = 12.0;

/// In view-heights a second squared: how a view that is hurrying to a limit slows.
const SLOWING: f64 = 16.0;
/// In view-heights: how far short of that limit it aims, for the error of a tick.
const CLEARANCE: f64 = 1e-3;

/// Per second: the spring that ends a move to a waypoint. The move's acceleration is limited too.
const WAYPOINT_RATE: f64 = 50.0;

/// How far ahead the brake looks, for a smoother that trails by `lag`. Both are in seconds.
pub(crate) fn lead_time(lag: f64) -> f64 {
    if lag == 0.0 { 0.0 } else { 2.0 * clamp(lag, MOST_RATE.recip(), RATE.recip()) }
}

/// The rate that goes with that.
#[inline]
pub(super) fn rate(lead: f64) -> f64 {
    lesser(2.0 / lead, MOST_RATE)
}

#[inline]
fn wall_rate(rate: f64) -> f64 {
    lesser(rate * LATER_AT_WALLS, MOST_RATE)
}

/// Its vectors are of the centre and the height.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Brake {
    pub offset: DVec3,
    pub drift: DVec3,
}

/// What the brake works against during one substep.
pub(super) struct Hazards<'a> {
    pub motion: &'a Motion,
    pub lens: &'a Lens,
    /// Those in view and those who are not yet, at the start and the end of the substep.
    pub held: Option<[&'a Margins; 2]>,
    pub awaited: Option<[&'a Margins; 2]>,
    pub walls: &'a Walls,
    pub confinement: Confinement,
    /// Walls that the view is on its way into.
    pub closing_walls: Option<&'a Walls>,
    pub heights: (f64, f64),
    /// A blend is under way to a shot that has no room to zoom out.
    pub blends_to_tallest: bool,
    /// It may zoom in for a subject, as far as the least of those.
    pub shrinks: bool,
    /// How fast it gains on someone who is out of view, besides matching their speed.
    pub gain: f64,
    pub waypoint: Option<Waypoint>,
    pub rate: f64,
    /// The smoother's, in seconds.
    pub lag: DVec2,
    /// The share of a blend that is still to come.
    pub unblended: f64,
}

/// A view to go by, in place of the smoothed one wherever the two differ.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Waypoint {
    pub pose: Pose,
    /// The box around the cell that it is in.
    pub cell: Region,
    /// The subjects have yet to leave the view's own cell.
    pub is_early: bool,
    /// In view-heights a second squared.
    pub acceleration: f64,
}

impl Waypoint {
    /// How far its cell's sides and its own are outside those of an upright view.
    pub(super) fn sides_from(&self, pose: Pose, lens: &Lens) -> [DVec4; 2] {
        let sides =
            |pose: Pose| Region::around(pose.center, lens.shape * (pose.height / 2.0)).reaches();
        [self.cell.reaches() - sides(pose), sides(self.pose) - sides(pose)]
    }
}

#[inline]
pub(super) fn vector(pose: Pose) -> DVec3 {
    pose.center.extend(pose.height)
}

#[inline]
pub(super) fn pose(vector: DVec3) -> Pose {
    Pose { center: vector.truncate(), height: vector.z, rotation: 0.0 }
}

impl Brake {
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.offset == DVec3::ZERO && self.drift == DVec3::ZERO
    }

    /// A wall or a zoom limit has pushed back at this speed on a view that is `moving`. The view loses the speed that
    /// took it there, or it would be pushed again on every tick.
    pub(super) fn stop(&mut self, push: Pose, moving: Pose) {
        let push = vector(push);
        let inward = Solver::normal_of(push);
        let (closing, pushed) = (-inward.dot(vector(moving) + self.drift), inward.dot(push));
        if closing > 0.0 {
            self.drift += push * lesser(closing / pushed, 1.0);
        }
    }

    /// How the sides of the view stand and move.
    #[inline(always)]
    fn sides(&self, motion: &Motion, lens: &Lens, state: &State) -> Sides {
        // A blend ends on a view that shows the subjects, so where it closes on them it is no danger.
        let blending = sides(lens, vector(motion.velocity - motion.own_velocity)).min(DVec4::ZERO);
        // The filter goes on reporting a stop that is over, and raw values report rough input. So a
        // side counts as slowing only as far as both agree.
        let raw = sides(lens, vector(motion.acceleration)).min(DVec4::ZERO);
        Sides {
            offset: sides(lens, self.offset),
            speed: sides(lens, vector(state.velocity) + self.drift) - blending,
            acceleration: sides(lens, vector(state.acceleration)).max(raw),
        }
    }

    /// Returns how hard subjects pushed the height up, in view-heights a second squared.
    #[inline]
    pub(super) fn advance(&mut self, hazards: &Hazards, dt: f64) -> f64 {
        if dt == 0.0 || self.is_at_rest() && hazards.are_remote(dt) {
            return 0.0;
        }
        self.integrate(hazards, dt)
    }

    fn integrate(&mut self, hazards: &Hazards, dt: f64) -> f64 {
        // A round `dt` must not fall on the line between two counts, where its last bit would show.
        let all = libm::ceil(dt * TICKS_A_SECOND - 1e-3).max(1.0);
        let (tick, skipped) = (dt / all, greater(all - MOST_TICKS, 0.0));
        if skipped > 0.0 {
            let left = libm::exp(-RATE * RETURN.z * skipped * tick);
            (self.offset, self.drift) = (self.offset * left, self.drift * left);
        }
        // Further than this, no wall can matter before the substep ends.
        let (view, speed) = (
            hazards.motion.poses[0] + pose(self.offset),
            (vector(hazards.motion.velocity) + self.drift).length(),
        );
        let reach = view.height + speed * (2.0 / wall_rate(hazards.rate) + dt);
        let are_walls_near =
            hazards.closing_walls.is_some() || hazards.walls.margin(view, hazards.lens) < reach;
        let mut hardest = 0.0;
        for done in 0..(all - skipped) as u32 {
            let start = (skipped + f64::from(done)) / all;
            // Velocities are means over the substep, and this tick starts from the last tick's.
            let (acceleration, push) = self.acceleration(
                hazards,
                (start, dt * (start - 0.5) - tick / 2.0),
                tick,
                are_walls_near,
            );
            self.drift += acceleration * tick;
            self.offset += self.drift * tick;
            hardest = greater(hardest, push);
        }
        let size = (self.offset.abs() + self.drift.abs() / RATE).max_element();
        if size < 1e-8 * hazards.motion.poses[1].height {
            *self = Self::default();
        }
        hardest / hazards.motion.poses[1].height
    }

    /// For one tick, which starts a `fraction` of the way through the substep and `late` seconds
    /// after its middle. Also gives the part of the zoom that subjects are the cause of.
    #[inline]
    fn acceleration(
        &self,
        hazards: &Hazards,
        (fraction, late): (f64, f64),
        tick: f64,
        are_walls_near: bool,
    ) -> (DVec3, f64) {
        let Hazards { motion, lens, rate, heights, .. } = *hazards;
        let state = State {
            pose: motion.pose_at(fraction),
            velocity: motion.velocity + motion.acceleration * late,
            acceleration: motion.acceleration,
        };
        let filtered = State {
            velocity: motion.velocity + motion.filtered_acceleration * late,
            acceleration: motion.filtered_acceleration,
            ..state
        };
        let (height, wall_rate) = (state.pose.height, wall_rate(rate));
        let mut free = self.free_acceleration(hazards, &state, tick);

        // The acceleration at which the offset would just be closing on a limit at the wall rate.
        let settling = -(self.drift * 2.0 + self.offset * wall_rate) * wall_rate;
        let spare = |margin: f64, sign: f64| {
            let away =
                agreed(sign * filtered.acceleration.height, sign * state.acceleration.height)
                    + sign * 2.0 * wall_rate * filtered.velocity.height;
            greater(wall_rate * wall_rate * greater(margin, 0.0) + away, 0.0)
        };
        let most_zoom = settling.z + spare(heights.1 - height, -1.0);
        let least_zoom = settling.z - spare(height - heights.0, 1.0);
        let to_greatest = (DVec3::Z, heights.1 - height - self.offset.z);
        let hurried = self.hurried(to_greatest, (most_zoom, wall_rate), &state, tick);
        free.z = clamp(free.z, least_zoom, lesser(most_zoom, hurried));
        let most_zoom = hurried;

        let needs = hazards.needs(self, fraction, &filtered);
        let margins =
            hazards.held.map_or(DVec4::ONE, |[_, end]| end.margin() + sides(lens, self.offset));
        let lacks = share(needs, margins, lens.clear_size(most_zoom)) - sides(lens, free);

        if lacks.max_element() <= 0.0 && !are_walls_near {
            return (free, 0.0);
        }

        let mut solver = Solver::new(height * rate * rate);
        if are_walls_near {
            let approach = Approach {
                states: [state, filtered],
                offset: pose(self.offset),
                drift: pose(self.drift),
                motion,
                lens,
                rate: wall_rate,
            };
            let may_hurry =
                hazards.confinement == Confinement::Confined && hazards.closing_walls.is_none();
            let mut add = |outward: DVec3, margin: f64, spare: f64| {
                let mut most = outward.dot(settling) + spare;
                if may_hurry {
                    most = self.hurried((outward, margin), (most, wall_rate), &state, tick);
                }
                solver.add(-outward, outward.dot(free) - most, FIRM);
            };
            approach.each_limit(hazards.walls, hazards.confinement, &mut add);
            if let Some(walls) = hazards.closing_walls {
                approach.each_limit(walls, Confinement::Closing, &mut add);
            }
        }
        if lacks.max_element() <= 0.0 && solver.point() == DVec3::ZERO {
            return (free, 0.0);
        }
        solver.add(DVec3::Z, if hazards.shrinks { least_zoom - free.z } else { 0.0 }, FIRM);
        solver.add(DVec3::NEG_Z, free.z - most_zoom, FIRM);
        if !hazards.walls.is_box() {
            // A slanted wall can set one side against the next, and the tighter comes first.
            let is_tightest = margins.cmpeq(DVec4::splat(margins.min_element()));
            let first = DVec4::select(is_tightest, lacks, DVec4::NEG_INFINITY);
            add_sides(&mut solver, (lens, hazards.walls), first, SLIDING);
        }
        add_sides(&mut solver, (lens, hazards.walls), lacks, SLIDING);
        solver.add(DVec3::Z, 0.0, SLIDING);
        (free + solver.point(), solver.point().z)
    }

    /// The hardest that the offset may speed up `outward`, towards a limit that is a `gap` away.
    ///
    /// A spring at this `rate` would allow `sprung`, but only nears the limit. Subjects who have pushed
    /// the view that way may need all of the room in time, so it may instead slow steadily to a stop.
    #[inline]
    fn hurried(
        &self,
        (outward, gap): (DVec3, f64),
        (sprung, rate): (f64, f64),
        state: &State,
        tick: f64,
    ) -> f64 {
        if outward.dot(self.offset) <= 0.0 {
            return sprung;
        }
        let (speed, height) = (outward.dot(vector(state.velocity) + self.drift), state.pose.height);
        let left = greater(gap - CLEARANCE * height - speed * tick, 0.0);
        let fastest = lesser(libm::sqrt(2.0 * SLOWING * height * left), left * MOST_RATE);
        let steady = greater((fastest - speed) / tick, -2.0 * SLOWING * height)
            - outward.dot(vector(state.acceleration));
        // Once it has hurried, it is too fast for the spring to stop.
        if speed > rate * gap { steady } else { greater(steady, sprung) }
    }

    /// What the offset would do if nothing were in the way.
    #[inline]
    fn free_acceleration(&self, hazards: &Hazards, state: &State, tick: f64) -> DVec3 {
        // An offset that outlasted the smoother's own lag would carry the view past its goal.
        let least = (2.0 / hazards.lag).extend(0.0);
        // A quick shot does not hurry the offset that it was left, until the blend to it ends.
        let most = lesser(RETURN.x * RATE / hazards.unblended, MOST_RATE);
        let mut rates = (RETURN * hazards.rate).max(least).min(DVec3::splat(most));
        if hazards.blends_to_tallest {
            // Any zoom that is left as the blend ends would be cut off at once.
            rates.z = lesser(rates.z / hazards.unblended, MOST_RATE);
        }
        let height = state.pose.height;
        let home = steer(
            -self.offset,
            self.drift,
            rates,
            MOST_RETURN * height * hazards.rate * hazards.rate / (RATE * RATE),
            tick,
        );
        let Some(Waypoint { pose, acceleration, .. }) = hazards.waypoint else { return home };
        let detour = vector(pose - hazards.motion.poses[1]);
        let (gap, velocity) =
            (vector(pose - state.pose) - self.offset, vector(state.velocity) + self.drift);
        let most = acceleration * lesser(height, height + self.offset.z);
        let by = steer(gap, velocity, DVec3::splat(WAYPOINT_RATE), greater(most, 0.0), tick);
        DVec3::select(
            detour.abs().cmpgt(DVec3::splat(1e-9 * height)),
            by - vector(state.acceleration),
            home,
        )
    }
}

/// A critically damped spring that closes a `gap`, but speeds up no harder than `most`, and goes no
/// faster than it can stop from at half of that.
#[inline(always)]
fn steer(gap: DVec3, velocity: DVec3, rates: DVec3, most: f64, tick: f64) -> DVec3 {
    let mut wanted = gap * rates / 2.0;
    if (wanted * wanted - gap.abs() * most).max_element() > 0.0 {
        let fastest = (gap.abs() * most).map(libm::sqrt);
        wanted = wanted.clamp(-fastest, fastest);
    }
    let acceleration = (wanted - velocity) * 2.0 * rates / (1.0 + rates * tick);
    let is_slowing = (acceleration * velocity).cmplt(DVec3::ZERO);
    let most = DVec3::select(is_slowing, velocity.abs() * 2.0 * rates + most, DVec3::splat(most));
    acceleration.clamp(-most, most)
}

/// How far a change of centre and height moves each side of the clear part of the screen.
#[inline]
fn sides(lens: &Lens, change: DVec3) -> DVec4 {
    along_sides(lens.turn.to_view(change.truncate())) + lens.clear_part(change.z).reaches()
}

impl Hazards<'_> {
    /// Whether a brake that is at rest would stay so.
    #[inline]
    fn are_remote(&self, dt: f64) -> bool {
        let Motion { poses: [_, pose], velocity, filtered_acceleration: acceleration, .. } =
            *self.motion;
        let end = State { pose, velocity: velocity + acceleration * (dt / 2.0), acceleration };
        self.confinement == Confinement::Confined
            && self.waypoint.is_none()
            && self.needs(&Brake::default(), 1.0, &end).max_element()
                <= 1e-8 * self.rate * self.rate * pose.height
            && self.walls.margin(pose, self.lens) > -1e-6 * pose.height
    }

    /// The least acceleration that the offset must give each side.
    #[inline(always)]
    fn needs(&self, brake: &Brake, fraction: f64, state: &State) -> DVec4 {
        let (now, height) = (brake.sides(self.motion, self.lens, state), state.pose.height);
        let at = |[start, end]: [&Margins; 2]| {
            if fraction == 1.0 { *end } else { start.lerp(end, fraction) }
        };
        let held =
            self.held.map_or(DVec4::NEG_INFINITY, |it| at(it).holding(now, self.rate, height));
        self.awaited.map_or(held, |it| held.max(at(it).reaching(now, self.rate, self.gain)))
    }
}
