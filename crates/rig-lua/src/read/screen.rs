//! The keys of a policy that say how views meet the screen.

use rig_core::{Pixels, Select, Split};

use super::{Node, values};
use crate::{error::Result, keys};

pub(super) fn pixels(node: &Node) -> Result<Pixels> {
    let fields = node.fields(keys::PIXELS)?;
    let pixels = Pixels::new(fields.read("size", Node::number)?.unwrap_or(1.0));
    let pixels = fields.apply(pixels, "snap", Node::flag, Pixels::snap)?;
    fields.apply(pixels, "whole_zoom", Node::flag, Pixels::whole_zoom)
}

pub(crate) fn split(node: &Node) -> Result<Split> {
    let fields = node.fields(keys::SPLIT)?;
    let players = fields.read("players", values::select)?.unwrap_or_else(Select::everyone);
    let layout = fields.read("layout", |node| node.word("layout", keys::LAYOUTS))?;
    Ok(Split::new(players, layout.unwrap_or_default()))
}
