use super::param::Param;

/// A number for some or all of the screen's four sides. A side left out keeps the value it had.
///
/// ```
/// use rig_core::{Shot, Sides};
///
/// let shot = Shot::new().padding(3.0).hud(Sides::new().top(0.1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sides {
    left: Option<f32>,
    right: Option<f32>,
    top: Option<f32>,
    bottom: Option<f32>,
}

impl Sides {
    /// No side at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the left side.
    #[must_use]
    pub fn left(self, value: f32) -> Self {
        Self { left: Some(value), ..self }
    }

    /// Sets the right side.
    #[must_use]
    pub fn right(self, value: f32) -> Self {
        Self { right: Some(value), ..self }
    }

    /// Sets the top of the screen, whichever way y points.
    #[must_use]
    pub fn top(self, value: f32) -> Self {
        Self { top: Some(value), ..self }
    }

    /// Sets the bottom of the screen, whichever way y points.
    #[must_use]
    pub fn bottom(self, value: f32) -> Self {
        Self { bottom: Some(value), ..self }
    }

    /// Left, right, top and bottom.
    pub(crate) fn to_array(self) -> [Option<f32>; 4] {
        [self.left, self.right, self.top, self.bottom]
    }

    pub(super) fn on(self, params: [Param; 4]) -> impl Iterator<Item = (Param, f32)> {
        params.into_iter().zip(self.to_array()).filter_map(|(param, value)| Some((param, value?)))
    }
}

impl From<f32> for Sides {
    fn from(value: f32) -> Self {
        Self::new().left(value).right(value).top(value).bottom(value)
    }
}
