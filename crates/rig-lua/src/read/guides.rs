//! The keys of a shot that steer its aim.

use rig_core::{Attractor, Recenter, Vec2};

use super::{Node, values};
use crate::{error::Result, keys};

pub(super) fn recenter(node: &Node) -> Result<Recenter> {
    if node.is_number() {
        return node.number().map(Recenter::new);
    }
    node.fields_or("a half-life", keys::RECENTER)?.numbers(
        Recenter::default(),
        &[("x", Recenter::x), ("y", Recenter::y), ("after", Recenter::after)],
    )
}

pub(super) fn attractors(node: &Node) -> Result<Vec<Attractor>> {
    node.list()?.iter().map(attractor).collect()
}

fn attractor(node: &Node) -> Result<Attractor> {
    let fields = node.fields(keys::ATTRACTOR)?;
    let radius = |key| fields.get(key)?.number();
    let attractor = Attractor::new(values::position(&fields)?, radius("inner")?, radius("outer")?);
    fields.numbers(attractor, &[("pull", Attractor::pull), ("height", Attractor::height)])
}

/// The size of a cell, and a corner of one.
pub(super) fn grid(node: &Node) -> Result<[Vec2; 2]> {
    let fields = node.fields(keys::GRID)?;
    let or = |key, default| fields.read(key, Node::number).map(|given| given.unwrap_or(default));
    let size = Vec2::new(or("width", f32::INFINITY)?, or("height", f32::INFINITY)?);
    Ok([size, Vec2::new(or("x", 0.0)?, or("y", 0.0)?)])
}
