//! Lua policies: files that set up a [`Rig`](rig_core::Rig) and steer it.
//!
//! ```
//! use rig_core::Subject;
//! use rig_lua::Policy;
//!
//! // A game reads a file instead, with `Policy::load("camera.lua")`.
//! let mut policy = Policy::loader().load_source("camera.lua", r#"
//!     return rig.policy {
//!       shots = { main = { aim = "mean", zoom = { height = 18 } } },
//!       on = { boss = function(cam) cam:set { zoom = { height = 30 } } end },
//!     }
//! "#)?;
//! let mut rig = policy.rig();
//! rig.signal("boss");
//!
//! // Every frame:
//! let players = [Subject::new(1, [0.0, 0.0]), Subject::new(2, [8.0, 0.0])];
//! let view = rig.step_with(1.0 / 60.0, &players, &mut policy);
//! assert_eq!((view.center.x, view.height), (4.0, 30.0));
//! # Ok::<(), rig_lua::Error>(())
//! ```
//!
//! A [`Policy`]'s tables become the rig's setup, and its functions make it the rig's
//! [`Director`](rig_core::Director). One without functions makes no Lua call per frame.
//! `docs/lua.md` lists every key and call.
//!
//! A mistake in the file is an [`Error`] when it loads. A function that fails in play raises one
//! [`ScriptError`](rig_core::EventKind::ScriptError) event, and the camera goes on.
//! [`Policy::error`] holds it for the game to draw.
//!
//! # Rollback and saved games
//! The rig carries the policy's state, so a clone of it or a saved one is all that a game needs to
//! keep. `docs/rollback.md` has the rules.
//!
//! # Live editing
//! Load with `Policy::watch("camera.lua")`, and each good save takes over in the running game. A
//! broken one raises one event and changes nothing. `docs/live-editing.md` has the rules.
//!
//! # The live link
//! After `policy.link()`, `rig-viewer --attach` shows the game's camera, tunes it and rewinds it.
//! `docs/link.md` has the rules.
//!
//! # Features
//! `lua54` (default) or `lua55` picks the Lua that is built in. A game that embeds `mlua` itself
//! picks the same one here. `levels` (default) lets `rig.level` read Tiled maps and LDtk projects.
//! `send` turns on `mlua/send`, so that a policy can move between threads.
//!
//! A shipping build can leave out three more. `link` (default) is the live link. `watch` (default) is
//! hot reload, and implies `editing`.
//! `editing` (default) parses a faulty file to find the line of a wrong key, and underlines it in
//! [`Error::report`]. Without it an error still has its file, key and problem, and any line that Lua
//! knows. Policies, clones and saved rigs are the same either way.
//!
//! # Stability
//! What these pages show is kept in every later release. Hidden items serve Rig's own tools, and
//! may change in any.

// Each module uses only those above it.
mod schema;
mod spelling;
mod suspicions;

mod data_names;
mod error;
mod facings;
mod files;
mod hooks;

mod locate;

mod sandbox;

mod heap;
mod tags;

mod read;

#[cfg(feature = "levels")]
mod level;
mod play;
mod tunable;

mod policy;
#[cfg(feature = "editing")]
#[doc(hidden)]
pub mod rewrite;

#[cfg(all(test, feature = "levels"))]
mod generated;
#[doc(hidden)]
pub mod host;

pub use error::Error;
#[cfg(feature = "levels")]
pub use files::LevelFile;
#[cfg(feature = "watch")]
#[doc(hidden)]
pub use policy::Watcher;
pub use policy::{Loader, Policy};
#[cfg(feature = "link")]
pub use rig_link::LinkOptions;
pub use tunable::{TextTunable, Tunable};

const _: () = {
    const fn is_plain_data<T: Clone + Send + Sync>() {}
    is_plain_data::<(Error, Loader, Tunable)>();
};
