//! Snap: the view in whole pixels. Nothing earlier is ever rounded, so nothing stalls.

use glam::DVec2;

use crate::{
    View,
    confine::Enclosure,
    geometry::{Lens, Pose, Region},
    scene::Scene,
};

/// What a snapped view must still respect, and what it should move in step with.
pub(crate) struct Framing<'a> {
    pub enclosure: Enclosure<'a>,
    pub lens: Lens,
    pub kept: Option<Region>,
    pub followed: Option<DVec2>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snapper {
    /// In pixels: the last view's centre, what it followed, and where it was snapped to.
    last: Option<[DVec2; 3]>,
    /// The whole pixels between the view and what it follows.
    lead: DVec2,
}

impl Snapper {
    pub(crate) fn forget(&mut self) {
        self.last = None;
    }

    /// `view` at a legal `pose`, on the pixel grid if there is one and the pose is upright.
    #[inline]
    pub(crate) fn view<'a>(
        &mut self,
        view: &View,
        pose: Pose,
        scene: &Scene,
        framing: impl FnOnce() -> Framing<'a>,
    ) -> View {
        let Some(pixels) = scene.pixels.filter(|pixels| pixels.snap && pose.rotation == 0.0) else {
            return view.posed(pose);
        };
        let Framing { enclosure, lens, kept, followed } = framing();
        let inside = lens.centers_inside(enclosure.bounds, pose.height);
        let legal =
            kept.map_or(inside, |kept| lens.centers_showing(kept, pose.height).within(inside));
        let legal = Region { min: legal.min.min(pose.center), max: legal.max.max(pose.center) };

        let (size, followed) = (lens.shape * pose.height, followed.unwrap_or(pose.center));
        let snapped = self.snap(pose.center, size, followed, legal, pixels.size.into());
        let clear = enclosure.walls.nearest(snapped, pose.height, &lens);
        // The way out of a wall can be far longer than the way in, or lose someone.
        let is_near = |clear: &DVec2| {
            *clear == snapped
                || (clear.abs_diff_eq(snapped, pixels.size.into())
                    && legal.nearest(*clear) == *clear)
        };
        let center = clear.filter(is_near).unwrap_or(pose.center);
        View { remainder: (pose.center - center).as_vec2(), ..view.posed(Pose { center, ..pose }) }
    }

    /// The centre that puts the edges of a view of this `size` on the grid, without leaving `legal`.
    fn snap(
        &mut self,
        center: DVec2,
        size: DVec2,
        followed: DVec2,
        legal: Region,
        pixel: f64,
    ) -> DVec2 {
        let round = |at: DVec2| at.map(|part| libm::floor(part + 0.5));
        // A view exactly an odd number of pixels across has its centre in the middle of one. Any size
        // in between counts as even, or a zoom would shiver from one to the other.
        let odd = (size / pixel / 2.0)
            .map(|half| if (half - libm::floor(half) - 0.5).abs() < 1e-4 { 0.5 } else { 0.0 });
        let (at, followed) = (center / pixel - odd, followed / pixel);
        let mut snapped = round(at);
        let steady = (at - followed - self.lead).abs().cmplt(DVec2::splat(0.75));
        self.lead = DVec2::select(steady, self.lead, round(at - followed));

        if let Some([last_at, last_followed, last]) = self.last {
            // While it keeps pace with something, it must step when that does, or that shivers.
            let moved = at - last_at;
            let keeping_pace = (moved - (followed - last_followed)).abs().cmplt(moved.abs() * 0.5);
            snapped = DVec2::select(keeping_pace, round(followed) + self.lead, snapped);
            let backwards =
                ((snapped - last) * moved).cmplt(DVec2::ZERO) & (last - at).abs().cmplt(DVec2::ONE);
            snapped = DVec2::select(backwards, last, snapped);
        }
        let whole = Region {
            min: (legal.min / pixel - odd - 1e-6).map(libm::ceil),
            max: (legal.max / pixel - odd + 1e-6).map(libm::floor),
        };
        snapped = whole.nearest(snapped);
        self.last = Some([at, followed, snapped]);
        // Where no whole pixel is legal, the promises come first.
        DVec2::select(whole.min.cmple(whole.max), (snapped + odd) * pixel, center)
    }
}
