//! How views meet the screen: its pixels, and sharing it between players.

use super::{Range, Select};
use crate::Error;

/// Keeps pixel art crisp. See [`Setup::pixels`](crate::Setup::pixels).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pixels {
    pub(crate) size: f32,
    pub(crate) snap: bool,
    pub(crate) whole_zoom: bool,
}

impl Pixels {
    /// The art's pixels are this many world units across. The view snaps to them.
    pub fn new(size: f32) -> Self {
        Self { size, snap: true, whole_zoom: false }
    }

    /// Whether the view moves in whole pixels. What that leaves over is
    /// [`View::remainder`](crate::View::remainder). On by default.
    #[must_use]
    pub fn snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// Whether the view rests only at heights where each of the art's pixels covers a whole number
    /// of the screen's. The zoom limits are rounded inwards to such heights. Off by default.
    #[must_use]
    pub fn whole_zoom(self, whole_zoom: bool) -> Self {
        Self { whole_zoom, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Range::AboveZero.check("pixels.size", self.size)
    }
}

/// Shares the screen between up to four players. See [`Rig::panes`](crate::Rig::panes).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Split {
    pub(crate) players: Select,
    pub(crate) layout: Layout,
}

/// How a [`Split`] divides the screen. In a fixed layout the panes go in order of number,
/// and then of name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Layout {
    /// One view while everyone fits within the shot's greatest height. Beyond that the screen parts
    /// along the lines between the players, and it merges again with no jump. This is the default.
    #[default]
    Dynamic,
    /// Side by side.
    Columns,
    /// One above another.
    Rows,
    /// Two side by side, three as one above two, and four in quarters.
    Grid,
}

impl Split {
    pub(crate) fn has_player(&self, subject: &crate::Subject) -> bool {
        subject.weight > 0.0 && self.players.matches(subject)
    }

    /// Gives each of these subjects a pane. Of more than four, those with the lowest ids have one.
    pub fn new(players: impl Into<Select>, layout: Layout) -> Self {
        Self { players: players.into(), layout }
    }
}
