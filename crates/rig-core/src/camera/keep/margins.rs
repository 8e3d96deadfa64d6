//! How near kept subjects are to the sides of the view, and what that asks of the brake.
//!
//! Each vector has a number for each side of the view, in the order of `SIDES`, measured outward.

use glam::{DVec2, DVec4};

use super::{Smoothed, motion::Motion};
use crate::{
    camera::survey::{Kept, Sample},
    geometry::{Lens, Pose, along_sides},
};

/// The view gains on someone who is not yet in it by at least this share of their speed.
const GAIN: f64 = 0.25;

/// For the view before the brake's offset.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Margins {
    /// From the subjects to the side.
    margin: DVec4,
    /// The same from where they are heading, less the padding that is defended.
    ahead: DVec4,
    /// How fast they are closing on the side. It is 0 where a wall is in the way.
    speed: DVec4,
}

/// What limits the padding that is worth defending.
pub(super) struct Room {
    /// How much further each side can go.
    pub to_walls: DVec4,
    /// On the way to another cell: how far that cell's walls are, and how far the waypoint's sides.
    pub to_gate: Option<[DVec4; 2]>,
}

impl Margins {
    #[inline]
    pub(super) fn new(kept: &Kept, smoothed: &Smoothed, lens: &Lens, room: &Room) -> Option<Self> {
        let Smoothed { pose, sample, .. } = *smoothed;
        if kept.whole.is_empty() || sample.lead == 0.0 {
            return None;
        }
        let (whole, limits) = (kept.whole.reaches(), &sample.limits);
        let (margin, mut to_walls) = (lens.margins(pose, whole), room.to_walls);
        let is_open = (margin + to_walls).cmpgt(DVec4::splat(1e-6 * pose.height));
        let travel = DVec4::select(is_open, kept.ahead.reaches() - whole, DVec4::ZERO);
        let mut spared = DVec4::ZERO;
        if let Some([to_gate, to_waypoint]) = room.to_gate {
            // A side that will stop short of them at the waypoint may close on them as fast as it likes.
            let is_clear = (margin + to_waypoint - travel.max(DVec4::ZERO)).cmpgt(DVec4::ZERO);
            spared = DVec4::select(is_clear, -4.0 * to_waypoint.min(DVec4::ZERO), spared);
            // Padding must not hold the view back from a cell that its subjects are already in.
            let is_inside = (margin + to_gate).cmpge(DVec4::ZERO) & to_gate.cmplt(to_walls);
            to_walls = DVec4::select(is_inside, to_waypoint.max(-margin).min(to_gate), to_walls);
        }
        let mut padding =
            sample.survey.kept.padding_within(limits, lens.clear_size(limits.tallest()))
                * limits.defended;
        if smoothed.unblended > 0.0 {
            // The blend itself will give back what is missing.
            padding = padding.min(margin.max(DVec4::ZERO));
        }
        // Near a wall the side need only reach it, but a little early, or it would only ever near it.
        let ahead = (margin - padding - travel).max(-to_walls - travel.max(DVec4::ZERO) / 2.0);
        Some(Self { margin: margin + spared, ahead: ahead + spared, speed: travel / sample.lead })
    }

    #[inline]
    pub(super) fn lerp(&self, to: &Self, fraction: f64) -> Self {
        Self {
            margin: self.margin.lerp(to.margin, fraction),
            ahead: self.ahead.lerp(to.ahead, fraction),
            speed: self.speed.lerp(to.speed, fraction),
        }
    }

    #[inline]
    pub(super) fn margin(&self) -> DVec4 {
        self.margin
    }

    /// The least outward acceleration of each side that keeps those who are in view. Each margin
    /// `m` must have `m'' >= -2k m' - k² m`, which closes it no faster than a spring would.
    #[inline(always)]
    pub(super) fn holding(&self, sides: Sides, rate: f64, height: f64) -> DVec4 {
        let Sides { offset, speed, acceleration } = sides;
        let spring = (self.ahead + offset) * (-rate * rate) - speed * (2.0 * rate) - acceleration;
        // One who is already closing faster than that must be stopped within the margin.
        let (margin, closing) =
            ((self.margin + offset).max(DVec4::splat(0.003 * height)), self.speed - speed);
        let excess = (closing - margin * (rate / 2.0)).max(DVec4::ZERO);
        if excess == DVec4::ZERO {
            return spring;
        }
        let urgent = (excess * closing / (2.0 * margin)).min(DVec4::splat(200.0 * height));
        spring
            + DVec4::select(
                self.speed.cmpeq(DVec4::ZERO) & self.ahead.cmpge(self.margin),
                DVec4::ZERO,
                urgent,
            )
    }

    /// The same for those who are not yet in view. The goal takes them in, so the brake only makes
    /// sure that they do not outrun it.
    pub(super) fn reaching(&self, sides: Sides, rate: f64, gain: f64) -> DVec4 {
        let Sides { offset, speed, acceleration } = sides;
        let pace = (self.speed * (1.0 + GAIN) + gain - speed) * (2.0 * rate);
        let need =
            pace.min((self.ahead + offset) * (-rate * rate) - speed * (2.0 * rate)) - acceleration;
        DVec4::select((self.ahead + offset).cmplt(DVec4::ZERO), need, DVec4::NEG_INFINITY)
    }
}

/// A quick test of an upright view at the end of a substep. If it passes, those who are kept are in
/// view and need nothing of the brake.
#[inline(always)]
pub(super) fn are_ample(sample: &Sample, motion: &Motion, dt: f64) -> bool {
    let (kept, limits, lead) = (&sample.survey.kept, &sample.limits, sample.lead);
    let (pose, acceleration) = (motion.poses[1], motion.filtered_acceleration);
    let clear = limits.lens.clear_part(1.0).reaches();
    let sides = |pose: Pose| along_sides(pose.center) + clear * pose.height;
    let (now, slowing) = (sides(pose), sides(acceleration));
    let ahead = now + (sides(motion.velocity) + slowing * (dt / 2.0)) * lead - kept.ahead.reaches();
    let spare = ahead + slowing.min(DVec4::ZERO) * (lead * lead / 4.0)
        - kept.padding(limits) * limits.defended;
    spare.min(now - kept.whole.reaches()).cmpge(DVec4::ZERO).all()
}

/// How the sides of the view stand to those of the view before the brake, and how fast they move.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub offset: DVec4,
    pub speed: DVec4,
    /// Of the view before the brake.
    pub acceleration: DVec4,
}

/// Trims what opposite sides ask for to what the zoom can `give` them between them. The side with
/// the larger margin yields more.
#[inline]
pub(super) fn share(needs: DVec4, margins: DVec4, give: DVec2) -> DVec4 {
    let opposite = |it: DVec4| DVec4::new(it.z, it.w, it.x, it.y);
    let excess = needs + opposite(needs) - DVec4::new(give.x, give.y, give.x, give.y);
    if excess.max_element() <= 0.0 {
        return needs;
    }
    let margins = margins.max(DVec4::splat(1e-30));
    needs - excess.max(DVec4::ZERO) * margins / (margins + opposite(margins))
}
