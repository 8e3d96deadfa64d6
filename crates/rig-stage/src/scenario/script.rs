//! A scenario's script: a coroutine that plays the game's part.
//!
//! It runs up to each frame, giving commands. A call that looks at the camera waits until that
//! frame is solved, and any command after it waits for the next.

use mlua::{Function, Lua, Thread, Value};
use rig_core::{Call, Vec2};
use rig_lua::host::{self, Given, Script};

use super::{actors::Actors, source};
use crate::{
    Frame, Result,
    expect::{Expectation, SpanCheck},
    failure::Place,
    fps::INSTANT,
    lua::{keys, snapshot, values},
};

pub(super) struct ScriptRunner {
    thread: Thread,
    /// What the script's last call gives back.
    reply: Value,
    /// The call that it has made, and that has yet to be answered.
    asked: Option<(String, [Given; 2])>,
    /// The line of that call, or of the last.
    pub place: Place,
    /// The moment that the script has waited for. Waits add up exactly, wherever the frames fall.
    wakes_at: f64,
    /// Whether `wait_until` has been shown the present frame.
    has_looked: bool,
    pub is_finished: bool,
}

/// What the script may touch: the game before a frame, or the camera after it.
pub(super) enum Turn<'a> {
    Before { actors: &'a mut Actors, calls: &'a mut Vec<Call> },
    After { frame: &'a Frame<'a>, span_checks: &'a mut Vec<SpanCheck> },
}

impl ScriptRunner {
    pub(super) fn new(lua: &Lua, body: Function, place: Place, start: f64) -> mlua::Result<Self> {
        let caller = lua.create_function(|lua, ()| {
            let place = source::caller(lua);
            Ok((place.file, place.line))
        })?;
        let stage = host::own_code(lua, include_str!("stage.lua"))?.call((keys::STAGE, caller))?;
        host::refuse_others(lua, &stage, "stage", keys::STAGE)?;
        let (thread, reply) = (lua.create_thread(body)?, Value::Table(stage));
        Ok(Self {
            thread,
            reply,
            asked: None,
            place,
            wakes_at: start,
            has_looked: false,
            is_finished: false,
        })
    }

    /// Runs the script for as long as it has something to do in this turn of the frame at `time`.
    pub(super) fn run(&mut self, script: &Script, time: f64, mut turn: Turn) -> Result<()> {
        self.has_looked &= matches!(turn, Turn::After { .. });
        let result = script.run(|lua| {
            while !self.is_finished && self.wakes_at <= time + INSTANT {
                match self.asked.take() {
                    None => self.resume()?,
                    Some((name, arguments)) => {
                        let answer = self.answer(lua, &name, &arguments, &mut turn);
                        if !answer.map_err(|error| self.place.blame(error))? {
                            self.asked = Some((name, arguments));
                            break;
                        }
                    }
                }
            }
            Ok(())
        });
        result.map_err(|error| host::place(error, &self.place.file, self.place.line))
    }

    fn resume(&mut self) -> mlua::Result<()> {
        type Yielded = (Value, Value, Value, Value, Value);
        let (name, file, line, first, second): Yielded =
            self.thread.resume(std::mem::take(&mut self.reply))?;
        self.is_finished = !self.thread.is_resumable();
        // A tail call leaves no line on the stack.
        if let (false, Some(line)) = (self.is_finished, line.as_usize()) {
            self.place = Place { file: file.to_string()?, line: Some(line) };
        }
        let name = name.to_string()?;
        let arguments = [first, second].map(|value| Given::new(value, ["stage:", &name].concat()));
        self.asked = Some((name, arguments));
        Ok(())
    }

    /// Returns whether the call could be answered in this turn.
    fn answer(
        &mut self,
        lua: &Lua,
        name: &str,
        [first, second]: &[Given; 2],
        turn: &mut Turn,
    ) -> mlua::Result<bool> {
        match (name, turn) {
            ("wait", _) => self.wakes_at += values::amount(first)?,
            ("expect" | "frame" | "wait_until" | "next_frame", Turn::Before { .. }) => {
                return Ok(false);
            }
            ("expect", Turn::After { span_checks, .. }) => {
                let expectation = Expectation::read(first, self.place.clone())?;
                span_checks.extend(expectation.for_script(first)?.span_checks(self.wakes_at));
            }
            ("frame", Turn::After { frame, .. }) => self.reply = snapshot::of(lua, frame)?,
            ("wait_until", Turn::After { frame, .. }) => {
                values::function(first)?;
                self.look(lua, frame)?;
            }
            ("next_frame", Turn::After { frame, .. }) if !self.has_looked => {
                self.look(lua, frame)?
            }
            (_, Turn::After { .. }) => return Ok(false),
            ("spawn", Turn::Before { actors, .. }) => actors.spawn(first, second, self.wakes_at)?,
            ("set", Turn::Before { actors, .. }) => actors.set(first, second, self.wakes_at)?,
            ("remove", Turn::Before { actors, .. }) => actors.remove(first)?,
            ("teleport", Turn::Before { actors, .. }) => {
                actors.teleport(first, spot(second)?.as_dvec2(), self.wakes_at)?;
            }
            (_, Turn::Before { actors, calls }) => {
                let call = call(name, first, second)?;
                actors.apply(&call);
                calls.push(call);
            }
        }
        Ok(true)
    }

    /// Shows `frame` to the condition that the script is waiting for.
    fn look(&mut self, lua: &Lua, frame: &Frame) -> mlua::Result<()> {
        (self.wakes_at, self.reply, self.has_looked) =
            (frame.time(), snapshot::of(lua, frame)?, true);
        Ok(())
    }
}

fn call(name: &str, first: &Given, second: &Given) -> Result<Call> {
    Ok(match name {
        "signal" if second.value().is_nil() => Call::Signal(first.name()?, Default::default()),
        "signal" => Call::Signal(first.name()?, second.data()?),
        "cut" => Call::Cut,
        "resize" => Call::Resize(values::screen(first)?),
        "shift_origin" => Call::ShiftOrigin(spot(first)?),
        "set_time_scale" => Call::TimeScale(values::amount(first)?),
        "set_comfort" => Call::Comfort(values::comfort(first)?),
        "pause" => Call::Pause(first.flag()?),
        _ => return Err(host::error("a script waits with stage:wait, not coroutine.yield")),
    })
}

fn spot(given: &Given) -> Result<Vec2> {
    let spot = given.spot()?;
    if spot.is_finite() { Ok(spot) } else { Err(given.error("expected finite numbers")) }
}
