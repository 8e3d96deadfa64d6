//! Telling the game how far a blend is, and when it ends.

use super::Rig;
use crate::{Event, EventKind, camera::Camera};

impl Rig {
    /// How far the blend to a shot has got, from 0 to below 1, or 1 if there is none. On a split
    /// screen it is the least of the panes'. A sequence's own moves are not blends.
    ///
    /// Each return to 1 raises [`BlendEnd`](EventKind::BlendEnd), so a game can freeze until then.
    pub fn blend_progress(&self) -> f32 {
        let blending = self.cameras.iter().filter(|camera| camera.is_blending());
        let progress = blending.map(|camera| camera.blender.progress(self.world.clock.now) as f32);
        progress.reduce(f32::min).map_or(1.0, |least| least.min(1.0_f32.next_down()))
    }

    #[inline]
    pub(super) fn is_blending(&self) -> bool {
        self.cameras.iter().any(Camera::is_blending)
    }

    /// For a step that has had a blend.
    pub(super) fn report_blend(&mut self) {
        if !self.is_blending() {
            self.messages.events.push(Event::new(EventKind::BlendEnd, self.leading_shot()));
        }
    }
}
