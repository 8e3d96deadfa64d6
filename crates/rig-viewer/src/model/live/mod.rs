//! Following a running game. On another thread, the `connection` reads its recording and the
//! `mirror` plays that again. This keeps the last minute of what they send.

mod connection;
mod mirror;

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        mpsc::{Receiver, Sender},
    },
};

use rig_core::{Data, Name};
use rig_formats::Recorder;
use rig_link::{PolicyFile, SECONDS_KEPT, Sliders, Status};
use rig_stage::{
    Metrics,
    tools::{Measurement, Totals},
};

pub(crate) use connection::{Connection, Search};

use super::{FrameHistory, Wake};
use connection::{Command, News};
use mirror::Played;

pub(crate) struct Live {
    pub search: Search,
    pub connection: Connection,
    pub status: Status,
    /// The frames of the last minute.
    pub history: FrameHistory,
    pub metrics: Metrics,
    /// The play that is being looked at again, while the game goes on.
    pub(super) rewound: Option<Arc<Recorder>>,
    recorder: Recorder,
    /// Each frame's time, and its measurement unless it could not be worked out.
    measurements: VecDeque<(f64, Option<Measurement>)>,
    /// The policy that the session has been told to open.
    opened: Option<PolicyFile>,
    sliders: Sliders,
    commands: Sender<Command>,
    news: Receiver<News>,
}

impl Live {
    pub(super) fn start(search: Search, wake: Wake) -> Self {
        let (commands, news) = connection::start(search.clone(), wake);
        Self {
            search,
            connection: Connection::Searching(Vec::new()),
            status: Status::default(),
            history: FrameHistory::default(),
            metrics: Metrics::default(),
            rewound: None,
            recorder: Recorder::last(SECONDS_KEPT).without_tunables(),
            measurements: VecDeque::new(),
            opened: None,
            sliders: Sliders::new(),
            commands,
            news,
        }
    }

    pub(super) fn take_news(&mut self) {
        let mut has_played = false;
        for news in self.news.try_iter().collect::<Vec<_>>() {
            match news {
                News::Connection(connection) => self.connection = connection,
                News::Status(status) => self.status = status,
                News::Played(played) => {
                    self.add(*played);
                    has_played = true;
                }
            }
        }
        if has_played {
            let mut totals = Totals::default();
            self.measurements.iter().filter_map(|it| it.1.as_ref()).for_each(|it| totals.add(it));
            self.metrics = totals.metrics().clone();
        }
    }

    fn add(&mut self, Played { excerpt, history, measurements }: Played) {
        if excerpt.is_oldest() {
            (self.history, self.measurements) = (FrameHistory::default(), VecDeque::new());
        }
        // A rollback in the game takes the place of what it undid.
        let (first, last) = (measurements[0].0, measurements[measurements.len() - 1].0);
        let kept = last - SECONDS_KEPT..first;
        self.measurements.retain(|(time, _)| kept.contains(time));
        self.measurements.extend(measurements);
        self.history.keep_only(kept);
        self.history.append(history);
        self.recorder.append(excerpt);
    }

    /// How many frames of the last minute are left out, since they came out differently here.
    pub(crate) fn missing(&self) -> usize {
        self.measurements.iter().filter(|(_, measurement)| measurement.is_none()).count()
    }

    /// The game's policy, once for each time that it loads another.
    pub(super) fn take_new_policy(&mut self) -> Option<&PolicyFile> {
        let is_new =
            !self.measurements.is_empty() && self.opened.as_ref() != Some(&self.status.policy);
        is_new.then(|| &*self.opened.insert(self.status.policy.clone()))
    }

    pub(super) fn rewind(&mut self) {
        self.rewound = Some(self.recorder.between(self.history.span()[0], f64::INFINITY).into());
    }

    /// What to run the policy on. While the game is shown, a run is only for its tunables and art.
    pub(super) fn recording(&self) -> Arc<Recorder> {
        let latest = || self.recorder.between(f64::INFINITY, f64::INFINITY).into();
        self.rewound.clone().unwrap_or_else(latest)
    }

    pub(super) fn tune(&mut self, sliders: Sliders) {
        if sliders != self.sliders {
            _ = self.commands.send(Command::Tune(sliders.clone()));
            self.sliders = sliders;
        }
    }

    pub(super) fn send(&self, name: Name, data: Data) {
        _ = self.commands.send(Command::Signal(name, data));
    }
}
