use alloc::sync::Arc;

use glam::{DVec2, DVec4};
use smallvec::SmallVec;

use crate::geometry::{Lens, Pose, Region, SIDES};

/// Nothing may be shown where `normal · point > limit`. The normal is one unit long.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wall {
    pub normal: DVec2,
    pub limit: f64,
}

impl Wall {
    /// How far inside it a view is.
    #[inline]
    pub(crate) fn margin(self, pose: Pose, lens: &Lens) -> f64 {
        self.limit - self.normal.dot(pose.center) - lens.reach(self.normal) * pose.height
    }
}

/// A convex part of the world: a box, less what any slanted walls cut off it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Walls {
    pub bounds: Region,
    pub(super) slopes: SmallVec<[Slopes; 4]>,
}

/// One cell's slanted walls, where they are now.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slopes {
    pub walls: Arc<[Wall]>,
    pub shift: DVec2,
    /// How far outward each has been moved.
    pub slack: f64,
}

impl Walls {
    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.slopes.is_empty()
    }

    /// The slanted walls, then the box's sides that are not open.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Wall> {
        let slopes = self.slopes.iter().flat_map(|Slopes { walls, shift, slack }| {
            let moved = move |wall: &Wall| wall.limit + wall.normal.dot(*shift) + slack;
            walls.iter().map(move |wall| Wall { limit: moved(wall), ..*wall })
        });
        let sides = SIDES.into_iter().zip(self.bounds.reaches().to_array());
        let sides = sides.map(|(normal, limit)| Wall { normal, limit });
        slopes.chain(sides.filter(|wall| wall.limit.is_finite()))
    }

    /// How far inside the nearest wall a view is.
    #[inline]
    pub(crate) fn margin(&self, pose: Pose, lens: &Lens) -> f64 {
        if !self.is_box() {
            return self.iter().map(|wall| wall.margin(pose, lens)).fold(f64::INFINITY, f64::min);
        }
        let view = Region::around(pose.center, lens.footprint(pose.height) * 0.5);
        (self.bounds.reaches() - view.reaches()).min_element()
    }

    /// A value that changes whenever a view touches other walls, or touches one with another corner.
    pub(crate) fn contacts(&self, pose: Pose, lens: &Lens) -> u64 {
        let touched = |wall: Wall| match wall.margin(pose, lens) < 1e-9 * pose.height {
            true => 1 + u64::from(lens.turn.to_view(wall.normal).is_negative_bitmask()),
            false => 0,
        };
        self.iter().map(touched).fold(0, |all, one| all.wrapping_mul(5).wrapping_add(one))
    }

    /// How far a box sticks out, summed over the walls.
    pub(crate) fn overhang(&self, region: Region) -> f64 {
        self.iter().map(|wall| (region.reach(wall.normal) - wall.limit).max(0.0)).sum()
    }

    /// The part of it inside `outer`, with its own walls moved in `by` a little, as far as that
    /// leaves room for a view of this `size`.
    pub(crate) fn inset(&self, outer: &Self, by: f64, size: DVec2) -> Self {
        let bounds = self.bounds.within(outer.bounds);
        let spare = ((bounds.size() - size) / 2.0).clamp(DVec2::ZERO, DVec2::splat(by));
        let is_own = bounds.reaches().cmplt(outer.bounds.reaches());
        let inset =
            DVec4::select(is_own, DVec4::new(spare.x, spare.y, spare.x, spare.y), DVec4::ZERO);
        let slopes = self.slopes.iter().map(|it| Slopes { slack: it.slack - by, ..it.clone() });
        Self { bounds: Region::from_reaches(bounds.reaches() - inset), slopes: slopes.collect() }
    }

    /// The part that it shares with `other`.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let slopes = self.slopes.iter().chain(&other.slopes).cloned().collect();
        Self { bounds: self.bounds.within(other.bounds), slopes }
    }
}

impl From<Region> for Walls {
    #[inline]
    fn from(bounds: Region) -> Self {
        Self { bounds, slopes: SmallVec::new() }
    }
}
