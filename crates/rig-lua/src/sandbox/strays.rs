//! Names a character that Lua takes only in a string or a comment, where Lua would give one byte.

use mlua::Lua;

/// What to say of the first such character in `text`, if `problem` is Lua's complaint of one.
pub(super) fn explain(problem: &str, text: &str, lua: &Lua) -> Option<String> {
    let byte: u8 = problem.rsplit_once("near '<\\")?.1.strip_suffix(">'")?.parse().ok()?;
    // Lua knows what is in a string or a comment: find the shortest start that it complains of.
    let suspects: Vec<_> =
        text.char_indices().filter(|&(at, _)| text.as_bytes()[at] == byte).collect();
    let is_before = |&(at, letter): &(usize, char)| {
        let start = lua.load(&text[..at + letter.len_utf8()]).into_function();
        !start.is_err_and(|error| error.to_string().ends_with(problem))
    };
    let (_, stray) = *suspects.get(suspects.partition_point(is_before))?;
    let (what, mend) = match stray {
        '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space in its place"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
            ("an invisible character", "delete it")
        }
        '\u{2018}'..='\u{201f}' | '«' | '»' => ("a curly quote", "use straight quotes"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => {
            ("a dash", "type a plain minus, or two for a comment")
        }
        char::REPLACEMENT_CHARACTER => ("text that is not UTF-8", "save the file as UTF-8"),
        _ if stray.is_whitespace() => ("a special space", "type a plain space in its place"),
        _ if stray.is_alphabetic() => (
            "an accented or foreign letter in a name",
            "a name has only A to Z, digits and _, but a key can be quoted in square brackets",
        ),
        _ => ("a character that is not Lua", "it can only be in a string or a comment"),
    };
    Some(format!("\"{stray}\" (U+{:04X}) is {what}; {mend}", u32::from(stray)))
}
