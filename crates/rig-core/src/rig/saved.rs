//! Saving a rig with `serde`.
//!
//! A rig is written as a format version, its state and a checksum. The state is CBOR whatever the
//! game's own format is, since JSON has no infinity and a format with no field names cannot grow.
//! A field that is added takes `#[serde(default)]`. Any other change raises [`FORMAT`], and
//! migrates the older state here.

use alloc::{string::String, sync::Arc, vec::Vec};

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Rig, panes::Panes};
use crate::{
    Blend, Call, Event, Name, Setup, Shot, Signal, View,
    blend::Mixer,
    choose::Chooser,
    geometry::Pose,
    guard::{Guard, Join, Shaken},
    lane::Outlook,
    scene::Scene,
    sequence::Timeline,
    shake::Shaker,
    smooth::Eased,
    snap::Snapper,
    track::Tracker,
    triggers::Triggers,
    words::fnv1a,
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rig")]
struct Envelope {
    format: u32,
    /// In base 64.
    state: String,
    /// Of `state`. It is short enough to pass through a format whose numbers are all doubles.
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rig")]
struct State {
    setup: Arc<Setup>,
    overrides: Shot,
    scene: Scene,
    tracker: Tracker,
    chooser: Chooser,
    timeline: Timeline,
    sequence_has_camera: bool,
    overlay: [Eased; 2],
    mixer: Mixer,
    shaker: Shaker,
    guard: Guard,
    shaken: Shaken,
    snapper: Snapper,
    panes: Panes,
    triggers: Triggers,
    join: Join,
    started: bool,
    announced: Option<Name>,
    was_cut: bool,
    was_asked_to_cut: bool,
    revision: (u64, Blend),
    screen: Vec2,
    view: View,
    previous: Pose,
    signals: Vec<Signal>,
    signals_taken: usize,
    calls: Vec<Call>,
    calls_taken: usize,
    events: Vec<Event>,
    events_given: Option<usize>,
    #[serde(skip)]
    outlooks: [Outlook; 2],
}

#[derive(Serialize)]
struct Saving<'a>(#[serde(with = "State")] &'a Rig);

#[derive(Deserialize)]
struct Loaded(#[serde(with = "State")] Rig);

/// A rig can be saved in any format, and carries on identically once it is loaded.
impl Serialize for Rig {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&Saving(self), &mut bytes).map_err(ser::Error::custom)?;
        let state = STANDARD.encode(bytes);
        Envelope { format: FORMAT, checksum: fnv1a(&state) as u32, state }.serialize(to)
    }
}

/// It refuses a rig that is damaged, or that a later release saved in a newer format.
impl<'de> Deserialize<'de> for Rig {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Envelope { format, state, checksum } = Envelope::deserialize(from)?;
        if format != FORMAT {
            return Err(de::Error::custom(format_args!(
                "this rig was saved in format {format}, and this release reads format {FORMAT}"
            )));
        }
        if checksum != fnv1a(&state) as u32 {
            return Err(de::Error::custom(
                "this saved rig is damaged: its checksum does not match",
            ));
        }
        let bytes = STANDARD.decode(state).map_err(de::Error::custom)?;
        let Loaded(mut rig) = ciborium::from_reader(&bytes[..]).map_err(de::Error::custom)?;
        rig.tracker.reindex();
        rig.chooser.atlas.reindex();
        Ok(rig)
    }
}
