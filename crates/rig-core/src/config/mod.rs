//! How a rig is set up. Only commands change it.

mod bounds;
mod comfort;
mod registry;
mod viewport;
mod zones;

use alloc::sync::Arc;

use glam::{DVec2, Vec2};

pub(crate) use bounds::Bounds;
use comfort::EasedComfort;
pub(crate) use registry::{Place, ZoneRegistry};
pub(crate) use zones::Entry;

use crate::{
    Blend, Name, Setup, Shot, Split, Wrap,
    setup::{Param, ResolvedShot},
    smooth::Eased,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Config {
    pub setup: Arc<Setup>,
    pub overrides: Shot,
    /// The shot that the setup starts on.
    pub start: Name,
    /// The base shot, once something has changed it from `start`.
    pub base: Option<Name>,
    pub zones: ZoneRegistry,
    pub bounds: Bounds,
    pub split: Option<Split>,
    /// In pixels, with any bars around the viewport.
    pub screen: Vec2,
    /// How much motion the player wants, from 0 to 1.
    pub motion: Eased,
    #[cfg_attr(feature = "serde", serde(default))]
    pub comfort: EasedComfort,
}

/// What a camera is to show.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ShotSelection {
    pub shot: Name,
    /// The zone that selected it.
    pub place: Option<Place>,
    /// A sequence's settings, which come last.
    pub own: Option<Arc<Shot>>,
    /// It is a sequence's own move: `shot` is the sequence's name, and `own` is all there is.
    pub scripted: bool,
    /// Where such a move puts its subject: right and up from the centre, where 1 is the edge.
    #[cfg_attr(feature = "serde", serde(default))]
    pub offset: Vec2,
}

impl ShotSelection {
    pub(crate) fn new(shot: Name, place: Option<Place>) -> Self {
        Self { shot, place, own: None, scripted: false, offset: Vec2::ZERO }
    }

    /// A sequence's own move has only an aim, which moves `by` so much. Other settings go with the `guides`.
    pub(crate) fn shift(&mut self, by: DVec2, guides: DVec2) {
        let by = if self.scripted { by } else { guides };
        if let Some(own) = self.own.as_mut().filter(|_| by != DVec2::ZERO) {
            Arc::make_mut(own).shift(by.as_vec2());
        }
    }

    /// Whether a sequence says how it is turned.
    pub(crate) fn has_own_angle(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.sets(Param::Rotation))
    }
}

impl Config {
    pub(crate) fn new(start: Name, setup: Setup) -> Self {
        let mut zones = ZoneRegistry::default();
        zones.reload(&setup);
        Self {
            overrides: Shot::new(),
            start,
            base: None,
            zones,
            bounds: Bounds::new(&setup.bounds, DVec2::ZERO, &setup.wrap),
            split: setup.split.clone(),
            screen: Vec2::new(1280.0, 720.0),
            motion: Eased::new(1.0),
            comfort: EasedComfort::default(),
            setup: Arc::new(setup),
        }
    }

    /// Goes over to a new setup. What commands have changed stays, unless the setup changes it too.
    pub(crate) fn reload(&mut self, start: Name, setup: Setup) {
        self.start = start;
        self.base.take_if(|base| !setup.shots.contains_key(base));
        self.zones.reload(&setup);
        if !setup.has_edges_of(&self.setup) {
            self.bounds = Bounds::new(&setup.bounds, self.zones.shift, &setup.wrap);
        }
        if setup.split != self.setup.split {
            self.split.clone_from(&setup.split);
        }
        self.setup = Arc::new(setup);
    }

    pub(crate) fn shift(&mut self, by: Vec2) {
        self.zones.shift(by.as_dvec2());
        self.overrides.shift(by);
        self.bounds.shift(by.as_dvec2());
    }

    #[inline]
    pub(crate) fn unit(&self) -> f64 {
        self.setup.unit.into()
    }

    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        self.setup.wrap.is_on()
    }

    /// Where the world wraps, after any origin shifts.
    #[inline]
    pub(crate) fn wrap(&self) -> Wrap {
        self.setup.wrap.moved(self.zones.shift)
    }

    /// The copy of a point that is the short way round `from` a place, unless walls are in that.
    pub(crate) fn short_leg(&self, from: DVec2, to: Vec2) -> DVec2 {
        self.setup.wrap.near(to.as_dvec2(), self.bounds.region.center_or(from))
    }

    /// The same for each point of a path, from the one before.
    pub(crate) fn short_legs(&self, from: DVec2, path: &[Vec2]) -> impl Iterator<Item = Vec2> {
        path.iter().scan(from, |last, point| {
            *last = self.short_leg(*last, *point);
            Some(last.as_vec2())
        })
    }

    /// How a jump in a goal is faded in.
    #[inline]
    pub(crate) fn fade(&self) -> Blend {
        Blend::over(self.setup.fade)
    }

    pub(crate) fn zone_of(&self, selection: &ShotSelection) -> Option<&Entry> {
        self.zones.entry(selection.place?.key)
    }

    /// What a place selects, or with none, the base shot.
    #[inline]
    pub(crate) fn selection_at(&self, place: Option<Place>) -> ShotSelection {
        let named = place.and_then(|place| self.zones.entry(place.key)?.zone.shot.as_ref());
        // A zone that was added in play can outlive its shot.
        let shot = named.filter(|shot| self.setup.shots.contains_key(*shot)).or(self.base.as_ref());
        ShotSelection::new(shot.unwrap_or(&self.start).clone(), place)
    }

    /// Applies a selection's layers of settings, weakest first, unless its shot is no more.
    pub(crate) fn resolve(&self, selection: &ShotSelection) -> Option<ResolvedShot> {
        let (unit, shift) = (self.unit(), self.zones.shift);
        let mut resolved = ResolvedShot::new(unit);
        if !selection.scripted {
            resolved.apply(self.setup.shots.get(&selection.shot)?, unit, shift);
            if let Some(Entry { zone, origin, .. }) = self.zone_of(selection) {
                zone.settings.iter().for_each(|own| resolved.apply(own, unit, shift - origin));
            }
            resolved.apply(&self.overrides, unit, DVec2::ZERO);
        }
        selection.own.iter().for_each(|own| resolved.apply(own, unit, DVec2::ZERO));
        resolved.recenter_on_landing();
        resolved.join_rail(&self.setup.wrap);
        resolved.y_axis = self.setup.y_axis;
        self.comfort.apply(&mut resolved);
        resolved.carrier = selection.place.and_then(|place| place.carrier);
        Some(resolved)
    }

    /// Whether a selection would show anything different in another zone.
    pub(crate) fn depends_on_zone(&self, selection: &ShotSelection) -> bool {
        self.zone_of(selection).is_some_and(|entry| entry.zone.settings.is_some())
            || self.resolve(selection).is_some_and(|it| it.uses_zone() || it.carrier.is_some())
    }

    /// The most particular blend that anything gives for going from one selection to another.
    pub(crate) fn blend(&self, from: &ShotSelection, to: &ShotSelection) -> Blend {
        let of_zone = |selection| self.zone_of(selection)?.zone.blend;
        let entered = of_zone(to).filter(|_| from.place != to.place);
        let of_pair = || self.setup.blends.get(&(from.shot.clone(), to.shot.clone())).copied();
        let of_shot = || self.setup.shots.get(&to.shot)?.blend;
        (self.overrides.blend.or(entered).or_else(of_pair).or_else(of_shot))
            .or_else(|| of_zone(from))
            .unwrap_or(self.setup.blend)
    }
}
