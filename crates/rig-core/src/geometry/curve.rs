//! The nearest point of a smooth curve, for a rail.

use glam::{DVec2, Vec2};

use super::nearest_on;

/// The pieces that each stretch is searched in. A cubic turns too little in one to be nearest twice.
const PIECES: i64 = 8;

/// A stretch stays within this share of its length of its chord. Each end's direction moves it by
/// at most 4/27.
const BULGE: f64 = 8.0 / 27.0;

/// A curve through two or more points, of which no two in a row are the same. It is a loop if the
/// last is the first. A place on it is counted in stretches from its start.
///
/// Each stretch is a cubic that leaves a point along the bisector of the turn there, at a speed
/// equal to its own length.
#[derive(Clone, Copy)]
pub(crate) struct Curve<'a>(pub &'a [Vec2]);

impl Curve<'_> {
    fn stretches(self) -> i64 {
        self.0.len() as i64 - 1
    }

    fn is_loop(self) -> bool {
        self.0.len() > 3 && self.0.first() == self.0.last()
    }

    /// Past an end, a loop goes round and any other curve stays there.
    fn point(self, at: i64) -> DVec2 {
        let count = self.stretches();
        let at = if self.is_loop() { at.rem_euclid(count) } else { at.clamp(0, count) };
        self.0[at as usize].as_dvec2()
    }

    /// The coefficients of a stretch's cubic, from the constant up.
    fn cubic(self, stretch: i64) -> [DVec2; 4] {
        let [before, a, b, after] = [-1, 0, 1, 2].map(|by| self.point(stretch + by));
        let [into, along, out] = [a - before, b - a, after - b].map(DVec2::normalize_or_zero);
        let [leave, arrive] =
            [into, out].map(|way| (way + along).normalize_or(along) * a.distance(b));
        [a, leave, 3.0 * (b - a) - 2.0 * leave - arrive, 2.0 * (a - b) + leave + arrive]
    }

    /// The point at a place, and its velocity.
    pub(crate) fn at(self, place: f64) -> (DVec2, DVec2) {
        let (stretch, count) = (libm::floor(place) as i64, self.stretches());
        let stretch = if self.is_loop() { stretch } else { stretch.clamp(0, count - 1) };
        evaluate(self.cubic(stretch), place - stretch as f64)
    }

    /// The same place, or the nearest, within one length of the curve.
    pub(crate) fn within(self, place: f64) -> f64 {
        let count = self.stretches() as f64;
        if self.is_loop() {
            place - count * libm::floor(place / count)
        } else {
            place.clamp(0.0, count)
        }
    }

    /// The place that is reached by sliding from `place` for as long as that nears `aim`. On a loop
    /// it may lie past an end. Every start that leads there gives the same bits, so a view can rest.
    pub(crate) fn slide(self, place: f64, aim: DVec2) -> f64 {
        let recedes = |(point, velocity): (DVec2, DVec2)| (point - aim).dot(velocity) > 0.0;
        let recedes_at = |piece: i64| recedes(self.at(piece as f64 / PIECES as f64));
        let (start, count) = (libm::floor(place * PIECES as f64) as i64, self.stretches() * PIECES);
        let (first, last) =
            if self.is_loop() { (start - count, start + count) } else { (0, count - 1) };
        let mut piece = start.clamp(first, last);
        while piece < last && !recedes_at(piece + 1) {
            piece += 1;
        }
        while piece > first && recedes_at(piece) {
            piece -= 1;
        }
        let stretch = piece.div_euclid(PIECES);
        let (cubic, mut width) = (self.cubic(stretch), 1.0 / PIECES as f64);
        let mut low = piece.rem_euclid(PIECES) as f64 * width;
        for _ in 0..32 {
            width /= 2.0;
            if !recedes(evaluate(cubic, low + width)) {
                low += width;
            }
        }
        stretch as f64 + low
    }

    /// The nearest place to `aim`, if any is nearer than `limit`.
    pub(crate) fn nearest_within(self, aim: DVec2, mut limit: f64) -> Option<f64> {
        let mut best = None;
        for (stretch, ends) in (0..).zip(self.0.array_windows::<2>()) {
            let chord = ends.map(|end| end.as_dvec2());
            if nearest_on(chord, aim).distance(aim) - BULGE * chord[0].distance(chord[1]) >= limit {
                continue;
            }
            let cubic = self.cubic(stretch);
            let distance = |share: &f64| evaluate(cubic, *share).0.distance_squared(aim);
            let shares = (0..PIECES).map(|piece| (piece as f64 + 0.5) / PIECES as f64);
            let share = shares.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0);
            let place = self.slide(stretch as f64 + share, aim);
            let distance = self.at(place).0.distance(aim);
            if distance < limit {
                (best, limit) = (Some(place), distance);
            }
        }
        best
    }

    /// Enough points of it to draw.
    pub(crate) fn outline(self) -> impl Iterator<Item = Vec2> {
        (0..=self.stretches() * PIECES)
            .map(move |at| self.at(at as f64 / PIECES as f64).0.as_vec2())
    }
}

fn evaluate([a, b, c, d]: [DVec2; 4], t: f64) -> (DVec2, DVec2) {
    (a + t * (b + t * (c + t * d)), b + t * (2.0 * c + 3.0 * t * d))
}
