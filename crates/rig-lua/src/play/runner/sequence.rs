//! Resumes the sequence for as long as the rig needs moves.

use std::{mem, sync::Arc};

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Table, Thread, Value};
use rig_core::{Name, Rig};

use super::Runner;
use crate::{
    Error,
    heap::Object,
    hooks::Hook,
    play::{
        command::Command,
        context::CallContext,
        log::{Answer, CamFields, Entry, Reads},
        sequence::next_step,
        subjects::data_table,
    },
};

/// The most times that sequences are resumed in one step.
const MOST_WAITS: usize = 1000;

/// If that many waits fill these seconds, it is the step that is long, and the loop is sound.
const LONG_STEP: f64 = 1.0;

/// A sequence that has begun.
pub(super) struct Coroutine {
    pub thread: Thread,
    /// The resume that it last made.
    pub turn: Arc<()>,
    /// What other hooks could reach at the end of that. It may hold any of them, so they are
    /// changed in place when the script's values are put back.
    pub pinned: Vec<Object>,
}

/// Resumes `thread` up to its next wait, which is then the last of the commands.
pub(super) fn run_to_wait(
    lua: &Lua,
    (cam, thread): (&Table, &Thread),
    answer: &Answer,
    data: Value,
) -> mlua::Result<()> {
    let values: MultiValue = match answer {
        Answer::Start => (cam, data).into_lua_multi(lua),
        Answer::Nothing => Value::Nil.into_lua_multi(lua),
        Answer::Heard(data) => data_table(lua, data)?.into_lua_multi(lua),
        Answer::Until(left, holds) => (*left, *holds).into_lua_multi(lua),
    }?;
    CallContext::of_mut(lua).running = Some(thread.clone());
    let outcome = thread.resume::<()>(values);
    let CallContext { running, commands, .. } = &mut *CallContext::of_mut(lua);
    *running = None;
    // A bare `coroutine.yield()` waits for a frame.
    if thread.is_resumable() && !matches!(commands.last(), Some(Command::Move((_, Some(_))))) {
        commands.push(Command::Move(next_step(f32::INFINITY)));
    }
    outcome
}

/// The call behind each command that is waiting.
pub(super) fn calls_made(lua: &Lua) -> Vec<Name> {
    CallContext::of(lua).commands.iter().map(|command| command.call().into()).collect()
}

impl Runner {
    /// Returns whether the sequence ran without failing.
    pub(crate) fn run_sequence(&mut self, rig: &mut Rig) -> bool {
        if !self.is_due(rig) {
            return true;
        }
        // All of a step's resumes share one budget, so that a loop of waits cannot multiply it.
        self.sandbox.renew();
        let mut is_sound = true;
        for _ in 0..MOST_WAITS {
            is_sound &= self.advance(rig);
            if !self.is_due(rig) {
                return is_sound;
            }
        }
        self.break_loop(rig);
        is_sound
    }

    #[inline]
    fn is_due(&mut self, rig: &mut Rig) -> bool {
        match &self.live.playing {
            Some(playing) if rig.is_playing(playing.id) => return rig.awaits_move(),
            Some(_) => self.forget_sequence(),
            None => {}
        }
        false
    }

    pub(super) fn forget_sequence(&mut self) {
        self.live.set_sequence(None, Value::Nil);
        (self.coroutine, self.has_changed) = (None, true);
    }

    pub(super) fn sequence_hook(&self, name: &Name) -> Option<Hook> {
        CallContext::of(self.lua()).registry.sequences.get(name).map(|(hook, _)| hook.clone())
    }

    fn advance(&mut self, rig: &mut Rig) -> bool {
        let Some(playing) = &mut self.live.playing else { return true };
        let (id, name, mut answer) = (playing.id, playing.name.clone(), playing.wake(rig));
        self.live.speaker = Some(id);
        let mut is_waiting = false;
        if let (Answer::Until(left, holds), Some(condition)) =
            (&mut answer, self.live.condition.take())
        {
            *holds = self.poll(rig, &condition, *left);
            is_waiting = *holds == Some(false) && *left > 0.0 || !rig.is_playing(id);
        }
        let is_sound = is_waiting
            || self.sequence_hook(&name).is_some_and(|hook| self.resume(rig, &hook, answer));
        self.live.speaker = None;
        if rig.is_playing(id) && !is_sound {
            _ = rig.stop(None);
        } else if rig.is_playing(id)
            && self.coroutine.as_ref().is_some_and(|it| !it.thread.is_resumable())
        {
            self.close(rig);
        }
        is_sound
    }

    /// Tests the condition of `cam:wait_until` outside the coroutine, so that a long wait adds
    /// nothing to its log. If that fails, the coroutine makes the test itself, and fails there.
    fn poll(&mut self, rig: &mut Rig, condition: &Function, left: f64) -> Option<bool> {
        let test = |lua: &Lua, cam: &Table| {
            let holds: bool = condition.call(cam)?;
            if !holds && left > 0.0 {
                let again =
                    [Command::Until(condition.clone()), Command::Move(next_step(left as f32))];
                CallContext::of_mut(lua).commands.extend(again);
            }
            Ok(holds)
        };
        self.lend(rig, |runner| runner.run(Ok, test)).ok()
    }

    fn resume(&mut self, rig: &mut Rig, hook: &Hook, answer: Answer) -> bool {
        if matches!(answer, Answer::Start) {
            self.coroutine = None;
        }
        let is_logged = self.live.playing.as_ref().is_some_and(|it| !it.log.is_cut_short);
        let image = if is_logged { self.capture(rig) } else { None };
        let (random, zones_added) =
            (*self.sandbox.random(), CallContext::of(self.lua()).zones_added);
        let (fields, data) = (CamFields::of(rig), mem::replace(&mut self.live.data, Value::Nil));
        let mut thread = self.coroutine.take().map(|it| it.thread);

        CallContext::of_mut(self.lua()).reads = Reads::Logged(Vec::new());
        let done = self.lend(rig, |runner| {
            runner.attempt(hook, Ok, |lua, cam| {
                let started =
                    thread.take().map_or_else(|| lua.create_thread(hook.function.clone()), Ok)?;
                run_to_wait(lua, (cam, thread.insert(started)), &answer, data)?;
                let commands = &CallContext::of(lua).commands;
                Ok((
                    calls_made(lua),
                    commands.iter().filter_map(Command::emitted).cloned().collect(),
                ))
            })
        });
        let reads = mem::take(&mut CallContext::of_mut(self.lua()).reads);
        let (Some((calls, emitted)), Some(thread), Reads::Logged(reads)) = (done, thread, reads)
        else {
            return false;
        };
        // It may have played another in its own place.
        if self.live.playing.as_ref().map(|playing| playing.id) != self.live.speaker {
            return true;
        }

        let pinned = image.as_ref().filter(|_| thread.is_resumable());
        let pinned = pinned.and_then(|_| self.pin(&thread)).unwrap_or_default();
        let entry = |image| Entry {
            image,
            random,
            zones_added,
            fields,
            answer,
            reads,
            calls,
            emitted,
            pinned: pinned.len(),
        };
        if let Some(playing) = &mut self.live.playing {
            playing.log.push(image.map(entry));
            self.coroutine = Some(Coroutine { thread, turn: playing.log.turn.clone(), pinned });
        }
        true
    }

    fn close(&mut self, rig: &mut Rig) {
        self.forget_sequence();
        rig.close_sequence();
    }

    fn break_loop(&mut self, rig: &mut Rig) {
        let Some(playing) = &self.live.playing else { return };
        let [step_began, _] = rig.sequence_step();
        // A loop that idles until it is skipped is no mistake.
        if rig.is_skipping() {
            self.close(rig);
        } else if playing.clock - step_began < LONG_STEP
            && let Some(hook) = self.sequence_hook(&playing.name)
        {
            let problem = format!(
                "over the limit of {MOST_WAITS} waits in one frame; an endless loop of moves that \
                 take no time? To wait for a condition, use cam:wait_until"
            );
            let error = Error::at_key(&hook.path, problem);
            self.failures
                .note(self.sandbox.lua(), &hook, error)
                .into_iter()
                .for_each(|it| rig.emit(it));
            _ = rig.stop(None);
        }
    }
}
