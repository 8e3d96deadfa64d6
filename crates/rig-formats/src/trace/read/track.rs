//! Turns one subject's rows into visits, carrying each value forward until a row changes it.

use std::{mem, rc::Rc, sync::Arc};

use rig_core::{Data, Id, Subject, Value, Vec2, glam::Vec3};

use super::{
    gaps,
    row::{Rest, Row, Slot},
    source::Source,
};
use crate::trace::{
    TraceError,
    column::Column,
    error::quoted,
    timeline::Timeline,
    visit::{Key, Visit},
};

/// The visits of the subject whose rows, in order of time, are `rows`.
pub(super) fn visits(
    rows: &[Row],
    timeline: &Timeline,
    source: &Source,
) -> Result<Vec<Visit>, TraceError> {
    let mut held = Held::new(rows[0].id);
    let mut keyed: Vec<&Row> = Vec::with_capacity(rows.len());
    let mut keys = Vec::with_capacity(rows.len());
    for repeats in rows.chunk_by(|a, b| timeline.tick(a.time) == timeline.tick(b.time)) {
        let row = agreed(repeats, source)?;
        held.apply(row);
        // Someone who is absent cannot leave.
        if row.gone && keyed.last().is_none_or(|last| last.gone) {
            continue;
        }
        keyed.push(row);
        keys.push(Key {
            tick: timeline.tick(row.time),
            place: Vec3::from_array(row.place.map(|slot| slot.number().unwrap_or_default())),
            is_between: [false; 2],
            velocity: held.velocity(row, source)?,
            warp: row.warp,
            held: held.subject.clone(),
            data: held.data.clone(),
        });
    }

    gaps::fill(&mut keys, &keyed, timeline).map_err(|column| {
        let message = format!("{} appears without a position; give it one", who(keyed[0]));
        source.error(keyed[0].offset as usize, message).in_column(column.name())
    })?;

    // From the end, so that the first visit, which is often the only one, is not copied.
    let visit = |rows: &[&Row]| {
        let start = keys.len() - rows.len();
        let keys = if start == 0 { mem::take(&mut keys) } else { keys.split_off(start) };
        Visit { keys: keys.into(), ends_gone: rows[rows.len() - 1].gone }
    };
    Ok(keyed.split_inclusive(|row| row.gone).rev().map(visit).collect())
}

/// The one thing that several rows for the same subject and time say.
fn agreed<'a>(repeats: &'a [Row], source: &Source) -> Result<&'a Row, TraceError> {
    let first = &repeats[0];
    let differs = |row: &&Row| !row.says_the_same(first);
    let Some(other) = repeats[1..].iter().find(differs) else { return Ok(first) };
    let message = format!(
        "{} already has a different row at t = {}, on line {}; remove one, or change its time or id",
        who(first),
        first.time,
        source.line(first.offset.min(other.offset) as usize),
    );
    Err(source.error(first.offset.max(other.offset) as usize, message))
}

fn who(row: &Row) -> String {
    row.rest.name.as_ref().map_or_else(|| format!("subject {}", row.id), |name| quoted(name))
}

/// The values in force.
struct Held<'a> {
    /// Without its data, which changes much more often than the rest.
    subject: Arc<Subject>,
    data: Data,
    velocity: [Slot; 2],
    applied: Option<&'a Rc<Rest>>,
}

impl<'a> Held<'a> {
    fn new(id: Id) -> Self {
        let subject = Arc::new(Subject::new(id, Vec2::ZERO));
        Self { subject, data: Data::new(), velocity: [Slot::NIL; 2], applied: None }
    }

    fn apply(&mut self, row: &'a Row) {
        self.velocity = [0, 1].map(|axis| row.velocity[axis].or(self.velocity[axis]));
        if self.applied.replace(&row.rest).is_some_and(|last| Rc::ptr_eq(last, &row.rest)) {
            return;
        }
        let default = Subject::default();
        let mut next = Subject::clone(&self.subject);
        next.name.clone_from(&row.rest.name);
        for (column, value) in &row.rest.changes {
            let number = match value {
                Some(Value::Number(number)) => Some(*number as f32),
                _ => None,
            };
            match (column, value) {
                (Column::Radius, _) => next = next.with_radius(number.unwrap_or(0.0)),
                (Column::Width, _) => next.size.x = number.unwrap_or(default.size.x),
                (Column::Height, _) => next.size.y = number.unwrap_or(default.size.y),
                (Column::Padding, _) => next.padding = number.unwrap_or(default.padding),
                (Column::Weight, _) => next.weight = number.unwrap_or(default.weight),
                (Column::Linger, _) => next.linger = number.unwrap_or(default.linger),
                (Column::Tags, Some(Value::Text(tags))) => next.tags = tags.clone(),
                (Column::Tags, _) => next.tags = default.tags.clone(),
                (Column::Data(name), Some(value)) => self.data.set(name, value.clone()),
                (Column::Data(name), None) => {
                    let others = self.data.iter().filter(|(known, _)| *known != name);
                    self.data = others.map(|(name, value)| (name, value.clone())).collect();
                }
                _ => {}
            }
        }
        if next != *self.subject {
            self.subject = Arc::new(next);
        }
    }

    fn velocity(&self, row: &Row, source: &Source) -> Result<Option<Vec2>, TraceError> {
        let (has, lacks) = match self.velocity.map(Slot::number) {
            [Some(x), Some(y)] => return Ok(Some(Vec2::new(x, y))),
            [None, None] => return Ok(None),
            [Some(_), None] => ("vx", "vy"),
            [None, Some(_)] => ("vy", "vx"),
        };
        let message = format!("{} has a {has} but no {lacks}; give both, or neither", who(row));
        Err(source.error(row.offset as usize, message).in_column(lacks))
    }
}
