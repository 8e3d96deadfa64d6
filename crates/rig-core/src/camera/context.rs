//! What a camera's stages are given to read.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use crate::{
    Id,
    config::Config,
    constraint::CellId,
    geometry::Pose,
    smooth::Eased,
    world::{StepClock, Track, World},
};

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub config: &'a Config,
    pub world: &'a World,
    /// The world's, or if that wraps, the copies of them that this camera sees.
    pub tracks: &'a [Track],
    pub pane: &'a Placement,
    /// The share of the screen that each letterbox bar covers.
    pub bars: &'a Eased,
    pub continuity: Continuity,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        (config, world): (&'a Config, &'a World),
        pane: &'a Placement,
        bars: &'a Eased,
        continuity: Continuity,
    ) -> Self {
        Self { config, world, tracks: &world.subjects.tracks, pane, bars, continuity }
    }

    #[inline]
    pub(crate) fn clock(&self) -> &'a StepClock {
        &self.world.clock
    }

    #[inline]
    pub(crate) fn bars_at(&self, time: f64) -> f64 {
        self.bars.at(self.world.time.sequence.as_far_through(time, self.clock()))
    }

    #[inline]
    pub(crate) fn tracks(&self) -> &'a [Track] {
        self.tracks
    }
}

/// How a step follows from the last.
///
/// A camera has one rule for what it keeps between steps: all of it stands while subjects only
/// move, and all of it is worked out afresh otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Continuity {
    #[default]
    Continues,
    /// Those in the tracker's dirty set came, went, teleported or count differently.
    NewSubjects,
    /// Anyone may count differently, or there are points of interest.
    NewCast,
    NewSettings,
    /// The screen or the level's edge has changed, and the view must be legal at once.
    NewLimits,
    Cuts,
}

/// A camera's part of the screen, and of the players.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Placement {
    /// In pixels.
    pub screen: Vec2,
    /// The size of a view one unit high.
    pub shape: DVec2,
    /// Its players in a dynamic split, whom it keeps whatever its shot says.
    pub players: SmallVec<[Id; 4]>,
    /// The players of other groups, whom it leaves out.
    pub others: SmallVec<[Id; 4]>,
    /// The players whom other cameras show: those, and any whose camera has yet to merge with it.
    pub elsewhere: SmallVec<[Id; 4]>,
    /// Where its players go, in screens from the middle, and its least height, so that parting does
    /// not zoom it in. They are given at the start and the end of the step.
    pub anchor: [Pose; 2],
}

impl Placement {
    pub(crate) fn whole(screen: Vec2) -> Self {
        let shape = DVec2::new(f64::from(screen.x) / f64::from(screen.y), 1.0);
        Self { screen, shape, ..Self::default() }
    }

    /// Gives the placement for the first `fraction` of the step, and keeps that for the rest.
    pub(crate) fn split(&mut self, fraction: f64) -> Self {
        let [from, to] = self.anchor;
        self.anchor[0] = from + (to - from) * fraction;
        Self { anchor: [from, self.anchor[0]], ..self.clone() }
    }
}

/// A part of a step. Over it, everything is taken to move in a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substep {
    /// The fraction of the step at which it ends.
    pub end: f64,
    pub time: f64,
    pub dt: f64,
}

impl Substep {
    /// One that takes no time.
    #[inline]
    pub(crate) fn instant(fraction: f64, clock: &StepClock) -> Self {
        Self { end: fraction, time: clock.at(fraction), dt: 0.0 }
    }
}

/// Where the last substep left the view. Shots read it, and the keep stage writes it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Feedback {
    pub pose: Pose,
    /// The cell that the view is in, and the one that it is making for.
    pub cells: [CellId; 2],
    /// Everyone whom the shot keeps is in view.
    pub shows_all: bool,
    /// How hard the brake has lately pushed its height up, in view-heights a second squared.
    pub braking: f64,
}
