//! Which zeros nobody filled in. An editor has no empty number, so a 0 that the zone's reader
//! refuses is taken as not set.

use std::collections::HashMap;

use mlua::Value;
use rig_core::Rig;
use rig_formats::Property;

use super::{
    settings::{self, Setting},
    writer::Writer,
};
use crate::{
    Error,
    read::{self, Fields, Node},
};

/// Judges the zones of one call of `rig.level`.
pub(super) struct Zeros<'a> {
    writer: &'a Writer<'a>,
    defaults: &'a Fields<'a>,
    rig: Option<Rig>,
    /// Which of a group's settings count. Most zones of a level repeat a few groups.
    verdicts: HashMap<String, Vec<bool>>,
}

impl<'a> Zeros<'a> {
    pub(super) fn new(writer: &'a Writer, defaults: &'a Fields) -> Self {
        Self { writer, defaults, rig: None, verdicts: HashMap::new() }
    }

    /// The sorted `settings`, without the zeros that are not set.
    pub(super) fn filled_in<'s>(
        &mut self,
        settings: &'s [Setting<'s>],
    ) -> mlua::Result<Vec<&'s Setting<'s>>> {
        let mut filled = Vec::with_capacity(settings.len());
        // A group at a time, so that a fault elsewhere cannot hide the verdict.
        for group in settings.chunk_by(|a, b| group_of(&a.0) == group_of(&b.0)) {
            if !group.iter().any(may_be_unset) {
                filled.extend(group);
                continue;
            }
            let key = format!("{group:?}");
            if !self.verdicts.contains_key(&key) {
                let counts = self.judge(group)?;
                self.verdicts.insert(key.clone(), counts);
            }
            filled.extend(chosen(group, &self.verdicts[&key]));
        }
        Ok(filled)
    }

    /// A refusal may name another key than the zero that causes it. So all the zeros that are not
    /// required are taken out, and each that the reader then accepts is put back.
    fn judge(&mut self, group: &[Setting]) -> mlua::Result<Vec<bool>> {
        let mut counts = vec![true; group.len()];
        // A 0 where no number belongs, as in `enabled`, is a mistake to report.
        if self.fault(group, &counts)?.is_none_or(|fault| fault.is_wrong_form()) {
            return Ok(counts);
        }
        for at in (0..group.len()).filter(|at| may_be_unset(&group[*at])) {
            counts[at] = false;
            let is_missed = |fault: Error| {
                fault.is_wrong_form() && fault.key().map(last_key) == Some(last_key(&group[at].0))
            };
            counts[at] = self.fault(group, &counts)?.is_some_and(is_missed);
        }
        for at in 0..group.len() {
            if !counts[at] {
                counts[at] = true;
                counts[at] = self.fault(group, &counts)?.is_none();
            }
        }
        Ok(counts)
    }

    /// What the reader says of a zone that has only these settings, over their defaults.
    fn fault(&mut self, group: &[Setting], counts: &[bool]) -> mlua::Result<Option<Error>> {
        let lua = self.writer.lua;
        let whole = settings::zone(self.writer, chosen(group, counts), self.defaults)?;
        let zone = lua.create_table_from([("area", lua.create_table_from([("radius", 1)])?)])?;
        match group_of(&group[0].0).split_once('.') {
            Some((set, key)) => {
                let all = whole.raw_get::<Value>(set)?;
                let value = all.as_table().map_or(Ok(Value::Nil), |all| all.get(key))?;
                zone.raw_set(set, lua.create_table_from([(key, value)])?)?;
            }
            None => {
                let key = group_of(&group[0].0);
                zone.raw_set(key, whole.raw_get::<Value>(key)?)?;
            }
        }
        zone.set_metatable(Some(settings::metatable(lua, group)?))?;
        let rig = self.rig.get_or_insert_default();
        Ok(read::zone(&Node::new(Value::Table(zone), ""), "zone", rig).err())
    }
}

fn chosen<'s>(group: &'s [Setting<'s>], counts: &[bool]) -> impl Iterator<Item = &'s Setting<'s>> {
    group.iter().zip(counts).filter(|(_, counts)| **counts).map(|(setting, _)| setting)
}

/// An item of a list is there because somebody added it.
fn may_be_unset((path, value): &Setting) -> bool {
    **value == Property::Number(0.0) && last_key(path).parse::<usize>().is_err()
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// The key of the zone, or of its `set`, that `path` is in: `blend`, or `set.zoom`.
fn group_of(path: &str) -> &str {
    let end = path.match_indices('.').nth(usize::from(path.starts_with("set.")));
    end.map_or(path, |(at, _)| &path[..at])
}
