//! Sightings with one cause, and the few seconds that show it.

use std::collections::BTreeSet;

use rig_core::{Name, Vec2};
use rig_formats::Recorder;
use rig_lua::{Policy, host};
use rig_stage::{FaultKind, Fps};

use crate::{
    Result,
    game::Game,
    play::Play,
    watch::{Sighting, watch},
};

/// The seconds before a fault that are tried in turn, and those that are kept after it.
const RUN_UPS: [f64; 4] = [1.5, 3.0, 4.5, 7.0];
const AFTER: f64 = 1.0;

/// A cut-down play must be at least this share as rough as the whole was.
const AS_ROUGH: f64 = 0.95;

/// A fault, or a rough moment, wherever it was seen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// There is none for a moment that is only rough.
    pub kind: Option<FaultKind>,
    /// What happens, in words.
    pub message: String,
    /// Why.
    pub cause: Name,
    /// What set the view just then.
    pub camera: String,
    /// Where the player was, or else the view.
    pub position: Vec2,
    /// The shot there.
    pub shot: Name,
    /// The zone that selected it.
    pub zone: Option<Name>,
    /// What the bots were doing.
    pub manoeuvre: &'static str,
    /// The screen that they played on.
    pub screen: Vec2,
    /// And the frame rate.
    pub fps: Fps,
    /// The signals that they sent, of those that it takes.
    pub signals: Vec<Name>,
    /// The play, cut down to what shows it.
    pub recording: Recorder,
    /// When in that it happens.
    pub time: f64,
    /// How long that is.
    pub seconds: f64,
    /// Where it was seen, once for each play.
    pub places: Vec<Vec2>,
    /// The zones of those.
    pub zones: BTreeSet<Name>,
    /// Those of its signals whose data no scenario shows.
    pub(crate) guessed: Vec<Name>,
}

impl Finding {
    /// `sighting` is in `play`, and is one of `all`.
    pub(crate) fn new(
        (play, sighting): (Play, Sighting),
        all: &[&Sighting],
        game: &Game,
        load: &dyn Fn() -> Result<Policy>,
    ) -> Result<Self> {
        let (play, sighting) = cut_down(play, sighting, game, load)?;
        let (mut recording, mut fault) = (Recorder::new().without_tunables(), Ok(()));
        watch(&play, game, &mut load()?, |frame| {
            fault = fault.clone().and(recording.record(frame.rig()))
        });
        fault.map_err(host::error)?;
        let Sighting { cause, time, position, shot, zone, message, camera, .. } = sighting;
        let signals: Vec<_> =
            play.frames.iter().flat_map(|it| &it.signals).map(|it| it.0.clone()).collect();
        let guessed = game.signals.iter().filter(|it| it.is_guessed && signals.contains(&it.name));
        Ok(Self {
            guessed: guessed.map(|it| it.name.clone()).collect(),
            kind: cause.kind,
            message,
            cause: cause.why,
            camera,
            position,
            shot,
            zone,
            manoeuvre: play.what,
            screen: play.screen,
            fps: play.fps,
            signals,
            recording,
            time,
            seconds: play.seconds(),
            places: all.iter().map(|it| it.position).collect(),
            zones: all.iter().filter_map(|it| it.zone.clone()).collect(),
        })
    }
}

/// Takes away the end, the start, each signal and each other subject, wherever it still happens.
fn cut_down(
    play: Play,
    sighting: Sighting,
    game: &Game,
    load: &dyn Fn() -> Result<Policy>,
) -> Result<(Play, Sighting)> {
    let (cause, least) = (sighting.cause.clone(), AS_ROUGH * sighting.size);
    let mut best = (play, sighting);
    let try_with = |best: &mut (Play, Sighting), change: &dyn Fn(&mut Play, f64)| {
        let mut play = best.0.clone();
        change(&mut play, best.1.time);
        let seen = watch(&play, game, &mut load()?, |_| {});
        let rough = seen.roughest.filter(|it| it.size >= least);
        let again = seen.faults.into_iter().chain(rough).find(|it| it.cause == cause);
        Ok(again.map(|sighting| *best = (play, sighting)).is_some())
    };
    let drop_end = |play: &mut Play, time| play.frames.truncate(play.frame_at(time + AFTER) + 1);
    try_with(&mut best, &drop_end)?;
    for run_up in RUN_UPS {
        let drop_start =
            |play: &mut Play, time| *play = play.starting_at(play.frame_at(time - run_up));
        if try_with(&mut best, &drop_start)? {
            break;
        }
    }
    let frames = best.0.frames.iter().enumerate();
    let signals = frames.flat_map(|(at, frame)| (0..frame.signals.len()).map(move |one| (at, one)));
    for (frame, one) in signals.collect::<Vec<_>>().into_iter().rev() {
        try_with(&mut best, &|play, _| _ = play.frames[frame].signals.remove(one))?;
    }
    let subjects = best.0.frames.iter().flat_map(|frame| &frame.subjects).map(|it| it.id);
    for id in subjects.filter(|id| *id != game.players[0].id).collect::<BTreeSet<_>>() {
        try_with(&mut best, &|play, _| {
            play.frames.iter_mut().for_each(|frame| frame.subjects.retain(|it| it.id != id));
        })?;
    }
    try_with(&mut best, &drop_end)?;
    Ok(best)
}
