use alloc::format;
use core::ops::Range;

use glam::{BVec2, DVec2, Vec2};

use crate::{
    Area, Error, Rect, View,
    geometry::{HUGE, Region},
};

/// A view this many worlds wide is a mistake, and must not make a frame endless.
const MOST_COPIES: f64 = 64.0;

/// A share of the world's size. Another way round must be this much shorter before it is taken, so
/// that two subjects on opposite sides do not swing the view to and fro.
const CLEARLY_SHORTER: f64 = 0.1;

/// The axes on which the world repeats, so that what leaves at one end comes back at the other.
///
/// ```
/// use rig_core::{Rig, Setup, Shot, Subject, Vec2, Wrap};
///
/// let mut rig = Rig::new(Setup::from(Shot::new()).wrap(Wrap::new().x(0.0..200.0)))?;
/// let view = rig.step(0.0, [Subject::new(1, [198.0, 0.0]), Subject::new(2, [6.0, 0.0])]);
/// assert_eq!(view.center.x, 2.0);
///
/// // Draw the world once for each, moved by that much.
/// let copies: Vec<Vec2> = rig.wrap().copies(&view, 1.0).collect();
/// assert_eq!(copies, [Vec2::new(-200.0, 0.0), Vec2::ZERO]);
/// # Ok::<(), rig_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wrap {
    start: DVec2,
    /// Infinite on an axis that does not wrap.
    size: DVec2,
}

impl Wrap {
    /// A world that does not wrap.
    pub fn new() -> Self {
        Self { start: DVec2::ZERO, size: DVec2::INFINITY }
    }

    /// The two ends of this range of x are one place.
    #[must_use]
    pub fn x(self, range: Range<f32>) -> Self {
        self.along(0, range)
    }

    /// The two ends of this range of y are one place.
    #[must_use]
    pub fn y(self, range: Range<f32>) -> Self {
        self.along(1, range)
    }

    fn along(mut self, axis: usize, range: Range<f32>) -> Self {
        let size = f64::from(range.end) - f64::from(range.start);
        // An open range is refused, and not taken for no wrap.
        (self.start[axis], self.size[axis]) =
            (range.start.into(), if size.is_finite() { size } else { f64::NAN });
        self
    }

    /// Whether any axis wraps.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.axes().any()
    }

    /// The world itself. It is open on an axis that does not wrap.
    pub fn rect(&self) -> Rect {
        let min = DVec2::select(self.axes(), self.start, DVec2::NEG_INFINITY);
        Region { min, max: self.start + self.size }.to_rect()
    }

    /// The copy of a point that is in the world itself, such as for a cursor past the seam.
    pub fn inside(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into().as_dvec2();
        (point + self.lap_home(point)).as_vec2()
    }

    /// The copy of a point that is nearest `to` another. With a view's centre, that is where to put
    /// the point's marker or arrow.
    #[inline]
    pub fn nearest(&self, point: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec2 {
        self.near(point.into().as_dvec2(), to.into().as_dvec2()).as_vec2()
    }

    /// Where a view needs the world drawn: once for each of these, moved by that much. A world that
    /// does not wrap has one, of zero. `margin` is how far any art reaches past the seam.
    pub fn copies(&self, view: &View, margin: f32) -> impl ExactSizeIterator<Item = Vec2> + use<> {
        // `clamp` keeps a NaN, and `max` drops it.
        self.copies_around(view.rect(), margin.clamp(0.0, HUGE).max(0.0).into())
    }

    /// As [`Self::copies`], for any rectangle that is to be covered.
    pub fn copies_over(&self, area: Rect) -> impl ExactSizeIterator<Item = Vec2> + use<> {
        self.copies_around(area, 0.0)
    }

    fn copies_around(
        &self,
        area: Rect,
        margin: f64,
    ) -> impl ExactSizeIterator<Item = Vec2> + use<> {
        let seen = Region::from(area);
        let first = ((seen.min - margin - self.start) / self.size).map(libm::floor);
        let end = ((seen.max + margin - self.start) / self.size).map(libm::ceil);
        let size = self.or_zero(self.size);
        let [across, down] =
            (end - first).to_array().map(|count| count.clamp(1.0, MOST_COPIES).max(1.0) as u32);
        let first = self.or_zero(first);
        (0..across * down).map(move |at| {
            let lap = first + DVec2::new((at % across).into(), (at / across).into());
            // Adding 0 turns -0 into 0.
            (lap * size + 0.0).as_vec2()
        })
    }

    #[inline]
    fn axes(&self) -> BVec2 {
        self.size.is_finite_mask()
    }

    #[inline]
    fn or_zero(&self, value: DVec2) -> DVec2 {
        DVec2::select(self.axes() & value.is_finite_mask(), value, DVec2::ZERO)
    }

    /// The world's width and height. It is infinite on an axis that does not wrap.
    #[inline]
    pub(crate) fn size(&self) -> DVec2 {
        self.size
    }

    /// The whole worlds that bring `point` nearest `to` another. It is zero on an axis where either is
    /// not finite.
    #[inline]
    pub(crate) fn lap(&self, point: DVec2, to: DVec2) -> DVec2 {
        if !self.is_on() {
            return DVec2::ZERO;
        }
        self.or_zero(((to - point) / self.size).map(libm::round) * self.size)
    }

    /// The same for the middle of a path.
    pub(crate) fn lap_of_path(&self, path: &[Vec2], to: DVec2) -> DVec2 {
        if !self.is_on() {
            return DVec2::ZERO;
        }
        self.lap(Region::enclosing(path.iter().map(|at| at.as_dvec2())).center(), to)
    }

    /// As [`Self::lap`], but zero until the other way round is clearly shorter.
    pub(crate) fn lap_if_far(&self, point: DVec2, to: DVec2) -> DVec2 {
        let is_far = (to - point).abs().cmpgt(self.size * (0.5 + CLEARLY_SHORTER));
        DVec2::select(is_far, self.lap(point, to), DVec2::ZERO)
    }

    /// The whole worlds that bring `point` into the world itself.
    pub(crate) fn lap_home(&self, point: DVec2) -> DVec2 {
        self.or_zero(-((point - self.start) / self.size).map(libm::floor) * self.size)
    }

    #[inline]
    pub(crate) fn near(&self, point: DVec2, to: DVec2) -> DVec2 {
        if self.is_on() { point + self.lap(point, to) } else { point }
    }

    /// No lap, and one each way on each axis that wraps.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = DVec2> + use<> {
        let size = self.or_zero(self.size);
        let [across, down] = size.to_array().map(|size| if size > 0.0 { -1..=1 } else { 0..=0 });
        down.flat_map(move |y| across.clone().map(move |x| DVec2::new(x.into(), y.into()) * size))
    }

    /// The axes on which something of this size goes all the way round.
    #[inline]
    pub(crate) fn is_spanned_by(&self, size: DVec2) -> BVec2 {
        self.axes() & size.cmpge(self.size * (1.0 - 1e-5))
    }

    /// Bounds that go all the way round have no walls on that axis.
    #[inline]
    pub(crate) fn opened(&self, Region { min, max }: Region) -> Region {
        let is_open = self.is_spanned_by(max - min);
        Region {
            min: DVec2::select(is_open, DVec2::NEG_INFINITY, min),
            max: DVec2::select(is_open, DVec2::INFINITY, max),
        }
    }

    /// The middle of the smallest box that holds a copy of each of the `places`, and the `anchor` itself.
    /// Unless `afresh`, it is the middle of them as they are while that box is nearly as small. It
    /// reorders and overwrites them.
    pub(crate) fn short_way(&self, places: &mut [DVec2], anchor: DVec2, afresh: bool) -> DVec2 {
        DVec2::from([0, 1].map(|axis| self.short_way_along(axis, places, anchor[axis], afresh)))
    }

    fn short_way_along(&self, axis: usize, places: &mut [DVec2], anchor: f64, afresh: bool) -> f64 {
        let size = self.size[axis];
        let (low, high) = (places.iter().map(|place| place[axis]))
            .fold((anchor, anchor), |(low, high), at| (at.min(low), at.max(high)));
        if high - low <= size / 2.0 {
            return low.midpoint(high);
        }
        for place in &mut *places {
            place[axis] -= anchor + size * libm::floor((place[axis] - anchor) / size);
        }
        places.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
        let along = || places.iter().map(|place| place[axis]);
        let gaps = [0.0].into_iter().chain(along()).zip(along().chain([size]));
        let (from, to) =
            gaps.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0))).unwrap_or_default();
        let saving = (high - low).min(size) - (size - (to - from));
        if afresh || saving > CLEARLY_SHORTER * size {
            return anchor + (from + to - size) / 2.0;
        }
        low.midpoint(high)
    }

    pub(crate) fn moved(self, by: DVec2) -> Self {
        Self { start: self.start + by, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        for (axis, key) in ["wrap.x", "wrap.y"].into_iter().enumerate() {
            let (start, size) = (self.start[axis], self.size[axis]);
            let is_usable = start.abs() <= HUGE.into() && (1e-6..=HUGE.into()).contains(&size);
            if size != f64::INFINITY && !is_usable {
                let ends = format!("{} to {}", start as f32, (start + size) as f32);
                let got = if size.is_nan() { "an end that is not finite" } else { &ends };
                return Err(Error::expected(key, "two finite numbers, the lower first", got));
            }
        }
        Ok(())
    }

    /// A polygon's cells do not go on past the seam.
    pub(crate) fn check_bounds(&self, bounds: &Area) -> Result<(), Error> {
        if self.is_spanned_by(bounds.rect().size().as_dvec2()).any() && bounds.outline().is_some() {
            let wanted = "a rectangle, since they go all the way round a world that wraps";
            return Err(Error::expected("bounds", wanted, "another shape"));
        }
        Ok(())
    }
}

impl Default for Wrap {
    fn default() -> Self {
        Self::new()
    }
}
