//! The last step's input as the game gave it, so that a recording can give it again.

use super::Rig;
use crate::{Call, Subject};

impl Rig {
    /// The calls that the game made before the last step, in order. A director's own are left out,
    /// since it makes them again in a replay. The first step's include the screen's size.
    pub fn calls(&self) -> &[Call] {
        self.messages.step_calls()
    }

    /// The last step's subjects as they were given: a velocity that the rig measured is left out.
    #[doc(hidden)]
    pub fn given_subjects(&self) -> impl Iterator<Item = Subject> {
        self.world
            .subjects
            .tracks
            .iter()
            .filter(|track| track.is_present())
            .map(|track| track.as_given())
    }

    /// Makes a recorded call again.
    pub fn call(&mut self, call: &Call) {
        match call {
            Call::Signal(name, data) => self.signal_with(name, data.clone()),
            Call::Cut => self.cut(),
            Call::Resize(screen) => self.resize(*screen),
            Call::ShiftOrigin(by) => self.shift_origin(*by),
            Call::TimeScale(scale) => self.set_time_scale(*scale),
            Call::MotionScale(scale) => self.set_motion_scale(*scale),
            Call::Shake(trauma) => self.shake(*trauma),
            Call::Skip => _ = self.skip(None),
        }
    }
}
