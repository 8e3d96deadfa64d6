//! The calls that only a sequence can make. Each adds a move, and most then wait for it.

use mlua::{Lua, Value};
use rig_core::Move;

use super::{Arguments, CallContext, Calls, Command, enqueue, shot_names};
use crate::{
    Error,
    error::Result,
    keys::{self, Keys},
    play::sequence::{Step, Wait, limited},
    read::{Fields, Node, values},
};

/// The seconds that a move takes unless it says.
const USUAL: f32 = 1.0;

pub(in crate::play) const MOVES: Calls<Result<Step>> = &[
    ("move_to", |lua, (options, _)| animate(lua, "move_to", options, keys::MOVE_TO, target)),
    ("cut_to", |lua, (options, _)| {
        let node = Node::new(options, "cam:cut_to: options");
        let cut = target(&node.fields(keys::CUT_TO)?)?.over(0.0);
        Ok((node.checked(cut, &CallContext::of(lua).rig)?, Some(Wait::Time(0.0))))
    }),
    ("follow", |lua, (shot, options)| {
        let shot = Node::new(shot, "cam:follow").shot_name(&shot_names(lua))?;
        animate(lua, "follow", options, keys::FOLLOW, |fields| framed(Move::follow(shot), fields))
    }),
    ("travel", |lua, (options, _)| {
        animate(lua, "travel", options, keys::TRAVEL, |fields| {
            framed(Move::travel(values::path(&fields.get("points")?)?), fields)
        })
    }),
    ("zoom_to", |lua, (options, _)| {
        animate(lua, "zoom_to", options, keys::ZOOM_TO, |fields| {
            fields.get("height")?.number().map(Move::zoom)
        })
    }),
    ("rotate_to", |lua, (options, _)| {
        animate(lua, "rotate_to", options, keys::ROTATE_TO, |fields| {
            fields.get("rotation")?.number().map(Move::rotate)
        })
    }),
    ("letterbox", |lua, (options, _)| {
        animate(lua, "letterbox", options, keys::LETTERBOX, |fields| {
            values::share(&fields.get("size")?, 0.5).map(Move::bars)
        })
    }),
    ("fade_to", |lua, (options, _)| {
        animate(lua, "fade_to", options, keys::FADE_TO, |fields| {
            values::share(&fields.get("amount")?, 1.0).map(Move::fade)
        })
    }),
    ("hand_back", |lua, (options, _)| {
        animate(lua, "hand_back", options, keys::HAND_BACK, |_| Ok(Move::hand_back()))
    }),
    ("wait", |_, (seconds, _)| {
        let seconds = values::seconds(&Node::new(seconds, "cam:wait"))?;
        Ok((Move::wait(seconds), Some(Wait::Time(seconds))))
    }),
    ("wait_for", |_, (signal, options)| {
        let signal = Node::new(signal, "cam:wait_for: signal").name()?;
        let timeout = timeout(Node::new(options, "cam:wait_for: options"))?;
        Ok((limited(Move::wait_for(&signal), timeout), Some(Wait::Signal(timeout))))
    }),
];

/// Refuses a call that does not come from the sequence that is being resumed.
pub(in crate::play) fn in_sequence(lua: &Lua, call: &str) -> Result<()> {
    let problem = match &CallContext::of(lua).running {
        Some(thread) if *thread == lua.current_thread() => return Ok(()),
        Some(_) => {
            "it cannot be called in a coroutine of the script's own; call it in the sequence"
        }
        None => "it can only be called in a sequence; list one in `sequences` and cam:play it",
    };
    Err(Error::at_key(&format!("cam:{call}"), problem))
}

/// Adds a move, and says whether to wait.
pub(in crate::play) fn add(lua: &Lua, step: Step) -> mlua::Result<bool> {
    let waits = step.1.is_some();
    enqueue(lua, Command::Move(step)).map(|()| waits)
}

/// Checks the arguments of `cam:wait_until`, and gives its timeout.
pub(in crate::play) fn begin_until(lua: &Lua, (condition, options): Arguments) -> Result<f32> {
    in_sequence(lua, "wait_until")?;
    Node::new(condition, "cam:wait_until: condition").hook()?;
    timeout(Node::new(options, "cam:wait_until: options"))
}

fn timeout(options: Node) -> Result<f32> {
    let Some(options) = options.given() else { return Ok(f32::INFINITY) };
    Ok(options.fields(keys::WAIT)?.read("timeout", values::seconds)?.unwrap_or(f32::INFINITY))
}

/// Reads a move that takes time. `start` reads the keys that are its own.
fn animate(
    lua: &Lua,
    call: &str,
    options: Value,
    keys: Keys,
    start: impl FnOnce(&Fields) -> Result<Move>,
) -> Result<Step> {
    let mut node = Node::new(options, format!("cam:{call}: options"));
    if node.value.is_nil() {
        node.value = Value::Table(lua.create_table().map_err(|error| node.error(error))?);
    }
    let fields = node.fields(keys)?;
    let seconds = fields.read("over", values::seconds)?.unwrap_or(USUAL);
    let next = fields.apply(start(&fields)?.over(seconds), "ease", values::ease, Move::ease)?;
    let next = node.checked(next, &CallContext::of(lua).rig)?;
    Ok(match fields.read("wait", Node::flag)? {
        Some(false) => (next.and_next(), None),
        _ => (next, Some(Wait::Time(seconds))),
    })
}

fn target(fields: &Fields) -> Result<Move> {
    let Some(id) = fields.read("subject", values::id)? else {
        return framed(Move::to(values::position(fields)?), fields);
    };
    fields.only(&["subject", "height", "rotation", "over", "ease", "wait"], "subject")?;
    framed(Move::to_subject(id), fields)
}

fn framed(next: Move, fields: &Fields) -> Result<Move> {
    fields.numbers(next, &[("height", Move::height), ("rotation", Move::rotation)])
}
