//! Keep: promises 1 and 2, whatever the earlier stages made of the view.
//!
//! A brake moves the view early and gently for whoever is at risk. A last projection onto the legal
//! views then makes the promises exact. While nobody is at risk, neither does anything.

mod act;
mod approach;
mod brake;
mod margins;
mod motion;
mod route;
mod start;
mod trail;
mod visibility;
mod watch;

use alloc::borrow::Cow;

use glam::DVec2;

use brake::{Brake, Waypoint};
pub(crate) use brake::{TICKS_A_SECOND, lead_time};
use margins::Margins;
use motion::Motion;
pub(crate) use route::{NOTICE, best_cell};
use route::{Route, Traveller};
pub(crate) use visibility::Visibility;
use watch::Watch;
pub(crate) use watch::sweep;

use super::{
    cast::Roles,
    context::Feedback,
    limits::Limits,
    survey::{Kept, Sample},
};
use crate::{
    Limit, Oversize,
    constraint::{CellId, Constraint, Space, Walls},
    geometry::{Lens, Pose, Region},
};

/// What the earlier stages give the keep stage at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Smoothed<'a> {
    /// The view after the blend.
    pub pose: Pose,
    /// The share of a blend that is still to come.
    pub unblended: f64,
    /// It is another camera's view, whose own brake has acted on it.
    pub is_braked: bool,
    /// Of the shot that sets the brake's pace and heights. A blend may start part of the way through
    /// a step, and until then that is the shot which it leaves.
    pub ruling: &'a Sample,
    /// The rest is of the shot that has the camera.
    pub sample: &'a Sample,
    pub roles: &'a Roles,
    pub goal: Pose,
    pub free_height: f64,
    /// The box around the view that a move will soon give, if that is known.
    pub planned: Option<Region>,
    /// The cell of its goal.
    pub cell: CellId,
    /// The cells that the live shots keep inside by themselves.
    pub confining: [Option<CellId>; 2],
}

impl<'a> Smoothed<'a> {
    fn traveller(&self, space: &'a Space, lens: &'a Lens) -> Traveller<'a> {
        let (limits, height) = (&self.sample.limits, self.free_height);
        Traveller { space, limits, lens, height, planned: self.planned }
    }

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
    /// The brake is at rest in an upright box with everyone in view, and the rules have not changed.
    is_at_ease: bool,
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
        !self.brake.is_at_rest()
    }

    pub(crate) fn velocity(&self) -> Pose {
        self.motion.velocity + brake::pose(self.brake.drift)
    }

    /// The part of that velocity which is the brake's.
    #[cfg(feature = "serde")]
    pub(crate) fn drift(&self) -> Pose {
        brake::pose(self.brake.drift)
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

    /// Chooses the view's cell for the next substep. Returns whether that has changed.
    pub(crate) fn steer(&mut self, smoothed: &Smoothed, focus: Region) -> bool {
        let (space, view) = (self.space(&smoothed.sample.limits), self.view.pose);
        self.route.observe(focus, 0.0);
        let traveller = smoothed.traveller(&space, &self.lens);
        // It must fit when it is shaken, and must not be about to run into a wall.
        let soon = Pose {
            rotation: view.rotation,
            ..view + self.velocity() * (smoothed.sample.lead / 6.0)
        };
        let mut shaken = Pose { rotation: view.rotation, ..view + self.added };
        // The shake stage leaves room for its turn to go either way, as this larger view does.
        let aspect = self.lens.shape.x.max(self.lens.shape.x.recip());
        shaken.height += view.height * self.added.rotation.abs() * aspect;
        let is_changed = self.route.steer(&traveller, [view, shaken, soon]);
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

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.view.pose.center += by;
        self.motion.poses.iter_mut().for_each(|pose| pose.center += by);
        self.held.whole = self.held.whole.moved(self.lens.turn.vector_to_view(by.as_vec2()));
        self.route.shift(by);
    }
}
