//! From bytes to a trace: `source` text, a `table` of cells, typed `rows`, each subject's `track`.

mod crowd;
mod gaps;
mod row;
mod rows;
mod source;
mod suspects;
mod table;
mod track;
mod views;

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read},
    path::Path,
};

use rig_core::Call;

use super::{Contents, TraceError, limits, timeline::Timeline, visit::Visit};
use row::Row;
use rows::Rows;
use source::Source;
use table::Table;
pub use views::ViewRow;

/// The bytes at `path`, which errors call `name`.
pub(super) fn file(name: &str, path: &Path) -> Result<Vec<u8>, TraceError> {
    let unreadable = |error: io::Error| TraceError::new(name, format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > limits::BYTES as u64 {
        return Err(TraceError::new(name, limits::TOO_LARGE));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize).map_err(|error| unreadable(error.into()))?;
    // A pipe has no length to check beforehand.
    file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(super) fn contents(file: &str, bytes: &[u8]) -> Result<Contents, TraceError> {
    let source = Source::decode(file, bytes)?;
    let table = Table::find(&source, &table::TRACE)?;
    let Rows { times, mut subjects, mut signals, steps, refusals, release, .. } =
        Rows::read(&table)?;
    if times.is_empty() {
        return Err(TraceError::new(file, "there are no rows under the header; add at least one"));
    }

    let mut timeline = Timeline::new(times);
    signals.sort_by_key(|(time, _)| timeline.tick(*time));
    let (signal_ticks, signals): (Vec<_>, Vec<_>) =
        signals.into_iter().map(|(time, signal)| (timeline.tick(time), signal)).unzip();
    for (&tick, signal) in signal_ticks.iter().zip(&signals) {
        if let Call::ShiftOrigin(by) = signal {
            timeline.shift_origin(tick, *by);
        }
    }

    let mut steps: Vec<_> =
        steps.into_iter().map(|(time, dt, check)| (timeline.tick(time), dt, check)).collect();
    steps.sort_by_key(|step| step.0);
    let mut refusals: Vec<_> =
        refusals.into_iter().map(|(time, id)| (timeline.tick(time), id)).collect();
    refusals.sort_unstable();

    subjects.sort_unstable_by(Row::order);
    crowd::check_all(file, &subjects, &timeline)?;
    // Nobody typed a recording's names.
    let warnings = match release {
        Some(_) => Vec::new(),
        None => [suspects::columns(&table, &subjects), suspects::ids(&source, &subjects)].concat(),
    };
    let mut visits = Vec::new();
    let mut names = HashMap::new();
    // From the end, so that the rows give their memory back as the visits take theirs.
    while let Some(rows) = subjects.chunk_by(|a, b| a.id == b.id).next_back() {
        visits.extend(track::visits(rows, &timeline, &source)?);
        names.extend(rows.iter().find_map(|row| Some((row.id, row.rest.name.clone()?))));
        subjects.truncate(subjects.len() - rows.len());
        if subjects.len() < subjects.capacity() / 8 * 7 {
            subjects.shrink_to_fit();
        }
    }
    visits.sort_by_key(Visit::first_tick);
    Ok(Contents {
        file: file.into(),
        timeline,
        visits,
        signals,
        signal_ticks,
        steps,
        refusals,
        release,
        names,
        warnings,
    })
}
