//! One substep of the keep stage: measure, brake, project, and see who is in view.

use glam::{DVec2, DVec4};

use super::{
    Keeper, Smoothed,
    approach::Confinement,
    brake::{self, Hazards},
    margins::{self, Margins, Room},
    watch::{self, Review},
};
use crate::{
    Limit, Oversize,
    camera::{
        context::{Context, Substep},
        survey::Kept,
    },
    constraint::{Constraint, Walls},
    geometry::{Insets, Lens, Pose, Region, clamp, greater, lesser},
};

/// How fast a HUD that has grown starts to count, in screens a second. Any faster would shove the view.
const HUD_SPEED: f64 = 0.5;

/// In view-heights a second: how fast the view gains on someone whom a wall has made it lose.
const CHASE: f64 = 1.0;

impl Keeper {
    /// Finds the legal view at the end of a substep, in which the shot that has the camera `moved`.
    /// That is nothing if the view jumped, which the brake must not take for speed.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        moved: Option<Pose>,
        substep: Substep,
    ) {
        let dt = substep.dt;
        let own = match moved {
            Some(moved) => moved * (1.0 - smoothed.unblended),
            None => self.motion.jump(smoothed.pose, dt),
        };
        self.motion.advance((smoothed.pose, own), dt, context.world.subjects.filter_share(dt));
        if !(self.is_at_ease && self.rest(smoothed, dt)) {
            self.act(context, smoothed, substep);
        }
    }

    /// Takes the smoothed view as it is, and returns true, if that plainly puts nobody at risk.
    #[inline(always)]
    fn rest(&mut self, &Smoothed { pose, sample, .. }: &Smoothed, dt: f64) -> bool {
        let is_clear = !self.motion.is_turning()
            && to_walls(&sample.limits.walls, &self.lens, pose).min_element() >= 0.0
            && margins::are_ample(sample, &self.motion, dt);
        if is_clear {
            (self.view.pose, self.held) = (pose, sample.survey.kept);
        }
        is_clear
    }

    #[inline(never)]
    fn act(&mut self, context: &Context, smoothed: &Smoothed, substep: Substep) {
        let (limits, dt) = (&smoothed.sample.limits, substep.dt);
        if self.is_at_ease {
            // They were not needed until now.
            let last = Smoothed { pose: self.view.pose, ..*smoothed };
            let room =
                Room { to_walls: to_walls(&limits.walls, &self.lens, last.pose), to_gate: None };
            self.margins[0] = Margins::new(&self.held, &last, &self.lens, &room);
        }
        self.take_up(smoothed, dt);
        let (walls, before) = (self.walls(limits), self.margins);
        let has_cells = limits.space.has_cells();
        self.measure(context, smoothed, &walls, substep);
        let waypoint = self.waypoint;
        // A shot with no smoothing is to move exactly as it is told, so it has only the projection.
        let is_soft = smoothed.ruling.lead > 0.0;
        let ends = |at: usize| {
            let end = self.margins[at].as_ref().filter(|_| !smoothed.is_braked)?;
            Some([before[at].as_ref().unwrap_or(end), end])
        };
        let centered = (limits.oversize == Oversize::Center)
            .then(|| open_where_short(&walls, &self.lens, self.view.pose));
        let (height, ruling) = (self.view.pose.height, &smoothed.ruling.limits);
        let is_confined = !(is_soft && (self.motion.is_turning() || !walls.is_box()))
            && (!has_cells || smoothed.confining == [Some(self.route.cell); 2]);
        let hazards = Hazards {
            motion: &self.motion,
            lens: &self.lens,
            held: ends(0),
            // The way to someone who is out of view may lead away from them at first.
            awaited: ends(1).filter(|_| waypoint.is_none_or(|it| it.is_early)),
            walls: centered.as_ref().unwrap_or(&walls),
            confinement: if is_confined { Confinement::Confined } else { Confinement::Free },
            closing_walls: (self.slack[1] > 0.0 && !has_cells).then_some(&limits.walls),
            heights: (
                lesser(lesser(self.least_height(smoothed), ruling.legal_height(0.0)), height),
                greater(ruling.tallest(), height),
            ),
            blends_to_tallest: smoothed.unblended > 0.0
                && smoothed.goal.height >= limits.tallest() * (1.0 - 1e-9),
            shrinks: smoothed.is_squeezed(),
            // Whoever has outrun the view round a corner cannot wait for a fade.
            gain: if has_cells && self.watch.has_lost { CHASE * smoothed.pose.height } else { 0.0 },
            waypoint,
            lag: smoothed.ruling.lag,
            unblended: smoothed.unblended,
            rate: brake::rate(smoothed.ruling.lead),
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
        self.is_at_ease = self.brake.is_at_rest()
            && self.view.braking + self.slack[0] == 0.0
            && self.watch.is_settled
            && self.lens == limits.lens
            && self.lens.turn.is_upright()
            && smoothed.sample.is_fixed
            && !has_cells;
    }

    #[inline]
    pub(super) fn take_up(&mut self, smoothed: &Smoothed, dt: f64) {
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
            self.waypoint = self.route.waypoint(
                &smoothed.traveller(&self.space(limits), &self.lens),
                smoothed.pose,
                (self.view.pose, self.velocity().height),
            );
        }
    }

    /// Finds the margins of those who are kept.
    #[inline]
    pub(super) fn measure(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        walls: &Walls,
        now: Substep,
    ) {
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
        // A goal that walls are shrinking may shrink further, so the view need not brake for it.
        let goal = smoothed.goal.height * if smoothed.is_squeezed() { 0.5 } else { 1.0 };
        let least = lesser(smoothed.sample.limits.legal_height(0.0), goal);
        self.waypoint.map_or(least, |waypoint| lesser(least, waypoint.pose.height))
    }

    /// Makes the view legal, and has the brake's offset take that up. Returns whether it had to.
    #[inline]
    pub(super) fn project(&mut self, smoothed: &Smoothed, walls: &Walls, dt: f64) -> bool {
        let (limits, last) = (&smoothed.sample.limits, self.view.pose.height);
        let braked = smoothed.pose + brake::pose(self.brake.offset);
        // On its way to new zoom limits the view is outside them, but is pushed no further out.
        let height = smoothed.pose.height;
        let own = (lesser(self.least_height(smoothed), height), greater(limits.max_height, height));
        let slack = if self.slack[0] > 0.0 { self.slack[1] } else { f64::INFINITY };
        // One that walls have shrunk may still be shrinking as it leaves them, and the brake stops that.
        let is_shrunk = limits.space.has_cells() && last < own.0;
        let least = if is_shrunk {
            clamp(braked.height, lesser(own.0 / 2.0, last), last)
        } else {
            clamp(last, own.0 - slack, own.0)
        };
        let heights = (least, clamp(last, own.1, own.1 + slack));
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
            if limit != Some(Limit::Keep) && smoothed.ruling.lead > 0.0 && dt > 0.0 {
                self.brake.stop((pose - braked) * dt.recip(), self.motion.velocity);
            }
        }
        limit.is_some()
    }

    pub(super) fn review(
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
