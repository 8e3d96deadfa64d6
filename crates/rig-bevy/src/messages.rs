//! Signals to cameras, and events from them.

use bevy_ecs::prelude::*;
use rig_core::{Data, EventKind, Id, Name, Value};

/// Tells cameras that something happened. Each hears it in its next step, which for one that is
/// sent in `Update` is in the same frame.
///
/// ```
/// use bevy::prelude::*;
/// use rig_bevy::RigSignal;
///
/// fn land_a_blow(mut signals: MessageWriter<RigSignal>) {
///     signals.write(RigSignal::new("hit").with("damage", 12.0));
/// }
/// ```
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigSignal {
    /// The key of its handler, in a policy's `on`.
    pub name: Name,
    /// What the handler is given.
    pub data: Data,
    /// The one camera that it is for. Without one, it is for all.
    pub camera: Option<Entity>,
}

impl RigSignal {
    /// A signal for every camera, with no data.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), data: Data::new(), camera: None }
    }

    /// Adds a value to its data.
    #[must_use]
    pub fn with(mut self, key: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.data.set(key, value);
        self
    }

    /// Sends it to one camera only.
    #[must_use]
    pub fn to(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// An [`Event`](rig_core::Event) of a camera's step. Script errors and bad input are logged too.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigEvent {
    /// The camera that raised it.
    pub camera: Entity,
    /// What happened.
    pub kind: EventKind,
    /// What it happened to. Each kind says what this is.
    pub name: Name,
    /// The entity that it concerns, if that is still a subject.
    pub subject: Option<Entity>,
    /// The id of the subject that it concerns, even one that is gone.
    pub subject_id: Option<Id>,
    /// The details that a policy gave. A script error has its `report` here.
    pub data: Data,
}
