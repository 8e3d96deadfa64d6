//! Every zone, named or hosted, and where each copy of one is now.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use core::borrow::Borrow;

use glam::{DVec2, Vec2};
use hashbrown::HashMap;

use super::zones::{Entry, Key, Zones};
use crate::{
    Error, Event, Id, Setup, Zone,
    setup::{MOST_ZONES, Range},
};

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

    pub(crate) fn reload(&mut self, setup: &Setup) {
        let next_key = &mut self.next_key;
        self.named =
            Arc::new(self.named.reloaded(&setup.zones, setup.unit.into(), || take_key(next_key)));
    }

    /// Adds a zone, or replaces the one of that name.
    pub(crate) fn add(&mut self, zone: Zone, unit: f64) -> Result<(), Error> {
        let known = self.named.find(&zone.name).map(|(key, _)| key);
        if known.is_none() && self.is_full() {
            return Err(Error::expected("zones", "at most the limit of 100,000", "one more"));
        }
        let key = known.unwrap_or_else(|| take_key(&mut self.next_key));
        Arc::make_mut(&mut self.named).insert(key, Entry::new(zone, self.shift, unit));
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.named.entries.len() + self.hosted.len() >= MOST_ZONES
    }

    /// Makes the hosted zones exactly these. Returns whether any that it already had has changed.
    pub(crate) fn host(
        &mut self,
        zones: impl IntoIterator<Item = (Id, impl Borrow<Zone>, Vec2)>,
        setup: &Setup,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut changed = false;
        let mut newcomers = Vec::new();
        for (host, zone, position) in zones {
            let known = self.hosts.get(&host).and_then(|key| self.hosted.get_mut(key));
            if Range::check_point("", position).is_err() {
                events.push(
                    Event::bad_input("a zone's position that is NaN, infinite or past 1e12")
                        .with_subject(host),
                );
                known.into_iter().for_each(|hosted| hosted.seen = true);
            } else if let Some(hosted) = known {
                (hosted.position, hosted.seen) = (position.as_dvec2(), true);
                if !is_same(&hosted.entry, zone.borrow(), setup) {
                    hosted.entry = admit(zone.borrow(), host, setup, self.shift, events);
                    changed = true;
                }
            } else {
                let entry = admit(zone.borrow(), host, setup, self.shift, events);
                newcomers.push(Hosted { entry, host, position: position.as_dvec2(), seen: true });
            }
        }
        // Keys break ties, so they must not depend on the order of the input.
        newcomers.sort_by_key(|hosted| hosted.host);
        newcomers.dedup_by_key(|hosted| hosted.host);
        for hosted in newcomers {
            if self.is_full() {
                events.push(
                    Event::bad_input("over the limit of 100,000 zones").with_subject(hosted.host),
                );
                break;
            }
            let key = take_key(&mut self.next_key);
            self.hosts.insert(hosted.host, key);
            self.hosted.insert(key, hosted);
        }
        self.hosted.retain(|_, hosted| {
            core::mem::take(&mut hosted.seen) || self.hosts.remove(&hosted.host).is_none()
        });
        changed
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
    let entry = Entry::new(zone.clone(), shift, setup.unit.into());
    let Err(error) = setup.check_zone(zone) else { return entry };
    events
        .push(Event::bad_input(alloc::format!("zone {:?}: {error}", zone.name)).with_subject(host));
    Entry { enabled: false, zone: entry.zone.clone().enabled(true), ..entry }
}
