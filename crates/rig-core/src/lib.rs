//! A camera solver for 2D games, tied to no engine: subjects in, a view and events out.
//!
//! ```
//! use rig_core::{Rect, Rig, Setup, Shot, Subject};
//!
//! let level = Rect::new(0.0..100.0, -20.0..20.0);
//! let mut rig = Rig::new(Setup::from(Shot::new().padding(2.0)).bounds(level))?;
//!
//! // Every frame:
//! let players = [Subject::new(1, [0.0, 0.0]), Subject::new(2, [20.0, 4.0])];
//! let view = rig.step(1.0 / 60.0, &players);
//! assert_eq!((view.center.x, view.height), (12.0, 13.5));
//! # Ok::<(), rig_core::Error>(())
//! ```
//!
//! # Promises
//! They hold on every frame, whatever is combined. Where they conflict, the order is bounds, zoom
//! limits, kept subjects, smoothness, aim.
//!
//! 1. **In bounds.** No corner of the view passes the rig's bounds.
//! 2. **Nobody lost.** A kept subject stays on screen, or a [`Lost`](EventKind::Lost) event says so.
//! 3. **Any frame rate.** At 30 and 240 frames a second the paths differ by under 0.1% of the view's
//!    height on smooth motion, and by under 1% while braking.
//! 4. **No jolts.** The view never jumps unless a cut is asked for.
//! 5. **Repeatable.** The same inputs give the same bits, in any order and on any platform.
//! 6. **Unpoisonable.** Bad input is reported and skipped.
//! 7. **Explains itself.** [`Rig::explain`] says what set the view.
//!
//! # Where to look
//! A [`Rig`] is made from a [`Setup`] of named [`Shot`]s. It is stepped with [`Subject`]s and gives
//! a [`View`] and [`Event`]s. A [`Director`] steers it with code. [`Zone`]s choose
//! the shot by where subjects are, and a [`Sequence`] takes the camera for a cinematic.
//!
//! Units are world units, seconds and radians. Any vector may be given as a `[f32; 2]`.
//!
//! What this reference does not list is for Rig's own crates, and may change.
//!
//! # Features
//! - `std` (default): without it the crate needs only `alloc`.
//! - `mint`: vectors may be given as, and converted to, `mint` types.
//! - `serde`: a [`Rig`] can be saved, with a format version, and loads in every later release. The
//!   types inside one can be serialised too, but carry no version.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

// `rig/step.rs` is where a frame starts, and `camera/step.rs` is one camera's part of it.
mod camera;
mod config;
mod constraint;
pub mod draw;
mod error;
mod geometry;
mod layout;
mod rig;
mod sequence;
mod setup;
mod shake;
mod smooth;
mod triggers;
mod types;
mod world;

pub use draw::{Layer, Shape};
pub use error::Error;
pub use geometry::{Area, Rect};
pub use glam::{self, Vec2};
pub use layout::{Border, Pane, Panes};
pub use rig::{
    Call, Cast, Director, Explanation, Load, LoadKind, Mark, Memory, Rig, Snapshot, Source,
    Standing,
};
pub use sequence::{Move, Overlay, Sequence, SequenceId, Waypoint};
pub use setup::{
    Aim, Attractor, Axes, BetweenZones, Bezier, Blend, Clock, Comfort, Ease, Heading, Impulse,
    Keep, Layout, Lookahead, Needs, Oversize, Pixels, Point, Recenter, Select, Setting, Setup,
    Shake, Shot, Sides, Smooth, Split, Sway, Teleport, Trigger, Zone, Zoom,
};
#[doc(hidden)]
pub use setup::{Checkable, Range};
pub use types::{
    Arrow, Data, Event, EventKind, Id, Limit, Name, Parallax, Signal, Subject, Value, View, Wrap,
    YAxis,
};
