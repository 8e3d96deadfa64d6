//! The live link between a running game and Rig's viewer. `docs/link.md` describes it.
//!
//! A game opens it with `Policy::link` in `rig-lua`, and needs nothing from here. This crate is both
//! ends of it: the game's [`Server`], and the [`Client`] of a tool that finds it among the [`games`].
//!
//! ```
//! use rig_core::{Rig, Subject};
//! use rig_link::{Client, LinkOptions, Server};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let mut server = Server::open(&LinkOptions::new().name("pong").listed_in(folder))?;
//! let mut rig = Rig::default();
//! rig.step(0.25, [Subject::named("ball", [0.0, 0.0])]);
//! server.exchange(&mut rig);
//!
//! // In another process:
//! let mut client = Client::connect(&rig_link::games(folder)[0])?;
//! assert_eq!(client.poll()?.excerpts[0].resumed()?.times(), [0.25]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The game only records. A client asks for what it has not had, and other threads answer, so one that
//! is slow or gone holds nothing up.

// Each module uses only those above it.
mod listing;
mod wire;

mod client;
mod server;

pub use client::Client;
pub use listing::{Game, folder, games};
pub use server::{LinkOptions, Server};
pub use wire::{PolicyFile, Request, Sliders, Status, Update};

/// The seconds of play that a game keeps.
pub const SECONDS_KEPT: f64 = 60.0;
