//! Shapes, and the arithmetic of looking at them.

mod area;
mod convex;
mod extent;
mod lens;
mod pose;
mod rect;
mod region;
mod spline;

pub use area::Area;
pub(crate) use area::{edges, encloses, nearest_on};
pub(crate) use convex::Convex;
pub(crate) use extent::Extent;
pub(crate) use lens::{Insets, Lens, Turn};
pub(crate) use pose::Pose;
pub use rect::Rect;
pub(crate) use region::Region;
pub(crate) use spline::Spline;

/// The largest number taken as input. Sums and products of such numbers stay finite in `f32`.
pub(crate) const HUGE: f32 = 1e12;

/// No view is shorter than this, so that its logarithm and its matrix exist.
pub(crate) const LEAST_HEIGHT: f64 = 1e-6;

/// A smoother only ever nears a limit, while a subject can run right up to it and would then have to
/// push the view. So within this many leads of a limit, the goal hurries to get there first.
pub(crate) const HURRY: f64 = 4.0;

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
