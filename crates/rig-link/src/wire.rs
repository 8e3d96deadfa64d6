//! What passes over the link. Each message is its length in four bytes, and then postcard.
//!
//! A client sends a [`Hello`], and the game answers with its version. After that the game speaks only
//! to answer a [`Request::Poll`].

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind, Read, Write},
    path::PathBuf,
};

use rig_core::{Data, Name};
use rig_formats::Excerpt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::listing::Token;

/// Raise it with any change to a message, an [`Excerpt`]'s included. A [`Hello`] and its answer never
/// change.
pub(crate) const VERSION: u32 = 1;

/// The most bytes in a message to a game, and in one from it.
pub(crate) const TO_GAME: usize = 64 << 10;
pub(crate) const FROM_GAME: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub version: u32,
    pub token: Token,
}

/// Values for a policy's tunables, by name. They are never text, which could name a file.
pub type Sliders = BTreeMap<String, f64>;

/// All that a client can ask of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// For an [`Update`].
    Poll,
    /// That these values hold until it sends others or leaves.
    Tune(Sliders),
    /// That the rig be sent a signal.
    Signal(Name, Data),
}

/// What has happened in a game since a client last asked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// As of now.
    pub status: Status,
    /// The next of its recording, which leaves out tunables. More may be waiting.
    pub excerpts: Vec<Excerpt>,
}

/// How a game's policy stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// Where it came from.
    pub policy: PolicyFile,
    /// The report of the error that it has, if any.
    pub error: Option<String>,
}

/// How a game loaded its policy, so that a client can too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolicyFile {
    /// From the root of the disk.
    pub path: PathBuf,
    /// What the game itself gave its tunables.
    pub values: Data,
    /// The most bytes that its Lua state may hold.
    pub memory_limit: usize,
    /// The most Lua instructions in one call.
    pub instruction_limit: u64,
}

impl Request {
    /// Reads one, as a game does.
    pub fn read(from: impl Read) -> io::Result<Self> {
        read(from, TO_GAME)
    }
}

impl Update {
    /// Reads one, as a client does.
    pub fn read(from: impl Read) -> io::Result<Self> {
        read(from, FROM_GAME)
    }
}

pub(crate) fn read<T: DeserializeOwned>(mut from: impl Read, limit: usize) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = within(u32::from_le_bytes(length) as usize, limit)?;
    // Memory is taken as the bytes come, and not on the word of the length.
    let mut bytes = Vec::new();
    if from.take(length.into()).read_to_end(&mut bytes)? < length as usize {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    postcard::from_bytes(&bytes).map_err(|_| invalid("a message is damaged".into()))
}

pub(crate) fn write(mut to: impl Write, message: &impl Serialize, limit: usize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4])
        .map_err(|cause| invalid(format!("a message cannot be written: {cause}")))?;
    let length = within(bytes.len() - 4, limit)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

fn within(length: usize, limit: usize) -> io::Result<u32> {
    let too_long = || invalid(format!("a message has {length} bytes, and the limit is {limit}"));
    (length <= limit).then_some(length as u32).ok_or_else(too_long)
}

fn invalid(problem: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, problem)
}
