//! Names a character that Lua takes only in a string or a comment, where Lua would give one byte.

/// What to say of the first such character in a `line`, if `problem` is Lua's complaint of one.
pub(super) fn explain(problem: &str, line: &str) -> Option<String> {
    let byte: u8 = problem.rsplit_once("near '<\\")?.1.strip_suffix(">'")?.parse().ok()?;
    let (mut quote, mut is_escaped) = (None, false);
    let stray = line.chars().find(|&letter| {
        match quote {
            None if letter == '"' || letter == '\'' => quote = Some(letter),
            Some(open) if letter == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
        quote.is_none() && letter.to_string().as_bytes()[0] == byte
    })?;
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
