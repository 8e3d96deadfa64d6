//! Play mode: the designer moves the subjects and sends the signals, and it is all recorded.

mod hands;

use std::iter::Peekable;

use rig_core::{Call, Data, Name, Subject, Vec2};
use rig_formats::Recorder;
use rig_lua::{Error, Policy};
use rig_stage::{
    Case, Fps, Metrics,
    tools::{Harness, Measurer, Times, Totals},
};

use super::{FrameHistory, Moment, Run};
use hands::Hands;

/// A slow window slows the game down, rather than have it run more frames than this at once.
const MOST_FRAMES_AT_ONCE: usize = 16;

pub(crate) struct Play {
    pub hands: Hands,
    pub history: FrameHistory,
    pub is_paused: bool,
    /// Why the recording is not whole.
    pub fault: Option<String>,
    /// Someone has been moved, or a signal sent, since it began or was saved.
    pub(super) is_unsaved: bool,
    /// The newest frame, which a long history may have passed over.
    latest: Option<Moment>,
    fps: Fps,
    policy: Policy,
    harness: Harness,
    scenery: Vec<Vec<Vec2>>,
    pub(super) recorder: Recorder,
    measurer: Measurer,
    totals: Totals,
    times: Peekable<Times>,
    /// The time that has passed, and that of the last frame.
    clock: f64,
    time: f64,
}

impl Play {
    /// Begins with the subjects that `run` has at `time`, or else with the first that it ever has.
    pub(super) fn start(run: &Run, time: f64) -> Result<Self, Error> {
        let policy = run.playable.policy(&run.case)?;
        let mut harness = Harness::new(policy.rig());
        harness.tell(&Call::Resize(run.case.screen));
        let moments = run.history.at(time).into_iter().chain(&run.history.moments);
        let opening = moments.into_iter().find(|moment| moment.subjects().next().is_some());
        let stand_in = || vec![Subject::named("player", Vec2::ZERO).with_tags("player")];
        let cast = opening.map_or_else(stand_in, |moment| moment.subjects().cloned().collect());
        let mut play = Self {
            hands: Hands::new(cast, opening, run.backdrop.clone()),
            history: FrameHistory::default(),
            is_paused: false,
            fault: None,
            is_unsaved: false,
            latest: None,
            fps: run.case.fps,
            policy,
            harness,
            scenery: opening.map(|moment| moment.scene.scenery.clone()).unwrap_or_default(),
            recorder: Recorder::new().without_tunables(),
            measurer: Measurer::default(),
            totals: Totals::default(),
            times: times(&run.case, 0.0),
            clock: 0.0,
            time: 0.0,
        };
        play.history.kinds.clone_from(&run.history.kinds);
        play.advance(0.0);
        Ok(play)
    }

    /// Takes on the policy, the level, the screen and the frame rate of a newer run, without stopping.
    pub(super) fn follow(&mut self, run: &Run) -> Result<(), Error> {
        self.policy.reload(run.playable.policy(&run.case)?, self.harness.rig())?;
        self.harness.tell(&Call::Resize(run.case.screen));
        if std::mem::replace(&mut self.fps, run.case.fps) != run.case.fps {
            self.times = times(&run.case, self.time);
            self.times.next();
        }
        self.hands.set_backdrop(&run.backdrop);
        Ok(())
    }

    pub(super) fn advance(&mut self, dt: f64) {
        if self.is_paused {
            return;
        }
        self.clock += dt;
        for _ in 0..MOST_FRAMES_AT_ONCE {
            match self.times.next_if(|time| *time <= self.clock + 1e-9) {
                Some(time) => self.step(time),
                None => return,
            }
        }
        self.clock = self.time;
    }

    fn step(&mut self, time: f64) {
        let dt = time - std::mem::replace(&mut self.time, time);
        self.is_unsaved |= self.hands.advance(dt as f32, &self.harness.rig().steady_view());
        self.hands.cast.iter().for_each(|subject| self.harness.put(subject));
        let frame = self.harness.step(time, dt, &mut self.policy);
        if let Err(fault) = self.recorder.record(frame.rig()) {
            self.fault.get_or_insert(fault.to_string());
        }
        self.totals.add(&self.measurer.read(&frame));
        self.history.add(&frame, &self.scenery);
        self.latest = Some(Moment::of(&frame, &self.scenery));
    }

    pub(super) fn send(&mut self, name: Name, data: Data) {
        self.harness.tell(&Call::Signal(name, data));
        (self.is_paused, self.is_unsaved) = (false, true);
    }

    pub(super) fn moment(&self) -> Option<&Moment> {
        self.latest.as_ref()
    }

    pub(super) fn metrics(&self) -> &Metrics {
        self.totals.metrics()
    }
}

fn times(case: &Case, from: f64) -> Peekable<Times> {
    let fps = if case.fps == Fps::Trace { Fps::default() } else { case.fps };
    fps.times(from, f64::INFINITY, case.seed, None).peekable()
}
