//! From entities to ids, and back.

use hecs::{Entity, World};
use rig_core::{Id, Subject};

use crate::registry::{Registry, entities_behind};

/// The id by which cameras know `entity`, if it is a subject.
///
/// Before its first step, this is the id that it will have unless that step finds the id taken.
pub fn id_of(world: &World, entity: Entity) -> Option<Id> {
    with_registry(world, |registry| id_in(registry, world, entity))
}

/// The entity that an [`Event`](rig_core::Event) concerns, unless it is no longer a subject.
///
/// One that has been stepped is found at once. Any other takes a search of the subjects.
pub fn entity_of(world: &World, id: Id) -> Option<Entity> {
    with_registry(world, |registry| {
        let has_it = |entity: &Entity| id_in(registry, world, *entity) == Some(id);
        let mut likely = registry.holder(id).into_iter().chain(entities_behind(id));
        likely
            .find(has_it)
            .or_else(|| world.query::<Entity>().with::<&Subject>().iter().find(has_it))
    })
}

fn id_in(registry: &Registry, world: &World, entity: Entity) -> Option<Id> {
    // The cameras are not asked, because the caller may be borrowing one.
    registry.choose(world, entity, |_| false).map(|choice| choice.id)
}

fn with_registry<T>(world: &World, work: impl FnOnce(&Registry) -> T) -> T {
    let mut found = world.query::<&Registry>();
    work(found.iter().next().unwrap_or(&Registry::default()))
}
