//! Goals that leave the *smoothed* view legal, so that the guard seldom has to act.
//!
//! A smoother's output is a weighted mean of its past goals. So a linear limit holds on the output
//! if it holds on the goal with every other term run backwards through the same smoother. For a
//! subject, that is where it will be after the smoother's lag. For the height, it is what
//! [`Smoother::height_for_pan`](crate::smooth::Smoother::height_for_pan) gives.

use glam::DVec2;

use super::Limits;
use crate::{
    frame::{Spread, Survey},
    geometry::{Extent, HURRY, Pose, Region, greater},
};

/// The height that shows the kept subjects once the smoothers have caught up with them.
#[inline]
pub(crate) fn height(kept: &Spread, limits: &Limits) -> f64 {
    let can_zoom = limits.min_height < limits.max_height;
    let Some(after_zoom) = kept.after_zoom.region().filter(|_| can_zoom) else { return 0.0 };
    let margin = limits.whole_margin(kept);
    // The pan's lead is covered as well as the present, in case they stop dead.
    let either = kept.padded.union(kept.after_pan).rect().into();
    let showing =
        |region: Region| limits.lens.height_showing(limits.trimmed(region.grown(margin)).size());
    let (now, soon) = (showing(kept.padded.rect().into()), showing(after_zoom));
    let gap = limits.tallest() - soon;
    greater(soon + greater(0.0, HURRY * (soon - now) - gap), showing(either))
}

/// The kept subjects, and the goal that would show them if they stood still.
pub(crate) struct Prospect<'a> {
    pub survey: &'a Survey,
    pub still: Pose,
    /// What is left of past decisions, which the goal is still fading in.
    pub fading: Pose,
}

/// The centre for a pan that lags, given the `height` that it must allow for.
#[inline]
pub(crate) fn center(prospect: &Prospect, height: f64, limits: &Limits) -> DVec2 {
    let Prospect { survey: Survey { kept, held, unhurried, .. }, still, fading } = *prospect;

    let wanted = kept.padded.union(kept.after_pan);
    if wanted.is_empty()
        || (fading == Pose::ZERO && limits.has_room_for(wanted, still.center, height))
    {
        return still.center + fading.center;
    }
    let show = |center, extent: Extent, margin, height| {
        let target = extent.region().map(|region| limits.trimmed(region.grown(margin)));
        limits.nearest_showing(target, center, height)
    };
    // Newcomers are led from the goal that has already taken them in, and then the fade is added.
    let share = limits.spare_share(kept, still.height);
    let margin = limits.margin_within(kept, share);
    let center = show(still.center, kept.after_pan, margin, height - fading.height) + fading.center;
    if held.whole.is_empty() {
        return center;
    }
    // Those in view come last, so the pan waits for a slower zoom instead of pushing them out.
    let margin = limits.margin_within(held, share.min(limits.spare_share(held, height)));
    // Hurrying to a wall for one must not push out another.
    [held.padded, held.after_pan, *unhurried]
        .into_iter()
        .fold(center, |center, extent| show(center, extent, margin, height))
}
