//! Loads a policy from assets, and again whenever one of them changes.

use bevy_asset::{AssetPath, AssetServer, Assets};
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};
use rig_lua::{Error, Loader, Policy};

use super::{PolicyFile, files::Files};

#[derive(Debug)]
pub(super) struct Source {
    pub path: AssetPath<'static>,
    loader: Loader,
    files: Files,
    /// The files or the loader have changed since the last run began.
    is_stale: bool,
    /// Off the game's thread, since a save may be slow or loop for ever.
    run: Option<Task<Result<Policy, Error>>>,
}

impl Source {
    pub(super) fn new(path: AssetPath<'static>, loader: Loader) -> Self {
        Self { path, loader, files: Files::default(), is_stale: true, run: None }
    }

    pub(super) fn set_loader(&mut self, loader: Loader) {
        (self.loader, self.is_stale) = (loader, true);
    }

    /// Gives the outcome of each run that had all of its files.
    pub(super) fn poll(
        &mut self,
        assets: Option<(&AssetServer, &Assets<PolicyFile>)>,
    ) -> Option<Result<Policy, Error>> {
        let mut outcome = None;
        if let Some(run) = &mut self.run {
            // The files must hold still during a run.
            outcome = Some(check_ready(run)?).filter(|_| self.files.are_fetched());
            self.run = None;
        }
        self.is_stale |= self.files.update(self.path.source(), assets);
        if self.is_stale && self.files.are_fetched() {
            let (files, path) = (self.files.clone(), self.path.path().to_owned());
            let loader = self.loader.clone().read_with(move |path| files.read(path));
            let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
            self.run = Some(pool.spawn(async move { loader.load(path) }));
            self.is_stale = false;
        }
        outcome
    }
}
