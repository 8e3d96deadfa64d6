//! Running a sequence again from its log, and skipping one that cannot go on.

use std::mem;

use mlua::Value;
use rig_core::{Blend, Name, Rig};

use super::{
    Runner,
    sequence::{Coroutine, calls_made, run_to_wait},
};
use crate::{
    Error,
    error::Result,
    heap::Root,
    play::{
        command::Command,
        context::CallContext,
        log::{Entry, Reads},
        sequence::{Playing, Wait},
    },
    sandbox::Quiet,
};

/// A sequence may end by playing another, and that one the first again.
const MOST_SKIPS: usize = 8;

/// How far running a sequence again has got.
struct Replayed {
    /// The resumes that were made, and how many of the first of those made the calls that they had.
    done: usize,
    same: usize,
    wait: Wait,
    /// The commands of the others, which the game has not had.
    owed: Vec<Command>,
}

/// A sequence that has been run again as far as it can be, and is to be skipped from there.
pub(super) struct Unfinished {
    pub name: Name,
    pub is_cut_short: bool,
    pub data: Value,
    replayed: Replayed,
    /// The calls and the emits that it first made, from where it went another way.
    calls: Vec<Name>,
    emitted: Vec<Name>,
}

impl Replayed {
    const NOTHING: Self = Self { done: 0, same: 0, wait: Wait::Start, owed: Vec::new() };
}

impl Runner {
    /// Makes the coroutine of a sequence that is `playing`. It is `exact` if the log is of this file.
    /// The script's values are left as the last resume had them.
    pub(super) fn catch_up(
        &mut self,
        rig: &mut Rig,
        playing: Option<&Playing>,
        exact: bool,
    ) -> Option<Unfinished> {
        self.coroutine = None;
        let Playing { name, log, .. } = playing?;
        let entries = log.entries();
        let mut replayed = self.replay(rig, name, &entries, exact);
        if exact && replayed.same == entries.len() && !log.is_cut_short {
            self.coroutine.iter_mut().for_each(|coroutine| coroutine.turn = log.turn.clone());
            return None;
        }
        if replayed.done < entries.len() {
            // It ended or failed too soon, and that last resume is to be made for real.
            if let Some(image) = self.initial.image.clone() {
                _ = self.load_image(&image);
            }
            replayed = self.replay(rig, name, &entries[..replayed.done], exact);
        }
        let data =
            |entry: &&Entry| self.heap.data(self.lua(), &entry.image, &Root::Data, None).ok();
        let others = || entries[replayed.same..].iter();
        Some(Unfinished {
            name: name.clone(),
            is_cut_short: log.is_cut_short,
            data: entries.first().filter(|_| replayed.done == 0).and_then(data).unwrap_or_default(),
            calls: others().flat_map(|entry| entry.calls.clone()).collect(),
            emitted: others().flat_map(|entry| entry.emitted.clone()).collect(),
            replayed,
        })
    }

    fn replay(&mut self, rig: &mut Rig, name: &Name, entries: &[&Entry], exact: bool) -> Replayed {
        let mut replayed = Replayed::NOTHING;
        let thread =
            self.sequence_hook(name).and_then(|it| self.lua().create_thread(it.function).ok());
        self.coroutine =
            thread.map(|thread| Coroutine { thread, turn: Default::default(), pinned: Vec::new() });
        self.lua().set_app_data(Quiet);
        self.lend(rig, |runner| {
            for entry in entries {
                let Ok(Some((commands, is_same))) = runner.repeat(entry, exact) else { break };
                let Some(wait) = commands.last().and_then(Command::wait) else { break };
                if is_same && replayed.same == replayed.done {
                    replayed.same += 1;
                } else {
                    replayed.owed.extend(commands);
                }
                (replayed.done, replayed.wait) = (replayed.done + 1, wait);
            }
        });
        self.lua().remove_app_data::<Quiet>();
        self.coroutine.take_if(|_| replayed.done == 0);
        replayed
    }

    /// Makes one resume again. Returns its commands, and whether it went as it had.
    fn repeat(&mut self, entry: &Entry, exact: bool) -> Result<Option<(Vec<Command>, bool)>> {
        let Some(thread) = self.coroutine.as_ref().map(|it| it.thread.clone()) else {
            return Ok(None);
        };
        let data = if exact {
            self.load_image(&entry.image)?;
            mem::replace(&mut self.live.data, Value::Nil)
        } else {
            self.load_data(&entry.image)?;
            self.sandbox.run(|lua| self.heap.data(lua, &entry.image, &Root::Data, None))?
        };
        *self.sandbox.random() = entry.random;
        CallContext::of_mut(self.lua()).zones_added = entry.zones_added;
        CallContext::of_mut(self.lua()).reads = Reads::Replayed(entry.reads.clone().into_iter());
        self.show_zone_data();
        let outcome = self.sandbox.run(|lua| {
            self.cam.refresh(lua, &entry.fields)?;
            run_to_wait(lua, (&self.cam.handle, &thread), &entry.answer, data)
        });
        let calls = calls_made(self.lua());
        CallContext::of_mut(self.lua()).reads = Reads::Unlogged;
        let commands = mem::take(&mut CallContext::of_mut(self.lua()).commands);
        outcome?;

        let mut is_same =
            calls == entry.calls && commands.iter().filter_map(Command::emitted).eq(&entry.emitted);
        if exact {
            commands.iter().for_each(|command| command.keep_functions(&mut self.live));
            let pinned = self.pin(&thread).filter(|pinned| pinned.len() == entry.pinned);
            is_same &= pinned.is_some();
            self.coroutine = Some(Coroutine {
                thread,
                turn: Default::default(),
                pinned: pinned.unwrap_or_default(),
            });
        }
        Ok(Some((commands, is_same)))
    }

    /// The script's sequence in a rig that has no log of it, which has to start again.
    pub(super) fn unlogged(rig: &Rig) -> Option<Unfinished> {
        Some(Unfinished {
            name: rig.open_sequence().and(rig.sequence())?.clone(),
            is_cut_short: true,
            data: Value::Nil,
            replayed: Replayed::NOTHING,
            calls: Vec::new(),
            emitted: Vec::new(),
        })
    }

    /// Runs the rest of it at once, so that its unlocks and emits happen.
    pub(super) fn finish(&mut self, rig: &mut Rig, unfinished: Unfinished) {
        let Unfinished { name, is_cut_short, mut data, replayed, calls, emitted } = unfinished;
        let Some(id) = rig.open_sequence() else { return };
        // It may no longer come to the `cam:unlock` or the `cam:release` that went with these.
        if is_cut_short || calls.iter().any(|call| *call == "lock") {
            _ = rig.unlock(None);
        }
        if calls.iter().any(|call| *call == "set") {
            _ = rig.release_all(Blend::default());
            self.live.overrides = Default::default();
        }

        if data.is_nil() {
            data = self.lua().create_table().map_or(Value::Nil, Value::Table);
        }
        self.live.set_sequence(Some(Playing::starting(id, name.clone(), rig)), data);
        (self.live.already_emitted, self.live.speaker) = (emitted, Some(id));
        _ = rig.skip(None);
        replayed.owed.into_iter().for_each(|command| _ = command.apply(rig, &mut self.live));
        self.live
            .playing
            .iter_mut()
            .filter(|it| it.id == id)
            .for_each(|it| it.wait = Some(replayed.wait.clone()));
        (self.live.condition, self.live.speaker) = (None, None);
        if !self.skip_sequence(rig, None) {
            let problem = format!(
                "the sequence {name:?} is gone or failed as it was skipped, so the camera was unlocked"
            );
            self.report(rig, Error::new(problem));
            _ = rig.unlock(None);
        }
        self.live.already_emitted.clear();
        self.has_changed = true;
    }

    /// Skips the script's sequence, and returns whether it ran without failing.
    pub(crate) fn skip_sequence(&mut self, rig: &mut Rig, blend: Option<Blend>) -> bool {
        let is_playing = |runner: &Self, rig: &Rig| {
            runner.live.playing.as_ref().is_some_and(|playing| rig.is_playing(playing.id))
        };
        let mut is_sound = true;
        for _ in 0..MOST_SKIPS {
            if is_playing(self, rig) {
                _ = rig.skip(blend);
                is_sound &= self.run_sequence(rig);
            }
        }
        if is_playing(self, rig) {
            _ = rig.stop(blend);
        }
        is_sound
    }
}
