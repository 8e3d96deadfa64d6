use core::fmt;

use super::{Data, Id, Name};

/// What the game tells the camera. See [`Rig::signal`](crate::Rig::signal).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Signal {
    /// What happened.
    pub name: Name,
    /// The details.
    pub data: Data,
}

/// What the camera tells the game. See [`Rig::events`](crate::Rig::events).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// What it happened to. Each kind says what this is.
    pub name: Name,
    /// Who it concerns, if anyone.
    pub subject: Option<Id>,
    /// The details that a director gave.
    pub data: Data,
}

impl Event {
    /// An event that concerns no subject.
    pub fn new(kind: EventKind, name: impl Into<Name>) -> Self {
        Self { kind, name: name.into(), subject: None, data: Data::new() }
    }

    /// Sets [`subject`](Self::subject).
    #[must_use]
    pub fn with_subject(self, subject: Id) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Sets [`data`](Self::data).
    #[must_use]
    pub fn with_data(self, data: Data) -> Self {
        Self { data, ..self }
    }

    pub(crate) fn bad_input(cause: impl Into<Name>) -> Self {
        Self::new(EventKind::BadInput, cause)
    }
}

/// The kinds of [`Event`]. Each prints as its name in scripts and files, such as `trigger_exit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EventKind {
    /// The named shot took the camera. The first frame raises one too.
    Shot,
    /// A subject entered the named zone. If someone carries the zone, the data has `carrier`.
    ZoneEnter,
    /// A subject left the named zone, or one of the two is gone and has lingered. The data is as on entering.
    ZoneExit,
    /// A subject came back inside the named trigger.
    TriggerEnter,
    /// A subject left the named trigger, or appeared outside it.
    TriggerExit,
    /// A subject that the named shot keeps is not wholly in view, and cannot be.
    Lost,
    /// A lost subject is wholly in view again. The name is the shot's.
    Found,
    /// A director or a sequence sent the named event.
    Emit,
    /// An input was unusable and was skipped. The name is the cause.
    BadInput,
    /// A director's script failed. The name is the message.
    ScriptError,
    /// The view, or a pane's, was cut. The name is the shot's. The first frame raises one too.
    Cut,
    /// A blend ended or was cut short, and no pane has another. The name is the shot's.
    /// See [`Rig::blend_progress`](crate::Rig::blend_progress).
    BlendEnd,
}

impl EventKind {
    /// Its name in scripts and files.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::ZoneEnter => "zone_enter",
            Self::ZoneExit => "zone_exit",
            Self::TriggerEnter => "trigger_enter",
            Self::TriggerExit => "trigger_exit",
            Self::Lost => "lost",
            Self::Found => "found",
            Self::Emit => "emit",
            Self::BadInput => "bad_input",
            Self::ScriptError => "script_error",
            Self::Cut => "cut",
            Self::BlendEnd => "blend_end",
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
