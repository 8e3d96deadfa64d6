use super::Glide;
use crate::Blend;

/// A number that eases to each new value.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Eased {
    target: f64,
    glide: Glide<f64>,
}

impl Eased {
    pub(crate) fn new(value: f64) -> Self {
        Self { target: value, glide: Glide::default() }
    }

    pub(crate) fn set(&mut self, target: f64, start: f64, blend: Blend) {
        self.glide.prune(start);
        if blend.seconds() == 0.0 {
            self.glide.clear();
        }
        self.glide.add(self.target - target, start, blend);
        self.target = target;
    }

    /// The value that it has, or is easing to.
    #[inline]
    pub(crate) fn target(&self) -> f64 {
        self.target
    }

    #[inline]
    pub(crate) fn at(&self, time: f64) -> f64 {
        self.target + self.glide.at(time)
    }
}
