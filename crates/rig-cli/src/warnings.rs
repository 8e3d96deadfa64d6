//! Warnings go to standard error, each once.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// The first of each. A warning starts with its file, which may have been reached by several paths.
pub(crate) fn distinct<'a>(warnings: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    warnings.into_iter().map(String::as_str).filter(|text| seen.insert(identity(text))).collect()
}

pub(crate) fn show<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    distinct(warnings).iter().for_each(|text| _ = writeln!(io::stderr(), "warning: {text}"));
}

fn identity(warning: &str) -> (Option<PathBuf>, &str) {
    // The first colon may be a drive's.
    let file_before = |(at, _)| {
        let file = Path::new(&warning[..at]).canonicalize().ok().filter(|it| it.is_file())?;
        Some((Some(file), &warning[at..]))
    };
    warning.match_indices(':').take(2).find_map(file_before).unwrap_or((None, warning))
}
