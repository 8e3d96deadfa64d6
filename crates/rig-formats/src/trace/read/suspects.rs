//! Warnings about what is valid, but so nearly something else that it is likely a slip.

use std::{borrow::Cow, collections::HashMap};

use rig_core::{Id, Name};
use unicode_normalization::UnicodeNormalization;

use super::{row::Row, source::Source, table::Table};
use crate::trace::{column::Column, error::quoted};

/// Finding each one's line takes a pass over the file.
const MOST_IDS: usize = 10;

/// Subjects' data under a heading that is one typo from a built-in column that the file lacks.
pub(super) fn columns(table: &Table, rows: &[Row]) -> Vec<String> {
    let warning = |name: Name| {
        let lower = name.to_lowercase();
        let (meant, _) = Column::built_ins()
            .find(|(known, column)| is_typo(&lower, known) && table.index(column).is_none())?;
        let data = Column::Data(name.clone());
        rows.iter().find(|row| row.rest.changes.iter().any(|(column, _)| *column == data))?;
        let message = format!(
            "is read as data; did you mean `{meant}`? If not, write the heading as '{name}"
        );
        Some(table.header_error(message).in_column(&name).to_string())
    };
    table.unmarked_data().filter_map(warning).collect()
}

/// Most short names are one letter from another, and a rhyme such as `zone` is a word of its own.
pub(super) fn is_typo(typed: &str, known: &str) -> bool {
    known.len() >= 4
        && typed.len() <= known.len() + 4
        && typed.get(1..) != known.get(1..)
        && strsim::damerau_levenshtein(typed, known) == 1
}

/// The name without what a keyboard or a spreadsheet changes unasked: its case, the form of its
/// accents and letters, and a final full stop.
fn plain(name: &str) -> Cow<'_, str> {
    let name = name.trim_end_matches('.');
    if name.is_ascii() && !name.contains(|letter: char| letter.is_ascii_uppercase()) {
        return name.into();
    }
    name.nfkc().flat_map(char::to_lowercase).collect()
}

/// Names that are alike once [`plain`]. The `rows` are in [`Row::order`].
pub(super) fn ids(source: &Source, rows: &[Row]) -> Vec<String> {
    let named = rows.chunk_by(|a, b| a.id == b.id).filter_map(|rows| {
        // A `rig.name` is only a label.
        let name = rows[0].rest.name.as_ref().filter(|name| Id::named(name) == rows[0].id)?;
        Some((plain(name), (rows.iter().map(|row| row.offset).min()?, name)))
    });
    // Of two spellings one is not plain, so most files put nothing in the map.
    let mut spellings = HashMap::<_, Vec<_>>::new();
    for (plain, found) in named.clone().filter(|(plain, (_, name))| *plain != name.as_str()) {
        spellings.entry(plain).or_default().push(found);
    }
    if spellings.is_empty() {
        return Vec::new();
    }
    for (plain, found) in named.filter(|(plain, (_, name))| *plain == name.as_str()) {
        spellings.entry(plain).and_modify(|all| all.push(found));
    }

    let mut pairs = Vec::new();
    for all in spellings.values_mut() {
        all.sort_unstable();
        pairs.extend(all[1..].iter().map(|later| (*later, all[0])));
    }
    pairs.sort_unstable();
    let warning = |&((offset, name), (first, other)): &((u32, &Name), (u32, &Name))| {
        let how = if name.to_lowercase() == other.to_lowercase() {
            "in case"
        } else if name.ends_with('.') || other.ends_with('.') {
            "by a full stop"
        } else {
            "in how their letters are encoded"
        };
        let (name, other, line) = (quoted(name), quoted(other), source.line(first as usize));
        let message = format!(
            "{name} and {other}, on line {line}, differ only {how}, and are two subjects; \
             spell them alike if they are one"
        );
        source.error(offset as usize, message).in_column("id").to_string()
    };
    let rest = (pairs.len() > MOST_IDS).then(|| {
        format!("{}: {} more ids are nearly another", source.file, pairs.len() - MOST_IDS)
    });
    pairs.iter().take(MOST_IDS).map(warning).chain(rest).collect()
}
