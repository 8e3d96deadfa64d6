//! How text and data are spelt in a cell, in both directions.

use std::borrow::Cow;

use rig_core::{Id, Value};

use super::number::{Decimal, Unreadable};

/// Takes a value back to its default, where an empty cell would hold it.
pub(super) const NIL: &str = "nil";
/// As in a spreadsheet, what follows is text whatever it looks like.
const TEXT_MARK: char = '\'';
const ID_MARK: &str = "id:";
const NO_BREAK_SPACE: char = '\u{a0}';

/// A cell without the spaces that only lay it out.
pub(super) fn trim(raw: &str) -> &str {
    let cell = raw.trim_start();
    if cell.starts_with(TEXT_MARK) {
        return cell;
    }
    // CSV only sees quotes that touch the separator, but people type `a, "b"`.
    let padded = cell.len() < raw.len();
    let cell = cell.trim_end();
    let unquoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| padded).unwrap_or(cell)
}

/// The text in a cell.
pub(super) fn text(cell: &str) -> &str {
    cell.strip_prefix(TEXT_MARK).unwrap_or(cell)
}

pub(super) fn marked(text: &str) -> String {
    format!("{TEXT_MARK}{text}")
}

/// The cell for `text`: with an apostrophe in front if a spreadsheet would run it as a formula, or
/// if a trace would not read it back as it is. Quoting is left to the CSV writer.
///
/// This is for the `rig` command's own CSV, and is not public API.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let misread = text.is_empty()
        || text == NIL
        || text.trim() != text
        || text.starts_with(['=', '+', '-', '@', TEXT_MARK]);
    if misread { marked(text).into() } else { text.into() }
}

/// The tags in a cell. Pasted text can part them with a space that `Subject::has` does not see.
pub(super) fn tags(cell: &str) -> Cow<'_, str> {
    let pasted = cell.contains(NO_BREAK_SPACE) && !cell.starts_with(TEXT_MARK);
    if pasted { cell.replace(NO_BREAK_SPACE, " ").into() } else { text(cell).into() }
}

/// The cell that reads back as `tags`.
pub(super) fn tags_cell(tags: &str) -> Cow<'_, str> {
    if tags.contains(NO_BREAK_SPACE) { marked(tags).into() } else { text_cell(tags) }
}

fn boolean(cell: &str) -> Option<bool> {
    let is = |word| cell.eq_ignore_ascii_case(word);
    (is("true") || is("false")).then(|| is("true"))
}

/// On or off, in any of the usual spellings.
pub(super) fn flag(cell: &str) -> Option<bool> {
    let among = |words: [&str; 2]| words.iter().position(|word| word.eq_ignore_ascii_case(cell));
    boolean(cell).or_else(|| among(["0", "1"]).or(among(["no", "yes"])).map(|at| at == 1))
}

/// As [`flag`], or a 0 or 1 with decimals, as a dataframe writes them.
pub(super) fn switch(cell: &str, decimal: Decimal) -> Option<bool> {
    match decimal.parse::<f64>(cell) {
        Ok(number) if number == 0.0 || number == 1.0 => Some(number == 1.0),
        _ => flag(cell),
    }
}

/// What a cell of data holds, unless that is text.
pub(super) fn typed(cell: &str, decimal: Decimal) -> Result<Option<Value>, Unreadable> {
    if let Some(name) = cell.strip_prefix(ID_MARK) {
        return Ok(Some(Id::named(name).into()));
    }
    if decimal == Decimal::Point && cell.contains(',') {
        return Ok(None);
    }
    match decimal.parse::<f64>(cell) {
        // Rust also parses "Nan" and "Infinity", which are more likely to be names.
        Ok(number) if number.is_finite() || number.to_string() == cell => Ok(Some(number.into())),
        Ok(_) | Err(Unreadable::NotANumber) => Ok(boolean(cell).map(Value::Bool)),
        Err(ambiguous) => Err(ambiguous),
    }
}

/// The cell that reads back as `value`, if the format can hold its kind.
pub(super) fn value_cell(value: &Value) -> Option<String> {
    Some(match value {
        Value::Number(number) => number.to_string(),
        Value::Bool(boolean) => boolean.to_string(),
        Value::Id(id) => format!("{ID_MARK}{id}"),
        Value::Text(text) if typed(text, Decimal::Comma) != Ok(None) => marked(text),
        Value::Text(text) => text_cell(text).into_owned(),
        _ => return None,
    })
}
