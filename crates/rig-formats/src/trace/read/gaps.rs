//! Fills a subject's empty x, y and progress cells from the rows around them.

use rig_core::Wrap;

use super::row::Row;
use crate::trace::{column::Column, timeline::Timeline, visit::Key};

const PROGRESS: usize = 2;

/// Completes the place of each key, which was made from the row at the same index.
///
/// Fails with the column for which the subject's first stretch has nothing to go on.
pub(super) fn fill(keys: &mut [Key], rows: &[&Row], timeline: &Timeline) -> Result<(), Column> {
    for (axis, column) in [Column::X, Column::Y, Column::Progress].into_iter().enumerate() {
        let given = |at: &usize| rows[*at].place[axis].number().is_some();
        let mut end = 0;
        // Nothing moves across a teleport or an absence, so each stretch is filled on its own.
        for stretch in rows.chunk_by(|row, next| !row.gone && !next.warp) {
            let start = end;
            end += stretch.len();
            let mut before = None;
            let mut after = (start..end).find(given);
            for at in start..end {
                if after == Some(at) {
                    (before, after) = (after, (at + 1..end).find(given));
                    continue;
                }
                let (from, to) = match (before, after) {
                    (Some(before), _) => (before, after),
                    // Progress, unlike a position, has a value before any is given.
                    (None, Some(after)) if axis != PROGRESS => (after, None),
                    _ if at > 0 => (at - 1, None),
                    _ if axis == PROGRESS => continue,
                    _ => return Err(column),
                };
                let now = timeline.moment_of(keys[at].tick);
                let place =
                    keys[from].place_at(now, to.map(|to| &keys[to]), (timeline, &Wrap::new()));
                keys[at].place[axis] = place[axis];
                if axis != PROGRESS {
                    keys[at].is_between[axis] = to.is_some();
                }
            }
        }
    }
    Ok(())
}
