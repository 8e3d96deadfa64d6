//! A session on a running game: showing it, and rewinding it.

use rig_stage::{
    Outcome,
    tools::{Request, Source},
};

use super::Session;
use crate::model::{Live, Playhead, Run, Search, Wake};

impl Session {
    /// The request's source is the game's to give.
    pub(crate) fn attach(search: Search, request: Request, wake: Wake) -> Self {
        Self { live: Some(Live::start(search, wake.clone())), ..Self::idle(request, wake) }
    }

    /// Attaches to another game, and keeps nothing of this one.
    pub(crate) fn reattach(&mut self, search: Search) {
        let request = Request { set: Vec::new(), ..self.request.clone() };
        *self = Self::attach(search, request, self.wake.clone());
    }

    /// The game, while it is shown as it plays.
    pub(crate) fn watched(&self) -> Option<&Live> {
        self.live.as_ref().filter(|live| live.rewound.is_none())
    }

    pub(crate) fn is_rewound(&self) -> bool {
        self.live.is_some() && self.watched().is_none()
    }

    pub(super) fn follow_game(&mut self) {
        let Some(live) = &mut self.live else { return };
        live.take_news();
        live.tune(self.tuning.values().into_iter().collect());
        if live.rewound.is_some() {
            return;
        }
        if let Some(file) = live.take_new_policy() {
            self.request.source = Source::Game(file.path.clone(), file.into());
            self.change();
        } else if !self.playhead.is_playing && live.history.span()[1] >= self.playhead.time {
            self.rewind();
        }
    }

    /// Stops at the latest frame. What really happened is then the run, and the first change makes it
    /// the ghost.
    pub(crate) fn rewind(&mut self) {
        let is_ready = self.watched().is_some() && self.progress().is_none();
        let Some(live) = self.live.as_mut().filter(|_| is_ready) else { return };
        let Some(run) = self.run.take() else { return };
        live.rewind();
        let mut outcome = Outcome::default();
        outcome.metrics = live.metrics.clone();
        if self.playhead.is_playing {
            self.playhead.seek(live.history.span()[1]);
        }
        self.run = Some(Run { history: live.history.clone(), outcome, ..run });
        self.versions.newest += 1;
    }

    pub(crate) fn go_live(&mut self) {
        self.playhead = Playhead::default();
        if self.live.as_mut().and_then(|live| live.rewound.take()).is_some() {
            self.ghost = None;
            self.change();
        }
    }
}
