//! A policy, and the ways to load one.

mod evaluation;
mod levels;
#[cfg(feature = "link")]
mod link;
mod loader;
#[cfg(any(feature = "link", feature = "watch"))]
mod parcel;
mod reload;
#[cfg(feature = "watch")]
mod watch;

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use rig_core::{Cast, Director, Event, EventKind, Load, Mark, Name, Rig, Source};

pub use loader::Loader;
use loader::Origin;
#[cfg(feature = "watch")]
pub use watch::Watcher;

use crate::{
    Error, TextTunable, Tunable,
    error::Result,
    files::{self, FileSource},
    hooks::Hooks,
    play::Runner,
    read::{Config, Definition},
    sandbox::{self, Sandbox, Texts},
    suspicions::Suspicions,
    tags::Tags,
    tunable::Tunables,
};

/// A Lua file that sets up a rig and steers it.
///
/// The game keeps it beside the rig and lends it to [`Rig::step_with`]. The rig carries the script's
/// state, so a policy that is lent an earlier clone, or a rig that was saved, carries on from there.
/// Going from one rig to another takes time, so load the file once for each camera.
pub struct Policy {
    config: Config,
    tunables: Tunables,
    hooks: Hooks,
    runner: Runner,
    origin: Origin,
    files: FileSource,
    source: Arc<Source>,
    /// The rig's, after the last step.
    mark: Option<Mark>,
    suspicions: Suspicions,
    lasting: reload::Lasting,
    levels: levels::Levels,
}

impl Policy {
    /// Loads the policy in a file. Its modules and levels are found beside it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::loader().load(path)
    }

    /// A way to load with tunables or limits changed, or from memory.
    ///
    /// ```
    /// let text = "return rig.policy { shots = { main = { padding = rig.tunable('room', 2) } } }";
    /// let policy = rig_lua::Policy::loader().set("room", 5.0).load_source("camera.lua", text)?;
    /// assert_eq!(policy.tunables()[0].value, 5.0);
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    pub fn loader() -> Loader {
        Loader::default()
    }

    fn new(
        sandbox: Sandbox,
        definition: Definition,
        tunables: Tunables,
        origin: Origin,
        files: FileSource,
    ) -> Result<Self> {
        let Definition { config, hooks, registry } = definition;
        let finder = origin.loader.finder.iter().flat_map(|finder| finder.bytes());
        let inputs =
            files.digest().to_le_bytes().into_iter().chain(tunables.values()).chain(finder);
        let mut source = Source::default();
        source.file = origin.path.to_string_lossy().into_owned().into();
        source.values = tunables.taken.clone();
        source.digest = files::hash_exactly(inputs);
        source.has_functions = hooks.all().next().is_some();
        let (runner, source) = (Runner::new(sandbox, &hooks, registry)?, Arc::new(source));
        Ok(Self {
            config,
            tunables,
            hooks,
            runner,
            origin,
            files,
            source,
            mark: None,
            suspicions: Suspicions::default(),
            lasting: Default::default(),
            levels: Default::default(),
        })
    }

    /// A new rig, set up as the policy says.
    pub fn rig(&self) -> Rig {
        let mut rig = self.config.rig.clone();
        self.claim(&mut rig);
        rig
    }

    /// Its tunables that are numbers, in the order they were declared.
    pub fn tunables(&self) -> &[Tunable] {
        &self.tunables.numbers
    }

    /// Those that are text.
    pub fn text_tunables(&self) -> &[TextTunable] {
        &self.tunables.texts
    }

    /// The tags that its tables select by, each with the keys that do, such as `shots.main.subjects`.
    /// Several between spaces are the spellings of one.
    pub fn tags(&self) -> BTreeMap<Name, Vec<String>> {
        Tags::with_keys(self.runner.lua())
    }

    /// The signals that it has a handler for.
    pub fn signals(&self) -> Vec<Name> {
        self.hooks.on.keys().cloned().collect()
    }

    /// Its Lua files, as they were loaded.
    #[doc(hidden)]
    pub fn texts(&self) -> Texts {
        sandbox::texts(self.runner.lua())
    }

    /// The error that stands, for a game to keep on screen: that of the latest save if it is
    /// broken, or else the first that a hook has raised. A [reload](Self::reload) clears both.
    ///
    /// ```
    /// let text = "return rig.policy { shots = { main = {} }, update = function() error('oops') end }";
    /// let mut policy = rig_lua::Policy::loader().load_source("camera.lua", text)?;
    /// policy.rig().step_with(0.1, [rig_core::Subject::new(1, [0.0, 0.0])], &mut policy);
    /// assert_eq!(policy.error().unwrap().to_string(), "camera.lua:1: oops");
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    pub fn error(&self) -> Option<&Error> {
        self.lasting.broken.as_ref().or(self.runner.first_failure())
    }

    /// What looks wrong, a line each. Its levels' warnings are there once it has loaded. The steps
    /// add others, such as a tag that it selects by and that no subject has had. Ask for those at
    /// the end of a run, since a subject may still be to come.
    pub fn warnings(&self) -> Vec<String> {
        self.runner.warnings().into_iter().chain(self.suspicions.warnings()).collect()
    }

    /// Every file that it has read or looked for, its own first: modules, levels, and the files that
    /// those refer to. A hook that calls `require` can add to them. There are none if it can only
    /// have come from [memory](Loader::embed).
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.external()
    }

    /// The levels that it has read, each once, for a tool that draws them.
    #[cfg(feature = "levels")]
    pub fn levels(&self) -> Vec<crate::LevelFile> {
        self.files.levels()
    }

    /// What reads the files around it, if they come from [`Loader::embed`] or [`Loader::read_with`]
    /// and not from the disk. A tool reads its levels' images with this.
    pub fn file_reader(&self) -> Option<impl Fn(&Path) -> std::io::Result<Vec<u8>>> {
        self.files.reader()
    }

    /// Which way y points in its world.
    pub fn y_axis(&self) -> rig_core::YAxis {
        self.config.rig.view().y_axis
    }

    fn call_for_crossings(&mut self, rig: &mut Rig) {
        let handled = |event: &Event| {
            let hooks = match event.kind {
                EventKind::TriggerEnter => &self.hooks.on_enter,
                EventKind::TriggerExit => &self.hooks.on_exit,
                _ => return None,
            };
            Some((hooks.get(&event.name)?, rig.subject(event.subject?)?.clone()))
        };
        let crossings: Vec<_> = rig.events().iter().filter_map(handled).collect();
        self.runner.zone_crossings(rig);
        for (hook, subject) in crossings {
            self.runner.crossing(rig, hook, &subject);
        }
    }
}

impl Director for Policy {
    #[inline]
    fn before(&mut self, rig: &mut Rig) {
        self.follow(rig);
        #[cfg(feature = "watch")]
        self.take_saves(rig);
        #[cfg(feature = "link")]
        if self.lasting.link.is_some() {
            self.take_sliders(rig);
        }
        if !self.source.has_functions {
            return;
        }
        let [before, after] = rig.marks();
        if self.mark.replace(after) != Some(before) {
            self.runner.check_rollback(rig);
        }
        for at in 0..rig.signals().len() {
            let signal = rig.signals()[at].clone();
            match self.hooks.on.get(&signal.name) {
                Some(hook) => self.runner.signal(rig, hook, &signal.data),
                None => self.runner.stray_signal(rig, &signal.name, self.hooks.on.keys()),
            }
        }
        if let Some(update) = self.hooks.update.as_ref().filter(|_| !rig.is_paused()) {
            self.runner.update(rig, update);
        }
        self.runner.run_sequence(rig);
    }

    #[inline]
    fn weigh(&mut self, cast: &mut Cast) {
        if !self.source.has_functions {
            return;
        }
        let hooks = self.runner.settings(cast.zone()).or(self.hooks.shots.get(cast.shot()));
        if let Some(weight) = &hooks.weight {
            self.runner.weigh(cast, weight);
        }
        if let Some(offset) = &hooks.offset {
            self.runner.offset(cast, offset);
        }
    }

    #[inline]
    fn after(&mut self, rig: &mut Rig) {
        self.runner.see_tags(rig);
        self.runner.see_data(rig, self.source.has_functions);
        self.suspicions.see(rig);
        if self.source.has_functions {
            self.call_for_crossings(rig);
        }
        self.runner.commit(rig);
    }

    #[cfg(feature = "link")]
    #[inline]
    fn stepped(&mut self, rig: &mut Rig) {
        if self.lasting.link.is_some() {
            self.serve_link(rig);
        }
    }

    fn load(&mut self, rig: &mut Rig, load: &Load) {
        if let Err(error) = self.load_again(rig, load) {
            self.report_broken(error, rig);
        }
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("tunables", &self.tunables()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    };

    use mlua::{HookTriggers, VmState};
    use rig_core::Subject;

    use super::*;

    /// The calls that Lua sees while a subject crosses a zone and a trigger.
    fn calls(more: &str) -> usize {
        let text = format!(
            "return rig.policy {{ shots = {{ a = {{ subjects = 'player', aim = {{ x = 0, y = 0 }} }} }},
               zones = {{ {{ area = {{ x = {{ 5, 9 }} }}, shot = 'a' }} }},
               triggers = {{ {{ name = 't', size = 0.5 }} }}, {more} }}"
        );
        let mut policy = Policy::loader().load_source("test.lua", &text).unwrap();
        let count = Arc::new(AtomicUsize::new(0));
        let counter = count.clone();
        let counted = policy.runner.lua().set_hook(HookTriggers::ON_CALLS, move |_, _| {
            counter.fetch_add(1, Relaxed);
            Ok(VmState::Continue)
        });
        counted.unwrap();
        let mut rig = policy.rig();
        for x in 0..20 {
            rig.signal("go");
            rig.step_with(
                0.1,
                &[Subject::new(1, [x as f32, 0.0]).with_tags("player")],
                &mut policy,
            );
        }
        count.load(Relaxed)
    }

    #[test]
    fn a_policy_without_functions_makes_no_lua_call_in_a_frame() {
        assert_eq!(calls(""), 0);
        assert!(calls("update = function() end") >= 20);
    }
}
