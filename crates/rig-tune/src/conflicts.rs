//! Which expectations stand in the way, when nothing passes.

use std::{collections::BTreeSet, sync::PoisonError};

use crate::search::{Check, Point, Search};

/// Each of this many checks that still fail gets a search of its own.
const MOST_SEARCHED: usize = 3;

/// As few checks as no values that were tried have passed together. `failing` are the `best` point's.
pub(crate) fn among(search: &Search, best: &Point, failing: &BTreeSet<Check>) -> BTreeSet<Check> {
    // Such a check may never have passed only because the others pulled harder.
    for check in failing.iter().take(MOST_SEARCHED).filter(|_| !search.progress.is_stopped()) {
        let alone = Search { only: Some(check), ..*search };
        alone.best_from(alone.try_values(best.values.clone()), search.problem.trials() / 4);
    }
    let failed = search.failed.lock().unwrap_or_else(PoisonError::into_inner);
    let mut conflict: BTreeSet<_> = failed.iter().flatten().cloned().collect();
    // Those that fail at the best point are the last to be let go.
    let mut order: Vec<_> = conflict.iter().cloned().collect();
    order.sort_by_key(|check| failing.contains(check));
    for check in order {
        conflict.remove(&check);
        if failed.iter().any(|failed| failed.is_disjoint(&conflict)) {
            conflict.insert(check);
        }
    }
    conflict
}
