//! Tests a camera like code, with no game or display.
//!
//! A [`Scenario`] is a Lua file that moves subjects under a policy and states what must hold.
//! [`assert_scenarios`] runs a folder of them from a `#[test]`. `docs/testing.md` lists every key.
//!
//! ```
//! use rig_stage::Scenario;
//!
//! let scenario = &Scenario::built_in("race")?[0];
//! let mut take = scenario.start(&scenario.cases()[0])?;
//! while let Some(frame) = take.step() {
//!     assert!(frame.view().height >= 14.0);
//! }
//! assert_eq!(take.finish().failures, []);
//! # Ok::<(), rig_stage::Error>(())
//! ```
//!
//! A [`Run`] plays a trace to any rig and director, and expects nothing. It hands over each
//! [`Frame`] as it is solved, and ends with the [`Metrics`]. No frame is kept, so a long run takes
//! no more memory than a short one.
//!
//! ```
//! use rig_core::Rig;
//! use rig_formats::Trace;
//! use rig_stage::Run;
//!
//! let trace = Trace::from_bytes("walk.csv", "t,id,x,y\n0,hero,0,0\n2,hero,8,0\n")?;
//! let mut path = Vec::new();
//! let metrics = Run::of_trace(&trace, 60.0)?.play(Rig::default(), &mut (), |frame| {
//!     path.push(frame.view().center);
//! });
//! assert_eq!(path.len(), 121);
//! assert_eq!(metrics.time_off_screen, 0.0);
//! # Ok::<(), rig_formats::TraceError>(())
//! ```
//!
//! # Features
//! `lua54` (default) or `lua55` picks the Lua that is built in, as in `rig-lua`.
//!
//! # For a tool of your own
//! [`tools`] has what the `rig` command and the viewer are built from. [`suite`] plays many scenarios,
//! [`scene`] lists what to draw of a frame, and [`files`] writes files safely.

// Each group uses only itself and those above it.
pub mod built_in;
mod case;
pub mod files;
mod fps;
mod progress;

mod frame;
mod harness;
mod panes;
mod screen;
mod subject_index;

mod failure;
mod faults;
mod metrics;
mod run;

mod backdrop;
mod picture;
pub mod scene;

mod lua;

mod expect;

mod scenario;

pub mod suite;
pub mod tools;

pub use backdrop::{Backdrop, Page};
pub use case::{Case, parse_screen};
pub use failure::Failure;
pub use faults::{Allowance, Fault, FaultFinder, FaultKind};
pub use fps::Fps;
pub use frame::Frame;
pub use metrics::{Metric, Metrics};
pub use picture::{LevelMap, MapMark, Picture, PictureKind};
pub use rig_lua::Error;
pub use run::Run;
pub use scenario::{Exploration, Outcome, Scenario, Take};
pub use suite::assert_scenarios;

type Result<T, E = Error> = std::result::Result<T, E>;

const _: () = {
    const fn is_plain_data<T: Clone + Send + Sync>() {}
    is_plain_data::<(Scenario, Case, Outcome)>();
};
