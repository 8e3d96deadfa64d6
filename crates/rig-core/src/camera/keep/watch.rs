//! Who is held in view, who is awaited and who is lost.

use alloc::vec::Vec;

use glam::{DVec2, DVec4, Vec2};

use super::{
    Smoothed,
    visibility::{Sight, Visibility},
};
use crate::{
    camera::{
        cast::{Claim, Role},
        context::Context,
        limits::Limits,
        survey::Kept,
    },
    geometry::{Extent, Lens, Pose, Turn},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Watch {
    /// In the tracks' order.
    pub all: Vec<Visibility>,
    /// Everyone is kept or exempt.
    pub is_settled: bool,
    /// Everyone whom the shot keeps is held.
    pub(super) holds_all: bool,
    /// One of those is lost.
    pub(super) has_lost: bool,
    /// A limit on the view ended on this step.
    pub has_let_go: bool,
}

/// Why the subjects are being looked at again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Review {
    /// The view has moved. Anyone who was held and is not in it has been lost.
    Moved,
    /// Whoever was held still is, unless they teleported or the shot no longer keeps them.
    NewCast,
    /// Whoever the new rules leave out of view is only awaited, so that nothing jumps.
    NewRules,
}

pub(super) struct View<'a> {
    pub pose: Pose,
    /// What the shake adds to it.
    pub added: Pose,
    pub lens: &'a Lens,
    /// What the HUD covers of each side that is at a wall.
    pub covered: DVec4,
}

impl Watch {
    pub(super) fn hold_all(&mut self, roles: &[Role]) {
        for (visibility, _) in
            self.all.iter_mut().zip(roles).filter(|(_, it)| it.claim == Claim::Kept)
        {
            *visibility = Visibility::Kept;
        }
    }

    /// Holds those who were given up in view, and for whom there is room again.
    pub(super) fn take_back(&mut self, roles: &[Role]) {
        for (visibility, role) in self.all.iter_mut().zip(roles) {
            if *visibility == Visibility::GivenUp && role.claim == Claim::Kept {
                *visibility = Visibility::Kept;
            }
        }
    }

    /// Returns whether anyone's standing changed.
    pub(super) fn review(
        &mut self,
        context: &Context,
        smoothed: &Smoothed,
        view: &View,
        fraction: f32,
        review: Review,
    ) -> bool {
        // A subject is clipped to a wall in `f32`, which far from the origin can round past it.
        let rounding = f64::from(f32::EPSILON) * view.pose.center.abs().max_element();
        let (limits, tolerance) = (&smoothed.sample.limits, 1e-6 * view.pose.height + rounding);
        // A newcomer is held only once the shaken view shows them too, or holding them would be a jump.
        let shaken = view.lens.margins(view.pose + view.added, DVec4::ZERO)
            - sweep(view.lens, view.pose.height, view.added.rotation);
        let steady = view.lens.margins(view.pose, DVec4::ZERO);
        let (shaken, goal) = (shaken.min(steady), limits.lens.margins(smoothed.goal, DVec4::ZERO));

        let everyone = review != Review::NewCast || smoothed.roles.is_recast;
        let (mut is_changed, mut is_settled, mut holds_all) =
            (false, everyone || self.is_settled, everyone || self.holds_all);
        self.has_lost &= !everyone;
        context.world.subjects.visit(everyone, |slot, _| {
            let track = &context.tracks()[slot];
            let (visibility, role) = (&mut self.all[slot], &smoothed.roles.all[slot]);
            let (last, claim) = (*visibility, role.claim);
            let stays = review == Review::NewCast
                && last.is_held()
                && claim == Claim::Kept
                && (!track.appeared || fraction == 1.0);
            if !track.is_present() {
                *visibility = Visibility::Exempt;
            } else if !(stays || last == Visibility::Exempt && claim == Claim::None) {
                let (outline, center) =
                    (track.outline_at(fraction), Extent::point(track.position_at(fraction)));
                let bounds = Extent::from(limits.bounds.to_rect());
                let whole = if bounds.encloses(center) { outline.clipped(bounds) } else { outline };
                let visible =
                    if claim == Claim::Kept { outline.clipped(limits.extent) } else { whole };
                let reaches = |turn: Turn| turn.extent_to_view(visible).reaches();
                let was_held = last.is_held() && !(track.appeared && review != Review::Moved);
                let is_new = !was_held && (claim == Claim::Kept || last.is_lost());
                let sides = if is_new { shaken } else { steady };
                let mut covered = view.covered;
                if is_new {
                    // No further under the HUD than a shake may take someone who is held.
                    let under = (reaches(view.lens.turn) - steady).max(DVec4::ZERO);
                    // A shake's zoom shrinks the HUD with the screen.
                    let zoom = 1.0 + view.added.height.min(0.0) / view.pose.height;
                    covered = (covered * zoom).min(2.0 * under);
                }
                let mut sight = Sight::of(sides - reaches(view.lens.turn), covered, tolerance);
                if sight == Sight::Clear
                    && visible != whole
                    && (!limits.extent.encloses(center) || is_beyond_cell(outline, limits))
                    && (sides - view.lens.turn.extent_to_view(whole).reaches()).min_element()
                        < -tolerance
                {
                    sight = Sight::Covered;
                }
                // Holding one who has their own pane would stop a blend that is sweeping past them.
                if is_new
                    && smoothed.unblended > 0.0
                    && context.pane.elsewhere.contains(&track.subject.id)
                {
                    sight = Sight::Partial;
                }
                // The cast may fit only as the step ends, so no earlier goal shows who is out of reach.
                let is_final = fraction == 1.0 && smoothed.sample.at == 1.0;
                *visibility = last.next(claim, sight, || {
                    review == Review::Moved
                        && (was_held
                            || is_final
                                && (goal - reaches(limits.lens.turn)).min_element() < -tolerance)
                });
            }
            is_changed |= *visibility != last;
            // A shake may go further too once someone has teleported, or is held under the HUD.
            self.has_let_go |= last.is_held() && !visibility.is_held()
                || last.is_held() && track.appeared && review != Review::Moved
                || !last.is_held() && *visibility == Visibility::Covered;
            is_settled &= visibility.is_settled();
            self.has_lost |= claim == Claim::Kept && *visibility == Visibility::Lost;
            holds_all &= claim != Claim::Kept || visibility.is_held();
        });
        (self.is_settled, self.holds_all) = (is_settled, holds_all);
        is_changed
    }

    /// The boxes around those who are held and those who are awaited, in the axes of a view that is
    /// turned so, and is spinning about a centre.
    pub(super) fn survey(
        &self,
        context: &Context,
        smoothed: &Smoothed,
        (turn, (center, spin)): (Turn, (DVec2, f64)),
        fraction: f32,
    ) -> [Kept; 2] {
        let (sample, mut boxes) = (smoothed.sample, [Kept::default(); 2]);
        let filtered = context.world.subjects.filtered_fraction(fraction);
        let everyone = self.all.iter().zip(&smoothed.roles.all).zip(context.tracks());
        for ((visibility, _), track) in everyone.filter(|((_, role), _)| role.claim == Claim::Kept)
        {
            let swing = (track.position_at(fraction).as_dvec2() - center).perp() * spin;
            let lead =
                (track.filtered_velocity_at(filtered) - swing.as_vec2()) * sample.lead as f32;
            // Someone whom a blend is only starting to take in does not set the pace yet.
            let lead =
                if visibility.is_held() { lead } else { lead * (1.0 - smoothed.unblended) as f32 };
            let outline =
                turn.extent_to_view(track.outline_at(fraction).clipped(sample.limits.extent));
            boxes[usize::from(!visibility.is_held())].add(
                outline,
                track.subject.padding,
                turn.vector_to_view(lead),
            );
        }
        boxes
    }
}

/// Whether some of an outline is in the level but outside the goal's cell.
fn is_beyond_cell(outline: Extent, limits: &Limits) -> bool {
    let is_beyond =
        |corner: &Vec2| !limits.extent.encloses(Extent::point(*corner)) && limits.admits(*corner);
    limits.space.has_cells() && outline.rect().corners().iter().any(is_beyond)
}

/// The most that a small turn moves anything on screen towards each side.
pub(crate) fn sweep(lens: &Lens, height: f64, angle: f64) -> DVec4 {
    let half = lens.shape * (height * angle.abs() / 2.0);
    DVec4::new(half.y, half.x, half.y, half.x)
}
