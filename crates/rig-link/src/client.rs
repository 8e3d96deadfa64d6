//! A tool's end of the link.

use std::{
    io,
    net::{Ipv4Addr, TcpStream},
};

use rig_core::{Data, Name};

use crate::{
    Game, Request, Sliders, Update,
    wire::{self, Hello, TO_GAME, VERSION},
};

/// A connection to one game. Its calls wait for the game's process, so keep it off a window's thread.
#[derive(Debug)]
pub struct Client(TcpStream);

impl Client {
    /// # Errors
    /// The game has gone, has too many clients, or was built with another version of the link.
    pub fn connect(game: &Game) -> io::Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, game.port))?;
        stream.set_nodelay(true)?;
        wire::write(&stream, &Hello { version: VERSION, token: game.token }, TO_GAME)?;
        match wire::read(&stream, TO_GAME)? {
            VERSION => Ok(Self(stream)),
            other => Err(io::Error::other(format!(
                "the game has version {other} of the link, and this has {VERSION}; \
                 build both from one release of Rig"
            ))),
        }
    }

    /// The next of what it has not yet had, starting from the oldest that the game has kept.
    pub fn poll(&mut self) -> io::Result<Update> {
        self.send(&Request::Poll)?;
        Update::read(&self.0)
    }

    /// Has the game's policy take these values, until others are sent or this client is dropped.
    pub fn tune(&mut self, sliders: Sliders) -> io::Result<()> {
        self.send(&Request::Tune(sliders))
    }

    /// Sends the game's rig a signal.
    pub fn signal(&mut self, name: impl Into<Name>, data: Data) -> io::Result<()> {
        self.send(&Request::Signal(name.into(), data))
    }

    fn send(&self, request: &Request) -> io::Result<()> {
        wire::write(&self.0, request, TO_GAME)
    }
}
