//! Screen triggers: who is outside each, and the events when that changes.

use alloc::{collections::BTreeSet, vec::Vec};

use crate::{Event, EventKind, Id, Subject, Trigger, View, world::Tracker};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Triggers {
    /// For each of the setup's triggers.
    outside: Vec<BTreeSet<Id>>,
}

impl Triggers {
    /// Goes over to a new list of triggers. Each that keeps its name keeps its state.
    pub(crate) fn reload(&mut self, old: &[Trigger], new: &[Trigger]) {
        let mut carried = |trigger: &Trigger| {
            let at = old.iter().position(|other| other.name == trigger.name)?;
            self.outside.get_mut(at).map(core::mem::take)
        };
        self.outside = new.iter().map(|trigger| carried(trigger).unwrap_or_default()).collect();
    }

    /// Those of the `triggers` that drop, and that a subject is outside.
    pub(crate) fn dropping<'a>(
        &'a self,
        triggers: &'a [Trigger],
        subject: Id,
    ) -> impl Iterator<Item = &'a Trigger> {
        let all = triggers.iter().zip(&self.outside);
        all.filter(move |(it, outside)| it.drops && outside.contains(&subject)).map(|(it, _)| it)
    }

    /// A subject is inside a trigger if it is in any of its `views`. With none they rest, and only
    /// forget those who are gone.
    #[inline]
    pub(crate) fn test<Views: Iterator<Item = View>>(
        &mut self,
        triggers: &[Trigger],
        tracker: &Tracker,
        views: Option<impl Fn(&Subject) -> Views>,
        events: &mut Vec<Event>,
    ) {
        for (trigger, outside) in triggers.iter().zip(&mut self.outside) {
            for id in &tracker.gone {
                outside.remove(id);
            }
            let (rect, Some(views)) = (trigger.rect(), &views) else { continue };
            for subject in tracker.present() {
                let watched = trigger.watch.matches(subject);
                let kind = if watched
                    && !views(subject)
                        .any(|view| rect.contains(view.world_to_unit(subject.position)))
                {
                    outside.insert(subject.id).then_some(EventKind::TriggerExit)
                } else {
                    (outside.remove(&subject.id) && watched).then_some(EventKind::TriggerEnter)
                };
                events.extend(
                    kind.map(|kind| Event::new(kind, &trigger.name).with_subject(subject.id)),
                );
            }
        }
    }
}
