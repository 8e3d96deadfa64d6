//! Every way in which a game changes a rig, as data.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use glam::Vec2;

use super::Rig;
use crate::{
    Area, Blend, Comfort, Data, Event, Id, Impulse, Name, Point, Sequence, Setting, Setup, Shot,
    Split, Zone,
};

/// One thing that a game told a rig between two steps. See [`Rig::calls`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Call {
    /// [`Rig::signal_with`].
    Signal(Name, Data),
    /// [`Rig::emit`].
    Emit(Event),
    /// [`Rig::cut`].
    Cut,
    /// [`Rig::resize`], to a new size.
    Resize(Vec2),
    /// [`Rig::shift_origin`].
    ShiftOrigin(Vec2),
    /// [`Rig::set_time_scale`], to a new scale.
    TimeScale(f64),
    /// [`Rig::pause`], as a pause starts or ends.
    Pause(bool),
    /// [`Rig::set_motion_scale`].
    MotionScale(f32),
    /// [`Rig::shake`].
    Shake(f32),
    /// [`Rig::impulse`].
    Impulse(Impulse),

    /// [`Rig::use_shot`].
    UseShot(Name, Option<Blend>),
    /// [`Rig::set`].
    Set(Box<Shot>, Blend),
    /// [`Rig::release`].
    Release(Vec<Setting>, Blend),
    /// [`Rig::release_all`].
    ReleaseAll(Blend),
    /// [`Rig::add_point`].
    AddPoint(Name, Point),
    /// [`Rig::remove_point`].
    RemovePoint(Name),
    /// [`Rig::set_bounds`], to new bounds.
    SetBounds(Area),
    /// [`Rig::set_split`].
    SetSplit(Option<Split>),
    /// [`Rig::reload`].
    Reload(Box<Setup>, Blend),
    /// [`Rig::start_level`].
    StartLevel(Box<Setup>),

    /// [`Rig::add_zone`].
    AddZone(Box<Zone>),
    /// [`Rig::remove_zone`].
    RemoveZone(Name),
    /// [`Rig::enable_zone`].
    EnableZone(Name, bool),
    /// A zone that is new or changed in [`Rig::host_zones`], with its host and its position.
    HostZone(Id, Box<Zone>, Vec2),
    /// A hosted zone's new position.
    MoveZone(Id, Vec2),
    /// A hosted zone that was left out.
    DropZone(Id),
    /// [`Rig::lock`].
    Lock,
    /// [`Rig::lock_shot`].
    LockShot(Name, Option<Blend>),
    /// [`Rig::lock_zone`].
    LockZone(Name, Option<Blend>),
    /// [`Rig::unlock`].
    Unlock(Option<Blend>),

    /// [`Rig::play`].
    Play(Sequence),
    /// [`Rig::stop`].
    Stop(Option<Blend>),
    /// [`Rig::skip`], with no blend.
    Skip,
    /// [`Rig::skip`], with one.
    SkipOver(Blend),

    /// The game loaded its director's script. [`Director::load`](crate::Director::load) does so again.
    Load(Load),
    /// In place of the next step, the rig becomes this one. A recording that starts in mid-game has it.
    Resume(Snapshot),

    /// [`Rig::shake_named`].
    ShakeNamed(Name, f32),
    /// [`Rig::set_comfort`], to new settings.
    Comfort(Comfort),
}

/// How a game loaded a script.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Load {
    /// What for.
    pub kind: LoadKind,
    /// Its path from the last script's folder, unless it is the same file.
    pub file: Option<Name>,
    /// The values that the game gave it.
    pub values: Data,
}

impl Load {
    /// A load of the same file.
    pub fn new(kind: LoadKind, values: Data) -> Self {
        Self { kind, file: None, values }
    }
}

/// What a script was loaded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LoadKind {
    /// To make a rig, or to steer one that was saved.
    Open,
    /// To take over a running rig.
    Reload,
    /// To start a level.
    Level,
}

/// A rig as a step left it. It equals only its own clones.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Snapshot(pub(super) Arc<Rig>);

impl From<Rig> for Snapshot {
    fn from(rig: Rig) -> Self {
        Self(Arc::new(rig))
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
