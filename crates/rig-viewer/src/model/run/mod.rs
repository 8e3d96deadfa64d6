//! A run that has been played: its `history` of `moment`s, and how it went.

mod history;
mod moment;

use std::sync::Arc;

use rig_core::Name;
use rig_lua::{Tunable, rewrite::Texts};
use rig_stage::{Backdrop, Case, Outcome, tools::Playable};

pub(crate) use history::{FrameHistory, Mark, MarkKind, Sample};
pub(crate) use moment::{Moment, Part};

pub(crate) struct Run {
    pub playable: Playable,
    pub case: Case,
    pub history: FrameHistory,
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
