//! Trials in words.

use std::{
    fmt,
    path::{MAIN_SEPARATOR, Path},
};

use super::Trial;

/// A path with forward slashes, which every shell and CI server reads on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

impl Trial<'_> {
    /// The scenario's name, and the case if it has several.
    pub fn name(&self) -> String {
        match self.scenario.cases() {
            [_] => self.scenario.name().into(),
            _ => format!("{} ({})", self.scenario.name(), self.case),
        }
    }
}

/// What went wrong, and what to do next.
impl fmt::Display for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.erred() { "ERROR" } else { "FAILED" };
        writeln!(f, "{word} {}", self.name())?;
        let problems = match &self.result {
            Ok(outcome) => {
                let late = outcome.warnings.iter().filter(|text| !self.warnings.contains(text));
                let warnings = late.map(|text| format!("warning: {text}"));
                outcome.failures.iter().map(ToString::to_string).chain(warnings).collect()
            }
            Err(error) => vec![error.report()],
        };
        for line in problems.iter().flat_map(|problem| problem.lines()) {
            writeln!(f, "  {line}")?;
        }
        if let Some(picture) = &self.picture {
            writeln!(f, "  picture: {}", picture.display())?;
        }
        writeln!(f, "  replay: {}", self.replay())
    }
}

/// Every trial that did not pass. One that went wrong as the one before did takes only a line.
pub fn failures(trials: &[Trial]) -> String {
    let lines = |trial: &Trial| -> Vec<_> {
        trial.result.iter().flat_map(|outcome| &outcome.failures).map(|it| it.line).collect()
    };
    let failed: Vec<_> = trials.iter().filter(|trial| !trial.passed()).collect();
    let mut text = String::new();
    for alike in
        failed.chunk_by(|a, b| std::ptr::eq(a.scenario, b.scenario) && lines(a) == lines(b))
    {
        text += &format!("\n{}", alike[0]);
        alike[1..].iter().for_each(|trial| text += &format!("  also at {}\n", trial.case));
    }
    text
}

/// How many trials ended each way.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    /// Nothing failed.
    pub passed: usize,
    /// An expectation did not hold.
    pub failed: usize,
    /// It could not start, or a script went wrong.
    pub errors: usize,
}

impl Counts {
    /// Counts them.
    pub fn of(trials: &[Trial]) -> Self {
        let passed = trials.iter().filter(|trial| trial.passed()).count();
        let errors = trials.iter().filter(|trial| trial.erred()).count();
        Self { passed, failed: trials.len() - passed - errors, errors }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passed, failed, errors } = self;
        let plural = if *errors == 1 { "" } else { "s" };
        write!(f, "{passed} passed, {failed} failed, {errors} error{plural}")
    }
}
