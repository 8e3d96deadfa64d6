//! The calls that only a sequence can make. Each adds a move, and most then wait for it.

use mlua::{Lua, Value};
use rig_core::Move;

use super::{Arguments, CallContext, Calls, Command, enqueue, shot_names};
use crate::{
    Error,
    error::Result,
    play::sequence::{Step, Wait, limited},
    read::{AtLeastZero, Fields, Form, Node, moves::*, shapes},
    schema::Keys,
};

pub(in crate::play) const MOVES: Calls<Result<Step>> = &[
    ("move_to", |lua, (options, _)| animate(lua, "move_to", options, MoveToKeys::KEYS, target)),
    ("cut_to", |lua, (options, _)| {
        let node = Node::new(options, "cam:cut_to: options");
        let cut = target(&node.fields(CutToKeys::KEYS)?)?.over(0.0);
        Ok((node.checked(cut, &CallContext::of(lua).rig)?, Some(Wait::Time(0.0))))
    }),
    ("follow", |lua, (shot, options)| {
        let shot = Node::new(shot, "cam:follow").shot_name(&shot_names(lua))?;
        animate(lua, "follow", options, FollowKeys::KEYS, |fields| {
            FramingKeys::apply(fields, Move::follow(shot))
        })
    }),
    ("travel", |lua, (options, _)| {
        animate(lua, "travel", options, TravelKeys::KEYS, |fields| {
            let points = TravelKeys::points(fields)?;
            let is_timed = |point: &Node| {
                point.table().is_ok_and(|it| it.contains_key("over").unwrap_or(false))
            };
            if fields.get("points")?.list()?.iter().any(is_timed) {
                fields.only(
                    &["points", "height", "rotation", "flow", "wait"],
                    "points that have times",
                )?;
            }
            FramingKeys::apply(fields, Move::travel_through(points))
        })
    }),
    ("zoom_to", |lua, (options, _)| {
        animate(lua, "zoom_to", options, ZoomToKeys::KEYS, |fields| {
            ZoomToKeys::height(fields).map(Move::zoom)
        })
    }),
    ("rotate_to", |lua, (options, _)| {
        animate(lua, "rotate_to", options, RotateToKeys::KEYS, |fields| {
            RotateToKeys::rotation(fields).map(Move::rotate)
        })
    }),
    ("letterbox", |lua, (options, _)| {
        animate(lua, "letterbox", options, LetterboxKeys::KEYS, |fields| {
            LetterboxKeys::size(fields).map(Move::bars)
        })
    }),
    ("fade_to", |lua, (options, _)| {
        animate(lua, "fade_to", options, FadeToKeys::KEYS, |fields| {
            FadeToKeys::amount(fields).map(Move::fade)
        })
    }),
    ("hand_back", |lua, (options, _)| {
        animate(lua, "hand_back", options, HandBackKeys::KEYS, |_| Ok(Move::hand_back()))
    }),
    ("wait", |_, (seconds, _)| {
        let seconds = AtLeastZero::read(&Node::new(seconds, "cam:wait"))?;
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
    Ok(WaitKeys::timeout(&options.fields(WaitKeys::KEYS)?)?.unwrap_or(f32::INFINITY))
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
    if fields.has("over") && fields.has("speed") {
        return Err(fields.get("speed")?.error("cannot be used with over"));
    }
    let next = HandBackKeys::apply(&fields, start(&fields)?)?;
    let next = node.checked(next, &CallContext::of(lua).rig)?;
    let seconds = next.longest_wait();
    Ok(match HandBackKeys::wait(&fields)? {
        Some(false) => (next.and_next(), None),
        _ => (next, Some(Wait::Time(seconds))),
    })
}

fn target(fields: &Fields) -> Result<Move> {
    let (x, y) = (TargetKeys::x(fields)?, TargetKeys::y(fields)?);
    let next = match TargetKeys::subject(fields)? {
        None => Move::to(shapes::position(fields)?),
        Some(id) if x.or(y).is_none() => Move::to_subject(id),
        Some(_) => {
            return Err(fields.get(x.map_or("y", |_| "x"))?.error("cannot be used with subject"));
        }
    };
    let offset = TargetKeys::offset(fields)?.unwrap_or_default();
    FramingKeys::apply(fields, next.offset(offset.map(Option::unwrap_or_default)))
}
