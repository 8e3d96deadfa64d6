//! The settings that have a method, `by`, and options that go with it.

use rig_core::{Aim, Smooth, Zoom};

use super::{
    Fields, Node, Role,
    values::{position, seconds},
};
use crate::{
    error::Result,
    keys::{self, AIMS, Keys, Methods, SMOOTHS, ZOOMS},
};

/// Starts the method that `by` names, or one that merges if it names none.
fn method<T: Default>(fields: &Fields, methods: Methods<T>, role: Role) -> Result<T> {
    if let Some((start, usable)) = fields.read("by", |by| by.word("method", methods))? {
        fields.only(usable, &format!("by = {:?}", fields.get("by")?.text()?))?;
        return Ok(start());
    }
    // An override may land on a shot with any method, but some one method must suit it.
    let suits = |(_, (_, usable)): &(_, (_, Keys))| fields.only(usable, "").is_ok();
    if role == Role::Whole || !methods.iter().any(suits) {
        let (name, (_, usable)) = methods[0];
        fields.only(usable, &format!("by = {name:?}, the default"))?;
    }
    Ok(T::default())
}

pub(super) fn aim(node: &Node, role: Role) -> Result<Aim> {
    if node.value.is_string() {
        return Ok(node.word("method", AIMS)?.0());
    }
    let fields = node.fields_or("the name of a method", keys::AIM)?;
    let aim = if fields.has("x") && fields.has("y") && !fields.has("by") {
        fields.only(&["x", "y", "follow"], "x and y, which aim at a fixed point")?;
        Aim::point(position(&fields)?)
    } else {
        fields.numbers(method(&fields, AIMS, role)?, &[("x", Aim::x), ("y", Aim::y)])?
    };
    fields.numbers(aim, &[("leader", Aim::leader), ("follow", Aim::follow)])
}

pub(super) fn zoom(node: &Node, role: Role) -> Result<Zoom> {
    if !node.value.is_table() {
        return Err(node.expected("a table, such as { height = 18 } or { by = \"fit\" }"));
    }
    let fields = node.fields(keys::ZOOM)?;
    if let Some(height) = fields.read("height", Node::number)? {
        fields.only(&["height"], "height, which fixes the zoom")?;
        return Ok(Zoom::height(height));
    }
    fields.numbers(
        method(&fields, ZOOMS, role)?,
        &[
            ("min_height", Zoom::min_height),
            ("min_width", Zoom::min_width),
            ("max_height", Zoom::max_height),
            ("out_beyond", Zoom::out_beyond),
            ("in_within", Zoom::in_within),
            ("out_rate", Zoom::out_rate),
            ("in_rate", Zoom::in_rate),
            ("hold", Zoom::hold),
            ("per_speed", Zoom::per_speed),
        ],
    )
}

pub(super) fn smooth(node: &Node, role: Role) -> Result<Smooth> {
    if node.is_number() {
        // A half-life suits every method: an average closes half of a gap in half of its window.
        let half_life = seconds(node)?;
        return Ok(Smooth::default().half_life(half_life).window(2.0 * half_life));
    }
    let fields = node.fields_or("a half-life", keys::SMOOTH)?;
    let mut smooth = method(&fields, SMOOTHS, role)?;
    smooth = pair(smooth, &fields, "pan", keys::AXES, [Smooth::pan_x, Smooth::pan_y])?;
    smooth = pair(smooth, &fields, "zoom", keys::SMOOTH_ZOOM, [Smooth::zoom_out, Smooth::zoom_in])?;
    smooth = fields.apply(smooth, "window", seconds, Smooth::window)?;
    fields.numbers(
        smooth,
        &[("max_speed", Smooth::max_speed), ("max_acceleration", Smooth::max_acceleration)],
    )
}

/// Applies a `key` that is one time for both of its `parts`, or a table of them.
pub(super) fn pair<B>(
    builder: B,
    fields: &Fields,
    key: &str,
    parts: Keys,
    [first, second]: [fn(B, f32) -> B; 2],
) -> Result<B> {
    let Some(node) = fields.get(key)?.given() else { return Ok(builder) };
    if node.is_number() {
        let both = seconds(&node)?;
        return Ok(second(first(builder, both), both));
    }
    let fields = node.fields_or("a number", parts)?;
    fields.apply(fields.apply(builder, parts[0], seconds, first)?, parts[1], seconds, second)
}
