//! The last step's input as the game gave it, so that a recording can give it again.

use alloc::format;

use super::{Mark, Rig};
use crate::{Call, Director, Error, Event, Setup, Subject};

impl Rig {
    /// The calls that the game made before the last step, in order. A director's own are left out,
    /// since it makes them again in a replay. The first step's include the screen's size.
    pub fn calls(&self) -> &[Call] {
        self.messages.step_calls()
    }

    /// The last step's subjects as they were given. A velocity that the rig measured is left out,
    /// and one whose input was refused has a position of NaN.
    pub fn given_subjects(&self) -> impl Iterator<Item = Subject> {
        let present = self.world.subjects.tracks.iter().filter(|track| track.is_present());
        present.map(|track| track.as_recorded())
    }

    /// Its marks before and after the last step. One step followed another if its first mark is
    /// the other's second, which is how a recorder knows of a rollback or a new rig.
    pub fn marks(&self) -> [Mark; 2] {
        self.lineage.marks
    }

    /// Notes `call` in place of whatever calls `work` makes, for a director that acts between steps.
    pub fn as_one_call<T>(&mut self, call: Call, work: impl FnOnce(&mut Self) -> T) -> T {
        self.messages.note(|| call);
        let was_muted = core::mem::replace(&mut self.messages.is_muted, true);
        let result = work(self);
        self.messages.is_muted = was_muted;
        result
    }

    /// Makes a recorded call again. One that this rig refuses raises a
    /// [`BadInput`](crate::EventKind::BadInput) event.
    ///
    /// A [`Load`](Call::Load) or a [`Resume`](Call::Resume) waits for the start of the next step,
    /// and so do the calls after it.
    pub fn call(&mut self, call: &Call) {
        let waits = matches!(call, Call::Load(_) | Call::Resume(_));
        if waits || !self.messages.deferred.is_empty() {
            self.messages.deferred.push(call.clone());
        } else {
            self.repeat(call, &mut ());
        }
    }

    /// Returns whether one of the calls stood for this step.
    #[cold]
    pub(super) fn make_deferred_calls(&mut self, director: &mut (impl Director + ?Sized)) -> bool {
        let calls = core::mem::take(&mut self.messages.deferred);
        calls.iter().for_each(|call| self.repeat(call, director));
        calls.iter().any(|call| matches!(call, Call::Resume(_)))
    }

    fn repeat(&mut self, call: &Call, director: &mut (impl Director + ?Sized)) {
        if !matches!(call, Call::Resume(_)) && self.messages.take_if_made() {
            return;
        }
        if let Err(error) = self.apply(call, director) {
            self.messages.events.push(Event::bad_input(format!("a recorded call's {error}")));
        }
    }

    pub(super) fn apply(
        &mut self,
        call: &Call,
        director: &mut (impl Director + ?Sized),
    ) -> Result<(), Error> {
        match call {
            Call::Signal(name, data) => self.signal_with(name, data.clone()),
            Call::Emit(event) => self.emit(event.clone()),
            Call::Cut => self.cut(),
            Call::Resize(screen) => self.resize(*screen),
            Call::ShiftOrigin(by) => self.shift_origin(*by),
            Call::TimeScale(scale) => self.set_time_scale(*scale),
            Call::Pause(paused) => self.pause(*paused),
            Call::MotionScale(scale) => self.set_motion_scale(*scale),
            Call::Comfort(comfort) => self.set_comfort(*comfort),
            Call::Shake(trauma) => self.shake(*trauma),
            Call::ShakeNamed(name, trauma) => self.shake_named(name, *trauma),
            Call::Impulse(impulse) => self.impulse(*impulse),

            Call::UseShot(shot, blend) => self.use_shot(shot, *blend)?,
            Call::Set(settings, blend) => self.set(settings, *blend)?,
            Call::Release(settings, blend) => self.release(settings, *blend)?,
            Call::ReleaseAll(blend) => self.release_all(*blend)?,
            Call::AddPoint(name, point) => self.add_point(name, *point)?,
            Call::RemovePoint(name) => _ = self.remove_point(name),
            Call::SetBounds(bounds) => self.set_bounds(bounds.clone())?,
            Call::SetSplit(split) => self.set_split(split.clone()),
            Call::Reload(setup, blend) => self.reload(Setup::clone(setup), *blend)?,
            Call::StartLevel(setup) => self.start_level(Setup::clone(setup))?,

            Call::AddZone(zone) => self.add_zone((**zone).clone())?,
            Call::RemoveZone(name) => _ = self.remove_zone(name),
            Call::EnableZone(name, enabled) => self.enable_zone(name, *enabled)?,
            Call::HostZone(host, zone, position) => self.host_zone(*host, zone, *position)?,
            Call::MoveZone(host, position) => self.move_zone(*host, *position)?,
            Call::DropZone(host) => self.drop_zone(*host),
            Call::Lock => self.lock(),
            Call::LockShot(shot, blend) => self.lock_shot(shot, *blend)?,
            Call::LockZone(zone, blend) => self.lock_zone(zone, *blend)?,
            Call::Unlock(blend) => self.unlock(*blend)?,

            Call::Play(sequence) => _ = self.play(sequence.clone())?,
            Call::Stop(blend) => self.stop(*blend)?,
            Call::Skip => self.skip(None)?,
            Call::SkipOver(blend) => self.skip(*blend)?,

            Call::Load(load) => director.load(self, load),
            Call::Resume(snapshot) => {
                *self = Self::clone(&snapshot.0);
                self.messages.expect_again();
            }
        }
        Ok(())
    }
}
