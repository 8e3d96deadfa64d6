//! Keep: promises 1 and 2, whatever the earlier stages made of the view.
//!
//! A brake moves the view early and gently for whoever is at risk. A last projection onto the legal
//! views then makes the promises exact. While nobody is at risk, neither does anything.

mod brake;
mod margins;
mod motion;
mod route;
mod visibility;
mod watch;

use alloc::borrow::Cow;

use glam::{DVec2, DVec3, DVec4};

use brake::{Brake, Hazards, Waypoint};
pub(crate) use brake::{TICKS_A_SECOND, lead_time};
use margins::{Margins, Room};
use motion::Motion;
pub(crate) use route::best_cell;
use route::{Route, Traveller};
pub(crate) use visibility::Visibility;
pub(crate) use watch::sweep;
use watch::{Review, Watch};

use super::{
    cast::Role,
    context::{Context, Continuity, Feedback, Substep},
    limits::Limits,
    survey::{Kept, Sample},
};
use crate::{
    Limit, Oversize,
    constraint::{CellId, Constraint, Space, Walls},
    geometry::{Insets, LEAST_HEIGHT, Lens, Pose, Region, clamp, greater, lesser},
};

/// How fast a HUD that has grown starts to count, in screens a second. Any faster would shove the view.
const HUD_SPEED: f64 = 0.5;

/// In view-heights a second: how fast the view gains on someone whom a wall has made it lose.
const CHASE: f64 = 1.0;

/// What the earlier stages give the keep stage at one instant.
pub(crate) struct Smoothed<'a> {
    /// The view after the blend.
    pub pose: Pose,
    /// The share of a blend that is still to come.
    pub unblended: f64,
    /// It is another camera's view, whose own brake has acted on it.
    pub is_braked: bool,
    /// The rest is of the shot that has the camera.
    pub sample: &'a Sample,
    pub roles: &'a [Role],
    pub goal: Pose,
    pub free_height: f64,
    /// The cells of the live shots' goals.
    pub cells: [CellId; 2],
}

impl Smoothed<'_> {
    /// Whether slanted walls have made the goal shrink.
    #[inline]
    fn is_squeezed(&self) -> bool {
        !self.sample.limits.walls.is_box() && self.goal.height < self.free_height * (1.0 - 1e-9)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Keeper {
    pub view: Feedback,
    pub watch: Watch,
    /// How the view sees the world.
    pub lens: Lens,
    /// How far those who are held reach to each side, in view axes.
    held: Kept,
    /// The limit that the projection had to enforce on this step, and on the last.
    acted: [Option<Limit>; 2],
    /// What later stages added to the view on the last step.
    pub added: Pose,
    brake: Brake,
    motion: Motion,
    /// Of those who are held, and of those whom the view is closing on.
    margins: [Option<Margins>; 2],
    route: Route,
    waypoint: Option<Waypoint>,
    /// How far outside a new shot's bounds the view may be as the blend to it starts, and now.
    slack: [f64; 2],
}

impl Keeper {
    /// The limit that may have changed the view's velocity at once. Letting go does that too.
    #[inline]
    pub(crate) fn acted(&self) -> Option<Limit> {
        self.acted[0].or(self.acted[1])
    }

    #[inline]
    pub(crate) fn start_step(&mut self) {
        (self.acted, self.watch.has_let_go) = ([None, self.acted[0]], false);
    }

    /// Whether the view stands apart from the smoothed one.
    pub(crate) fn is_braking(&self) -> bool {
        self.brake.offset != DVec3::ZERO
    }

    pub(crate) fn velocity(&self) -> Pose {
        self.motion.velocity + brake::pose(self.brake.drift)
    }

    /// The walls that are in force. A shot's own close in as the blend to it ends.
    #[inline]
    pub(crate) fn walls<'a>(&self, limits: &'a Limits) -> Cow<'a, Walls> {
        if self.slack[1] == 0.0 && !limits.space.has_cells() {
            return Cow::Borrowed(&limits.walls);
        }
        Cow::Owned(self.space(limits).walls(self.route.cell))
    }

    fn space(&self, limits: &Limits) -> Space {
        Space { slack: self.slack[1], ..limits.space.clone() }
    }

    /// The walls and those who are held, for a view of any height.
    #[inline]
    pub(crate) fn constraint<'a>(&'a self, walls: &'a Walls, oversize: Oversize) -> Constraint<'a> {
        Constraint {
            kept: self.held.whole.reaches(),
            ..Constraint::new(&self.lens, walls, oversize)
        }
    }

    /// Starts afresh after a cut, or with some motion left after a teleport.
    pub(crate) fn jump(&mut self, smoothed: &Smoothed, is_moving: bool) {
        if !is_moving {
            (self.brake, self.motion) = (Brake::default(), Motion::default());
        }
        (self.route, self.slack) = (Route::starting_in(smoothed.cells[0]), [0.0; 2]);
        (self.view.pose, self.added, self.acted) = (smoothed.pose, Pose::ZERO, [None; 2]);
        self.lens = smoothed.sample.limits.lens;
        self.watch.hold_all(smoothed.roles);
    }

    /// Lets the view be as far outside a new shot's bounds as it is, until the blend to it ends.
    pub(crate) fn loosen(&mut self, Smoothed { sample, cells, .. }: &Smoothed) {
        let (Pose { center, height, .. }, limits) = (self.view.pose, &sample.limits);
        let reach = center.distance(limits.walls.bounds.nearest(center));
        self.slack[0] =
            reach + 2.0 * greater(height, limits.min_height) * limits.lens.shape.length();
        self.route.cell[1] = cells[0][1];
        self.motion.change_shot();
        self.watch.has_let_go = true;
    }

    /// Takes up new rules at an instant, without any time passing.
    pub(crate) fn restart(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        fraction: f64,
        continuity: Continuity,
    ) {
        let (limits, now) = (&smoothed.sample.limits, Substep::instant(fraction, context.clock()));
        self.motion.poses = [smoothed.pose; 2];
        // The smoothed view may have jumped to less than the offset takes away.
        self.brake.offset.z = greater(self.brake.offset.z, LEAST_HEIGHT - smoothed.pose.height);
        self.take_up(smoothed, 0.0);
        if continuity == Continuity::NewLimits {
            self.view.pose = smoothed.pose + brake::pose(self.brake.offset);
            if limits.space.has_cells() {
                let view = Region::around(
                    self.view.pose.center,
                    self.lens.footprint(self.view.pose.height) / 2.0,
                );
                let space = Limits { space: self.space(limits), ..limits.clone() };
                self.route = Route::starting_in(best_cell(
                    &space,
                    view,
                    self.view.pose.height,
                    &[self.route.cell],
                ));
            }
        }
        self.view.cells = self.route.cells();
        if continuity >= Continuity::NewLimits {
            // The last height is no excuse for being outside the new limits.
            self.view.pose.height = smoothed.pose.height;
        }
        self.watch.has_let_go |= continuity >= Continuity::NewLimits;
        let walls = self.walls(limits);
        let pose = smoothed.pose + brake::pose(self.brake.offset);
        let review =
            if continuity == Continuity::NewSettings { Review::NewRules } else { Review::NewCast };
        self.review(context, smoothed, (&walls, pose), now, review);
        self.measure(context, smoothed, &walls, now);
        self.project(smoothed, &walls, 0.0);
    }

    /// Chooses the view's cell for the next substep. Returns whether that has changed.
    pub(crate) fn steer(&mut self, smoothed: &Smoothed, focus: Region) -> bool {
        let (limits, view) = (&smoothed.sample.limits, self.view.pose);
        self.route.observe(focus, 0.0);
        let traveller = Traveller {
            space: &self.space(limits),
            limits,
            lens: &self.lens,
            height: smoothed.free_height,
        };
        // It must fit when it is shaken, and must not be about to run into a wall.
        let soon = Pose {
            rotation: view.rotation,
            ..view + self.velocity() * (smoothed.sample.lead / 6.0)
        };
        let is_changed = self.route.steer(&traveller, [view, view + self.added, soon]);
        self.view.cells = self.route.cells();
        self.watch.has_let_go |= is_changed;
        is_changed
    }

    /// Has the brake make up for a jump in the smoothed view.
    pub(crate) fn absorb(&mut self, by: Pose) {
        self.brake.offset += brake::vector(by);
    }

    pub(crate) fn observe(&mut self, focus: Region, dt: f64) {
        self.route.observe(focus, dt);
    }

    /// Gives the legal view at the end of a substep, in which the shot that has the camera `moved`.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        moved: Pose,
        substep: Substep,
    ) -> Pose {
        let (limits, dt) = (&smoothed.sample.limits, substep.dt);
        self.motion.advance(
            (smoothed.pose, moved * (1.0 - smoothed.unblended)),
            dt,
            context.world.subjects.filter_share(dt),
        );
        self.take_up(smoothed, dt);
        let (walls, before) = (self.walls(limits), self.margins);
        let has_cells = limits.space.has_cells();
        self.measure(context, smoothed, &walls, substep);
        let waypoint = self.waypoint;
        // A shot with no smoothing is to move exactly as it is told, so it has only the projection.
        let is_soft = smoothed.sample.lead > 0.0;
        let ends = |at: usize| {
            let end = self.margins[at].as_ref().filter(|_| !smoothed.is_braked)?;
            Some([before[at].as_ref().unwrap_or(end), end])
        };
        let centered = (limits.oversize == Oversize::Center)
            .then(|| open_where_short(&walls, &self.lens, self.view.pose));
        let height = self.view.pose.height;
        let hazards = Hazards {
            motion: &self.motion,
            lens: &self.lens,
            held: ends(0),
            // The way to someone who is out of view may lead away from them at first.
            awaited: ends(1).filter(|_| waypoint.is_none_or(|it| it.is_early)),
            walls: centered.as_ref().unwrap_or(&walls),
            is_confined: !(is_soft && self.motion.is_turning())
                && (!has_cells || smoothed.cells == [self.route.cell; 2]),
            closing_walls: (self.slack[1] > 0.0 && !has_cells).then_some(&limits.walls),
            heights: (
                lesser(self.least_height(smoothed), height),
                greater(limits.tallest(), height),
            ),
            shrinks: smoothed.is_squeezed(),
            // Whoever has outrun the view round a corner cannot wait for a fade.
            gain: if has_cells && self.watch.has_lost { CHASE * smoothed.pose.height } else { 0.0 },
            waypoint,
            lag: smoothed.sample.lag,
            rate: brake::rate(smoothed.sample.lead),
        };
        let push = self.brake.advance(&hazards, dt);
        // The height goes on rising for a moment after a push, and the brake needed that too.
        let left = self.view.braking / (1.0 + hazards.rate * dt);
        self.view.braking = greater(push, if left > 1e-6 { left } else { 0.0 });

        let is_moved = self.project(smoothed, &walls, dt);
        if (is_moved || has_cells || !self.watch.is_settled)
            && self.review(context, smoothed, (&walls, self.view.pose), substep, Review::Moved)
        {
            self.measure(context, smoothed, &walls, substep);
        }
        if self.slack[1] == 0.0 {
            self.slack[0] = 0.0;
        }
        self.view.pose
    }

    #[inline]
    fn take_up(&mut self, smoothed: &Smoothed, dt: f64) {
        let (lens, rotation) = (&smoothed.sample.limits.lens, smoothed.pose.rotation);
        let grown = |last: DVec2, new: DVec2| new.min(last + HUD_SPEED * dt);
        let hud = Insets {
            min: grown(self.lens.hud.min, lens.hud.min),
            max: grown(self.lens.hud.max, lens.hud.max),
        };
        self.lens = Lens {
            hud,
            ..if rotation == smoothed.goal.rotation { *lens } else { lens.at(rotation) }
        };
        self.slack[1] = self.slack[0] * smoothed.unblended;
        let limits = &smoothed.sample.limits;
        self.waypoint = None;
        if limits.space.has_cells() {
            let traveller = Traveller {
                space: &self.space(limits),
                limits,
                lens: &self.lens,
                height: smoothed.free_height,
            };
            self.waypoint = self.route.waypoint(&traveller, smoothed.pose, self.view.pose);
        }
    }

    /// Finds the margins of those who are kept.
    #[inline]
    fn measure(&mut self, context: &Context, smoothed: &Smoothed, walls: &Walls, now: Substep) {
        let (sample, lens) = (smoothed.sample, &self.lens);
        let is_surveyed = self.view.shows_all
            && sample.at == now.end
            && sample.limits.lens.turn == lens.turn
            && !self.motion.is_turning();
        let mut awaited = Kept::default();
        if is_surveyed {
            self.held = sample.survey.kept;
        } else {
            let spin = (smoothed.pose.center, self.motion.velocity.rotation);
            [self.held, awaited] =
                self.watch.survey(context, smoothed, (lens.turn, spin), now.end as f32);
        }
        let ahead = if self.slack[1] > 0.0 { &sample.limits.walls } else { walls };
        let room = Room {
            to_walls: to_walls(ahead, lens, smoothed.pose),
            to_gate: self
                .waypoint
                .filter(|_| lens.turn.is_upright())
                .map(|it| it.sides_from(smoothed.pose, lens)),
        };
        let margins = |kept| Margins::new(kept, smoothed, lens, &room);
        self.margins = [margins(&self.held), margins(&awaited)];
    }

    #[inline]
    fn least_height(&self, smoothed: &Smoothed) -> f64 {
        let least = lesser(smoothed.sample.limits.legal_height(0.0), smoothed.goal.height);
        self.waypoint.map_or(least, |waypoint| lesser(least, waypoint.pose.height))
    }

    /// Makes the view legal, and has the brake's offset take that up. Returns whether it had to.
    #[inline]
    fn project(&mut self, smoothed: &Smoothed, walls: &Walls, dt: f64) -> bool {
        let (limits, last) = (&smoothed.sample.limits, self.view.pose.height);
        let braked = smoothed.pose + brake::pose(self.brake.offset);
        // On its way to new zoom limits the view is outside them, but is pushed no further out.
        let height = smoothed.pose.height;
        let own = (lesser(self.least_height(smoothed), height), greater(limits.max_height, height));
        let slack = if self.slack[0] > 0.0 { self.slack[1] } else { f64::INFINITY };
        let heights = (clamp(last, own.0 - slack, own.0), clamp(last, own.1, own.1 + slack));
        let (pose, limit) = Constraint {
            heights,
            shrinks: smoothed.is_squeezed(),
            ..self.constraint(walls, limits.oversize)
        }
        .nearest(braked);
        self.view.pose = pose;
        if limit.is_some() {
            // A push is noticed if it is more than one view-height a second squared does in a frame.
            let push = (pose - braked).size() / pose.height;
            self.acted[0] =
                self.acted[0].or(limit.filter(|_| push > clamp(0.5 * dt * dt, 1e-7, 5e-4)));
            if push > 1e-12 {
                self.brake.offset = brake::vector(pose - smoothed.pose);
            }
        }
        limit.is_some()
    }

    fn review(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        (walls, pose): (&Walls, Pose),
        now: Substep,
        review: Review,
    ) -> bool {
        let is_at_wall = to_walls(walls, &self.lens, pose).cmplt(DVec4::splat(1e-6 * pose.height));
        let Insets { min, max } = self.lens.hud.scaled(self.lens.shape * pose.height);
        let covered =
            DVec4::select(is_at_wall, DVec4::new(min.x, min.y, max.x, max.y), DVec4::ZERO);
        let view = watch::View { pose, added: self.added, lens: &self.lens, covered };
        let is_changed = self.watch.review(context, smoothed, &view, now.end as f32, review);
        self.view.shows_all = self.watch.holds_all;
        is_changed
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.view.pose.center += by;
        self.motion.poses.iter_mut().for_each(|pose| pose.center += by);
        self.held.whole = self.held.whole.moved(self.lens.turn.vector_to_view(by.as_vec2()));
        self.route.shift(by);
    }

    /// Takes up a saved view, which was moving at `velocity`.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(&mut self, context: &Context, smoothed: &Smoothed, velocity: Pose) {
        self.motion = Motion::new(smoothed.pose, velocity);
        self.brake.offset = brake::vector(self.view.pose - smoothed.pose);
        self.lens = smoothed.sample.limits.lens;
        self.loosen(smoothed);
        self.restart(context, smoothed, 1.0, Continuity::NewLimits);
    }
}

/// How much further each side of an upright view can go. A turned one has no such simple answer.
#[inline]
fn to_walls(walls: &Walls, lens: &Lens, pose: Pose) -> DVec4 {
    if !lens.turn.is_upright() {
        return DVec4::INFINITY;
    }
    walls.bounds.reaches() - Region::around(pose.center, lens.shape * (pose.height / 2.0)).reaches()
}

/// The walls without those that a view is too large for, and is only centred between.
fn open_where_short(walls: &Walls, lens: &Lens, pose: Pose) -> Walls {
    let is_short = lens.footprint(pose.height * 1.1).cmpgt(walls.bounds.size());
    let mut walls = walls.clone();
    walls.bounds =
        walls.bounds.grown(Insets::even(DVec2::select(is_short, DVec2::INFINITY, DVec2::ZERO)));
    walls
}
