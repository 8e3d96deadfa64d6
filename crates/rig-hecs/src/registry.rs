//! Gives each subject an id of its own.
//!
//! A step writes the id into the `Subject`, so the component alone cannot say whether the game chose
//! that id or copied it. The registry remembers who had which. It is a component of one camera's
//! entity, so `World::clear` makes it forget just when entities start to repeat.

use std::{collections::HashMap, mem};

use hecs::{Entity, World};
use rig_core::{Event, EventKind, Id, Rig, Subject};

/// Flipped in an entity's id when a camera still knows an earlier entity of the same value.
const REPEAT: u64 = 1 << 62;

#[derive(Default)]
pub(crate) struct Registry {
    /// By [`Entity::id`], the last subject in each slot.
    slots: Vec<Option<Record>>,
    /// Who last had each id that the game chose.
    holders: HashMap<Id, Entity>,
    /// Those whose ids this step has still to settle.
    unsettled: Vec<Entity>,
}

#[derive(Clone, Copy)]
struct Record {
    entity: Entity,
    id: Id,
    /// The earliest subject in this slot.
    first: Entity,
}

pub(crate) struct Choice {
    pub id: Id,
    /// The id that it asked for, if another entity has that.
    refused: Option<Id>,
}

/// hecs promises only that the bits lead back to the entity.
pub(crate) fn id_from(entity: Entity) -> Id {
    Id::new(entity.to_bits().get())
}

/// The entities whose own id this could be.
pub(crate) fn entities_behind(id: Id) -> impl Iterator<Item = Entity> {
    [id.number(), id.number() ^ REPEAT].into_iter().filter_map(Entity::from_bits)
}

fn is_own(id: Id, entity: Entity) -> bool {
    entities_behind(id).any(|behind| behind == entity)
}

impl Registry {
    pub(crate) fn take_from(world: &mut World) -> Self {
        world.query_mut::<&mut Self>().into_iter().next().map(mem::take).unwrap_or_default()
    }

    pub(crate) fn put_back(self, world: &mut World) {
        if let Some(place) = world.query_mut::<&mut Self>().into_iter().next() {
            *place = self;
        } else if let Some(camera) = world.query_mut::<Entity>().with::<&Rig>().into_iter().next() {
            _ = world.insert_one(camera, self);
        }
    }

    /// Notes a subject for [`Self::settle`], unless its id is as the last step left it.
    #[inline]
    pub(crate) fn see(&mut self, entity: Entity, subject: &Subject, given: Option<&Id>) {
        let id = subject.id;
        let is_as_it_was = self.record(entity).is_some_and(|record| record.id == id);
        if !is_as_it_was || given.is_some_and(|given| *given != id) {
            self.unsettled.push(entity);
        }
    }

    /// Writes the id of each subject that is new or has changed.
    pub(crate) fn settle(&mut self, world: &World) {
        let mut unsettled = mem::take(&mut self.unsettled);
        // The first to ask for an id gets it, which must not depend on the order of archetypes.
        unsettled.sort_unstable_by_key(|&entity| (!world.satisfies::<&Id>(entity), entity));
        for entity in unsettled.drain(..) {
            let is_seen = |id| world.query::<&Rig>().iter().any(|rig| rig.subject(id).is_some());
            let Some(Choice { id, refused }) = self.choose(world, entity, is_seen) else {
                continue;
            };
            if let Ok(mut subject) = world.get::<&mut Subject>(entity) {
                subject.id = id;
            }
            if self.record(entity).is_none_or(|record| record.id != id) {
                self.remember(entity, id);
                refused.into_iter().for_each(|taken| report(world, taken, id));
            }
        }
        self.unsettled = unsettled;
    }

    /// The id for `entity`, if it is a subject. `is_seen` says whether a camera has someone by an id.
    pub(crate) fn choose(
        &self,
        world: &World,
        entity: Entity,
        is_seen: impl Fn(Id) -> bool,
    ) -> Option<Choice> {
        let (asked, is_component) = asked_by(world, entity)?;
        let had = self.record(entity).map(|record| record.id);
        let is_taken = |id| {
            let has_it = |other| asked_by(world, other).is_some_and(|(asked, _)| asked == id);
            self.holder(id).is_some_and(|holder| holder != entity && has_it(holder))
        };
        let is_chosen = asked != Id::default() && !self.came_from_an_entity(world, asked);
        // One that comes with its own id has been restored, by a rollback or from a saved game.
        let is_settled = is_component || had == Some(asked) || is_own(asked, entity);
        if is_settled || (is_chosen && !is_taken(asked)) {
            return Some(Choice { id: asked, refused: None });
        }
        let id = had.filter(|&id| is_own(id, entity)).unwrap_or_else(|| match id_from(entity) {
            own if is_seen(own) || is_taken(own) => Id::new(own.number() ^ REPEAT),
            own => own,
        });
        Some(Choice { id, refused: is_chosen.then_some(asked) })
    }

    pub(crate) fn holder(&self, id: Id) -> Option<Entity> {
        self.holders.get(&id).copied()
    }

    fn came_from_an_entity(&self, world: &World, id: Id) -> bool {
        entities_behind(id).any(|entity| {
            world.satisfies::<&Subject>(entity)
                || self.slot(entity).is_some_and(|it| (it.first..=it.entity).contains(&entity))
        })
    }

    #[inline]
    fn slot(&self, entity: Entity) -> Option<&Record> {
        self.slots.get(entity.id() as usize)?.as_ref()
    }

    #[inline]
    fn record(&self, entity: Entity) -> Option<&Record> {
        self.slot(entity).filter(|record| record.entity == entity)
    }

    fn remember(&mut self, entity: Entity, id: Id) {
        let slot = entity.id() as usize;
        self.slots.resize(self.slots.len().max(slot + 1), None);
        let old = self.slots[slot];
        if let Some(old) = old.filter(|old| self.holder(old.id) == Some(old.entity)) {
            self.holders.remove(&old.id);
        }
        let first = old.map_or(entity, |old| old.first.min(entity));
        self.slots[slot] = Some(Record { entity, id, first });
        if !is_own(id, entity) {
            self.holders.insert(id, entity);
        }
    }
}

/// The id in a subject's components, and whether that is an `Id` component.
fn asked_by(world: &World, entity: Entity) -> Option<(Id, bool)> {
    let mut query = world.query_one::<(&Subject, Option<&Id>)>(entity);
    let (subject, given) = query.get().ok()?;
    Some((*given.unwrap_or(&subject.id), given.is_some()))
}

#[cold]
fn report(world: &World, taken: Id, instead: Id) {
    let cause = format!("a subject with another entity's id, {taken}; it now has its own");
    for rig in world.query::<&mut Rig>().iter() {
        rig.emit(Event::new(EventKind::BadInput, cause.clone()).with_subject(instead));
    }
}
