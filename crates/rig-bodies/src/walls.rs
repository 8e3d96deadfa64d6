use rig_core::{Rect, glam::DVec2};
use rstar::{AABB, RTree, primitives::Rectangle};

/// Upright boxes that a body cannot enter.
#[derive(Clone, Debug, Default)]
pub struct Walls(RTree<Rectangle<[f64; 2]>>);

impl Walls {
    /// A box with an open side is left out.
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let boxes = boxes.into_iter().filter(|it| it.size().is_finite());
        let corners = boxes.map(|it| [it.min, it.max].map(|at| at.as_dvec2().to_array()));
        Self(RTree::bulk_load(corners.map(|[a, b]| Rectangle::from_corners(a, b)).collect()))
    }

    /// The least y and the greatest of any wall, if there is one.
    pub(crate) fn heights(&self) -> Option<[f64; 2]> {
        let all = (self.0.size() > 0).then(|| self.0.root().envelope())?;
        Some([all.lower()[1], all.upper()[1]])
    }

    /// How much of a move along one `axis` a box can make, by its `center` and `half` its size. It
    /// passes through any wall that it is in already, so that it can get out.
    pub(crate) fn sweep(&self, (center, half): (DVec2, DVec2), axis: usize, by: f64) -> f64 {
        // Positions are kept as `f32`s, which can round a box into the wall that it is against.
        let slack = 1e-6 * (center.abs() + half).max_element();
        let (mut min, mut max) = (center - half + slack, center + half - slack);
        (min[axis], max[axis]) = (min[axis] + by.min(0.0) - slack, max[axis] + by.max(0.0) + slack);
        let near =
            self.0.locate_in_envelope_intersecting(AABB::from_corners(min.into(), max.into()));
        let gaps = near.map(|wall| match by > 0.0 {
            true => wall.lower()[axis] - center[axis] - half[axis],
            false => center[axis] - half[axis] - wall.upper()[axis],
        });
        gaps.filter(|gap| *gap > -slack).fold(by.abs(), f64::min).max(0.0).copysign(by)
    }
}
