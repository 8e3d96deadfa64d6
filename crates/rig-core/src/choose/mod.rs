//! Choose: which shot has the camera in play. Strongest first: a lock, the zones, the base shot.
//! A sequence takes the camera from all of them.

mod atlas;
mod visits;
mod zones;

use alloc::{sync::Arc, vec::Vec};

pub(crate) use atlas::{Atlas, Place};
use visits::Visits;
pub(crate) use zones::MOST_ZONES;

use crate::{
    BetweenZones, Blend, Event, Name, Select, Setup, Shot,
    track::{Track, Tracker},
};

/// What a lane shows.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Take {
    pub shot: Name,
    /// The zone that selected it.
    pub place: Option<Place>,
    /// A sequence's settings, which come last.
    pub own: Option<Arc<Shot>>,
    /// It is a sequence's own move: `shot` is the sequence's name, and `own` is all there is.
    pub scripted: bool,
}

impl Take {
    pub(crate) fn new(shot: Name, place: Option<Place>) -> Self {
        Self { shot, place, own: None, scripted: false }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Chooser {
    start: Name,
    /// The base shot, once something has changed it from `start`.
    pub base: Option<Name>,
    pub lock: Option<Take>,
    /// The last zone that won.
    pub last_place: Option<Place>,
    /// The latest call that may change the shot.
    pub request: Option<Request>,
    /// The one that this step took.
    pub last_request: Option<Request>,
    pub atlas: Atlas,
    visits: Visits,
    /// The last choice owed nothing to the subjects, and nothing has been set up differently since.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_settled: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Request {
    pub time: f64,
    pub blend: Option<Blend>,
}

impl Chooser {
    pub(crate) fn new(start: Name, setup: &Setup) -> Self {
        let mut atlas = Atlas::default();
        atlas.reload(setup);
        Self {
            start,
            base: None,
            lock: None,
            last_place: None,
            request: None,
            last_request: None,
            atlas,
            visits: Visits::default(),
            is_settled: false,
        }
    }

    pub(crate) fn reload(&mut self, start: Name, setup: &Setup) {
        self.start = start;
        self.base.take_if(|base| !setup.shots.contains_key(base));
        self.lock.take_if(|lock| !setup.shots.contains_key(&lock.shot));
        self.atlas.reload(setup);
    }

    /// For a pane's rig: takes the `lead` rig's base shot, lock and zones. It finds its own visits.
    pub(crate) fn follow(&mut self, lead: &Self) {
        if self.base != lead.base {
            self.last_place = None;
        }
        (self.start, self.base, self.lock) =
            (lead.start.clone(), lead.base.clone(), lead.lock.clone());
        self.request = lead.last_request;
        self.unsettle();
        self.atlas.clone_from(&lead.atlas);
    }

    /// Whether choosing again would give the same take, and raise no event.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.is_settled && self.request.is_none() && self.atlas.is_empty()
    }

    pub(crate) fn unsettle(&mut self) {
        self.is_settled = false;
    }

    pub(crate) fn choose(
        &mut self,
        setup: &Setup,
        overrides: &Shot,
        tracker: &Tracker,
        events: &mut Vec<Event>,
    ) -> Take {
        let winner = self.visits.update(&self.atlas, tracker, events);
        let still_there = |place: &Place| {
            self.atlas.entry(place.key).is_some_and(|entry| entry.enabled)
                && self.atlas.origin(*place, tracker).is_some()
        };
        let held = self
            .last_place
            .filter(|_| setup.between_zones == BetweenZones::Hold)
            .filter(still_there);
        self.last_place = winner.or(held);

        if let Some(lock) = &mut self.lock {
            lock.place.take_if(|place| self.atlas.entry(place.key).is_none());
        }
        let take = self.lock.clone().unwrap_or_else(|| self.take_of(self.last_place, setup));
        let own = take.place.and_then(|place| self.atlas.entry(place.key)?.zone.settings.as_ref());
        let names_empty = |shot: &Shot| shot.empty.is_some();
        self.is_settled = self.atlas.is_empty()
            && !names_empty(overrides)
            && !setup.shots.get(&take.shot).is_some_and(names_empty);
        match stand_in(&take.shot, setup, [Some(overrides), own], &tracker.tracks) {
            shot if *shot == take.shot => take,
            shot => Take::new(shot.clone(), take.place),
        }
    }

    /// What a place selects, or with none, the base shot.
    #[inline]
    pub(crate) fn take_of(&self, place: Option<Place>, setup: &Setup) -> Take {
        let named = place.and_then(|place| self.atlas.entry(place.key)?.zone.shot.as_ref());
        // A zone that was added in play can outlive its shot.
        let shot = named.filter(|shot| setup.shots.contains_key(*shot)).or(self.base.as_ref());
        Take::new(shot.unwrap_or(&self.start).clone(), place)
    }

    /// The most particular blend that anything gives for going from one take to another.
    pub(crate) fn blend(&self, from: &Take, to: &Take, setup: &Setup, overrides: &Shot) -> Blend {
        let of_zone = |take: &Take| self.atlas.entry(take.place?.key)?.zone.blend;
        let entered = of_zone(to).filter(|_| from.place != to.place);
        let of_pair = || setup.blends.get(&(from.shot.clone(), to.shot.clone())).copied();
        let of_shot = || setup.shots.get(&to.shot)?.blend;
        overrides
            .blend
            .or(entered)
            .or_else(of_pair)
            .or_else(of_shot)
            .or_else(|| of_zone(from))
            .unwrap_or(setup.blend)
    }
}

/// Follows `empty` from `first` to a shot that has subjects or names no other. The `layers` lie
/// over each shot, strongest first.
#[inline]
fn stand_in<'a>(
    first: &'a Name,
    setup: &'a Setup,
    layers: [Option<&'a Shot>; 2],
    tracks: &[Track],
) -> &'a Name {
    let mut name = first;
    for _ in 0..setup.shots.len() {
        let Some(shot) = setup.shots.get(name) else { break };
        let layers = layers.into_iter().flatten().chain([shot]);
        let Some(next) = layers.clone().find_map(|layer| layer.empty.as_ref()) else { return name };
        let subjects = layers.clone().find_map(|layer| layer.subjects.as_ref());
        if next == name || tracks.iter().any(|track| counts(track, subjects)) {
            return name;
        }
        name = next;
    }
    // The shots name each other in a ring, and all are empty.
    first
}

fn counts(track: &Track, subjects: Option<&Select>) -> bool {
    track.subject.weight > 0.0 && subjects.is_none_or(|subjects| subjects.matches(&track.subject))
}
