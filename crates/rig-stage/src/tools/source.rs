use std::{
    fmt,
    path::{Path, PathBuf},
};

use rig_lua::{Loader, Policy, host};

use crate::{Case, Result, Scenario, built_in::NAMES, scenario::source, suite};

/// Where a policy or a file of scenarios comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// One of [`NAMES`].
    BuiltIn(&'static str),
    /// A Lua file of either kind.
    File(PathBuf),
    /// One scenario, and its policy with the tunables that it sets.
    Scenario(Box<Scenario>),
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
            None if given.is_dir() => {
                Err(host::error(format_args!("{} is a folder; give a Lua file", given.display())))
            }
            None => Ok(Self::File(given.into())),
        }
    }

    /// Loads it as a policy, with the tunables that `case` sets.
    pub fn policy(&self, case: &Case) -> Result<Policy> {
        self.load_policy(case).map_err(|error| match self {
            Self::File(path) if Scenario::load(path).is_ok() => {
                host::error(format_args!("{self} has scenarios; a trace is played under a policy"))
            }
            _ => error,
        })
    }

    fn load_policy(&self, case: &Case) -> Result<Policy> {
        let (file, loader) = match self {
            Self::BuiltIn(name) => (source::Source::built_in_policy(name), Policy::loader()),
            Self::File(path) => (source::Source::on_disk(path), Policy::loader()),
            Self::Game(path, loader) => (source::Source::on_disk(path), loader.clone()),
            Self::Scenario(scenario) => return scenario.policy(case),
        };
        file.load(loader, &[case])
    }

    /// The file that its policy is in, if it loads as one. A file has one path, however it was reached.
    pub fn policy_file(&self) -> Option<PathBuf> {
        let texts = self.load_policy(&Case::default()).ok()?.texts();
        let file = &texts.files.first()?.0;
        if texts.are_embedded { Some(file.clone()) } else { file.canonicalize().ok() }
    }

    /// Its scenarios. Those of a policy are the ones that use it in the `*_test.lua` files beside it,
    /// starting with the file of its own name.
    pub fn tests(&self) -> Result<Vec<Scenario>> {
        self.tests_within(1)
    }

    /// The same, and those in the folders below, such as the faults that `rig explore` has saved.
    pub fn all_tests(&self) -> Result<Vec<Scenario>> {
        self.tests_within(usize::MAX)
    }

    fn tests_within(&self, depth: usize) -> Result<Vec<Scenario>> {
        let (Self::File(path) | Self::Game(path, _), Some(policy)) = (self, self.policy_file())
        else {
            return self.scenarios();
        };
        let own = format!("{}_test.lua", path.file_stem().unwrap_or_default().display());
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let mut files = suite::test_files(folder, depth)?;
        files.sort_by_key(|file| (file.components().count(), !file.ends_with(&own)));
        let all = files.iter().map(Scenario::load);
        let mut all = all.collect::<Result<Vec<_>>>()?.concat();
        all.retain(|it| Self::Scenario(it.clone().into()).policy_file().as_ref() == Some(&policy));
        Ok(all)
    }

    /// Loads it as a file of scenarios. There is at least one.
    pub fn scenarios(&self) -> Result<Vec<Scenario>> {
        match self {
            Self::Scenario(scenario) => Ok(vec![Scenario::clone(scenario)]),
            Self::BuiltIn(name) => Scenario::built_in(name),
            Self::File(path) | Self::Game(path, _) => Scenario::load(path).map_err(|error| match self.load_policy(&Case::default()) {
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
            Self::Scenario(scenario) => scenario.file().display().fmt(f),
            Self::File(path) | Self::Game(path, _) => path.display().fmt(f),
        }
    }
}
