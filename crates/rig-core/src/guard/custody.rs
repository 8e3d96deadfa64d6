//! Who is held in view, and who is lost from it.

use alloc::vec::Vec;

use glam::DVec2;

use super::Join;
use crate::{
    Event, EventKind, Name,
    confine::Limits,
    geometry::{Extent, Insets, Pose, Region},
    lane::Lane,
    track::{Track, Tracker},
};

/// The part of a view that the HUD leaves clear.
pub(crate) struct Window {
    pose: Pose,
    limits: Limits,
    /// In view axes.
    clear: Region,
    /// A smoother never quite arrives, so a subject this close to being in view counts as in it.
    tolerance: DVec2,
}

impl Window {
    #[inline]
    pub(crate) fn new(pose: Pose, limits: Limits) -> Self {
        let rounding = 2.0 * f64::from(f32::EPSILON) * pose.center.abs().max_element();
        let tolerance = DVec2::splat(2e-5 * pose.height + rounding);
        let clear =
            limits.lens.clear_part(pose.height).moved(limits.lens.turn.to_view(pose.center));
        Self { pose, limits, clear: clear.grown(Insets::even(tolerance)), tolerance }
    }

    /// At a wall the view cannot move to clear the HUD, but can still hold whoever is under it.
    pub(crate) fn open_at_walls(mut self) -> Self {
        let (bounds, lens) = (self.limits.bounds, self.limits.lens);
        if lens.turn.is_upright() {
            let reach = lens.shape * self.pose.height * 0.5 + self.tolerance;
            let (low, high) = (self.pose.center - reach, self.pose.center + reach);
            self.clear.min = DVec2::select(low.cmple(bounds.min), low, self.clear.min);
            self.clear.max = DVec2::select(high.cmpge(bounds.max), high, self.clear.max);
        }
        self
    }

    pub(crate) fn narrowed(self, by: f64) -> Self {
        Self { clear: self.clear.grown(Insets::even(DVec2::splat(-by))), ..self }
    }

    #[inline]
    pub(super) fn shows(&self, extent: Extent) -> bool {
        extent.region().is_none_or(|region| self.clear.encloses(region))
    }

    pub(crate) fn shows_track(&self, track: &Track, fraction: f32) -> bool {
        self.shows(self.limits.visible_part(track.outline_at(fraction)))
    }
}

/// Holds each kept subject that the last view showed whole. Holding anyone else would be a jump.
/// Returns whether anyone who should be on screen may not be.
#[inline]
pub(super) fn take(
    tracker: &mut Tracker,
    seat: usize,
    last_view: impl Fn() -> Window,
    join: Join,
    blending: bool,
) -> bool {
    let mut window = None;
    let mut troubled = false;
    tracker.restless.each(&mut tracker.tracks, |track| {
        let role = &track.roles[seat];
        let stays = track.held && !track.appeared && join == Join::Continues;
        let held = role.kept
            && match join {
                // After a cut there is no last view, and a blend that starts from it has shown nobody yet.
                Join::Cuts => !blending,
                _ => stays || window.get_or_insert_with(&last_view).shows_track(track, 0.0),
            };
        troubled |= track.lost || role.kept != held;
        track.held = held;
    });
    troubled
}

/// The box around those who are held, a fraction of the way through the step.
pub(super) fn held(tracks: &[Track], fraction: f32, limits: &Limits) -> Extent {
    let held = tracks.iter().filter(|track| track.held);
    held.map(|track| limits.visible_part(track.outline_at(fraction)))
        .fold(Extent::EMPTY, Extent::union)
}

/// Raises `lost` for those whom neither the view nor its goal can show, and `found` on their return.
pub(super) fn report(
    tracker: &mut Tracker,
    lane: &Lane,
    view: &Window,
    goal: &Window,
    events: &mut Vec<Event>,
) {
    tracker.restless.each(&mut tracker.tracks, |track| {
        let role = track.roles[lane.seat];
        if track.has_pane || (!role.kept && !role.given_up) {
            return;
        }
        let hopeless = || role.given_up || track.held || !goal.shows_track(track, 1.0);
        let lost =
            track.shaken_out || (!view.shows_track(track, 1.0) && (track.lost || hopeless()));
        tell(track, lost, &lane.take.shot, events);
    });
}

/// Tells the game whether a subject is lost, if that is news.
pub(crate) fn tell(track: &mut Track, lost: bool, shot: &Name, events: &mut Vec<Event>) {
    if lost != track.lost {
        track.lost = lost;
        let kind = if lost { EventKind::Lost } else { EventKind::Found };
        events.push(Event::new(kind, shot).with_subject(track.subject.id));
    }
}
