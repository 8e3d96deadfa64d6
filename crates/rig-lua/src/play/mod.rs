//! A policy's functions at work: what they see, what they ask for, what happens if they fail, and
//! what a rig remembers for them.

mod calls;
mod cam;
mod command;
mod context;
mod failures;
mod live;
mod log;
mod runner;
mod sequence;
mod signals;
mod state;
mod subjects;
mod zone_data;
mod zones;

#[cfg(feature = "levels")]
pub(crate) use context::is_in_play;
pub(crate) use runner::Runner;
pub(crate) use state::ScriptState;
