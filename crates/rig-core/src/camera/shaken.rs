//! Shake: as much of it as leaves the view legal. It never changes the steady view.

use glam::{DVec2, DVec3, DVec4};

use super::keep::sweep;
use crate::{
    Limit,
    constraint::{Constraint, EXACT, Outcome, Solver},
    geometry::{Pose, SIDES},
    shake::Kicks,
    smooth::Decay,
};

/// Per second: how quickly a shake takes up room that it has gained.
const RELEASE_RATE: f64 = 40.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shaken {
    pub pose: Pose,
    pub kicks: Kicks,
    /// The limit that held the shake back on this step, and on the last.
    acted: [Option<Limit>; 2],
    /// By how much.
    trim: Pose,
    release: Decay,
    is_still: bool,
}

impl Shaken {
    #[inline]
    pub(crate) fn acted(&self) -> Option<Limit> {
        self.acted[0].or(self.acted[1])
    }

    /// Whether it would leave the steady view alone, unless there is trauma.
    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        self.is_still && self.kicks.is_empty()
    }

    /// When a limit ends, the shake must not spring out to where it would have been.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        self.release.offset = self.release.offset + self.trim;
    }

    pub(crate) fn cut(&mut self) {
        (self.trim, self.release) = Default::default();
    }

    /// Adds `shake` to the `steady` view. `past_bounds` lets it pass the walls.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        steady: Pose,
        shake: Option<Pose>,
        constraint: &Constraint,
        past_bounds: bool,
        dt: f64,
    ) {
        let release = self.release.advance(RELEASE_RATE, dt, steady.height);
        let wanted = shake.map_or(release, |shake| shake + release);
        let (allowed, limit) = if wanted == Pose::ZERO {
            (wanted, None)
        } else {
            trimmed(steady, wanted, constraint, past_bounds)
        };
        (self.pose, self.trim, self.acted) =
            (steady + allowed, allowed - wanted, [limit, self.acted[0]]);
        self.is_still = wanted == Pose::ZERO && self.acted().is_none();
    }
}

/// The shake nearest to `wanted` that shows nothing past the walls and loses nobody. A small turn
/// sweeps each side by an amount that is linear in its angle, so the angle takes the place of the
/// height as the solver's third coordinate. The steady view always meets these limits.
fn trimmed(
    steady: Pose,
    wanted: Pose,
    constraint: &Constraint,
    past_bounds: bool,
) -> (Pose, Option<Limit>) {
    let (lens, height, angle) = (constraint.lens, steady.height, wanted.rotation.abs());
    let mut solver = Solver::new(height);
    solver.add(DVec3::Z, -angle * height, EXACT);
    solver.add(DVec3::NEG_Z, 0.0, EXACT);
    let mut limit = |inward: DVec2, swept: f64, margin: f64| {
        let left = margin.max(0.0) + inward.dot(wanted.center) - swept * angle * height;
        solver.add(inward.extend(-swept), -left, EXACT) != Outcome::AlreadyMet
    };
    let mut acted = None;
    for wall in constraint.walls.iter().filter(|_| !past_bounds) {
        if limit(-wall.normal, lens.reach(wall.normal.perp()), wall.margin(steady, lens)) {
            acted = Some(Limit::Bounds);
        }
    }
    let (margins, swept): (DVec4, DVec4) =
        (lens.margins(steady, constraint.kept), sweep(lens, 1.0, 1.0));
    for (at, side) in SIDES.into_iter().enumerate() {
        if limit(lens.turn.to_world(side), swept[at], margins[at]) {
            acted = acted.or(Some(Limit::Keep));
        }
    }
    // The view slides to make room for the turn before it gives any of that up.
    solver.add(DVec3::Z, 0.0, 32.0);
    let change = solver.point();
    let angle = angle + change.z / height;
    let rotation = if angle > 1e-9 { angle.copysign(wanted.rotation) } else { 0.0 };
    (Pose { center: wanted.center + change.truncate(), height: 0.0, rotation }, acted)
}
