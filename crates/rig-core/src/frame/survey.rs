//! One pass over a shot's subjects. Everything after it takes the same time for any number of them.

use glam::{DVec2, Vec2};

use super::{Spread, Terms};
use crate::{
    Point,
    geometry::{Extent, Turn},
    scene::Scene,
    setup::{AimBy, Recipe},
    track::{Role, Track},
};

/// Where a shot's subjects are at one instant, in view axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Survey {
    /// Everything that is framed, each with its own padding.
    pub framed: Extent,
    /// The centres of the framed subjects that still exist, if the zoom is by triggers.
    pub present: Extent,
    pub position: Mean,
    /// In world axes.
    pub velocity: Mean,
    /// The kept subjects that are in view.
    pub held: Spread,
    /// The kept subjects that the view is still closing on.
    pub awaited: Spread,
    /// Both, once the survey is finished.
    pub kept: Spread,
    /// Where those in view will be when the pan has caught up, without being hurried to the bounds.
    pub unhurried: Extent,
    /// The centres of those kept subjects who may be outside the bounds, in world axes.
    pub kept_centers: Extent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mean {
    sum: DVec2,
    weight: f64,
}

impl Mean {
    #[inline]
    fn add(&mut self, value: Vec2, weight: f64) {
        self.sum += value.as_dvec2() * weight;
        self.weight += weight;
    }

    #[inline]
    pub(crate) fn mean(self) -> Option<DVec2> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

/// All of a survey that a goal depends on, unless it looks at velocities or centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gist([Extent; 3], Mean);

impl Survey {
    #[inline]
    pub(crate) fn gist(&self) -> Gist {
        Gist([self.framed, self.kept.whole, self.kept.padded], self.position)
    }

    /// How far those in view go in the time by which the pan lags.
    pub(crate) fn stride(&self) -> DVec2 {
        let boxes = self.unhurried.region().zip(self.held.padded.region());
        boxes.map_or(DVec2::ZERO, |(soon, now)| soon.center() - now.center())
    }

    /// Surveys the subjects in `seat` at the start and the end of the step.
    pub(crate) fn both_ends(ends: &mut [Self; 2], tracks: &[Track], seat: usize, terms: &Terms) {
        ends.fill(Self::default());
        // Most are framed, held and clear of the bounds. For them the boxes coincide, and few enough
        // are left to stay in registers.
        let mut usual = [Spread::default(); 2];
        let room = if terms.turn.is_upright() { terms.bounds } else { Extent::EMPTY };
        let outlines = |track: &Track| {
            [track.from, track.subject.position].map(|at| Extent::around(at, track.subject.size))
        };
        let is_usual = |track: &Track| {
            let (role, [from, to]) = (&track.roles[seat], outlines(track));
            (role.framed & role.kept & track.held & !track.appeared)
                && role.offset.is_none()
                && room.encloses(from.union(to))
        };
        // They are taken in runs, so that no call comes between them to spill those registers.
        let mut rest = tracks;
        while !rest.is_empty() {
            let mut run = 0;
            for track in rest.iter().take_while(|track| is_usual(track)) {
                let spread = |at: usize| {
                    Spread::of(track, outlines(track)[at], at as f32, terms, Turn::UPRIGHT)
                };
                usual = [usual[0].union(&spread(0)), usual[1].union(&spread(1))];
                run += 1;
            }
            let (run, others) = rest.split_at(run);
            if terms.is_detailed {
                run.iter().for_each(|track| Self::add_to_both(ends, track, seat, true, terms));
            }
            let Some((unusual, others)) = others.split_first() else { break };
            Self::add_to_both(ends, unusual, seat, false, terms);
            rest = others;
        }
        for (survey, spread) in ends.iter_mut().zip(&usual) {
            survey.framed.include(spread.padded);
            survey.held = survey.held.union(spread);
        }
    }

    #[inline(never)]
    fn add_to_both(
        ends: &mut [Self; 2],
        track: &Track,
        seat: usize,
        is_boxed: bool,
        terms: &Terms,
    ) {
        let role = &track.roles[seat];
        for (survey, fraction) in ends.iter_mut().zip([0.0, 1.0]) {
            if is_boxed {
                survey.weigh(track, role, fraction, terms.turn);
            } else {
                survey.add(track, role, fraction, terms);
            }
        }
    }

    /// Surveys them a fraction of the way through it.
    pub(crate) fn at(tracks: &[Track], seat: usize, fraction: f32, terms: &Terms) -> Self {
        let mut survey = Self::default();
        for track in tracks {
            survey.add(track, &track.roles[seat], fraction, terms);
        }
        survey
    }

    /// Adds what is not a subject, and hurries those who are nearing the bounds.
    #[inline]
    pub(crate) fn finish(&mut self, fraction: f32, scene: &Scene, recipe: &Recipe, terms: &Terms) {
        self.unhurried = self.held.after_pan;
        self.held.hurry(terms);
        self.kept = self.held;
        if !self.awaited.whole.is_empty() {
            self.awaited.hurry(terms);
            self.kept = self.held.union(&self.awaited);
        }
        if recipe.points.is_some() || !scene.points.is_empty() {
            let points = recipe.points.iter().flat_map(|points| points.iter());
            let interests = scene.points.values().map(|interest| interest.at(fraction));
            for point in points.copied().chain(interests).filter(|point| point.weight > 0.0) {
                self.frame_point(&point, recipe, terms.turn);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, track: &Track, role: &Role, fraction: f32, terms: &Terms) {
        let (turn, position) = (terms.turn, track.position_at(fraction));
        let (outline, padding) =
            (Extent::around(position, track.subject.size), track.subject.padding);
        if role.framed && role.weight[1] > 0.0 {
            self.framed.include(turn.extent_to_view(outline).padded(padding));
            if terms.is_detailed || role.offset.is_some() {
                self.weigh(track, role, fraction, turn);
            }
        }
        if role.kept {
            let whole = turn.extent_to_view(outline.clipped(terms.bounds));
            let own = Spread::of(track, whole, fraction, terms, turn);
            if track.held {
                self.held = self.held.union(&own);
            } else {
                self.awaited = self.awaited.union(&own);
            }
            self.kept_centers.include(Extent::point(position));
        }
    }

    #[inline(always)]
    fn weigh(&mut self, track: &Track, role: &Role, fraction: f32, turn: Turn) {
        let (position, [first, last]) = (track.position_at(fraction), role.weight);
        let weight = f64::from(first * (1.0 - fraction) + last * fraction) * f64::from(role.place);
        self.position.add(turn.vector_to_view(position), weight);
        if track.is_present() {
            self.present.include(Extent::point(turn.vector_to_view(position)));
            self.velocity.add(track.velocity_at(fraction), weight);
        }
        if let Some(offset) = role.offset {
            let offset = role.offset_from.unwrap_or(offset) * (1.0 - fraction) + offset * fraction;
            let second = turn.vector_to_view(position + offset);
            self.framed.include(Extent::point(second));
            self.position.add(second, weight);
        }
    }

    fn frame_point(&mut self, point: &Point, recipe: &Recipe, turn: Turn) {
        let center = turn.vector_to_view(point.position);
        self.framed.include(Extent::point(center).padded(point.radius));
        // A point has no progress, so it takes no place in a ranking.
        if recipe.aim != AimBy::Rank {
            self.position.add(center, point.weight.into());
        }
    }
}
