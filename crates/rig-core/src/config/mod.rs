//! How a rig is set up. Only commands change it.

mod bounds;
mod registry;
mod zones;

use alloc::sync::Arc;

use glam::{DVec2, Vec2};

pub(crate) use bounds::Bounds;
pub(crate) use registry::{Place, ZoneRegistry};
pub(crate) use zones::Entry;

use crate::{
    Blend, Name, Setup, Shot, Split,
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
    /// In pixels.
    pub screen: Vec2,
    /// How much motion the player wants, from 0 to 1.
    pub motion: Eased,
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
}

impl ShotSelection {
    pub(crate) fn new(shot: Name, place: Option<Place>) -> Self {
        Self { shot, place, own: None, scripted: false }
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
            bounds: Bounds::new(&setup.bounds, DVec2::ZERO),
            split: setup.split.clone(),
            screen: Vec2::new(1280.0, 720.0),
            motion: Eased::new(1.0),
            setup: Arc::new(setup),
        }
    }

    /// Goes over to a new setup. What commands have changed stays, unless the setup changes it too.
    pub(crate) fn reload(&mut self, start: Name, setup: Setup) {
        self.start = start;
        self.base.take_if(|base| !setup.shots.contains_key(base));
        self.zones.reload(&setup);
        if setup.bounds != self.setup.bounds {
            self.bounds = Bounds::new(&setup.bounds, self.zones.shift);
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
