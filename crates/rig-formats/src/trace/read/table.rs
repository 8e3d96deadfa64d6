//! Finds the table in a file as people save it: its header, its separator and its decimal mark.

use std::cmp::Reverse;

use csv::StringRecord;
use rig_core::Name;

use super::source::Source;
use crate::trace::{TraceError, cell, column::Column, error::quoted, limits, number::Decimal};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down to look for the header.
const TITLE_LINES: usize = 200;
const TITLE_BYTES: usize = 1 << 20;

/// A kind of table.
pub(super) struct Form {
    pub required: &'static [Column],
    /// The least header, and what to say of a header that lacks some of that.
    pub header: &'static str,
    pub advice: &'static str,
}

pub(super) const TRACE: Form = Form {
    required: &Column::REQUIRED,
    header: "t,id,x,y",
    advice: "a trace is UTF-8 text with columns named t (in seconds), id, x and y",
};

pub(super) struct Table<'a> {
    pub(super) source: &'a Source<'a>,
    /// `None` where the header's cell is empty, as it is over a dataframe's row numbers.
    pub(super) columns: Vec<Option<Column>>,
    pub(super) decimal: Decimal,
    header: Header,
}

#[derive(Clone, Copy)]
struct Header {
    offset: usize,
    separator: u8,
}

/// One row's cells.
pub(super) struct Record<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) offset: usize,
    cells: &'a StringRecord,
}

impl<'a> Table<'a> {
    pub(super) fn find(source: &'a Source<'a>, form: &Form) -> Result<Self, TraceError> {
        let header = Header::find(&source.text, form).ok_or_else(|| {
            let message = format!("there is no header; start with the line {}", form.header);
            TraceError::new(source.file, message).in_other_kind_of_file()
        })?;
        let columns = header.headings(&source.text[header.offset..]);
        let is_meant = [Column::Time, Column::Id].into_iter().all(|c| columns.contains(&Some(c)));
        (source.check().and_then(|()| header.check(&columns, source, form)))
            .map_err(|error| if is_meant { error } else { error.in_other_kind_of_file() })?;
        // The other mark cannot be in a number unless this character is in the text.
        let (usual, sign_of_other) = match header.separator {
            b';' => (Decimal::Comma, '.'),
            b',' => (Decimal::Point, '"'),
            _ => (Decimal::Point, ','),
        };
        let mut table = Self { source, columns, decimal: usual, header };
        if !source.text.contains(sign_of_other) {
            return Ok(table);
        }
        let shown = table.find_map(|record| {
            let mut numbers = record.filled().filter(|(column, _)| column.is_number());
            Ok(numbers.find_map(|(_, cell)| Decimal::shown_by(cell)))
        })?;
        table.decimal = shown.unwrap_or(usual);
        Ok(table)
    }

    pub(super) fn index(&self, column: &Column) -> Option<usize> {
        self.columns.iter().position(|known| known.as_ref() == Some(column))
    }

    /// The columns of data whose headings have no apostrophe to say so.
    pub(super) fn unmarked_data(&self) -> impl Iterator<Item = Name> {
        let record = self.header.first_record(&self.source.text[self.header.offset..]);
        self.columns.iter().enumerate().filter_map(move |(at, column)| match column {
            Some(Column::Data(name)) if cell::trim(&record[at]) == name.as_str() => {
                Some(name.clone())
            }
            _ => None,
        })
    }

    pub(super) fn header_error(&self, message: String) -> TraceError {
        self.source.error(self.header.offset, message)
    }

    /// Calls `visit` on each row that says something, until it returns a value.
    pub(super) fn find_map<T>(
        &self,
        visit: impl FnMut(&Record) -> Result<Option<T>, TraceError>,
    ) -> Result<Option<T>, TraceError> {
        self.find_map_from(self.header.offset, visit)
    }

    /// As [`Self::find_map`], from the row that starts at `from`.
    pub(super) fn find_map_from<T>(
        &self,
        from: usize,
        mut visit: impl FnMut(&Record) -> Result<Option<T>, TraceError>,
    ) -> Result<Option<T>, TraceError> {
        let text = &self.source.text[from..];
        let mut reader = self.header.reader(text);
        let mut cells = StringRecord::new();
        let unreadable = |error: csv::Error| TraceError::new(self.source.file, error.to_string());
        let mut end = 0;
        while reader.read_record(&mut cells).map_err(unreadable)? {
            let start = std::mem::replace(&mut end, reader.position().byte() as usize);
            let raw = text[start..end].trim_start_matches(['\r', '\n']);
            let offset = from + end - raw.len();
            let record = Record { table: self, offset, cells: &cells };
            // CSV would take the rest of the file as one cell, and say nothing.
            if cells.as_slice().contains(['\r', '\n']) && raw.matches('"').count() % 2 == 1 {
                return Err(record.error("a quote is opened and never closed; close or remove it"));
            }
            if !record.is_aside()
                && let Some(found) = visit(&record)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

impl Header {
    /// The first line and separator that give the most of the required columns.
    fn find(text: &str, form: &Form) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(TITLE_BYTES)];
        let mut end = 0;
        let lines = text.split_inclusive(['\n', '\r']).map(|line| {
            end += line.len();
            (end - line.len(), line)
        });
        let candidates = lines
            .filter(|(_, line)| !line.trim().is_empty())
            .take(TITLE_LINES)
            .flat_map(|(offset, line)| SEPARATORS.map(|separator| (offset, separator, line)))
            // A reader is dear to make, and one that finds no separator says no more than the first.
            .filter(|(_, separator, line)| {
                *separator == b',' || line.contains(char::from(*separator))
            });
        let mut scored = Vec::new();
        for (offset, separator, line) in candidates {
            let header = Self { offset, separator };
            let columns = header.headings(line);
            let found = form.required.iter().filter(|&c| columns.contains(&Some(c.clone())));
            match found.count() {
                count if count == form.required.len() => return Some(header),
                count => scored.push((count, header)),
            }
        }
        scored.into_iter().min_by_key(|(count, _)| Reverse(*count)).map(|(_, header)| header)
    }

    fn reader(self, text: &str) -> csv::Reader<&[u8]> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true);
        builder.from_reader(text.as_bytes())
    }

    fn first_record(self, text: &str) -> StringRecord {
        self.reader(text).records().next().and_then(Result::ok).unwrap_or_default()
    }

    /// The columns that the first record of `text` names, up to the last that has a name.
    fn headings(self, text: &str) -> Vec<Option<Column>> {
        let record = self.first_record(text);
        let unnamed = record.iter().rev().take_while(|raw| cell::trim(raw).is_empty()).count();
        let headings = record.iter().take((record.len() - unnamed).min(limits::COLUMNS + 1));
        headings.map(|raw| Column::from_heading(cell::trim(raw))).collect()
    }

    fn check(
        self,
        columns: &[Option<Column>],
        source: &Source,
        form: &Form,
    ) -> Result<(), TraceError> {
        let text = &source.text[self.offset..];
        let error = |message: String| source.error(self.offset, message);
        if columns.len() > limits::COLUMNS {
            return Err(error(limits::TOO_MANY_COLUMNS.into()));
        }
        let named: Vec<_> = columns.iter().flatten().collect();
        if let Some(unknown) = named.iter().find(|column| matches!(column, Column::Unknown(_))) {
            let message = "names that start with `rig.` are Rig's own, and this version has no \
                           such column; use a later version, or for data put an apostrophe in front";
            return Err(error(message.into()).in_column(unknown.name()));
        }
        let missing = form.required.iter().filter(|column| !named.contains(column));
        let missing: Vec<_> = missing.map(|column| format!("`{}`", column.name())).collect();
        if !missing.is_empty() {
            let line = quoted(text.split(['\n', '\r']).next().unwrap_or_default());
            let fix = form.advice;
            return Err(error(format!("the header {line} has no {}; {fix}", missing.join(" or "))));
        }
        match named.iter().enumerate().find(|(at, column)| named[..*at].contains(column)) {
            Some((_, column)) => Err(error("the header has it twice; remove or rename one".into())
                .in_column(column.name())),
            None => Ok(()),
        }
    }
}

impl Record<'_> {
    /// The cell at `index`, or `None` if the row stops before it.
    pub(super) fn get(&self, index: usize) -> Option<&str> {
        self.cells.get(index).map(cell::trim)
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (&Column, &str)> {
        let cells = self.table.columns.iter().zip(self.trimmed());
        cells
            .filter_map(|(column, cell)| Some((column.as_ref()?, cell)))
            .filter(|c| !c.1.is_empty())
    }

    /// The first cell with something in it beyond the last column.
    pub(super) fn surplus(&self) -> Option<&str> {
        self.cells.iter().skip(self.table.columns.len()).map(cell::trim).find(|c| !c.is_empty())
    }

    pub(super) fn error(&self, message: impl Into<String>) -> TraceError {
        self.table.source.error(self.offset, message)
    }

    /// An error that quotes `cell` and goes on with `complaint`.
    pub(super) fn reject(&self, column: &Column, cell: &str, complaint: &str) -> TraceError {
        self.error(format!("{} {complaint}", quoted(cell))).in_column(column.name())
    }

    fn trimmed(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(cell::trim)
    }

    /// Whether this is a blank row, a comment, the end of pasted Markdown, or the header (again,
    /// where files were joined).
    fn is_aside(&self) -> bool {
        let time = self.table.index(&Column::Time).and_then(|at| self.get(at)).unwrap_or("");
        let is_comment = || {
            // The space tells a comment from a spreadsheet's `#REF!` or `####`.
            self.get(0)
                .is_some_and(|first| ["#", "```"].contains(&first) || first.starts_with("# "))
                && self.table.decimal.parse::<f64>(time).is_err()
        };
        let is_header = || {
            let heads = |(column, cell): (&Column, &str)| {
                let spellings = [cell, cell.trim_start_matches('\u{feff}')];
                spellings.iter().any(|cell| Column::from_heading(cell).as_ref() == Some(column))
            };
            time.ends_with(['t', 'T']) && self.filled().all(heads)
        };
        self.trimmed().all(str::is_empty) || is_comment() || is_header()
    }
}
