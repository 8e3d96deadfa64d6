//! What hooks ask for, and what that does to the rig and to the script's own state.

use mlua::{Function, Value};
use rig_core::{
    Area, Blend, Clock, Event, Impulse, Move, Name, Point, Rig, Sequence, Setting, Shot, Split,
    Zone,
};

use super::{
    live::Live,
    sequence::{Playing, Step, Wait},
};
use crate::{
    hooks::{ShotHooks, ZoneHooks},
    read,
};

type Outcome = Result<(), rig_core::Error>;

/// Something that a hook asked for. It was checked then, and waits for the hook to return.
pub(super) enum Command {
    Use(Name, Option<Blend>),
    Set(Box<Shot>, ShotHooks, Blend),
    /// Keys of a shot.
    Release(Vec<&'static str>, Blend),
    AddPoint(Name, Point),
    RemovePoint(Name),
    SetBounds(Area),
    SetSplit(Option<Split>),
    Cut,
    Emit(Event),

    AddZone(Box<(Name, Zone, ZoneHooks)>),
    RemoveZone(Name),
    EnableZone(Name, bool),
    Lock,
    LockShot(Name, Option<Blend>),
    LockZone(Name, Option<Blend>),
    Unlock(Option<Blend>),

    Shake(f32),
    ShakeNamed(Name, f32),
    Impulse(Impulse),
    SetMotionScale(f32),
    Play {
        name: Name,
        clock: Clock,
        data: Value,
    },
    Stop(Option<Blend>),
    Skip(Option<Blend>),
    Move(Step),
    /// The condition that the next move waits for.
    Until(Function),
}

impl Command {
    /// The call of `cam` that made it. Logs hold these.
    pub(super) fn call(&self) -> &'static str {
        match self {
            Self::Use(..) => "use",
            Self::Set(..) => "set",
            Self::Release(..) => "release",
            Self::AddPoint(..) => "add_point",
            Self::RemovePoint(_) => "remove_point",
            Self::SetBounds(_) => "set_bounds",
            Self::SetSplit(_) => "set_split",
            Self::Cut => "cut",
            Self::Emit(_) => "emit",
            Self::AddZone(_) => "add_zone",
            Self::RemoveZone(_) => "remove_zone",
            Self::EnableZone(..) => "enable_zone",
            Self::Lock | Self::LockShot(..) | Self::LockZone(..) => "lock",
            Self::Unlock(_) => "unlock",
            Self::Shake(_) | Self::ShakeNamed(..) => "shake",
            Self::Impulse(_) => "impulse",
            Self::SetMotionScale(_) => "set_motion_scale",
            Self::Play { .. } => "play",
            Self::Stop(_) => "stop",
            Self::Skip(_) => "skip",
            Self::Move(_) => "move",
            Self::Until(_) => "wait_until",
        }
    }

    pub(super) fn emitted(&self) -> Option<&Name> {
        if let Self::Emit(event) = self { Some(&event.name) } else { None }
    }

    pub(super) fn wait(&self) -> Option<Wait> {
        if let Self::Move((_, wait)) = self { wait.clone() } else { None }
    }

    /// Its part that is made of functions, and so cannot live in the rig.
    pub(super) fn keep_functions(&self, live: &mut Live) {
        let overrides = &mut live.overrides.set;
        match self {
            Self::Set(_, hooks, _) => *overrides = hooks.or(Some(overrides)),
            Self::Release(keys, _) => {
                overrides.weight.take_if(|_| keys.contains(&"weight"));
                overrides.offset.take_if(|_| keys.contains(&"offset"));
            }
            Self::AddZone(added) => live.zones.add(&added.0, &added.2),
            Self::RemoveZone(name) => live.zones.remove(name),
            Self::Until(condition) => live.condition = Some(condition.clone()),
            _ => {}
        }
    }

    pub(super) fn apply(self, rig: &mut Rig, live: &mut Live) -> Outcome {
        // A sequence that has just stopped or replaced itself has no more moves to make.
        let in_sequence = live.speaker.is_some_and(|id| rig.is_playing(id));
        if in_sequence || !matches!(self, Self::Until(_)) {
            self.keep_functions(live);
        }
        match self {
            Self::Use(shot, blend) => rig.use_shot(&shot, blend)?,
            Self::Set(settings, _, blend) => rig.set(&settings, blend)?,
            Self::Release(keys, blend) => {
                let settings: Vec<Setting> = keys.into_iter().filter_map(read::setting).collect();
                rig.release(&settings, blend)?;
            }
            Self::AddPoint(name, point) => rig.add_point(name, point)?,
            Self::RemovePoint(name) => _ = rig.remove_point(&name),
            Self::SetBounds(bounds) => rig.set_bounds(bounds)?,
            Self::SetSplit(split) => rig.set_split(split),
            Self::Cut => rig.cut(),
            // A sequence is resumed in the step in which its wait ends, so this is on time there too.
            Self::Emit(event) => match live.already_emitted.iter().position(|it| *it == event.name)
            {
                Some(heard) => _ = live.already_emitted.remove(heard),
                None => rig.emit(event),
            },

            Self::AddZone(added) => rig.add_zone(added.1)?,
            Self::RemoveZone(name) => _ = rig.remove_zone(&name),
            Self::EnableZone(name, enabled) => rig.enable_zone(&name, enabled)?,
            Self::Lock => rig.lock(),
            Self::LockShot(shot, blend) => rig.lock_shot(&shot, blend)?,
            Self::LockZone(zone, blend) => rig.lock_zone(&zone, blend)?,
            Self::Unlock(blend) => rig.unlock(blend)?,

            Self::Shake(trauma) if in_sequence => start(rig, Move::shake(trauma))?,
            Self::Shake(trauma) => rig.shake(trauma),
            Self::ShakeNamed(name, trauma) if in_sequence => {
                start(rig, Move::shake_named(name, trauma))?
            }
            Self::ShakeNamed(name, trauma) => rig.shake_named(name, trauma),
            Self::Impulse(impulse) if in_sequence => start(rig, Move::impulse(impulse))?,
            Self::Impulse(impulse) => rig.impulse(impulse),
            Self::SetMotionScale(scale) => rig.set_motion_scale(scale),
            Self::Play { name, clock, data } => {
                let id = rig.play(Sequence::new(&name).clock(clock).open())?;
                live.set_sequence(Some(Playing::starting(id, name, rig)), data);
            }
            Self::Stop(blend) => rig.stop(blend)?,
            Self::Skip(blend) => rig.skip(blend)?,
            Self::Until(_) => {}
            Self::Move((next, wait)) => {
                if let Some(playing) = live.playing.as_mut().filter(|_| in_sequence) {
                    playing.wait = wait;
                    start(rig, next)?;
                }
            }
        }
        Ok(())
    }
}

/// Adds a move and has the rig take it up, so that a later command cannot drop it unmade.
fn start(rig: &mut Rig, next: Move) -> Outcome {
    rig.add_move(next).map(|()| _ = rig.awaits_move())
}
