//! A game's end of the link. This file runs on the game's thread, the `listener` on others, and they
//! meet in the `shared` state.

mod listener;
mod options;
mod shared;

use std::{
    env, io,
    sync::{
        Arc, Mutex,
        mpsc::{self, Sender},
    },
};

use rig_core::Rig;
use tempfile::NamedTempFile;

pub use options::LinkOptions;

use crate::{Game, Sliders, Status, listing};
use listener::Listener;
use shared::{Shared, Step};

/// Keeps the last minute of a rig's play, and serves it to this user's clients on this machine.
#[derive(Debug)]
pub struct Server {
    shared: Arc<Mutex<Shared>>,
    status: Arc<Status>,
    sliders: Sliders,
    /// For steps that end while another thread has the shared state.
    unrecorded: Sender<Step>,
    // The file goes before the port is given up.
    _listing: NamedTempFile,
    _listener: Listener,
}

impl Server {
    /// # Errors
    /// No port can be opened, or the game cannot be listed.
    pub fn open(options: &LinkOptions) -> io::Result<Self> {
        let folder = options.listed_in.clone().map_or_else(listing::folder, Ok)?;
        let program = || Some(env::current_exe().ok()?.file_stem()?.to_string_lossy().into_owned());
        let name = options.name.clone().or_else(program).unwrap_or_else(|| "game".into());

        let (unrecorded, steps) = mpsc::channel();
        let shared = Arc::new(Mutex::new(Shared::new(steps)));
        let (listener, game) = Listener::start(|port| Game::new(name, port), shared.clone())?;
        // Otherwise the files of games that died would pile up until a viewer looked.
        listing::games(&folder);
        let listing = game.list_in(&folder).map_err(|cause| {
            io::Error::new(cause.kind(), format!("{} cannot be written: {cause}", folder.display()))
        })?;
        Ok(Self {
            shared,
            status: Arc::default(),
            sliders: Sliders::new(),
            unrecorded,
            _listing: listing,
            _listener: listener,
        })
    }

    /// Says how the policy stands, from the next [`exchange`](Self::exchange) on.
    pub fn set_status(&mut self, status: Status) {
        self.status = status.into();
    }

    /// Records the rig's last step, and sends it any signals that have come. Call it after each step.
    /// It never waits for another thread.
    pub fn exchange(&mut self, rig: &mut Rig) {
        let mut shared = match self.shared.try_lock() {
            Ok(shared) => shared,
            Err(_) if self.shared.is_poisoned() => return,
            Err(_) => {
                _ = self.unrecorded.send((rig.clone(), self.status.clone()));
                return;
            }
        };
        shared.catch_up();
        shared.record(rig, &self.status);
        if let Some(sliders) = shared.take_moved_sliders() {
            self.sliders = sliders;
        }
        for (name, data) in shared.take_signals() {
            rig.signal_with(name, data);
        }
    }

    /// The values that its clients want, as of the last [`exchange`](Self::exchange). Where two
    /// differ, the one that came later wins.
    pub fn sliders(&self) -> &Sliders {
        &self.sliders
    }
}

#[test]
fn a_step_that_ends_while_a_client_is_being_served_is_recorded_in_its_turn_even_if_it_is_the_last()
{
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::open(&LinkOptions::new().listed_in(folder.path())).unwrap();
    let (shared, mut rig) = (server.shared.clone(), Rig::default());
    for is_held in [false, true, false, true] {
        let _held = is_held.then(|| shared.lock().unwrap());
        rig.step(0.125, [rig_core::Subject::new(1, [0.0, 0.0])]);
        server.exchange(&mut rig);
    }
    let update = shared.lock().unwrap().update(&mut Default::default());
    assert_eq!(update.excerpts[0].resumed().unwrap().times(), [0.125, 0.25, 0.375, 0.5]);
}
