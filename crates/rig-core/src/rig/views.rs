//! The views that a game reads: the last, the steady one, and those between two steps.

use glam::Vec2;

use super::Rig;
use crate::{Pane, Rect, View};

impl Rig {
    /// The view that the last step gave. On a split screen it is as much of the first pane's view as
    /// has the shape of the whole [viewport](Self::viewport).
    #[inline]
    pub fn view(&self) -> View {
        self.on_whole_screen(self.cameras[0].view, || self.viewport().size())
    }

    /// The last step's view without its shake, and not snapped to pixels. Use it for gameplay, such as aiming with a cursor.
    pub fn steady_view(&self) -> View {
        self.on_whole_screen(self.cameras[0].steady_view(), || self.viewport().size())
    }

    /// The view a `fraction` of the way from the last step but one to the last, for a game that
    /// steps at a fixed rate and draws at another. It never smears a cut, a resize or an origin
    /// shift. A [resize](Self::resize) shows in it at once, inside the bounds.
    pub fn view_at(&self, fraction: f32) -> View {
        self.on_whole_screen(self.camera_view_at(0, fraction), || self.config.viewport_size())
    }

    /// The part of the screen that the last step's view fills, and that its panes tile, in pixels.
    /// It is the whole screen, unless the [aspect](crate::Setup::aspect) is limited. Draw the rest black.
    ///
    /// A [`View`] counts pixels from this rectangle's corner, and a [`Pane`] from the screen's. For
    /// [`Self::view_at`], use [`Panes::viewport`](crate::Panes::viewport).
    pub fn viewport(&self) -> Rect {
        Pane::viewport_of(self.panes())
    }

    pub(super) fn camera_view_at(&self, at: usize, fraction: f32) -> View {
        let screen = self.layout.screen_of(at, self.config.viewport_size());
        let camera = &self.cameras[at];
        match self.announced {
            Some(_) => camera.view_at(usable(fraction).into(), screen, &self.config),
            None => View { screen, ..camera.view },
        }
    }

    #[inline]
    fn on_whole_screen(&self, view: View, screen: impl FnOnce() -> Vec2) -> View {
        if self.cameras.len() == 1 {
            return view;
        }
        let whole = View { screen: screen(), ..view };
        View { height: view.height * (view.width() / whole.width()).min(1.0), ..whole }
    }
}

pub(super) fn usable(fraction: f32) -> f32 {
    if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) }
}
