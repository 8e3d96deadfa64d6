//! The components that cameras see.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use rig_core::{Id, Name, Subject, Zone};

/// Makes an entity a subject of every [`RigCamera`](crate::RigCamera). It derefs to a [`Subject`].
///
/// Cameras see it where its transform and its parents' put it, whatever its own `position` says.
/// Its `size` is in world units, and is not scaled. Set `teleported` when it jumps: the plugin
/// clears that, and each camera sees it once.
///
/// ```
/// use bevy::math::Vec2;
/// use rig_bevy::{RigSubject, rig_core::Subject};
///
/// let player = RigSubject::tagged("player").with_size(Vec2::new(32.0, 48.0));
/// let boss = RigSubject(Subject::named("boss", [0.0, 0.0]).with_weight(3.0));
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct RigSubject(pub Subject);

impl RigSubject {
    /// A point with these tags, separated by spaces.
    pub fn tagged(tags: impl Into<Name>) -> Self {
        Self(Subject::default().with_tags(tags))
    }

    /// Sets its whole width and height, all of which is kept on screen.
    #[must_use]
    pub fn with_size(self, size: Vec2) -> Self {
        Self(self.0.with_size(size.to_array()))
    }

    /// The id by which cameras know it on `entity`: its own, or if that is 0, one made from the entity.
    ///
    /// Panes go in order of id, so give players their numbers. So must a game whose entities differ
    /// after a rollback or a load.
    pub fn id_on(&self, entity: Entity) -> Id {
        if self.id == Id::default() { id_from(entity) } else { self.id }
    }
}

impl Deref for RigSubject {
    type Target = Subject;

    fn deref(&self) -> &Subject {
        &self.0
    }
}

impl DerefMut for RigSubject {
    fn deref_mut(&mut self) -> &mut Subject {
        &mut self.0
    }
}

/// Makes an entity a zone of every camera. The area is measured from the entity, and moves with it.
///
/// If the entity is a [`RigSubject`] too, it carries the zone: it never enters it, and the zone's
/// shot frames it.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct RigZone(pub Zone);

/// Above any 32-bit number that a game may choose. Unlike `Entity::to_bits`, it rises with the index.
pub(crate) fn id_from(entity: Entity) -> Id {
    let generation = u64::from(entity.generation().to_bits().wrapping_add(1));
    Id::new(generation << 32 | u64::from(entity.index_u32()))
}
