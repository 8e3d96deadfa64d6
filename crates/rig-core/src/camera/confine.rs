//! Confine: the legal goal that is nearest to what a shot asks for.
//!
//! The order is the promises': bounds, then zoom limits, then kept subjects, then the aim.

use glam::{DVec2, DVec4};

use super::{frame::DesiredView, limits::Limits, survey::Kept};
use crate::{
    Limit, Oversize,
    constraint::{Constraint, FIRM, SLIDING},
    geometry::{Pose, Region, greater, lesser, span},
};

/// A goal, and the strongest limit that moved it from what was asked for.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Goal {
    pub pose: Pose,
    pub limit: Option<Limit>,
    /// Its height if there were no walls.
    pub free_height: f64,
}

/// With nothing desired, the goal stays at `last`.
#[inline]
pub(crate) fn goal(desired: Option<DesiredView>, last: Pose, kept: &Kept, limits: &Limits) -> Goal {
    let (lens, whole) = (&limits.lens, kept.whole.reaches());
    let desired_height = desired.map_or(last.height, |desired| desired.height);
    let padding = kept.padding(limits);
    let needed =
        if kept.whole.is_empty() { 0.0 } else { lens.height_showing(span(whole + padding)) };
    let wanted = greater(desired_height, needed);
    let mut height = limits.resting_height(wanted);

    let center = desired.map_or(last.center, |desired| {
        let center = lens.turn.to_world(desired.aim - lens.clear_part(height).center());
        softened(center, height, limits)
    });
    let mut pose = Pose { center, height, rotation: last.rotation };
    let walls = Constraint::new(lens, &limits.walls, limits.oversize);
    // A fit has no room to spare, so rounding must not count against it.
    let is_padded = |pose| lens.margins(pose, whole + padding).min_element() >= -1e-12 * height;
    let mut moved = None;
    if !is_padded(pose) || limits.walls.margin(pose, lens) < 0.0 {
        if !limits.walls.is_box() && limits.oversize == Oversize::Shrink {
            // Slanted walls can close in on someone, and the view then shrinks to follow.
            let room = Constraint { kept: shown(kept, height, limits), effort: FIRM, ..walls }
                .room_showing(pose);
            height = greater(room, lesser(height, limits.space.least.y));
        }
        (pose, moved) = place(Pose { height, ..pose }, kept, limits);
    }

    let limit = if moved == Some(Limit::Bounds) || height == limits.room {
        Some(Limit::Bounds)
    } else if height < wanted {
        Some(Limit::MaxHeight)
    } else if moved.is_some() || (height == needed && needed > desired_height * (1.0 + 1e-9)) {
        Some(Limit::Keep)
    } else {
        (height > desired_height * (1.0 + 1e-9)).then_some(Limit::MinHeight)
    };
    Goal { pose, limit, free_height: lesser(greater(wanted, limits.min_height), limits.max_height) }
}

/// Pans to show those who are kept with as much of their padding as fits, and then to be legal.
fn place(pose: Pose, kept: &Kept, limits: &Limits) -> (Pose, Option<Limit>) {
    let (lens, whole, mut padded) = (&limits.lens, kept.whole.reaches(), pose);
    if !kept.whole.is_empty() {
        let sides = whole + kept.padding_within(limits, lens.clear_size(pose.height));
        padded.center = lens.nearest_showing(Region::from_reaches(sides), pose);
    }
    let heights = (pose.height, pose.height);
    // A turning view's angle to a wall passes through zero, where the slide would have no limit.
    let effort = if lens.turn.is_upright() { FIRM } else { 4.0 * SLIDING };
    let (placed, limit) = Constraint {
        heights,
        kept: shown(kept, pose.height, limits),
        effort,
        ..limits.constraint()
    }
    .nearest(padded);
    let is_moved = |to: Pose, from: Pose| !to.center.abs_diff_eq(from.center, 1e-9 * pose.height);
    let limit = limit.filter(|_| is_moved(placed, padded));
    (placed, limit.or(is_moved(padded, pose).then_some(Limit::Keep)))
}

/// What a goal must show even if it has to slide along a wall: those who are kept, and a little of
/// their padding, since the view only ever nears its goal.
fn shown(kept: &Kept, height: f64, limits: &Limits) -> DVec4 {
    let padding = kept.padding_within(limits, limits.lens.clear_size(height));
    kept.whole.reaches() + padding.min(DVec4::splat(0.03 * height))
}

/// Bends `center` along a parabola that leaves it alone while it is the soft stop's distance inside
/// the walls, and comes to rest at them when it is as far outside.
#[inline]
fn softened(center: DVec2, height: f64, limits: &Limits) -> DVec2 {
    if limits.soft_stop == 0.0 {
        return center;
    }
    let inside = limits.lens.centers_inside(limits.walls.bounds, height);
    let distance =
        (inside.size() / 2.0).clamp(DVec2::splat(1e-9), DVec2::splat(limits.soft_stop.max(1e-9)));
    let slowing = |past: DVec2| {
        let into = (past + distance).clamp(DVec2::ZERO, 2.0 * distance);
        into * into / (4.0 * distance)
    };
    center - slowing(center - inside.max) + slowing(inside.min - center)
}
