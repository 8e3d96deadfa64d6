//! From an error to its place in the source.

mod script;
mod trail;

use std::ops::Range;

use crate::error::Error;
pub(crate) use script::{Script, parse, parts};
use trail::Trail;

/// Gives `error` its file, line and excerpt, as far as the `scripts` show them. The first is the
/// one whose returned table a bare key starts from.
pub(crate) fn locate(error: Error, scripts: &[Script]) -> Error {
    let Some((script, span)) = place(&error, scripts) else { return error };
    let (line, excerpt) = script.excerpt(span);
    error.shown_at(&script.name, line, excerpt)
}

fn place<'a>(error: &Error, scripts: &'a [Script]) -> Option<(&'a Script, Range<usize>)> {
    let blames_name = ["unknown key", "cannot be used"].iter().any(|start| error.says(start));
    let trail = Trail::new(scripts, blames_name);
    if error.file().is_empty() {
        let main = scripts.first()?;
        return match error.key() {
            Some(key) => trail.in_returned(main, key),
            None if error.says("expected the file to") => Some((main, main.unreturned()?)),
            None => None,
        };
    }
    let script = scripts.iter().find(|script| script.name == error.file())?;
    let line = script.line(error.line()?)?;
    let in_call = error.key().and_then(|key| trail.in_call(script, line.clone(), key));
    in_call.or_else(|| Some((script, culprit(error.problem(), script, line))))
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
