use glam::DVec2;

use super::{Limits, Placed, Walls, place};
use crate::{
    Oversize, Rect,
    geometry::{Lens, Pose, Region},
};

/// The bounds that are in force on one view: a rectangle, and the walls inside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enclosure<'a> {
    pub bounds: Region,
    pub oversize: Oversize,
    pub walls: &'a Walls,
}

impl Enclosure<'_> {
    /// The same without its rectangle.
    pub(crate) fn opened(self) -> Self {
        Self { bounds: Rect::EVERYWHERE.into(), ..self }
    }

    /// The greatest height that the rectangle allows.
    #[inline]
    pub(crate) fn room(&self, lens: &Lens) -> f64 {
        Limits::room(lens, self.bounds, self.oversize)
    }

    /// The nearest view inside the rectangle that shows as much as it can of `kept`, in view axes.
    #[inline]
    pub(crate) fn boxed(&self, pose: Pose, kept: Option<Region>, lens: &Lens) -> Pose {
        let height = pose.height.min(self.room(lens));
        Pose { center: self.placed(pose.center, height, kept, lens).center, height, ..pose }
    }

    /// The same for the centre of a view whose height is settled.
    #[inline]
    pub(crate) fn placed(
        &self,
        center: DVec2,
        height: f64,
        kept: Option<Region>,
        lens: &Lens,
    ) -> Placed {
        let showing = kept.map(|kept| lens.centers_showing(kept, height));
        place(center, showing, lens.centers_inside(self.bounds, height), lens.turn)
    }

    /// The nearest view to a [`Self::boxed`] one that is clear of the walls too. They win a conflict.
    #[inline]
    pub(crate) fn walled(&self, boxed: Pose, kept: Option<Region>, lens: &Lens) -> Pose {
        let clear = self.walls.confine(boxed, lens);
        if clear == boxed {
            return clear;
        }
        // Keeping someone may take a slide along a slanted wall. Upright, that can be solved exactly.
        if let Some(kept) = kept.filter(|_| lens.turn.is_upright() && clear.height == boxed.height)
        {
            let showing = lens
                .centers_showing(kept, boxed.height)
                .within(lens.centers_inside(self.bounds, boxed.height));
            if let Some(center) =
                self.walls.nearest_among(showing, boxed.center, boxed.height, lens)
            {
                return Pose { center, ..boxed };
            }
        }
        // Otherwise taking turns comes closer to it.
        (0..8).fold(clear, |pose, _| self.walls.confine(self.boxed(pose, kept, lens), lens))
    }
}
