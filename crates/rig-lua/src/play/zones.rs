//! The zones' functions, and whom to call them with.

use std::collections::{BTreeMap, BTreeSet};

use rig_core::{Event, EventKind, Id, Name, Rig, Subject, Value, Vec2};
use serde::{Deserialize, Serialize};

use super::zone_data::AddedData;
use crate::hooks::{Hook, ZoneHooks};

/// A zone that is removed raises its exits in that step or the next.
const STEPS_TO_EMPTY: u8 = 2;

/// A subject in a zone, and the zone's carrier if it has one.
pub(super) type Party = (Subject, Option<Subject>);

#[derive(Default)]
pub(super) struct Zones {
    /// The functions of the file's zones, and of those that were added in play.
    pub listed: BTreeMap<Name, ZoneHooks>,
    pub added: BTreeMap<Name, ZoneHooks>,
    pub added_data: AddedData,
    /// Hooks have yet to be shown a change to that.
    pub has_new_data: bool,
    pub crossings: Crossings,
}

/// The part of it that is plain data.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Crossings {
    /// The file's zones that have been replaced or removed.
    unlisted: BTreeSet<Name>,
    /// The steps for which each removed zone's functions are still needed.
    removed: BTreeMap<Name, u8>,
    /// Everyone whom an `on_exit` awaits, as last seen, since they may be gone by then.
    visits: BTreeMap<(Name, Id, Option<Id>), Party>,
}

impl Crossings {
    /// What a reload keeps.
    pub(super) fn visits_alone(&self) -> Self {
        Self { visits: self.visits.clone(), ..Self::default() }
    }

    /// Whether it can change in a step in which no hook runs.
    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        !(self.removed.is_empty() && self.visits.is_empty())
    }
}

impl Zones {
    pub(super) fn add(&mut self, name: &Name, hooks: &ZoneHooks) {
        self.crossings.removed.remove(name);
        self.forget(name);
        if let Some(data) = hooks.data.as_ref().filter(|data| !data.is_empty()) {
            self.added_data.insert(name.clone(), data.clone());
            self.has_new_data = true;
        }
        if !hooks.is_empty() {
            self.added.insert(name.clone(), hooks.clone());
        }
    }

    pub(super) fn remove(&mut self, name: &Name) {
        self.crossings.removed.insert(name.clone(), STEPS_TO_EMPTY);
    }

    fn forget(&mut self, name: &Name) {
        self.added.remove(name);
        self.has_new_data |= self.added_data.remove(name).is_some();
        if self.listed.contains_key(name) {
            self.crossings.unlisted.insert(name.clone());
        }
    }

    pub(super) fn hooks(&self, zone: &Name) -> Option<&ZoneHooks> {
        let listed = || self.listed.get(zone).filter(|_| !self.crossings.unlisted.contains(zone));
        self.added.get(zone).or_else(listed)
    }

    /// The calls that this step's events ask for, in order and with their zones. Call it once in
    /// each step, and [`Self::tidy`] after making them.
    pub(super) fn calls(&mut self, rig: &Rig) -> Vec<(Name, (Hook, Party))> {
        for (subject, carrier) in self.crossings.visits.values_mut() {
            for seen in [subject].into_iter().chain(carrier) {
                rig.subject(seen.id).into_iter().for_each(|now| seen.clone_from(now));
            }
        }
        let call = |event: &Event| self.crossing(event, rig).map(|it| (event.name.clone(), it));
        let calls = rig.events().iter().filter_map(call).collect();
        self.crossings.removed.values_mut().for_each(|steps| *steps = steps.saturating_sub(1));
        calls
    }

    /// Forgets the removed zones that have had their last exits.
    pub(super) fn tidy(&mut self) {
        let spent: Vec<_> = self.crossings.removed.extract_if(.., |_, steps| *steps == 0).collect();
        spent.iter().for_each(|(name, _)| self.forget(name));
    }

    fn crossing(&mut self, event: &Event, rig: &Rig) -> Option<(Hook, Party)> {
        if !matches!(event.kind, EventKind::ZoneEnter | EventKind::ZoneExit) {
            return None;
        }
        let carrier = match event.data.get("carrier") {
            Some(Value::Id(id)) => Some(*id),
            _ => None,
        };
        let subject = event.subject?;
        let visit = (event.name.clone(), subject, carrier);
        let find = |id| rig.subject(id).cloned().unwrap_or_else(|| Subject::new(id, Vec2::ZERO));
        let party = self.crossings.visits.remove(&visit);
        let party = party.unwrap_or_else(|| (find(subject), carrier.map(find)));
        let hooks = self.hooks(&event.name)?.clone();
        if event.kind == EventKind::ZoneExit {
            return Some((hooks.on_exit?, party));
        }
        if hooks.on_exit.is_some() {
            self.crossings.visits.insert(visit, party.clone());
        }
        Some((hooks.on_enter?, party))
    }
}
