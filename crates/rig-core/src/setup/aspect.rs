//! Limits on the shape of the picture.

use core::ops::RangeBounds;

use glam::Vec2;

use super::{Range, Setup};
use crate::{Error, Rect};

/// The least and the greatest width divided by height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Aspect {
    min: f32,
    max: f32,
}

impl Setup {
    /// Limits the picture's width divided by its height. Either end may be left open, and both
    /// belong to the range. A screen of another shape has bars around its
    /// [viewport](crate::Rig::viewport). None by default.
    ///
    /// ```
    /// use rig_core::{Rect, Rig, Setup, Shot, Subject};
    ///
    /// let mut rig = Rig::new(Setup::from(Shot::new()).aspect(4.0 / 3.0..=16.0 / 9.0))?;
    /// rig.resize([3840.0, 1080.0]);
    /// rig.step(0.0, [Subject::new(1, [0.0, 0.0])]);
    /// assert_eq!(rig.viewport(), Rect::new(960.0..2880.0, 0.0..1080.0));
    /// # Ok::<(), rig_core::Error>(())
    /// ```
    #[must_use]
    pub fn aspect(mut self, limits: impl RangeBounds<f32>) -> Self {
        let Rect { min, max } = Rect::new(limits, ..);
        // An open end is 0, and never -0, since it divides.
        let min = if [f32::NEG_INFINITY, 0.0].contains(&min.x) { 0.0 } else { min.x };
        self.aspect = Some(Aspect { min, max: max.x });
        self
    }
}

impl Aspect {
    /// The largest size within the limits that fits a `screen`. The side that is cut is in whole pixels.
    pub(crate) fn fit(self, screen: Vec2) -> Vec2 {
        // An f32 is not exactly 4/3, and that must not cost a 4:3 screen a pixel.
        let slack = 1.0 + f64::from(f32::EPSILON);
        let cut = |side: f32, most: f64| match most * slack {
            most if f64::from(side) > most => side.min(libm::floor(most).max(1.0) as f32),
            _ => side,
        };
        Vec2::new(
            cut(screen.x, f64::from(screen.y) * f64::from(self.max)),
            cut(screen.y, f64::from(screen.x) / f64::from(self.min)),
        )
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Range::AtLeastZero.check("aspect.min", self.min)?;
        Range::Limit.check("aspect.max", self.max)?;
        if self.min > self.max {
            let what = format_args!("at most max, which is {}", self.max);
            return Err(Error::expected("aspect.min", what, self.min));
        }
        Ok(())
    }
}
