//! A camera's path, from a table that is saved as a trace may be.

use std::path::Path;

use rig_core::Vec2;

use super::{
    rows::{number, time},
    source::Source,
    suspects::is_typo,
    table::{Form, Record, Table},
};
use crate::trace::{TraceError, column::Column};

const VIEWS: Form = Form {
    required: &[Column::Time, Column::X, Column::Y],
    header: "t,x,y,height",
    advice: "a camera's path has columns named t (in seconds), x and y, and may have height",
};

/// Where a camera looked at one time: a row of `rig run --out`, of a saved path, or of another
/// camera's log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewRow {
    /// In seconds.
    pub time: f64,
    /// Which pane of a split screen, from 0.
    pub pane: usize,
    /// In world units.
    pub center: Vec2,
    /// Likewise, if the row has it.
    pub width: Option<f32>,
    /// Likewise.
    pub height: Option<f32>,
    /// In radians, if the row has it.
    pub rotation: Option<f32>,
}

impl ViewRow {
    /// The rows of a CSV file, in order of time and then of pane. There is at least one. It needs
    /// the columns `t`, `x` and `y`, and any that are not fields here are ignored.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>, TraceError> {
        let file = path.as_ref().display().to_string();
        let bytes = super::file(&file, path.as_ref())?;
        let source = Source::decode(&file, &bytes)?;
        let (table, mut rows) = (Table::find(&source, &VIEWS)?, Vec::new());
        if table.index(&Column::Id).is_some() {
            let message =
                "it has an `id` column, as a trace of subjects does; give the camera's path";
            return Err(table.header_error(message.into()));
        }
        refuse_typos(&table)?;
        table.find_map(|record| {
            rows.push((Self::read(record)?, record.offset));
            Ok(None::<()>)
        })?;
        rows.sort_by(|(a, _), (b, _)| a.time.total_cmp(&b.time).then(a.pane.cmp(&b.pane)));
        rows.dedup_by_key(|(row, _)| *row);
        let is_same_moment = |a: &Self, b: &Self| (a.time, a.pane) == (b.time, b.pane);
        if let Some(pair) = rows.windows(2).find(|pair| is_same_moment(&pair[0].0, &pair[1].0)) {
            return Err(source.error(pair[1].1, "an earlier row has another view at this time"));
        }
        if rows.is_empty() {
            return Err(TraceError::new(&file, "there are no rows under the header"));
        }
        Ok(rows.into_iter().map(|(row, _)| row).collect())
    }

    fn read(record: &Record) -> Result<Self, TraceError> {
        if record.surplus().is_some() {
            let message = "the row is longer than the header; put quotes round a decimal comma";
            return Err(record.error(message));
        }
        let cell = |name: &str| record.filled().find(|it| it.0.name().eq_ignore_ascii_case(name));
        let value =
            |name| cell(name).map(|(column, cell)| number(record, column, cell)).transpose();
        let needed = |name| value(name)?.ok_or_else(|| record.error("it is empty").in_column(name));
        let size = |name| match value(name)? {
            Some(0.0) => Err(record.error("a view's size is above 0").in_column(name)),
            size => Ok(size),
        };
        Ok(Self {
            time: time(record, cell("t").map(|it| it.1))?,
            pane: value("pane")?.map_or(0, |pane| pane as usize),
            center: Vec2::new(needed("x")?, needed("y")?),
            width: size("width")?,
            height: size("height")?,
            rotation: value("rotation")?,
        })
    }
}

/// A column that was ignored would leave a good fit to the wrong path.
fn refuse_typos(table: &Table) -> Result<(), TraceError> {
    let lacks =
        |name: &str| !table.columns.iter().flatten().any(|it| it.name().eq_ignore_ascii_case(name));
    for name in table.unmarked_data() {
        let mut optional = ["width", "height", "rotation", "pane"].into_iter();
        if let Some(meant) = optional.find(|it| is_typo(&name.to_lowercase(), it) && lacks(it)) {
            let message = format!("did you mean `{meant}`? If not, write the heading as '{name}");
            return Err(table.header_error(message).in_column(&name));
        }
    }
    Ok(())
}
