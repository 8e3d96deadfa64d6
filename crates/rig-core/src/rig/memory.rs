//! What a rig carries for its director, so that a clone or a save has the director's state too.

use alloc::{sync::Arc, vec::Vec};
use core::{any::Any, fmt::Debug, panic::RefUnwindSafe};

use super::{Lineage, Rig};
use crate::{Data, Event, Name};

/// A director's state, as plain values. See [`Rig::set_memory`].
pub trait Memory: Any + Debug + RefUnwindSafe + Send + Sync {
    /// What a saved rig holds of it. The loaded rig's memory is that `Vec<u8>`.
    fn to_bytes(&self) -> Vec<u8>;
}

impl Memory for Vec<u8> {
    fn to_bytes(&self) -> Vec<u8> {
        self.clone()
    }
}

/// The script that a rig was set up by, such as a Lua policy.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Source {
    /// Its path. A saved rig leaves this out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub file: Name,
    /// The values that the game gave it.
    pub values: Data,
    /// A hash of all that it read, and of those values.
    pub digest: u64,
    /// Whether it has code, and so must be lent to each step.
    pub has_functions: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Directed {
    pub source: Option<Arc<Source>>,
    #[cfg_attr(feature = "serde", serde(with = "as_bytes"))]
    pub memory: Option<Arc<dyn Memory>>,
    /// A step without a director would be a mistake that the game has not yet been told of.
    pub wants_director: bool,
}

impl Rig {
    /// Has the rig carry a director's state, which is then cloned and saved with it. A director
    /// that is lent a rig whose memory is not the one it last set has been rolled back.
    ///
    /// ```
    /// use std::{any::Any, sync::Arc};
    ///
    /// let mut rig = rig_core::Rig::default();
    /// rig.set_memory(Arc::new(vec![3_u8]));
    /// let earlier = rig.clone();
    /// rig.set_memory(Arc::new(vec![4_u8]));
    ///
    /// let memory: &dyn Any = earlier.memory().unwrap().as_ref();
    /// assert_eq!(memory.downcast_ref(), Some(&vec![3_u8]));
    /// ```
    pub fn set_memory(&mut self, memory: Arc<dyn Memory>) {
        self.directed.memory = Some(memory);
    }

    /// What [`Self::set_memory`] last gave it.
    #[inline]
    pub fn memory(&self) -> Option<&Arc<dyn Memory>> {
        self.directed.memory.as_ref()
    }

    /// Says which script steers it, and forgets the last one's [memory](Self::memory). A rig that
    /// has not been stepped then has [marks](Self::marks) of its own.
    pub fn set_source(&mut self, source: Arc<Source>) {
        let wants_director = source.has_functions;
        self.directed = Directed { source: Some(source), memory: None, wants_director };
        if self.world.clock.step == 0 {
            self.lineage = Lineage::starting_at(0);
        }
    }

    /// The script that steers it. One from an earlier release's save has a digest of 0.
    #[inline]
    pub fn source(&self) -> Option<&Arc<Source>> {
        self.directed.source.as_ref()
    }

    #[cold]
    pub(super) fn report_missing_director(&mut self) {
        self.directed.wants_director = false;
        self.messages.events.push(Event::bad_input(
            "a step without the rig's policy, whose functions then do not run; lend it, as step_with does",
        ));
    }
}

#[cfg(feature = "serde")]
mod as_bytes {
    use ciborium::Value;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Arc, Memory};

    type Held = Option<Arc<dyn Memory>>;

    pub(super) fn serialize<S: Serializer>(memory: &Held, to: S) -> Result<S::Ok, S::Error> {
        memory.as_ref().map(|memory| Value::Bytes(memory.to_bytes())).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Held, D::Error> {
        let bytes = Value::deserialize(from)?.into_bytes().ok();
        Ok(bytes.map(|bytes| Arc::new(bytes) as _))
    }
}
