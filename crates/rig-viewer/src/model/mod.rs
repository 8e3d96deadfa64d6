//! What the window shows and what can be done in it, with no window.
//!
//! The `session` holds it all. Its `rerunner` makes a `run` whenever `saves` sees a file change or
//! the `tuning` moves, and the `playhead` picks a moment of that. In `play`, the designer moves the
//! subjects instead, and when it is `live` a running game does. `run_files` saves play as a test.
//! Exploring and tuning are each a `job`.

mod job;
mod live;
mod play;
mod playhead;
mod rerunner;
mod run;
mod run_files;
mod saves;
mod session;
mod tuning;

use std::sync::Arc;

pub(crate) use job::Job;
pub(crate) use live::{Connection, Live, Search};
pub(crate) use play::Play;
pub(crate) use playhead::Playhead;
pub(crate) use run::{FrameHistory, Mark, MarkKind, Moment, Part, Run, Sample};
pub(crate) use session::Session;

/// Called from another thread, when there is something new to show.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;
