mod advice;
mod render;

use std::{fmt, ops::Range, path::PathBuf};

use rig_core::{Data, Event, EventKind, Name};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What is wrong with a policy, and where. It prints as one line: `file:line: key: problem`.
/// [`Error::report`] shows the source too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: String,
    line: Option<usize>,
    key: String,
    problem: String,
    is_wrong_form: bool,
    excerpt: Option<Excerpt>,
    /// The file and line that it had before the source was searched.
    raised_at: Option<(String, Option<usize>)>,
    traceback: Option<String>,
    is_from_lua: bool,
    files: Vec<PathBuf>,
}

/// The line at fault, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub text: String,
    pub span: Range<usize>,
}

impl Error {
    pub(crate) fn new(problem: impl fmt::Display) -> Self {
        Self::at_key("", problem)
    }

    pub(crate) fn at_key(key: &str, problem: impl fmt::Display) -> Self {
        let (key, problem) = (key.into(), problem.to_string());
        Self(Box::new(Details { key, problem, ..Details::default() }))
    }

    /// Says where it happened, unless something nearer to the cause already has.
    pub(crate) fn or_in(mut self, file: &str, line: Option<usize>) -> Self {
        if self.0.file.is_empty() {
            (self.0.file, self.0.line) = (file.into(), line);
        }
        self
    }

    pub(crate) fn shown_at(mut self, file: &str, line: usize, excerpt: Excerpt) -> Self {
        self.0.raised_at.get_or_insert_with(|| (self.0.file.clone(), self.0.line));
        (self.0.file, self.0.line, self.0.excerpt) = (file.into(), Some(line), Some(excerpt));
        self
    }

    /// Only what does not depend on the `editing` feature, which finds better lines and guesses.
    pub(crate) fn as_raised(&self) -> Self {
        let (file, line) = self.0.raised_at.clone().unwrap_or((self.0.file.clone(), self.0.line));
        let guess = self.0.problem.split_once("; ").filter(|it| it.0.contains("unknown global"));
        Self::at_key(&self.0.key, guess.map_or(self.problem(), |it| it.0)).or_in(&file, line)
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    pub(crate) fn problem(&self) -> &str {
        &self.0.problem
    }

    /// Whether the problem starts with these words.
    pub(crate) fn says(&self, start: &str) -> bool {
        self.0.problem.starts_with(start)
    }

    /// Marks a value that is missing or of the wrong type, as opposed to out of range or place.
    pub(crate) fn wrong_form(mut self) -> Self {
        self.0.is_wrong_form = true;
        self
    }

    #[cfg(feature = "levels")]
    pub(crate) fn is_wrong_form(&self) -> bool {
        self.0.is_wrong_form
    }

    /// Its words are Lua's or the script's, and not Rig's.
    pub(crate) fn raised_in_lua(mut self) -> Self {
        self.0.is_from_lua = true;
        self
    }

    pub(crate) fn is_limit(&self) -> bool {
        let is_rigs = self.says("over the limit of") && !self.0.is_from_lua;
        is_rigs || self.says("stack overflow") || self.says("C stack overflow")
    }

    pub(crate) fn with_traceback(mut self, traceback: Option<&str>) -> Self {
        self.0.traceback = traceback.map(Into::into);
        self
    }

    /// Adds where to look, in brackets.
    pub(crate) fn noting(mut self, note: &str) -> Self {
        self.0.problem += &format!(" ({note})");
        self
    }

    pub(crate) fn after_reading(mut self, files: Vec<PathBuf>) -> Self {
        self.0.files = files;
        self
    }

    /// How the game hears of it in play.
    pub(crate) fn event(&self) -> Event {
        let traceback = Name::new(self.traceback().unwrap_or(""));
        let data =
            Data::new().with("report", Name::from(self.report())).with("traceback", traceback);
        Event::new(EventKind::ScriptError, self.to_string()).with_data(data)
    }

    /// The error as a compiler would show it, on several lines, without colour or a last newline.
    /// Without the `editing` feature it leaves out the source.
    ///
    /// ```
    /// let text = "return rig.policy {\n  shots = { main = { padding = '2' } },\n}";
    /// let error = rig_lua::Policy::loader().load_source("camera.lua", text).unwrap_err();
    /// # #[cfg(feature = "editing")]
    /// assert_eq!(error.report(), r#"error: shots.main.padding: expected a number or a table (left, right, top, bottom, x, y), got the string "2"
    ///  --> camera.lua:2:32
    ///   |
    /// 2 |   shots = { main = { padding = '2' } },
    ///   |                                ^^^
    ///   |
    ///   = help: write it without the quotes: 2"#);
    /// ```
    pub fn report(&self) -> String {
        render::render(self)
    }

    /// The file at fault: the policy, or a module that it requires.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line at fault, from 1, unless the fault is with the file as a whole. Finding that of a
    /// key in the policy's tables takes the `editing` feature.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The path of the key at fault, such as `shots.race.zoom.min_height`.
    pub fn key(&self) -> Option<&str> {
        Some(self.0.key.as_str()).filter(|key| !key.is_empty())
    }

    /// Lua's stack, if code was running.
    pub fn traceback(&self) -> Option<&str> {
        self.0.traceback.as_deref()
    }

    /// Every file that was read or looked for up to the failure, a missing one included. A change to
    /// any may mend it.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            ("", _) => {}
            (file, None) => write!(f, "{file}: ")?,
            (file, Some(line)) => write!(f, "{file}:{line}: ")?,
        }
        if let Some(key) = self.key() {
            write!(f, "{key}: ")?;
        }
        f.write_str(&self.0.problem)
    }
}

impl std::error::Error for Error {}

/// Lets `?` raise an error in the script that called.
#[doc(hidden)]
impl From<Error> for mlua::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
}
