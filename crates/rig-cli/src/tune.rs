//! `rig tune`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use rig_core::Vec2;
use rig_formats::ViewRow;
use rig_stage::{
    Fps, Scenario,
    built_in::NAMES,
    parse_screen, suite,
    tools::{Request, Source},
};
use rig_tune::{Problem, Tuned};

use crate::{Status, progress, warnings};

#[derive(Args)]
#[command(after_help = "\
Exit status:
  0    values were found
  1    nothing passes, or follows the path; no file is changed
  2    the call or a file is unusable; no file is changed
  130  Ctrl-C stopped it; no file is changed")]
pub(crate) struct TuneArgs {
    /// Scenario files, folders to search for *_test.lua, a policy with those beside and below it, or a camera built in
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// Change the numbers in the policy's files, and no other byte
    #[arg(long)]
    write: bool,

    /// Search only these tunables
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    only: Vec<String>,

    /// Fit this camera path instead: a CSV of t, x and y, and any of height and rotation
    #[arg(long, value_name = "VIEWS")]
    like: Option<PathBuf>,

    /// The play that the path is of, if that is no scenario
    #[arg(long, value_name = "CSV", requires = "like")]
    trace: Option<PathBuf>,

    /// The scenario that the path is of [default: the file's first]
    #[arg(
        long,
        value_name = "NAME",
        requires = "like",
        conflicts_with = "trace",
        allow_hyphen_values = true
    )]
    scenario: Option<String>,

    /// The frame rate that the path was made at [default: the scenario's, a recording's own, or 60]
    #[arg(long, requires = "like")]
    fps: Option<Fps>,

    /// The screen that it was made on [default: the path's shape, or the scenario's, or 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", requires = "like", value_parser = parse_screen)]
    screen: Option<Vec2>,

    /// Seed the search, uneven frames, flocks and a scenario's math.random
    #[arg(long, default_value = "0")]
    seed: u64,

    /// About how many sets of values a search may try [default: 300 for each tunable]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    trials: Option<u32>,
}

pub(crate) fn tune(args: &TuneArgs) -> Result<Status> {
    let mut problems = match &args.like {
        Some(views) => vec![fitting(args, &ViewRow::load(views)?)?],
        None => Problem::of_scenarios(&scenarios(&args.paths)?, args.seed)?,
    };
    narrow(&mut problems, args)?;

    let (progress, mut results) = (progress::interruptible()?, Vec::new());
    for problem in problems.iter().take_while(|_| !progress.is_stopped()) {
        let tuned = progress::showing("trials", &progress, || problem.solve(&progress))?;
        _ = write!(io::stdout(), "{}{tuned}", if results.is_empty() { "" } else { "\n" });
        results.push(tuned);
    }
    let status = match results.iter().all(Tuned::succeeded) {
        _ if progress.is_stopped() => Status::Interrupted,
        true => Status::Passed,
        false => Status::Failed,
    };
    let has_changes = results.iter().any(|tuned| tuned.changed().next().is_some());
    let ending = match (&status, args.write) {
        (Status::Passed, true) if has_changes => {
            let files: Vec<_> =
                Tuned::write(&results)?.iter().map(|it| suite::slashed(it)).collect();
            format!("Wrote {}.\n", files.join(" and "))
        }
        (Status::Passed, false) if has_changes => {
            let obstacle = results.iter().find_map(Tuned::obstacle);
            obstacle.unwrap_or("Add --write to put these in the policy".into()) + ".\n"
        }
        (_, true) => "Nothing was written.\n".into(),
        _ => String::new(),
    };
    _ = write!(io::stdout(), "{ending}");
    Ok(status)
}

fn scenarios(paths: &[PathBuf]) -> Result<Vec<Scenario>> {
    let built_in = |path: &PathBuf| NAMES.iter().find(|name| path.as_os_str() == **name);
    let (names, paths): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|it| built_in(it).is_some());
    let files = if paths.is_empty() { paths } else { suite::find(&paths)? };
    let sources = names.iter().filter_map(built_in).map(|name| Source::BuiltIn(name));
    let sources = sources.chain(files.into_iter().map(Source::File));
    let tests = |source: Source| {
        let all = source.all_tests()?;
        ensure!(
            !all.is_empty(),
            "{source} is a policy, and no *_test.lua beside or below it uses it; give its scenarios"
        );
        Ok(all)
    };
    Ok(sources.map(tests).collect::<Result<Vec<_>>>()?.concat())
}

fn fitting(args: &TuneArgs, views: &[ViewRow]) -> Result<Problem> {
    let [path] = &args.paths[..] else {
        bail!("--like fits one scenario, or one policy with --trace")
    };
    ensure!(!path.is_dir(), "--like needs the scenario's file, or a policy with --trace");
    let is_whole = views.iter().all(|row| row.pane == 0);
    let shape = views[0].width.zip(views[0].height).filter(|_| is_whole).map(|(x, y)| x / y);
    let request = Request {
        source: Source::find(path)?,
        trace: args.trace.clone(),
        scenario: args.scenario.clone(),
        fps: args.fps,
        screen: args.screen,
        seed: args.seed,
        set: Vec::new(),
        set_text: Vec::new(),
    };
    let (playable, mut case) = request.choose(&request.playables()?)?;
    if let (None, Some(shape)) = (args.screen, shape) {
        case.screen.x = (case.screen.y * shape).round().max(1.0);
    }
    Ok(Problem::of_path(playable, case, views)?)
}

fn narrow(problems: &mut [Problem], args: &TuneArgs) -> Result<()> {
    let known: Vec<_> =
        problems.iter().flat_map(Problem::tunables).map(|it| it.name.clone()).collect();
    if let Some(name) = args.only.iter().find(|name| !known.contains(name)) {
        bail!(
            "--only: {}. One that every scenario sets is not searched",
            rig_lua::host::unknown("tunable", name, known.iter().map(String::as_str))
        );
    }
    ensure!(
        !known.is_empty(),
        "there is nothing to tune; write rig.tunable(\"name\", 2) in place of a number"
    );
    for problem in &mut *problems {
        problem.search_only(|tunable| args.only.is_empty() || args.only.contains(&tunable.name));
        args.trials.into_iter().for_each(|trials| problem.set_trials(trials as usize));
        if args.write {
            let refusals = problem.search_only_writable()?;
            let left = |it: &rig_stage::Error| format!("{it}. It is left as it is");
            warnings::show(&refusals.iter().map(left).collect::<Vec<_>>());
        }
    }
    ensure!(problems.iter().any(|it| !it.tunables().is_empty()), "no tunable is left to search");
    Ok(())
}
