use super::param::{Params, setters};

/// A slow wander of the view, as if the camera were held by hand. See [`Shot::sway`](crate::Shot::sway).
///
/// Like a shake, it stays in bounds, crops nobody who is kept, and leaves the steady view alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sway {
    pub(super) params: Params,
}

impl Sway {
    /// One that moves the view up to this far on each axis. 0.01 is a steady hand.
    pub fn new(view_heights: f32) -> Self {
        Self::default().size(view_heights)
    }

    setters! {
        /// The furthest that it moves the view on each axis. 0 by default.
        size(view_heights) => SwaySize;
        /// The furthest that it turns the view. 0 by default.
        angle(radians) => SwayAngle;
        /// About how many new directions it takes in a second. Raising it is more nervous. 0.5 by default.
        frequency(hertz) => SwayFrequency;
    }
}
