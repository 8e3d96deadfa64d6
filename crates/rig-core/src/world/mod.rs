//! What the cameras look at. It is brought up to date first, and is read-only for the rest of a step.

mod arrival;
mod clock;
mod occupancy;
mod points;
mod time;
mod track;

use glam::{DVec2, Vec2};

pub(crate) use clock::{StepClock, TIME_TOLERANCE};
pub(crate) use occupancy::{Occupancy, Successor, Viewer};
pub(crate) use points::Points;
pub(crate) use time::Time;
#[cfg(feature = "serde")]
pub(crate) use track::SavedSubject;
pub(crate) use track::{Track, Tracker};

use crate::{
    config::{Place, ZoneRegistry},
    geometry::Region,
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct World {
    /// The cameras' own. It stands still in a pause, and can run on game time.
    pub clock: StepClock,
    pub time: Time,
    pub subjects: Tracker,
    pub points: Points,
    pub occupancy: Occupancy,
}

impl World {
    /// Where the area of a zone's copy is measured from, unless the zone or its carrier is gone.
    pub(crate) fn origin_of(&self, place: Place, zones: &ZoneRegistry) -> Option<DVec2> {
        match (zones.hosted.get(&place.key), place.carrier) {
            (Some(hosted), carrier) if carrier == Some(hosted.host) => Some(hosted.position),
            (_, Some(id)) => self.subjects.get(id).map(|track| track.subject.position.as_dvec2()),
            (_, None) => zones.entry(place.key).map(|entry| zones.shift - entry.origin),
        }
    }

    /// The box around a zone's copy.
    pub(crate) fn region_of(&self, place: Place, zones: &ZoneRegistry) -> Option<Region> {
        let area = Region::from(zones.entry(place.key)?.zone.area.rect());
        Some(area.moved(self.origin_of(place, zones)?))
    }

    /// Gives the first `fraction` of the step as a step of its own, and keeps the rest. The real
    /// clock is the game's, and stays whole.
    pub(crate) fn split(&mut self, fraction: f64) -> Self {
        Self {
            clock: self.clock.split(fraction),
            time: Time {
                unpaused: self.time.unpaused.split(fraction),
                sequence: self.time.sequence.split(fraction),
                ..self.time
            },
            subjects: self.subjects.split(fraction),
            points: self.points.split(fraction as f32),
            occupancy: self.occupancy.clone(),
        }
    }

    pub(crate) fn shift(&mut self, by: Vec2) {
        self.subjects.shift(by.as_dvec2());
        self.points.shift(by);
    }
}
