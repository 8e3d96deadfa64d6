//! Warnings about what is valid, but so nearly something else that it is likely a slip.

use std::collections::HashMap;

use rig_core::{Id, Name};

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
fn is_typo(typed: &str, known: &str) -> bool {
    known.len() >= 4
        && typed.len() <= known.len() + 4
        && typed.get(1..) != known.get(1..)
        && strsim::damerau_levenshtein(typed, known) == 1
}

/// Names that differ only in case. The `rows` are in [`Row::order`].
pub(super) fn ids(source: &Source, rows: &[Row]) -> Vec<String> {
    let mut spellings = HashMap::<String, Vec<(u32, &Name)>>::new();
    let named = rows.chunk_by(|a, b| a.id == b.id).filter_map(|rows| {
        Some((rows.iter().map(|row| row.offset).min()?, rows[0].rest.name.as_ref()?, rows[0].id))
    });
    // A `rig.name` is only a label. Of two spellings one has a capital, so most files need no map.
    let named = named.filter(|(_, name, id)| Id::named(name) == *id);
    let has_capital = |name: &str| name.chars().any(char::is_uppercase);
    for (offset, name, _) in named.clone().filter(|(_, name, _)| has_capital(name)) {
        spellings.entry(name.to_lowercase()).or_default().push((offset, name));
    }
    for (offset, name, _) in named.filter(|(_, name, _)| !has_capital(name)) {
        spellings.get_mut(name.as_str()).into_iter().for_each(|all| all.push((offset, name)));
    }

    let mut pairs = Vec::new();
    for all in spellings.values_mut() {
        all.sort_unstable();
        pairs.extend(all[1..].iter().map(|later| (*later, all[0])));
    }
    pairs.sort_unstable();
    let warning = |&((offset, name), (first, other)): &((u32, &Name), (u32, &Name))| {
        let (name, other, line) = (quoted(name), quoted(other), source.line(first as usize));
        let message = format!(
            "{name} and {other}, on line {line}, differ only in case, and are two subjects; \
             spell them alike if they are one"
        );
        source.error(offset as usize, message).in_column("id").to_string()
    };
    let rest = (pairs.len() > MOST_IDS).then(|| {
        format!("{}: {} more ids differ only in case", source.file, pairs.len() - MOST_IDS)
    });
    pairs.iter().take(MOST_IDS).map(warning).chain(rest).collect()
}
