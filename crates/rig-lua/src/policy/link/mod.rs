//! A policy's side of the live link: it says how it stands, and the `tuner` applies the sliders.

mod tuner;

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
};

use rig_core::{Data, Rig, Source, Value};
use rig_link::{LinkOptions, PolicyFile, Server, Status};

use super::{Loader, Policy};
use crate::{Error, error::Result, tunable::Overrides};
use tuner::Tuner;

pub(super) struct Link {
    server: Server,
    options: LinkOptions,
    tuner: Tuner,
    /// The version of the policy that the server has been told of, and the error that it had.
    told: (Weak<Source>, Option<Error>),
}

impl Policy {
    /// Opens the live link, so that `rig-viewer --attach` can show this camera, tune it and rewind
    /// it. From then on each step is recorded, and the last minute is kept.
    ///
    /// The link lasts through reloads and new levels, until the policy is dropped. Only this user on
    /// this machine can attach, and no step waits for them.
    ///
    /// ```no_run
    /// let mut policy = rig_lua::Policy::load("camera.lua")?;
    /// policy.link()?;
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    ///
    /// # Errors
    /// The viewer would not find the policy's file, or no port can be opened, or the game cannot be
    /// listed. The policy works as before.
    pub fn link(&mut self) -> Result<()> {
        self.link_with(LinkOptions::new())
    }

    /// As [`Self::link`], with a name for the game or the folder of its assets. It closes any link
    /// that was open.
    pub fn link_with(&mut self, options: LinkOptions) -> Result<()> {
        let refuse = |cause: &dyn std::fmt::Display| {
            let problem = format!("cannot open the live link: {cause}");
            Error::new(problem).or_in(&self.origin.path.to_string_lossy(), None)
        };
        let path = self.path_on_disk(&options);
        if !path.is_file() {
            let path = path.display();
            return Err(refuse(&format_args!(
                "the viewer reads it from the disk, and there is no {path}; \
                 give the folder that its path starts from as the link's `assets`"
            )));
        }
        let server = Server::open(&options).map_err(|cause| refuse(&cause))?;
        let tuner = Tuner::start().map_err(|cause| refuse(&cause))?;
        self.lasting.link = Some(Link { server, options, tuner, told: Default::default() }.into());
        Ok(())
    }

    #[inline(never)]
    pub(super) fn serve_link(&mut self, rig: &mut Rig) {
        let Some(mut link) = self.lasting.link.take() else { return };
        if !self.is_version(&link.told.0) || link.told.1.as_ref() != self.error() {
            link.told = (Arc::downgrade(&self.source), self.error().cloned());
            link.server.set_status(self.status(&link.options));
        }
        link.server.exchange(rig);
        link.tuner.follow(link.server.sliders(), self);
        self.lasting.link = Some(link);
    }

    #[inline(never)]
    pub(super) fn take_sliders(&mut self, rig: &mut Rig) {
        let Some(mut link) = self.lasting.link.take() else { return };
        if let Some(old) = link.tuner.collect(self).and_then(|next| self.take_over(next, rig)) {
            link.tuner.dispose_of(old);
        }
        self.lasting.link = Some(link);
    }

    fn is_version(&self, source: &Weak<Source>) -> bool {
        source.as_ptr() == Arc::as_ptr(&self.source)
    }

    fn path_on_disk(&self, options: &LinkOptions) -> PathBuf {
        let path = options.assets_folder().join(&self.origin.path);
        std::path::absolute(&path).unwrap_or(path)
    }

    fn status(&self, options: &LinkOptions) -> Status {
        let Loader { overrides, limits, .. } = &self.origin.loader;
        let numbers = overrides.numbers.iter().map(|(name, it)| (name, Value::from(*it)));
        let texts = overrides.texts.iter().map(|(name, it)| (name, Value::from(it.clone())));
        // A numeral from a command line is both, and its tunable's kind decides.
        let is_text = |name: &String| self.text_tunables().iter().any(|it| it.name == *name);
        let values = numbers.chain(texts.filter(|(name, _)| is_text(name)));

        let mut status = Status::default();
        status.policy.path = self.path_on_disk(options);
        status.policy.values = values.map(|(name, it)| (name.clone(), it)).collect::<Data>();
        status.policy.memory_limit = limits.memory;
        status.policy.instruction_limit = limits.instructions;
        status.error = self.error().map(Error::report);
        status
    }
}

/// A loader with a linked game's limits and values. As after a save, a value is clamped to its
/// tunable's range, and ignored if that has gone.
impl From<&PolicyFile> for Loader {
    fn from(file: &PolicyFile) -> Self {
        let mut loader = Self::default()
            .memory_limit(file.memory_limit)
            .instruction_limit(file.instruction_limit);
        loader.overrides = Overrides::lenient(&file.values);
        loader
    }
}
