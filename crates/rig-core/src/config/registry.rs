//! Every zone, named or hosted, and where each copy of one is now.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use glam::{DVec2, Vec2};
use hashbrown::HashMap;

use super::zones::{Entry, Key, Zones};
use crate::{Error, Event, Id, Setup, Subject, Wrap, Zone, setup::MOST_ZONES};

/// One copy of a zone: the zone itself, or the one that a subject carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Place {
    pub key: Key,
    pub carrier: Option<Id>,
}

/// A zone that belongs to one of the game's own things.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hosted {
    pub entry: Entry,
    pub host: Id,
    pub position: DVec2,
    seen: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ZoneRegistry {
    /// Shared, so that cloning a rig does not copy a level's worth of zones.
    pub named: Arc<Zones>,
    pub hosted: BTreeMap<Key, Hosted>,
    #[cfg_attr(feature = "serde", serde(skip))]
    hosts: HashMap<Id, Key>,
    next_key: Key,
    /// How far the world has moved since the setup was written.
    pub shift: DVec2,
}

impl ZoneRegistry {
    #[cfg(feature = "serde")]
    pub(crate) fn reindex(&mut self) {
        self.hosts = self.hosted.iter().map(|(key, hosted)| (hosted.host, *key)).collect();
        Arc::make_mut(&mut self.named).reindex();
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.named.entries.is_empty() && self.hosted.is_empty()
    }

    pub(crate) fn entry(&self, key: Key) -> Option<&Entry> {
        self.named.entries.get(&key).or_else(|| self.hosted.get(&key).map(|hosted| &hosted.entry))
    }

    /// Visits the fixed zones that may hold or lead a subject. One may come twice in a world that wraps.
    #[inline]
    pub(crate) fn visit_near(
        &self,
        subject: &Subject,
        velocity: DVec2,
        wrap: &Wrap,
        mut visit: impl FnMut(Key),
    ) {
        if !wrap.is_on() {
            return self.named.near(subject, velocity, self.shift).for_each(visit);
        }
        let home = wrap.lap_home(subject.position.as_dvec2() - self.shift);
        for lap in wrap.neighbours() {
            self.named.near(subject, velocity, self.shift - home + lap).for_each(&mut visit);
        }
    }

    pub(crate) fn reload(&mut self, setup: &Setup) {
        let next_key = &mut self.next_key;
        self.named = Arc::new(self.named.reloaded(setup, || take_key(next_key)));
    }

    /// Adds a zone, or replaces the one of that name.
    pub(crate) fn add(&mut self, zone: Zone, setup: &Setup) -> Result<(), Error> {
        let known = self.named.find(&zone.name).map(|(key, _)| key);
        let key = known.map_or_else(|| self.new_key(), Ok)?;
        Arc::make_mut(&mut self.named).insert(key, Entry::new(zone, self.shift, setup));
        Ok(())
    }

    fn new_key(&mut self) -> Result<Key, Error> {
        if self.named.entries.len() + self.hosted.len() >= MOST_ZONES {
            return Err(Error::expected("zones", "at most the limit of 100,000", "one more"));
        }
        Ok(take_key(&mut self.next_key))
    }

    fn hosted_by(&mut self, host: Id) -> Option<&mut Hosted> {
        self.hosted.get_mut(self.hosts.get(&host)?)
    }

    /// Notes that the game still has this host. Returns whether it has that very zone already.
    pub(crate) fn meet(&mut self, host: Id, zone: &Zone, setup: &Setup) -> bool {
        self.hosted_by(host).is_some_and(|hosted| {
            hosted.seen = true;
            is_same(&hosted.entry, zone, setup)
        })
    }

    /// The hosts that have not been met since this was last asked.
    pub(crate) fn take_unmet(&mut self) -> Vec<Id> {
        let unmet =
            |hosted: &mut Hosted| (!core::mem::take(&mut hosted.seen)).then_some(hosted.host);
        self.hosted.values_mut().filter_map(unmet).collect()
    }

    /// Gives a host its zone. Returns whether that replaced one.
    pub(crate) fn host(
        &mut self,
        host: Id,
        zone: &Zone,
        position: Vec2,
        setup: &Setup,
        events: &mut Vec<Event>,
    ) -> Result<bool, Error> {
        let known = self.hosts.get(&host).copied();
        let key = known.map_or_else(|| self.new_key(), Ok)?;
        let entry = admit(zone, host, setup, self.shift, events);
        self.hosts.insert(host, key);
        self.hosted.insert(key, Hosted { entry, host, position: position.as_dvec2(), seen: false });
        Ok(known.is_some())
    }

    /// Returns whether it was somewhere else.
    pub(crate) fn move_hosted(&mut self, host: Id, position: Vec2) -> bool {
        let position = position.as_dvec2();
        self.hosted_by(host)
            .is_some_and(|it| core::mem::replace(&mut it.position, position) != position)
    }

    pub(crate) fn drop_hosted(&mut self, host: Id) {
        self.hosts.remove(&host).and_then(|key| self.hosted.remove(&key));
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.shift += by;
        self.hosted.values_mut().for_each(|hosted| hosted.position += by);
    }
}

fn take_key(next: &mut Key) -> Key {
    core::mem::replace(next, *next + 1)
}

fn is_same(entry: &Entry, zone: &Zone, setup: &Setup) -> bool {
    // A zone with a NaN in it equals nothing, and must not be reported again on every step.
    let refused = entry.zone.enabled && !entry.enabled;
    if refused { setup.check_zone(zone).is_err() } else { entry.zone == *zone }
}

/// A zone that cannot be used is reported, and kept switched off until it is mended.
fn admit(zone: &Zone, host: Id, setup: &Setup, shift: DVec2, events: &mut Vec<Event>) -> Entry {
    let entry = Entry::new(zone.clone(), shift, setup);
    let Err(error) = setup.check_zone(zone) else { return entry };
    events
        .push(Event::bad_input(alloc::format!("zone {:?}: {error}", zone.name)).with_subject(host));
    Entry { enabled: false, zone: entry.zone.clone().enabled(true), ..entry }
}
