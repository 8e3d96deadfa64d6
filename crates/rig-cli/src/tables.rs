//! The CSV that `--out` and `--events` write. Columns are only ever added.

use std::borrow::Cow;

use anyhow::Result;
use rig_formats::text_cell;
use rig_stage::Frame;

use crate::output::Output;

type Csv = csv::Writer<Output>;

/// A header, and the rows that a frame adds under it.
pub(crate) struct Layout {
    header: &'static [&'static str],
    rows: fn(&mut Csv, &Frame) -> csv::Result<()>,
}

pub(crate) const VIEWS: Layout = Layout {
    header: &["t", "x", "y", "width", "height", "rotation", "shot", "pane"],
    rows: view_rows,
};

pub(crate) const EVENTS: Layout =
    Layout { header: &["t", "event", "name", "subject"], rows: event_rows };

fn view_rows(csv: &mut Csv, frame: &Frame) -> csv::Result<()> {
    frame.rig().panes().iter().map(|pane| pane.view).enumerate().try_for_each(|(pane, view)| {
        csv.write_field(frame.time().to_string())?;
        for number in [view.center.x, view.center.y, view.width(), view.height, view.rotation] {
            // Widened, so that it reads back exactly at either precision. Adding 0 turns -0 into 0.
            csv.write_field((f64::from(number) + 0.0).to_string())?;
        }
        let shot = frame.rig().pane_shot(pane).map_or("", |(shot, _)| shot);
        csv.write_record([&*text(shot), &pane.to_string()])
    })
}

fn event_rows(csv: &mut Csv, frame: &Frame) -> csv::Result<()> {
    frame.rig().events().iter().try_for_each(|event| {
        let (time, kind) = (frame.time().to_string(), event.kind.as_str());
        let subject = event.subject.map(|id| frame.name(id)).unwrap_or_default();
        csv.write_record([&time, kind, &text(&event.name), &text(&subject)])
    })
}

/// A cell that a spreadsheet will not run as a formula.
fn text(name: &str) -> Cow<'_, str> {
    if name.is_empty() { name.into() } else { text_cell(name) }
}

pub(crate) struct Table {
    csv: Csv,
    /// Its header is taken once written.
    layout: Layout,
}

impl Table {
    pub(crate) fn new(output: Output, layout: Layout) -> Self {
        Self { csv: csv::Writer::from_writer(output), layout }
    }

    pub(crate) fn add(&mut self, frame: &Frame) -> Result<()> {
        // Not sooner: if the other output cannot be opened, nothing must have been printed.
        if let header @ [_, ..] = std::mem::take(&mut self.layout.header) {
            self.csv.write_record(header)?;
        }
        Ok((self.layout.rows)(&mut self.csv, frame)?)
    }

    pub(crate) fn finish(self) -> Result<Output> {
        Ok(self.csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}
