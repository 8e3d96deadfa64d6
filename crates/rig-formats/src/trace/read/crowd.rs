//! The limit on subjects at once. Both checks take rows that are in [`Row::order`].

use super::row::Row;
use crate::trace::{TraceError, limits, timeline::Timeline};

/// Counts only those who are present whatever the rest of the file says. Rows come in any order,
/// so where a subject `can_go`, a later row may yet make it absent between any two of these.
pub(super) fn check_so_far(file: &str, rows: &[Row], can_go: bool) -> Result<(), TraceError> {
    let stays = rows.chunk_by(|a, b| a.id == b.id && (!can_go || a.time == b.time));
    check(file, stays, |time| time)
}

pub(super) fn check_all(file: &str, rows: &[Row], timeline: &Timeline) -> Result<(), TraceError> {
    let stays = rows.chunk_by(|a, b| a.id == b.id && !a.gone);
    check(file, stays, |time| timeline.times()[timeline.tick(time)])
}

/// Each of the `stays` is the rows of one subject, who is present from the first to the last.
fn check<'a>(
    file: &str,
    stays: impl Iterator<Item = &'a [Row]> + Clone,
    counts_as: impl Fn(f64) -> f64,
) -> Result<(), TraceError> {
    let stays = stays.filter(|rows| !rows[0].gone);
    if stays.clone().count() <= limits::SUBJECTS {
        return Ok(());
    }
    let span = |rows: &[Row]| {
        let last = &rows[rows.len() - 1];
        let end = counts_as(last.time);
        (counts_as(rows[0].time), if last.gone { end } else { end.next_up() })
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
