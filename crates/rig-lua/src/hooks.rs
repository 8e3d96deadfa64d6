//! The functions in a policy's table.

use std::collections::BTreeMap;

use mlua::{Function, Table};
use rig_core::{Blend, Clock, Name};

/// A script's function, and the path of the key that it was given under.
#[derive(Clone)]
pub(crate) struct Hook {
    pub path: Name,
    pub function: Function,
}

/// The functions in a policy's table that no command can change.
#[derive(Default)]
pub(crate) struct Hooks {
    pub update: Option<Hook>,
    /// By signal.
    pub on: BTreeMap<Name, Hook>,
    /// By trigger.
    pub on_enter: BTreeMap<Name, Hook>,
    pub on_exit: BTreeMap<Name, Hook>,
    pub shots: BTreeMap<Name, ShotHooks>,
    /// Only the zones that have any.
    pub zones: BTreeMap<Name, ZoneHooks>,
}

impl Hooks {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Hook> {
        let named =
            [&self.on, &self.on_enter, &self.on_exit].into_iter().flat_map(BTreeMap::values);
        let of_shots = self.shots.values().flat_map(|shot| [&shot.weight, &shot.offset]).flatten();
        let of_zones = self.zones.values().flat_map(ZoneHooks::all).flatten();
        self.update.iter().chain(named).chain(of_shots).chain(of_zones)
    }
}

/// What `cam`'s calls look up by name, and the rig cannot tell them.
#[derive(Default)]
pub(crate) struct Registry {
    pub sequences: BTreeMap<Name, (Hook, Clock)>,
    /// The shots' own blends.
    pub blends: BTreeMap<Name, Blend>,
    /// The policy's.
    pub blend: Blend,
    /// The `data` of the file's zones, by name.
    pub zone_data: Option<Table>,
}

#[derive(Clone, Default)]
pub(crate) struct ZoneHooks {
    pub on_enter: Option<Hook>,
    pub on_exit: Option<Hook>,
    pub set: ShotHooks,
    pub data: Option<Table>,
}

impl ZoneHooks {
    pub(crate) fn all(&self) -> [&Option<Hook>; 4] {
        [&self.on_enter, &self.on_exit, &self.set.weight, &self.set.offset]
    }

    pub(crate) fn all_mut(&mut self) -> [&mut Option<Hook>; 4] {
        [&mut self.on_enter, &mut self.on_exit, &mut self.set.weight, &mut self.set.offset]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all().iter().all(|hook| hook.is_none())
    }
}

/// The settings of a shot that are functions, and so cannot live in the rig.
#[derive(Clone, Default)]
pub(crate) struct ShotHooks {
    pub weight: Option<Hook>,
    pub offset: Option<Hook>,
}

impl ShotHooks {
    /// These, and those of `under` where these have none.
    pub(crate) fn or(&self, under: Option<&Self>) -> Self {
        Self {
            weight: self.weight.clone().or_else(|| under?.weight.clone()),
            offset: self.offset.clone().or_else(|| under?.offset.clone()),
        }
    }
}
