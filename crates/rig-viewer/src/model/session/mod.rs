//! Everything that is open in the window.

mod attached;
mod recordings;
mod searches;
mod signals;
mod tunables;

use rig_core::Vec2;
use rig_stage::{Backdrop, Fps, Metrics, tools::Request};

use super::{
    FrameHistory, Live, Moment, Play, Playhead, Run, Wake,
    rerunner::{News, Order, Report, Rerunner},
    saves::Saves,
    tuning::Tuning,
};

pub(crate) struct Session {
    pub request: Request,
    /// The last good run.
    pub run: Option<Run>,
    /// The one before the last change.
    pub ghost: Option<Run>,
    /// Why there is no newer run.
    pub error: Option<String>,
    /// Why saves go unnoticed.
    pub deafness: Option<String>,
    /// Why values from the command line were not used. A game's policy is not known until it is attached.
    pub unknown_flags: Vec<String>,
    pub playhead: Playhead,
    pub searches: searches::Searches,
    /// The running game that it is attached to.
    pub live: Option<Live>,
    /// It waits here while the run is shown instead, so that it can still be saved.
    play: Option<Play>,
    is_in_play: bool,
    /// A moment of a run that is still being played, and the time that it was asked for.
    glimpse: Option<(f64, Box<Moment>)>,
    tuning: Tuning,
    versions: Versions,
    rerunner: Rerunner,
    saves: Option<Saves>,
    wake: Wake,
}

/// A save or a switch makes a new version. So does the first move of a slider after one, and no
/// later move, which leaves the ghost where the tuning began.
#[derive(Default)]
struct Versions {
    newest: u64,
    /// The version of `run`.
    shown: u64,
    /// The first version of what is now open. Earlier ones are no ghosts of it.
    opened: u64,
    is_tuning: bool,
    /// The next save is the viewer's own, and changes nothing that is shown.
    awaits_own_save: bool,
}

impl Session {
    pub(crate) fn new(request: Request, wake: Wake) -> Self {
        let session = Self::idle(request, wake);
        session.rerun();
        session
    }

    fn idle(request: Request, wake: Wake) -> Self {
        let mut session = Self {
            tuning: Tuning::from_flags(&request.set),
            request,
            run: None,
            ghost: None,
            error: None,
            deafness: None,
            unknown_flags: Vec::new(),
            playhead: Playhead::default(),
            searches: Default::default(),
            live: None,
            play: None,
            is_in_play: false,
            glimpse: None,
            versions: Versions::default(),
            rerunner: Rerunner::start(wake.clone()),
            saves: None,
            wake,
        };
        let saves = Saves::start(session.wake.clone());
        session.saves = saves.map_err(|error| session.deafness = Some(error.to_string())).ok();
        session
    }

    /// Opens something else, and keeps nothing of this.
    pub(crate) fn open(&mut self, request: Request) {
        *self = Self::new(request, self.wake.clone());
    }

    /// Shows another of the file's scenarios, with the same tuning.
    pub(crate) fn choose(&mut self, scenario: String) {
        self.request.scenario = Some(scenario);
        (self.playhead, self.play, self.is_in_play) = (Playhead::default(), None, false);
        self.change();
        self.versions.opened = self.versions.newest;
    }

    /// Where there is no value, it is the scenario's own.
    pub(crate) fn switch(&mut self, fps: Option<Fps>, screen: Option<Vec2>) {
        (self.request.fps, self.request.screen) = (fps, screen);
        self.change();
    }

    fn change(&mut self) {
        self.versions.newest += 1;
        self.versions.is_tuning = false;
        self.rerun();
    }

    fn rerun(&self) {
        self.rerunner.ask(self.order());
    }

    fn order(&self) -> Order {
        let (mut request, finding) = (self.request.clone(), self.searches.finding.as_ref());
        let mut recording = self.live.as_ref().map(Live::recording);
        if let Some(finding) = finding {
            (request.source, recording) = (finding.source.clone(), Some(finding.recording.clone()));
            (request.fps, request.screen) = (None, None);
        }
        let backdrop = finding.and_then(|finding| finding.backdrop.clone());
        let (tuning, version) = (self.tuning.clone(), self.versions.newest);
        Order { request, recording, backdrop, tuning, version, at: self.paused_at() }
    }

    fn paused_at(&self) -> Option<f64> {
        let moment = self.run.as_ref()?.history.at(self.playhead.time)?;
        (!self.playhead.is_playing).then(|| moment.time())
    }

    /// Takes in saves and finished runs, and lets `dt` seconds pass.
    pub(crate) fn tick(&mut self, dt: f64) {
        match self.saves.as_ref().map(Saves::take) {
            Some(true) if std::mem::take(&mut self.versions.awaits_own_save) => self.rerun(),
            Some(true) => self.change(),
            _ => {}
        }
        while let Some(news) = self.rerunner.take() {
            self.glimpse = None;
            match news {
                News::Glimpse(..) if self.watched().is_some() => {}
                News::Glimpse(time, moment) => self.glimpse = Some((time, moment)),
                News::Report(report) => self.accept(*report),
            }
        }
        self.follow_game();
        self.follow_searches();
        let is_watching = self.watched().is_some();
        match (&mut self.play, &self.run) {
            _ if is_watching => {}
            (Some(play), _) if self.is_in_play => play.advance(dt * self.playhead.speed),
            (_, Some(run)) => self.playhead.advance(dt, &run.history),
            _ => {}
        }
    }

    fn accept(&mut self, Report { version, run, files }: Report) {
        if let Some(saves) = &mut self.saves {
            saves.watch(files);
        }
        let run = match run {
            _ if version < self.versions.opened => return,
            Err(error) => return self.error = Some(error.report()),
            Ok(run) => run,
        };
        self.unknown_flags.extend(self.tuning.unknown(&run.tunables));
        self.tuning.follow(&run.tunables);
        self.error =
            self.play.as_mut().and_then(|play| play.follow(&run).err()).map(|it| it.report());
        let previous = self.run.replace(run);
        match std::mem::replace(&mut self.versions.shown, version) {
            _ if self.is_rewound() => self.ghost = self.ghost.take().or(previous),
            shown if shown < self.versions.opened || self.live.is_some() => self.ghost = None,
            shown if shown != version => self.ghost = previous,
            _ => {}
        }
    }

    /// How many frames of a newer run have been played, if one is coming.
    pub(crate) fn progress(&self) -> Option<u64> {
        self.rerunner.progress()
    }

    /// Goes into play mode or out of it. Play begins with the subjects of the present moment.
    pub(crate) fn set_in_play(&mut self, is_in_play: bool) {
        if let (true, None, Some(run)) = (is_in_play, &self.play, &self.run) {
            match Play::start(run, self.playhead.time) {
                Ok(play) => self.play = Some(play),
                Err(error) => self.error = Some(error.report()),
            }
        }
        self.is_in_play = is_in_play;
    }

    pub(crate) fn restart_play(&mut self) {
        self.play = None;
        self.set_in_play(true);
    }

    /// There is none outside play mode.
    pub(crate) fn play(&self) -> Option<&Play> {
        self.play.as_ref().filter(|_| self.is_in_play)
    }

    pub(crate) fn play_mut(&mut self) -> Option<&mut Play> {
        self.play.as_mut().filter(|_| self.is_in_play)
    }

    /// The length of a played run with unsaved moves or signals, even while it is not shown.
    pub(crate) fn unsaved_play(&self) -> Option<f64> {
        Some(self.play.as_ref().filter(|play| play.is_unsaved)?.moment()?.time())
    }

    /// The frames that are shown.
    pub(crate) fn history(&self) -> Option<&FrameHistory> {
        let recording =
            self.play().map(|play| &play.history).or(self.watched().map(|it| &it.history));
        recording.or(self.run.as_ref().map(|run| &run.history))
    }

    pub(crate) fn metrics(&self) -> Option<&Metrics> {
        let recording = self.play().map(Play::metrics).or(self.watched().map(|it| &it.metrics));
        recording.or(self.run.as_ref().map(|run| &run.outcome.metrics))
    }

    /// The run, unless play mode or a running game is shown instead.
    pub(crate) fn shown_run(&self) -> Option<&Run> {
        self.run.as_ref().filter(|_| self.play().is_none() && self.watched().is_none())
    }

    pub(crate) fn moment(&self) -> Option<&Moment> {
        match (self.play(), &self.glimpse) {
            (Some(play), _) => play.moment(),
            _ if self.watched().is_some() => self.history()?.moments.last(),
            (_, Some((time, moment))) if self.paused_at() == Some(*time) => Some(moment),
            _ => self.history()?.at(self.playhead.time),
        }
    }

    /// There is none if it has nothing to draw.
    pub(crate) fn backdrop(&self) -> Option<&Backdrop> {
        Some(&*self.run.as_ref()?.backdrop).filter(|backdrop| !backdrop.is_empty())
    }

    /// A ghost has other subjects than play mode has, so there it is not shown.
    pub(crate) fn shown_ghost(&self) -> Option<&Run> {
        self.ghost.as_ref().filter(|_| self.play().is_none())
    }

    /// Whether the viewer's own time is passing.
    pub(crate) fn is_moving(&self) -> bool {
        let is_replaying = self.playhead.is_playing && self.shown_run().is_some();
        self.play().map_or(is_replaying, |play| !play.is_paused)
    }

    pub(crate) fn toggle_pause(&mut self) {
        if let Some(play) = self.play_mut() {
            play.is_paused = !play.is_paused;
        } else if self.watched().is_some() {
            self.rewind();
        } else if let Some(run) = &self.run {
            self.playhead.toggle(&run.history);
        }
    }
}
