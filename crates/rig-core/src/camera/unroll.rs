//! In a world that wraps, a camera sees one copy of each subject, and so solves as if it were flat.
//!
//! A subject stays in its copy as it crosses the seam. A change of copy is a decision, which the goal
//! fades in like any other.

use alloc::vec::Vec;

use glam::{BVec2, DVec2, DVec4};

use super::{
    ActiveShot, Visibility,
    cast::{Claim, Role},
    context::{Context, Continuity},
    shot::spans_the_world,
};
use crate::{
    geometry::{Lens, Pose},
    setup::ZoomBy,
    world::{Track, Tracker},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Unrolled {
    /// Where each subject's copy is, in the tracks' order.
    places: Vec<Option<DVec2>>,
    /// The axes on which the last step saw everyone in the middle of the view.
    pinned: BVec2,
    /// The world's tracks as the camera sees them, for the length of a step.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub tracks: Vec<Track>,
    #[cfg_attr(feature = "serde", serde(skip))]
    sorted: Vec<DVec2>,
}

/// What a camera showed at the end of the last step.
pub(super) struct Shown<'a> {
    /// The steady view and the shaken one.
    pub poses: [Pose; 2],
    pub lens: &'a Lens,
    /// Empty if nobody is to stay in view.
    pub standings: &'a mut [Visibility],
    /// The roles in the shot that it is blending from.
    pub leaving: &'a [Role],
    pub is_cut: bool,
    /// Someone who was in view has been moved to a copy that is not.
    pub has_let_go: bool,
}

impl Unrolled {
    /// For a shot that is on its own, with the view at `pose`, if the world wraps.
    pub(super) fn for_shot(shot: &mut ActiveShot, pose: Pose, context: &Context) -> Option<Self> {
        if !context.config.wraps() {
            return None;
        }
        let (lens, is_cut) = (&Lens::default(), shot.starts_on_a_cut());
        let mut shown = Shown {
            poses: [pose; 2],
            lens,
            standings: &mut [],
            leaving: &[],
            is_cut,
            has_let_go: false,
        };
        let mut unrolled = Self::default();
        unrolled.update(shot, &mut shown, context);
        Some(unrolled)
    }

    pub(super) fn align(&mut self, subjects: &Tracker) {
        subjects.align(&mut self.places);
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.places.iter_mut().flatten().for_each(|place| *place += by);
    }

    /// Where the camera last saw a subject.
    pub(super) fn place(&self, slot: usize) -> Option<DVec2> {
        *self.places.get(slot)?
    }

    /// Chooses the copies for a shot whose cast is decided. `context` has the world's own tracks.
    /// Returns how the step follows from the last, as far as that goes.
    pub(super) fn update(
        &mut self,
        shot: &mut ActiveShot,
        shown: &mut Shown,
        context: &Context,
    ) -> Continuity {
        let (wrap, view) = (context.config.wrap(), shown.poses[0].center);
        self.places.resize(context.tracks().len(), None);
        for (place, track) in self.places.iter_mut().zip(context.tracks()) {
            *place = Some(wrap.near(track.subject.position.as_dvec2(), place.unwrap_or(view)));
        }
        let anchor = shot.roles.foremost(context).and_then(|slot| self.place(slot));
        let start = anchor.filter(|_| shown.is_cut).unwrap_or(view);
        let has_moved = shot.choose_lap(context, &self.places, start);

        let walls = shot.sample.limits.bounds;
        let group = anchor.map(|anchor| self.middle(shot, anchor, shown, context));
        shot.middle = walls.center_or(group.unwrap_or_else(|| shot.first_point(view, context)));
        let rest = if shown.is_cut { shot.middle } else { walls.center_or(view) };
        let spanned = shot.spanned_axes(context) & shown.spanned_axes(context);
        let mut is_recast = shot.settings.points.is_some() || spanned.any();
        let is_repinned = core::mem::replace(&mut self.pinned, spanned) != spanned;

        let is_crowded = shot.roles.all.iter().any(|role| role.was_given_up);

        self.tracks.truncate(context.tracks().len());
        for (slot, track) in context.tracks().iter().enumerate() {
            let (place, role) = (self.places[slot].get_or_insert(view), &shot.roles.all[slot]);
            let lap = if is_in_group(role) {
                wrap.lap(*place, shot.middle)
            } else if shown.leaving.get(slot).is_some_and(is_in_group) {
                DVec2::ZERO
            } else {
                wrap.lap(*place, rest)
            };
            let lap = DVec2::select(spanned, DVec2::ZERO, lap);
            is_recast |= lap != DVec2::ZERO;
            let seen = |place: DVec2| place - track.subject.position.as_dvec2();
            if lap == DVec2::ZERO || shown.can_swap(slot, track, seen(*place + lap)) {
                *place += lap;
            } else if !reach_for(shot, slot, track, lap) && is_crowded {
                // They no longer fit the long way. To wait for each to leave would lose them all.
                (*place, shown.standings[slot]) = (*place + lap, Visibility::Lost);
                shown.has_let_go = true;
            }
            match self.tracks.get_mut(slot) {
                Some(own) => own.clone_from(track),
                None => self.tracks.push(track.clone()),
            }
            self.tracks[slot].shift(seen(*place));
            if spanned.any() {
                *place = DVec2::select(spanned, wrap.near(*place, view), *place);
                self.tracks[slot].pin(spanned, view);
            }
        }
        match (has_moved || is_repinned, is_recast) {
            (true, _) => Continuity::NewSettings,
            (_, true) => Continuity::NewCast,
            _ => Continuity::Continues,
        }
    }

    /// The middle of the shot's subjects, the short way round and near the view.
    fn middle(
        &mut self,
        shot: &ActiveShot,
        anchor: DVec2,
        shown: &Shown,
        context: &Context,
    ) -> DVec2 {
        let wrap = context.config.wrap();
        let group = self.places.iter().zip(&shot.roles.all).filter(|(_, role)| is_in_group(role));
        self.sorted.clear();
        self.sorted.extend(group.filter_map(|(place, _)| *place));
        let middle = wrap.short_way(&mut self.sorted, anchor, shown.is_cut || shot.is_fresh());
        if shown.is_cut { middle } else { middle + wrap.lap_if_far(anchor, shown.poses[0].center) }
    }
}

fn is_in_group(role: &Role) -> bool {
    role.is_framed() || role.claim != Claim::None
}

impl Shown<'_> {
    /// The axes on which it shows the whole world. After a cut, that is up to the shot.
    fn spanned_axes(&self, context: &Context) -> BVec2 {
        let is_spanned = spans_the_world(self.poses[0].height, context);
        is_spanned & BVec2::splat(self.lens.turn.is_upright()) | BVec2::splat(self.is_cut)
    }

    /// One who is being kept in view changes to a copy, `offset` from their track, only once the view
    /// shows that too.
    fn can_swap(&self, slot: usize, track: &Track, offset: DVec2) -> bool {
        let is_shown = |it: &Visibility| it.is_held() || *it == Visibility::GivenUp;
        if self.is_cut || track.appeared || !self.standings.get(slot).is_some_and(is_shown) {
            return true;
        }
        let outline = track.outline_at(0.0).moved(offset.as_vec2());
        let reaches = self.lens.turn.extent_to_view(outline).reaches();
        self.poses.iter().all(|pose| self.lens.margins(*pose, reaches).cmpge(DVec4::ZERO).all())
    }
}

/// Has a shot frame the copy that is a `lap` away as well, if it can zoom out to show both. Returns
/// whether it can.
fn reach_for(shot: &mut ActiveShot, slot: usize, track: &Track, lap: DVec2) -> bool {
    let (limits, subject) = (&shot.sample.limits, &track.subject);
    let body = subject.size.as_dvec2() + 2.0 * f64::from(subject.padding);
    let needed = limits.lens.turn.swept(lap.abs() + body) + limits.padding.total();
    if shot.settings.zoom != ZoomBy::Fit || limits.lens.height_showing(needed) > limits.tallest() {
        return false;
    }
    // A spring only nears its goal, and trails one that moves, so the goal reaches past the copy.
    let way = lap.normalize();
    let lead = (track.filtered_velocity_at(1.0).as_dvec2() * shot.sample.lag).dot(way).max(0.0);
    let offset = (lap + way * (body.length() / 2.0 + lead + lap.length() / 50.0)).as_vec2();
    let role = &mut shot.roles.all[slot];
    role.offset_from.take_if(|from| from.distance(offset) > lap.length() as f32 / 4.0);
    role.offset = Some(offset);
    shot.roles.is_changing = true;
    true
}
