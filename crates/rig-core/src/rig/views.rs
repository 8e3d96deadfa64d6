//! The views that a game reads: the last, the steady one, and those between two steps.

use super::Rig;
use crate::View;

impl Rig {
    /// The view that the last step gave. On a split screen it is as much of the first pane's view as
    /// has the shape of the whole screen.
    #[inline]
    pub fn view(&self) -> View {
        self.on_whole_screen(self.cameras[0].view)
    }

    /// The last step's view without its shake, and not snapped to pixels. Use it for gameplay, such as aiming with a cursor.
    pub fn steady_view(&self) -> View {
        self.on_whole_screen(self.cameras[0].steady_view())
    }

    /// The view a `fraction` of the way from the last step but one to the last, for a game that
    /// steps at a fixed rate and draws at another. It never smears a cut, a resize or an origin
    /// shift.
    pub fn view_at(&self, fraction: f32) -> View {
        if self.announced.is_none() || fraction >= 1.0 || fraction.is_nan() {
            return self.view();
        }
        self.on_whole_screen(self.cameras[0].view_at(fraction.max(0.0).into(), &self.config))
    }

    #[inline]
    fn on_whole_screen(&self, view: View) -> View {
        if self.cameras.len() == 1 {
            return view;
        }
        let whole = View { screen: self.panes()[0].screen, ..view };
        View { height: view.height * (view.width() / whole.width()).min(1.0), ..whole }
    }
}
