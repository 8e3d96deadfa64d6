//! One policy taking over from another: a newer save, the next level's, or a saved game's.

use std::{mem, path::Path, sync::Arc};

use rig_core::{Blend, Call, Data, Load, LoadKind, Rig};

use super::Policy;
use crate::{Error, error::Result, play::ScriptState, tunable::Overrides};

/// Quick enough to tune by. The policy's own `blend` will not do, since that may be a cut.
const BLEND: Blend = Blend::over(0.3);

pub(super) const CHECKED: &str = "a policy's setup was checked as it loaded";

/// What outlasts each version of a policy.
#[derive(Default)]
pub(super) struct Lasting {
    reloads: u64,
    pub broken: Option<Error>,
    #[cfg(feature = "watch")]
    pub watch: Option<super::watch::Watch>,
    #[cfg(feature = "link")]
    pub link: Option<Box<super::link::Link>>,
    /// In a replay, the values that it was loaded with and that the game had not given.
    own_values: Option<Data>,
}

impl Policy {
    /// Becomes `next`, which takes over the live link. Returns the policy that it was.
    pub(super) fn swap_for(&mut self, next: Self) -> Self {
        #[cfg_attr(not(feature = "link"), expect(unused_mut))]
        let mut last = mem::replace(self, next);
        #[cfg(feature = "link")]
        if self.lasting.link.is_none() {
            self.lasting.link = last.lasting.link.take();
        }
        last
    }

    pub(super) fn report_broken(&mut self, error: Error, rig: &mut Rig) {
        rig.emit(error.event());
        self.lasting.broken = Some(error);
    }

    /// Takes what another thread has loaded from its own files, and goes on watching them. Returns
    /// the policy that it was, unless that carries on.
    #[cfg(any(feature = "link", feature = "watch"))]
    pub(super) fn take_over(&mut self, loaded: Result<Self>, rig: &mut Rig) -> Option<Self> {
        #[cfg(feature = "watch")]
        let watch = self.lasting.watch.take();
        let old = loaded.and_then(|next| self.replace(next, rig));
        #[cfg(feature = "watch")]
        {
            self.lasting.watch = watch;
        }
        old.map_err(|error| self.report_broken(error, rig)).ok()
    }

    /// Becomes `next` while `rig` runs, and blends the changed values in. This is what a watched
    /// policy does on each good save. Call it yourself to move a tunable, or if your files come from
    /// an asset system. From then on it watches what `next` did, if anything.
    ///
    /// The rig keeps what [`Rig::reload`] keeps, and the data in `cam.state` is copied over. The old
    /// script's functions end with it, so a sequence that it is playing is [skipped](Rig::skip).
    ///
    /// ```
    /// let text = "return rig.policy { shots = { main = { padding = rig.tunable('room', 2) } } }";
    /// let load = |room| rig_lua::Policy::loader().set("room", room).load_source("camera.lua", text);
    /// let mut policy = load(2.0)?;
    /// let mut rig = policy.rig();
    /// policy.reload(load(5.0)?, &mut rig)?;
    /// assert_eq!(policy.tunables()[0].value, 5.0);
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    ///
    /// # Errors
    /// `cam.state` does not fit in the memory that `next` has left. The old policy then carries on.
    pub fn reload(&mut self, next: Self, rig: &mut Rig) -> Result<()> {
        self.replace(next, rig).map(drop)
    }

    /// Returns the policy that it was.
    fn replace(&mut self, mut next: Self, rig: &mut Rig) -> Result<Self> {
        rig.as_one_call(next.call(LoadKind::Reload), |rig| {
            self.follow(rig);
            self.runner.skip_sequence(rig, Some(BLEND));
            self.runner.commit(rig);
            next.runner.inherit(&self.runner.hand_over()?)?;
            rig.reload(next.config.setup.clone(), BLEND).expect(CHECKED);
            next.runner.inherit_tags(&self.runner);
            next.lasting.reloads = self.lasting.reloads + 1;
            next.levels = self.levels.reloaded(&self.source);
            rig.set_source(next.source.clone());
            next.runner.commit(rig);
            Ok(self.swap_for(next))
        })
    }

    /// How many times it has been reloaded.
    pub fn reloads(&self) -> u64 {
        self.lasting.reloads
    }

    pub(super) fn call(&self, kind: LoadKind) -> Call {
        Call::Load(Load::new(kind, self.source.values.clone()))
    }

    /// Has a rig name this policy, with the state that it has when it has just loaded.
    pub(super) fn claim(&self, rig: &mut Rig) {
        rig.set_source(self.source.clone());
        rig.set_memory(self.runner.initial());
    }

    /// Brings the script to the state that `rig` has, which may be an earlier one or a saved one.
    #[inline]
    pub(super) fn follow(&mut self, rig: &mut Rig) {
        let is_own = rig.source().is_some_and(|source| Arc::ptr_eq(source, &self.source));
        if !(is_own && self.runner.is_in_step(rig)) {
            self.adopt(rig);
        }
    }

    #[cold]
    fn adopt(&mut self, rig: &mut Rig) {
        self.return_to_level_of(rig);
        let is_own = rig.source().is_some_and(|source| Arc::ptr_eq(source, &self.source));
        if rig.source().is_none() || is_own && rig.memory().is_none() {
            self.claim(rig);
        }
        let is_same_file = rig.source().is_some_and(|it| it.digest == self.source.digest);
        let state = rig.memory().and_then(ScriptState::read);
        if !is_own {
            rig.set_source(self.source.clone());
        }
        match state {
            Some(state) if is_same_file => self.runner.restore(rig, state),
            state => {
                rig.reload(self.config.setup.clone(), BLEND).expect(CHECKED);
                self.runner.take_over(rig, state.as_deref());
            }
        }
    }

    /// Does in a replay what the game did. Values that this policy was given instead still hold.
    pub(super) fn load_again(&mut self, rig: &mut Rig, load: &Load) -> Result<()> {
        let own =
            self.source.values.iter().filter(|(name, value)| load.values.get(name) != Some(value));
        let own = self
            .lasting
            .own_values
            .get_or_insert_with(|| own.map(|(name, it)| (name, it.clone())).collect());
        let values: Data =
            load.values.iter().chain(own.iter()).map(|(name, it)| (name, it.clone())).collect();
        if load.kind == LoadKind::Open && load.file.is_none() && values == self.source.values {
            return Ok(());
        }

        let mut origin = self.origin.clone();
        origin.loader.overrides = Overrides::lenient(&values);
        if let Some(file) = load.file.as_deref().map(Path::new) {
            if !file.is_relative() || file.extension() != Some("lua".as_ref()) {
                let problem = format!(
                    "a recording names {}, which is not a Lua file's relative path",
                    file.display()
                );
                return Err(Error::new(problem));
            }
            origin.path = self.files.folder.join(file);
        }
        let mut next = origin.load(&origin.files(), false)?;
        next.files.also_wanted(&self.files);
        next.lasting = mem::take(&mut self.lasting);
        if load.kind == LoadKind::Reload {
            return self.reload(next, rig);
        }
        self.start_level(next, rig);
        Ok(())
    }
}

#[cfg(feature = "watch")]
impl Policy {
    /// As [`Self::load`], and from then on it [reloads](Self::reload) itself, at the start of a
    /// step, whenever one of its [files](Self::files) has been saved.
    ///
    /// Each save is read and tried on another thread. A broken one changes nothing, and raises one
    /// [`ScriptError`](rig_core::EventKind::ScriptError) event. It is the policy's
    /// [`error`](Self::error) until a good one follows.
    ///
    /// ```no_run
    /// let mut policy = rig_lua::Policy::watch("camera.lua")?;
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    pub fn watch(path: impl AsRef<Path>) -> Result<Self> {
        Self::loader().watch(path)
    }

    #[inline]
    pub(super) fn take_saves(&mut self, rig: &mut Rig) {
        let Some(save) = self.lasting.watch.as_mut().and_then(|it| it.collect(&self.files)) else {
            return;
        };
        if let (Some(old), Some(watch)) = (self.take_over(save, rig), &self.lasting.watch) {
            watch.dispose_of(old);
        }
    }
}
