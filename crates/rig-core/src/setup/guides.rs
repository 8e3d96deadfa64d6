//! What a level designer places to steer a shot's aim.

use glam::Vec2;

use super::{
    Range,
    param::{Params, setters},
};
use crate::{Error, Name};

/// A place that draws the aim, and perhaps the zoom, as the subjects come near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attractor {
    pub(crate) position: Vec2,
    pub(crate) inner: f32,
    pub(crate) outer: f32,
    pub(crate) pull: f32,
    pub(crate) height: Option<f32>,
}

impl Attractor {
    /// It starts to pull when the aim is within `outer` of it, and pulls fully within `inner`.
    pub fn new(position: impl Into<Vec2>, inner: f32, outer: f32) -> Self {
        Self { position: position.into(), inner, outer, pull: 1.0, height: None }
    }

    /// How much of the way to itself it takes the aim, from 0 to 1. All the way by default.
    #[must_use]
    pub fn pull(self, share: f32) -> Self {
        Self { pull: share, ..self }
    }

    /// The height that it takes the zoom to, within the shot's zoom limits.
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Range::check_point("", self.position)?;
        Range::AtLeastZero.check("inner", self.inner)?;
        Range::AboveZero.check("outer", self.outer)?;
        if self.outer <= self.inner {
            return Err(Error::expected(
                "outer",
                format_args!("more than inner ({})", self.inner),
                self.outer,
            ));
        }
        Range::Share.check("pull", self.pull)?;
        self.height.map_or(Ok(()), |height| Range::AboveZero.check("height", height))
    }
}

/// Drifts the view back until the aim is in its centre, inside a dead zone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recenter {
    pub(super) when: Option<Name>,
    pub(super) params: Params,
}

impl Recenter {
    /// Drifts with this half-life on both axes.
    pub fn new(half_life: f32) -> Self {
        Self::default().x(half_life).y(half_life)
    }

    /// Drifts only while this value in the subjects' [data](crate::Subject::data) is true or a number
    /// other than 0, such as `"grounded"`. It must hold for every framed subject who has it, and
    /// [`after`](Self::after) counts from then. While nobody has it, stillness decides. With no
    /// half-life on either axis, it drifts up and down with one of 0.3 seconds.
    #[must_use]
    pub fn when(self, name: impl Into<Name>) -> Self {
        Self { when: Some(name.into()), ..self }
    }

    setters! {
        /// The drift's half-life across the screen. No drift by default.
        x(half_life) => RecenterX;
        /// The drift's half-life up and down the screen. No drift by default.
        y(half_life) => RecenterY;
        /// Seconds for which the subjects must have been still on an axis before it drifts. A
        /// little tells a landing from the top of a jump. By default it always drifts.
        after(seconds) => RecenterAfter;
    }
}

/// Something with a place in the world, which an origin shift moves.
pub(crate) trait Placed: Copy {
    fn moved(self, by: Vec2) -> Self;
}

impl Placed for Vec2 {
    fn moved(self, by: Vec2) -> Self {
        self + by
    }
}

impl Placed for Attractor {
    fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }
}

impl Placed for super::Point {
    fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }
}

/// Moves everything in a list.
pub(super) fn shift<T: Placed>(list: &mut Option<alloc::sync::Arc<[T]>>, by: Vec2) {
    if let Some(list) = list.as_mut().filter(|_| by != Vec2::ZERO) {
        *list = list.iter().map(|item| item.moved(by)).collect();
    }
}
