//! Attractors, rails and grids: level design that moves the aim. All in world axes.

use glam::{DVec2, Vec2};

use crate::{
    Attractor, Ease, Wrap,
    geometry::{Curve, clamp, nearest_on},
    setup::{Param, ResolvedShot},
};

/// What the attractors do to an aim and a height.
#[derive(Default)]
pub(super) struct Attraction {
    pub offset: DVec2,
    /// The mean logarithm of their heights, times `zoom_share`.
    log_height: f64,
    zoom_share: f64,
}

impl Attraction {
    /// Where several overlap, they share the aim between them.
    pub(super) fn at(aim: DVec2, attractors: &[Attractor], wrap: &Wrap) -> Self {
        let (mut sum, mut total) = (Self::default(), 0.0);
        for attractor in attractors {
            let toward = wrap.near(attractor.position.as_dvec2(), aim) - aim;
            // Its pull must end before it meets that of its next copy.
            let share = (wrap.size().min_element() / 2.0 / f64::from(attractor.outer)).min(1.0);
            let [inner, outer] = [attractor.inner, attractor.outer].map(|it| f64::from(it) * share);
            let nearness = Ease::InOut.at((outer - toward.length()) / (outer - inner));
            sum.offset += toward * nearness * f64::from(attractor.pull);
            total += nearness;
            if let Some(height) = attractor.height.filter(|_| nearness > 0.0) {
                sum.log_height += nearness * libm::log(height.into());
                sum.zoom_share += nearness;
            }
        }
        let crowding = total.max(1.0);
        Self {
            offset: sum.offset / crowding,
            log_height: sum.log_height / crowding,
            zoom_share: sum.zoom_share / crowding,
        }
    }

    pub(super) fn zooms(&self) -> bool {
        self.zoom_share > 0.0
    }

    pub(super) fn height(&self, unpulled: f64) -> f64 {
        libm::exp(self.log_height + libm::log(unpulled) * (1.0 - self.zoom_share))
    }
}

/// Another part of a rail must be this much nearer, so that pacing between two does not flick between them.
const CLEARLY_NEARER: f64 = 0.95;

/// The most times faster than the aim that its nearest point slides along a curve. Towards the centre
/// of a bend that has no limit, and the rest is faded in as a decision.
const FASTEST_SLIDE: f64 = 3.0;

/// The place on a curved rail that the aim is at.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct CurvedRail {
    place: f64,
    last_aim: DVec2,
}

impl CurvedRail {
    /// As [`Rail::nearest`].
    pub(super) fn nearest(&mut self, aim: DVec2, curve: Curve, deciding: bool) -> DVec2 {
        let (last, moved) = (curve.within(self.place), aim.distance(self.last_aim));
        let mut place = curve.slide(last, aim);
        if deciding {
            let limit = CLEARLY_NEARER * curve.at(place).0.distance(aim);
            place = curve.nearest_within(aim, limit).unwrap_or(place);
        } else {
            let most = FASTEST_SLIDE * moved / curve.at(last).1.length().max(1e-9);
            place = clamp(place, last - most, last + most);
        }
        (self.place, self.last_aim) = (curve.within(place), aim);
        curve.at(self.place).0
    }
}

/// The stretch of a rail that the aim is on.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rail {
    stretch: usize,
}

impl Rail {
    /// The nearest point of the rail. It runs on from one stretch to the next at any time, but
    /// crosses to a nearer part only when `deciding`, since that is a jump.
    pub(super) fn nearest(&mut self, aim: DVec2, rail: &[Vec2], deciding: bool) -> DVec2 {
        let Some(last) = rail.len().checked_sub(2) else { return aim };
        let on = |stretch: usize| {
            nearest_on([rail[stretch].as_dvec2(), rail[stretch + 1].as_dvec2()], aim)
        };
        let distance = |stretch: usize| on(stretch).distance(aim);
        self.stretch = self.stretch.min(last);
        let is_at =
            |stretch: usize, corner: usize| on(stretch).abs_diff_eq(rail[corner].as_dvec2(), 1e-9);
        while self.stretch < last
            && is_at(self.stretch, self.stretch + 1)
            && distance(self.stretch + 1) < distance(self.stretch)
        {
            self.stretch += 1;
        }
        while self.stretch > 0
            && is_at(self.stretch, self.stretch)
            && distance(self.stretch - 1) < distance(self.stretch)
        {
            self.stretch -= 1;
        }
        if deciding {
            let best = (0..=last).min_by(|a, b| distance(*a).total_cmp(&distance(*b))).unwrap_or(0);
            if distance(best) < CLEARLY_NEARER * distance(self.stretch) {
                self.stretch = best;
            }
        }
        on(self.stretch)
    }
}

/// The cell of a grid that the subjects are in.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grid {
    cell: Option<DVec2>,
    /// Which copy of that cell, in a world that wraps.
    lap: DVec2,
}

impl Grid {
    /// Moves `aim` to the middle of the cell that the `subjects` are in. It changes cell only when
    /// `deciding`, and once they are `margin` past the border.
    #[inline]
    pub(super) fn middle(
        &mut self,
        subjects: DVec2,
        aim: DVec2,
        (settings, wrap): (&ResolvedShot, &Wrap),
        margin: DVec2,
        deciding: bool,
    ) -> DVec2 {
        let (size, origin) = (
            settings.pair(Param::CellWidth, Param::CellHeight),
            settings.pair(Param::GridX, Param::GridY),
        );
        let gridded = size.is_finite_mask();
        if !gridded.any() {
            self.cell = None;
            return aim;
        }
        let under = ((subjects + wrap.lap_home(subjects) - origin) / size).map(libm::floor);
        let middle = |cell: DVec2| DVec2::select(gridded, origin + (cell + 0.5) * size, aim);
        let is_new = self.cell.is_none();
        let cell = self.cell.get_or_insert(under);
        if deciding || is_new {
            let away = (subjects - wrap.near(middle(*cell), subjects)).abs();
            *cell = DVec2::select(away.cmpgt(size / 2.0 + margin), under, *cell);
            self.lap = DVec2::select(gridded, wrap.lap(middle(*cell), subjects), DVec2::ZERO);
        }
        middle(*cell) + self.lap
    }
}
