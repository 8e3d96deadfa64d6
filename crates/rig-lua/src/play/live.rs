//! What commands change that is made of Lua's values, and so cannot live in the rig.

use mlua::{Function, Value};
use rig_core::{Name, SequenceId};

use super::{sequence::Playing, zones::Zones};
use crate::{
    heap::Root,
    hooks::{Hook, ZoneHooks},
};

#[derive(Default)]
pub(super) struct Live {
    /// Its `set` has the functions that were given to `cam:set`.
    pub overrides: ZoneHooks,
    pub zones: Zones,
    pub playing: Option<Playing>,
    /// What the sequence is to start with, and what it is waiting until.
    pub data: Value,
    pub condition: Option<Function>,
    /// The sequence that gave the commands that are being applied, if one did.
    pub speaker: Option<SequenceId>,
    /// The emits of a sequence that is being skipped, which the game has heard before.
    pub already_emitted: Vec<Name>,
}

impl Live {
    pub(super) fn set_sequence(&mut self, playing: Option<Playing>, data: Value) {
        (self.playing, self.data, self.condition) = (playing, data, None);
    }

    pub(super) fn add_roots(&self, roots: &mut Vec<(Root, Value)>) {
        let added = self.zones.added.iter().map(|(name, hooks)| (Some(name), hooks));
        for (zone, hooks) in added.chain([(None, &self.overrides)]) {
            for (slot, hook) in hooks.all().into_iter().enumerate() {
                let Some(Hook { path, function }) = hook.clone() else { continue };
                let root = Root::Callback { zone: zone.cloned(), slot, path };
                roots.push((root, Value::Function(function)));
            }
        }
        for (zone, data) in &self.zones.added_data {
            roots.push((Root::ZoneData(zone.clone()), Value::Table(data.clone())));
        }
        roots.extend((!self.data.is_nil()).then(|| (Root::Data, self.data.clone())));
        roots.extend(self.condition.clone().map(|it| (Root::Condition, Value::Function(it))));
    }

    /// Undoes [`Self::add_roots`], and returns `cam.state`.
    pub(super) fn take_roots(&mut self, roots: Vec<(Root, Value)>) -> Option<Value> {
        (self.overrides, self.zones.added, self.data, self.condition) = Default::default();
        (self.zones.added_data, self.zones.has_new_data) = (Default::default(), true);
        let mut state = None;
        for root in roots {
            match root {
                (Root::State, value) => state = Some(value),
                (Root::Data, value) => self.data = value,
                (Root::ZoneData(zone), Value::Table(data)) => {
                    self.zones.added_data.insert(zone, data);
                }
                (Root::Condition, Value::Function(function)) => self.condition = Some(function),
                (Root::Callback { zone, slot, path }, Value::Function(function)) => {
                    let hooks = zone
                        .map_or(&mut self.overrides, |it| self.zones.added.entry(it).or_default());
                    let own = hooks.all_mut().into_iter().nth(slot);
                    own.into_iter().for_each(|it| {
                        *it = Some(Hook { path: path.clone(), function: function.clone() })
                    });
                }
                _ => {}
            }
        }
        state
    }
}
