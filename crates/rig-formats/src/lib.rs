//! The files that a Rig camera reads and writes.
//!
//! A [`Trace`] is a CSV recording of subjects and signals over time. A [`Playback`] gives the
//! subjects at any moment of it, and a [`Recorder`] makes one of a game as it is played.
//!
//! ```
//! use rig_core::Call;
//! use rig_formats::Trace;
//!
//! let csv = "\
//! t,id,x,y,signal
//! 0,hero,0,0,
//! 1,,,,rig.cut
//! 2,hero,8,4,
//! ";
//! let trace = Trace::from_bytes("walk.csv", csv)?;
//! let mut playback = trace.play();
//!
//! let sample = playback.advance_to(1.5);
//! assert_eq!(sample.subjects[0].position.to_array(), [6.0, 3.0]);
//! assert_eq!(sample.calls, [Call::Cut]);
//! # Ok::<(), rig_formats::TraceError>(())
//! ```
//!
//! `docs/traces.md` describes the format.
//!
//! A [`Level`] holds the bounds of a Tiled map or an LDtk project, and the [`Place`]s and other
//! [`LevelObject`]s that a [`LevelQuery`] picks from it. Its [`Art`] is what it looks like.
//! `docs/levels.md` says what is read and how.

mod level;
mod trace;

pub use level::{
    Art, ArtBuilder, Level, LevelError, LevelObject, LevelQuery, Paint, Place, PlaceShape, Plane,
    Properties, Property, Solids, Sprite,
};
#[doc(hidden)]
pub use trace::text_cell;
pub use trace::{
    Bookmark, Excerpt, Playback, Recorder, Sample, Trace, TraceError, Verdict, ViewRow,
};
