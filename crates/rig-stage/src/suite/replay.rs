//! The command that plays a trial again, written so that sh, cmd and PowerShell all read it alike.

use std::borrow::Cow;

use super::{Trial, slashed};
use crate::{Fps, built_in};

impl Trial<'_> {
    /// The command that plays it again.
    pub fn replay(&self) -> String {
        let (scenario, case) = (self.scenario, &self.case);
        let mut file = slashed(scenario.file());
        if file.starts_with('-') || built_in::NAMES.contains(&&*file) {
            file.insert_str(0, "./");
        }
        let mut command = format!("rig run {}", shell_word(&file));
        command += &match portable(scenario.name()) {
            Some(name) => format!(" --scenario {name}"),
            None => format!(" --nth {}", scenario.index + 1),
        };
        if scenario.cases().len() > 1 {
            command += &format!(" --fps {} --screen {}x{}", case.fps, case.screen.x, case.screen.y);
        }
        if case.seed != 0 || case.fps == Fps::Uneven {
            command += &format!(" --seed {}", case.seed);
        }
        command
    }
}

/// The word as it is typed in a command.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    portable(word).unwrap_or_else(|| native(word))
}

/// The word, bare or in double quotes, unless some shell would change it even there.
fn portable(word: &str) -> Option<Cow<'_, str>> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_./-".contains(letter);
    // PowerShell takes curly quotes for straight ones.
    let is_special = |letter: char| {
        "\"$`\\%!“”„".contains(letter)
            || letter.is_control()
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    if word == "--" || word.contains(is_special) {
        None
    } else if word.chars().all(is_plain) && !word.starts_with('-') {
        Some(word.into())
    } else {
        Some(format!("\"{word}\"").into())
    }
}

/// For this system's usual shell, which on Windows is PowerShell.
fn native(word: &str) -> Cow<'_, str> {
    if cfg!(windows) {
        format!("'{}'", word.replace('\'', "''")).into()
    } else {
        shlex::try_quote(word).unwrap_or(word.into())
    }
}
