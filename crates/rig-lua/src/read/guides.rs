//! The keys of a shot that steer its aim.

use rig_core::{Attractor, Recenter, Vec2};

use super::{AboveZero, AtLeastZero, DataName, Form, Node, Required, Share, forms};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    RecenterKeys "Recenter" at "recenter": builds Recenter {
        /// The half-life of the drift across the screen.
        x: f32, in SECONDS, default "no drift" => Recenter::x;
        /// The half-life of the drift up and down the screen.
        y: f32, in SECONDS, default "no drift" => Recenter::y;
        /// How long the subjects must have been still on an axis, or `when` must have held, before it drifts.
        after: f32, in SECONDS => Recenter::after;
        /// A value in the subjects' [data](#values-in-the-data), such as `"grounded"`. It drifts only while that
        /// is true. With neither `x` nor `y`, `y` is 0.3.
        when: DataName, default "a guess from stillness" => Recenter::when;
    }

    AttractorKeys "Attractor": builds Attractor {
        /// Where it is.
        x: Required<f32>, in LENGTH;
        /// Where it is.
        y: Required<f32>, in LENGTH;
        /// It pulls fully when the aim is within this.
        inner: Required<AtLeastZero>, in LENGTH;
        /// It starts to pull when the aim is within this.
        outer: Required<AboveZero>, in LENGTH;
        /// How much of the way to itself it takes the aim.
        pull: Share, default "`1`" => Attractor::pull;
        /// The height that it takes the zoom to, within the zoom limits. Zoom triggers ignore it.
        height: AboveZero, in LENGTH => Attractor::height;
    }

    RailKeys "Rail" {
        /// Two or more points that a smooth curve passes through. It is a loop if the last is the first.
        curve: Required<Vec<Vec2>>;
    }

    GridKeys "Grid" at "grid" {
        /// A cell's width.
        width: f32, in LENGTH, default "x is free";
        /// A cell's height.
        height: f32, in LENGTH, default "y is free";
        /// Where a cell has a corner.
        x: f32, in LENGTH;
        /// Where a cell has a corner.
        y: f32, in LENGTH;
        /// How far into the next cell the subjects must go, so that a border does not flicker.
        margin: f32, in LENGTH, default "a quarter of `unit`, or of the smallest subject if that is less";
    }
}

pub(crate) enum Rail {
    Straight(Vec<Vec2>),
    Curved(Vec<Vec2>),
}

forms! {
    Rail: Kind::new("rig.Spot[]|rig.Rail", "a list, each `{ x =, y = }` or `{ 1, 2 }`, or `{ curve = list }`")
        .table(RailKeys::TABLE), rail;
    Recenter: Kind::new("number|rig.Recenter", "a half-life, or [a table](#recenter)")
        .table(RecenterKeys::TABLE)
        .short_for(&["x", "y"]), recenter;
    Attractor: Kind::new("rig.Attractor", "[an attractor](#attractors)").table(AttractorKeys::TABLE), attractor;
    Grid -> ([Vec2; 2], Option<f32>): Kind::new("rig.Grid", "[a table](#grid)").table(GridKeys::TABLE), grid;
}

fn recenter(node: &Node) -> Result<Recenter> {
    if node.is_number() {
        return node.number().map(Recenter::new);
    }
    RecenterKeys::apply(&node.fields_or("a half-life", RecenterKeys::KEYS)?, Recenter::default())
}

fn rail(node: &Node) -> Result<Rail> {
    if node.value.as_table().is_some_and(|table| !table.is_empty()) && !node.is_list() {
        return RailKeys::curve(&node.fields(RailKeys::KEYS)?).map(Rail::Curved);
    }
    Vec::<Vec2>::read(node).map(Rail::Straight)
}

fn attractor(node: &Node) -> Result<Attractor> {
    let fields = &node.fields(AttractorKeys::KEYS)?;
    let position = [AttractorKeys::x(fields)?, AttractorKeys::y(fields)?];
    let (inner, outer) = (AttractorKeys::inner(fields)?, AttractorKeys::outer(fields)?);
    AttractorKeys::apply(fields, Attractor::new(position, inner, outer))
}

/// The size of a cell and a corner of one, and the margin.
fn grid(node: &Node) -> Result<([Vec2; 2], Option<f32>)> {
    let fields = &node.fields(GridKeys::KEYS)?;
    let size =
        [GridKeys::width(fields)?, GridKeys::height(fields)?].map(|it| it.unwrap_or(f32::INFINITY));
    let corner = [GridKeys::x(fields)?, GridKeys::y(fields)?].map(Option::unwrap_or_default);
    Ok(([size.into(), corner.into()], GridKeys::margin(fields)?))
}
