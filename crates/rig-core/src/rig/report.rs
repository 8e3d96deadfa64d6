//! The events that a step's views give rise to: who is lost or found, and who crosses a trigger.

use alloc::vec::Vec;

use super::Rig;
use crate::{
    Event, EventKind, Id, Subject, Trigger,
    camera::{Camera, Visibility},
};

/// Whom the game has been told is lost.
#[derive(Clone, Debug, Default)]
pub(super) struct Lost {
    /// In the tracks' order.
    pub all: Vec<bool>,
    pub any: bool,
}

impl Rig {
    #[inline]
    pub(super) fn report(&mut self) {
        if self.lost.any || self.cameras.iter().any(Camera::is_troubled) {
            self.report_losses();
        }
        if !self.config.setup.triggers.is_empty() {
            self.test_triggers();
        }
        if self.world.subjects.has_outsiders || self.config.setup.triggers.iter().any(|it| it.drops)
        {
            self.mark_outsiders();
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
        self.lost.any = false;
        for (slot, track) in self.world.subjects.tracks.iter().enumerate() {
            let (visibility, camera) = self.visibility(slot);
            // One who was lost is found only once a view shows them.
            let was_lost = self.lost.all[slot];
            let is_lost = visibility.is_lost() || was_lost && visibility == Visibility::Entering;
            if is_lost != was_lost && track.is_present() {
                let kind = if is_lost { EventKind::Lost } else { EventKind::Found };
                let event = Event::new(kind, &camera.shot().selection.shot);
                self.messages.events.push(event.with_subject(track.subject.id));
            }
            self.lost.all[slot] = is_lost;
            self.lost.any |= is_lost;
        }
    }

    /// Tells the next step's shots whom to drop. One who is gone lingers as they last were.
    fn mark_outsiders(&mut self) {
        let (subjects, triggers) = (&mut self.world.subjects, &self.config.setup.triggers);
        let (wrap, mut any) = (self.config.wrap(), false);
        for track in &mut subjects.tracks {
            let id = track.subject.id;
            if track.is_present() {
                // One whom a view is on its way to is not dropped before it gets there.
                let is_awaited = |trigger: &Trigger| {
                    self.cameras.iter().any(|camera| {
                        let goal = camera.view.posed(camera.shot().goal.pose);
                        let place = wrap.nearest(track.subject.position, goal.center);
                        trigger.rect().contains(goal.world_to_unit(place))
                    })
                };
                let was_dropped = track.is_dropped();
                track.is_outside = self.layout.camera_of(id).is_none()
                    && self
                        .triggers
                        .dropping(triggers, id)
                        .any(|it| was_dropped || !is_awaited(it));
            }
            any |= track.is_outside;
        }
        // Who is foremost, and so is spared, may change on any step.
        if core::mem::replace(&mut subjects.has_outsiders, any) || any {
            self.cameras.iter_mut().for_each(Camera::recast);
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
