//! Who is in which zone, and which zone that makes the winner.

use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};

use glam::DVec2;

use super::{
    Track, Tracker,
    arrival::{Approach, Arrival, first_moment},
};
use crate::{
    Data, Event, EventKind, Id, Name, Needs,
    config::{Config, Entry, Place, ZoneRegistry},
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
    #[cfg_attr(feature = "serde", serde(default))]
    arrival: Arrival,
}

/// An occupied place's claim on the camera.
#[derive(Clone, Copy)]
struct Claim {
    place: Place,
    priority: f64,
    /// The step since which it has been occupied.
    since: u64,
    has_dwelt: bool,
    is_entered: bool,
}

/// Which place has the camera next.
pub(crate) enum Successor {
    Entered(Place),
    /// It wins by its lead, and nobody has reached it yet.
    Expected(Place),
    /// The strongest is waiting out its dwell.
    Undecided,
    Nowhere,
}

/// By priority, then the latest to be occupied, then the first defined.
fn strongest(claims: impl Iterator<Item = Claim>) -> Option<Claim> {
    let rank = |it: &Claim| (it.priority, it.since, Reverse(it.place));
    claims.max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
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
        self.now.is_empty() && self.before.is_empty()
    }

    /// Finds who is where, and raises the events.
    #[inline]
    pub(crate) fn update(
        &mut self,
        config: &Config,
        tracker: &Tracker,
        (game_dt, is_cut): (f64, bool),
        events: &mut Vec<Event>,
    ) {
        let zones = &config.zones;
        if zones.is_empty() && self.now.is_empty() {
            // Carried zones can have made these as long as the square of a crowd.
            (self.now, self.before) = (Vec::new(), Vec::new());
            return;
        }
        self.step += 1;
        core::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        self.gather(config, tracker, game_dt, is_cut);
        self.now.sort_unstable_by_key(Visit::order);
        self.now.dedup_by_key(|visit| visit.order());

        let only_in = |visit: &Visit, others: &[Visit]| {
            visit.arrival.is_inside()
                && find(others, visit.order()).is_none_or(|it| !it.arrival.is_inside())
        };
        let ended = self.before.iter().filter(|visit| only_in(visit, &self.now));
        events.extend(ended.map(|visit| visit.event(EventKind::ZoneExit)));
        let begun = self.now.iter().filter(|visit| only_in(visit, &self.before));
        events.extend(begun.map(|visit| visit.event(EventKind::ZoneEnter)));
        self.note_occupied(zones, tracker);
    }

    fn gather(&mut self, config: &Config, tracker: &Tracker, game_dt: f64, is_cut: bool) {
        let (zones, wrap) = (&config.zones, &config.setup.wrap);
        let Self { now, before, step } = self;
        // A visit goes on while its subject or its carrier lingers, but begins only if both exist.
        let mut test = |place, entry: &Entry, origin, carrier: Option<&Track>, track: &Track| {
            let is_open = track.is_present() && carrier.is_none_or(Track::is_present);
            let lap = entry.lap_to(origin, track.subject.position, wrap);
            let approach =
                Approach { entry, track, carrier, origin, lap, is_open, is_cut, game_dt };
            now.extend(Self::visit(place, &approach, before, *step));
        };
        for track in &tracker.tracks {
            let velocity = track.filtered_velocity_at(1.0).as_dvec2();
            zones.visit_near(&track.subject, velocity, wrap, |key| {
                let entry = &zones.named.entries[&key];
                test(Place { key, carrier: None }, entry, zones.shift - entry.origin, None, track);
            });
        }
        // The index does not find a zone for one who is still expected there, but has slowed down.
        for Visit { place, subject, .. } in before.iter().filter(|it| !it.arrival.is_inside()) {
            let entry = zones.named.entries.get(&place.key).filter(|it| it.zone.attach.is_none());
            if let (Some(entry), Some(track), None) = (entry, tracker.get(*subject), place.carrier)
            {
                test(*place, entry, zones.shift - entry.origin, None, track);
            }
        }
        let mut test_everyone =
            |place: Place, entry: &Entry, origin: DVec2, carrier: Option<&Track>| {
                let others =
                    tracker.tracks.iter().filter(|track| Some(track.subject.id) != place.carrier);
                others.for_each(|track| test(place, entry, origin, carrier, track));
            };
        let attached = zones.named.attached.iter().map(|key| (*key, &zones.named.entries[key]));
        for (key, entry) in
            attached.chain(zones.hosted.iter().map(|(key, hosted)| (*key, &hosted.entry)))
        {
            if let Some(carriers) = entry.zone.attach.as_ref().filter(|_| entry.enabled) {
                for track in tracker.tracks.iter().filter(|track| carriers.matches(&track.subject))
                {
                    let place = Place { key, carrier: Some(track.subject.id) };
                    test_everyone(place, entry, track.subject.position.as_dvec2(), Some(track));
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
                None,
            );
        }
    }

    #[inline]
    fn visit(place: Place, approach: &Approach, before: &[Visit], step: u64) -> Option<Visit> {
        let (entry, subject) = (approach.entry, &approach.track.subject);
        if !entry.enabled || !approach.is_near() || !entry.zone.watch.matches(subject) {
            return None;
        }
        let last = find(before, (place, subject.id));
        approach.advance(last.map(|visit| visit.arrival)).map(|arrival| Visit {
            place,
            subject: subject.id,
            name: entry.zone.name.clone(),
            began: last.map_or(step, |visit| visit.began),
            occupied: None,
            arrival,
        })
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
        (config, tracker): (&Config, &Tracker),
        others: &[Id],
    ) -> Option<f32> {
        let (zones, wrap) = (&config.zones, &config.setup.wrap);
        let crossing = |visit: &Visit, has_entered: bool| {
            let entry = zones.entry(visit.place.key).filter(|_| visit.place.carrier.is_none())?;
            let track = tracker.get(visit.subject).filter(|track| !track.appeared)?;
            let margin = if has_entered { 0.0 } else { entry.margin };
            let origin = zones.shift - entry.origin;
            let origin = origin + entry.lap_to(origin, track.subject.position, wrap);
            let has_crossed = |fraction: f32| {
                let point = track.position_at(fraction).as_dvec2() - origin;
                entry.zone.area.reaches(point, margin) == has_entered
            };
            first_moment(has_crossed)
        };
        let is_at = |place, it: &Visit| Some(it.place) == place && !others.contains(&it.subject);
        let due = self.now.iter().filter(|it| is_at(to, it)).filter_map(|it| it.arrival.due);
        if let Some(due) = due.reduce(f32::max) {
            return Some(due);
        }
        let entries = self.now.iter().filter(|it| is_at(to, it) && it.began == self.step);
        let exits = self.before.iter().filter(|it| is_at(from, it));
        let entry = entries.filter_map(|it| crossing(it, true)).reduce(f32::max);
        let exit = exits.filter_map(|it| crossing(it, false)).reduce(f32::max);
        // A place that someone was in already wins as the other is left.
        if self.before.iter().any(|it| is_at(to, it)) { exit.or(entry) } else { entry.or(exit) }
    }

    /// The place that wins, of those whose dwell is over.
    pub(crate) fn winner(
        &self,
        zones: &ZoneRegistry,
        tracker: &Tracker,
        viewer: Viewer,
    ) -> Option<Place> {
        strongest(self.claims(zones, tracker, viewer).filter(|it| it.has_dwelt)).map(|it| it.place)
    }

    /// The place that has the camera after the `last`. While the strongest waits out its dwell, no
    /// older claim takes over, since a third shot in between would be one more blend.
    #[inline]
    pub(crate) fn successor(
        &self,
        last: Option<Place>,
        (zones, tracker): (&ZoneRegistry, &Tracker),
        viewer: Viewer,
    ) -> Successor {
        let claims = || self.claims(zones, tracker, viewer);
        let Some(best) = strongest(claims()) else { return Successor::Nowhere };
        let counts = |it: &Claim| Some(it.place) == last || it.has_dwelt && it.since >= best.since;
        match if best.has_dwelt { Some(best) } else { strongest(claims().filter(counts)) } {
            Some(claim) if claim.is_entered => Successor::Entered(claim.place),
            Some(claim) => Successor::Expected(claim.place),
            None => Successor::Undecided,
        }
    }

    #[inline]
    fn claims(
        &self,
        zones: &ZoneRegistry,
        tracker: &Tracker,
        Viewer { others, waits_for_others }: Viewer,
    ) -> impl Iterator<Item = Claim> {
        let claim = move |visits: &[Visit]| {
            let Visit { place, occupied, .. } = visits[0];
            let zone = &zones.entry(place.key)?.zone;
            let own = visits.iter().filter(|visit| !others.contains(&visit.subject));
            let began = own.clone().map(|visit| visit.began).min()?;
            let since = match (others.is_empty(), waits_for_others) {
                (true, _) => occupied?,
                (false, true) => occupied?.max(began),
                (false, false) => has_enough(visits, zones, tracker, others).then_some(began)?,
            };
            let enough = |holds: fn(&Arrival) -> bool| match zone.needs {
                Needs::Any => own.clone().any(|it| holds(&it.arrival)),
                Needs::All if waits_for_others => visits.iter().all(|it| holds(&it.arrival)),
                Needs::All => own.clone().all(|it| holds(&it.arrival)),
            };
            let (has_dwelt, is_entered) = (enough(Arrival::has_dwelt), enough(Arrival::is_inside));
            zone.steers().then_some(Claim {
                place,
                priority: zone.priority,
                since,
                has_dwelt,
                is_entered,
            })
        };
        self.now.chunk_by(|a, b| a.place == b.place).filter_map(claim)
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
