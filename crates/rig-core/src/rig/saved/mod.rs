//! Saving a rig with `serde`.
//!
//! A rig is written as a format version, its state and a checksum. The state is CBOR whatever the
//! game's own format is, since JSON has no infinity and a format with no field names cannot grow.
//!
//! The state has two parts. Every later release reads the durable one: a field that is added to it
//! takes `#[serde(default)]`, and any other change raises [`FORMAT`] and is migrated here. The exact
//! one is the solver's own working, and is read only by the version of the solver that wrote it.

mod durable;
mod format_1;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use ciborium::Value;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use durable::Durable;

use super::Rig;
use crate::{
    camera::{Camera, Continuity},
    layout::ScreenLayout,
    types::fnv1a,
    world::Tracker,
};

const FORMAT: u32 = 2;

/// Raise it with any change to the types in [`Exact`], or to what their values mean.
const SOLVER: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rig")]
struct Envelope {
    format: u32,
    state: String,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
struct State<Exact> {
    durable: Durable,
    solver: u32,
    exact: Exact,
}

#[derive(Serialize, Deserialize)]
struct Exact {
    subjects: Tracker,
    cameras: Vec<Camera>,
    layout: ScreenLayout,
    continuity: Continuity,
}

impl Envelope {
    fn open<T: de::DeserializeOwned>(&self) -> Result<T, String> {
        if self.checksum != fnv1a(&self.state) as u32 {
            return Err("this saved rig is damaged: its checksum does not match".into());
        }
        let bytes = STANDARD.decode(&self.state).map_err(|error| error.to_string())?;
        ciborium::from_reader(&bytes[..]).map_err(|error| error.to_string())
    }

    fn rig(&self) -> Result<Rig, String> {
        match self.format {
            1 => format_1::read(&self.open()?)?.resume(),
            FORMAT => {
                let State::<Value> { durable, solver, exact } = self.open()?;
                if solver != SOLVER {
                    return durable.resume();
                }
                let Exact { mut subjects, cameras, layout, continuity } =
                    exact.deserialized().map_err(|error| error.to_string())?;
                subjects.reindex();
                Ok(Rig { continuity, ..durable.assemble(subjects, cameras, layout) })
            }
            format => Err(format!(
                "this rig was saved in format {format}, and this release reads formats 1 to {FORMAT}"
            )),
        }
    }
}

impl Serialize for Rig {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let exact = Exact {
            subjects: self.world.subjects.clone(),
            cameras: self.cameras.clone(),
            layout: self.layout.clone(),
            continuity: self.continuity,
        };
        let mut bytes = Vec::new();
        let state = State { durable: Durable::of(self), solver: SOLVER, exact };
        ciborium::into_writer(&state, &mut bytes).map_err(ser::Error::custom)?;
        let state = STANDARD.encode(bytes);
        Envelope { format: FORMAT, checksum: fnv1a(&state) as u32, state }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rig {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Envelope::deserialize(from)?.rig().map_err(de::Error::custom)
    }
}
