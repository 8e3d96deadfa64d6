//! Pictures of a run, made with no display or GPU.
//!
//! While the run plays, `frames` and `history` hold a bounded sample of it. Afterwards a `sheet` or
//! an `animation` lays that out, with the parts in `draw`. `gif` packs an animation's frames.

mod animation;
mod draw;
mod frames;
mod gif;
mod history;
mod map;
mod sheet;

use std::{fmt, path::Path};

use rig_core::{Id, Rig, Vec2};

use crate::Backdrop;
use frames::FrameHistory;
use history::History;
pub use map::{LevelMap, MapMark};

/// What sort of file a [`Picture`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureKind {
    /// An animated GIF. A run of over 30 seconds is sped up.
    Gif,
    /// A PNG sheet: six frames, over plots of position and zoom.
    Png,
}

impl PictureKind {
    /// The kind that a file's extension stands for, in any case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// A drawing of what a camera did. Its memory does not grow with the length of the run.
///
/// ```
/// use rig_core::{Rig, Subject};
/// use rig_stage::{Picture, PictureKind};
///
/// let mut picture = Picture::new(PictureKind::Png, "a walk", 2.0);
/// let mut rig = Rig::default();
/// for step in 0..20 {
///     rig.step(0.1, [Subject::named("hero", [step as f32, 0.0])]);
///     picture.add_frame(rig.time(), &rig);
/// }
/// assert!(picture.encode().starts_with(b"\x89PNG"));
/// ```
pub struct Picture {
    kind: PictureKind,
    title: String,
    frames: FrameHistory,
    history: History,
    backdrop: Backdrop,
    is_player_view: bool,
}

impl Picture {
    /// A picture of a run that is expected to last `seconds`, which sets how often a frame is kept.
    /// Give 0 if that is not known.
    pub fn new(kind: PictureKind, title: impl Into<String>, seconds: f64) -> Self {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        let frames = match kind {
            PictureKind::Gif => animation::frames(seconds),
            PictureKind::Png => sheet::frames(seconds),
        };
        Self {
            kind,
            title: title.into(),
            frames,
            history: History::default(),
            backdrop: Backdrop::default(),
            is_player_view: false,
        }
    }

    /// Has this drawn behind every frame.
    pub fn set_backdrop(&mut self, backdrop: Backdrop) {
        self.backdrop = backdrop;
    }

    /// What is drawn behind every frame. It is empty unless it has been set, as
    /// [`Scenario::picture`](crate::Scenario::picture) does. Its [notes](Backdrop::notes) say what
    /// the picture lacks.
    pub fn backdrop(&self) -> &Backdrop {
        &self.backdrop
    }

    /// Has each frame show what the player sees, in place of the world around the view.
    pub fn set_player_view(&mut self, is_on: bool) {
        self.is_player_view = is_on;
    }

    /// Takes the rig's last step as the frame at `time`. Give every frame, in order.
    pub fn add_frame(&mut self, time: f64, rig: &Rig) {
        self.frame_among(time, rig, &[]);
    }

    /// As [`Self::add_frame`], over the outlines of solid things.
    pub(crate) fn frame_among(&mut self, time: f64, rig: &Rig, scenery: &[Vec<Vec2>]) {
        if time.is_finite() {
            self.frames.offer(time, rig, scenery);
            self.history.add(time, rig);
        }
    }

    /// Marks the frame at `time` as a failure: it is shown with `message`, and `subject` is ringed.
    ///
    /// Call this before giving that [frame](Self::add_frame). Later, the nearest frame that was kept
    /// stands in, and the picture says so. The first six failures are shown.
    pub fn highlight(&mut self, time: f64, subject: Option<Id>, message: impl Into<String>) {
        self.frames.flag(time, subject, message.into());
    }

    /// The file's bytes.
    pub fn encode(&self) -> Vec<u8> {
        self.encode_with(|_, _| {})
    }

    /// As [`Self::encode`]. `progress` is told how many frames have been drawn, and of how many.
    pub fn encode_with(&self, mut progress: impl FnMut(usize, usize)) -> Vec<u8> {
        match self.kind {
            PictureKind::Gif => animation::encode(self, &mut progress),
            PictureKind::Png => sheet::encode(self, &mut progress),
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut picture = f.debug_struct("Picture");
        picture.field("kind", &self.kind).field("title", &self.title).finish_non_exhaustive()
    }
}
