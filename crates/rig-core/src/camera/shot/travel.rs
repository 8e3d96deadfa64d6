//! A sequence's journey along a path: its shape, its pace and its heights.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::{
    Blend, Ease, Move, Rect,
    geometry::{Knot, MonotoneCurve, Pose, Region, Spline, clamp},
    sequence::Visit,
};

/// The cosine of the sharpest turn that is taken at full pace, which is 70°. A smooth curve through
/// a sharper one swings wide, so it tightens and slows until a right angle is a corner.
const ROUND: f64 = 0.342;

/// Points that are this close are the same.
const SAME: f64 = 1e-4;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Travel {
    pub path: Spline,
    pub blend: Blend,
    pub start: f64,
    /// Its progress is the share of its time that has passed, with no ease.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_timed: bool,
    /// The share of the path, and the logarithm of the height, by its progress.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pace: Option<MonotoneCurve>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub heights: Option<MonotoneCurve>,
}

impl Travel {
    /// The journey of a move from `here`. For a centre and a height, `place` gives the nearest view
    /// that the walls allow, and the box that its centre can move in.
    pub(crate) fn new(
        here: Pose,
        (points, next): (&[Vec2], &Move),
        start: f64,
        place: impl Fn(DVec2, f64) -> (Pose, Region),
    ) -> Self {
        let given = next.visits.iter().copied().chain(core::iter::repeat(Visit::default()));
        let first = Visit { height: Some(here.height as f32), seconds: None };
        let mut visits: Vec<_> = [first].into_iter().chain(given.take(points.len())).collect();
        visits[points.len()].height = visits[points.len()].height.or(next.height);
        let mut points: Vec<_> =
            [here.center].into_iter().chain(points.iter().map(|it| it.as_dvec2())).collect();

        // Where the walls stop it depends on its heights, and those on how far along each point is.
        let mut walls = alloc::vec![Region::from(Rect::EVERYWHERE); points.len()];
        let (free, progress) = Self::between(&points, &visits, &walls, next.blend(), start);
        let height = |at: f64| free.heights.as_ref().map_or(here.height, |it| libm::exp(it.at(at)));
        for at in 1..points.len() {
            let (view, centers) = place(points[at], height(progress[at]));
            (points[at], walls[at]) = (view.center, centers);
            visits[at].height = visits[at].height.map(|height| height.min(view.height as f32));
        }
        let (travel, _) = Self::between(&points, &visits, &walls, next.blend(), start);
        let has_heights = next.visits.iter().any(|visit| visit.height.is_some());
        Self { heights: travel.heights.filter(|_| has_heights), ..travel }
    }

    /// The journey that bends at each point within its `walls`, and its progress at each.
    fn between(
        points: &[DVec2],
        visits: &[Visit],
        walls: &[Region],
        blend: Blend,
        start: f64,
    ) -> (Self, Vec<f64>) {
        let mut points = points.to_vec();
        for at in 1..points.len() {
            if points[at].abs_diff_eq(points[at - 1], SAME) {
                points[at] = points[at - 1];
            }
        }
        let total = Visit::total(visits).map(f64::from);
        let tangents: Vec<_> =
            (0..points.len()).map(|at| tangent(&points, at, walls[at], total.is_some())).collect();
        let (path, distances) = Spline::through(&points, &tangents);
        let last = points.len() - 1;
        let share = |at: usize| match path.length() {
            0.0 => at as f64 / last as f64,
            length => distances[at] / length,
        };
        let mut elapsed = 0.0;
        let progress = visits.iter().enumerate().map(|(at, visit)| {
            elapsed += visit.seconds.unwrap_or(0.0);
            total.map_or_else(|| share(at), |total| f64::from(elapsed) / total)
        });
        let progress: Vec<_> = progress.collect();

        // An ease starts and ends at rest. Without one, the curves must.
        let knot = |at: usize, value: f64, slope: f64| {
            let slope =
                if at == 0 || at == last { f64::from(u8::from(total.is_none())) } else { slope };
            Knot { at: progress[at], value, slope }
        };
        let pace =
            MonotoneCurve::through((0..=last).map(|at| knot(at, share(at), tangents[at].length())));
        let given = || (0..=last).filter_map(|at| Some((at, libm::log(visits[at].height?.into()))));
        let held =
            given().next_back().filter(|(at, _)| *at < last).map(|(_, height)| (last, height));
        let heights =
            MonotoneCurve::through(given().chain(held).map(|(at, height)| knot(at, height, 1.0)));
        let (blend, is_timed) = (blend.across(|| path.length()), total.is_some());
        (Self { path, blend, start, is_timed, pace: Some(pace), heights: Some(heights) }, progress)
    }

    fn progress(&self, time: f64) -> f64 {
        match time - self.start {
            elapsed if self.is_timed => clamp(elapsed / self.blend.seconds(), 0.0, 1.0),
            elapsed => self.blend.progress(elapsed),
        }
    }

    pub(crate) fn at(&self, time: f64) -> DVec2 {
        let progress = self.progress(time);
        self.path.at(self.pace.as_ref().map_or(progress, |pace| pace.at(progress)))
    }

    pub(crate) fn height_at(&self, time: f64) -> Option<f64> {
        self.heights.as_ref().map(|heights| libm::exp(heights.at(self.progress(time))))
    }
}

/// The direction of the path at a point, along the bisector of the turn. Its length is the share of
/// the pace that is kept there. With `pauses`, a point that is given twice is a stop.
fn tangent(points: &[DVec2], at: usize, walls: Region, pauses: bool) -> DVec2 {
    let point = points[at];
    let is_next = |other: &&DVec2| pauses || **other != point;
    let arriving = points[..at].iter().rev().find(is_next).map(|last| point - *last);
    let leaving = points[at + 1..].iter().find(is_next).map(|next| *next - point);
    let [before, after] = [arriving, leaving].map(Option::unwrap_or_default);
    let [from, to] = [before, after].map(DVec2::normalize_or_zero);
    if arriving.is_none() || leaving.is_none() {
        return from + to;
    }
    let tangent = (from + to).normalize_or_zero() * Ease::InOut.at(from.dot(to) / ROUND);
    // A cubic stays among its control points, which are a third of each leg along the tangent.
    let room = |leg: DVec2, way: DVec2| {
        let room = DVec2::select(way.cmpgt(DVec2::ZERO), walls.max - point, point - walls.min);
        3.0 * room.max(DVec2::ZERO) / leg.length().max(SAME)
    };
    let most = room(after, tangent).min(room(before, -tangent));
    tangent.clamp(-most, most)
}
