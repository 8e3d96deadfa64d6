//! A header that can still grow.

use super::cells::Cells;
use crate::trace::{column::Column, limits};

/// Those that only the writing of a file adds: `gone`, and a recording's `release`, `file`, `call`
/// and `value`.
const KEPT_FREE: usize = 5;

/// In order of first use.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Columns(pub Vec<Column>);

impl Default for Columns {
    fn default() -> Self {
        Self(Column::REQUIRED.into())
    }
}

impl Columns {
    /// Gives each cell the number of its column, if there is room for all of those.
    pub(super) fn number(&mut self, cells: Cells) -> Result<Vec<(u16, String)>, String> {
        let before = self.0.len();
        let numbered = cells.into_iter().map(|(column, text)| (self.add(column), text)).collect();
        if self.0.len() + KEPT_FREE > limits::COLUMNS {
            self.0.truncate(before);
            return Err(limits::TOO_MANY_COLUMNS.into());
        }
        Ok(numbered)
    }

    /// Whether a recorder could have made these.
    pub(super) fn are_sound(&self) -> bool {
        self.0.starts_with(&Column::REQUIRED) && self.0.len() + KEPT_FREE <= limits::COLUMNS
    }

    pub(super) fn add(&mut self, column: Column) -> u16 {
        let place = self.0.iter().position(|known| *known == column).unwrap_or_else(|| {
            self.0.push(column);
            self.0.len() - 1
        });
        place as u16
    }

    pub(super) fn cells(&self, numbered: Vec<(u16, String)>) -> Cells {
        numbered
            .into_iter()
            .map(|(place, text)| (self.0[usize::from(place)].clone(), text))
            .collect()
    }
}
