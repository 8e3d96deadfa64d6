//! The limit on subjects at once. Both checks take rows that are in [`Row::order`].

use rig_core::Id;

use super::{row::Row, table::Record};
use crate::trace::{
    TraceError, cell,
    column::Column,
    limits,
    timeline::{Timeline, reach},
};

/// Who is `gone` and when, in the rows that have not been loaded yet. It is sorted.
pub(super) struct Exits(Vec<(Id, f64)>);

/// Counts only those who are present whatever the file says after `last`, the last of the `rows`.
pub(super) fn check_so_far(
    last: &Record,
    rows: &[Row],
    exits: &mut Option<Exits>,
) -> Result<(), TraceError> {
    let count = |exits: &dyn Fn(&Row, &Row) -> bool| {
        let stays = rows.chunk_by(|a, b| a.id == b.id && !a.gone && !exits(a, b));
        // Someone who goes a hair after another arrives may yet be found to go at the same tick.
        check(last.table.source.file, stays, |time| time, |time| time - (reach(time) - time))
    };
    let as_read = count(&|_, _| false);
    let Some(gone) = last.table.index(&Column::Gone).filter(|_| as_read.is_err()) else {
        return as_read;
    };
    // Rows come in any order, so a later one may yet make someone absent between two of these.
    // A crowd that needs no time between rows is refused without looking.
    count(&|a, b| a.time != b.time)?;
    let exits = exits.get_or_insert_with(|| Exits::after(last, gone));
    count(&|a, b| exits.has(a.id, a.time, b.time))
}

impl Exits {
    /// Skims the rest of the file, which is far cheaper than loading it.
    fn after(last: &Record, gone: usize) -> Self {
        let (table, mut exits) = (last.table, Vec::new());
        let (time, id) = (table.index(&Column::Time), table.index(&Column::Id));
        let exit = |record: &Record| {
            let flag = record.get(gone).filter(|cell| !cell.is_empty())?;
            cell::switch(flag, table.decimal).filter(|is_on| *is_on)?;
            let time = table.decimal.parse::<f64>(record.get(time?)?).ok()?;
            Some((Id::named(cell::text(record.get(id?)?)), time))
        };
        // A file that cannot be read to its end is refused either way.
        _ = table.find_map_from(last.offset, |record| {
            exits.extend(exit(record));
            Ok(None::<()>)
        });
        exits.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Self(exits)
    }

    fn has(&self, id: Id, from: f64, until: f64) -> bool {
        let next = self.0.partition_point(|exit| *exit < (id, from));
        self.0.get(next).is_some_and(|exit| *exit < (id, until))
    }
}

pub(super) fn check_all(file: &str, rows: &[Row], timeline: &Timeline) -> Result<(), TraceError> {
    let stays = rows.chunk_by(|a, b| a.id == b.id && !a.gone);
    let counts_as = |time| timeline.times()[timeline.tick(time)];
    check(file, stays, counts_as, counts_as)
}

/// Each of the `stays` is the rows of one subject, who is present from the first to the last.
fn check<'a>(
    file: &str,
    stays: impl Iterator<Item = &'a [Row]> + Clone,
    counts_as: impl Fn(f64) -> f64,
    goes_at: impl Fn(f64) -> f64,
) -> Result<(), TraceError> {
    let stays = stays.filter(|rows| !rows[0].gone);
    if stays.clone().count() <= limits::SUBJECTS {
        return Ok(());
    }
    let span = |rows: &[Row]| {
        let (start, last) = (counts_as(rows[0].time), &rows[rows.len() - 1]);
        (start, if last.gone { goes_at(last.time) } else { counts_as(last.time).next_up() })
    };
    let (mut arrivals, mut departures): (Vec<_>, Vec<_>) = stays.map(span).unzip();
    arrivals.sort_unstable_by(f64::total_cmp);
    departures.sort_unstable_by(f64::total_cmp);
    // Arrival number LIMIT + n only fits once departure number n has made room.
    let mut turns = arrivals.into_iter().skip(limits::SUBJECTS).zip(departures);
    match turns.find(|(arrival, departure)| arrival < departure) {
        Some((time, _)) => Err(TraceError::new(file, limits::too_many_subjects(time))),
        None => Ok(()),
    }
}
