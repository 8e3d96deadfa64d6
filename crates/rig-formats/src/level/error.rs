use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

/// Why a level could not be read.
///
/// It prints as the place and the cause:
///
/// ```text
/// cave.tmx: there is no layer "zone"; did you mean "zones"? The choices are "walls", "zones"
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    file: PathBuf,
    line: Option<usize>,
    message: String,
    files: Vec<PathBuf>,
    worlds: Box<[String]>,
}

impl LevelError {
    pub(super) fn new(file: &Path, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Self { file, line: None, message, files: Vec::new(), worlds: Box::default() }
    }

    pub(super) fn among_worlds(self, worlds: impl Iterator<Item = String>) -> Self {
        Self { worlds: worlds.collect(), ..self }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Adds why the file was opened, since the user did not name it.
    pub(super) fn needed_by(self, user: &str, file: &Path) -> Self {
        Self {
            message: format!("{} (needed by {user} of {})", self.message, file.display()),
            ..self
        }
    }

    pub(super) fn after_reading(self, files: Vec<PathBuf>) -> Self {
        Self { files, ..self }
    }

    /// The file at fault, which may be a template or a separate level file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Every file that was read or looked for. A change to any of them may mend the error.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The worlds of an LDtk project, if the error is that the query must choose one.
    pub fn worlds(&self) -> &[String] {
        &self.worlds
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.message)
    }
}

impl std::error::Error for LevelError {}

/// How many characters of a file a message quotes.
const QUOTED: usize = 30;

/// Says what is wrong with the JSON `text`. It quotes what leads up to the fault, which shows the key.
pub(super) fn bad_json(error: &serde_json::Error, text: &str) -> String {
    let numbers = [
        ("expected f64", "expected a number"),
        ("expected i32", "expected a whole number"),
        ("expected i64", "expected a whole number"),
        ("expected u32", "expected a whole number, 0 or more"),
    ];
    let cause = numbers.iter().fold(error.to_string(), |it, (from, to)| it.replace(from, to));
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let before = &line[..line.ceil_char_boundary(error.column())];
    let start = before.char_indices().nth_back(QUOTED - 1).map_or(0, |(at, _)| at);
    format!("cannot read the JSON: {cause}, near `{}`", printable(&before[start..]))
}

/// The start of the first line of `text` that has anything on it.
pub(super) fn opening(text: &str) -> String {
    let line = text.trim_start().lines().next().unwrap_or_default();
    printable(&line.chars().take(QUOTED).collect::<String>())
}

fn printable(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// Says that no `kind` is called `name`, and which there are.
pub(super) fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let missing = format!("there is no {kind} {name:?}");
    if known.is_empty() {
        return format!("{missing}, nor any other");
    }
    // A layer in a group is as often called by its own name as by its path.
    let wanted = name.to_lowercase();
    let likeness = |path: &str| {
        let path = path.to_lowercase();
        let own = path.rsplit('/').next().unwrap_or_default();
        strsim::sorensen_dice(&wanted, own)
            .max(strsim::normalized_damerau_levenshtein(&wanted, &path))
    };
    let scored = known.iter().rev().map(|other| (likeness(other), other));
    let hint = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, nearest)) if score >= 0.5 => format!("; did you mean {nearest:?}?"),
        _ => ".".into(),
    };
    format!("{missing}{hint} The choices are {}", listed(known))
}

/// The distinct `names` in quotes, cut to a length that suits a message.
pub(super) fn listed(names: &[&str]) -> String {
    const MOST: usize = 40;
    let mut seen = HashSet::new();
    let distinct: Vec<_> = names.iter().filter(|name| seen.insert(**name)).collect();
    let shown: Vec<_> = distinct.iter().take(MOST).map(|name| format!("{name:?}")).collect();
    match distinct.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
