use glam::DVec2;
use smallvec::SmallVec;

use super::Region;

/// A convex polygon, made by cutting pieces off a rectangle.
#[derive(Clone, Debug)]
pub(crate) struct Convex(SmallVec<[DVec2; 8]>);

impl Convex {
    pub(crate) fn new(region: Region) -> Self {
        Self(region.corners().into_iter().collect())
    }

    pub(crate) fn corners(&self) -> &[DVec2] {
        &self.0
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
    }

    /// The part where `normal · point <= limit`.
    pub(crate) fn cut(&self, normal: DVec2, limit: f64) -> Self {
        let mut kept = SmallVec::new();
        for [a, b] in self.sides() {
            let (from, to) = (normal.dot(a) - limit, normal.dot(b) - limit);
            if from <= 0.0 {
                kept.push(a);
            }
            if from * to < 0.0 {
                kept.push(a.lerp(b, from / (from - to)));
            }
        }
        Self(kept)
    }

    pub(crate) fn area(&self) -> f64 {
        self.sides().map(|[a, b]| (a - self.0[0]).perp_dot(b - self.0[0])).sum::<f64>() / 2.0
    }
}
