//! What `rig run` plays: a scenario, or a trace under a policy.

use std::{iter, path::PathBuf};

use anyhow::{Context, Result};
use rig_stage::{
    Case, Failure, Frame, Metrics, Picture, PictureKind,
    tools::{PlayResult, Playable, Playing, Request, Source},
};

use crate::args::RunArgs;

/// The files that were read, each with what messages call it.
pub(super) type Inputs = Vec<(&'static str, PathBuf)>;

pub(super) struct Show {
    show: Playable,
    case: Case,
    playing: Playing,
    picture: Option<PictureKind>,
}

pub(super) struct Ending {
    /// The summary's first lines.
    pub title: String,
    pub metrics: Metrics,
    pub failures: Vec<Failure>,
    pub warnings: Vec<String>,
    pub picture: Option<Picture>,
    pub inputs: Inputs,
}

impl Show {
    pub(super) fn open(args: &RunArgs) -> Result<Self> {
        let mut request = Request {
            source: Source::find(&args.file)?,
            trace: args.trace.clone(),
            scenario: args.scenario.clone(),
            fps: args.fps,
            screen: args.screen,
            seed: args.seed,
            set: Request::numbers(&args.set),
            set_text: args.set.clone(),
        };
        let shows = request.playables()?;
        if let Some(nth) = args.nth {
            let beyond = || format!("--nth {nth}: the last scenario is number {}", shows.len());
            request.scenario = Some(shows.get(nth.get() - 1).with_context(beyond)?.name());
        }
        let (show, case) = request.choose(&shows)?;
        let picture = args.picture.as_ref().map(|(_, kind)| *kind);
        Ok(Self { playing: show.start(&case)?, show, case, picture })
    }

    pub(super) fn inputs(&self) -> Inputs {
        inputs(&self.show, self.playing.files())
    }

    pub(super) fn play(self, mut sink: impl FnMut(&Frame) -> Result<()>) -> Result<Ending> {
        let Self { show, case, playing, picture: kind } = self;
        let name = format!("{} ({case})", show.name());
        let mut picture = match &show {
            Playable::Trace { trace, .. } => {
                kind.map(|kind| Picture::new(kind, name.clone(), trace.end() - trace.start()))
            }
            Playable::Scenario(_) => None,
        };
        picture.iter_mut().for_each(|picture| picture.set_backdrop(playing.backdrop()));
        let PlayResult { mut outcome, mut files, .. } = playing.play(|frame, _| {
            picture.iter_mut().for_each(|picture| picture.add_frame(frame.time(), frame.rig()));
            sink(frame)
        })?;
        let mut title = String::new();
        if let Playable::Scenario(scenario) = &show {
            title = format!("{:22}{name}\n", "scenario");
            picture = kind.map(|kind| scenario.picture(&case, &outcome, kind)).transpose()?;
        }
        if let Some(backdrop) = picture.as_ref().map(Picture::backdrop) {
            outcome.warnings.extend_from_slice(backdrop.notes());
            files.extend_from_slice(backdrop.files());
        }
        if let Some(verdict) = outcome.replay {
            title += &format!("{:22}{verdict}\n", "replay");
        }
        Ok(Ending {
            title,
            picture,
            metrics: outcome.metrics,
            failures: outcome.failures,
            warnings: outcome.warnings,
            inputs: inputs(&show, files),
        })
    }
}

fn inputs(show: &Playable, files: Vec<PathBuf>) -> Inputs {
    let (first, rest) = match show {
        Playable::Scenario(_) => (&[][..], "one that the scenario reads"),
        Playable::Trace { .. } => (&["the trace", "the policy"][..], "one that the policy reads"),
    };
    first.iter().copied().chain(iter::repeat(rest)).zip(files).collect()
}
