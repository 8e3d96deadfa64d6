//! The dynamic split. Each player's view is the shared one, moved by an offset.
//!
//! On each axis the players are laid out on screen in their true order and at their true gaps,
//! except that the widest gaps are cut down until all fit. What is cut out is the offset. So those
//! who are close share a view, and nothing is ever decided: the offsets grow from zero and return.

use alloc::vec::Vec;

use glam::DVec2;

use super::{Fate, MOST_PLAYERS, Pane, seat::Seat};
use crate::{
    Ease, Id, View,
    confine::Limits,
    geometry::{Convex, Lens, Pose, Region},
    scene::Scene,
    smooth::{Chaser, Pace},
    track::{Track, Tracker},
};

/// Once well apart, the players span this much of the screen, which leaves room ahead of each.
const SPAN_APART: f64 = 0.55;

/// Views this close, in view-heights, are one: under a tenth of a pixel on most screens.
pub(super) const MERGED: f64 = 5e-5;

/// The view that the players would share, and what holds for it.
pub(crate) struct Shared<'a> {
    pub scene: &'a Scene,
    pub limits: &'a Limits,
    /// The HUD and the bounds that are in force, which lag the shot's own during a blend.
    pub lens: Lens,
    pub bounds: Region,
    pub view: View,
    pub steady: Pose,
    pub shaken: Pose,
    pub half_life: f64,
    /// It may part. Otherwise, as in a sequence, the views come together.
    pub parts: bool,
    pub cut: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Parting {
    seats: Vec<Seat>,
    /// The shared view's centre at the end of the last step.
    center: DVec2,
}

impl Parting {
    pub(crate) fn shift(&mut self, by: DVec2) {
        self.seats.iter_mut().for_each(|seat| seat.shift(by));
        self.center += by;
    }

    /// Forgets the seats, so that the next start from the shared view.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.seats.clear();
    }

    pub(crate) fn fates(&self) -> impl Iterator<Item = (Id, Fate)> {
        self.seats.iter().map(|seat| (seat.player, seat.fate))
    }

    /// Fills `panes` with one for each player, or leaves it empty while they share a view.
    pub(crate) fn advance(
        &mut self,
        players: &[Id],
        tracker: &Tracker,
        shared: &Shared,
        panes: &mut Vec<Pane>,
    ) {
        let is_starting = self.seats.is_empty();
        self.seats.retain(|seat| players.contains(&seat.player));
        for (at, player) in players.iter().enumerate() {
            if self.seats.get(at).is_none_or(|seat| seat.player != *player) {
                self.seats.insert(at, Seat::new(*player));
            }
        }
        let mut found = [None; MOST_PLAYERS];
        found.iter_mut().zip(players).for_each(|(track, id)| *track = tracker.get(*id));
        let tracks = || found.iter().flatten().copied();

        let pace = Pace::spring(shared.half_life.max(0.05));
        let last = core::mem::replace(&mut self.center, shared.steady.center);
        let last = if is_starting { self.center } else { last };
        for (fraction, dt, center) in [(0.0, 0.0, last), (1.0, shared.scene.dt, self.center)] {
            let lead = if shared.cut { 0.0 } else { pace.lag() * shared.scene.time_scale };
            let goals = offsets(tracks(), fraction, lead, center, shared);
            for (seat, goal) in self.seats.iter_mut().zip(goals) {
                for (chaser, goal) in seat.offset.iter_mut().zip(goal.to_array()) {
                    if shared.cut {
                        *chaser = Chaser::at(goal)
                    } else {
                        chaser.chase(goal, pace, dt)
                    }
                }
            }
        }
        let mut poses = [shared.shaken; MOST_PLAYERS];
        for ((seat, track), pose) in self.seats.iter_mut().zip(tracks()).zip(&mut poses) {
            *pose = seat.guard(track, shared);
        }

        let near = |a: Pose, b: Pose| (a - b).size() < MERGED * shared.steady.height;
        let mut seats = self.seats.iter().zip(tracks()).zip(poses);
        if seats.all(|((seat, track), pose)| {
            near(pose, shared.shaken) && seat.can_use(&shared.view, track, shared)
        }) {
            return;
        }
        let mut spots = [DVec2::ZERO; MOST_PLAYERS];
        for (at, (seat, track)) in self.seats.iter_mut().zip(tracks()).enumerate() {
            let own = seat.snapped(poses[at], track, shared);
            let twin = (0..at).find(|other| {
                near(poses[*other], poses[at]) && seat.can_use(&panes[*other].view, track, shared)
            });
            let view = twin.map_or(own, |twin| panes[twin].view);
            let screen = Pane::whole(view).viewport;
            panes.push(Pane::new(view, screen, view.screen, Some(seat.player)));
            spots[at] = view.world_to_screen(track.subject.position).as_dvec2();
        }
        let spots = &spots[..panes.len()];
        for (at, (pane, seat)) in panes.iter_mut().zip(&mut self.seats).enumerate() {
            *pane = pane.masked(&nearest_to(at, spots, pane));
            // Two who are held in the same corner of the screen cannot both have it.
            seat.fate.lost |= seat.fate.held && pane.polygon().is_empty();
        }
    }
}

/// The part of the screen that is nearer to one of the `spots` than to any other.
fn nearest_to(own: usize, spots: &[DVec2], pane: &Pane) -> Convex {
    let mut cell = Convex::new(pane.viewport.into());
    for (at, other) in spots.iter().enumerate().filter(|(at, _)| *at != own) {
        // Two on the very same spot part left and right.
        let toward =
            (*other - spots[own]).try_normalize().unwrap_or(DVec2::X * (at as f64 - own as f64));
        cell.cut(toward, toward.dot((*other + spots[own]) / 2.0));
    }
    cell
}

/// Each player's offset, in world axes, for where they will be `lead` game seconds after a
/// `fraction` of the step, when the shared view is at `center`.
fn offsets<'a>(
    tracks: impl Iterator<Item = &'a Track>,
    fraction: f32,
    lead: f64,
    center: DVec2,
    shared: &Shared,
) -> [DVec2; MOST_PLAYERS] {
    let (limits, mut offsets) = (shared.limits, [DVec2::ZERO; MOST_PLAYERS]);
    let (mut spots, mut count, mut body) = ([DVec2::ZERO; MOST_PLAYERS], 0, DVec2::ZERO);
    let mut group = Region { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    for track in tracks.filter(|_| shared.parts) {
        let now =
            limits.lens.turn.to_view(limits.bounds.nearest(track.position_at(fraction).as_dvec2()));
        group = Region { min: group.min.min(now), max: group.max.max(now) };
        let ahead =
            track.position_at(fraction).as_dvec2() + track.velocity_at(fraction).as_dvec2() * lead;
        spots[count] = limits.lens.turn.to_view(limits.bounds.nearest(ahead));
        body = body.max(
            limits.lens.turn.swept(track.subject.size.as_dvec2())
                + 2.0 * f64::from(track.subject.padding),
        );
        count += 1;
    }
    let clear = limits.lens.clear_size(limits.tallest());
    let fitting = (clear - body - limits.padding.total()).max(clear * 0.25);
    for axis in (0..2).filter(|_| count > 1) {
        let mut order = [0, 1, 2, 3];
        order[..count].sort_unstable_by(|a, b| spots[*a][axis].total_cmp(&spots[*b][axis]));
        let at = |place: usize| spots[order[place]][axis];
        let span = at(count - 1) - at(0);
        if span <= fitting[axis] {
            continue;
        }
        let apart = Ease::InOut.at((span - fitting[axis]) / clear[axis]);
        let allowed = fitting[axis] + (SPAN_APART * clear[axis] - fitting[axis]).min(0.0) * apart;
        let gaps =
            [0, 1, 2].map(|place| if place + 1 < count { at(place + 1) - at(place) } else { 0.0 });
        let widest = widest_gap(gaps, allowed);
        let mut cut = (allowed - span) / 2.0;
        for place in 0..count {
            offsets[order[place]][axis] = cut;
            cut += gaps.get(place).map_or(0.0, |gap| (gap - widest).max(0.0));
        }
    }
    // The shared view may favour one player, and the others' panes must not suffer for it.
    let apart = Ease::InOut.at(4.0 * ((group.size() - fitting) / clear).max_element());
    let middle =
        limits.lens.turn.to_view(center) + limits.lens.clear_part(shared.steady.height).center();
    let centring = if apart > 0.0 { (group.center() - middle) * apart } else { DVec2::ZERO };
    offsets.map(|offset| limits.lens.turn.to_world(offset + centring))
}

/// The width to which the widest gaps must be cut for all to add up to `total`.
fn widest_gap(mut gaps: [f64; 3], total: f64) -> f64 {
    gaps.sort_unstable_by(f64::total_cmp);
    (total / 3.0).max((total - gaps[0]) / 2.0).max(total - gaps[0] - gaps[1])
}
