//! The panes that this frame draws.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use rig_core::{Pane, Panes};

use crate::{RigCamera, RigStep, target::Screen, time::FrameTime};

/// What a [`RigCamera`] has on screen: one pane, or one for each player. The plugin writes it.
#[derive(Component, Debug, Default)]
pub struct RigPanes {
    pub(crate) screen: Option<Screen>,
    /// A rig that has not stepped has no view worth showing.
    pub(crate) has_stepped: bool,
    pub(crate) drawn: Option<Panes>,
    /// One for each pane.
    pub(crate) cameras: Vec<Entity>,
    /// The rig's own panes as fixed steps stopped, for as long as it keeps them.
    stalled_at: Option<Panes>,
    was_stalled: bool,
}

impl RigPanes {
    /// Each pane, and the Bevy camera that has its view. The first is the rig's own entity. There
    /// are none before the first step.
    ///
    /// A pane counts physical pixels from the corner of the rig's screen.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Pane)> {
        self.cameras.iter().copied().zip(self.drawn.iter().flatten())
    }

    /// The pane that covers a point of the window, in logical pixels as `Window::cursor_position`
    /// gives it.
    pub fn at(&self, cursor: Vec2) -> Option<(Entity, &Pane)> {
        let pixel = self.pixel(cursor)?;
        self.iter().find(|(_, pane)| pane.covers(pixel))
    }

    /// The point of the world that is drawn there, in whichever pane.
    pub fn cursor_to_world(&self, cursor: Vec2) -> Option<Vec2> {
        let (_, pane) = self.at(cursor)?;
        Some(pane.screen_to_world(self.pixel(cursor)?).to_array().into())
    }

    fn pixel(&self, cursor: Vec2) -> Option<[f32; 2]> {
        let Screen { origin, scale_factor, .. } = self.screen?;
        Some((cursor * scale_factor - origin.as_vec2()).to_array())
    }
}

pub(crate) fn choose_panes(
    frame: Res<FrameTime>,
    fixed: Res<Time<Fixed>>,
    mut cameras: Query<(&RigCamera, &RigStep, &mut RigPanes)>,
) {
    for (rig, step, mut panes) in cameras.iter_mut().filter(|(.., panes)| panes.has_stepped) {
        let is_between = *step == RigStep::Interpolated && !frame.is_stalled;
        let now = rig.panes_at(if is_between { fixed.overstep_fraction() } else { 1.0 });
        // The game froze between two steps. Until the rig moves, the picture must stay there too.
        if *step == RigStep::Interpolated && frame.is_stalled && !panes.was_stalled {
            let fits = panes.drawn.as_ref().is_some_and(|drawn| is_same_size(drawn, &now));
            panes.stalled_at = fits.then(|| now.clone());
        }
        panes.was_stalled = frame.is_stalled;
        if panes.stalled_at.as_ref() != Some(&now) {
            (panes.drawn, panes.stalled_at) = (Some(now), None);
        }
    }
}

fn is_same_size(one: &Panes, other: &Panes) -> bool {
    one.iter().map(|pane| pane.viewport).eq(other.iter().map(|pane| pane.viewport))
}
