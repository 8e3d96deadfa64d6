//! Leading a view round the inner corners of a polygon.
//!
//! A view can pass a corner only through the one place that clears it on both axes. So as its centre
//! swings from one side of the corner's diagonal to the other, it is led through there.

use glam::DVec2;

use super::Outline;
use crate::{Ease, geometry::edges};

/// An inner corner, as it is for views of one size.
struct Corner {
    at: DVec2,
    /// The signs of the way into the wall.
    side: DVec2,
    half: DVec2,
    /// 1 for a right angle along the axes. A view slides round a blunt corner by itself.
    squareness: f64,
}

impl Corner {
    /// How far a view reaches past it on each axis, in halves of the view: 1 when centred on it.
    fn depth(&self, center: DVec2) -> DVec2 {
        (center - self.at) * self.side / self.half + 1.0
    }

    fn nearness(&self, center: DVec2) -> f64 {
        Ease::InOut.at((2.0 - self.depth(center).abs().max_element()) / 0.9)
    }

    /// The move that clears it, on the axis where that is shorter, or near the diagonal on both.
    fn clearance(&self, center: DVec2) -> DVec2 {
        let depth = self.depth(center);
        if depth.min_element() <= 0.0 {
            return DVec2::ZERO;
        }
        let led = |own: f64, other: f64| {
            // A centre that is already in the opening is likely to go on through it, so it starts sooner.
            let in_opening = Ease::InOut.at((1.0 - own) / 0.1);
            Ease::InOut.at((other / own - 0.2 + 0.1 * in_opening) / (0.6 - 0.2 * in_opening))
        };
        let led = DVec2::new(led(depth.x, depth.y), led(depth.y, depth.x));
        -self.side * (depth * led).min(DVec2::ONE) * self.half * self.squareness
    }
}

impl Outline {
    /// How to move a view of this `size` so that it goes round the corners that it overlaps.
    pub(crate) fn detour(&self, center: DVec2, size: DVec2) -> DVec2 {
        self.inner_corners(size)
            .map(|corner| corner.clearance(center) * corner.nearness(center))
            .sum()
    }

    /// What to add to that for a goal that has gone on, while the `view` is still at a corner.
    pub(crate) fn waiting(&self, goal: DVec2, view: DVec2, size: DVec2) -> DVec2 {
        let wait = |corner: Corner| {
            let is_beside_wall = Ease::InOut.at((1.3 - corner.depth(goal).min_element()) / 0.3);
            let share = corner.nearness(view) * is_beside_wall - corner.nearness(goal);
            corner.clearance(goal) * share.max(0.0)
        };
        self.inner_corners(size).map(wait).sum()
    }

    fn inner_corners(&self, size: DVec2) -> impl Iterator<Item = Corner> {
        let turns = edges(&self.corners).zip(edges(&self.corners).cycle().skip(1));
        turns.filter_map(move |([before, at], [_, after])| {
            let (arriving, leaving) = ((at - before).normalize(), (after - at).normalize());
            let into_wall = (leaving - arriving).normalize_or_zero();
            (arriving.perp_dot(leaving) < 0.0).then(|| Corner {
                at,
                side: into_wall.signum(),
                // A little wide, so that a smoother gets clear in finite time.
                half: size * 0.53,
                squareness: (2.0 * into_wall.x * into_wall.y).abs(),
            })
        })
    }
}
