use std::ffi::c_char;

use rig_core::EventKind;

use crate::{
    data::RigData,
    handles::RigCamera,
    pointers::{Growable, given, item, write_struct},
    status::{RigStatus, guard},
};

/// What an event says, and what its name is. Later releases add more, so pass over any other.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum RigEventKind {
    /// One that has no number yet. Its `kind_name` says what it is.
    Other = 0,
    /// The named shot took the camera.
    Shot = 1,
    /// A subject entered the named zone.
    ZoneEnter = 2,
    ZoneExit = 3,
    /// A subject came back inside the named trigger.
    TriggerEnter = 4,
    TriggerExit = 5,
    /// A subject that the named shot keeps is not wholly in view, and cannot be.
    Lost = 6,
    Found = 7,
    /// The policy sent the named event.
    Emit = 8,
    /// An input was unusable and was skipped. The name is the cause.
    BadInput = 9,
    /// A hook failed, or a save was broken. The name is the message.
    ScriptError = 10,
    /// The view was cut. The name is the shot's.
    Cut = 11,
    /// A blend ended or was cut short. The name is the shot's.
    BlendEnd = 12,
}

impl From<EventKind> for RigEventKind {
    fn from(kind: EventKind) -> Self {
        match kind {
            EventKind::Shot => Self::Shot,
            EventKind::ZoneEnter => Self::ZoneEnter,
            EventKind::ZoneExit => Self::ZoneExit,
            EventKind::TriggerEnter => Self::TriggerEnter,
            EventKind::TriggerExit => Self::TriggerExit,
            EventKind::Lost => Self::Lost,
            EventKind::Found => Self::Found,
            EventKind::Emit => Self::Emit,
            EventKind::BadInput => Self::BadInput,
            EventKind::ScriptError => Self::ScriptError,
            EventKind::Cut => Self::Cut,
            EventKind::BlendEnd => Self::BlendEnd,
            _ => Self::Other,
        }
    }
}

/// What the camera tells the game.
#[repr(C)]
#[derive(Debug)]
pub struct RigEvent {
    struct_size: u32,
    kind: RigEventKind,
    /// Whom it concerns, if `has_subject`.
    subject: u64,
    /// The kind as scripts name it, such as "zone_enter".
    kind_name: *const c_char,
    name: *const c_char,
    has_subject: bool,
}

unsafe impl Growable for RigEvent {}

/// One of the last step's events. Its values replace those of `data`, unless that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_event(
    camera: Option<&RigCamera>,
    index: usize,
    event: *mut RigEvent,
    data: Option<&mut RigData>,
) -> RigStatus {
    guard(|| {
        let RigCamera { rig, texts, .. } = given("camera", camera)?;
        let found = item(rig.events(), index)?;
        let converted = RigEvent {
            struct_size: 0,
            kind: found.kind.into(),
            subject: found.subject.unwrap_or_default().number(),
            kind_name: texts.lend(found.kind.as_str()),
            name: texts.lend(&found.name),
            has_subject: found.subject.is_some(),
        };
        unsafe { write_struct("event", event, converted) }?;
        if let Some(data) = data {
            data.replace(found.data.clone());
        }
        Ok(())
    })
}
