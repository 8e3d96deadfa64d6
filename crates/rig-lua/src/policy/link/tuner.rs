//! The thread that loads a policy again when a viewer's slider moves.

use std::{
    io,
    sync::{
        Arc, Mutex, PoisonError, Weak,
        mpsc::{self, Sender},
    },
};

use rig_core::Source;
use rig_link::Sliders;

use crate::{
    Policy,
    error::Result,
    policy::{
        loader::Origin,
        parcel::{Parcel, spawn_loader},
    },
};

enum Job {
    Load {
        origin: Origin,
        sliders: Sliders,
        is_up: bool,
    },
    /// Freeing a policy can take a millisecond or more.
    Drop(Box<Parcel>),
}

/// The game's side of the thread. Dropping it ends the thread.
pub(super) struct Tuner {
    jobs: Sender<Job>,
    loaded: Arc<Mutex<Option<Result<Parcel>>>>,
    /// The version of the policy that the last load was for, and its sliders.
    asked: (Weak<Source>, Sliders),
    is_loading: bool,
}

impl Tuner {
    pub(super) fn start() -> io::Result<Self> {
        let ((jobs, waiting), loaded) = (mpsc::channel(), Arc::<Mutex<_>>::default());
        let outbox = loaded.clone();
        spawn_loader(move || {
            for job in waiting {
                match job {
                    Job::Load { mut origin, sliders, is_up } => {
                        *origin.sliders.lock().unwrap_or_else(PoisonError::into_inner) = sliders;
                        origin.loader.overrides.lenient = true;
                        let policy = origin.load(&origin.files(), is_up).map(Parcel);
                        *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(policy);
                    }
                    Job::Drop(old) => drop(old),
                }
            }
        })?;
        Ok(Self { jobs, loaded, asked: Default::default(), is_loading: false })
    }

    /// Starts a load if the `running` policy has other sliders, unless the same one has just failed.
    pub(super) fn follow(&mut self, sliders: &Sliders, running: &Policy) {
        let has_tried = || running.is_version(&self.asked.0) && self.asked.1 == *sliders;
        if self.is_loading || running.tunables.overrides.sliders == *sliders || has_tried() {
            return;
        }
        self.asked = (Arc::downgrade(&running.source), sliders.clone());
        let (origin, is_up) = (running.origin.clone(), running.is_up());
        self.is_loading =
            self.jobs.send(Job::Load { origin, sliders: sliders.clone(), is_up }).is_ok();
    }

    /// What has been loaded, if it is still for the `running` policy. A save or a new level may have
    /// taken over since.
    pub(super) fn collect(&mut self, running: &Policy) -> Option<Result<Policy>> {
        let loaded = self.is_loading.then(|| self.loaded.try_lock().ok()?.take())??;
        self.is_loading = false;
        let loaded = loaded.map(|parcel| parcel.0);
        if running.is_version(&self.asked.0) {
            return Some(loaded);
        }
        self.asked = Default::default();
        loaded.into_iter().for_each(|stale| self.dispose_of(stale));
        None
    }

    pub(super) fn dispose_of(&self, old: Policy) {
        _ = self.jobs.send(Job::Drop(Parcel(old).into()));
    }
}
