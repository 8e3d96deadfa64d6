//! What the `rig` command and the viewer are built from, for a tool of your own.
//!
//! A [`Request`] is what a command line asks for. It gives [`Playable`]s, each a scenario or a trace
//! under a policy. A tool that moves subjects itself steps a [`Harness`], and adds up the frames with
//! a [`Measurer`] and [`Totals`]. A [`ScenarioFile`] saves such play as a test.

mod playable;
mod request;
mod scenario_file;
mod source;

pub use playable::{PlayResult, Playable, Playing};
pub use request::{Request, parse_tunable};
pub use scenario_file::ScenarioFile;
pub use source::Source;

pub use crate::{
    fps::Times,
    harness::Harness,
    metrics::{Measurement, Measurer, Totals},
    progress::Progress,
};
