//! Giving the script's state to a rig, and going back to a state that a rig has.

use std::sync::Arc;

use mlua::{Thread, Value};
use rig_core::{Memory, Rig};

use super::Runner;
use crate::{
    Error,
    error::Result,
    heap::{Flaw, Image, Object, Root},
    play::{ScriptState, context::CallContext},
    tags::Tags,
};

/// Copying this many values takes about a millisecond.
const COSTLY: usize = 20_000;

const TOO_MANY: &str = "cam.state and the file's variables hold over 400,000 tables and functions, \
                        which is too many to roll back, save or reload; keep fewer in them";

fn describe(flaw: Flaw) -> String {
    match flaw {
        Flaw::Dropped(path) => format!(
            "{path} was dropped: a save holds data and the file's own functions, and no coroutine \
             or iterator; keep plain values in cam.state"
        ),
        Flaw::Resumed(path) => format!(
            "the coroutine {path} has moved on, and a rollback cannot take it back; keep its \
             progress in cam.state, or write it as a sequence"
        ),
    }
}

impl Runner {
    /// The state of a policy that has just loaded.
    pub(crate) fn initial(&self) -> Arc<dyn Memory> {
        self.initial.clone()
    }

    /// Whether the rig's memory is where the script now is.
    #[inline]
    pub(crate) fn is_in_step(&self, rig: &Rig) -> bool {
        rig.memory()
            .is_some_and(|own| std::ptr::addr_eq(Arc::as_ptr(own), Arc::as_ptr(&self.given)))
    }

    /// Gives the rig the script's state, if that may have changed.
    #[inline]
    pub(crate) fn commit(&mut self, rig: &mut Rig) {
        if !(self.has_changed || self.heap.large.is_in_doubt()) {
            return;
        }
        let image = if self.has_changed { self.capture(rig) } else { self.given.image.clone() };
        let is_large_changed = image.as_ref().is_some_and(|it| self.heap.large.check_some(it));
        if self.has_changed || is_large_changed {
            self.given = Arc::new(self.state(image));
            self.has_changed = false;
            rig.set_memory(self.given.clone());
        }
    }

    pub(super) fn state(&self, image: Option<Arc<Image>>) -> ScriptState {
        ScriptState {
            image,
            changes: self.heap.large.changes.clone(),
            random: *self.sandbox.random(),
            sequence: self.live.playing.clone(),
            zones_added: CallContext::of(self.lua()).zones_added,
            crossings: self.live.zones.crossings.clone(),
            failures: self.failures.records.clone(),
        }
    }

    /// Once there has been too much to copy, nothing is until the next rollback or reload.
    pub(super) fn capture(&mut self, rig: &mut Rig) -> Option<Arc<Image>> {
        let captured = (!self.is_too_large).then(|| self.try_capture())?;
        self.is_too_large = captured.is_err();
        captured.map_err(|error| self.report(rig, error)).ok()
    }

    fn try_capture(&mut self) -> Result<Arc<Image>> {
        let (roots, pinned) =
            (self.roots(), self.coroutine.as_ref().map_or(&[][..], |it| &it.pinned));
        let captured = self.sandbox.run_on(|lua| self.heap.capture(lua, &roots, pinned));
        captured?.ok_or_else(|| Error::new(TOO_MANY))
    }

    /// What a sequence that has just begun to wait may share with the other hooks.
    pub(super) fn pin(&mut self, sequence: &Thread) -> Option<Vec<Object>> {
        let roots = self.roots();
        self.heap.pin(self.sandbox.lua(), &roots, sequence).ok().flatten()
    }

    fn roots(&self) -> Vec<(Root, Value)> {
        let mut roots = vec![(Root::State, self.cam.state().unwrap_or_default())];
        self.live.add_roots(&mut roots);
        roots
    }

    /// Says so if copying the state is slow.
    pub(super) fn cost_warning(&self) -> Option<String> {
        let size =
            self.given.image.as_ref().map(|image| image.size).filter(|size| *size > COSTLY)?;
        Some(format!(
            "cam.state and the file's variables hold {size} values, which are copied on each \
             frame in which a function runs; keep fewer in them"
        ))
    }

    /// Goes to the state that a rig has for this same file.
    pub(crate) fn restore(&mut self, rig: &mut Rig, state: Arc<ScriptState>) {
        let playing = state.sequence.as_ref().filter(|playing| rig.is_playing(playing.id));
        let turn = playing.filter(|it| it.log.has_begun()).map(|it| Arc::as_ptr(&it.log.turn));
        let is_at_turn = turn == self.coroutine.as_ref().map(|it| Arc::as_ptr(&it.turn));
        let image = |state: &ScriptState| state.image.as_ref().map(Arc::as_ptr);
        self.check_large(rig, &state);
        let unfinished = if is_at_turn { None } else { self.catch_up(rig, playing, true) };

        let outcome = match &state.image {
            None => Err(Error::new(TOO_MANY)),
            Some(_) if is_at_turn && image(&state) == image(&self.given) => Ok(Vec::new()),
            Some(image) => self.load_image(image),
        };
        match outcome {
            Ok(flaws) => {
                flaws.into_iter().for_each(|it| self.report(rig, Error::new(describe(it))))
            }
            Err(error) => self.report(rig, error),
        }
        self.load_facts(&state);
        self.failures.records.clone_from(&state.failures);
        self.live.zones.crossings.clone_from(&state.crossings);
        self.live.playing = playing.cloned();
        self.is_too_large = state.image.is_none();
        (self.given, self.has_changed) = (state, false);
        rig.set_memory(self.given.clone());

        if let Some(unfinished) = unfinished {
            let problem = format!(
                "the sequence {:?} could not be run again to where it was, and was skipped; {}",
                unfinished.name,
                match unfinished.is_cut_short {
                    true => "it had waited too many times: wait for longer, or use cam:wait_until",
                    false => "it reads something that does not roll back: keep that in cam.state",
                }
            );
            self.report(rig, Error::new(problem));
            self.finish(rig, unfinished);
        }
    }

    /// Reports the file's large tables that a rollback to the rig's own state has left changed.
    pub(crate) fn check_rollback(&mut self, rig: &mut Rig) {
        self.check_large(rig, &self.given.clone());
    }

    fn check_large(&mut self, rig: &mut Rig, state: &ScriptState) {
        self.given.image.iter().for_each(|image| self.heap.large.check_all(image));
        for name in self.heap.large.go_to(&state.changes) {
            let problem = format!(
                "{name} has changed in play, and is too large to roll back or to save; keep what \
                 changes in cam.state"
            );
            self.report(rig, Error::new(problem));
        }
    }

    pub(super) fn load_image(&mut self, image: &Arc<Image>) -> Result<Vec<Flaw>> {
        let pinned = self.coroutine.as_ref().map_or(&[][..], |it| &it.pinned);
        self.sandbox.run(|lua| {
            let restored = self.heap.restore(lua, image, pinned)?;
            if let Some(state @ Value::Table(_)) = self.live.take_roots(restored.roots) {
                self.cam.set_state(state)?;
            }
            Ok(restored.flaws)
        })
    }

    /// Takes the data in `cam.state` from an image of another file.
    pub(super) fn load_data(&mut self, image: &Image) -> Result<()> {
        self.sandbox.run(|lua| {
            let state = self.cam.state()?.as_table().cloned();
            self.heap.data(lua, image, &Root::State, state).map(drop)
        })
    }

    fn load_facts(&mut self, state: &ScriptState) {
        *self.sandbox.random() = state.random;
        CallContext::of_mut(self.lua()).zones_added = state.zones_added;
    }

    /// Its state, for the policy that is to replace it.
    pub(crate) fn hand_over(&mut self) -> Result<ScriptState> {
        let image = self.try_capture()?;
        Ok(self.state(Some(image)))
    }

    /// Takes on all of another file's `state` that is not code.
    pub(crate) fn inherit(&mut self, state: &ScriptState) -> Result<()> {
        state.image.as_ref().map_or(Err(Error::new(TOO_MANY)), |image| self.load_data(image))?;
        self.load_facts(state);
        self.live.zones.crossings = state.crossings.visits_alone();
        self.has_changed = true;
        Ok(())
    }

    pub(crate) fn inherit_tags(&self, old: &Self) {
        Tags::inherit(self.lua(), old.lua());
    }

    /// Takes over a rig that another file was steering, by the rules of a reload. With no `state`,
    /// nothing is known of what that had done.
    pub(crate) fn take_over(&mut self, rig: &mut Rig, state: Option<&ScriptState>) {
        self.restore(rig, self.initial.clone());
        let playing = state.and_then(|it| it.sequence.as_ref()).filter(|it| rig.is_playing(it.id));
        let mut unfinished = self.catch_up(rig, playing, false).or_else(|| Self::unlogged(rig));
        let image = state.and_then(|state| state.image.as_deref());
        if let Some((unfinished, image)) =
            unfinished.as_mut().filter(|it| it.data.is_nil()).zip(image)
        {
            unfinished.data =
                self.heap.data(self.lua(), image, &Root::Data, None).unwrap_or_default();
        }
        if let Some(Err(error)) = state.map(|state| self.inherit(state)) {
            self.report(rig, error);
        }
        if image.is_some_and(|it| it.roots().any(|root| matches!(root, Root::Callback { .. }))) {
            let problem = "the file has changed since this rig was saved, so the functions that \
                           were given to cam:add_zone and cam:set were dropped";
            self.report(rig, Error::new(problem));
        }
        unfinished.into_iter().for_each(|unfinished| self.finish(rig, unfinished));
        self.has_changed = true;
    }

    pub(super) fn report(&mut self, rig: &mut Rig, error: Error) {
        self.failures.notice(self.sandbox.lua(), error).into_iter().for_each(|it| rig.emit(it));
    }
}
