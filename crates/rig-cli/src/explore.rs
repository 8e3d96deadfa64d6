//! `rig explore`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use rig_bodies::Kind;
use rig_explore::{Explorer, Report};
use rig_formats::Trace;
use rig_stage::{
    Allowance,
    built_in::NAMES,
    files::draft,
    suite::{own_folder, slashed},
    tools::{Request, Source, parse_tunable},
};

use crate::{Status, progress, warnings};

#[derive(Args)]
#[command(after_help = "\
Exit status:
  0    no fault was found
  1    a fault was found
  2    the call or a file is unusable
  130  Ctrl-C stopped it, and no fault had been found")]
pub(crate) struct ExploreArgs {
    #[arg(
        value_name = "POLICY",
        help = format!("A policy, a file of scenarios, or a camera built in: {}", NAMES.join(", ")),
    )]
    policy: PathBuf,

    /// How the bots move: platformer, topdown or racer [default: as the scenarios' players do]
    #[arg(long)]
    body: Option<Kind>,

    /// How many bots play at once [default: as in the scenarios, up to 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    players: Option<u8>,

    /// Seed the plays
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,

    /// Write each fault into this folder, as a trace and a scenario that fails
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Take the body's speeds from this real play
    #[arg(long, value_name = "TRACE")]
    like: Option<PathBuf>,

    /// A fault that is meant, such as `lost` or "lost in pit"; may be repeated
    #[arg(long, value_name = "FAULT")]
    allow: Vec<Allowance>,

    /// How many plays [default: 1000, or 20 for each border between zones if that is more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    plays: Option<u32>,

    /// Only as this scenario's `explore` says
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    scenario: Option<String>,

    /// Give one of the policy's tunables a value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tunable)]
    set: Vec<(String, String)>,
}

pub(crate) fn explore(args: &ExploreArgs) -> Result<Status> {
    let (source, progress) = (Source::find(&args.policy)?, progress::interruptible()?);
    let mut has_faults = false;
    for (number, explorer) in
        (1..).zip(explorers(args, &source)?).take_while(|_| !progress.is_stopped())
    {
        let report = progress::showing("plays", &progress, || explorer.explore(&progress))?;
        has_faults |= !report.faults.is_empty();
        let mut out = io::stdout().lock();
        _ = write!(out, "{}{report}", if number > 1 { "\n" } else { "" });
        for file in
            args.save.iter().map(|folder| report.save(folder)).next().transpose()?.iter().flatten()
        {
            _ = writeln!(out, "saved {}", slashed(file));
        }
        // The report is worth having even if there is nowhere to put a picture.
        match draw(&report, &source, number) {
            Ok(file) => _ = writeln!(out, "map: {}", slashed(&file)),
            Err(cause) => warnings::show([&format!("the map cannot be written: {cause:#}")]),
        }
    }
    Ok(match (has_faults, progress.is_stopped()) {
        (true, _) => Status::Failed,
        (false, true) => Status::Interrupted,
        (false, false) => Status::Passed,
    })
}

fn explorers(args: &ExploreArgs, source: &Source) -> Result<Vec<Explorer>> {
    let mut all = Explorer::all_of(source)?;
    if let Some(name) = &args.scenario {
        let known: Vec<_> =
            all.iter().filter_map(Explorer::scenario).map(|it| format!("{it:?}")).collect();
        all.retain(|explorer| explorer.scenario() == Some(name));
        if all.is_empty() {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            bail!("--scenario {name:?}: the scenarios with an `explore` key are {known}");
        }
    }
    let like = args.like.as_ref().map(Trace::load).transpose()?;
    for explorer in &mut all {
        let (settings, case) = (&mut explorer.settings, &mut explorer.case);
        settings.body = args.body.or(settings.body);
        settings.players = args.players.map(usize::from).or(settings.players);
        settings.allow.extend_from_slice(&args.allow);
        (case.seed, case.set, case.set_text) =
            (args.seed, Request::numbers(&args.set), args.set.clone());
        (explorer.like, explorer.plays) = (like.clone(), args.plays.map(|it| it as usize));
    }
    Ok(all)
}

fn draw(report: &Report, source: &Source, number: usize) -> Result<PathBuf> {
    let file = PathBuf::from(source.to_string());
    let stem = file.file_stem().unwrap_or_default().display();
    let name = if number > 1 { format!("{stem}_{number}.png") } else { format!("{stem}.png") };
    let folder = own_folder(file.parent().unwrap_or(Path::new("")), "explore")?;
    let path = folder.join(name);
    draft(&report.map()[..], &path)?.persist(&path).with_context(|| path.display().to_string())?;
    Ok(path)
}
