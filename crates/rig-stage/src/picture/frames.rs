//! Frames at even intervals, and the frames that failed.

use rig_core::{Id, Rig, Vec2};

use crate::scene::Scene;

const MOST_FAILURES: usize = 6;
/// Times this close are the same time.
const INSTANT: f64 = 1e-6;

pub(super) struct FrameHistory {
    pub scenes: Vec<Scene>,
    /// Seconds between scenes. It doubles whenever there are too many.
    pub interval: f64,
    capacity: usize,
    /// The next scene is due this long after the first.
    due: f64,
    failures: Vec<Failure>,
}

pub(super) struct Failure {
    pub time: f64,
    pub subject: Option<Id>,
    message: String,
    scene: Option<Scene>,
    /// Its frame had already gone by.
    missed: bool,
}

impl FrameHistory {
    pub(super) fn new(interval: f64, capacity: usize) -> Self {
        Self { scenes: Vec::new(), interval, capacity, due: 0.0, failures: Vec::new() }
    }

    pub(super) fn offer(&mut self, time: f64, rig: &Rig, scenery: &[Vec<Vec2>]) {
        for failure in self.failures.iter_mut().filter(|it| it.scene.is_none() && !it.missed) {
            if time >= failure.time - INSTANT {
                failure.missed =
                    time - rig.dt() > failure.time - INSTANT && time > failure.time + INSTANT;
                failure.scene =
                    (!failure.missed).then(|| Scene::of(time, rig, scenery, failure.subject));
            }
        }
        let elapsed = self.scenes.first().map_or(0.0, |first| time - first.time) + INSTANT;
        if elapsed < self.due {
            return;
        }
        self.scenes.push(Scene::of(time, rig, scenery, None));
        if self.scenes.len() > self.capacity {
            let mut keep = [true, false].into_iter().cycle();
            self.scenes.retain(|_| keep.next() == Some(true));
            self.interval = 2.0 * self.interval.max(elapsed / (self.capacity + 1) as f64);
        }
        self.due = ((elapsed / self.interval).floor() + 1.0) * self.interval;
    }

    pub(super) fn flag(&mut self, time: f64, subject: Option<Id>, message: String) {
        if self.failures.len() < MOST_FAILURES && time.is_finite() {
            self.failures.push(Failure { time, subject, message, scene: None, missed: false });
        }
    }

    /// Each failure, and the frame that shows it.
    pub(super) fn failures(&self) -> impl Iterator<Item = (&Scene, Option<&Failure>)> {
        self.failures.iter().filter_map(|failure| {
            Some((failure.scene.as_ref().or_else(|| self.nearest(failure.time))?, Some(failure)))
        })
    }

    pub(super) fn nearest(&self, time: f64) -> Option<&Scene> {
        self.scenes.iter().min_by(|a, b| (a.time - time).abs().total_cmp(&(b.time - time).abs()))
    }
}

impl Failure {
    pub(super) fn describe(&self) -> String {
        let stand_in = if self.scene.is_none() { " (the nearest frame is shown)" } else { "" };
        format!("{:.2} s: {}{stand_in}", self.time, self.message)
    }
}
