//! `rig test`.

mod json;
mod junit;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use rig_stage::{
    Error, Scenario,
    suite::{self, Counts, Trial},
};

use crate::{
    Status,
    args::TestArgs,
    complain,
    output::{Claims, Target},
    progress, warnings,
};

/// Everything that a run of the tests found.
struct Results<'a> {
    trials: Vec<Trial<'a>>,
    /// The files that did not load.
    unusable: Vec<(PathBuf, Error)>,
}

type Format = fn(&Results) -> Result<String>;

/// Adds the files and folders that it depends on to `read`.
pub(crate) fn test(args: &TestArgs, read: &mut Vec<PathBuf>) -> Result<Status> {
    read.extend(args.paths.iter().cloned());
    let (mut scenarios, mut unusable) = (Vec::new(), Vec::new());
    let mut inputs = suite::find(&args.paths)?;
    for file in &inputs {
        match Scenario::load(file) {
            Ok(loaded) => scenarios.extend(loaded),
            Err(error) => unusable.push((file.clone(), error)),
        }
    }
    inputs.extend(unusable.iter().flat_map(|(_, error)| error.files()).cloned());
    read.extend(inputs.iter().cloned());
    unusable.iter().for_each(|(_, error)| _ = writeln!(io::stderr(), "{}\n", error.report()));
    if args.update {
        suite::refuse_clashes(&scenarios, |it| is_wanted(it, args), args.seed)?;
    }
    scenarios.retain(|it| is_wanted(it, args));
    if scenarios.is_empty() && unusable.is_empty() {
        bail!("no scenario has {:?} in its name or file", args.filter.as_deref().unwrap_or(""));
    }

    let mut console = claim(args, &inputs)?.0.console();
    if args.list {
        for scenario in &scenarios {
            let (file, line) = (scenario.file().display(), scenario.line().unwrap_or(1));
            writeln!(console, "{file}:{line}: {}", scenario.name())?;
        }
        return Ok(if unusable.is_empty() { Status::Passed } else { Status::Unusable });
    }
    for scenario in scenarios.iter().filter(|_| args.update) {
        for file in scenario.save_paths(args.seed)? {
            writeln!(console, "saved {}", file.display())?;
        }
    }

    let bar = progress::bar("scenarios", Some(scenarios.iter().map(|it| it.cases().len()).sum()));
    let mut trials = suite::play(&scenarios, args.seed, &|| bar.inc(1));
    bar.set_message("drawing failures");
    if let Err(cause) = suite::draw_failures(&mut trials) {
        complain(format_args!("the failures cannot be drawn: {cause}"));
    }
    drop(bar);
    inputs.extend(trials.iter().flat_map(|trial| &trial.files).cloned());
    read.extend(inputs.iter().cloned());
    let results = Results { trials, unusable };

    let mut drafts = Vec::new();
    for (target, format) in claim(args, &inputs)?.1 {
        let mut output = target.open()?;
        output.write_all(format(&results)?.as_bytes())?;
        drafts.extend(output.finish()?);
    }
    warnings::show(results.warnings());
    console.write_all(results.in_words().as_bytes())?;
    drafts.into_iter().try_for_each(|draft| draft.publish())?;
    Ok(results.status())
}

fn is_wanted(scenario: &Scenario, args: &TestArgs) -> bool {
    let text = args.filter.as_deref().unwrap_or("");
    scenario.name().contains(text) || scenario.file().to_string_lossy().contains(text)
}

fn claim(args: &TestArgs, inputs: &[PathBuf]) -> Result<(Claims, Vec<(Target, Format)>)> {
    let mut claims = Claims::default();
    inputs.iter().for_each(|file| claims.input("one that a scenario reads", file));
    let formats: [(_, _, Format); 2] =
        [("--junit", &args.junit, junit::format), ("--json", &args.json, json::format)];
    let mut wanted = Vec::new();
    for (flag, path, format) in formats {
        if let Some(path) = path {
            wanted.push((claims.output(flag, path)?, format));
        }
    }
    Ok((claims, wanted))
}

impl Results<'_> {
    fn counts(&self) -> Counts {
        let counts = Counts::of(&self.trials);
        Counts { errors: counts.errors + self.unusable.len(), ..counts }
    }

    fn warnings(&self) -> impl Iterator<Item = &String> {
        self.trials.iter().flat_map(|trial| &trial.warnings)
    }

    fn by_file(&self) -> impl Iterator<Item = &[Trial<'_>]> {
        self.trials.chunk_by(|a, b| a.scenario.file() == b.scenario.file())
    }

    fn in_words(&self) -> String {
        let mut text = String::new();
        for trials in self.by_file() {
            let passed = trials.iter().filter(|trial| trial.passed()).count();
            let word = if passed == trials.len() { "ok" } else { "FAILED" };
            let file = trials[0].scenario.file().display();
            text += &format!("{word:7}{file}: {passed} of {} passed\n", trials.len());
        }
        format!("{text}{}\n{}\n", suite::failures(&self.trials), self.counts())
    }

    fn status(&self) -> Status {
        if !self.unusable.is_empty() || self.trials.iter().any(|trial| trial.result.is_err()) {
            Status::Unusable
        } else if self.trials.iter().all(Trial::passed) {
            Status::Passed
        } else {
            Status::Failed
        }
    }
}
