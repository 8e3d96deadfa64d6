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
        context::CallContext,
        log::{Entry, Reads},
        sequence::{Playing, Wait},
    },
    sandbox::Quiet,
};

/// A sequence may end by playing another, and that one the first again.
const MOST_SKIPS: usize = 8;

/// A sequence that has been run again as far as it can be, and is to be skipped from there.
pub(super) struct Unfinished {
    pub name: Name,
    pub is_cut_short: bool,
    wait: Wait,
    pub data: Value,
    /// The emits that the game has heard from beyond that point.
    emitted: Vec<Name>,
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
        let (mut done, mut wait) = self.replay(rig, name, &entries, exact);
        if exact && done == entries.len() && !log.is_cut_short {
            self.coroutine.iter_mut().for_each(|coroutine| coroutine.turn = log.turn.clone());
            return None;
        }
        if done < entries.len() {
            // The resume that went another way is to be made for real.
            if let Some(image) = self.initial.image.clone() {
                _ = self.load_image(&image);
            }
            (done, wait) = self.replay(rig, name, &entries[..done], exact);
        }
        let data =
            |entry: &&Entry| self.heap.data(self.lua(), &entry.image, &Root::Data, None).ok();
        Some(Unfinished {
            name: name.clone(),
            is_cut_short: log.is_cut_short,
            wait,
            data: entries.first().filter(|_| done == 0).and_then(data).unwrap_or(Value::Nil),
            emitted: entries[done..].iter().flat_map(|entry| entry.emitted.clone()).collect(),
        })
    }

    /// Returns how many of the `entries` went as they had, and what the last of those waits for.
    fn replay(
        &mut self,
        rig: &mut Rig,
        name: &Name,
        entries: &[&Entry],
        exact: bool,
    ) -> (usize, Wait) {
        self.coroutine = None;
        let thread =
            self.sequence_hook(name).and_then(|it| self.lua().create_thread(it.function).ok());
        let (Some(thread), mut wait) = (thread, Wait::Start) else { return (0, Wait::Start) };
        self.coroutine = Some(Coroutine { thread, turn: Default::default(), pinned: Vec::new() });
        self.lua().set_app_data(Quiet);
        let done = self.lend(rig, |runner| {
            let same = |entry: &&&Entry| {
                runner.repeat(entry, exact).ok().flatten().map(|it| wait = it).is_some()
            };
            entries.iter().take_while(same).count()
        });
        self.lua().remove_app_data::<Quiet>();
        self.coroutine.take_if(|_| done == 0);
        (done, wait)
    }

    /// Makes one resume again, and drops its commands. Returns its wait, if it went as it had.
    fn repeat(&mut self, entry: &Entry, exact: bool) -> Result<Option<Wait>> {
        let data = if exact {
            self.load_image(&entry.image)?;
            mem::replace(&mut self.live.data, Value::Nil)
        } else {
            self.load_data(&entry.image)?;
            self.sandbox.run(|lua| self.heap.data(lua, &entry.image, &Root::Data, None))?
        };
        let Some(thread) = self.coroutine.as_ref().map(|it| it.thread.clone()) else {
            return Ok(None);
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
        let emitted = commands.iter().filter_map(|command| command.emitted());
        if outcome.is_err() || calls != entry.calls || !emitted.eq(&entry.emitted) {
            return Ok(None);
        }

        commands.iter().for_each(|command| command.keep_functions(&mut self.live));
        if exact {
            let (_, pinned) = self.try_capture(false)?;
            if pinned.len() != entry.pinned {
                return Ok(None);
            }
            self.coroutine = Some(Coroutine { thread, turn: Default::default(), pinned });
        }
        Ok(commands.last().and_then(|command| command.wait()))
    }

    /// The script's sequence in a rig that has no log of it, which has to start again.
    pub(super) fn unlogged(rig: &Rig) -> Option<Unfinished> {
        let name = rig.open_sequence().and(rig.sequence())?.clone();
        Some(Unfinished {
            name,
            is_cut_short: true,
            wait: Wait::Start,
            data: Value::Nil,
            emitted: Vec::new(),
        })
    }

    /// Runs the rest of it at once, so that its unlocks and emits happen.
    pub(super) fn finish(&mut self, rig: &mut Rig, unfinished: Unfinished) {
        let Unfinished { name, is_cut_short, wait, mut data, emitted } = unfinished;
        let Some(id) = rig.open_sequence() else { return };
        // Without all of its past, it may not reach the `cam:unlock` that it would have.
        if is_cut_short {
            _ = rig.unlock(None);
        }
        if data.is_nil() {
            data = self.lua().create_table().map_or(Value::Nil, Value::Table);
        }
        let playing = Playing { wait: Some(wait), ..Playing::starting(id, name.clone(), rig) };
        self.live.set_sequence(Some(playing), data);
        self.live.already_emitted = emitted;
        if !self.skip_sequence(rig, None) {
            let problem = format!(
                "the sequence {name:?} is gone or failed as it was skipped, so the camera was unlocked"
            );
            self.give_up(rig, Error::new(problem));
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
