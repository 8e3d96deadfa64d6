use glam::Vec2;

use super::Rig;
use crate::{
    Event, Load, Name, Subject,
    camera::{ActiveShot, Continuity, Role},
    geometry::HUGE,
    world::Track,
};

/// Code that steers a rig. A Lua policy is one, and a game can write its own.
///
/// A rig holds no callbacks. The game keeps the director and lends it to [`Rig::step_with`].
///
/// ```
/// use rig_core::{Cast, Director, Rig, Subject};
///
/// struct FavourTheCarrier;
///
/// impl Director for FavourTheCarrier {
///     fn weigh(&mut self, cast: &mut Cast) {
///         cast.weigh(|subject| if subject.has("carrier") { 3.0 } else { 1.0 });
///     }
/// }
///
/// let mut rig = Rig::new(rig_core::Shot::new().aim(rig_core::Aim::mean()))?;
/// let team = [Subject::new(1, [0.0, 0.0]), Subject::new(2, [8.0, 0.0]).with_tags("carrier")];
/// assert_eq!(rig.step_with(0.0, &team, &mut FavourTheCarrier).center.x, 6.0);
/// # Ok::<(), rig_core::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Director {
    /// Called before the solve. The rig has this step's time, subjects and signals, and the last
    /// step's view, or on the first step a guess at one. Commands take effect in this step.
    fn before(&mut self, rig: &mut Rig) {}

    /// Called once for each live shot, of which a blend has two, however many panes show it. A
    /// sequence's own moves have none.
    fn weigh(&mut self, cast: &mut Cast) {}

    /// Called after the solve. The rig has this step's view and events. Commands take effect in
    /// the next step, but an event emitted now is part of this one.
    fn after(&mut self, rig: &mut Rig) {}

    /// Called once the step is over, where the game itself would go on. The rig can be cloned or
    /// recorded, and a command counts as the game's own.
    fn stepped(&mut self, rig: &mut Rig) {}

    /// Called in a replay, before the step, where the game loaded this director's script.
    fn load(&mut self, rig: &mut Rig, load: &Load) {}
}

/// No director.
impl Director for () {}

/// The subjects of one live shot, for a [`Director`] to weigh. What it says lasts for one step.
#[derive(Debug)]
pub struct Cast<'a> {
    pub(super) rig: &'a mut Rig,
    pub(super) camera: usize,
    /// Which of that camera's live shots.
    pub(super) slot: usize,
}

impl Cast<'_> {
    /// The shot's name.
    pub fn shot(&self) -> &Name {
        &self.active().selection.shot
    }

    /// The zone that selected it, if one did.
    pub fn zone(&self) -> Option<&Name> {
        self.rig.zone_name(&self.active().selection)
    }

    /// The rig, as it is in [`Director::before`].
    pub fn rig(&self) -> &Rig {
        self.rig
    }

    /// The rig, for commands. They take effect by the next step.
    pub fn rig_mut(&mut self) -> &mut Rig {
        self.rig
    }

    /// Those whom the shot frames or keeps, in the order that [`Self::weigh`] visits them.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        let everyone = self.rig.world.subjects.tracks.iter().zip(&self.active().roles.all);
        everyone.filter(|(track, role)| is_cast(track, role)).map(|(track, _)| &track.subject)
    }

    /// Multiplies each subject's weight by a factor. 0 leaves it out of the shot.
    pub fn weigh(&mut self, mut factor: impl FnMut(&Subject) -> f32) {
        self.visit("a weight factor that is not from 0 to 1e12", |subject, role| {
            let scale = role.scale * factor(subject);
            (0.0..=HUGE).contains(&scale).then(|| role.scale = scale)
        });
    }

    /// Gives subjects a second framed point, measured from their position, such as where a player
    /// aims. It counts in a mean as much as its subject does, and is never kept.
    pub fn offset(&mut self, mut offset: impl FnMut(&Subject) -> Option<Vec2>) {
        self.visit("an offset that is NaN, infinite or past 1e12", |subject, role| {
            let offset = offset(subject);
            let usable = offset.is_none_or(|offset| offset.abs().cmple(Vec2::splat(HUGE)).all());
            usable.then(|| role.offset = offset)
        });
    }

    fn active(&self) -> &ActiveShot {
        let camera = &self.rig.cameras[self.camera];
        camera.blender.shot(self.slot).unwrap_or(camera.shot())
    }

    fn visit(
        &mut self,
        fault: &'static str,
        mut apply: impl FnMut(&Subject, &mut Role) -> Option<()>,
    ) {
        let Rig { cameras, world, messages, .. } = &mut *self.rig;
        let Some(shot) = cameras[self.camera].blender.shots().nth(self.slot) else { return };
        shot.open_roles(&world.subjects, Continuity::Continues);
        shot.roles.is_weighed = true;
        for (track, role) in world.subjects.tracks.iter().zip(&mut shot.roles.all) {
            if is_cast(track, role) && apply(&track.subject, role).is_none() {
                messages.events.push(Event::bad_input(fault).with_subject(track.subject.id));
            }
        }
    }
}

fn is_cast(track: &Track, role: &Role) -> bool {
    track.is_present() && (role.selected || role.keepable)
}
