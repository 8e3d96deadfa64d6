//! What one row says of one subject. Every row of a file is held at once, so each is kept small.

use std::{cmp::Ordering, rc::Rc};

use rig_core::{Id, Name, Value};

use crate::trace::column::Column;

pub(super) struct Row {
    /// Where it starts in the text, which the limit on a file's size keeps within 32 bits.
    pub(super) offset: u32,
    pub(super) time: f64,
    pub(super) id: Id,
    /// x, y and progress.
    pub(super) place: [Slot; 3],
    pub(super) velocity: [Slot; 2],
    pub(super) warp: bool,
    pub(super) gone: bool,
    pub(super) rest: Rc<Rest>,
}

/// The cells that seldom change, shared by the rows that repeat them.
#[derive(PartialEq)]
pub(super) struct Rest {
    pub(super) name: Option<Name>,
    pub(super) changes: Box<[Change]>,
}

/// A value that holds from its row on. `None` takes it back to its default.
pub(super) type Change = (Column, Option<Value>);

/// A cell that has a finite number, `nil` or nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot(pub(super) f32);

impl Row {
    /// Each subject's rows together and in order of time, with the least id last.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        other.id.cmp(&self.id).then_with(|| self.time.total_cmp(&other.time))
    }

    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        let cells = |row: &Self| (row.place, row.velocity, row.warp, row.gone);
        cells(self) == cells(other) && self.rest == other.rest
    }
}

impl Rest {
    /// Tells 0 from -0, which are equal but for the bits that a replay must keep.
    pub(super) fn is(&self, name: Option<&Name>, changes: &[Change]) -> bool {
        let sign =
            |(_, value): &Change| matches!(value, Some(Value::Number(n)) if n.is_sign_negative());
        self.name.as_ref() == name
            && *self.changes == *changes
            && self.changes.iter().map(sign).eq(changes.iter().map(sign))
    }
}

impl Slot {
    pub(super) const EMPTY: Self = Self(f32::NEG_INFINITY);
    pub(super) const NIL: Self = Self(f32::INFINITY);

    pub(super) fn number(self) -> Option<f32> {
        self.0.is_finite().then_some(self.0)
    }

    /// What holds after this cell, if `before` held until it.
    pub(super) fn or(self, before: Self) -> Self {
        if self == Self::EMPTY { before } else { self }
    }
}
