//! One pass over a shot's subjects. Everything after it takes the same time for any number of them.

use glam::{BVec4, DVec2, DVec4, Vec2};

use super::{
    cast::{Claim, Role},
    context::Context,
    limits::Limits,
    readings::Readings,
};
use crate::{
    geometry::{Extent, Turn, span},
    setup::{AimBy, ResolvedShot, ZoomBy},
    world::Track,
};

/// A shot's limits and its subjects, at the last instant that it looked.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sample {
    pub limits: Limits,
    pub survey: Survey,
    /// They hold for the whole step.
    pub readings: Readings,
    /// The survey of the step's end, while the shot looks back at its start.
    pub end: Option<Survey>,
    /// The fraction of the step that the survey is of.
    pub at: f64,
    /// How many seconds ahead the brake looks for this shot.
    pub lead: f64,
    /// How many seconds its pan trails a goal that moves steadily, on each axis.
    pub lag: DVec2,
    /// The limits are the same all through this step.
    pub is_fixed: bool,
}

/// Where a shot's subjects are at one instant, in view axes.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Survey {
    /// The subjects and points that are framed.
    pub framed: Framed,
    /// The second points that a director gave them.
    pub offsets: Framed,
    /// The centres of the framed subjects that still exist, if the zoom is by triggers.
    pub present: Extent,
    /// In world axes.
    pub velocity: Mean,
    pub kept: Kept,
    /// The whole of those who are kept, in world axes.
    pub bodies: Extent,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Framed {
    /// Each with its own padding.
    pub extent: Extent,
    pub position: Mean,
}

impl Framed {
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        let (own, other_mean) = (self.position, other.position);
        let position =
            Mean { sum: own.sum + other_mean.sum, weight: own.weight + other_mean.weight };
        Self { extent: self.extent.union(other.extent), position }
    }
}

/// The boxes around some kept subjects.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Kept {
    /// As far as they are inside the bounds.
    pub whole: Extent,
    /// Each with its own padding.
    pub padded: Extent,
    /// Each moved on by its own velocity. A fast one inside the box gives its edge no other warning.
    pub ahead: Extent,
}

impl Kept {
    #[inline(always)]
    pub(crate) fn add(&mut self, outline: Extent, padding: f32, lead: Vec2) {
        self.whole.include(outline);
        self.padded.include(outline.padded(padding));
        self.ahead.include(outline.moved(lead));
    }

    /// The subjects' padding and the shot's, on each side. A designer who fixed the aim wants it
    /// moved only to show someone, so an anchored axis has none.
    #[inline]
    pub(crate) fn padding(&self, Limits { padding, anchored, .. }: &Limits) -> DVec4 {
        if self.whole.is_empty() {
            return DVec4::ZERO;
        }
        let shot = DVec4::new(padding.min.x, padding.min.y, padding.max.x, padding.max.y);
        let anchored = BVec4::new(anchored.x, anchored.y, anchored.x, anchored.y);
        DVec4::select(anchored, DVec4::ZERO, self.padded.reaches() - self.whole.reaches() + shot)
    }

    /// As much of that padding as fits around them in a clear part of this size.
    #[inline]
    pub(crate) fn padding_within(&self, limits: &Limits, size: DVec2) -> DVec4 {
        let padding = self.padding(limits);
        let (spare, wanted) = (size - span(self.whole.reaches()), span(padding));
        if spare.cmpge(wanted).all() {
            return padding;
        }
        let share = (spare / wanted.max(DVec2::splat(1e-300))).clamp(DVec2::ZERO, DVec2::ONE);
        padding * DVec4::new(share.x, share.y, share.x, share.y)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// What a survey is taken with.
pub(crate) struct Surveyor<'a> {
    pub context: &'a Context<'a>,
    pub settings: &'a ResolvedShot,
    pub limits: &'a Limits,
    /// How many seconds ahead the brake looks.
    pub lead: f32,
    /// In a world that wraps, the copies of the points that count are the nearest to this.
    pub middle: &'a DVec2,
}

impl Surveyor<'_> {
    /// Surveys the subjects a fraction of the way through the step.
    #[inline(always)]
    pub(crate) fn survey(&self, roles: &[Role], fraction: f32) -> Survey {
        let (tracks, turn) = (self.context.tracks(), self.limits.lens.turn);
        let mut survey = Survey::default();
        // Most are framed and kept, with nothing more to them. For those the boxes coincide, and
        // few enough are left to stay in registers.
        let (mut usual, mut count) = (Kept::default(), 0);
        let is_quick = turn.is_upright();
        let filtered = self.context.world.subjects.filtered_fraction(fraction);
        let usual_tracks = tracks.iter().zip(roles).filter(|(_, role)| is_quick && role.is_usual());
        let mut add = |track: &Track, fraction: f32, filtered: f32| {
            let lead = track.filtered_velocity_at(filtered) * self.lead;
            usual.add(track.outline_at(fraction), track.subject.padding, lead);
            count += 1;
        };
        // A fraction that is known here saves blending the step's two ends for each subject.
        match fraction {
            0.0 => usual_tracks.for_each(|(track, _)| add(track, 0.0, 0.0)),
            1.0 => usual_tracks.for_each(|(track, _)| add(track, 1.0, 1.0)),
            _ => usual_tracks.for_each(|(track, _)| add(track, fraction, filtered)),
        }
        (survey.kept, survey.framed.extent, survey.bodies) = (usual, usual.padded, usual.whole);
        let needs_means = self.needs_means();
        if count < tracks.len() || needs_means {
            self.add_the_rest(&mut survey, roles, (fraction, filtered), needs_means);
        }
        if turn.is_upright() {
            survey.kept.whole = survey.kept.whole.clipped(self.limits.extent);
        }
        if self.settings.points.is_some() || !self.context.world.points.is_empty() {
            self.add_points(&mut survey, fraction);
        }
        survey
    }

    #[inline(never)]
    fn add_the_rest(&self, survey: &mut Survey, roles: &[Role], at: (f32, f32), needs_means: bool) {
        let turn = self.limits.lens.turn;
        for (track, role) in self.context.tracks().iter().zip(roles) {
            if !(turn.is_upright() && role.is_usual()) {
                self.add(survey, track, role, at);
            }
            if role.is_framed() && (needs_means || role.offset.is_some()) {
                survey.weigh(track, role, at.0, turn);
            }
        }
    }

    #[inline]
    fn needs_means(&self) -> bool {
        self.settings.uses_means()
            || self.settings.zoom == ZoomBy::Triggers
            || self.context.config.setup.pixels.is_some()
    }

    #[inline(always)]
    fn add(
        &self,
        survey: &mut Survey,
        track: &Track,
        role: &Role,
        (fraction, filtered): (f32, f32),
    ) {
        let (turn, padding) = (self.limits.lens.turn, track.subject.padding);
        let outline = track.outline_at(fraction);
        if role.is_framed() {
            survey.framed.extent.include(turn.extent_to_view(outline).padded(padding));
        }
        if role.claim == Claim::Kept {
            let lead = turn.vector_to_view(track.filtered_velocity_at(filtered) * self.lead);
            let visible =
                if turn.is_upright() { outline } else { outline.clipped(self.limits.extent) };
            survey.kept.add(turn.extent_to_view(visible), padding, lead);
            survey.bodies.include(outline);
        }
    }

    fn add_points(&self, survey: &mut Survey, fraction: f32) {
        let (points, wrap) = (&self.context.world.points, self.context.config.setup.wrap);
        let own = self.settings.points.iter().flat_map(|points| points.iter().map(|it| (*it, *it)));
        let added = points.at(fraction).zip(points.at(1.0)).map(|((_, now), (_, end))| (now, end));
        for (point, end) in own.chain(added).filter(|(point, _)| point.weight > 0.0) {
            let lap = wrap.lap(end.position.as_dvec2(), *self.middle).as_vec2();
            let center = self.limits.lens.turn.vector_to_view(point.position + lap);
            survey.framed.extent.include(Extent::point(center).padded(point.radius));
            // A point has no progress, so it takes no place in a ranking.
            if self.settings.aim != AimBy::Rank {
                survey.framed.position.add(center, point.weight.into());
            }
        }
    }
}

impl Survey {
    /// Moves what is read of it between steps, for a view that is turned so.
    pub(crate) fn shift(&mut self, turn: Turn, by: DVec2) {
        let by = turn.to_view(by);
        for Framed { extent, position } in [&mut self.framed, &mut self.offsets] {
            *extent = extent.moved(by.as_vec2());
            position.sum += by * position.weight;
        }
    }

    #[inline(always)]
    fn weigh(&mut self, track: &Track, role: &Role, fraction: f32, turn: Turn) {
        let (position, [first, last]) = (track.position_at(fraction), role.weight);
        let weight = f64::from(first * (1.0 - fraction) + last * fraction) * f64::from(role.place);
        self.framed.position.add(turn.vector_to_view(position), weight);
        if track.is_present() {
            self.present.include(Extent::point(turn.vector_to_view(position)));
            self.velocity.add(track.velocity_at(fraction), weight);
        }
        if let Some(offset) = role.offset {
            let offset = role.offset_from.unwrap_or(offset) * (1.0 - fraction) + offset * fraction;
            let second = turn.vector_to_view(position + offset);
            self.offsets.extent.include(Extent::point(second));
            self.offsets.position.add(second, weight);
        }
    }
}
