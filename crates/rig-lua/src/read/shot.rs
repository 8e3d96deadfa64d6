use mlua::Value;
use rig_core::{Keep, Lookahead, Name, Point, Rect, Shot};

use super::{Fields, Node, guides, methods, values};
use crate::{error::Result, hooks::ShotHooks, keys};

/// What a table of settings is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A shot. What it leaves out is the default.
    Whole,
    /// To be laid over a shot. What it leaves out is the shot's.
    Override,
}

/// Reads a table of settings in a policy whose shots have these `names`.
pub(crate) fn shot(node: &Node, role: Role, names: &[Name]) -> Result<(Shot, ShotHooks)> {
    let fields = node.fields(keys::SHOT)?;
    let mut shot = Shot::new();
    shot = fields.apply(shot, "subjects", values::select, Shot::subjects)?;
    shot = fields.apply(shot, "points", points, Shot::points)?;
    shot = fields.apply(shot, "aim", |node| methods::aim(node, role), Shot::aim)?;
    shot = fields.apply(shot, "zoom", |node| methods::zoom(node, role), Shot::zoom)?;
    shot = fields.apply(shot, "padding", values::sides, Shot::padding)?;
    shot = fields.apply(shot, "hud", values::sides, Shot::hud)?;
    shot = fields.apply(shot, "smooth", |node| methods::smooth(node, role), Shot::smooth)?;
    shot = fields.apply(shot, "lookahead", lookahead, Shot::lookahead)?;
    shot = fields.apply(shot, "keep", keep, Shot::keep)?;
    let weight = fields.read("weight", Node::hook)?;
    let offset = fields.read("offset", Node::hook)?;
    shot = fields.apply(shot, "dead_zone", values::sides, Shot::dead_zone)?;
    shot = fields.apply(shot, "recenter", guides::recenter, Shot::recenter)?;
    shot = axes(shot, &fields, "scroll", [Shot::scroll_x, Shot::scroll_y])?;
    shot = fields.apply(shot, "attractors", guides::attractors, Shot::attractors)?;
    shot = fields.apply(shot, "rail", values::path, Shot::rail)?;
    shot =
        fields.apply(shot, "grid", guides::grid, |shot, [size, origin]| shot.grid(size, origin))?;
    shot = fields.apply(shot, "empty", |node| node.shot_name(names), Shot::empty)?;
    shot = fields.apply(shot, "rotation", Node::number, Shot::rotation)?;
    shot = fields.apply(shot, "bounds", bounds, |shot, bounds| match bounds {
        Some(rect) => shot.bounds(rect),
        None => shot.bounds_of_zone(),
    })?;
    shot = fields.apply(shot, "soft_stop", Node::number, Shot::soft_stop)?;
    shot = fields.apply(shot, "blend", values::blend, Shot::blend)?;
    shot = fields.apply(shot, "clock", |node| node.word("clock", keys::CLOCKS), Shot::clock)?;
    Ok((shot, ShotHooks { weight, offset }))
}

impl Node {
    pub(crate) fn shot_name(&self, names: &[Name]) -> Result<Name> {
        self.one_of("shot", names.iter().map(Name::as_str)).map(Name::new)
    }
}

/// A rectangle, or none for that of the zone.
fn bounds(node: &Node) -> Result<Option<Rect>> {
    match node.value {
        Value::Table(_) => values::rect(node).map(Some),
        _ if node.word("bounds", &[("zone", ())]).is_ok() => Ok(None),
        _ => Err(node.expected("a rectangle or \"zone\"")),
    }
}

fn points(node: &Node) -> Result<Vec<Point>> {
    node.list()?.iter().map(values::point).collect()
}

fn lookahead(node: &Node) -> Result<Lookahead> {
    if node.is_number() {
        return values::seconds(node).map(Lookahead::new);
    }
    let fields = node.fields_or("a number of seconds", keys::LOOKAHEAD)?;
    let times = [Lookahead::time_x, Lookahead::time_y];
    let lookahead = methods::pair(Lookahead::default(), &fields, "time", keys::AXES, times)?;
    fields.numbers(
        axes(lookahead, &fields, "offset", [Lookahead::offset_x, Lookahead::offset_y])?,
        &[
            ("smooth", Lookahead::smooth),
            ("max", Lookahead::max),
            ("facing", Lookahead::facing),
            ("flip_after", Lookahead::flip_after),
        ],
    )
}

/// Applies a `key` that is a table of `x`, `y` or both.
fn axes<B>(builder: B, fields: &Fields, key: &str, [x, y]: [fn(B, f32) -> B; 2]) -> Result<B> {
    let Some(node) = fields.get(key)?.given() else { return Ok(builder) };
    node.fields(keys::AXES)?.numbers(builder, &[("x", x), ("y", y)])
}

fn keep(node: &Node) -> Result<Keep> {
    if let Value::Boolean(keep) = node.value {
        return Ok(keep.into());
    }
    if !node.value.is_string() && !node.is_list() {
        let fields = node.fields_or("true, false, a tag, a list of tags", keys::KEEP)?;
        if let Some(leaders) = fields.get("leaders")?.given() {
            fields.only(&["leaders"], "leaders")?;
            let count = leaders.whole().and_then(|count| count.try_into().ok());
            return count
                .map(Keep::Leaders)
                .ok_or_else(|| leaders.expected("a whole number, 0 or more"));
        }
    }
    values::select(node).map(Keep::Only)
}
