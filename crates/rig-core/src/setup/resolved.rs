use alloc::sync::Arc;
use core::ops::{Index, IndexMut};

use glam::{BVec2, DVec2, Vec2};

use super::{
    AimBy, Attractor, Axes, Clock, DataKeys, HeadingBy, Keep, Point, Select, Shot, SmoothBy,
    ZoomBy, guides,
    param::{Measure, Param},
};
use crate::{
    Id, Wrap, YAxis,
    geometry::{Curve, Insets, Region, clamp},
};

/// A shot with everything decided: the defaults, then each layer of settings in turn.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ResolvedShot {
    pub subjects: Select,
    pub points: Option<Arc<[Point]>>,
    pub attractors: Option<Arc<[Attractor]>>,
    pub rail: Option<Arc<[Vec2]>>,
    is_curved: bool,
    /// The axes on which a scroll has been set, even to zero.
    pub scrolls: [bool; 2],
    pub aim: AimBy,
    pub zoom: ZoomBy,
    pub smooth: SmoothBy,
    pub keep: Keep,
    pub clock: Clock,
    pub reads: DataKeys,
    /// What its rotation is added to.
    pub heading: Option<HeadingBy>,
    pub y_axis: YAxis,
    /// Of its look-ahead.
    pub axes: Axes,
    /// Its bounds are its zone's.
    pub confined: bool,
    /// Who carries its zone, and so is one of its subjects.
    pub carrier: Option<Id>,
    /// What the player's wider view multiplies a height by. The zoom limits already have it.
    pub view_scale: f64,
    #[cfg_attr(feature = "serde", serde(with = "saved_params"))]
    params: [f64; Param::COUNT],
}

impl ResolvedShot {
    pub(crate) fn new(unit: f64) -> Self {
        Self {
            subjects: Select::everyone(),
            points: None,
            attractors: None,
            rail: None,
            is_curved: false,
            scrolls: [false; 2],
            aim: AimBy::Box,
            zoom: ZoomBy::Fit,
            smooth: SmoothBy::Spring,
            keep: Keep::All,
            clock: Clock::Real,
            reads: DataKeys::default(),
            heading: None,
            y_axis: YAxis::Up,
            axes: Axes::World,
            confined: false,
            carrier: None,
            view_scale: 1.0,
            params: Param::ALL.map(|param| param.default_value(unit)),
        }
    }

    /// Lays `shot` over this. The world has moved by `shift` since the shot was written.
    pub(crate) fn apply(&mut self, shot: &Shot, unit: f64, shift: DVec2) {
        for setting in shot.restarts() {
            for param in Param::ALL.into_iter().filter(|param| param.spec().setting == setting) {
                self[param] = param.default_value(unit);
            }
        }
        if matches!(shot.zoom, Some(ZoomBy::Zone | ZoomBy::Cell)) {
            self[Param::MinHeight] = Param::MinHeight.spec().range.nearest(0.0);
        }
        for &(param, value) in &shot.params.0 {
            self.turn(param, f64::from(value) + param.shift(shift));
        }
        if let Some(subjects) = &shot.subjects {
            self.subjects = subjects.clone();
        }
        if let Some(keep) = &shot.keep {
            self.keep = keep.clone();
        }
        self.reads.merge(&shot.reads);
        if shot.sets(Param::Rotation) {
            self.heading.clone_from(&shot.heading);
        }
        replace_list(&mut self.points, &shot.points, shift);
        replace_list(&mut self.attractors, &shot.attractors, shift);
        replace_list(&mut self.rail, &shot.rail, shift);
        if shot.rail.is_some() {
            self.is_curved = shot.is_curved;
        }
        self.scrolls[0] |= shot.params.get(Param::ScrollX).is_some();
        self.scrolls[1] |= shot.params.get(Param::ScrollY).is_some();
        self.confined = shot.confined.unwrap_or(self.confined);
        self.axes = shot.axes.unwrap_or(self.axes);
        self.clock = shot.clock.unwrap_or(self.clock);
        self.aim = shot.aim.unwrap_or(self.aim);
        self.zoom = shot.zoom.unwrap_or(self.zoom);
        self.smooth = shot.smooth.unwrap_or(self.smooth);
    }

    /// Where a later layer contradicts an earlier one's limit, the later wins.
    fn turn(&mut self, param: Param, value: f64) {
        self[param] = value;
        match param {
            Param::PanY => Param::PAN_Y.into_iter().for_each(|way| self[way] = value),
            Param::LookY => Param::LOOK_Y.into_iter().for_each(|way| self[way] = value),
            _ => {}
        }
        for (low, high) in Param::ORDERED {
            if self[low] > self[high] {
                (self[low], self[high]) = (value, value);
            }
        }
    }

    /// Moves its aim and bounds `by` so much, and its points, attractors, rail and grid by `guides`.
    /// Those repeat in a world that wraps, and so stay as a camera crosses the seam.
    pub(crate) fn shift(&mut self, by: DVec2, guides: DVec2) {
        Param::ALL.into_iter().for_each(|param| self[param] += param.shift_apart(by, guides));
        guides::shift(&mut self.points, guides.as_vec2());
        guides::shift(&mut self.attractors, guides.as_vec2());
        guides::shift(&mut self.rail, guides.as_vec2());
    }

    /// In a world that wraps, takes the copy of its bounds that is nearest to `inside`, and the copy of
    /// its aim that is in those, or else nearest to `view`.
    pub(crate) fn take_copy(&mut self, wrap: &Wrap, inside: DVec2, view: DVec2) {
        let bounds = wrap.opened(self.bounds());
        let bounds = bounds.moved(wrap.lap(bounds.center(), inside));
        [self[Param::BoundsMinX], self[Param::BoundsMinY]] = bounds.min.to_array();
        [self[Param::BoundsMaxX], self[Param::BoundsMaxY]] = bounds.max.to_array();
        let to = bounds.center_or(view);
        [self[Param::AimX], self[Param::AimY]] =
            wrap.near(self.pair(Param::AimX, Param::AimY), to).to_array();
    }

    /// A shot that says when to recentre, and not how, does so up and down.
    pub(crate) fn recenter_on_landing(&mut self) {
        /// In seconds.
        const HALF_LIFE: f64 = 0.3;
        let drifts = self.pair(Param::RecenterX, Param::RecenterY).is_finite_mask().any();
        if self.reads.grounded.is_some() && !drifts {
            self[Param::RecenterY] = HALF_LIFE;
        }
    }

    /// A rail whose ends meet across the seam goes on for a lap each way.
    pub(crate) fn join_rail(&mut self, wrap: &Wrap) {
        let Some(rail @ [first, .., last]) = self.rail.as_deref() else { return };
        let lap = wrap.lap(first.as_dvec2(), last.as_dvec2()).as_vec2();
        if lap != Vec2::ZERO && (*first + lap).distance(*last) <= 1e-5 * lap.length() {
            let laps = [-lap, Vec2::ZERO, lap].into_iter();
            let rest = laps.flat_map(|by| rail[1..].iter().map(move |at| *at + by));
            self.rail = Some([*first - lap].into_iter().chain(rest).collect());
        }
    }

    #[inline]
    pub(crate) fn pair(&self, x: Param, y: Param) -> DVec2 {
        DVec2::new(self[x], self[y])
    }

    /// The values towards +y and -y, of those for up and down the screen.
    #[inline]
    pub(crate) fn along_y(&self, [up, down]: [Param; 2]) -> [f64; 2] {
        if self.y_axis == YAxis::Up { [self[up], self[down]] } else { [self[down], self[up]] }
    }

    /// Whether the pan has one half-life in every direction.
    #[inline]
    pub(crate) fn pans_evenly(&self) -> bool {
        self[Param::PanX] == self[Param::PanUp] && self[Param::PanX] == self[Param::PanDown]
    }

    #[inline]
    pub(crate) fn sides(&self, [left, right, top, bottom]: [Param; 4], y_axis: YAxis) -> Insets {
        let (low, high) = if y_axis == YAxis::Up { (bottom, top) } else { (top, bottom) };
        Insets { min: self.pair(left, low), max: self.pair(right, high) }
    }

    /// What covers the screen, with letterbox `bars` of this size.
    #[inline]
    pub(crate) fn hud(&self, y_axis: YAxis, bars: f64) -> Insets {
        // Two layers that each leave room can together cover the whole screen.
        const MOST: f64 = 0.999;
        let mut hud = self.sides(Param::HUD, y_axis);
        (hud.min.y, hud.max.y) = (hud.min.y.max(bars), hud.max.y.max(bars));
        if hud.total().max_element() <= MOST {
            return hud;
        }
        hud.scaled(MOST / hud.total().max(DVec2::splat(MOST)))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Region {
        Region {
            min: self.pair(Param::BoundsMinX, Param::BoundsMinY),
            max: self.pair(Param::BoundsMaxX, Param::BoundsMaxY),
        }
    }

    /// The least and greatest height on a screen of this aspect.
    #[inline]
    pub(crate) fn heights(&self, aspect: f64) -> (f64, f64) {
        let most = self[Param::MaxHeight].min(self[Param::MaxWidth] / aspect);
        (clamp(self[Param::MinWidth] / aspect, self[Param::MinHeight], most), most)
    }

    /// The axes on which the aim is a place that the designer chose, whatever the subjects do.
    #[inline]
    pub(crate) fn anchored(&self) -> BVec2 {
        let chosen = self.pair(Param::AimX, Param::AimY).is_finite_mask()
            | self.pair(Param::CellWidth, Param::CellHeight).is_finite_mask();
        chosen | BVec2::splat(self.aim == AimBy::Zone)
    }

    /// Its rail, if that is a curve.
    #[inline]
    pub(crate) fn curve(&self) -> Option<Curve<'_>> {
        self.rail.as_deref().filter(|points| self.is_curved && points.len() > 1).map(Curve)
    }

    /// Whether the aim can jump with no subject having done anything sudden.
    #[inline]
    pub(crate) fn decides(&self) -> bool {
        self.rail.is_some() || self.pair(Param::CellWidth, Param::CellHeight).is_finite_mask().any()
    }

    /// Whether it goes by the subjects' velocity.
    #[inline]
    pub(crate) fn looks_ahead(&self) -> bool {
        self[Param::LookX] + self[Param::LookUp] + self[Param::LookDown] + self[Param::PerSpeed]
            > 0.0
    }

    /// Whether it needs the subjects' mean position or velocity.
    #[inline]
    pub(crate) fn uses_means(&self) -> bool {
        matches!(self.aim, AimBy::Mean | AimBy::Rank)
            || self.looks_ahead()
            || self.pair(Param::RecenterX, Param::RecenterY).is_finite_mask().any()
    }

    #[inline]
    pub(crate) fn ranks(&self) -> bool {
        self.aim == AimBy::Rank || matches!(self.keep, Keep::Leaders(_))
    }

    pub(crate) fn uses_zone(&self) -> bool {
        self.confined || self.aim == AimBy::Zone || self.zoom == ZoomBy::Zone
    }
}

fn replace_list<T: guides::Placed>(
    list: &mut Option<Arc<[T]>>,
    new: &Option<Arc<[T]>>,
    shift: DVec2,
) {
    if new.is_some() {
        list.clone_from(new);
        guides::shift(list, shift.as_vec2());
    }
}

impl Param {
    fn default_value(self, unit: f64) -> f64 {
        let spec = self.spec();
        spec.default
            * if matches!(spec.measure, Measure::Length | Measure::Height) { unit } else { 1.0 }
    }

    /// How much it changes when the world moves by `by`.
    pub(crate) fn shift(self, by: DVec2) -> f64 {
        if let Measure::Place(axis) = self.spec().measure { by[axis] } else { 0.0 }
    }

    /// The same, when a grid moves by `guides` instead.
    pub(crate) fn shift_apart(self, by: DVec2, guides: DVec2) -> f64 {
        self.shift(if matches!(self, Self::GridX | Self::GridY) { guides } else { by })
    }

    pub(crate) fn eases_by_ratio(self) -> bool {
        self.spec().measure == Measure::Height
    }
}

impl Index<Param> for ResolvedShot {
    type Output = f64;

    #[inline]
    fn index(&self, param: Param) -> &f64 {
        &self.params[param as usize]
    }
}

impl IndexMut<Param> for ResolvedShot {
    #[inline]
    fn index_mut(&mut self, param: Param) -> &mut f64 {
        &mut self.params[param as usize]
    }
}

/// The params as a list, since serde has no arrays this long.
#[cfg(feature = "serde")]
mod saved_params {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serializer};

    use super::Param;

    pub(super) fn serialize<S: Serializer>(params: &[f64], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(params)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<[f64; Param::COUNT], D::Error> {
        let saved = Vec::<f64>::deserialize(from)?;
        saved
            .try_into()
            .map_err(|_| serde::de::Error::custom("a shot has the wrong number of settings"))
    }
}
