//! Whom a shot keeps when one view cannot show everyone.
//!
//! The heaviest come first. Among equals it keeps the largest group that fits, then those whom it
//! kept last, then those in view, then the first by id.

use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::{DVec2, Vec2};

use super::{
    cast::{Claim, Role},
    context::Feedback,
    limits::Limits,
    survey::Survey,
};
use crate::{
    constraint::Walls,
    geometry::{Extent, Rect, Region},
    world::Track,
};

/// To displace anyone, a subject must fit with this share of the view's height to spare on each
/// side. That stops the choice from flickering.
const SPARE: f64 = 0.025;

/// How many subjects may be tested against windows in one search. A crowd tries fewer windows.
const MOST_TESTS: usize = 16_384;

/// Whether a `survey` shows that [`narrow`] would change nothing.
#[inline]
pub(crate) fn is_easy(survey: &Survey, limits: &Limits) -> bool {
    let is_inside = |bodies| limits.walls.is_box() || limits.walls.overhang(bodies) == 0.0;
    survey.bodies.region().is_none_or(|bodies| {
        limits.extent.encloses(survey.bodies)
            && is_inside(bodies)
            && fits(survey.kept.whole, limits.lens.clear_size(limits.tallest()))
    })
}

#[inline]
fn fits(extent: Extent, size: DVec2) -> bool {
    // An exact fit must not be undone by rounding.
    extent.region().is_none_or(|region| region.size().cmple(size * (1.0 + 1e-6)).all())
}

/// Narrows those who are kept to as many as one legal view can show as a `span` of the step ends.
/// Returns whether that left anyone out.
pub(crate) fn narrow(
    tracks: &[Track],
    roles: &mut [Role],
    (limits, view): (&Limits, &Feedback),
    span: [f32; 2],
    order: &mut Vec<usize>,
) -> bool {
    let (mut centers, mut narrowed) = (Extent::EMPTY, false);
    order.clear();
    for (slot, role) in roles.iter_mut().enumerate().filter(|(_, it)| it.claim == Claim::Kept) {
        let track = &tracks[slot];
        if limits.admits(track.subject.position) {
            order.push(slot);
            centers.include(Extent::point(track.position_at(judged_at(track, span[1], limits))));
        } else {
            (role.claim, narrowed) = (Claim::None, true);
        }
    }
    let Some(centers) = centers.region() else { return narrowed };
    let cells = limits.space.cells().map(|id| (id, limits.space.walls(id)));
    let cells = cells.filter(|(_, walls)| walls.bounds.touches(centers));
    let search = |walls: Walls| Search::new((tracks, span), roles, limits, view, walls);
    if cells.clone().any(|(_, walls)| search(walls).whole(order, Extent::EMPTY).is_some()) {
        return narrowed;
    }

    let key = |slot: &usize| tracks[*slot].subject.listing_key();
    order.sort_unstable_by(|a, b| {
        roles[*b].importance().total_cmp(&roles[*a].importance()).then_with(|| key(a).cmp(&key(b)))
    });
    // Giving others up cannot help one who is too large to be shown even alone.
    let largest = limits.lens.clear_size(limits.tallest_in(&limits.bounds.into()));
    let outline = |slot: usize| {
        limits
            .lens
            .turn
            .extent_to_view(tracks[slot].outline_at(1.0).clipped(limits.bounds.to_rect().into()))
    };
    order.iter().for_each(|slot| roles[*slot].claim = Claim::GivenUp);
    order.retain(|slot| fits(outline(*slot), largest));

    let search = |walls: Walls| Search::new((tracks, span), roles, limits, view, walls);
    let choices =
        cells.map(|(id, walls)| (search(walls.clone()).best(order, id == view.cells[0]), walls));
    if let Some((choice, walls)) = choices.max_by_key(|(choice, _)| choice.score) {
        search(walls).take(choice, order);
        order.iter().for_each(|slot| roles[*slot].claim = Claim::Kept);
    }
    true
}

/// The fraction of the step at which a subject is judged. One who has yet to come inside the bounds
/// is judged where they will be at its end.
fn judged_at(track: &Track, fraction: f32, limits: &Limits) -> f32 {
    if fraction == 1.0 || limits.admits(track.position_at(fraction)) { fraction } else { 1.0 }
}

/// The choice in one cell.
struct Search<'a> {
    tracks: &'a [Track],
    /// The fractions of the step that the last view and the next are at.
    span: [f32; 2],
    roles: &'a [Role],
    limits: &'a Limits,
    walls: Walls,
    /// The most that a view in this cell shows.
    size: DVec2,
    /// What the last view showed.
    seen: Extent,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// How many are kept in weights that fit whole.
    heavier: usize,
    /// How many more are, of the next weight.
    equals: usize,
    kept_before: usize,
    in_view: usize,
    is_view_cell: bool,
    first: Reverse<usize>,
}

#[derive(Clone, Copy, Default)]
struct Choice {
    score: Score,
    /// The box around those chosen.
    extent: Extent,
}

impl<'a> Search<'a> {
    fn new(
        (tracks, span): (&'a [Track], [f32; 2]),
        roles: &'a [Role],
        limits: &'a Limits,
        view: &Feedback,
        walls: Walls,
    ) -> Self {
        let lens = &limits.lens;
        // A turn has cropped someone by the time that it is judged. How far depends on the substep,
        // which must not decide who stays.
        let height = view.pose.height * if lens.turn.is_upright() { 1.001 } else { 1.02 };
        let seen = lens.clear_part(height).moved(lens.turn.to_view(view.pose.center));
        let size = lens.clear_size(limits.tallest_in(&walls));
        Self { tracks, span, roles, limits, walls, size, seen: seen.to_rect().into() }
    }

    /// What there is of a subject in this cell, in view axes, if its centre is in it.
    fn outline(&self, slot: usize) -> Option<Extent> {
        let (track, bounds) = (&self.tracks[slot], Extent::from(self.walls.bounds.to_rect()));
        let at = judged_at(track, self.span[1], self.limits);
        let (position, outline) = (track.position_at(at), track.outline_at(at));
        let center = Region::around(position.as_dvec2(), DVec2::ZERO);
        let is_inside = bounds.encloses(Extent::point(position))
            && (self.walls.is_box() || self.walls.overhang(center) <= 1e-6 * self.size.y);
        is_inside.then(|| self.limits.lens.turn.extent_to_view(outline.clipped(bounds)))
    }

    fn was_in_view(&self, slot: usize) -> bool {
        let outline =
            self.tracks[slot].outline_at(self.span[0]).clipped(self.walls.bounds.to_rect().into());
        self.seen.encloses(self.limits.lens.turn.extent_to_view(outline))
    }

    /// The box around `extent` and all of `slots`, if that fits.
    fn whole(&self, slots: &[usize], extent: Extent) -> Option<Extent> {
        let all =
            slots.iter().try_fold(extent, |all, slot| Some(all.union(self.outline(*slot)?)))?;
        fits(all, self.size).then_some(all)
    }

    fn equals<'b>(&self, order: &'b [usize]) -> impl Iterator<Item = &'b [usize]> {
        order.chunk_by(|a, b| self.roles[*a].importance() == self.roles[*b].importance())
    }

    fn best(&self, order: &[usize], is_view_cell: bool) -> Choice {
        let mut base =
            Choice { score: Score { is_view_cell, ..Score::default() }, ..Choice::default() };
        for equals in self.equals(order) {
            let Some(extent) = self.whole(equals, base.extent) else {
                return self.largest_group(equals, base);
            };
            base.extent = extent;
            base.score.heavier += equals.len();
        }
        base
    }

    /// The best group can be slid until it touches the low side of its window on each axis. So it
    /// is enough to try the windows that start at someone's side.
    fn largest_group(&self, equals: &[usize], base: Choice) -> Choice {
        let spare = (SPARE * self.size.y) as f32;
        let members = equals.iter().enumerate().filter_map(|(at, slot)| {
            let (outline, was_kept) = (self.outline(*slot)?, !self.roles[*slot].was_given_up);
            Some((at, outline, if was_kept { outline } else { outline.padded(spare) }, was_kept))
        });
        let kept = members.clone().filter(|it| it.3).fold(base.extent, |all, it| all.union(it.1));
        let tries = libm::sqrt((MOST_TESTS / equals.len()) as f64).max(1.0) as usize;
        let starts = members.clone().step_by(equals.len().div_ceil(tries)).map(|it| it.2);
        let starts =
            starts.chain([kept, base.extent]).filter(|it| !it.is_empty()).map(|it| it.rect().min);

        let corners = starts.clone().flat_map(|x| starts.clone().map(move |y| Vec2::new(x.x, y.y)));
        let windows = corners.map(|min| Extent::from(Rect { min, max: min + self.size.as_vec2() }));
        let choices = windows.filter(|window| window.encloses(base.extent)).map(|window| {
            let mut choice = base;
            for (at, outline, _, was_kept) in members.clone().filter(|it| window.encloses(it.2)) {
                let score = &mut choice.score;
                score.first = if score.equals == 0 { Reverse(at) } else { score.first };
                score.equals += 1;
                score.kept_before += usize::from(was_kept);
                score.in_view += usize::from(self.was_in_view(equals[at]));
                choice.extent.include(outline);
            }
            choice
        });
        choices.max_by_key(|choice| choice.score).unwrap_or(base)
    }

    /// Leaves in `order` those whom a choice keeps, and any of their equals who fit with them.
    fn take(&self, Choice { score, mut extent }: Choice, order: &mut Vec<usize>) {
        let equals = self.equals(&order[score.heavier..]).next().map_or(0, <[usize]>::len);
        order.truncate(score.heavier + equals);
        order.retain(|slot| self.whole(&[*slot], extent).map(|all| extent = all).is_some());
    }
}
