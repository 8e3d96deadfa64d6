//! Traces: CSV recordings of subjects and signals over time.
//!
//! `read` turns a file into a [`Trace`], `playback` samples it, and `write` makes a file. They
//! share the meaning of a `column`, a `cell` and a `number`.

mod cell;
mod check;
mod column;
mod error;
mod limits;
mod number;
mod playback;
mod read;
mod signal;
mod timeline;
mod visit;
mod write;

use std::{collections::HashMap, fmt, path::Path, sync::Arc};

use rig_core::{Call, Id, Name};

pub use cell::text_cell;
use check::Check;
pub use check::Verdict;
pub use error::TraceError;
pub use playback::{Playback, Sample};
pub use read::ViewRow;
use timeline::Timeline;
use visit::Visit;
pub use write::{Bookmark, Excerpt, Recorder};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A recording of subjects and signals over time, checked and ready to [`play`](Self::play).
///
/// Clones share the recording.
#[derive(Clone)]
pub struct Trace(Arc<Contents>);

struct Contents {
    file: String,
    timeline: Timeline,
    /// In order of arrival, then of id.
    visits: Vec<Visit>,
    /// In order of time, then of the file.
    signals: Vec<Call>,
    /// Each signal's place in the timeline.
    signal_ticks: Vec<usize>,
    /// The ticks whose `dt` is stated, in order, and what came of each in the game.
    steps: Vec<(usize, f64, Option<Check>)>,
    /// Who had input that the rig refused, by tick and then by id.
    refusals: Vec<(usize, Id)>,
    /// The release that recorded it, if one did, and the name of its first policy.
    release: Option<(Name, Option<Name>)>,
    names: HashMap<Id, Name>,
    warnings: Vec<String>,
}

impl Trace {
    /// Reads the trace at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TraceError> {
        let path = path.as_ref();
        let file = path.display().to_string();
        Self::from_bytes(&file, read::file(&file, path)?)
    }

    /// Reads a trace that is already in memory. Errors call it `file`.
    pub fn from_bytes(file: &str, bytes: impl AsRef<[u8]>) -> Result<Self, TraceError> {
        read::contents(file, bytes.as_ref()).map(|contents| Self(Arc::new(contents)))
    }

    /// The time of the earliest row, in seconds.
    pub fn start(&self) -> f64 {
        self.times()[0]
    }

    /// The time of the latest row, in seconds.
    pub fn end(&self) -> f64 {
        self.times()[self.times().len() - 1]
    }

    /// Every time that has a row, once each and in order. These are a recording's own frames.
    pub fn times(&self) -> &[f64] {
        self.0.timeline.times()
    }

    /// Whether a [`Recorder`] made it, so that it is best played at its own [times](Self::times).
    pub fn is_recording(&self) -> bool {
        self.0.release.is_some()
    }

    /// The time of each frame at `fps` frames a second, from the start up to and including the end.
    ///
    /// Fails unless `fps` is positive and there are at most 10,000,000 frames.
    pub fn frame_times(
        &self,
        fps: f64,
    ) -> Result<impl ExactSizeIterator<Item = f64> + Clone + use<>, TraceError> {
        let refuse = |message| Err(TraceError::new(&self.0.file, message));
        if !(fps > 0.0 && fps.is_finite()) {
            return refuse(format!("cannot be played at {fps} fps; give a rate above 0"));
        }
        let (start, end) = (self.start(), self.end());
        let last = ((timeline::reach(end) - start) * fps).floor();
        if last >= limits::FRAMES as f64 {
            return refuse(limits::too_many_frames(end - start, fps));
        }
        Ok((0..last as usize + 1).map(move |frame| start + frame as f64 / fps))
    }

    /// What the trace calls the subject `id`. One that is only a number has no name.
    pub fn name(&self, id: Id) -> Option<&Name> {
        self.0.names.get(&id)
    }

    /// What loaded but is likely a slip, each with its place: a column that is one typo from a
    /// built-in one, or ids that are nearly alike, such as `BLUE` and `blue`. A recording has none.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// A playback that has not yet begun.
    pub fn play(&self) -> Playback {
        Playback::new(self.clone())
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace")
            .field("file", &self.0.file)
            .field("time", &(self.start()..=self.end()))
            .finish_non_exhaustive()
    }
}
