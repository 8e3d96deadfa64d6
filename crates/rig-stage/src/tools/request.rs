//! What a command line asks to have played.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use rig_core::Vec2;
use rig_formats::Trace;
use rig_lua::{Loader, Policy, host};

use super::Show;
use crate::{Case, Fps, Result, Scenario, built_in::NAMES, scenario::source};

/// Where a policy or a file of scenarios comes from.
#[derive(Clone, Debug)]
pub enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
    /// A policy, with the values and limits that a running game gave it.
    Game(PathBuf, Loader),
}

impl Source {
    /// A built-in name means the same in every folder. `./race` is a file.
    pub fn find(given: &Path) -> Result<Self> {
        match NAMES.iter().find(|name| given.as_os_str() == **name) {
            Some(name) => Ok(Self::BuiltIn(name)),
            None if matches!(given.try_exists(), Ok(false)) => Err(host::error(format_args!(
                "{}: no such file; give a Lua file, or a camera built in: {}",
                given.display(),
                NAMES.join(", ")
            ))),
            None => Ok(Self::File(given.into())),
        }
    }

    pub(super) fn policy(&self, case: &Case) -> Result<Policy> {
        let (file, loader) = match self {
            Self::BuiltIn(name) => (source::Source::built_in_policy(name), Policy::loader()),
            Self::File(path) => (source::Source::on_disk(path), Policy::loader()),
            Self::Game(path, loader) => (source::Source::on_disk(path), loader.clone()),
        };
        file.load(loader, &[case])
    }

    fn scenarios(&self) -> Result<Vec<Scenario>> {
        match self {
            Self::BuiltIn(name) => Scenario::built_in(name),
            Self::File(path) | Self::Game(path, _) => Scenario::load(path).map_err(|error| match self.policy(&Case::default()) {
                Ok(_) => host::error(format_args!(
                    "{self} is a policy; give it something to frame with --trace, or open a scenario that uses it"
                )),
                // Only a file that is meant as a policy gets as far as one of a policy's keys.
                Err(mistake) if mistake.key().is_some_and(|key| key != "rig") => mistake,
                Err(_) => error,
            }),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => f.pad(name),
            Self::File(path) | Self::Game(path, _) => path.display().fmt(f),
        }
    }
}

/// A source and the flags that go with it. Whatever is not given is as the scenario says.
#[derive(Clone, Debug)]
pub struct Request {
    pub source: Source,
    /// With a trace, the source is a policy.
    pub trace: Option<PathBuf>,
    pub scenario: Option<String>,
    pub fps: Option<Fps>,
    pub screen: Option<Vec2>,
    pub seed: u64,
    pub set: Vec<(String, f64)>,
    pub set_text: Vec<(String, String)>,
}

impl Request {
    /// The values of `--set` that are numerals. Each is text too, for a tunable that takes that.
    pub fn numbers(set: &[(String, String)]) -> Vec<(String, f64)> {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        set.iter().filter_map(|(name, text)| Some((name.clone(), number(text)?))).collect()
    }

    /// Everything that there is to play. There is at least one.
    pub fn shows(&self) -> Result<Vec<Show>> {
        let Some(file) = self.trace.clone() else {
            return Ok(self.source.scenarios()?.into_iter().map(Show::Scenario).collect());
        };
        let trace = Trace::load(&file).map_err(host::error)?;
        Ok(vec![Show::Trace { policy: self.source.clone(), file, trace }])
    }

    /// The one of `shows` that was asked for, and the case to play it in.
    pub fn choose(&self, shows: &[Show]) -> Result<(Show, Case)> {
        let names: Vec<_> = shows.iter().map(Show::name).collect();
        let wanted = self.scenario.as_ref().unwrap_or(&names[0]);
        let Some(index) = names.iter().position(|name| name == wanted) else {
            let known = names.iter().map(String::as_str);
            return Err(host::error(host::unknown("scenario", wanted, known)));
        };
        let usual = shows[index].cases().swap_remove(0);
        let (fps, screen) = (self.fps.unwrap_or(usual.fps), self.screen.unwrap_or(usual.screen));
        let (set, set_text) = (self.set.clone(), self.set_text.clone());
        Ok((shows[index].clone(), Case { fps, screen, seed: self.seed, set, set_text }))
    }
}

/// Reads `lookahead=0.5` or `level=cave.tmx`.
pub fn parse_tunable(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
        .filter(|(name, _)| !name.is_empty())
        .ok_or("expected a name and a value, such as lookahead=0.5")
}
