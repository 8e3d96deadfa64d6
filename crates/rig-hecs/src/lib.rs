//! Rig cameras and their subjects as entities of a [`hecs::World`].
//!
//! A camera is an entity with a [`Rig`]. A subject is an entity with a [`Subject`], and despawning
//! it is all it takes to leave. [`step`] reads the game's own [`Position`] component and advances
//! every camera.
//!
//! ```
//! use rig_hecs::{Position, Rig, Subject, hecs::World};
//!
//! struct Body { x: f32, y: f32 }
//!
//! impl Position for Body {
//!     fn position(&self) -> [f32; 2] {
//!         [self.x, self.y]
//!     }
//! }
//!
//! let mut world = World::new();
//! let camera = world.spawn((Rig::default(),));
//! world.spawn((Body { x: 0.0, y: 0.0 }, Subject::default().with_tags("player")));
//! world.spawn((Body { x: 20.0, y: 4.0 }, Subject::default().with_tags("player")));
//!
//! // Every frame, once the game has moved things:
//! rig_hecs::step::<Body>(&mut world, 1.0 / 60.0);
//! let view = world.get::<&Rig>(camera)?.view();
//! assert_eq!(view.center.to_array(), [10.0, 2.0]);
//! # Ok::<(), rig_hecs::hecs::ComponentError>(())
//! ```
//!
//! A [`Director`](rig_core::Director), such as a Lua policy, stays outside the world and is lent
//! to its camera by [`step_with`].
//!
//! # Zones
//! An entity with a [`Zone`] is a zone of every camera, for as long as it has the component. With
//! a [`Position`], the zone's area is measured from there and moves with it. If the entity is a
//! subject too, it carries the zone: it never enters it, and that zone's shot frames it.
//!
//! # Ids
//! A subject's id is the first of these that it has:
//!
//! 1. An [`Id`](rig_core::Id) component, for a game with ids of its own.
//! 2. The id of the name that it was given by [`Subject::named`], or any number but 0.
//! 3. One made from its entity. A new entity is a new subject, even after [`hecs::World::clear`].
//!
//! A clone of a [`Subject`] on another entity is another subject. If it asks for a name or a number
//! that is in use, it gets an id from its entity instead, and raises one `bad_input` event. To restore
//! a subject in a rollback, put its saved `Subject` back on the same entity.
//!
//! To keep track of this, [`step`] adds a private component to one camera's entity. It need not be
//! saved. To carry a camera past a `clear` or into another world, move only its [`Rig`].
//!
//! [`entity_of`] and [`id_of`] convert between the two.

mod identity;
mod position;
mod registry;
mod system;

pub use hecs;
pub use identity::{entity_of, id_of};
pub use position::Position;
pub use rig_core::{self, Rig, Subject, Zone};
pub use system::{step, step_with};
