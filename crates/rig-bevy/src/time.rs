//! When a camera steps, and what Bevy's clocks tell it.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};

/// When a [`RigCamera`](crate::RigCamera) steps. Choose the one that matches how subjects are drawn,
/// or they will shiver on screen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RigStep {
    /// Once a frame, in `PostUpdate`.
    #[default]
    EveryFrame,
    /// In `FixedLast`, for a game that draws things where its last fixed step left them.
    ///
    /// While virtual time is paused, or too slow for a fixed step in each `Time::max_delta`, it
    /// steps once a frame instead. So a menu's shot blends in, and a shake plays through hit-stop.
    Fixed,
    /// As [`Self::Fixed`], for a game that draws things between its last two fixed steps.
    Interpolated,
    /// Only in [`step_manual_cameras`](crate::step_manual_cameras), as for a rollback schedule.
    Manual,
}

/// Leaves a camera's `pause` and `set_time_scale` to the game. Otherwise each step takes them from
/// `Time<Virtual>`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct IgnoreVirtualTime;

/// `Time<Virtual>` as the frame began. A pause that is asked for later does not stop this frame's play.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct FrameTime {
    /// Real seconds, cut short after a stall as virtual time is.
    pub dt: f64,
    pub is_paused: bool,
    pub speed: f64,
    /// Fixed steps have stopped, or nearly.
    pub is_stalled: bool,
}

pub(crate) fn read_clocks(
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
    mut frame: ResMut<FrameTime>,
) {
    let (is_paused, speed) = (game.is_paused(), game.relative_speed_f64());
    let is_crawling =
        speed < 1.0 && speed * game.max_delta().as_secs_f64() < fixed.timestep().as_secs_f64();
    *frame = FrameTime {
        dt: real.delta().min(game.max_delta()).as_secs_f64(),
        is_paused,
        speed,
        is_stalled: is_paused || is_crawling,
    };
}
