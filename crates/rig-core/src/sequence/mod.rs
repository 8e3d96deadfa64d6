//! Sequences: cinematics that take the camera for a while and hand it back.

mod moves;
mod timeline;
mod waypoint;

use alloc::vec::Vec;

pub use moves::Move;
pub(crate) use moves::{Action, Target};
pub(crate) use timeline::{Cue, Timeline};
pub(crate) use waypoint::Visit;
pub use waypoint::Waypoint;

use crate::{Blend, Clock, Error, Name, Setup};

/// A list of [`Move`]s, played one after another. See [`Rig::play`](crate::Rig::play).
///
/// Each move starts at the instant when the one before it ends, even between two frames, so the
/// timing never drifts. At the end the camera, the bars and the fade all blend back to play.
///
/// ```
/// use rig_core::{Move, Rig, Sequence};
///
/// let reveal = Sequence::new("reveal")
///     .then(Move::bars(0.12).over(0.5).and_next())
///     .then(Move::to([120.0, 8.0]).height(10.0).over(1.5))
///     .then(Move::wait(1.0))
///     .then(Move::emit("roar"));
/// Rig::default().play(reveal)?;
/// # Ok::<(), rig_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sequence {
    name: Name,
    moves: Vec<Move>,
    clock: Clock,
    open: bool,
}

/// Tells one playing of a [`Sequence`] from every other on the same rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SequenceId(u64);

/// What the game draws over the view. Sequences animate it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// The share of the screen's height that each of the two letterbox bars covers, up to a half.
    pub bars: f32,
    /// How far the picture is faded out, from 0 to 1.
    pub fade: f32,
}

impl Sequence {
    /// A sequence with no moves yet. During its own moves, the rig's shot has its name.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), moves: Vec::new(), clock: Clock::Real, open: false }
    }

    /// Adds a move at the end.
    #[must_use]
    pub fn then(mut self, next: Move) -> Self {
        self.moves.push(next);
        self
    }

    /// The time that its moves and waits take. Real time by default.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Makes it wait for more moves instead of ending, so that a director can decide them as it
    /// goes. See [`Rig::awaits_move`](crate::Rig::awaits_move).
    #[must_use]
    #[doc(hidden)]
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }

    pub(crate) fn check(&self, setup: &Setup) -> Result<(), Error> {
        self.moves.iter().enumerate().try_for_each(|(index, next)| {
            next.check(setup)
                .map_err(|error| error.under(format_args!("{}[{}]", self.name, index + 1)))
        })
    }
}

/// How long a move takes unless it says.
const USUAL: Blend = Blend::over(1.0);
