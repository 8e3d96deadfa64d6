//! Loading a policy on another thread, and handing it over.

use std::{io, thread};

use rig_core::YAxis;

use super::Policy;

/// As much as a main thread has, so that what loads there loads here.
const STACK: usize = 8 << 20;

/// A whole policy on its way to another thread.
pub(super) struct Parcel(pub Policy);

// SAFETY: a policy is not `Send` only because mlua counts references to a Lua state without atomics.
// Every reference to a policy's state is inside that policy (with any
// earlier levels' that it keeps), and mlua keeps none in the thread, so
// moving all of it leaves nothing shared.
#[expect(unsafe_code, reason = "mlua's `send` feature would be forced on the game's own Lua too")]
unsafe impl Send for Parcel {}

pub(super) fn spawn_loader(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("rig-reload".into()).stack_size(STACK).spawn(work).map(drop)
}

impl Policy {
    /// Whether its y points up, as the next version's then most likely does.
    pub(super) fn is_up(&self) -> bool {
        self.config.rig.view().y_axis == YAxis::Up
    }
}
