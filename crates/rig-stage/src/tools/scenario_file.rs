//! Saving play as a trace, and a scenario that plays it.

use std::{
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use rig_core::Vec2;
use rig_formats::Recorder;
use rig_lua::{Policy, host};

use super::Source;
use crate::{
    Case, Result,
    built_in::NAMES,
    files::{self, folder_of},
};

/// A scenario that is to be written, with its trace.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScenarioFile<'a> {
    source: &'a Source,
    recorder: &'a Recorder,
    /// The tunables that it sets. The default is only those that the source does.
    pub case: Case,
    /// What the file starts with.
    pub comment: String,
    /// Its `screen`, if it is to say.
    pub screen: Option<Vec2>,
    /// The Lua inside the braces of each `rig.expect`.
    pub expectations: Vec<String>,
}

impl<'a> ScenarioFile<'a> {
    /// One that plays a recording under the policy of a `source`.
    pub fn new(source: &'a Source, recorder: &'a Recorder) -> Self {
        let (case, comment) = Default::default();
        Self { source, recorder, case, comment, screen: None, expectations: Vec::new() }
    }

    /// `STEM.csv` and `STEM_test.lua`.
    pub fn paths(stem: &Path) -> [PathBuf; 2] {
        [".csv", "_test.lua"].map(|ending| format!("{}{ending}", stem.display()).into())
    }

    /// Writes [the two files](Self::paths), and returns them.
    ///
    /// # Errors
    /// Either exists, or the policy cannot be named from their folder.
    pub fn save(&self, stem: &Path) -> Result<[PathBuf; 2]> {
        let files = self.contents(stem)?;
        files::create(&files).map(|()| files.map(|(path, _)| path))
    }

    /// What [`Self::save`] would write.
    pub fn contents(&self, stem: &Path) -> Result<[(PathBuf, Vec<u8>); 2]> {
        let name = stem.file_name().and_then(|name| name.to_str());
        let name = name.filter(|name| stem.to_string_lossy().ends_with(name));
        let name = name.ok_or_else(|| host::error("give the files a name, such as tests/jump"))?;
        let mut csv = Vec::new();
        self.recorder.write_to(&mut csv).map_err(host::error)?;
        let [trace, test] = Self::paths(stem);
        Ok([(trace, csv), (test, self.lua(name, folder_of(stem))?.into_bytes())])
    }

    fn lua(&self, name: &str, folder: &Path) -> Result<String> {
        let policy = self.source.policy(&self.case)?;
        let (preamble, path) = self.name_from(&policy, folder)?;
        let numbers = policy.tunables().iter().filter(|it| it.value != it.default);
        let texts = policy.text_tunables().iter().filter(|it| it.value != it.default);
        let set: Vec<_> = (numbers.map(|it| format!("[{:?}] = {}", it.name, it.value)))
            .chain(texts.map(|it| format!("[{:?}] = {:?}", it.name, it.value)))
            .collect();

        let comment = self.comment.split(['\n', '\r']).map(|line| format!("-- {line}\n"));
        let mut lua = comment.collect::<String>() + &preamble;
        lua += &format!("\nreturn rig.scenario {{\n  name = {name:?},\n  policy = {path},\n");
        lua.extend((!set.is_empty()).then(|| format!("  set = {{ {} }},\n", set.join(", "))));
        lua += &format!("  trace = {:?},\n  fps = \"trace\",\n", format!("{name}.csv"));
        lua.extend(self.screen.map(|size| format!("  screen = \"{}x{}\",\n", size.x, size.y)));
        lua += "\n  expect = {\n";
        lua.extend(self.expectations.iter().map(|it| format!("    rig.expect {{ {it} }},\n")));
        Ok(lua + "  },\n}\n")
    }

    /// How a scenario in `folder` names the policy: any Lua that must come first, and the value.
    fn name_from(&self, policy: &Policy, folder: &Path) -> Result<(String, String)> {
        let texts = policy.texts();
        let file = &texts.files[0].0;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if texts.are_embedded {
            let name = NAMES.contains(&&*stem).then(|| (String::new(), format!("{stem:?}")));
            return name
                .ok_or_else(|| host::error("this policy has no file; save a copy of it first"));
        }
        let (home, folder) = (resolved(folder_of(file))?, resolved(folder)?);
        match self.source {
            Source::Scenario(scenario) if scenario.file() == file => {
                if home != folder || stem.contains('.') {
                    return Err(host::error(format_args!(
                        "the policy is written inside {}, so save beside that, or give the policy a \
                         file of its own",
                        file.display()
                    )));
                }
                let preamble = include_str!("borrow.lua")
                    .replace("\nreturn ", "\nlocal policy = ")
                    .replace("\"MODULE\"", &format!("{stem:?}"))
                    .replace("\"SCENARIO\"", &format!("{:?}", scenario.name()));
                Ok((preamble, "policy".into()))
            }
            _ => {
                let file = home.join(file.file_name().unwrap_or_default());
                let path = pathdiff::diff_paths(&file, folder).unwrap_or(file);
                let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
                Ok((String::new(), format!("{path:?}")))
            }
        }
    }
}

/// Where a folder is or will be, with no links on the way.
fn resolved(folder: &Path) -> Result<PathBuf> {
    match (fs::canonicalize(folder), folder.file_name()) {
        (Err(_), Some(name)) => Ok(resolved(folder_of(folder))?.join(name)),
        (found, _) => found.map_err(|cause| {
            host::error(format_args!("{} cannot be found: {cause}", folder.display()))
        }),
    }
}
