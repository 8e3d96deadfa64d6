//! Bots that play a policy's own level, and find where its camera fails. `docs/explore.md` describes
//! `rig explore`, which is built on this.
//!
//! ```
//! use rig_explore::Explorer;
//! use rig_stage::{FaultKind, tools::{Progress, Source}};
//!
//! # let folder = tempfile::tempdir()?;
//! # let file = folder.path().join("camera.lua");
//! // The view is fixed, and the level is wider than it.
//! std::fs::write(&file, "return rig.policy {
//!   bounds = { x = { -60, 60 }, y = { -20, 20 } },
//!   shots = { main = { aim = { x = 0, y = 0 }, zoom = { height = 18 }, keep = false } },
//! }")?;
//! let mut explorer = Explorer::all_of(&Source::find(&file)?)?.remove(0);
//! explorer.plays = Some(16);
//! let report = explorer.explore(&Progress::default())?;
//! assert_eq!(report.faults[0].kind, Some(FaultKind::Empty));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A *play* is a few seconds of one manoeuvre. The bots do not look at the camera, so a play is the
//! same under any policy with that level, and can be saved as a trace.

// Each module uses only those above it.
mod examples;
mod like;
mod signals;
mod terrain;

mod game;

mod bot;
mod plan;
mod play;

mod comfort;
mod watch;

mod finding;
mod report;

mod explorer;

pub use explorer::Explorer;
pub use finding::Finding;
pub use report::Report;

type Result<T> = std::result::Result<T, rig_stage::Error>;
