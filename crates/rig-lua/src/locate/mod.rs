//! From an error to its place in the source.

mod script;
#[cfg(feature = "editing")]
mod syntax;
#[cfg(feature = "editing")]
mod trail;

use std::ops::Range;

use crate::error::Error;
pub(crate) use script::Script;
#[cfg(feature = "editing")]
pub(crate) use syntax::{parse, parts};

/// Some bytes of a script.
type Place<'a> = (&'a Script, Range<usize>);

/// Gives `error` its file, line and excerpt, as far as the `scripts` show them. The first is the
/// one whose returned table a bare key starts from.
pub(crate) fn locate(error: Error, scripts: &[Script]) -> Error {
    let Some((script, span)) = place(&error, scripts) else { return error };
    let (line, excerpt) = script.excerpt(span);
    error.shown_at(&script.name, line, excerpt)
}

fn place<'a>(error: &Error, scripts: &'a [Script]) -> Option<Place<'a>> {
    #[cfg(feature = "editing")]
    if let Some(key) = trail::find(error, scripts) {
        return Some(key);
    }
    let (script, line) = line_of(error, scripts)?;
    Some((script, culprit(error.problem(), script, line)))
}

/// The line that `error` names.
fn line_of<'a>(error: &Error, scripts: &'a [Script]) -> Option<Place<'a>> {
    let script = scripts.iter().find(|script| script.name == error.file())?;
    Some((script, script.line(error.line()?)?))
}

/// The word of `line` that `problem` quotes, or else all of the line.
fn culprit(problem: &str, script: &Script, line: Range<usize>) -> Range<usize> {
    let text = &script.text[line.clone()];
    let quoted = problem.rsplit_once(" near ").map_or(problem, |(_, token)| token);
    let word = quoted.split(['"', '\'']).nth(1).filter(|word| !word.is_empty());
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let alone = |(at, word): &(usize, &str)| {
        !word.starts_with(in_word)
            || !(text[..*at].ends_with(in_word) || text[at + word.len()..].starts_with(in_word))
    };
    let found: Vec<_> =
        word.iter().flat_map(|word| text.match_indices(word)).filter(alone).collect();
    let (at, part) = match found[..] {
        [only] => only,
        _ => (text.len() - text.trim_start().len(), text.trim()),
    };
    line.start + at..line.start + at + part.len()
}
