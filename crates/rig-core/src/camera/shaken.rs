//! Shake: as much of it as leaves the view legal. It never changes the steady view.

use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

use super::{keep::sweep, unsteady::Unsteady};
use crate::{
    Limit,
    constraint::{Constraint, EXACT, Outcome, Solver},
    geometry::{Lens, Pose, SIDES},
    shake::Kicks,
    smooth::Decay,
};

/// Per second: how quickly a shake takes up room that it has gained.
const RELEASE_RATE: f64 = 40.0;

/// The most of its height that a view can lose to a shake's zoom.
const MOST_ZOOM: f64 = 0.9;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shaken {
    pub pose: Pose,
    pub kicks: Kicks,
    pub unsteady: Unsteady,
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
        let limit = limit.or(self.unsteady.is_cramped.then_some(Limit::Bounds));
        (self.pose, self.trim, self.acted) =
            (steady + allowed, allowed - wanted, [limit, self.acted[0]]);
        self.is_still = wanted == Pose::ZERO && self.acted().is_none() && self.unsteady.is_idle();
    }
}

/// The shake nearest to `wanted` that shows nothing past the walls and loses nobody. A small turn
/// sweeps each side by an amount that is linear in its angle, so the angle takes the place of the
/// height as the solver's third coordinate. The zoom is settled first, at no more than leaves
/// some view inside the steady one that meets these limits.
fn trimmed(
    steady: Pose,
    wanted: Pose,
    constraint: &Constraint,
    past_bounds: bool,
) -> (Pose, Option<Limit>) {
    let (lens, height, angle) = (constraint.lens, steady.height, wanted.rotation.abs());
    let asked = (-wanted.height).clamp(0.0, MOST_ZOOM * height);
    let (zoom, margins) = zoomed(lens, steady, constraint.kept, asked);
    let mut solver = Solver::new(height);
    solver.add(DVec3::Z, -angle * height, EXACT);
    solver.add(DVec3::NEG_Z, 0.0, EXACT);
    let mut limit = |inward: DVec2, swept: f64, margin: f64| {
        let left = margin + inward.dot(wanted.center) - swept * angle * height;
        solver.add(inward.extend(-swept), -left, EXACT) != Outcome::AlreadyMet
    };
    let mut acted = None;
    for wall in constraint.walls.iter().filter(|_| !past_bounds) {
        let margin = wall.margin(steady, lens).max(0.0) + lens.reach(wall.normal) * zoom;
        if limit(-wall.normal, lens.reach(wall.normal.perp()), margin) {
            acted = Some(Limit::Bounds);
        }
    }
    acted = acted.or((zoom != -wanted.height).then_some(Limit::Keep));
    let swept = sweep(lens, 1.0, 1.0);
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
    (Pose { center: wanted.center + change.truncate(), height: -zoom, rotation }, acted)
}

/// As much of the height `asked` as the view can lose and still show who is `kept`, and the margins
/// that they then have. Each side has two: to the HUD, and for someone under that, to the screen's edge.
fn zoomed(lens: &Lens, steady: Pose, kept: DVec4, asked: f64) -> (f64, DVec4) {
    let margins = lens.margins(steady, kept);
    let clear = lens.clear_part(1.0).reaches();
    let whole = Lens { hud: Default::default(), ..*lens }.clear_part(1.0).reaches();
    let to_edge = (margins + (whole - clear) * steady.height).max(DVec4::ZERO);
    // Someone under the HUD may be shaken as far again under it, so the limit has no step at its edge.
    let edges = [(margins.abs(), clear), (to_edge, whole)];
    let mut zoom = asked;
    for (low, low_reach) in edges.into_iter().filter(|_| asked > 0.0) {
        for (high, high_reach) in edges {
            let most = (low.xy() + high.zw()) / (low_reach.xy() + high_reach.zw());
            zoom = zoom.min(most.min_element());
        }
    }
    let [to_hud, to_edge] = edges.map(|(margins, reach)| margins - reach * zoom);
    (zoom, to_hud.min(to_edge))
}
