//! The keys of a policy that say how views meet the screen.

use std::ops::RangeInclusive;

use rig_core::{Layout, Pixels, Select, Split};

use super::{AboveZero, Form, Node, OneOf, forms};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    AspectKeys "Aspect" {
        /// The narrowest shape, such as `4 / 3`. A narrower screen has bars above and below.
        min: AboveZero, default "none";
        /// The widest shape, such as `16 / 9`. A wider screen has bars at its sides.
        max: AboveZero, default "none";
    }

    PixelsKeys "Pixels": builds Pixels {
        /// The width of one of the art's pixels.
        size: AboveZero, in LENGTH, default "`1`";
        /// Whether the view moves in whole pixels, while it is not turned. The game has what is left over as
        /// `View::remainder`.
        snap: bool, default "`true`" => Pixels::snap;
        /// Whether the view rests only at heights where a pixel of the art covers a whole number of the
        /// screen's. If none is within the zoom limits, it takes the next one closer in. Give a fit a
        /// `hold`, or a group on the line between two steps will pump.
        whole_zoom: bool, default "`false`" => Pixels::whole_zoom;
    }

    SplitKeys "Split" {
        /// Who has a pane. Of more than four, the first four do.
        players: Select, default "everyone";
        /// `"dynamic"` is one view while the players can share one, and is otherwise parted along the lines
        /// between them. The others are fixed.
        layout: OneOf<Layout>, default "`\"dynamic\"`";
    }
}

forms! {
    Aspect -> RangeInclusive<f32>: Kind::new("number|rig.Aspect", "a number or [a table](#aspect)")
        .table(AspectKeys::TABLE)
        .short_for(&["min", "max"]), aspect;
    Pixels: Kind::new("rig.Pixels", "[a table](#pixels)").table(PixelsKeys::TABLE), pixels;
    Split: Kind::new("rig.Split", "[a table](#split)").table(SplitKeys::TABLE), split;
}

fn aspect(node: &Node) -> Result<RangeInclusive<f32>> {
    if node.is_number() {
        return AboveZero::read(node).map(|only| only..=only);
    }
    let fields = &node.fields_or("a number", AspectKeys::KEYS)?;
    Ok(AspectKeys::min(fields)?.unwrap_or(0.0)..=AspectKeys::max(fields)?.unwrap_or(f32::INFINITY))
}

fn pixels(node: &Node) -> Result<Pixels> {
    let fields = &node.fields(PixelsKeys::KEYS)?;
    PixelsKeys::apply(fields, Pixels::new(PixelsKeys::size(fields)?.unwrap_or(1.0)))
}

fn split(node: &Node) -> Result<Split> {
    let fields = &node.fields(SplitKeys::KEYS)?;
    let players = SplitKeys::players(fields)?.unwrap_or_else(Select::everyone);
    Ok(Split::new(players, SplitKeys::layout(fields)?.unwrap_or_default()))
}
