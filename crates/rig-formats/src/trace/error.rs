use std::fmt;

/// Why a trace could not be read or written.
///
/// It prints as the place, the cause and the fix:
///
/// ```text
/// walk.csv:3: column `weight`: "-2" is negative; write 0 or more
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceError {
    file: String,
    line: Option<usize>,
    column: Option<String>,
    message: String,
    is_not_a_trace: bool,
}

impl TraceError {
    pub(super) fn new(file: &str, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Self { file, line: None, column: None, message, is_not_a_trace: false }
    }

    pub(super) fn in_other_kind_of_file(self) -> Self {
        Self { is_not_a_trace: true, ..self }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn in_column(self, column: &str) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    /// The file at fault, or `recording` for a frame that was given to a writer.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The name of the column at fault.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    /// The cause and the fix, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the file has no header with `t` and `id`, and so is some other table rather than a
    /// broken trace.
    pub fn is_not_a_trace(&self) -> bool {
        self.is_not_a_trace
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(column) = &self.column {
            write!(f, ": column `{column}`")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for TraceError {}

/// `text` in quotes, cut to a length that suits a message.
pub(super) fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(60)];
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
