//! The events that a step's views give rise to: who is lost or found, and who crosses a trigger.

use super::Rig;
use crate::{
    Event, EventKind, Id, Subject,
    camera::{Camera, Visibility},
};

impl Rig {
    #[inline]
    pub(super) fn report(&mut self) {
        if !self.lost.is_empty() || self.cameras.iter().any(Camera::is_troubled) {
            self.report_losses();
        }
        if !self.config.setup.triggers.is_empty() {
            self.test_triggers();
        }
    }

    /// The cameras that answer for a subject: a player's own, and for anyone else all of them.
    pub(super) fn cameras_for(&self, subject: Id) -> &[Camera] {
        self.layout.camera_of(subject).map_or(&self.cameras, |at| &self.cameras[at..=at])
    }

    /// A subject's standing with the camera that does best by it.
    pub(super) fn visibility(&self, slot: usize) -> (Visibility, &Camera) {
        let cameras = self.cameras_for(self.world.subjects.tracks[slot].subject.id);
        let standings = cameras.iter().map(|camera| (camera.visibility()[slot], camera));
        let rank = |(visibility, _): &(Visibility, _)| match visibility {
            Visibility::Kept => 0,
            Visibility::GivenUp | Visibility::Entering => 1,
            Visibility::Covered | Visibility::Lost => 2,
            Visibility::Exempt => 3,
        };
        standings.min_by_key(rank).unwrap_or((Visibility::Exempt, &self.cameras[0]))
    }

    fn report_losses(&mut self) {
        for id in &self.world.subjects.gone {
            self.lost.remove(id);
        }
        for slot in 0..self.world.subjects.tracks.len() {
            let (id, (visibility, camera)) =
                (self.world.subjects.tracks[slot].subject.id, self.visibility(slot));
            let is_lost = visibility.is_lost();
            // One who was lost is found only once a view shows them.
            if is_lost != self.lost.contains(&id) && visibility != Visibility::Entering {
                let kind = if is_lost { EventKind::Lost } else { EventKind::Found };
                self.messages
                    .events
                    .push(Event::new(kind, &camera.shot().selection.shot).with_subject(id));
                _ = if is_lost { self.lost.insert(id) } else { self.lost.remove(&id) };
            }
        }
    }

    fn test_triggers(&mut self) {
        let (mut triggers, mut events) =
            (core::mem::take(&mut self.triggers), core::mem::take(&mut self.messages.events));
        let views = |subject: &Subject| self.steady_views_of(subject.id);
        let views = self.sequence().is_none().then_some(views);
        triggers.test(&self.config.setup.triggers, &self.world.subjects, views, &mut events);
        (self.triggers, self.messages.events) = (triggers, events);
    }
}
