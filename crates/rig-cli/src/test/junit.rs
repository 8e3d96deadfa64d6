//! `--junit`: a suite for each file, and a test for each case of each scenario.
//!
//! JUnit XML has no one standard. This follows what GitLab and Jenkins read.

use std::{
    collections::HashSet,
    path::{Component, Path},
    time::Duration,
};

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use rig_stage::{
    Error,
    suite::{Trial, slashed},
};

use super::Results;

/// The class and the name of each test so far. Of two that are alike, GitLab shows only the first.
#[derive(Default)]
struct Names(HashSet<(String, String)>);

pub(super) fn format(results: &Results) -> Result<String> {
    let (mut report, mut names) = (Report::new("rig test"), Names::default());
    for trials in results.by_file() {
        let mut suite = TestSuite::new(one_line(&slashed(trials[0].scenario.file())));
        suite.add_test_cases(trials.iter().map(|trial| played(trial, &mut names)));
        report.add_test_suite(suite);
    }
    for (file, error) in &results.unusable {
        let mut suite = TestSuite::new(one_line(&slashed(file)));
        suite.add_test_case(unloaded(file, error, &mut names));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn played(trial: &Trial, names: &mut Names) -> TestCase {
    let first_problem = match &trial.result {
        Ok(outcome) => outcome.failures.first().map(|failure| failure.message.clone()),
        Err(error) => Some(error.to_string()),
    };
    let status = first_problem.map_or_else(TestCaseStatus::success, |message| {
        let kind = if trial.erred() { NonSuccessKind::Error } else { NonSuccessKind::Failure };
        problem(kind, &message, &trial.to_string())
    });
    let mut case = names.case(trial.scenario.file(), &trial.name(), status);
    case.extra.extend(trial.scenario.line().map(|line| ("line".into(), line.to_string().into())));
    case.set_time(Duration::from_secs_f64(trial.seconds));
    if let Some(picture) = &trial.picture {
        case.set_system_out(format!("[[ATTACHMENT|{}]]", one_line(&slashed(picture))));
    }
    if !trial.warnings.is_empty() {
        let lines = trial.warnings.iter().map(|text| format!("warning: {}\n", one_line(text)));
        case.set_system_err(lines.collect::<String>());
    }
    case
}

fn unloaded(file: &Path, error: &Error, names: &mut Names) -> TestCase {
    let status = problem(NonSuccessKind::Error, &error.to_string(), &error.report());
    let mut case = names.case(file, "loading", status);
    case.set_time(Duration::ZERO);
    case
}

fn problem(kind: NonSuccessKind, message: &str, body: &str) -> TestCaseStatus {
    let body: Vec<_> = body.lines().map(|line| one_line(&line.replace('\t', "    "))).collect();
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(one_line(message)).set_description(body.join("\n"));
    status
}

impl Names {
    fn case(&mut self, file: &Path, name: &str, status: TestCaseStatus) -> TestCase {
        let (class, plain) = (class_of(file), one_line(name));
        let (mut name, mut count) = (plain.clone(), 1);
        while !self.0.insert((class.clone(), name.clone())) {
            count += 1;
            name = format!("{plain} ({count})");
        }
        let mut case = TestCase::new(name, status);
        case.set_classname(class);
        case.extra.insert("file".into(), one_line(&slashed(file)).into());
        case
    }
}

/// `camera.chase_test` for `camera/chase_test.lua`, since what follows the last dot is the class.
fn class_of(file: &Path) -> String {
    let file = file.with_extension("");
    let parts = file.components().filter(|part| matches!(part, Component::Normal(_)));
    one_line(&parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("."))
}

/// Spells out what XML 1.0 forbids, and the white space that it would not keep in an attribute.
fn one_line(text: &str) -> String {
    let spell = |letter: char| match letter {
        '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
            letter.escape_default().to_string()
        }
        _ => letter.into(),
    };
    text.chars().map(spell).collect()
}
