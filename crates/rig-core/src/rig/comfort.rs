//! The player's comfort settings.

use super::Rig;
use crate::{Blend, Call, Comfort, Event};

impl Rig {
    /// Eases to the player's settings over half a second, even in a pause. They apply under any
    /// setup or policy, and last through a [reload](Self::reload) and a [new level](Self::start_level).
    /// The [motion scale](Self::set_motion_scale) multiplies their shake, turning and sway.
    ///
    /// Calling it on every frame is fine. A value that is out of range raises a
    /// [`BadInput`](crate::EventKind::BadInput) event, and nothing changes.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        if let Err(error) = comfort.check() {
            return self.emit(Event::bad_input(alloc::format!("a comfort setting's {error}")));
        }
        if comfort == self.comfort() {
            return;
        }
        self.messages.note(|| Call::Comfort(comfort));
        let blend = if self.announced.is_some() { Blend::default() } else { Blend::AT_ONCE };
        self.config.comfort.set(comfort, self.world.clock.now, blend);
        self.wake();
        self.retune(blend);
    }

    /// The player's settings, as they were last given.
    pub fn comfort(&self) -> Comfort {
        self.config.comfort.chosen
    }
}
