//! Snap: the view in whole pixels. Nothing earlier is ever rounded, so nothing stalls.

use glam::DVec2;

use crate::{
    Pixels, View,
    constraint::Constraint,
    geometry::{Pose, Region, Turn},
    types::odd_halves,
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snapper {
    /// In pixels: the last view's centre, what it followed, and where it was snapped to.
    last: Option<[DVec2; 3]>,
    /// The whole pixels between the view and what it follows.
    lead: DVec2,
}

impl Snapper {
    /// Goes on from this many pixels away.
    pub(crate) fn shift(&mut self, by: DVec2) {
        self.last =
            self.last.map(|[at, followed, last]| [at + by, followed + by, last + by.round()]);
    }

    /// `view` at a legal `pose`, on the pixel grid if there is one and the pose is upright. It still
    /// meets the `constraint`, and moves in step with what is `followed`.
    pub(crate) fn view(
        &mut self,
        view: View,
        pose: Pose,
        pixels: Option<Pixels>,
        (constraint, followed): (&Constraint, Option<DVec2>),
    ) -> View {
        let Some(pixels) = pixels.filter(|it| it.snap && Turn::new(pose.rotation).is_upright())
        else {
            return view.posed(pose);
        };
        let Constraint { lens, walls, kept, .. } = *constraint;
        let mut legal = lens.centers_inside(walls.bounds, pose.height);
        if kept.is_finite() {
            legal = lens.centers_showing(Region::from_reaches(kept), pose.height).within(legal);
        }
        let legal = Region { min: legal.min.min(pose.center), max: legal.max.max(pose.center) };

        let (size, followed) = (lens.shape * pose.height, followed.unwrap_or(pose.center));
        let snapped = Pose {
            center: self.snap(pose.center, size, followed, legal, pixels.size.into()),
            ..pose
        };
        // Along a slanted wall the nearest whole pixel may be outside.
        let snapped = if walls.is_box() || walls.margin(snapped, lens) >= -1e-6 * pose.height {
            snapped
        } else {
            pose
        };
        View { remainder: (pose.center - snapped.center).as_vec2(), ..view.posed(snapped) }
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
        let odd = odd_halves(size / pixel);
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
