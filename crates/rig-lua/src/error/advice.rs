//! How to mend the slips whose message alone would leave a newcomer to Lua guessing.

use crate::schema::words;

/// Parts of a syntax error's line, and what Lua has instead.
const OTHER_LANGUAGES: &[(&str, &str)] = &[
    ("!=", "Lua writes \"not equal\" as `~=`"),
    ("&&", "Lua writes `&&` as `and`"),
    ("||", "Lua writes `||` as `or`"),
    ("+=", "Lua has no `+=`: write `n = n + 1`"),
    ("-=", "Lua has no `-=`: write `n = n - 1`"),
    ("//", "a comment starts with `--`"),
    ("= [", "a list is written in braces: `{ 1, 2 }`"),
    (": ", "a key is given its value with `=`"),
];

/// Parts of a problem, and the usual cause.
const CAUSES: &[(&str, &str)] = &[
    ("'}' expected", "a comma may be missing before this, or a closing `}`"),
    ("'end' expected", "every `function`, `if`, `for` and `while` needs its own `end`"),
    ("expected the file to `return", "the file's last statement must start with `return`"),
    ("expected it to return a number, 0 or more, got nothing", "is a `return` missing?"),
    ("expected a table, got true", "`require` gives `true` for a module that has no `return`"),
    ("index a boolean value", "`require` gives `true` for a module that has no `return`"),
    ("got NaN", "NaN comes from arithmetic such as 0 / 0"),
];

pub(super) fn on(problem: &str, line: &str) -> Option<String> {
    let quoted_after = |start| problem.split_once(start)?.1.split('"').nth(1);
    if let Some(text) = quoted_after("got the string ")
        && (text.trim().parse::<f64>().is_ok() || text.parse::<bool>().is_ok())
    {
        return Some(format!("write it without the quotes: {text}"));
    }
    if let Some(name) = quoted_after("unknown global ")
        && words::ALL.iter().flat_map(|set| set.words).any(|(word, _)| *word == name)
    {
        return Some(format!("a word needs quotes: \"{name}\""));
    }
    let code = line.split("--").next().filter(|_| problem.contains(" near ")).unwrap_or("");
    let habit = OTHER_LANGUAGES.iter().find(|(part, _)| code.contains(part));
    let cause = || CAUSES.iter().find(|(part, _)| problem.contains(part));
    habit.or_else(cause).map(|(_, advice)| (*advice).into())
}
