use glam::Vec2;

use super::{Range, Setup};
use crate::Error;

/// How a rig shakes. See [`Rig::shake`](crate::Rig::shake) and [`Setup::named_shake`].
///
/// Distances are in view-heights, so a shake looks the same at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shake {
    pub(crate) size: f32,
    pub(crate) angle: f32,
    pub(crate) frequency: f32,
    pub(crate) decay: f32,
    pub(crate) max: f32,
    pub(crate) seed: u64,
    pub(crate) past_bounds: bool,
    /// Where it differs from `size`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) size_y: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) punch: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) make_room: f32,
    /// Nobody asked for this angle or this punch, so pixel art goes without it.
    #[cfg_attr(feature = "serde", serde(default))]
    is_default_angle: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    is_default_punch: bool,
}

/// The shakes that every rig has: a name, the size in x and y, the angle, frequency, decay and punch.
pub(super) const BUILT_IN: [(&str, Shake); 4] = [
    ("explosion", Shake::built_in([0.06, 0.06], 0.025, 18.0, 1.1, 0.04)),
    ("hit", Shake::built_in([0.035, 0.02], 0.006, 26.0, 3.5, 0.025)),
    ("land", Shake::built_in([0.004, 0.035], 0.0, 20.0, 3.5, 0.0)),
    ("quake", Shake::built_in([0.025, 0.012], 0.004, 11.0, 0.35, 0.0)),
];

impl Shake {
    /// The defaults.
    pub fn new() -> Self {
        Self { size_y: None, ..Self::built_in([0.05; 2], 0.02, 15.0, 1.0, 0.0) }
    }

    const fn built_in(size: [f32; 2], angle: f32, frequency: f32, decay: f32, punch: f32) -> Self {
        Self {
            size: size[0],
            size_y: Some(size[1]),
            angle,
            frequency,
            decay,
            punch,
            max: 0.2,
            seed: 0,
            past_bounds: false,
            make_room: 0.0,
            is_default_angle: true,
            is_default_punch: true,
        }
    }

    /// The furthest that full trauma moves the view on each axis. 0.05 by default.
    #[must_use]
    pub fn size(self, view_heights: f32) -> Self {
        Self { size: view_heights, size_y: None, ..self }
    }

    /// As [`size`](Self::size), with one for across the screen and one for up and down it.
    #[must_use]
    pub fn size_by_axis(self, x: f32, y: f32) -> Self {
        Self { size: x, size_y: Some(y).filter(|y| *y != x), ..self }
    }

    /// The furthest that full trauma turns the view. By default it is 0.02, or 0 with
    /// [`Setup::pixels`], since turned pixel art is not crisp.
    #[must_use]
    pub fn angle(self, radians: f32) -> Self {
        Self { angle: radians, is_default_angle: false, ..self }
    }

    /// The share of its height by which full trauma zooms the view in, even past the shot's closest
    /// zoom. It crops nobody who is kept, and does nothing under whole-number zoom. 0 by default.
    #[must_use]
    pub fn punch(self, share: f32) -> Self {
        Self { punch: share, is_default_punch: false, ..self }
    }

    /// New directions a second. Raising it turns a sway into a rattle. 15 by default.
    #[must_use]
    pub fn frequency(self, hertz: f32) -> Self {
        Self { frequency: hertz, ..self }
    }

    /// Trauma lost in a second. Raising it ends a shake sooner. 1 by default.
    #[must_use]
    pub fn decay(self, per_second: f32) -> Self {
        Self { decay: per_second, ..self }
    }

    /// The furthest that all shakes and impulses together move the view. 0.2 by default.
    #[must_use]
    pub fn max(self, view_heights: f32) -> Self {
        Self { max: view_heights, ..self }
    }

    /// Which noise it follows. 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets a shake show what lies past the bounds. Off by default.
    #[must_use]
    pub fn past_bounds(self, allowed: bool) -> Self {
        Self { past_bounds: allowed, ..self }
    }

    /// Where the bounds leave a shake no room, as in a room of one screen, lets it zoom in by up to
    /// this share of the view's height while it lasts. Never under whole-number zoom. 0 by default.
    #[must_use]
    pub fn make_room(self, share: f32) -> Self {
        Self { make_room: share, ..self }
    }

    /// As it plays under a `setup`.
    pub(crate) fn under(mut self, setup: &Setup) -> Self {
        if setup.pixels.is_some() {
            self.angle *= f32::from(!self.is_default_angle);
            self.punch *= f32::from(!self.is_default_punch);
        }
        self
    }

    pub(super) fn check_named(&self) -> Result<(), Error> {
        let shared = [
            ("max", self.max != Self::new().max),
            ("past_bounds", self.past_bounds),
            ("make_room", self.make_room != 0.0),
        ];
        match shared.into_iter().find(|(_, is_set)| *is_set) {
            Some((key, _)) => Err(Error::expected(key, "it on the rig's own shake", "it here")),
            None => self.check(),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Range::AtLeastZero.check("size", self.size)?;
        Range::AtLeastZero.check("size.y", self.size_y.unwrap_or(0.0))?;
        Range::Fraction.check("punch", self.punch)?;
        Range::Fraction.check("make_room", self.make_room)?;
        Range::AtLeastZero.check("angle", self.angle)?;
        Range::AboveZero.check("frequency", self.frequency)?;
        Range::AboveZero.check("decay", self.decay)?;
        Range::AboveZero.check("max", self.max)
    }
}

impl Default for Shake {
    fn default() -> Self {
        Self::new()
    }
}

/// A kick in one direction, after which the view rings and settles. See
/// [`Rig::impulse`](crate::Rig::impulse).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Impulse {
    pub(crate) kick: Vec2,
    pub(crate) source: Option<(Vec2, f32)>,
    pub(crate) seconds: f32,
}

impl Impulse {
    /// A kick that moves the view this far, in world units, at its peak.
    pub fn new(kick: impl Into<Vec2>) -> Self {
        Self { kick: kick.into(), source: None, seconds: 0.4 }
    }

    /// Where it comes from. It weakens evenly with the distance from there to the view's centre,
    /// to nothing at `radius`.
    #[must_use]
    pub fn at(self, source: impl Into<Vec2>, radius: f32) -> Self {
        Self { source: Some((source.into(), radius)), ..self }
    }

    /// How long it lasts. 0.4 seconds by default.
    #[must_use]
    pub fn over(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Range::check_point("", self.kick)?;
        if let Some((source, radius)) = self.source {
            Range::check_point("at", source)?;
            Range::AboveZero.check("radius", radius)?;
        }
        Range::AboveZero.check("over", self.seconds)
    }
}
