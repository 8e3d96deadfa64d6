//! Who is in which zone, and which zone that makes the winner.

use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};

use glam::DVec2;

use super::{Track, Tracker};
use crate::{
    Data, Event, EventKind, Id, Name, Needs,
    config::{Entry, Place, ZoneRegistry},
};

/// Whose eyes the zones are seen through.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewer<'a> {
    /// The other players, whose visits choose nothing for this one.
    pub others: &'a [Id],
    /// They still count where a zone needs everyone, and where a shot needs someone.
    pub waits_for_others: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Visit {
    place: Place,
    subject: Id,
    /// Kept here because the zone may be gone by the time the visit ends.
    name: Name,
    /// The step on which it began.
    #[cfg_attr(feature = "serde", serde(default))]
    began: u64,
    /// The step since which the place has been occupied, if it is.
    occupied: Option<u64>,
}

impl Visit {
    fn order(&self) -> (Place, Id) {
        (self.place, self.subject)
    }

    fn event(&self, kind: EventKind) -> Event {
        let data =
            self.place.carrier.map_or(Data::new(), |carrier| Data::new().with("carrier", carrier));
        Event::new(kind, &self.name).with_subject(self.subject).with_data(data)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Occupancy {
    /// In order.
    now: Vec<Visit>,
    before: Vec<Visit>,
    step: u64,
}

fn find(visits: &[Visit], order: (Place, Id)) -> Option<&Visit> {
    visits.binary_search_by_key(&order, Visit::order).ok().map(|at| &visits[at])
}

impl Occupancy {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.now.is_empty()
    }

    /// Finds who is where, and raises the events.
    #[inline]
    pub(crate) fn update(
        &mut self,
        zones: &ZoneRegistry,
        tracker: &Tracker,
        events: &mut Vec<Event>,
    ) {
        if zones.is_empty() && self.now.is_empty() {
            return;
        }
        self.step += 1;
        core::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        self.gather(zones, tracker);
        self.now.sort_unstable_by_key(Visit::order);

        let ended = self.before.iter().filter(|visit| find(&self.now, visit.order()).is_none());
        events.extend(ended.map(|visit| visit.event(EventKind::ZoneExit)));
        let begun = self.now.iter().filter(|visit| find(&self.before, visit.order()).is_none());
        events.extend(begun.map(|visit| visit.event(EventKind::ZoneEnter)));
        self.note_occupied(zones, tracker);
    }

    fn gather(&mut self, zones: &ZoneRegistry, tracker: &Tracker) {
        for track in &tracker.tracks {
            for key in zones.named.near(&track.subject, zones.shift) {
                let entry = &zones.named.entries[&key];
                self.test(
                    Place { key, carrier: None },
                    entry,
                    zones.shift - entry.origin,
                    track,
                    true,
                );
            }
        }
        let mut test_everyone = |place: Place, entry: &Entry, origin: DVec2, open: bool| {
            let others =
                tracker.tracks.iter().filter(|track| Some(track.subject.id) != place.carrier);
            others.for_each(|track| self.test(place, entry, origin, track, open));
        };
        let attached = zones.named.attached.iter().map(|key| (*key, &zones.named.entries[key]));
        for (key, entry) in
            attached.chain(zones.hosted.iter().map(|(key, hosted)| (*key, &hosted.entry)))
        {
            if let Some(carriers) = entry.zone.attach.as_ref().filter(|_| entry.enabled) {
                for track in tracker.tracks.iter().filter(|track| carriers.matches(&track.subject))
                {
                    let place = Place { key, carrier: Some(track.subject.id) };
                    test_everyone(
                        place,
                        entry,
                        track.subject.position.as_dvec2(),
                        track.is_present(),
                    );
                }
            }
        }
        for (key, hosted) in
            zones.hosted.iter().filter(|(_, hosted)| hosted.entry.zone.attach.is_none())
        {
            test_everyone(
                Place { key: *key, carrier: Some(hosted.host) },
                &hosted.entry,
                hosted.position,
                true,
            );
        }
    }

    /// A visit goes on while its subject or its carrier lingers, but begins only if both exist:
    /// `open` says whether the carrier does.
    #[inline]
    fn test(&mut self, place: Place, entry: &Entry, origin: DVec2, track: &Track, open: bool) {
        let (zone, subject) = (&entry.zone, &track.subject);
        let point = subject.position.as_dvec2() - origin;
        if !entry.enabled || !zone.area.reaches(point, entry.margin) || !zone.watch.matches(subject)
        {
            return;
        }
        // Entering takes the area itself, and leaving the margin too, so a border never flickers.
        let enters = || open && track.is_present() && zone.area.reaches(point, 0.0);
        let began = find(&self.before, (place, subject.id)).map(|visit| visit.began);
        if let Some(began) = began.or_else(|| enters().then_some(self.step)) {
            self.now.push(Visit {
                place,
                subject: subject.id,
                name: zone.name.clone(),
                began,
                occupied: None,
            });
        }
    }

    fn note_occupied(&mut self, zones: &ZoneRegistry, tracker: &Tracker) {
        for visits in self.now.chunk_by_mut(|a, b| a.place == b.place) {
            let place = visits[0].place;
            if has_enough(visits, zones, tracker, &[]) {
                let earlier = self.before.get(self.before.partition_point(|it| it.place < place));
                let since = earlier.filter(|it| it.place == place).and_then(|it| it.occupied);
                visits.iter_mut().for_each(|visit| visit.occupied = since.or(Some(self.step)));
            }
        }
    }

    /// How far through this step a viewer crossed the border that took them `from` one place `to`
    /// another, if that is a border that stands still.
    pub(crate) fn crossing(
        &self,
        [from, to]: [Option<Place>; 2],
        (zones, tracker): (&ZoneRegistry, &Tracker),
        others: &[Id],
    ) -> Option<f32> {
        let crossing = |visit: &Visit, has_entered: bool| {
            let entry = zones.entry(visit.place.key).filter(|_| visit.place.carrier.is_none())?;
            let track = tracker.get(visit.subject).filter(|track| !track.appeared)?;
            let margin = if has_entered { 0.0 } else { entry.margin };
            let has_crossed = |fraction: f32| {
                let point = track.position_at(fraction).as_dvec2() - zones.shift + entry.origin;
                entry.zone.area.reaches(point, margin) == has_entered
            };
            let halve = |(before, after): (f32, f32), _| match before.midpoint(after) {
                middle if has_crossed(middle) => (before, middle),
                middle => (middle, after),
            };
            (!has_crossed(0.0) && has_crossed(1.0)).then(|| (0..20).fold((0.0, 1.0), halve).1)
        };
        let is_at = |place, it: &Visit| Some(it.place) == place && !others.contains(&it.subject);
        let entries = self.now.iter().filter(|it| is_at(to, it) && it.began == self.step);
        let exits = self.before.iter().filter(|it| is_at(from, it));
        let entry = entries.filter_map(|it| crossing(it, true)).reduce(f32::max);
        let exit = exits.filter_map(|it| crossing(it, false)).reduce(f32::max);
        // A place that someone was in already wins as the other is left.
        if self.before.iter().any(|it| is_at(to, it)) { exit.or(entry) } else { entry.or(exit) }
    }

    /// The place that wins: by priority, then the latest to be occupied, then the first defined.
    #[inline]
    pub(crate) fn winner(
        &self,
        zones: &ZoneRegistry,
        tracker: &Tracker,
        Viewer { others, waits_for_others }: Viewer,
    ) -> Option<Place> {
        let claim = |visits: &[Visit]| {
            let Visit { place, occupied, .. } = visits[0];
            let zone = &zones.entry(place.key)?.zone;
            let own = visits.iter().filter(|visit| !others.contains(&visit.subject));
            let began = own.map(|visit| visit.began).min()?;
            let since = match (others.is_empty(), waits_for_others) {
                (true, _) => occupied?,
                (false, true) => occupied?.max(began),
                (false, false) => has_enough(visits, zones, tracker, others).then_some(began)?,
            };
            zone.steers().then_some((zone.priority, since, Reverse(place)))
        };
        let best = self.now.chunk_by(|a, b| a.place == b.place).filter_map(claim);
        let best = best.max_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        best.map(|(_, _, Reverse(place))| place)
    }
}

/// Whether the `visits` to one place are all that its zone needs, leaving some subjects aside.
fn has_enough(visits: &[Visit], zones: &ZoneRegistry, tracker: &Tracker, aside: &[Id]) -> bool {
    let place = visits[0].place;
    let Some(Entry { zone, .. }) = zones.entry(place.key) else { return false };
    let mut watched = (tracker.present())
        .filter(|it| Some(it.id) != place.carrier && !aside.contains(&it.id))
        .filter(|it| zone.watch.matches(it));
    zone.needs != Needs::All || watched.all(|it| find(visits, (place, it.id)).is_some())
}
