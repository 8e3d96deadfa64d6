//! What can be typed.

use std::path::PathBuf;

use clap::Parser;
use rig_core::Vec2;
use rig_lua::{Error, host};
use rig_stage::{
    Fps,
    built_in::NAMES,
    parse_screen,
    tools::{Request, Source, parse_tunable},
};

/// Shows a 2D camera at work, and runs it again on each save.
#[derive(Parser)]
#[command(name = "rig-viewer", version)]
pub(crate) struct Args {
    #[arg(
        value_name = "FILE|NAME",
        default_value = "race",
        help = format!("A scenario, a policy with --trace, or one built in: {}", NAMES.join(", ")),
    )]
    file: PathBuf,

    /// Show a running game that has opened the live link; with several, its name or process picks one
    #[arg(long, value_name = "GAME", conflicts_with_all = ["file", "trace", "scenario", "fps", "screen", "seed"])]
    pub attach: Option<Option<String>>,

    /// Play this trace, and take FILE or NAME as a policy
    #[arg(long, value_name = "CSV")]
    trace: Option<PathBuf>,

    /// The scenario to begin with [default: the file's first]
    #[arg(long, value_name = "NAME", conflicts_with = "trace")]
    scenario: Option<String>,

    /// The frame rate to begin with: a number, `uneven` or `trace` [default: the scenario's, or 60]
    #[arg(long, allow_negative_numbers = true)]
    fps: Option<Fps>,

    /// The game's screen to begin with, in pixels [default: the scenario's, or 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_screen)]
    screen: Option<Vec2>,

    /// Seed uneven frames, flocks and a scenario's math.random
    #[arg(long, default_value = "0")]
    seed: u64,

    /// Begin with a tunable's slider at this value, or with this text; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tunable)]
    set: Vec<(String, String)>,

    /// Begin paused at this time
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub at: Option<f64>,

    /// Save a picture of the window and exit; with --set, the file's own numbers are the ghost
    #[arg(long, value_name = "PNG", value_parser = png)]
    pub screenshot: Option<PathBuf>,
}

impl Args {
    /// Refuses a call that no save could mend. A mistake on a script's line is left for the window.
    pub(crate) fn request(&self) -> Result<Request, Error> {
        let Self { trace, scenario, fps, screen, seed, set, .. } = self;
        let mut request = Request {
            source: Source::find(&self.file)?,
            trace: trace.clone(),
            scenario: scenario.clone(),
            fps: *fps,
            screen: *screen,
            seed: *seed,
            set: Request::numbers(set),
            set_text: Vec::new(),
        };
        if self.attach.is_some() {
            let text = set.iter().find(|(name, _)| request.set.iter().all(|it| it.0 != *name));
            return text.map_or(Ok(request), |(name, _)| {
                Err(host::error(format_args!("--set {name}: a running game takes only numbers")))
            });
        }
        // A numeral is a slider's value, unless its tunable is text.
        let texts = text_tunables(&request).unwrap_or_default();
        request.set.retain(|(name, _)| !texts.contains(name));
        let is_text = |(name, _): &&(String, String)| request.set.iter().all(|it| it.0 != *name);
        request.set_text = set.iter().filter(is_text).cloned().collect();
        let loaded = request.playables().and_then(|shows| {
            let (playable, case) = request.choose(&shows)?;
            let mut untuned = case.clone();
            untuned.set.clear();
            playable.policy(&untuned).map(|_| (playable, case))
        });
        match loaded {
            Ok((playable, case)) => playable.policy(&case).map(|_| request),
            Err(error) if error.line().is_some() && self.screenshot.is_none() => Ok(request),
            Err(error) => Err(error),
        }
    }
}

fn text_tunables(request: &Request) -> Result<Vec<String>, Error> {
    let (playable, mut case) = request.choose(&request.playables()?)?;
    case.set.clear();
    Ok(playable.policy(&case)?.text_tunables().iter().map(|it| it.name.clone()).collect())
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or("expected a finite number")
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = text.to_lowercase().ends_with(".png");
    is_png.then(|| text.into()).ok_or("expected a file whose name ends in .png")
}
