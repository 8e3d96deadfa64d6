//! From recorded frames to CSV.

use std::{
    collections::{BTreeSet, HashMap},
    io, mem,
    path::Path,
};

use rig_core::{Call, Id, LoadKind, Name, Rig};

use super::{
    cells::{self, Cells},
    columns::Columns,
    frame::{Frame, load_of, unpack},
};
use crate::trace::{RELEASE, cell, column::Column, signal::Told};

/// How a replay comes by its rig and its policy, where a file starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// It loads the policy as the game did, and takes any whole rig that the frame has.
    AsTheGame,
    /// It keeps its own policy, and takes the rig.
    WithOwnPolicy,
    /// It has played the frame before, and keeps both.
    CarryingOn,
}

pub(super) fn write<'a>(
    frames: impl IntoIterator<Item = &'a Frame>,
    columns: &Columns,
    start: Start,
    out: impl io::Write,
) -> io::Result<()> {
    let mut columns = columns.clone();
    let data = ["release", "file", "call", "value"].map(|name| Column::Data(name.into()));
    [Column::Signal, Column::Gone]
        .into_iter()
        .chain(data)
        .for_each(|column| _ = columns.add(column));
    let mut sheet =
        Sheet { csv: csv::Writer::from_writer(out), columns: &columns, last: HashMap::new() };
    sheet.csv.write_record(columns.0.iter().map(|column| column.heading().into_owned()))?;

    let (mut present, mut before) = (BTreeSet::new(), None::<&Frame>);
    for frame in frames {
        let time = frame.time.to_string();
        let starts = before.is_none() && start != Start::CarryingOn || frame.is_fresh;
        let source = frame.source.as_ref().filter(|_| starts && start == Start::AsTheGame);
        let load = source.map(|source| {
            Call::Load(load_of(LoadKind::Open, source, before.and_then(|it| it.source.as_deref())))
        });
        // The rig has had the frame's calls already.
        let resume =
            frame.rig.as_deref().filter(|_| starts).map(|rig| Call::Resume(Rig::clone(rig).into()));
        let calls = if resume.is_some() { Vec::new() } else { unpack(&frame.calls) };
        let mark = before.is_none().then(|| Told::Recording(RELEASE.into(), file_name(frame)));
        for told in mark.into_iter().chain(load.into_iter().chain(resume).map(Told::Call)) {
            sheet.row(&time, &cells::of_signal(told).map_err(io::Error::other)?)?;
        }

        let were_present = mem::take(&mut present);
        for (subject, numbered) in calls.into_iter().chain(unpack(&frame.rest)) {
            let cells = columns.cells(numbered);
            present.extend(subject);
            match subject {
                Some(id) => sheet.subject(&time, id, cells)?,
                None => sheet.row(&time, &cells)?,
            }
        }
        for id in were_present.difference(&present) {
            sheet.row(&time, &sheet.last[id].departure())?;
        }
        before = Some(frame);
    }
    sheet.csv.flush()
}

/// That of its policy. Its folder would say where the game is installed.
fn file_name(frame: &Frame) -> Option<Name> {
    Some(Name::new(Path::new(frame.source.as_ref()?.file.as_str()).file_name()?.to_str()?))
}

struct Sheet<'a, W: io::Write> {
    csv: csv::Writer<W>,
    columns: &'a Columns,
    /// For everyone so far, the cells of the last row.
    last: HashMap<Id, Cells>,
}

impl<W: io::Write> Sheet<'_, W> {
    fn row(&mut self, time: &str, cells: &Cells) -> io::Result<()> {
        let text = |column| {
            let mut cells = cells.iter().chain([(&Column::Time, time)]);
            cells.find(|(known, _)| *known == column).map_or("", |(_, text)| text)
        };
        Ok(self.csv.write_record(self.columns.0.iter().map(text))?)
    }

    /// Writes `cells`, and whatever more it takes to undo values that a reader would carry on.
    fn subject(&mut self, time: &str, id: Id, mut cells: Cells) -> io::Result<()> {
        for (column, text) in self.last.get(&id).into_iter().flat_map(Cells::iter) {
            match column {
                _ if cells.has(column) => {}
                Column::Warp | Column::Name => {}
                // An empty cell would be a gap on the way to a later value.
                Column::Progress => cells.add(Column::Progress, "0"),
                _ if text != cell::NIL => cells.add(column.clone(), cell::NIL),
                _ => {}
            }
        }
        self.row(time, &cells)?;
        self.last.insert(id, cells);
        Ok(())
    }
}
