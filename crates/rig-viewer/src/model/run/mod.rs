//! A run that has been played: its `reel` of `moment`s, and how it went.

mod moment;
mod reel;

use std::sync::Arc;

use rig_core::Name;
use rig_lua::{Tunable, rewrite::Texts};
use rig_stage::{Backdrop, Case, Outcome, tools::Show};

pub(crate) use moment::{Moment, Part};
pub(crate) use reel::{Mark, MarkKind, Reel, Sample};

pub(crate) struct Run {
    pub show: Show,
    pub case: Case,
    pub reel: Reel,
    pub outcome: Outcome,
    pub backdrop: Arc<Backdrop>,
    pub tunables: Vec<Tunable>,
    /// Those that the policy handles.
    pub signals: Vec<Name>,
    /// The policy's files, as this run found them.
    pub texts: Texts,
    /// The names of everything that its source has to play.
    pub choices: Vec<String>,
}
