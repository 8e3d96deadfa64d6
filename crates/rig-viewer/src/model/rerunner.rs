//! Playing runs on another thread, so that the window never waits.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use rig_formats::Recorder;
use rig_lua::{Error, LevelFile, host};
use rig_stage::{
    Backdrop,
    tools::{Playable, Playing, Request, Source},
};

use super::{FrameHistory, Moment, Run, Wake, tuning::Tuning};

/// How long a run that a newer order has overtaken may go on for, once it has given a glimpse and
/// until then. If none could, nothing would be shown while a slider moves.
const PATIENCE: Duration = Duration::from_millis(150);
const PATIENCE_UNSEEN: Duration = Duration::from_secs(2);

pub(super) struct Order {
    pub request: Request,
    /// A running game's play, in place of the request's trace.
    pub recording: Option<Arc<Recorder>>,
    /// The art to show that on, in place of its policy's own.
    pub backdrop: Option<Arc<Backdrop>>,
    pub tuning: Tuning,
    /// Orders of one version differ only in their tuning.
    pub version: u64,
    /// The time at which the window is paused.
    pub at: Option<f64>,
}

pub(super) enum News {
    /// The moment that an order is [`at`](Order::at), ahead of the rest of its run.
    Glimpse(f64, Box<Moment>),
    Report(Box<Report>),
}

pub(super) struct Report {
    pub version: u64,
    pub run: Result<Run, Error>,
    /// Those that were read or looked for.
    pub files: Vec<PathBuf>,
}

pub(super) struct Rerunner {
    orders: Sender<(u64, Order)>,
    news: Receiver<(u64, News)>,
    progress: Arc<Progress>,
    answered: u64,
}

#[derive(Default)]
struct Progress {
    /// How many orders there have been.
    asked: AtomicU64,
    /// How many frames of the present one have been played.
    frames: AtomicU64,
}

impl Rerunner {
    pub(super) fn start(wake: Wake) -> Self {
        let ((orders, waiting), (sender, news)) =
            (mpsc::channel::<(u64, Order)>(), mpsc::channel());
        let progress = Arc::<Progress>::default();
        let mut worker = Worker {
            progress: progress.clone(),
            playables: None,
            backdrop: None,
            files: Vec::new(),
        };
        thread::spawn(move || {
            while let Ok(oldest) = waiting.recv() {
                let (number, order) = waiting.try_iter().last().unwrap_or(oldest);
                worker.answer(number, order, &|news| {
                    _ = sender.send((number, news));
                    wake();
                });
            }
        });
        Self { orders, news, progress, answered: 0 }
    }

    pub(super) fn ask(&self, order: Order) {
        _ = self.orders.send((self.progress.asked.fetch_add(1, Relaxed) + 1, order));
    }

    pub(super) fn take(&mut self) -> Option<News> {
        let (number, news) = self.news.try_recv().ok()?;
        if matches!(news, News::Report(_)) {
            self.answered = number;
        }
        Some(news)
    }

    /// How many frames have been played, unless the newest order has been answered.
    pub(super) fn progress(&self) -> Option<u64> {
        let Progress { asked, frames } = &*self.progress;
        (self.answered < asked.load(Relaxed)).then(|| frames.load(Relaxed))
    }
}

impl Drop for Rerunner {
    /// Overtakes whatever is being played.
    fn drop(&mut self) {
        self.progress.asked.fetch_add(1, Relaxed);
    }
}

struct Worker {
    progress: Arc<Progress>,
    /// Those of one version, so that a slider does not have a long trace read again.
    playables: Option<(u64, Vec<Playable>)>,
    /// The same for the art, unless a slider has the policy read other levels.
    backdrop: Option<(u64, Vec<LevelFile>, Arc<Backdrop>)>,
    files: Vec<PathBuf>,
}

impl Worker {
    fn answer(&mut self, number: u64, order: Order, tell: &dyn Fn(News)) {
        let Order { request, version, .. } = &order;
        self.files.extend(request.trace.clone());
        if let Source::File(file) | Source::Game(file, _) = &request.source {
            self.files.push(file.clone());
        }
        let (version, Some(run)) = (*version, self.run(number, order, tell).transpose()) else {
            return;
        };
        if let Err(error) = &run {
            self.files.extend_from_slice(error.files());
            self.files.extend(Some(PathBuf::from(error.file())).filter(|file| file.is_file()));
        }
        // A game's play is in no file.
        self.files.retain(|file| file != "");
        tell(News::Report(Report { version, run, files: std::mem::take(&mut self.files) }.into()));
    }

    /// There is none if it was overtaken.
    fn run(
        &mut self,
        number: u64,
        order: Order,
        tell: &dyn Fn(News),
    ) -> Result<Option<Run>, Error> {
        let Order { mut request, recording, backdrop, mut tuning, version, mut at } = order;
        self.progress.frames.store(0, Relaxed);
        let playables = match (self.playables.take(), recording) {
            (Some((known, playables)), _) if known == version => playables,
            (_, Some(recording)) => {
                let trace = recording.to_trace().map_err(host::error)?;
                vec![Playable::Trace {
                    policy: request.source.clone(),
                    file: PathBuf::new(),
                    trace,
                }]
            }
            _ => request.playables()?,
        };
        let (_, playables) = self.playables.insert((version, playables));
        let choices: Vec<_> = playables.iter().map(Playable::name).collect();
        // The save may have renamed it.
        request.scenario.take_if(|name| !choices.contains(name));
        let (playable, mut case) = request.choose(playables)?;

        case.set.clear();
        let untuned = playable.policy(&case)?;
        self.files.extend(untuned.files());
        tuning.follow(untuned.tunables());
        case.set = tuning.values();

        let playing = playable.start(&case)?;
        self.files.extend(playing.files());
        let backdrop = backdrop.unwrap_or_else(|| self.backdrop(version, &playing));
        let policy = playing.policy();
        let (tunables, signals, texts) =
            (policy.tunables().into(), policy.signals(), policy.texts());
        let (mut history, started, mut patience) =
            (FrameHistory::default(), Instant::now(), PATIENCE_UNSEEN);
        let ending = playing.play(|frame, scenery| {
            history.add(frame, scenery);
            self.progress.frames.fetch_add(1, Relaxed);
            if let Some(time) = at.take_if(|time| frame.time() >= *time) {
                tell(News::Glimpse(time, Moment::of(frame, scenery).into()));
                patience = PATIENCE;
            }
            let is_overtaken = self.progress.asked.load(Relaxed) > number;
            if is_overtaken && started.elapsed() > patience { Err(()) } else { Ok(()) }
        });
        Ok(ending.ok().map(|ending| {
            self.files.extend(ending.files);
            let mut outcome = ending.outcome;
            outcome.warnings.extend_from_slice(backdrop.notes());
            Run { playable, case, history, outcome, backdrop, tunables, signals, texts, choices }
        }))
    }

    fn backdrop(&mut self, version: u64, playing: &Playing) -> Arc<Backdrop> {
        let levels = playing.policy().levels();
        self.backdrop.take_if(|known| (known.0, &known.1) != (version, &levels));
        let load = || (version, levels, playing.backdrop().into());
        let (.., backdrop) = self.backdrop.get_or_insert_with(load);
        self.files.extend_from_slice(backdrop.files());
        backdrop.clone()
    }
}
