//! What the game's thread and its clients' threads both use.

use std::{
    collections::BTreeMap,
    iter, mem,
    sync::{Arc, mpsc::Receiver},
};

use rig_core::{Call, Data, LoadKind, Name, Rig, Value};
use rig_formats::{Bookmark, Recorder};

use crate::{SECONDS_KEPT, Sliders, Status, Update};

/// More signals than this between two steps are dropped.
const MOST_SIGNALS: usize = 256;

/// The game records into copies of its rig for as long as an update is being made.
const MOST_EXCERPTS: usize = 8;

/// A rig just after a step, and how its policy then stood.
pub(super) type Step = (Rig, Arc<Status>);

#[derive(Debug)]
pub(super) struct Shared {
    recorder: Recorder,
    unrecorded: Receiver<Step>,
    /// How many times the recording has started again.
    levels: u64,
    status: Arc<Status>,
    /// By client, in the order that they came.
    sliders: BTreeMap<u64, Sliders>,
    sliders_moved: bool,
    signals: Vec<(Name, Data)>,
}

/// How far one client has read.
#[derive(Default)]
pub(super) struct Progress {
    level: u64,
    bookmark: Bookmark,
}

impl Shared {
    pub(super) fn new(unrecorded: Receiver<Step>) -> Self {
        Self {
            recorder: recorder(),
            unrecorded,
            levels: 0,
            status: Arc::default(),
            sliders: BTreeMap::new(),
            sliders_moved: false,
            signals: Vec::new(),
        }
    }

    pub(super) fn catch_up(&mut self) {
        while let Ok((rig, status)) = self.unrecorded.try_recv() {
            self.record(&rig, &status);
        }
    }

    pub(super) fn record(&mut self, rig: &Rig, status: &Arc<Status>) {
        let starts_level =
            |call: &Call| matches!(call, Call::Load(load) if load.kind == LoadKind::Level);
        let mut is_new_level = rig.calls().iter().any(starts_level);
        if !Arc::ptr_eq(&self.status, status) {
            let last = mem::replace(&mut self.status, status.clone());
            is_new_level |=
                last.policy.path != status.policy.path || !texts(&last).eq(texts(status));
        }
        // Play is run again under one policy, so it cannot reach back into another level.
        if is_new_level {
            (self.recorder, self.levels) = (recorder(), self.levels + 1);
        }
        // What a trace cannot hold is left out, and a client sees that from the views' hashes.
        _ = self.recorder.record(rig);
    }

    pub(super) fn update(&mut self, progress: &mut Progress) -> Update {
        self.catch_up();
        if progress.level != self.levels {
            *progress = Progress { level: self.levels, bookmark: Bookmark::default() };
        }
        let excerpts = iter::from_fn(|| self.recorder.read_on(&mut progress.bookmark));
        let excerpts = excerpts.take(MOST_EXCERPTS).collect();
        Update { status: Status::clone(&self.status), excerpts }
    }

    pub(super) fn tune(&mut self, client: u64, mut sliders: Sliders) {
        sliders.retain(|_, value| value.is_finite());
        self.sliders.insert(client, sliders);
        self.sliders_moved = true;
    }

    pub(super) fn forget(&mut self, client: u64) {
        self.sliders_moved |= self.sliders.remove(&client).is_some();
    }

    pub(super) fn take_moved_sliders(&mut self) -> Option<Sliders> {
        let all = || self.sliders.values().flat_map(Sliders::clone).collect();
        mem::take(&mut self.sliders_moved).then(all)
    }

    pub(super) fn signal(&mut self, name: Name, data: &Data) {
        // Entries that come from outside may be out of order, or repeated.
        let data = data.iter().map(|(name, value)| (name, value.clone())).collect();
        self.signals.extend((self.signals.len() < MOST_SIGNALS).then_some((name, data)));
    }

    pub(super) fn take_signals(&mut self) -> Vec<(Name, Data)> {
        mem::take(&mut self.signals)
    }
}

fn recorder() -> Recorder {
    Recorder::last(SECONDS_KEPT).without_tunables()
}

/// The tunables that can name a level.
fn texts(status: &Status) -> impl Iterator<Item = (&Name, &Value)> {
    status.policy.values.iter().filter(|(_, value)| matches!(value, Value::Text(_)))
}
