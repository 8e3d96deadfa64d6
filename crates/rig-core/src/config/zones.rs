//! The zones that a rig has, from wherever they came, and where each is.

use alloc::{collections::BTreeMap, vec::Vec};

use glam::{DVec2, Vec2};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    Name, Select, Setup, Subject, Wrap, Zone,
    geometry::{HUGE, Insets, Region},
};

/// Past this many different `watch` selections, it is quicker to look everyone up.
const MOST_WATCHES: usize = 16;

/// Stands for one zone for as long as it exists. Earlier zones have lower keys.
pub(crate) type Key = u64;

type Footprint = GeomWithData<Rectangle<[f64; 2]>, Key>;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Entry {
    pub zone: Zone,
    /// The rig's origin shift when the zone was given, and any laps by which it lay outside a world
    /// that wraps.
    pub origin: DVec2,
    pub enabled: bool,
    /// It was added in play, and so outlives a reload.
    pub added: bool,
    pub margin: f64,
}

impl Entry {
    pub(crate) fn new(zone: Zone, shift: DVec2, setup: &Setup) -> Self {
        let margin = zone.margin.map_or(0.25 * f64::from(setup.unit), f64::from);
        let origin = shift - setup.wrap.lap_home(zone.area.rect().center().as_dvec2() - shift);
        Self { enabled: zone.enabled, zone, origin, added: true, margin }
    }

    /// What takes it from `origin` to its copy that is nearest to a point, in a world that wraps.
    #[inline]
    pub(crate) fn lap_to(&self, origin: DVec2, point: Vec2, wrap: &Wrap) -> DVec2 {
        if !wrap.is_on() {
            return DVec2::ZERO;
        }
        wrap.lap(origin + self.zone.area.rect().center().as_dvec2(), point.as_dvec2())
    }

    /// The box in which it can hold a subject, in the setup's coordinates.
    fn footprint(&self, key: Key) -> Footprint {
        let region =
            Region::from(self.zone.area.rect()).grown(Insets::even(DVec2::splat(self.margin)));
        let far = DVec2::splat(4.0 * f64::from(HUGE));
        let Region { min, max } = region.moved(-self.origin).within(Region { min: -far, max: far });
        GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), key)
    }
}

/// The named zones.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Zones {
    pub entries: BTreeMap<Key, Entry>,
    /// Those that subjects carry.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub attached: Vec<Key>,
    #[cfg_attr(feature = "serde", serde(skip))]
    keys: BTreeMap<Name, Key>,
    #[cfg_attr(feature = "serde", serde(skip))]
    fixed: RTree<Footprint>,
    #[cfg_attr(feature = "serde", serde(skip))]
    watches: Vec<Select>,
    /// No fixed zone has a longer lead.
    #[cfg_attr(feature = "serde", serde(skip))]
    longest_lead: f64,
}

impl Zones {
    /// The zones of a new setup, and those of `self` that were added in play. A zone keeps its key
    /// if it keeps its name, and stays as it was switched unless the setup now says otherwise.
    pub(crate) fn reloaded(&self, setup: &Setup, mut new_key: impl FnMut() -> Key) -> Self {
        let mut all = Self::default();
        let mut footprints = Vec::new();
        let listed = setup.zones.iter().map(|zone| {
            let old = self.find(&zone.name);
            let same = old.filter(|(_, old)| old.zone.enabled == zone.enabled);
            let enabled = same.map_or(zone.enabled, |(_, old)| old.enabled);
            let entry =
                Entry { enabled, added: false, ..Entry::new(zone.clone(), DVec2::ZERO, setup) };
            (old.map_or_else(&mut new_key, |(key, _)| key), entry)
        });
        let added = self
            .entries
            .iter()
            .filter(|(_, entry)| entry.added)
            .map(|(key, entry)| (*key, entry.clone()));
        for (key, entry) in listed.chain(added) {
            if !all.entries.contains_key(&key) {
                footprints.extend(all.file(key, entry));
            }
        }
        Self { fixed: RTree::bulk_load(footprints), ..all }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn reindex(&mut self) {
        let entries = core::mem::take(self).entries.into_iter();
        self.fixed =
            RTree::bulk_load(entries.filter_map(|(key, entry)| self.file(key, entry)).collect());
    }

    pub(crate) fn find(&self, name: &str) -> Option<(Key, &Entry)> {
        self.keys.get(name).map(|key| (*key, &self.entries[key]))
    }

    pub(crate) fn insert(&mut self, key: Key, entry: Entry) {
        self.remove(key);
        if let Some(footprint) = self.file(key, entry) {
            self.fixed.insert(footprint);
        }
    }

    /// Files an entry everywhere but in the tree, and gives what belongs there.
    fn file(&mut self, key: Key, entry: Entry) -> Option<Footprint> {
        let footprint = entry.zone.attach.is_none().then(|| entry.footprint(key));
        if footprint.is_none() {
            self.attached.push(key);
        } else if self.watches.len() <= MOST_WATCHES && !self.watches.contains(&entry.zone.watch) {
            self.watches.push(entry.zone.watch.clone());
        }
        self.longest_lead = self.longest_lead.max(entry.zone.lead.into());
        self.keys.insert(entry.zone.name.clone(), key);
        self.entries.insert(key, entry);
        footprint
    }

    pub(crate) fn remove(&mut self, key: Key) {
        if let Some(entry) = self.entries.remove(&key) {
            self.keys.remove(&entry.zone.name);
            self.attached.retain(|other| *other != key);
            self.fixed.remove(&entry.footprint(key));
        }
    }

    /// The fixed zones that may hold or lead `subject`, were it moved back by `shift`.
    pub(crate) fn near(
        &self,
        subject: &Subject,
        velocity: DVec2,
        shift: DVec2,
    ) -> impl Iterator<Item = Key> {
        let watched = self.watches.len() > MOST_WATCHES
            || self.watches.iter().any(|watch| watch.matches(subject));
        let point = subject.position.as_dvec2() - shift;
        let way = AABB::from_corners(point.into(), (point + velocity * self.longest_lead).into());
        watched
            .then(|| self.fixed.locate_in_envelope_intersecting(way))
            .into_iter()
            .flatten()
            .map(|found| found.data)
    }
}
