//! The point nearest to the origin that meets some linear limits, in three dimensions.
//!
//! Limits are added strongest first. When the best point so far breaks a new one, the new best lies
//! on its plane, which leaves the same problem in one dimension fewer.

use glam::DVec3;
use smallvec::SmallVec;

/// An effort at which a limit gives way only to one that is parallel to it, or very nearly.
pub(crate) const FIRM: f64 = 1e4;

/// An effort for limits that some nearby point is known to meet, so that they cannot fling it.
pub(crate) const EXACT: f64 = f64::INFINITY;

/// The third coordinate costs three times as much as the others: zooming is more noticeable than
/// panning. This is `1 / √3`.
const WEIGHTS: DVec3 = DVec3::new(1.0, 1.0, 0.577_350_269_189_625_8);

pub(crate) struct Solver {
    best: DVec3,
    planes: SmallVec<[Plane; 64]>,
    tolerance: f64,
}

/// What adding a limit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    AlreadyMet,
    Met,
    /// Stronger limits stood in its way, so it is met as nearly as they allow.
    Weakened,
}

/// `normal · point >= least`.
#[derive(Clone, Copy)]
struct Plane {
    normal: DVec3,
    least: f64,
}

impl Solver {
    /// `scale` is a typical size of the answer.
    #[inline(always)]
    pub(crate) fn new(scale: f64) -> Self {
        Self { best: DVec3::ZERO, planes: SmallVec::new(), tolerance: 1e-10 * scale }
    }

    #[inline]
    pub(crate) fn point(&self) -> DVec3 {
        self.best * WEIGHTS
    }

    /// The normal of the one limit whose nearest point is this.
    pub(crate) fn normal_of(point: DVec3) -> DVec3 {
        point / (WEIGHTS * WEIGHTS)
    }

    /// Asks for `normal · point >= least`. The point slides along stronger limits to get there, but
    /// by no more than `effort` times what it lacks, so that nearly parallel ones cannot fling it.
    #[inline]
    pub(crate) fn add(&mut self, normal: DVec3, least: f64, effort: f64) -> Outcome {
        if least == f64::NEG_INFINITY {
            return Outcome::AlreadyMet;
        }
        let mut plane = Plane { normal: normal * WEIGHTS, least };
        let lack = plane.lack(self.best);
        let outcome = if lack > self.tolerance {
            self.move_to(&mut plane, lack, effort)
        } else {
            Outcome::AlreadyMet
        };
        self.planes.push(plane);
        outcome
    }

    fn move_to(&mut self, plane: &mut Plane, lack: f64, effort: f64) -> Outcome {
        let nearest = |flat: Flat| flat.nearest(&self.planes, self.tolerance);
        let met = Flat::space(DVec3::ZERO).meet(*plane).and_then(nearest);
        let is_near = |met: &DVec3| met.distance_squared(self.best) <= 4.0 * lack * lack;
        if let Some(met) = met.filter(|met| effort == EXACT || is_near(met)) {
            self.best = met;
            return Outcome::Met;
        }
        let pull = plane.normal * (effort.min(FIRM) * lack);
        let pulled = nearest(Flat::space(pull)).unwrap_or(self.best);
        match met.filter(|_| plane.lack(pulled) <= self.tolerance) {
            Some(met) => {
                self.best = met;
                Outcome::Met
            }
            None => {
                if plane.lack(pulled) < lack - self.tolerance
                    && plane.lack(pulled) > -self.tolerance
                {
                    self.best = pulled;
                }
                plane.least = plane.normal.dot(self.best);
                Outcome::Weakened
            }
        }
    }
}

impl Plane {
    #[inline]
    fn lack(self, point: DVec3) -> f64 {
        self.least - self.normal.dot(point)
    }
}

/// All of space, a plane, a line or a point.
#[derive(Clone, Copy)]
struct Flat {
    /// Its point that is nearest to the target.
    point: DVec3,
    /// The directions in which it cannot move, at right angles to each other, or zero.
    fixed: [DVec3; 3],
    count: usize,
}

impl Flat {
    fn space(target: DVec3) -> Self {
        Self { point: target, fixed: [DVec3::ZERO; 3], count: 0 }
    }

    /// Where it crosses a plane, unless the two are parallel.
    #[inline]
    fn meet(mut self, plane: Plane) -> Option<Self> {
        let free = self.fixed[..self.count]
            .iter()
            .fold(plane.normal, |free, fixed| free - *fixed * fixed.dot(free));
        let length = libm::sqrt(free.length_squared());
        if length < 1e-7 {
            return None;
        }
        let direction = free / length;
        self.point += direction * (plane.lack(self.point) / length);
        *self.fixed.get_mut(self.count)? = direction;
        self.count += 1;
        Some(self)
    }

    fn nearest(self, planes: &[Plane], tolerance: f64) -> Option<DVec3> {
        let mut best = self.point;
        for (at, plane) in planes.iter().enumerate() {
            if plane.lack(best) > tolerance + 1e-14 * self.point.abs().max_element() {
                best = self.meet(*plane)?.nearest(&planes[..at], tolerance)?;
            }
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::{EXACT, FIRM, Outcome, Solver};

    #[test]
    fn a_zoom_costs_three_times_as_much_as_a_pan() {
        // The least x² + 3z² with x + z = 4 has x = 3z.
        let mut solver = Solver::new(1.0);
        assert_eq!(solver.add(DVec3::new(1.0, 0.0, 1.0), 4.0, FIRM), Outcome::Met);
        assert!(solver.point().abs_diff_eq(DVec3::new(3.0, 0.0, 1.0), 1e-9));
    }

    #[test]
    fn a_weaker_limit_slides_along_a_stronger_one_or_gives_way() {
        let mut solver = Solver::new(1.0);
        solver.add(DVec3::NEG_X, -1.0, FIRM);
        assert_eq!(solver.add(DVec3::new(1.0, 1.0, 0.0), 6.0, FIRM), Outcome::Met);
        assert_eq!(solver.add(DVec3::X, 2.0, FIRM), Outcome::Weakened);
        assert!(solver.point().abs_diff_eq(DVec3::new(1.0, 5.0, 0.0), 1e-9));
    }

    #[test]
    fn nearly_parallel_limits_slide_the_point_no_further_than_the_effort_allows() {
        // Meeting both would take a slide of 1,000. A pull of 32 along the normal gives 32 × 0.001.
        let mut solver = Solver::new(1.0);
        solver.add(DVec3::NEG_X, 0.0, FIRM);
        assert_eq!(solver.add(DVec3::new(1.0, 0.001, 0.0), 1.0, 32.0), Outcome::Weakened);
        assert!(solver.point().abs_diff_eq(DVec3::new(0.0, 0.032, 0.0), 1e-9));
    }

    #[test]
    fn an_exact_limit_is_met_at_the_end_of_a_thin_wedge() {
        let mut solver = Solver::new(1.0);
        solver.add(DVec3::NEG_X, 0.0, EXACT);
        assert_eq!(solver.add(DVec3::new(1.0, 0.001, 0.0), 0.001, EXACT), Outcome::Met);
        assert!(solver.point().abs_diff_eq(DVec3::Y, 1e-9));
    }
}
