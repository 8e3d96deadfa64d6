//! The part of the screen that the limits on the aspect leave for the picture.

use glam::Vec2;

use super::Config;
use crate::{Pane, Rect, View};

impl Config {
    /// All that the cameras know of the screen.
    pub(crate) fn viewport_size(&self) -> Vec2 {
        self.setup.aspect.map_or(self.screen, |aspect| aspect.fit(self.screen))
    }

    pub(crate) fn viewport(&self) -> Rect {
        centered(self.viewport_size(), self.screen)
    }

    /// The pane of a view that has the whole viewport. It takes the view's own size, which is an
    /// earlier one if the screen or the limits have changed since the view was solved.
    pub(crate) fn whole_pane(&self, view: View) -> Pane {
        let screen = self.setup.aspect.map_or(view.screen, |_| self.screen.max(view.screen));
        Pane::new(view, centered(view.screen, screen), screen, None)
    }
}

/// It starts on a whole pixel, so that pixel art stays crisp.
fn centered(size: Vec2, screen: Vec2) -> Rect {
    let min = ((screen - size) / 2.0).map(libm::floorf);
    Rect { min, max: min + size }
}
