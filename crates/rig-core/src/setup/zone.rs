use super::{Blend, Range, Select, Shot};
use crate::{Area, Error, Name};

/// An area of the world that selects a shot while a subject's centre is in it.
///
/// Of the zones that are occupied, the highest priority wins. Of those, the one that was occupied
/// last wins, and then the one that was listed first. A zone with neither a shot nor settings only
/// raises events.
///
/// ```
/// use rig_core::{Area, Rect, Zone};
///
/// let vault = Zone::new("vault", Rect::new(40.0..72.0, 0.0..18.0)).watch("player").shot("room");
/// let duel = Zone::new("duel", Area::circle([0.0, 0.0], 5.0)).attach("enemy").watch("player").priority(3);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Zone {
    pub(crate) name: Name,
    pub(crate) area: Area,
    pub(crate) watch: Select,
    pub(crate) attach: Option<Select>,
    pub(crate) shot: Option<Name>,
    pub(crate) settings: Option<Shot>,
    pub(crate) priority: f64,
    pub(crate) blend: Option<Blend>,
    pub(crate) margin: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) dwell: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) lead: f32,
    pub(crate) needs: Needs,
    pub(crate) enabled: bool,
}

/// How many of the subjects that a [`Zone`] watches must be in it for it to be occupied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Needs {
    /// One is enough. This is the default.
    #[default]
    Any,
    /// Every one of them.
    All,
}

impl Zone {
    /// A zone that watches everyone, at priority 0.
    pub fn new(name: impl Into<Name>, area: impl Into<Area>) -> Self {
        Self {
            name: name.into(),
            area: area.into(),
            watch: Select::everyone(),
            attach: None,
            shot: None,
            settings: None,
            priority: 0.0,
            blend: None,
            margin: None,
            dwell: 0.0,
            lead: 0.0,
            needs: Needs::Any,
            enabled: true,
        }
    }

    /// Whose entering counts.
    #[must_use]
    pub fn watch(self, subjects: impl Into<Select>) -> Self {
        Self { watch: subjects.into(), ..self }
    }

    /// Gives each of these subjects a copy of the zone to carry, with its area measured from them.
    /// A carrier never enters its own zone, and is framed by that zone's shot.
    #[must_use]
    pub fn attach(self, carriers: impl Into<Select>) -> Self {
        Self { attach: Some(carriers.into()), ..self }
    }

    /// The shot that it selects.
    #[must_use]
    pub fn shot(self, shot: impl Into<Name>) -> Self {
        Self { shot: Some(shot.into()), ..self }
    }

    /// Its own settings, laid over its shot, or over the base shot if it names none.
    #[must_use]
    pub fn set(self, settings: Shot) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Which zone wins where they overlap: the higher.
    #[must_use]
    pub fn priority(self, priority: impl Into<f64>) -> Self {
        Self { priority: priority.into(), ..self }
    }

    /// How the camera changes to this zone, and from it where nothing else says.
    #[must_use]
    pub fn blend(self, blend: impl Into<Blend>) -> Self {
        Self { blend: Some(blend.into()), ..self }
    }

    /// How far outside a subject must go to have left, in world units. Raising it stops pacing on
    /// the border from changing the shot, and makes leaving later. A quarter of a unit by default.
    #[must_use]
    pub fn margin(self, distance: f32) -> Self {
        Self { margin: Some(distance), ..self }
    }

    /// How long a subject must be in it before it takes the camera, in seconds of game time. Raising
    /// it ignores longer visits, such as a jump through a ceiling, and leaves the view behind for
    /// longer. A cut does not wait, nor does a subject who joins or teleports. 0 by default.
    #[must_use]
    pub fn dwell(self, seconds: f32) -> Self {
        Self { dwell: seconds, ..self }
    }

    /// Takes the camera this many seconds early for a subject who is heading in, and gives it back
    /// once they have not been for as long. Raising it shows more of what is coming, and starts more
    /// blends that turn back. Its events still come at the border. 0 by default.
    #[must_use]
    pub fn lead(self, seconds: f32) -> Self {
        Self { lead: seconds, ..self }
    }

    /// How many of those it watches must be in it.
    #[must_use]
    pub fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    /// Whether it starts switched on. See [`Rig::enable_zone`](crate::Rig::enable_zone).
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) fn steers(&self) -> bool {
        self.shot.is_some() || self.settings.is_some()
    }

    /// Checks everything but the shots that it names.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.area.check("area")?;
        Range::Edge.check("priority", self.priority as f32)?;
        self.margin.map_or(Ok(()), |margin| Range::AtLeastZero.check("margin", margin))?;
        Range::AtLeastZero.check("dwell", self.dwell)?;
        Range::AtLeastZero.check("lead", self.lead)?;
        self.blend.map_or(Ok(()), |blend| blend.check("blend"))
    }
}

/// What has the camera while no zone is occupied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BetweenZones {
    /// The base shot returns. This is the default.
    #[default]
    Base,
    /// The last zone's shot stays, until the base shot is next changed.
    Hold,
}
