//! What can be typed.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Args, Parser, Subcommand, builder::PossibleValuesParser};

use crate::{explore::ExploreArgs, tune::TuneArgs};
use rig_core::Vec2;
use rig_stage::{Fps, PictureKind, built_in::NAMES, parse_screen, tools::parse_tunable};

/// Runs a 2D camera with no game or display.
#[derive(Parser)]
#[command(name = "rig", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a scenario, or a trace under a policy, and print a summary of how the camera did
    Run(RunArgs),
    /// Play every scenario, and report what did not hold
    Test(TestArgs),
    /// Have bots play a policy's level, and report where the camera fails
    Explore(ExploreArgs),
    /// Search a policy's tunables for values that pass its scenarios, or that follow a path
    Tune(TuneArgs),
    /// Load files without running them, and report every bad one
    #[command(after_help = "\
Exit status:
  0  every file is good
  2  the call or a file is unusable")]
    Check {
        /// Policies, scenarios, traces, levels, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Write a starter policy, a scenario and an editor's set-up; nothing is overwritten
    New {
        /// The folder, which is made if need be
        #[arg(value_name = "DIR")]
        folder: PathBuf,

        #[arg(
            long,
            value_name = "NAME",
            help = format!("Copy a camera and its scenarios, from those built in: {}", NAMES.join(", ")),
            value_parser = PossibleValuesParser::new(NAMES),
            hide_possible_values = true,
        )]
        from: Option<String>,
    },
}

#[derive(Args)]
#[command(after_help = "\
`-` as an output is standard output, and the summary then goes to standard error.

Exit status:
  0  the run finished
  1  an expectation failed or a script raised an error; the outputs are still complete
  2  the call or a file is unusable; no output file is touched")]
pub(crate) struct RunArgs {
    #[arg(
        value_name = "FILE|NAME",
        help = format!("A scenario, a policy with --trace, or one built in: {}", NAMES.join(", ")),
    )]
    pub file: PathBuf,

    /// Play these subjects and signals, and take FILE or NAME as a policy
    #[arg(long, value_name = "CSV")]
    pub trace: Option<PathBuf>,

    /// Which of the file's scenarios to play [default: the first]
    #[arg(long, value_name = "NAME", conflicts_with = "trace", allow_hyphen_values = true)]
    pub scenario: Option<String>,

    /// The same, by its place in the file, from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["trace", "scenario"])]
    pub nth: Option<NonZeroUsize>,

    /// Frames a second, `uneven`, or `trace` for a recording's own [default: the scenario's, a recording's own, or 60]
    #[arg(long, allow_negative_numbers = true)]
    pub fps: Option<Fps>,

    /// The screen's size in pixels [default: the scenario's, or 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_screen)]
    pub screen: Option<Vec2>,

    /// Seed uneven frames, flocks and a scenario's math.random
    #[arg(long, default_value = "0")]
    pub seed: u64,

    /// Give one of the policy's tunables a value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tunable)]
    pub set: Vec<(String, String)>,

    /// Write each frame's view: t,x,y,width,height,rotation,shot,pane
    #[arg(long, value_name = "CSV")]
    pub out: Option<PathBuf>,

    /// Write each event: t,event,name,subject
    #[arg(long, value_name = "CSV")]
    pub events: Option<PathBuf>,

    /// Draw the run: an animated GIF, or a PNG sheet of frames over plots
    #[arg(long, value_name = "PNG|GIF", value_parser = picture)]
    pub picture: Option<(PathBuf, PictureKind)>,

    /// Have the picture show what the player sees, and not the world around the view
    #[arg(long, requires = "picture")]
    pub player_view: bool,

    /// Run again whenever a file that the run read is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
#[command(after_help = "\
Exit status:
  0  every scenario passed
  1  an expectation failed, or a script raised an error while running
  2  the call or a file is unusable, or there is no scenario")]
pub(crate) struct TestArgs {
    /// Scenario files, or folders to search for *_test.lua
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Only the scenarios whose name or file has this text in it
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,

    /// List the scenarios, and play none
    #[arg(long, conflicts_with_all = ["update", "junit", "json"])]
    pub list: bool,

    /// Seed uneven frames, flocks and a scenario's math.random
    #[arg(long, default_value = "0")]
    pub seed: u64,

    /// Save each path that a scenario `matches` afresh
    #[arg(long, conflicts_with = "watch")]
    pub update: bool,

    /// Write the results as JUnit XML
    #[arg(long, value_name = "XML")]
    pub junit: Option<PathBuf>,

    /// Write the results and the metrics as JSON
    #[arg(long, value_name = "JSON")]
    pub json: Option<PathBuf>,

    /// Test again whenever a file that the scenarios read is saved
    #[arg(long)]
    pub watch: bool,
}

fn picture(text: &str) -> Result<(PathBuf, PictureKind), &'static str> {
    let kind =
        PictureKind::of_path(text).ok_or("expected a file whose name ends in .png or .gif")?;
    Ok((text.into(), kind))
}
