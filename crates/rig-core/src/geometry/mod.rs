//! Shapes, and the arithmetic of looking at them.

mod area;
mod convex;
mod curve;
mod extent;
mod lens;
mod monotone;
mod pose;
mod rect;
mod region;
mod spline;

use core::f64::consts::{PI, TAU};

use glam::{DVec2, DVec4};

pub use area::Area;
pub(crate) use area::{Shape, edges, encloses, nearest_on};
pub(crate) use convex::Convex;
pub(crate) use curve::Curve;
pub(crate) use extent::Extent;
pub(crate) use lens::{Insets, Lens, Turn};
pub(crate) use monotone::{Knot, MonotoneCurve};
pub(crate) use pose::Pose;
pub use rect::Rect;
pub(crate) use region::Region;
pub(crate) use spline::Spline;

/// The largest number taken as input. Sums and products of such numbers stay finite in `f32`.
pub(crate) const HUGE: f32 = 1e12;

/// No view is shorter than this, so that its logarithm and its matrix exist.
pub(crate) const LEAST_HEIGHT: f64 = 1e-6;

/// The outward directions of a box's sides, in the order that [`Region::reaches`] gives them.
pub(crate) const SIDES: [DVec2; 4] = [DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y];

/// How far `vector` goes along each of the [`SIDES`].
#[inline]
pub(crate) fn along_sides(vector: DVec2) -> DVec4 {
    DVec4::new(-vector.x, -vector.y, vector.x, vector.y)
}

/// The width and height of what reaches so far along each of the [`SIDES`].
#[inline]
pub(crate) fn span(reaches: DVec4) -> DVec2 {
    DVec2::new(reaches.x + reaches.z, reaches.y + reaches.w)
}

/// The angle that points the same way as `angle`, and is nearest to `near`.
#[inline]
pub(crate) fn unwrapped(angle: f64, near: f64) -> f64 {
    if (angle - near).abs() <= PI { angle } else { angle + TAU * libm::round((near - angle) / TAU) }
}

/// Unlike `f64::clamp`, never panics. If the limits cross, `high` wins.
#[inline]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    lesser(greater(value, low), high)
}

/// `f64::min` in one instruction and not five, for where there is no NaN to pass over.
#[inline]
pub(crate) fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}

/// The same for `f64::max`.
#[inline]
pub(crate) fn greater(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}
