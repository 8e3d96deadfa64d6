//! When a visit to a zone counts: early with a lead, and late with a dwell.

use glam::DVec2;

use super::{TIME_TOLERANCE, Track};
use crate::config::Entry;

/// One subject's motion through a step, as one copy of a zone sees it.
pub(super) struct Approach<'a> {
    pub entry: &'a Entry,
    pub track: &'a Track,
    pub carrier: Option<&'a Track>,
    /// Where the zone's area is measured from.
    pub origin: DVec2,
    /// What takes the zone to its copy that is nearest to the subject, in a world that wraps.
    pub lap: DVec2,
    /// The subject and the carrier both exist, so a visit can begin.
    pub is_open: bool,
    pub is_cut: bool,
    pub game_dt: f64,
}

/// How far on a visit is. By default the subject is inside, and has dwelt.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Arrival {
    /// While the subject is only heading in, the game seconds for which they are still expected.
    expected: Option<f64>,
    /// The game seconds of the dwell that are left.
    wait: f64,
    /// How far through this step a lead or a dwell made it count, if one did.
    pub due: Option<f32>,
}

impl Arrival {
    pub(super) fn is_inside(&self) -> bool {
        self.expected.is_none()
    }

    pub(super) fn has_dwelt(&self) -> bool {
        self.wait <= 0.0
    }
}

impl Approach<'_> {
    /// Whether there can be a visit at all.
    #[inline]
    pub(super) fn is_near(&self) -> bool {
        self.entry.zone.lead > 0.0 || self.reaches(1.0, 0.0, self.entry.margin)
    }

    /// How the visit stands after this step, if there is one.
    pub(super) fn advance(&self, last: Option<Arrival>) -> Option<Arrival> {
        let (zone, lead) = (&self.entry.zone, f64::from(self.entry.zone.lead));
        let has_jumped = self.is_cut || self.track.appeared;
        // Entering takes the area itself, and leaving the margin too, so a border never flickers.
        let is_inside = match last {
            Some(last) if last.is_inside() => self.reaches(1.0, 0.0, self.entry.margin),
            _ => self.is_open && self.reaches(1.0, 0.0, 0.0),
        };
        let expected = match last.and_then(|last| last.expected) {
            _ if is_inside => None,
            _ if lead == 0.0 || has_jumped || !self.is_open => return None,
            _ if self.reaches(1.0, lead, 0.0) => Some(lead),
            // A stumble, or a game that freezes for the blend, must not turn the blend back.
            Some(left) if left > self.game_dt => Some(left - self.game_dt),
            _ => return None,
        };
        let (start, wait) = match last {
            Some(last) if !last.has_dwelt() && !has_jumped => (0.0, last.wait),
            None if zone.dwell + zone.lead > 0.0 && !has_jumped => {
                let is_in = |at| self.reaches(at, lead, 0.0) || self.reaches(at, 0.0, 0.0);
                (first_moment(is_in).unwrap_or(1.0).into(), zone.dwell.into())
            }
            _ => return Some(Arrival { expected, ..Arrival::default() }),
        };
        let left = wait - (1.0 - start) * self.game_dt;
        if left > TIME_TOLERANCE {
            return Some(Arrival { expected, wait: left, due: None });
        }
        let due = if self.game_dt > 0.0 { (start + wait / self.game_dt).min(1.0) } else { 1.0 };
        Some(Arrival { expected, wait: 0.0, due: Some(due as f32) })
    }

    /// Whether the subject, going on for `lead` seconds from a `fraction` of the way through the
    /// step, would be within `margin` of the zone.
    fn reaches(&self, fraction: f32, lead: f64, margin: f64) -> bool {
        let ahead = |track: &Track| {
            track.position_at(fraction).as_dvec2()
                + track.filtered_velocity_at(fraction).as_dvec2() * lead
        };
        self.entry
            .zone
            .area
            .reaches(ahead(self.track) - self.carrier.map_or(self.origin, ahead) - self.lap, margin)
    }
}

/// The fraction of the step at which something came to hold, if it did.
pub(super) fn first_moment(holds: impl Fn(f32) -> bool) -> Option<f32> {
    let halve = |(before, after): (f32, f32), _| match before.midpoint(after) {
        middle if holds(middle) => (before, middle),
        middle => (middle, after),
    };
    (!holds(0.0) && holds(1.0)).then(|| (0..20).fold((0.0, 1.0), halve).1)
}
