//! One recorded step.

use std::{path::Path, sync::Arc};

use rig_core::{Call, Id, Load, LoadKind, Mark, Name, Rig, Source};

use super::{cells, columns::Columns};
use crate::trace::{check::Check, signal::Told};

/// A row's cells, by the number of each column, and whose row it is if a subject's.
pub(super) type Row = (Option<Id>, Vec<(u16, String)>);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Frame {
    /// They mean nothing in another process.
    #[serde(skip)]
    pub marks: Option<[Mark; 2]>,
    /// How many had been recorded before it, those that were undone included.
    pub serial: u64,
    /// In the file, where each frame needs a time of its own even if the clock stood still.
    pub time: f64,
    /// How far the rig's own clock is behind that, as it is after a new rig has taken over.
    pub offset: f64,
    /// The seconds since the recording began, with a least for each frame.
    pub age: f64,
    /// It does not follow from the frame before.
    pub is_fresh: bool,
    /// Its script was loaded again, or another took over.
    pub is_reloaded: bool,
    /// The rig after this step, if a replay may have to start here.
    pub rig: Option<Box<Rig>>,
    pub source: Option<Arc<Source>>,
    /// Packed [`Row`]s: those of the game's calls, and then all the rest.
    pub calls: Box<[u8]>,
    pub rest: Box<[u8]>,
    /// The size of those as CSV, at most: their text and how many they are.
    #[serde(skip)]
    pub size: [usize; 2],
}

impl Frame {
    /// Whether its rows can be unpacked, under these columns.
    pub(super) fn fits(&self, columns: &Columns) -> bool {
        let has_columns =
            |(_, cells): &Row| cells.iter().all(|(place, _)| usize::from(*place) < columns.0.len());
        [&self.calls, &self.rest].into_iter().all(|packed| {
            postcard::from_bytes::<Vec<Row>>(packed).is_ok_and(|rows| rows.iter().all(has_columns))
        })
    }
}

/// Makes the rows of a step. A row that a trace cannot hold is left out.
pub(super) struct Packer<'a> {
    pub columns: &'a mut Columns,
    pub size: [usize; 2],
    /// Why the first such was.
    pub fault: Option<String>,
}

impl Packer<'_> {
    /// `load` gives what is to be recorded of each load of a script.
    pub(super) fn calls(&mut self, rig: &Rig, load: impl Fn(&Load) -> Option<Load>) -> Box<[u8]> {
        let recorded = |call: &Call| match call {
            Call::Load(given) => load(given).map(Call::Load),
            call => Some(call.clone()),
        };
        let calls = rig.calls().iter().filter_map(recorded);
        self.pack(calls.map(|call| (None, cells::of_signal(Told::Call(call)))))
    }

    pub(super) fn rest(&mut self, rig: &Rig) -> Box<[u8]> {
        let mut told = vec![Told::Step(rig.dt(), Some(Check::of(rig)))];
        let mut rows = Vec::new();
        for mut subject in rig.given_subjects() {
            if let Some(held) = rig.subject(subject.id).filter(|_| subject.position.is_nan()) {
                subject.position = held.position;
                told.push(Told::Refused(subject.id));
            }
            rows.push((Some(subject.id), cells::of_subject(&subject)));
        }
        self.pack(told.into_iter().map(|told| (None, cells::of_signal(told))).chain(rows))
    }

    fn pack(
        &mut self,
        rows: impl Iterator<Item = (Option<Id>, Result<cells::Cells, String>)>,
    ) -> Box<[u8]> {
        let mut packed: Vec<Row> = Vec::new();
        for (id, cells) in rows {
            match cells.and_then(|cells| self.columns.number(cells)) {
                Ok(cells) => packed.push((id, cells)),
                Err(fault) => _ = self.fault.get_or_insert(fault),
            }
        }
        // Quotes can double a cell, and each row has a time.
        let text =
            |(_, cells): &Row| cells.iter().map(|(_, text)| 2 * text.len() + 2).sum::<usize>() + 24;
        self.size =
            [self.size[0] + packed.iter().map(text).sum::<usize>(), self.size[1] + packed.len()];
        postcard::to_allocvec(&packed).expect("plain data can be written to memory").into()
    }
}

pub(super) fn unpack(packed: &[u8]) -> Vec<Row> {
    postcard::from_bytes(packed).expect("the rows were packed or checked here")
}

/// The load that gives a replay the script `now`, when it has had the one `before`.
pub(super) fn load_of(kind: LoadKind, now: &Source, before: Option<&Source>) -> Load {
    let mut load = Load::new(kind, now.values.clone());
    load.file = before
        .filter(|before| before.file != now.file)
        .map(|before| relative(&now.file, &before.file));
    load
}

/// The way to `file` from beside the `last`. A recording must not say where the game is installed.
fn relative(file: &str, last: &str) -> Name {
    let (file, folder) = (Path::new(file), Path::new(last).parent().unwrap_or(Path::new("")));
    let way = pathdiff::diff_paths(file, folder).filter(|way| way.is_relative());
    let way = way.as_deref().or(file.file_name().map(Path::new)).unwrap_or(Path::new(""));
    way.to_string_lossy().replace('\\', "/").into()
}
