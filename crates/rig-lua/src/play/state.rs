//! All of a policy's state in play, as the plain values that its rig carries.

use std::{any::Any, fmt, sync::Arc};

use rig_core::Memory;
use serde::{Deserialize, Serialize};

use super::{failures::Records, sequence::Playing, zones::Crossings};
use crate::{
    heap::{Changes, Image},
    sandbox::Random,
};

/// Saved rigs hold this as CBOR, so a field may only be added to it or to its parts, with a default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ScriptState {
    /// There is none if there was too much to copy.
    pub(super) image: Option<Arc<Image>>,
    pub(super) changes: Changes,
    pub(super) random: Random,
    pub(super) sequence: Option<Playing>,
    pub(super) zones_added: u64,
    pub(super) crossings: Crossings,
    pub(super) failures: Arc<Records>,
}

impl ScriptState {
    /// What a rig's memory holds, unless it is damaged or another director's.
    pub(crate) fn read(memory: &Arc<dyn Memory>) -> Option<Arc<Self>> {
        let memory: Arc<dyn Any + Send + Sync> = memory.clone();
        memory.downcast().map_or_else(
            |other| ciborium::from_reader(&other.downcast_ref::<Vec<u8>>()?[..]).ok(),
            Some,
        )
    }
}

impl Memory for ScriptState {
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(self, &mut bytes).expect("plain data can be written to memory");
        bytes
    }
}

impl fmt::Debug for ScriptState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptState").field("image", &self.image).finish_non_exhaustive()
    }
}
