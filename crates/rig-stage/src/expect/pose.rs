//! Where the panes look, and how far that is from where they should.

use rig_core::{View, Wrap, glam::DVec4};

const PARTS: [&str; 4] = ["x", "y", "height", "rotation"];

/// A view's x, y, height and rotation.
#[derive(Clone, Copy)]
pub(super) struct Pose(pub DVec4);

/// The part of a frame that is furthest from another's.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub pane: usize,
    pub part: &'static str,
    /// In view-heights or radians.
    pub size: f64,
}

impl Pose {
    pub(super) fn drawn(view: View) -> Self {
        Self(view.center.extend(view.height).extend(view.rotation).as_dvec4())
    }

    pub(super) fn unsnapped(view: View) -> Self {
        Self(Self::drawn(view).0 + view.remainder.extend(0.0).extend(0.0).as_dvec4())
    }

    /// Half way between the extremes of `poses`.
    pub(super) fn middle(poses: &[Self]) -> Self {
        let all = || poses.iter().map(|pose| pose.0);
        Self(all().fold(DVec4::MAX, DVec4::min).midpoint(all().fold(DVec4::MIN, DVec4::max)))
    }

    /// The same pose, on the same side of any seam as `other`.
    pub(super) fn beside(self, other: Self, wrap: &Wrap) -> Self {
        let [own, other] = [self, other].map(|pose| pose.0.truncate().truncate().as_vec2());
        Self(self.0 + (wrap.nearest(own, other) - own).extend(0.0).extend(0.0).as_dvec4())
    }

    /// How far each part is from `wanted`'s, in view-heights or radians.
    fn gaps(self, wanted: Self, wrap: &Wrap) -> DVec4 {
        let height = wanted.0.z;
        (self.beside(wanted, wrap).0 - wanted.0).abs() / DVec4::new(height, height, height, 1.0)
    }
}

impl Gap {
    /// The widest, with every pane of each frame held to its counterpart in the other.
    pub(super) fn between(got: &[Pose], wanted: &[Pose], wrap: &Wrap) -> Self {
        let forwards = (0..got.len()).map(|pane| (pane, counterpart(pane, got, wanted, wrap)));
        let backwards = (0..wanted.len()).map(|pane| (counterpart(pane, wanted, got, wrap), pane));
        let gaps = forwards.chain(backwards).map(|(pane, other)| {
            let gaps = got[pane].gaps(wanted[other], wrap);
            Self { pane, part: PARTS[gaps.max_position()], size: gaps.max_element() }
        });
        gaps.reduce(|a, b| if b.size > a.size { b } else { a }).expect("a frame has a pane")
    }
}

/// Which pane of `other` stands for this `pane` of `own`. If their numbers differ it is the nearest,
/// so a split that parts a frame early is off only by as much as its panes have moved.
pub(super) fn counterpart(pane: usize, own: &[Pose], other: &[Pose], wrap: &Wrap) -> usize {
    if own.len() == other.len() {
        return pane;
    }
    let gap = |at: &usize| own[pane].gaps(other[*at], wrap).max_element();
    (0..other.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("a frame has a pane")
}
