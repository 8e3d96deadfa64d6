use std::ffi::c_char;

use rig_core::{Id, Name, Subject, Vec2};

use crate::{
    data::RigData,
    pointers::{self, Growable, optional_text, out},
    status::{Result, RigStatus, guard},
};

/// Something worth seeing, as it is on one frame. Zero is the default of every field.
#[repr(C)]
#[derive(Debug)]
pub struct RigSubject {
    struct_size: u32,
    /// Set on the one frame when it arrives somewhere without travelling there.
    teleported: bool,
    /// A velocity of zero is meant. Otherwise zero has the camera measure it.
    has_velocity: bool,
    /// A weight of zero is meant, and leaves it out of every shot. Otherwise zero stands for 1.
    has_weight: bool,
    /// Who it is, unless it has a `name`. It must stay the same from frame to frame.
    id: u64,
    /// Its centre, in world units.
    x: f32,
    y: f32,
    /// World units a second of game time.
    velocity_x: f32,
    velocity_y: f32,
    /// All of it is kept on screen.
    width: f32,
    height: f32,
    /// Room around it, on top of the shot's padding.
    padding: f32,
    /// Its pull on a mean. When not everyone fits, the lightest are given up first.
    weight: f32,
    /// How far along the course it is. The highest leads.
    progress: f32,
    /// Seconds for which its place stays framed once it is gone.
    linger: f32,
    /// What scripts call it, or null. Its id is then that of `rig_id_named`.
    name: *const c_char,
    /// Its tags, separated by spaces, or null.
    tags: *const c_char,
    /// Values for scripts, or null.
    data: *const RigData,
}

unsafe impl Growable for RigSubject {}

impl RigSubject {
    /// It shares the text of `last` where that is the same, which saves copying and comparing it.
    pub(crate) unsafe fn convert(&self, last: Option<&Subject>) -> Result<Subject> {
        let shared = |text: &str, old: Option<&Name>| {
            old.filter(|old| **old == text).cloned().unwrap_or_else(|| Name::new(text))
        };
        let position = [self.x, self.y];
        let mut subject = match unsafe { optional_text("subject.name", self.name) }? {
            Some(name) => {
                Subject::named(shared(name, last.and_then(|it| it.name.as_ref())), position)
            }
            None => Subject::new(self.id, position),
        };
        if let Some(tags) = unsafe { optional_text("subject.tags", self.tags) }? {
            subject.tags = shared(tags, last.map(|it| &it.tags));
        }
        let velocity = Vec2::new(self.velocity_x, self.velocity_y);
        subject.velocity = (self.has_velocity || velocity != Vec2::ZERO).then_some(velocity);
        if self.has_weight || self.weight != 0.0 {
            subject.weight = self.weight;
        }
        Ok(subject
            .with_size([self.width, self.height])
            .with_padding(self.padding)
            .with_progress(self.progress)
            .with_linger(self.linger)
            .with_teleport(self.teleported)
            .with_data(RigData::or_empty(unsafe { self.data.as_ref() })))
    }
}

/// The id of the subject with this name, as events and panes give it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_id_named(name: *const c_char, id: *mut u64) -> RigStatus {
    guard(|| unsafe {
        out("id", id)?.write(Id::named(pointers::text("name", name)?).number());
        Ok(())
    })
}
