//! `rig check`.

mod load;

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use rig_lua::host::Script;
use walkdir::{DirEntry, WalkDir};

use crate::{Status, complain, explain, output::Stream, warnings};
use load::{Findings, Format};

/// A file that has been loaded.
struct Item {
    path: PathBuf,
    /// What it is, or why it is bad.
    outcome: Result<&'static str>,
    /// Its text, if it is Lua.
    lua: Option<String>,
}

#[derive(Default)]
struct Search {
    /// The real paths of the items so far.
    seen: BTreeSet<PathBuf>,
    items: Vec<Item>,
    findings: Findings,
    /// Paths that led to nothing to load.
    errors: Vec<anyhow::Error>,
}

pub(crate) fn check(paths: &[PathBuf]) -> Result<Status> {
    let mut search = Search::default();
    for path in paths {
        let result = if path.is_dir() { search.folder(path) } else { search.named(path) };
        search.errors.extend(result.err());
    }
    let Search { items, findings, errors, .. } = search;
    let required: BTreeSet<_> = findings.required.iter().map(|file| real(file)).collect();

    let mut console = Stream::new(io::stdout());
    errors.iter().for_each(complain);
    let (mut good, mut bad) = (0, errors.len());
    for item in &items {
        let is_module = || {
            required.contains(&real(&item.path))
                || items.iter().any(|other| other.mentions_module(&item.path))
        };
        let as_module = (item.outcome.is_err() && item.may_be_module() && is_module())
            .then(|| compile(&item.path).map(|()| "module"));
        let name = item.path.display().to_string();
        match as_module.as_ref().unwrap_or(&item.outcome) {
            Ok(what) => {
                writeln!(console, "ok: {name} ({what})")?;
                good += 1;
            }
            Err(error) => {
                // The fault may lie in a file that this one reads.
                match explain(error) {
                    message if message.contains(&name) => complain(message),
                    message => complain(format_args!("{name}: {message}")),
                }
                bad += 1;
            }
        }
    }
    warnings::show(&findings.warnings);
    writeln!(console, "{good} good, {bad} bad")?;
    Ok(if bad == 0 { Status::Passed } else { Status::Unusable })
}

impl Search {
    fn named(&mut self, path: &Path) -> Result<()> {
        if matches!(path.try_exists(), Ok(false)) {
            bail!("{}: no such file or folder", path.display());
        }
        let format = Format::of(path)?;
        if self.seen.insert(real(path)) {
            self.items.push(Item::load(path, format, &mut self.findings));
        }
        Ok(())
    }

    fn folder(&mut self, path: &Path) -> Result<()> {
        let is_source = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "target")
        };
        let mut has_any = false;
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_source) {
            match entry {
                Ok(entry) => has_any |= self.found(entry.path()),
                Err(error) => {
                    self.errors.push(error.into());
                    has_any = true;
                }
            }
        }
        let nothing = || anyhow!("{}: no policy, scenario, trace or level here", path.display());
        has_any.then_some(()).ok_or_else(nothing)
    }

    /// Returns whether the file is Rig's. A game's folder has tables and JSON that are not.
    fn found(&mut self, path: &Path) -> bool {
        let Some(format) = Format::of(path).ok().filter(|_| path.is_file()) else { return false };
        if self.seen.contains(&real(path)) {
            return true;
        }
        if format == Format::Lua && text_of(path).starts_with("---@meta") {
            return false;
        }
        let item = Item::load(path, format, &mut self.findings);
        if item.outcome.as_ref().is_err_and(|error| format.disowns(error)) {
            return false;
        }
        self.seen.insert(real(path));
        self.items.push(item);
        true
    }
}

impl Item {
    fn load(path: &Path, format: Format, findings: &mut Findings) -> Self {
        let lua = (format == Format::Lua).then(|| text_of(path));
        Self { path: path.into(), outcome: format.load(path, findings), lua }
    }

    fn may_be_module(&self) -> bool {
        self.lua.is_some() && !self.path.to_string_lossy().ends_with("_test.lua")
    }

    /// Loading does not reach a `require` in a hook, or one that comes after a mistake.
    fn mentions_module(&self, module: &Path) -> bool {
        let named = if module.ends_with("init.lua") { module.parent() } else { Some(module) };
        let name = named.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let text = self.lua.as_deref().unwrap_or_default();
        let mut asked = text.split("require").skip(1).filter_map(|rest| {
            rest.trim_start_matches([' ', '(']).strip_prefix(['"', '\''])?.split(['"', '\'']).next()
        });
        self.path != module && asked.any(|asked| asked.rsplit(['.', '/']).next() == Some(&name))
    }
}

fn compile(module: &Path) -> Result<()> {
    Ok(Script::new(module, &[])?.compile().map(drop)?)
}

/// As much as a Lua file may hold. A file that cannot be read is reported when it is loaded.
fn text_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    _ = File::open(path).and_then(|file| file.take(4 << 20).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
