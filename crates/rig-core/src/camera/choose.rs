//! Choose: which shot has the camera in play. Strongest first: a lock, the zones, the base shot.
//! A sequence takes the camera from all of them.

use crate::{
    BetweenZones, Name, Select, Shot,
    config::{Config, Place, ShotSelection},
    world::{Successor, Track, Viewer, World},
};

/// One player's choice, or everyone's.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Chooser {
    pub lock: Option<ShotSelection>,
    /// The last zone that won.
    pub place: Option<Place>,
    /// The last that won and was entered. One that won by its lead alone is never held.
    pub entered: Option<Place>,
}

impl Chooser {
    pub(crate) fn choose(
        &mut self,
        config: &Config,
        world: &World,
        viewer: Viewer,
    ) -> ShotSelection {
        let zones = &config.zones;
        let exists = |place: &Place| {
            zones.entry(place.key).is_some_and(|entry| entry.enabled)
                && world.origin_of(*place, zones).is_some()
        };
        let (last, entered) = (self.place.filter(exists), self.entered.filter(exists));
        (self.place, self.entered) =
            match world.occupancy.successor(last, (zones, &world.subjects), viewer) {
                Successor::Entered(place) => (Some(place), Some(place)),
                Successor::Expected(place) => (Some(place), entered),
                Successor::Nowhere if config.setup.between_zones == BetweenZones::Base => {
                    (None, None)
                }
                Successor::Nowhere | Successor::Undecided => (entered, entered),
            };

        self.lock.take_if(|lock| !config.setup.shots.contains_key(&lock.shot));
        if let Some(lock) = &mut self.lock {
            lock.place.take_if(|place| zones.entry(place.key).is_none());
        }
        let selection = self.lock.clone().unwrap_or_else(|| config.selection_at(self.place));
        let seen = world
            .subjects
            .tracks
            .iter()
            .filter(|it| viewer.waits_for_others || !viewer.others.contains(&it.subject.id));
        match stand_in(&selection, config, seen) {
            shot if *shot == selection.shot => selection,
            shot => ShotSelection::new(shot.clone(), selection.place),
        }
    }

    pub(crate) fn forget_zone(&mut self) {
        (self.place, self.entered) = (None, None);
    }

    /// A shot that was asked for by name, with the zone in play if the shot has a use for it.
    pub(crate) fn select(&self, shot: Name, config: &Config) -> ShotSelection {
        let in_play = config.selection_at(self.place);
        let mut selection = ShotSelection::new(shot, None);
        if in_play.shot == selection.shot
            || config.resolve(&selection).is_some_and(|it| it.uses_zone())
        {
            selection.place = in_play.place;
        }
        selection
    }
}

/// Follows `empty` from the selected shot to one that has subjects or names no other.
#[inline]
fn stand_in<'a>(
    selection: &'a ShotSelection,
    config: &'a Config,
    tracks: impl Iterator<Item = &'a Track> + Clone,
) -> &'a Name {
    let own = config.zone_of(selection).and_then(|entry| entry.zone.settings.as_ref());
    let over: [Option<&Shot>; 2] = [Some(&config.overrides), own];
    let mut name = &selection.shot;
    for _ in 0..config.setup.shots.len() {
        let Some(shot) = config.setup.shots.get(name) else { break };
        let layers = over.into_iter().flatten().chain([shot]);
        let Some(next) = layers.clone().find_map(|layer| layer.empty.as_ref()) else { return name };
        let subjects = layers.clone().find_map(|layer| layer.subjects.as_ref());
        if next == name || tracks.clone().any(|track| counts(track, subjects)) {
            return name;
        }
        name = next;
    }
    // The shots name each other in a ring, and all are empty.
    &selection.shot
}

fn counts(track: &Track, subjects: Option<&Select>) -> bool {
    track.subject.weight > 0.0 && subjects.is_none_or(|subjects| subjects.matches(&track.subject))
}
