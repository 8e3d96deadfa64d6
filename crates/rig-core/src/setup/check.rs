use alloc::format;

use glam::{DVec2, Vec2};

use super::Param;
use crate::{
    Area, Error, Rect,
    geometry::{HUGE, Shape, edges},
};

const TINY: f32 = 1e-6;

/// The numbers that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Range {
    /// Any number that is not huge.
    Any,
    /// 0 or more.
    AtLeastZero,
    /// Above 0.
    AboveZero,
    /// Above zero, where infinity is no limit.
    Limit,
    /// From 0 to below 1.
    Fraction,
    /// From 0 to 1.
    Share,
    /// 0 or more, where infinity is no limit.
    Reach,
    /// Any number, where infinity leaves that side open.
    Edge,
}

impl Range {
    /// As errors and the manual put it.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Any | Self::Edge => "a number",
            Self::AtLeastZero | Self::Reach => "a number, 0 or more",
            Self::AboveZero | Self::Limit => "a number above 0",
            Self::Fraction => "a fraction, from 0 to below 1",
            Self::Share => "a number from 0 to 1",
        }
    }

    /// The default and the range of the number in a shot that has this `key`, such as `zoom.hold`.
    pub fn of_setting(key: &str) -> Option<(f64, Self)> {
        let spec = Param::ALL.iter().map(|param| param.spec()).find(|spec| spec.key == key)?;
        Some((spec.default, spec.range))
    }

    /// Refuses a `value` that is outside it, as the fault of `key`.
    pub fn check(self, key: &str, value: f32) -> Result<(), Error> {
        let what = self.words();
        let allowed = match self {
            Self::Any => value.abs() <= HUGE,
            Self::AtLeastZero => (0.0..=HUGE).contains(&value),
            Self::AboveZero => (TINY..=HUGE).contains(&value),
            Self::Limit => value >= TINY,
            Self::Fraction => (0.0..1.0).contains(&value),
            Self::Share => (0.0..=1.0).contains(&value),
            Self::Reach => value >= 0.0,
            Self::Edge => !value.is_nan(),
        };
        match value {
            _ if allowed => Ok(()),
            _ if value.is_finite() && value.abs() > HUGE => {
                Err(Error::expected(key, format!("{what}, within {HUGE:e}"), format!("{value:e}")))
            }
            _ if value > 0.0 && value < TINY => {
                Err(Error::expected(key, format!("at least {TINY:e}"), format!("{value:e}")))
            }
            _ => Err(Error::expected(key, what, value)),
        }
    }

    /// The allowed number that is nearest to `value`.
    pub(crate) fn nearest(self, value: f64) -> f64 {
        match self {
            Self::Any | Self::Edge => value,
            Self::AtLeastZero | Self::Fraction | Self::Share | Self::Reach => value.max(0.0),
            Self::AboveZero | Self::Limit => value.max(TINY.into()),
        }
    }

    pub(crate) fn check_point(key: &str, point: Vec2) -> Result<(), Error> {
        let checked = Self::Any.check("x", point.x).and(Self::Any.check("y", point.y));
        checked.map_err(|error| if key.is_empty() { error } else { error.under(key) })
    }

    pub(crate) fn check_rect(key: &str, rect: Rect) -> Result<(), Error> {
        let x_alone = Rect::new(rect.min.x..rect.max.x, ..);
        let (name, axis) = match rect.is_roomy() {
            true => return Ok(()),
            false if x_alone.is_roomy() => ("y", 1),
            false => ("x", 0),
        };
        let got = format!("{} to {}", rect.min[axis], rect.max[axis]);
        Err(Error::expected(name, "a range from a lower number to a higher one", got).under(key))
    }
}

/// What [`Rig::check`](crate::Rig::check) takes. It cannot be implemented outside this crate.
pub trait Checkable: sealed::Checkable {}

impl<T: sealed::Checkable> Checkable for T {}

mod sealed {
    use crate::{Error, Impulse, Move, Setup, Shot, Zone};

    pub trait Checkable {
        fn check_against(&self, setup: &Setup) -> Result<(), Error>;
    }

    impl Checkable for Shot {
        fn check_against(&self, setup: &Setup) -> Result<(), Error> {
            setup.check_shot(self)
        }
    }

    impl Checkable for Zone {
        fn check_against(&self, setup: &Setup) -> Result<(), Error> {
            setup.check_zone(self)
        }
    }

    impl Checkable for Move {
        fn check_against(&self, setup: &Setup) -> Result<(), Error> {
            self.check(setup)
        }
    }

    impl Checkable for Impulse {
        fn check_against(&self, _: &Setup) -> Result<(), Error> {
            self.check()
        }
    }
}

impl Area {
    pub(crate) fn check(&self, key: &str) -> Result<(), Error> {
        match &self.0 {
            Shape::Rect(rect) => Range::check_rect(key, *rect),
            Shape::Circle { center, radius } => {
                Range::check_point(key, *center)?;
                Range::AboveZero.check("radius", *radius).map_err(|error| error.under(key))
            }
            Shape::Polygon(corners) | Shape::Boxed(corners) => {
                corners.iter().try_for_each(|corner| Range::check_point(key, *corner))?;
                let spans = |first: DVec2| {
                    edges(corners).any(|[a, b]| (a - first).perp_dot(b - first) != 0.0)
                };
                if corners.first().is_some_and(|first| spans(first.as_dvec2())) {
                    return Ok(());
                }
                let got = format_args!("{} that enclose nothing", corners.len());
                Err(Error::expected(key, "three or more corners, not all in a line", got))
            }
        }
    }
}
