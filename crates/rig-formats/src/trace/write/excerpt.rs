//! Following a recording as it grows, from another process.

use std::fmt;

use rig_core::Source;
use serde::{Deserialize, Serialize};

use super::{
    Recorder,
    columns::Columns,
    file::{self, Start},
    frame::Frame,
    read_back,
};
use crate::{Trace, TraceError};

/// An excerpt ends once its rows take this many bytes.
const FULL: usize = 1 << 20;

/// How far someone has read a [`Recorder`]. The default is before its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    /// That of the last frame that was read.
    serial: Option<u64>,
}

/// Frames in a row from a [`Recorder`], under one policy. It can be sent with `serde`, between
/// programs that have one release of Rig.
///
/// ```
/// use rig_core::{Rig, Subject};
/// use rig_formats::{Bookmark, Recorder};
///
/// let (mut rig, mut recorder) = (Rig::default(), Recorder::last(60.0));
/// let (mut bookmark, mut copy) = (Bookmark::default(), Recorder::last(60.0));
/// for x in [0.0, 1.0, 3.0] {
///     rig.step(0.25, [Subject::named("hero", [x, 0.0])]);
///     recorder.record(&rig)?;
///     while let Some(excerpt) = recorder.read_on(&mut bookmark) {
///         copy.append(excerpt);
///     }
/// }
/// assert_eq!(copy.to_trace()?.times(), [0.25, 0.5, 0.75]);
/// # Ok::<(), rig_formats::TraceError>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Contents")]
pub struct Excerpt(Contents);

#[derive(Clone, Serialize, Deserialize)]
struct Contents {
    columns: Columns,
    /// There is at least one, and only the first can have a whole rig.
    frames: Vec<Frame>,
    follows: bool,
    is_oldest: bool,
}

impl TryFrom<Contents> for Excerpt {
    type Error = &'static str;

    fn try_from(contents: Contents) -> Result<Self, Self::Error> {
        let Contents { columns, frames, .. } = &contents;
        let is_sound =
            !frames.is_empty() && columns.are_sound() && frames.iter().all(|it| it.fits(columns));
        is_sound.then_some(Self(contents)).ok_or("an excerpt of a recording is damaged")
    }
}

impl Recorder {
    /// The next frames after a `bookmark`, which moves past them. If a rollback has undone some
    /// that were read, or the reader has been left behind, it goes back to a whole rig.
    pub fn read_on(&self, bookmark: &mut Bookmark) -> Option<Excerpt> {
        let unread = self.frames.partition_point(|frame| Some(frame.serial) <= bookmark.serial);
        let next = self.frames.get(unread)?;
        let last = unread.checked_sub(1).map(|place| self.frames[place].serial);
        let is_next = last.is_some() && last == bookmark.serial;
        let follows = is_next && !next.is_fresh && !next.is_reloaded;

        let start = if is_next { unread } else { self.start_for(unread) };
        let (mut frames, mut bytes) = (Vec::new(), 0);
        for frame in self.frames.range(start..) {
            if !frames.is_empty() && (frame.rig.is_some() || bytes > FULL) {
                break;
            }
            bytes += frame.calls.len() + frame.rest.len();
            bookmark.serial = Some(frame.serial);
            frames.push(frame.clone());
        }
        let (columns, is_oldest) = (self.columns.clone(), start == 0);
        Some(Excerpt(Contents { columns, frames, follows, is_oldest }))
    }

    /// Adds the next excerpt of another recorder, of which this is to be a copy. It takes the place
    /// of any frames that are as late as its first, or of all if it is the [oldest](Excerpt::is_oldest).
    pub fn append(&mut self, Excerpt(excerpt): Excerpt) {
        let earlier = self.frames.partition_point(|frame| frame.time < excerpt.frames[0].time);
        self.drop_frames(if excerpt.is_oldest { 0 } else { earlier }..self.frames.len());
        // A recorder only adds columns, but the oldest excerpt may be from a new one.
        if excerpt.is_oldest || excerpt.columns.0.len() > self.columns.0.len() {
            self.columns = excerpt.columns;
        }
        for mut frame in excerpt.frames {
            // A slider that moves makes a whole rig on every frame.
            if !self.frames.is_empty() && !frame.is_fresh && !self.is_due_for_key(frame.age) {
                frame.rig = None;
            }
            self.size = [0, 1].map(|part| self.size[part] + frame.size[part]);
            self.frames.push_back(frame);
        }
        self.drop_old(self.frames.back().map_or(0.0, |last| last.age));
    }
}

impl Excerpt {
    /// Whether a rig that has played the last excerpt, under the same policy, can go on with this one.
    pub fn follows(&self) -> bool {
        self.0.follows
    }

    /// Whether a replay can start here with any rig, since the first frame has a whole one.
    pub fn has_rig(&self) -> bool {
        self.0.frames[0].rig.is_some()
    }

    /// Whether the recorder has nothing earlier. What was read before may then not lead up to it.
    pub fn is_oldest(&self) -> bool {
        self.0.is_oldest
    }

    /// The policy that steered the rig, with the values of its tunables.
    pub fn source(&self) -> Option<&Source> {
        self.0.frames[0].source.as_deref()
    }

    /// It as a trace, for a rig that has played the last excerpt.
    pub fn carried_on(&self) -> Result<Trace, TraceError> {
        self.to_trace(Start::CarryingOn)
    }

    /// It as a trace, which starts from its whole rig if it [has one](Self::has_rig).
    pub fn resumed(&self) -> Result<Trace, TraceError> {
        self.to_trace(Start::WithOwnPolicy)
    }

    fn to_trace(&self, start: Start) -> Result<Trace, TraceError> {
        read_back(|csv| file::write(&self.0.frames, &self.0.columns, start, csv))
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Excerpt").field("frames", &self.0.frames.len()).finish_non_exhaustive()
    }
}
