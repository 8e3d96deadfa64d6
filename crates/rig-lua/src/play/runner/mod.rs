//! Calls hooks, and applies their commands or reports their failure.

mod memory;
mod replay;
mod sequence;

use std::{mem, sync::Arc};

use mlua::{FromLuaMulti, IntoLua, Lua, Table, Value};
use rig_core::{Cast, Data, Name, Rig, Subject, Vec2};

use super::{
    ScriptState,
    cam::Cam,
    context::CallContext,
    failures::Failures,
    live::Live,
    log::CamFields,
    signals,
    subjects::{Subjects, data_table},
};
use crate::{
    Error,
    data_names::DataNames,
    error::Result,
    facings::Facings,
    heap::Heap,
    hooks::{Hook, Hooks, Registry, ShotHooks},
    read::{Node, shapes},
    sandbox::Sandbox,
    tags::Tags,
};
use sequence::Coroutine;

pub(crate) struct Runner {
    cam: Cam,
    live: Live,
    coroutine: Option<Coroutine>,
    failures: Failures,
    /// Whether `cam`'s fields are those of the rig in the context.
    refreshed: bool,
    /// No further subject could change the warnings about tags.
    has_seen_tags: bool,
    /// Subjects have had every value that the policy has asked of their data so far.
    has_seen_data: bool,

    heap: Heap,
    /// The state as the file loaded, and the last that a rig was given or gave.
    initial: Arc<ScriptState>,
    given: Arc<ScriptState>,
    /// The state may differ from the last of those.
    has_changed: bool,
    is_too_large: bool,
    sandbox: Sandbox,
}

impl Runner {
    pub(crate) fn new(sandbox: Sandbox, hooks: &Hooks, registry: Registry) -> Result<Self> {
        let (cam, heap) = sandbox.run(|lua| {
            let sequences = registry.sequences.values().map(|(hook, _)| hook);
            let functions: Vec<Hook> = hooks.all().chain(sequences).cloned().collect();
            Subjects::install(lua)?;
            // What the library leads to is not copied on each frame, and a change is reported.
            let zone_data =
                lua.create_table_from([("a zone's data", registry.zone_data.clone())])?;
            let cam = Cam::new(lua, registry)?;
            let [strict, subject, data] = Subjects::of(lua).tables();
            let library = cam
                .tables()
                .into_iter()
                .chain([("a subject's metatable", strict), ("zones", zone_data)]);
            let (subject, data) = (Value::Table(subject), Value::Table(data));
            let mut roots =
                vec![("cam.state", cam.state()?), ("subject", subject), ("subject.data", data)];
            roots.extend(
                functions.iter().map(|it| (it.path.as_str(), Value::Function(it.function.clone()))),
            );
            Heap::new(&sandbox, library.collect(), roots, Subjects::LABELS).map(|heap| (cam, heap))
        })?;
        let mut live = Live::default();
        live.zones.listed.clone_from(&hooks.zones);
        let mut runner = Self {
            cam,
            live,
            coroutine: None,
            failures: Failures::default(),
            refreshed: false,
            has_seen_tags: false,
            has_seen_data: false,
            heap,
            initial: Arc::default(),
            given: Arc::default(),
            has_changed: false,
            is_too_large: false,
            sandbox,
        };
        runner.initial = Arc::new(runner.hand_over()?);
        runner.given = runner.initial.clone();
        Ok(runner)
    }

    /// The functions that lie over a shot which `zone` selected.
    pub(crate) fn settings(&self, zone: Option<&Name>) -> ShotHooks {
        self.live.overrides.set.or(zone.and_then(|zone| Some(&self.live.zones.hooks(zone)?.set)))
    }

    pub(crate) fn lua(&self) -> &Lua {
        self.sandbox.lua()
    }

    #[inline]
    pub(crate) fn see_tags(&mut self, rig: &Rig) {
        self.has_seen_tags = self.has_seen_tags || Tags::see(self.sandbox.lua(), rig);
    }

    /// A policy that `is_scripted` may ask for more at any time.
    #[inline]
    pub(crate) fn see_data(&mut self, rig: &Rig, is_scripted: bool) {
        if is_scripted || !self.has_seen_data {
            self.has_seen_data = DataNames::see(self.sandbox.lua(), rig);
        }
    }

    pub(crate) fn first_failure(&self) -> Option<&Error> {
        self.failures.first.as_ref()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let all = Tags::warnings(self.lua()).into_iter().chain(DataNames::warnings(self.lua()));
        let all = all.chain(Facings::warnings(self.lua())).chain(self.cost_warning());
        #[cfg(feature = "levels")]
        let all = crate::level::warnings(self.sandbox.lua()).into_iter().chain(all);
        all.chain(self.failures.disabled()).collect()
    }

    pub(crate) fn update(&mut self, rig: &mut Rig, hook: &Hook) {
        let dt = rig.dt();
        self.lend(rig, |runner| runner.call(hook, |_| Ok(dt), Ok::<(), _>));
    }

    pub(crate) fn signal(&mut self, rig: &mut Rig, hook: &Hook, data: &Data) {
        self.lend(rig, |runner| runner.call(hook, |lua| data_table(lua, data), Ok::<(), _>));
    }

    /// Reports a signal that has no handler, if it is one typo from one of the `handlers`.
    pub(crate) fn stray_signal<'a>(
        &mut self,
        rig: &mut Rig,
        signal: &Name,
        handlers: impl Iterator<Item = &'a Name>,
    ) {
        if self.failures.can_query(signal)
            && let Some(handler) = signals::meant_as(self.sandbox.lua(), signal, handlers)
        {
            rig.emit(self.failures.query(signal, handler));
            self.has_changed = true;
        }
    }

    pub(crate) fn crossing(&mut self, rig: &mut Rig, hook: &Hook, subject: &Subject) {
        let table = |lua: &Lua| Subjects::of(lua).fresh(lua, subject);
        self.lend(rig, |runner| runner.call(hook, table, Ok::<(), _>));
    }

    pub(crate) fn zone_crossings(&mut self, rig: &mut Rig) {
        let was_busy = self.live.zones.crossings.is_busy();
        let calls = self.live.zones.calls(rig);
        self.has_changed |= was_busy || self.live.zones.crossings.is_busy();
        for (zone, (hook, (subject, carrier))) in calls {
            self.sandbox.renew();
            self.lend(rig, |runner| {
                runner.attempt(&hook, Ok::<(), _>, |lua, cam| {
                    let table = |subject| Subjects::of(lua).fresh(lua, subject);
                    let party = (table(&subject)?, carrier.as_ref().map(table).transpose()?);
                    hook.function.call((cam, party.0, party.1, zone.as_str()))
                })
            });
        }
        self.live.zones.tidy();
    }

    pub(crate) fn weigh(&mut self, cast: &mut Cast, hook: &Hook) {
        let mut factors = self.call_for_each(cast, hook, factor);
        cast.weigh(|_| factors.next().flatten().unwrap_or(1.0));
    }

    pub(crate) fn offset(&mut self, cast: &mut Cast, hook: &Hook) {
        let mut offsets = self.call_for_each(cast, hook, offset);
        cast.offset(|_| offsets.next().flatten().flatten());
    }

    fn call_for_each<R: FromLuaMulti, T>(
        &mut self,
        cast: &mut Cast,
        hook: &Hook,
        read: fn(R) -> Result<T>,
    ) -> std::vec::IntoIter<Option<T>> {
        // The hook may ask about the rig, so the cast cannot stay borrowed while it runs.
        let subjects: Vec<Subject> = cast.subjects().cloned().collect();
        let answers: Vec<_> = self.lend(cast.rig_mut(), |runner| {
            let call =
                |subject| runner.call(hook, |lua| Subjects::of(lua).reused(lua, subject), read);
            subjects.iter().map(call).collect()
        });
        answers.into_iter()
    }

    /// Lets `cam:zone_data` see the zones that have been added or removed.
    #[inline]
    fn show_zone_data(&mut self) {
        if mem::take(&mut self.live.zones.has_new_data) {
            CallContext::of_mut(self.lua()).added_data.clone_from(&self.live.zones.added_data);
        }
    }

    /// Puts `rig` in the context for the time of `work`. A swap is far cheaper than a scope, which
    /// would make `cam`'s functions anew on every frame.
    fn lend<T>(&mut self, rig: &mut Rig, work: impl FnOnce(&mut Self) -> T) -> T {
        mem::swap(rig, &mut CallContext::of_mut(self.sandbox.lua()).rig);
        (self.refreshed, self.has_changed) = (false, true);
        self.heap.large.doubt();
        let result = work(self);
        mem::swap(rig, &mut CallContext::of_mut(self.sandbox.lua()).rig);
        result
    }

    /// Calls `hook` with `cam` and one more argument, and reads what it returns.
    fn call<A: IntoLua, R: FromLuaMulti, T>(
        &mut self,
        hook: &Hook,
        argument: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: fn(R) -> Result<T>,
    ) -> Option<T> {
        self.sandbox.renew();
        self.attempt(hook, read, |lua, cam| hook.function.call((cam, argument(lua)?)))
    }

    /// Does `work` with `cam`, then applies its commands, or reports its failure as that of `hook`.
    fn attempt<R, T>(
        &mut self,
        hook: &Hook,
        read: fn(R) -> Result<T>,
        work: impl FnOnce(&Lua, &Table) -> mlua::Result<R>,
    ) -> Option<T> {
        if self.failures.is_disabled(hook) {
            return None;
        }
        let error = match self.run(read, work) {
            Ok(answer) => return Some(answer),
            Err(error) => error,
        };
        let event = self.failures.note(self.sandbox.lua(), hook, error);
        event.into_iter().for_each(|event| CallContext::of_mut(self.lua()).rig.emit(event));
        None
    }

    /// Does `work` with `cam`, and applies its commands unless it fails.
    #[inline]
    fn run<R, T>(
        &mut self,
        read: fn(R) -> Result<T>,
        work: impl FnOnce(&Lua, &Table) -> mlua::Result<R>,
    ) -> Result<T> {
        self.show_zone_data();
        let returned = self.sandbox.run_on(|lua| {
            if !self.refreshed {
                let fields = CamFields::of(&CallContext::of(lua).rig);
                self.cam.refresh(lua, &fields)?;
                self.refreshed = true;
            }
            work(lua, &self.cam.handle)
        });
        let CallContext { rig, commands, .. } = &mut *CallContext::of_mut(self.sandbox.lua());
        let mut commands = commands.drain(..);
        let answer = returned.and_then(read)?;
        commands.try_for_each(|command| command.apply(rig, &mut self.live)).map_err(Error::new)?;
        Ok(answer)
    }
}

fn factor(returned: Value) -> Result<f32> {
    let node = Node::new(returned, "weight");
    let factor = node.number().ok().filter(|factor| (0.0..f32::INFINITY).contains(factor));
    factor.ok_or_else(|| node.expected("it to return a number, 0 or more"))
}

fn offset((first, second): (Value, Value)) -> Result<Option<Vec2>> {
    let offset = match first {
        // `false` is what `subject:has("player") and ...` gives for everyone else.
        Value::Nil | Value::Boolean(false) if second.is_nil() => return Ok(None),
        Value::Table(_) => {
            shapes::position(&Node::new(first, "offset").fields(shapes::AxesKeys::KEYS)?)?
        }
        _ => Vec2::new(
            Node::new(first, "offset.x").number()?,
            Node::new(second, "offset.y").number()?,
        ),
    };
    let infinite = || Error::at_key("offset", "expected finite numbers, got infinity");
    offset.is_finite().then_some(Some(offset)).ok_or_else(infinite)
}
