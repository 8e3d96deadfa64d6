//! A zoom beside a move keeps its own time.
//!
//! A move is a blend, which would hold a zoom back if only the new shot made it. So both sides do.

use super::{Camera, coast::Motion, context::Context};
use crate::{
    Blend, Oversize,
    geometry::{Lens, Pose},
    setup::Param,
};

/// A sequence's latest zoom that was a move of its own.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct LoneZoom {
    pub heights: [f64; 2],
    pub blend: Blend,
    pub start: f64,
}

impl Camera {
    /// Has a move that has just begun take up the zoom that is under way, if one is.
    pub(super) fn take_up_zoom(&mut self, time: f64, context: &Context) {
        let Some(zoom) = self.lone_zoom.filter(|it| !it.blend.is_over(time - it.start)) else {
            return;
        };
        self.blender.to.zoom_from(zoom.heights[0], zoom.blend, zoom.start);
        if self.blender.from.as_ref().is_some_and(|from| !from.shot.is_easing(Param::MinHeight)) {
            self.zoom_the_leaving(zoom, time, context);
        }
    }

    pub(super) fn zoom_the_leaving(&mut self, zoom: LoneZoom, time: f64, context: &Context) {
        let (_, room) = self.level_lens(self.shot().target_rotation(), context);
        let [from, to] = zoom.heights.map(|height| height.min(room));
        let by = Pose { height: libm::log(to / from), ..Pose::ZERO };
        let motion = Motion { by, blend: zoom.blend, start: zoom.start };
        self.blender.from.iter_mut().for_each(|from| from.coast.carry_on(motion, time));
    }

    /// How a view at this angle sees the level, and the greatest height that the level's box allows.
    pub(super) fn level_lens(&self, rotation: f64, context: &Context) -> (Lens, f64) {
        let lens = Lens { shape: context.pane.shape, ..self.keeper.lens.at(rotation) };
        let room = (context.config.bounds.region.size() / lens.footprint(1.0)).min_element();
        (lens, if context.config.setup.oversize == Oversize::Shrink { room } else { f64::INFINITY })
    }
}
