//! Everyone whom a scenario moves, and the game's clock that they move by.

use std::collections::BTreeMap;

use rig_core::{Call, Name, Vec2, glam::DVec2};
use rig_lua::host::{self, Given, Script};

use super::{actor::Actor, flock::RunningFlock, plan::Plan};
use crate::{Result, fps::INSTANT, harness::Harness, lua::values};

pub(super) struct Actors {
    actors: BTreeMap<Name, Actor>,
    flock: Option<RunningFlock>,
    /// The last frame's time, and the game's clock then.
    last: (f64, f64),
    time_scale: f64,
    is_paused: bool,
}

impl Actors {
    pub(super) fn new(plan: &Plan, start: f64, seed: u64) -> Result<Self> {
        let named = |actor: &Actor| {
            let name = actor.subject.name.clone();
            (name.unwrap_or_else(|| actor.subject.id.to_string().into()), actor.clone())
        };
        Ok(Self {
            actors: plan.actors.iter().map(named).collect(),
            flock: plan.flock.as_ref().map(|shoal| shoal.release(seed)).transpose()?,
            last: (start, 0.0),
            time_scale: 1.0,
            is_paused: false,
        })
    }

    /// The game's clock at a moment of the coming frame.
    fn clock(&self, time: f64) -> f64 {
        self.last.1 + self.rate() * (time - self.last.0).max(0.0)
    }

    fn rate(&self) -> f64 {
        if self.is_paused { 0.0 } else { self.time_scale }
    }

    /// Does what the game does when it makes this call.
    pub(super) fn apply(&mut self, call: &Call) {
        match call {
            Call::TimeScale(scale) => self.time_scale = *scale,
            Call::Pause(paused) => self.is_paused = *paused,
            Call::ShiftOrigin(by) => {
                self.actors.values_mut().for_each(|actor| actor.shift(by.as_dvec2()));
                self.flock.iter_mut().for_each(|flock| flock.offset += *by);
            }
            _ => {}
        }
    }

    pub(super) fn spawn(&mut self, id: &Given, values: &Given, time: f64) -> mlua::Result<()> {
        let name = values::id(id)?;
        if self.actors.contains_key(&name) {
            return Err(id.error(format_args!("{name:?} is already there")).into());
        }
        self.actors.insert(name.clone(), Actor::new(name, values, self.clock(time))?);
        Ok(())
    }

    pub(super) fn set(&mut self, id: &Given, values: &Given, time: f64) -> mlua::Result<()> {
        let now = self.clock(time);
        Ok(self.find(id, now)?.set(values, now)?)
    }

    pub(super) fn teleport(&mut self, id: &Given, to: DVec2, time: f64) -> mlua::Result<()> {
        self.find(id, self.clock(time)).map(|actor| actor.teleport(to))
    }

    pub(super) fn remove(&mut self, id: &Given) -> Result<()> {
        let name = self.known(id)?;
        self.actors.remove(&name);
        Ok(())
    }

    fn known(&self, id: &Given) -> Result<Name> {
        let name = values::id(id)?;
        if self.actors.contains_key(&name) {
            return Ok(name);
        }
        Err(id.error(host::unknown("subject", &name, self.actors.keys().map(Name::as_str))))
    }

    /// An actor, moved to `now` so that a change starts from the same place at any frame rate.
    fn find(&mut self, id: &Given, now: f64) -> mlua::Result<&mut Actor> {
        let actor = self.actors.get_mut(&self.known(id)?).expect("it is known");
        actor.move_to(now).map(|()| actor)
    }

    /// Moves everyone on to the frame at `time`, and adds them to its step.
    pub(super) fn advance(
        &mut self,
        time: f64,
        script: &Script,
        harness: &mut Harness,
    ) -> Result<()> {
        self.last = (time, self.clock(time));
        for actor in self.actors.values_mut() {
            script.run(|_| actor.move_to(self.last.1))?;
            harness.put(&actor.subject);
            actor.subject.teleported = false;
        }
        if let Some(flock) = &mut self.flock {
            flock.swim_to(self.last.1, script)?.iter().for_each(|fish| harness.put(fish));
        }
        Ok(())
    }

    /// Whether anyone has yet to reach the end of a path, and is getting there.
    pub(super) fn is_under_way(&self) -> bool {
        let mut arrivals = self.actors.values().filter_map(Actor::arrives);
        self.rate() > 0.0 && arrivals.any(|due| due > self.last.1 + INSTANT)
    }

    /// The outlines of the flock's obstacles.
    pub(super) fn scenery(&self) -> Vec<Vec<Vec2>> {
        self.flock.iter().flat_map(RunningFlock::obstacles).collect()
    }
}
