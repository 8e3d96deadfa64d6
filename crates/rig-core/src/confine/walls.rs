//! Bounds that are a polygon, which may be concave.
//!
//! The legal views of a concave area are not convex, and the nearest one can be across a wall. So
//! on each step every edge is put behind a line that the last view is clear of. The views clear of
//! all those lines are convex, hold the last view, and are legal.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::geometry::{
    Convex, Insets, LEAST_HEIGHT, Lens, Pose, Region, edges, encloses, nearest_on,
};

/// A polygon's corners, anticlockwise with y up.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Outline {
    pub corners: Vec<Vec2>,
}

impl Outline {
    pub(crate) fn new(mut corners: Vec<Vec2>) -> Self {
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        if edges(&corners).map(|[a, b]| a.perp_dot(b)).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        Self { corners }
    }

    pub(crate) fn moved(mut self, by: DVec2) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner += by.as_vec2());
        self
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        encloses(&self.corners, point)
    }

    /// `point`, or if that is not well inside, the nearest place that is.
    pub(crate) fn inside(&self, point: DVec2) -> DVec2 {
        let just_inside = |[a, b]: [DVec2; 2]| {
            let ends = [a + (b - a) * 1e-3, b + (a - b) * 1e-3];
            nearest_on(ends, point) + (b - a).perp() * 1e-5
        };
        let touches =
            edges(&self.corners).any(|edge| nearest_on(edge, point).abs_diff_eq(point, 1e-9));
        if self.contains(point) && !touches {
            return point;
        }
        let candidates =
            edges(&self.corners).map(just_inside).filter(|candidate| self.contains(*candidate));
        candidates
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }
}

/// The lines that stand for an outline on one step. Each keeps `normal · p ≤ limit`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Walls {
    lines: Vec<(DVec2, f64)>,
    /// The centre of the view that they were chosen around, or a point near it that is clear of them.
    pub seed: DVec2,
}

/// How far a view one unit high reaches from its centre along `normal`.
fn reach(lens: &Lens, normal: DVec2) -> f64 {
    lens.turn.to_view(normal).abs().dot(lens.shape) / 2.0
}

/// The height at which a view centred there would touch a line.
fn room(center: DVec2, (normal, limit): &(DVec2, f64), lens: &Lens) -> f64 {
    (limit - normal.dot(center)) / reach(lens, *normal)
}

/// How far along a line's normal the centre of a view of this height can go. The hair of slack lets a
/// view fit a passage of exactly its size.
fn furthest((normal, limit): &(DVec2, f64), height: f64, lens: &Lens) -> f64 {
    limit - reach(lens, *normal) * height * (1.0 - 1e-9)
}

impl Walls {
    /// Chooses the lines around `view`, and where there is a choice, leaves the way open to `goal`,
    /// which includes a `detour`.
    #[inline]
    pub(crate) fn choose(
        &mut self,
        outline: Option<&Outline>,
        view: Pose,
        (goal, detour): (DVec2, DVec2),
        lens: &Lens,
    ) {
        self.lines.clear();
        let Some(outline) = outline else { return };
        self.seed = outline.inside(view.center);
        let [across, up] = [DVec2::X, DVec2::Y].map(|axis| lens.turn.to_world(axis));
        for [a, b] in edges(&outline.corners) {
            let outward = -(b - a).perp().normalize();
            let lines = [outward, -outward, across, -across, up, -up]
                .map(|normal| (normal, normal.dot(a).min(normal.dot(b))));

            let is_behind = |line: &(DVec2, f64)| line.0.dot(outward) < -0.9;
            let merit = |line: &(DVec2, f64), goal: DVec2| {
                let is_clear = room(self.seed, line, lens) >= view.height * (1.0 - 1e-4);
                let room = room(if is_clear { goal } else { self.seed }, line, lens);
                // Behind an edge there is no sliding round its end, so that is a last resort.
                (is_clear, is_clear && (room > 0.0 || !is_behind(line)), room)
            };
            self.lines.extend(lines.into_iter().reduce(|best, line| {
                // A detour clears a corner on both axes, so it cannot say which way round is wanted.
                let goal = if is_behind(&best) || is_behind(&line) { goal } else { goal - detour };
                if merit(&line, goal) > merit(&best, goal) { line } else { best }
            }));
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.lines.iter_mut().for_each(|(normal, limit)| *limit += normal.dot(by));
        self.seed += by;
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether a view of this centre and height is clear.
    #[inline]
    pub(crate) fn allow(&self, center: DVec2, height: f64, lens: &Lens) -> bool {
        self.lines.iter().all(|line| line.0.dot(center) <= furthest(line, height, lens))
    }

    /// The nearest centre at which a view of this height is clear, if there is any.
    #[inline]
    pub(crate) fn nearest(&self, center: DVec2, height: f64, lens: &Lens) -> Option<DVec2> {
        if self.allow(center, height, lens) {
            return Some(center);
        }
        let far = DVec2::splat(4.0 * (center.distance(self.seed) + height * lens.shape.length()));
        self.nearest_among(
            Region { min: center, max: center }.grown(Insets::even(far)),
            center,
            height,
            lens,
        )
    }

    /// The same, from one that is not clear, among the centres of a `region`.
    pub(crate) fn nearest_among(
        &self,
        region: Region,
        center: DVec2,
        height: f64,
        lens: &Lens,
    ) -> Option<DVec2> {
        let mut clear = Convex::new(region);
        self.lines.iter().for_each(|line| clear.cut(line.0, furthest(line, height, lens)));
        clear.nearest(center)
    }

    /// The greatest height at which a view centred there is clear.
    fn room(&self, center: DVec2, lens: &Lens) -> f64 {
        self.lines.iter().map(|line| room(center, line, lens)).fold(f64::INFINITY, f64::min)
    }

    /// From the `last` view, which the lines were chosen around, towards a clear `target`. A small
    /// change in what is wanted can change the nearest clear view a lot, so it is [`Pose::paced`].
    pub(crate) fn approach(
        &self,
        target: Pose,
        last: Pose,
        travel: Pose,
        dt: f64,
        lens: &Lens,
    ) -> Pose {
        let (paced, room) = (target.paced(last, travel, dt), |at: Pose| {
            self.room(at.center, &lens.at(at.rotation))
        });
        // After a resize or new bounds, there is no clear view to come from.
        if paced == target || room(last) < 0.99 * last.height {
            return target;
        }
        // Only a turn can make a view between two clear ones touch. Shrinking answers that smoothly.
        Pose { height: paced.height.min(room(paced)).max(LEAST_HEIGHT), ..paced }
    }

    /// The nearest clear view. It is made smaller where it fits nowhere, or only far away.
    #[inline]
    pub(crate) fn confine(&self, pose: Pose, lens: &Lens) -> Pose {
        /// The furthest that it slides to gain one unit of height, in view-widths a view-height.
        const WORTHWHILE: f64 = 3.0;
        let at = |height: f64| {
            let (center, nudge) = (self.nearest(pose.center, height, lens)?, 1e-6 * height);
            let is_worthwhile = || {
                let smaller = self.nearest(pose.center, height - nudge, lens).unwrap_or(center);
                center.distance(pose.center) - smaller.distance(pose.center)
                    <= WORTHWHILE * lens.shape.length() * nudge
            };
            (center == pose.center || is_worthwhile()).then_some(Pose { center, height, ..pose })
        };
        at(pose.height).unwrap_or_else(|| {
            let (mut best, mut step) =
                (Pose { center: self.seed, height: LEAST_HEIGHT, ..pose }, pose.height);
            for _ in 0..30 {
                step /= 2.0;
                best = at(best.height + step).unwrap_or(best);
            }
            best
        })
    }
}
