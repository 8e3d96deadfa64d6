use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};

use super::{BetweenZones, Blend, MOST_ZONES, Pixels, Range, Shake, Shot, Split, Trigger, Zone};
use crate::{Area, Error, Name, Rect, Wrap, YAxis, setup::aspect::Aspect};

/// Everything that a rig is set up with. A lone [`Shot`] converts to one, as the shot `main`.
///
/// ```
/// use rig_core::{Aim, Rect, Rig, Setup, Shot, Trigger, Zoom};
///
/// let setup = Setup::new()
///     .bounds(Rect::new(0.0..400.0, -20.0..60.0))
///     .shot("lobby", Shot::new().aim(Aim::mean()).zoom(Zoom::height(18.0)))
///     .shot("fight", Shot::new().subjects("player"))
///     .start("lobby")
///     .trigger(Trigger::new("dropped", 1.1).watch("player"));
/// let rig = Rig::new(setup)?;
/// # Ok::<(), rig_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Setup {
    pub(crate) y_axis: YAxis,
    pub(crate) unit: f32,
    pub(crate) bounds: Area,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) wrap: Wrap,
    pub(crate) pixels: Option<Pixels>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) aspect: Option<Aspect>,
    pub(crate) split: Option<Split>,
    pub(crate) oversize: Oversize,
    pub(crate) fade: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) teleport: Teleport,
    pub(crate) blend: Blend,
    pub(crate) shots: BTreeMap<Name, Shot>,
    pub(crate) blends: BTreeMap<(Name, Name), Blend>,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) between_zones: BetweenZones,
    pub(crate) shake: Shake,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) shakes: BTreeMap<Name, Shake>,
    start: Option<Name>,
}

/// What happens to a view that is larger than its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Oversize {
    /// It shrinks until it fits, so nothing past the bounds is ever seen. This is the default.
    #[default]
    Shrink,
    /// It keeps its size and is centred on the axis that is too short, showing what lies beyond.
    Center,
}

/// What a view does when everyone whom it frames teleports out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Teleport {
    /// It goes with them on that frame, so that they keep their place on screen as far as the bounds
    /// allow. This counts as a cut, and is the default.
    #[default]
    Carry,
    /// It cuts to its goal.
    Cut,
    /// It travels there.
    Glide,
}

impl Setup {
    /// A setup with no shots yet.
    pub fn new() -> Self {
        Self {
            y_axis: YAxis::Up,
            teleport: Teleport::Carry,
            unit: 1.0,
            bounds: Rect::EVERYWHERE.into(),
            wrap: Wrap::new(),
            pixels: None,
            aspect: None,
            split: None,
            oversize: Oversize::Shrink,
            fade: 0.5,
            blend: Blend::default(),
            shots: BTreeMap::new(),
            blends: BTreeMap::new(),
            triggers: Vec::new(),
            zones: Vec::new(),
            between_zones: BetweenZones::Base,
            shake: Shake::new(),
            shakes: BTreeMap::new(),
            start: None,
        }
    }

    /// Adds a shot, or replaces the one of that name.
    #[must_use]
    pub fn shot(mut self, name: impl Into<Name>, shot: Shot) -> Self {
        self.shots.insert(name.into(), shot);
        self
    }

    /// The first base shot. It may be left out when there is only one.
    #[must_use]
    pub fn start(self, shot: impl Into<Name>) -> Self {
        Self { start: Some(shot.into()), ..self }
    }

    /// What a view does when everyone whom it frames teleports out of it.
    #[must_use]
    pub fn teleport(self, teleport: Teleport) -> Self {
        Self { teleport, ..self }
    }

    /// Adds a screen trigger.
    #[must_use]
    pub fn trigger(mut self, trigger: Trigger) -> Self {
        self.triggers.push(trigger);
        self
    }

    /// Adds a zone.
    #[must_use]
    pub fn zone(mut self, zone: Zone) -> Self {
        self.zones.push(zone);
        self
    }

    /// What has the camera while no zone is occupied.
    #[must_use]
    pub fn between_zones(self, between_zones: BetweenZones) -> Self {
        Self { between_zones, ..self }
    }

    /// How the rig shakes.
    #[must_use]
    pub fn shake(self, shake: Shake) -> Self {
        Self { shake, ..self }
    }

    /// The edge of the level: a [`Rect`], or a polygon, which may be concave. Nothing past it is shown.
    /// None by default.
    #[must_use]
    pub fn bounds(self, bounds: impl Into<Area>) -> Self {
        Self { bounds: bounds.into(), ..self }
    }

    /// The axes on which the world repeats. None by default.
    #[must_use]
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Keeps pixel art crisp. Off by default.
    #[must_use]
    pub fn pixels(self, pixels: Pixels) -> Self {
        Self { pixels: Some(pixels), ..self }
    }

    /// Shares the screen between players. Off by default.
    #[must_use]
    pub fn split(self, split: Split) -> Self {
        Self { split: Some(split), ..self }
    }

    /// What happens to a view that is larger than its bounds.
    #[must_use]
    pub fn oversize(self, oversize: Oversize) -> Self {
        Self { oversize, ..self }
    }

    /// Which way the world's y points. Up by default.
    #[must_use]
    pub fn y_axis(self, y_axis: YAxis) -> Self {
        Self { y_axis, ..self }
    }

    /// What multiplies every default length: 16 suits a game in pixels. 1 by default.
    #[must_use]
    pub fn unit(self, unit: f32) -> Self {
        Self { unit, ..self }
    }

    /// Seconds over which a goal takes in a subject that joins or teleports, and lets go of one
    /// that leaves. Raising it is calmer and shows a newcomer later. 0.5 by default.
    #[must_use]
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// How the camera changes shot where nothing more particular says. Half a second by default.
    #[must_use]
    pub fn blend(self, blend: impl Into<Blend>) -> Self {
        Self { blend: blend.into(), ..self }
    }

    /// How the camera changes from one shot to another. It outranks either shot's own blend, and
    /// gives way to that of a zone that is being entered.
    #[must_use]
    pub fn blend_between(
        mut self,
        from: impl Into<Name>,
        to: impl Into<Name>,
        blend: impl Into<Blend>,
    ) -> Self {
        self.blends.insert((from.into(), to.into()), blend.into());
        self
    }

    /// Whether the world ends, or does not, just where it does in `other`.
    pub(crate) fn has_edges_of(&self, other: &Self) -> bool {
        (&self.bounds, self.wrap) == (&other.bounds, other.wrap)
    }

    /// Checks every setting, and gives the name of the first shot.
    pub(crate) fn check(&self) -> Result<Name, Error> {
        Range::AboveZero.check("unit", self.unit)?;
        Range::AtLeastZero.check("fade", self.fade)?;
        self.bounds.check("bounds")?;
        self.wrap.check()?;
        self.wrap.check_bounds(&self.bounds)?;
        self.pixels.iter().try_for_each(Pixels::check)?;
        self.aspect.iter().try_for_each(Aspect::check)?;
        self.blend.check("blend")?;
        for (name, shot) in &self.shots {
            self.check_shot(shot).map_err(|error| error.under(format_args!("shots.{name}")))?;
        }
        for (index, trigger) in self.triggers.iter().enumerate() {
            let repeated = self.triggers[..index].iter().any(|other| other.name == trigger.name);
            let checked =
                if repeated { Err(repeated_name(&trigger.name)) } else { trigger.check() };
            checked.map_err(|error| error.under(format_args!("triggers[{}]", index + 1)))?;
        }
        for ((from, to), blend) in &self.blends {
            self.find_shot("blends.from", from).and(self.find_shot("blends.to", to))?;
            blend.check("blends.over")?;
        }
        self.shake.check().map_err(|error| error.under("shake"))?;
        self.check_shakes()?;
        self.check_zones()?;
        match (&self.start, self.shots.keys().next()) {
            (_, None) => Err(Error::expected("shots", "at least one shot", "none")),
            (Some(start), _) => self.find_shot("start", start),
            (None, Some(only)) if self.shots.len() == 1 => Ok(only.clone()),
            (None, _) => Err(Error::expected("start", self.shot_names(), "nothing")),
        }
    }

    fn check_zones(&self) -> Result<(), Error> {
        if self.zones.len() > MOST_ZONES {
            return Err(Error::expected("zones", "at most the limit of 100,000", self.zones.len()));
        }
        let mut names = BTreeSet::new();
        for (index, zone) in self.zones.iter().enumerate() {
            let checked = if names.insert(&zone.name) {
                self.check_zone(zone)
            } else {
                Err(repeated_name(&zone.name))
            };
            checked.map_err(|error| error.under(format_args!("zones[{}]", index + 1)))?;
        }
        Ok(())
    }

    pub(crate) fn check_zone(&self, zone: &Zone) -> Result<(), Error> {
        if let Some(shot) = &zone.shot {
            self.find_shot("shot", shot)?;
        }
        if let Some(settings) = &zone.settings {
            self.check_shot(settings).map_err(|error| error.under("set"))?;
        }
        zone.check()
    }

    pub(crate) fn check_shot(&self, shot: &Shot) -> Result<(), Error> {
        if let Some(empty) = &shot.empty {
            self.find_shot("empty", empty)?;
        }
        shot.check()
    }

    pub(crate) fn find_shot(&self, key: &str, name: &str) -> Result<Name, Error> {
        match self.shots.get_key_value(name) {
            Some((name, _)) => Ok(name.clone()),
            None => Err(Error::expected(key, self.shot_names(), format_args!("{name:?}"))),
        }
    }

    fn shot_names(&self) -> String {
        let names: Vec<&str> = self.shots.keys().map(Name::as_str).collect();
        format!("the name of a shot ({})", names.join(", "))
    }
}

fn repeated_name(name: &Name) -> Error {
    Error::expected("name", "a name of its own", format_args!("{name:?} again"))
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Shot> for Setup {
    fn from(shot: Shot) -> Self {
        Self::new().shot("main", shot)
    }
}
