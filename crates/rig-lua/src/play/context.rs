//! What `cam`'s calls work on. It lives in the Lua state, where they can reach it.

use mlua::{AppDataRef, AppDataRefMut, Lua, Thread};
use rig_core::Rig;

use super::{
    command::Command,
    log::{Read, Reads},
    zone_data::AddedData,
};
use crate::hooks::Registry;

#[derive(Default)]
pub(super) struct CallContext {
    /// While a hook runs, the game's rig. Otherwise a spare one to swap it with.
    pub rig: Rig,
    pub commands: Vec<Command>,
    pub registry: Registry,
    /// The coroutine of the sequence that is being resumed.
    pub running: Option<Thread>,
    pub reads: Reads,
    pub zones_added: u64,
    /// As it was when the hook began.
    pub added_data: AddedData,
}

/// Whether the policy's file has finished loading.
#[cfg(feature = "levels")]
pub(crate) fn is_in_play(lua: &Lua) -> bool {
    lua.app_data_ref::<CallContext>().is_some()
}

impl CallContext {
    #[inline]
    pub(super) fn of(lua: &Lua) -> AppDataRef<'_, Self> {
        lua.app_data_ref().expect("a cam has its context")
    }

    #[inline]
    pub(super) fn of_mut(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("a cam has its context")
    }

    /// Asks about whatever can change in play. A sequence that is run again gets the first answer.
    pub(super) fn read<T: Clone + Into<Read> + TryFrom<Read>>(
        lua: &Lua,
        ask: impl FnOnce(&Self) -> T,
    ) -> T {
        let context = &mut *Self::of_mut(lua);
        if let Reads::Replayed(answers) = &mut context.reads
            && let Some(Ok(answer)) = answers.next().map(T::try_from)
        {
            return answer;
        }
        let answer = ask(context);
        if let Reads::Logged(answers) = &mut context.reads {
            answers.push(answer.clone().into());
        }
        answer
    }
}
