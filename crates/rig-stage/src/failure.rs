//! What went wrong in a scenario, and when.

use std::fmt;

use rig_core::{Explanation, Name};
use rig_lua::host;

use crate::Frame;

/// An expectation that did not hold, or a script that went wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The file that has the expectation.
    pub file: String,
    /// Its line there.
    pub line: Option<usize>,
    /// The first bad time, if a frame is to blame.
    pub time: Option<f64>,
    /// Who it concerns.
    pub subject: Option<Name>,
    /// What was expected, what came, and by how much they differ.
    pub message: String,
    /// By how much it missed, which is above 0 and shrinks as the camera comes nearer to passing. A
    /// length is in view-heights, a metric is a share of its limit, and what is only true or false is
    /// the seconds for which it was false.
    pub miss: f64,
    /// The expectation's own `why`.
    pub why: Option<String>,
    /// What set the view at that time, in words.
    pub camera: Option<String>,
    /// A script raised an error, so this is no verdict on the camera.
    pub is_error: bool,
}

/// A line of a Lua file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub file: String,
    pub line: Option<usize>,
}

impl Place {
    /// Where a function is written, which for one of the library's is nowhere.
    pub(crate) fn of(function: &mlua::Function) -> Self {
        let info = function.info();
        let file = info.source.as_deref().and_then(|source| source.strip_prefix('@'));
        file.map(|file| Self { file: file.into(), line: info.line_defined }).unwrap_or_default()
    }

    /// Puts here an error that was found after Lua's stack had gone.
    pub(crate) fn blame(&self, error: mlua::Error) -> mlua::Error {
        match &error {
            mlua::Error::ExternalError(cause) => cause.downcast_ref::<crate::Error>(),
            _ => None,
        }
        .map(|cause| host::place(cause.clone(), &self.file, self.line).into())
        .unwrap_or(error)
    }
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            file: String::new(),
            line: None,
            time: None,
            subject: None,
            message: message.into(),
            miss: 1.0,
            why: None,
            camera: None,
            is_error: false,
        }
    }

    pub(crate) fn error(error: &crate::Error) -> Self {
        let (file, line, text) = (error.file().to_owned(), error.line(), error.to_string());
        let place = line.map_or(format!("{file}: "), |line| format!("{file}:{line}: "));
        Self { file, line, is_error: true, ..Self::new(text.strip_prefix(&place).unwrap_or(&text)) }
    }

    /// Says where it happened, unless something nearer to the cause already has.
    pub(crate) fn at(self, place: &Place) -> Self {
        if !self.file.is_empty() {
            return self;
        }
        Self { file: place.file.clone(), line: place.line, ..self }
    }

    pub(crate) fn on(self, frame: &Frame) -> Self {
        Self { time: Some(frame.time), camera: Some(frame.describe()), ..self }
    }

    pub(crate) fn by(self, miss: f64) -> Self {
        Self { miss: miss.max(f64::MIN_POSITIVE), ..self }
    }

    pub(crate) fn about(self, subject: Name) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: ", self.file)?,
            None => write!(f, "{}: ", self.file)?,
        }
        if let Some(time) = self.time {
            write!(f, "at t = {time:.3}, ")?;
        }
        f.write_str(&self.message)?;
        for (label, text) in [("why", &self.why), ("camera", &self.camera)] {
            if let Some(text) = text {
                write!(f, "\n  {label}: {text}")?;
            }
        }
        Ok(())
    }
}

/// A number with as many digits as a reader can use.
pub(crate) fn short(number: impl Into<f64>) -> f64 {
    let number = number.into();
    let text = if number.abs() < 0.1 { format!("{number:.1e}") } else { format!("{number:.3}") };
    text.parse().unwrap_or(number) + 0.0
}

/// The first few of `items`, and how many more there are.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let first: Vec<_> = items.by_ref().take(8).map(|item| item.to_string()).collect();
    match items.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

impl Frame<'_> {
    /// What set the view, in words.
    pub fn describe(&self) -> String {
        let Explanation { shot, zone, sequence, leaving, subjects, .. } = self.explanation;
        let mut parts = vec![match (sequence, zone) {
            (Some(sequence), _) => format!("sequence {sequence:?}"),
            (None, Some(zone)) => format!("shot {shot:?}, chosen by zone {zone:?}"),
            (None, None) => format!("shot {shot:?}"),
        }];
        parts.extend(self.explanation.locked.then(|| "locked".into()));
        let done = 100.0 * self.explanation.progress;
        parts
            .extend(leaving.iter().map(|from| format!("{done:.0}% through a blend from {from:?}")));
        for (role, is_kept) in [("set by", false), ("keeping", true)] {
            let them = subjects.iter().filter(|one| if is_kept { one.kept } else { one.sets_view });
            let names = listed(them.map(|one| self.name(one.id)));
            parts.push(format!("{role} {}", if names.is_empty() { "nobody" } else { &names }));
        }
        parts.push(match self.limit() {
            Some(limit) => format!("bound by {limit}"),
            None => "bound by no limit".into(),
        });
        parts.join("; ")
    }
}
