//! The file's tables that are too costly to copy on every frame. They are only checked for changes.

use std::{
    collections::{BTreeMap, VecDeque},
    hash::{DefaultHasher, Hash, Hasher},
};

use hashbrown::HashSet;
use mlua::{Table, Value};
use rig_core::Name;

use super::{
    image::{Image, Key, Node},
    inspect::{Address, Item, address, entries},
};

/// The most values that are copied of what one variable leads to, nearest first.
const MOST_COPIED: usize = 256;

/// About how many values are checked in a step.
const CHECKED_A_STEP: usize = 64;

/// How often each variable's large part has been seen to change.
pub(crate) type Changes = BTreeMap<Name, u32>;

/// The tables that are to be copied, of those that a variable's `value` leads to.
pub(super) fn copied_tables(value: &Value) -> mlua::Result<HashSet<Address>> {
    let (mut copied, mut room) = (HashSet::new(), MOST_COPIED);
    let mut pending = VecDeque::from([value.clone()]);
    while let Some(next) = pending.pop_front() {
        let Some(table) = next.as_table().filter(|_| !copied.contains(&address(&next))) else {
            continue;
        };
        let Some(entries) = entries(table, room)? else { continue };
        room -= entries.len();
        copied.insert(address(&next));
        let items = entries.into_iter().flat_map(|(key, value)| [key, value]);
        pending.extend(items.filter_map(Item::object).chain(table.metatable().map(Value::Table)));
    }
    Ok(copied)
}

struct Watched {
    key: Key,
    /// The variable that leads to it.
    name: Name,
    table: Table,
    /// A hash of what it held when it was last checked, and how much that was.
    seen: (u64, usize),
}

#[derive(Default)]
pub(crate) struct LargeTables {
    all: Vec<Watched>,
    pub changes: Changes,
    /// Whose turn it is, how many are left to check since the script last ran, and the steps to wait.
    next: usize,
    unchecked: usize,
    rest: usize,
}

/// The hash has addresses in it, and so means nothing in another Lua state.
fn look_at(table: &Table) -> mlua::Result<(u64, usize)> {
    let (mut sum, mut count) = (0_u64, 0);
    table.for_each(|key: Value, value: Value| {
        let mut hasher = DefaultHasher::new();
        for part in [key, value] {
            match Item::from(part) {
                Item::Plain(atom) => atom.hash(&mut hasher),
                Item::Object(Value::String(text)) => text.hash(&mut hasher),
                Item::Object(object) => address(&object).hash(&mut hasher),
            }
        }
        (sum, count) = (sum.wrapping_add(hasher.finish()), count + 1);
        Ok(())
    })?;
    Ok((sum, count))
}

impl LargeTables {
    pub(super) fn add(&mut self, key: Key, name: Name, table: Table) -> mlua::Result<()> {
        self.all.push(Watched { key, name, seen: look_at(&table)?, table });
        Ok(())
    }

    /// The script has run, and may have changed any.
    #[inline]
    pub(crate) fn doubt(&mut self) {
        self.unchecked = self.all.len();
    }

    #[inline]
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.unchecked > 0
    }

    /// Does one step's share of the checking. Returns whether it found a change that `image` lacks.
    #[inline]
    pub(crate) fn check_some(&mut self, image: &Image) -> bool {
        if self.rest > 0 {
            self.rest -= 1;
            return false;
        }
        let (has_changed, count) = self.check(image, CHECKED_A_STEP);
        self.rest = count / CHECKED_A_STEP - usize::from(count >= CHECKED_A_STEP);
        has_changed
    }

    pub(crate) fn check_all(&mut self, image: &Image) {
        self.check(image, usize::MAX);
    }

    fn check(&mut self, image: &Image, enough: usize) -> (bool, usize) {
        let (mut has_changed, mut count) = (false, 0);
        while self.unchecked > 0 && count < enough {
            (self.next, self.unchecked) = ((self.next + 1) % self.all.len(), self.unchecked - 1);
            let Watched { key, name, table, seen } = &mut self.all[self.next];
            let now = look_at(table).unwrap_or(*seen);
            count += now.1 + 1;
            let is_it =
                |node: &Node| matches!(node, Node::Table { fixed, .. } if *fixed == Some(*key));
            if std::mem::replace(seen, now) != now && !image.nodes.iter().any(is_it) {
                *self.changes.entry(name.clone()).or_default() += 1;
                has_changed = true;
            }
        }
        (has_changed, count)
    }

    /// Takes on the `changes` of another moment. Returns the variables that are not as they were then.
    pub(crate) fn go_to(&mut self, changes: &Changes) -> Vec<Name> {
        let own = std::mem::replace(&mut self.changes, changes.clone());
        own.keys()
            .chain(changes.keys())
            .filter(|it| own.get(*it) != changes.get(*it))
            .cloned()
            .collect()
    }
}
