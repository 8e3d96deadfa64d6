//! A Lua policy whose files are assets.

mod asset;
mod files;
#[cfg(feature = "link")]
pub(crate) mod link;
mod source;

use bevy_asset::{AssetPath, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_log::warn;
use rig_core::{Data, Event, EventKind, Rig, Subject};
use rig_lua::{Error, Loader, Policy};

pub use asset::PolicyFile;
pub(crate) use asset::PolicyFileLoader;
use source::Source;

use crate::RigCamera;

/// Has a Lua policy set up and steer this camera. It brings a [`RigCamera`].
///
/// The file, its modules and its levels are assets, so with Bevy's `file_watcher` feature each save
/// takes over in the running game. A broken one raises a `ScriptError` [event](crate::RigEvent), and
/// the last good policy plays on. Until there has been a good one, the [`RigCamera`] runs as it is.
///
/// Once loaded, the policy replaces the rig with its own. It keeps one that some policy has steered,
/// so to load a saved game, spawn the saved rig beside it.
///
/// ```
/// use rig_bevy::{RigPolicy, rig_lua::Policy};
///
/// let plain = RigPolicy::new("camera.lua");
/// let tuned = RigPolicy::new("camera.lua").with_loader(Policy::loader().set("height", 240.0));
/// ```
#[derive(Component, Debug)]
#[require(RigCamera)]
pub struct RigPolicy {
    source: Source,
    policy: Option<Policy>,
    /// Why the last load failed.
    broken: Option<Error>,
    is_loading: bool,
    /// The next policy that loads starts a level, and is not a reload.
    is_new_level: bool,
    /// A link that has yet to be opened.
    #[cfg(feature = "link")]
    link: Option<rig_lua::LinkOptions>,
}

impl RigPolicy {
    /// The policy at a path among the assets. Its modules and levels are found beside it.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        let source = Source::new(path.into(), Loader::default());
        Self {
            source,
            policy: None,
            broken: None,
            is_loading: true,
            is_new_level: true,
            #[cfg(feature = "link")]
            link: None,
        }
    }

    /// Loads it with a loader's tunables, limits and embedded files.
    #[must_use]
    pub fn with_loader(mut self, loader: Loader) -> Self {
        self.set_loader(loader);
        self
    }

    /// Reloads it with other tunables, which blend in as a save does.
    pub fn set_loader(&mut self, loader: Loader) {
        self.source.set_loader(loader);
    }

    /// Loads the `next` policy, and then [starts its level](Policy::start_level). Until it has
    /// loaded, the camera [holds](Self::is_loading).
    pub fn start_level(&mut self, next: Self) {
        (self.source, self.broken) = (next.source, None);
        (self.is_loading, self.is_new_level) = (true, true);
    }

    /// Its path among the assets.
    pub fn path(&self) -> &AssetPath<'static> {
        &self.source.path
    }

    /// Whether a level's first load has yet to succeed or fail. Meanwhile the camera does not step,
    /// and signals wait for it. A game that must repeat exactly waits for this before it starts.
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// The policy that is running, for its tunables, warnings and reloads.
    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    /// The same, to lend to a step of your own.
    pub fn policy_mut(&mut self) -> Option<&mut Policy> {
        self.policy.as_mut()
    }

    /// The error to keep on screen: a broken save's, or else the first that a hook raised. A good
    /// save clears it.
    pub fn error(&self) -> Option<&Error> {
        self.broken.as_ref().or_else(|| self.policy.as_ref()?.error())
    }

    fn take_over(&mut self, next: Policy, rig: &mut Rig) -> Result<(), Error> {
        for warning in next.warnings() {
            warn!("{warning}");
        }
        match &mut self.policy {
            Some(policy) if self.is_new_level => policy.start_level(next, rig),
            Some(policy) => policy.reload(next, rig)?,
            None => {
                if rig.source().is_none() {
                    replace_rig(rig, next.rig());
                }
                self.policy = Some(next);
            }
        }
        self.is_new_level = false;
        Ok(())
    }
}

/// Makes on the `new` rig the calls that the game has made since the last step, such as signals.
fn replace_rig(rig: &mut Rig, new: Rig) {
    let mut old = std::mem::replace(rig, new);
    // A rig lists its calls only once a step has taken them.
    old.step(0.0, [] as [Subject; 0]);
    old.calls().iter().for_each(|call| rig.call(call));
}

pub(crate) fn load_policies(
    server: Option<Res<AssetServer>>,
    assets: Option<Res<Assets<PolicyFile>>>,
    mut cameras: Query<(&mut RigPolicy, &mut RigCamera)>,
) {
    for (mut policy, mut rig) in &mut cameras {
        let assets = server.as_deref().zip(assets.as_deref());
        let Some(outcome) = policy.source.poll(assets) else { continue };
        policy.is_loading = false;
        policy.broken = outcome.and_then(|next| policy.take_over(next, &mut rig)).err();
        if let Some(error) = &policy.broken {
            let traceback = error.traceback().unwrap_or_default().to_owned();
            let data = Data::new().with("report", error.report()).with("traceback", traceback);
            rig.emit(Event::new(EventKind::ScriptError, error.to_string()).with_data(data));
        }
    }
}
