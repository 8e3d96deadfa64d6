//! Gives each cell its type, and sorts rows into those of subjects and those of signals.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use rig_core::{Call, Data, Id, Name, Subject, Value};

use super::{
    crowd::{self, Exits},
    row::{Rest, Row, Slot},
    table::{Record, Table},
};
use crate::trace::{
    TraceError, cell, check::Check, column::Column, error::quoted, limits, number::Unreadable,
    signal::Told,
};

#[derive(Default)]
pub(super) struct Rows {
    pub(super) times: Vec<f64>,
    pub(super) subjects: Vec<Row>,
    pub(super) signals: Vec<(f64, Call)>,
    pub(super) steps: Vec<(f64, f64, Option<Check>)>,
    pub(super) refusals: Vec<(f64, Id)>,
    pub(super) release: Option<(Name, Option<Name>)>,
    /// One copy of each piece of text, however many rows repeat it.
    texts: HashSet<Name>,
    /// For everyone so far, the rest of their last row, which their next will often repeat.
    latest: HashMap<Id, Rc<Rest>>,
    /// How many rows of subjects there must be for the crowd to be counted again.
    next_count: usize,
    exits: Option<Exits>,
}

impl Rows {
    pub(super) fn read(table: &Table) -> Result<Self, TraceError> {
        let mut rows = Self::default();
        table.find_map(|record| rows.add(record).map(|()| None::<()>))?;
        Ok(Self { texts: HashSet::new(), latest: HashMap::new(), exits: None, ..rows })
    }

    /// Refuses a crowd without reading the rest of the rows.
    fn count_crowd(&mut self, record: &Record) -> Result<(), TraceError> {
        if self.latest.len() <= limits::SUBJECTS || self.subjects.len() < self.next_count {
            return Ok(());
        }
        self.next_count = self.subjects.len() / 2 * 3;
        self.subjects.sort_unstable_by(Row::order);
        crowd::check_so_far(record, &self.subjects, &mut self.exits)
    }

    fn add(&mut self, record: &Record) -> Result<(), TraceError> {
        if let Some(surplus) = record.surplus() {
            return Err(record.error(format!(
                "{} lies beyond the header's {} columns; name its column, or put quotes round a \
                 cell that holds the separator, as a decimal comma does",
                quoted(surplus),
                record.table.columns.len()
            )));
        }
        let filled = |column| record.get(record.table.index(&column)?).filter(|c| !c.is_empty());
        let time = time(record, filled(Column::Time))?;
        if self.times.last() != Some(&time) {
            self.times.push(time);
        }

        let (id, signal) = (filled(Column::Id).map(cell::text), filled(Column::Signal));
        if let Some(name) = signal {
            match self.signal(record, name, id)? {
                Told::Call(call) => self.signals.push((time, call)),
                Told::Step(dt, check) => self.steps.push((time, dt, check)),
                Told::Recording(release, file) => self.release = Some((release, file)),
                Told::Refused(id) => self.refusals.push((time, id)),
            }
        }
        let says_where = || [Column::X, Column::Y, Column::Gone].into_iter().find_map(filled);
        match (id, signal) {
            (Some(id), _) if signal.is_none() || says_where().is_some() => {
                let row = self.subject(record, time, id)?;
                self.subjects.push(row);
                self.count_crowd(record)?;
            }
            (None, None) if record.filled().count() > 1 => {
                let message = "the row has values but no id or signal; say whose they are";
                return Err(record.error(message).in_column("id"));
            }
            _ => {}
        }
        Ok(())
    }

    fn signal(
        &mut self,
        record: &Record,
        name: &str,
        id: Option<&str>,
    ) -> Result<Told, TraceError> {
        let mut data: Data = id.map(|id| ("id", Id::named(id))).into_iter().collect();
        for (column, cell) in record.filled() {
            if column.is_signal_data() && cell != cell::NIL {
                data.set(self.share(column.name()), self.value(record, column, cell)?);
            }
        }
        Told::from_row(self.share(cell::text(name)), data)
            .map_err(|flaw| record.error(flaw.message).in_column(flaw.column))
    }

    fn subject(&mut self, record: &Record, time: f64, id: &str) -> Result<Row, TraceError> {
        let Subject { id, mut name, .. } = Subject::named(self.share(id), [0.0; 2]);
        let (mut place, mut velocity) = ([Slot::EMPTY; 3], [Slot::EMPTY; 2]);
        let (mut warp, mut gone) = (false, false);
        let mut changes = Vec::new();
        for (column, cell) in record.filled() {
            let nil = cell == cell::NIL;
            let mut change = |value| changes.push((column.clone(), value));
            let slot = || number(record, column, cell).map(Slot);
            match column {
                Column::Time | Column::Id | Column::Signal => {}
                Column::X => place[0] = slot()?,
                Column::Y => place[1] = slot()?,
                Column::Progress => place[2] = if nil { Slot(0.0) } else { slot()? },
                Column::Vx => velocity[0] = if nil { Slot::NIL } else { slot()? },
                Column::Vy => velocity[1] = if nil { Slot::NIL } else { slot()? },
                Column::Warp => warp = flag(record, column, cell)?,
                Column::Gone => gone = flag(record, column, cell)?,
                Column::Name => name = (!nil).then(|| self.share(cell::text(cell))),
                _ if nil => change(None),
                Column::Tags => change(Some(self.share(&cell::tags(cell)).into())),
                Column::Data(_) => change(Some(self.value(record, column, cell)?)),
                _ => change(Some(number(record, column, cell)?.into())),
            }
        }

        let sets = |wanted| changes.iter().any(|(column, _)| *column == wanted);
        if sets(Column::Radius) && (sets(Column::Width) || sets(Column::Height)) {
            let message = "the row also has a width or height; give one kind of size";
            return Err(record.error(message).in_column("radius"));
        }
        for column in [Column::X, Column::Y] {
            if !gone && record.table.index(&column).and_then(|at| record.get(at)).is_none() {
                let message = "the row stops short of it; complete the row, or remove it";
                return Err(record.error(message).in_column(column.name()));
            }
        }
        let rest = match self.latest.get(&id) {
            Some(latest) if latest.is(name.as_ref(), &changes) => Rc::clone(latest),
            _ => {
                let rest = Rc::new(Rest { name, changes: changes.as_slice().into() });
                self.latest.insert(id, Rc::clone(&rest));
                rest
            }
        };
        Ok(Row { offset: record.offset as u32, time, id, place, velocity, warp, gone, rest })
    }

    fn value(&mut self, record: &Record, column: &Column, cell: &str) -> Result<Value, TraceError> {
        let typed = cell::typed(cell, record.table.decimal)
            .map_err(|why| record.reject(column, cell, why.complaint()))?;
        Ok(typed.unwrap_or_else(|| self.share(cell::text(cell)).into()))
    }

    fn share(&mut self, text: &str) -> Name {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let name = Name::new(text);
            self.texts.insert(name.clone());
            name
        })
    }
}

pub(super) fn time(record: &Record, cell: Option<&str>) -> Result<f64, TraceError> {
    let missing = || record.error("the row has no time; give one in seconds").in_column("t");
    let cell = cell.ok_or_else(missing)?;
    let complaint = match record.table.decimal.parse::<f64>(cell) {
        Ok(time) if time.abs() <= limits::SECONDS => return Ok(time),
        Ok(time) if time.is_finite() => limits::TOO_LATE,
        Err(why @ Unreadable::Ambiguous) => why.complaint(),
        _ => "is not a time; write seconds as a plain number, such as 1.5",
    };
    Err(record.reject(&Column::Time, cell, complaint))
}

pub(super) fn number(record: &Record, column: &Column, cell: &str) -> Result<f32, TraceError> {
    let to_size = if *column == Column::Radius { 2.0 } else { 1.0 };
    let complaint = match record.table.decimal.parse::<f32>(cell) {
        Ok(number) if !(number * to_size).is_finite() => {
            "is not a finite 32-bit number; write one, or leave the cell empty"
        }
        Ok(number) if number < 0.0 && column.is_amount() => "is negative; write 0 or more",
        Ok(number) => return Ok(number),
        Err(why) => why.complaint(),
    };
    Err(record.reject(column, cell, complaint))
}

fn flag(record: &Record, column: &Column, cell: &str) -> Result<bool, TraceError> {
    cell::switch(cell, record.table.decimal)
        .ok_or_else(|| record.reject(column, cell, "is neither on nor off; write 1 or 0"))
}
