//! Points, rectangles, polygons and the screen's sides.

use std::ops::Range;

use rig_core::{Area, Point, Rect, Shot, Sides, Vec2, Wrap, Zone};

use super::{
    AboveZero, AtLeastZero, Fields, Form, Node, Required, each, forms, values::check_alone,
};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    AxesKeys "Axes" {
        /// Across.
        x: f32;
        /// Up and down.
        y: f32;
    }

    RectKeys "Rect" {
        /// Such as `{0, 100}`. `math.huge` opens one end.
        x: Span, default "open";
        /// Such as `{-20, 20}`. `math.huge` opens one end.
        y: Span, default "open";
    }

    WrapKeys "Wrap": builds Wrap {
        /// Such as `{0, 200}`: these two values of x are one place.
        x: Span, default "none" => Wrap::x;
        /// The same for y.
        y: Span, default "none" => Wrap::y;
    }

    BoundsKeys "Bounds" includes RectKeys {
        /// Makes it a polygon with these corners. It may be concave.
        points: Vec<Vec2>;
        /// Has no effect here. It is allowed so that a zone's area can be the bounds.
        boxed: bool;
    }

    AreaKeys "Area" {
        /// A rectangle's range, such as `{0, 100}`, or a circle's centre.
        x: SpanOrCentre, default "open, or 0";
        /// A rectangle's range, such as `{0, 100}`, or a circle's centre.
        y: SpanOrCentre, default "open, or 0";
        /// Makes it a circle.
        radius: AboveZero, in LENGTH;
        /// Makes it a polygon with these corners.
        points: Vec<Vec2>;
        /// With `points`: a shot with `bounds = "zone"` stays inside its box, and not its outline.
        boxed: bool, default "`false`";
    }

    SidesKeys "Sides" {
        /// The screen's left.
        left: f32;
        /// The screen's right.
        right: f32;
        /// The screen's top, whichever way y points.
        top: f32;
        /// The screen's bottom, whichever way y points.
        bottom: f32;
        /// Both left and right.
        x: f32;
        /// Both top and bottom.
        y: f32;
    }

    /// It is framed like a subject, and never kept.
    PointKeys "Point": builds Point {
        /// Where it is.
        x: Required<f32>, in LENGTH;
        /// Where it is.
        y: Required<f32>, in LENGTH;
        /// Room around it that is framed too.
        radius: AtLeastZero, in LENGTH, default "`0`" => Point::radius;
        /// Its pull on a mean.
        weight: AtLeastZero, default "`1`" => Point::weight;
    }
}

forms! {
    Vec2: Kind::new("rig.Spot", "`{ x =, y = }` or `{ 1, 2 }`"), spot;
    Rect: Kind::new("rig.Rect", "[a rectangle](#common-forms)").table(RectKeys::TABLE), rect;
    Point: Kind::new("rig.Point", "[a point](#common-forms)").table(PointKeys::TABLE), point;
    Area: Kind::new("rig.Area", "[an area](#areas)").table(AreaKeys::TABLE), area;
    Wrap: Kind::new("rig.Wrap", "[a table](#wrap)").table(WrapKeys::TABLE), wrap;
    Sides: Kind::new("number|rig.Sides", "[sides](#common-forms)")
        .table(SidesKeys::TABLE)
        .short_for(&["left", "right", "top", "bottom"]), sides;

    Axes -> [Option<f32>; 2]: Kind::new("rig.Axes", "`{ x =, y = }`").table(AxesKeys::TABLE), axes;
    Bounds -> Area: Kind::new("rig.Bounds|rig.Rect", "[a rectangle or a polygon](#common-forms)")
        .table(BoundsKeys::TABLE), bounds;
    Span -> Range<f32>: Kind::new("number[]", "a range"), span;
    SpanOrCentre -> Node: Kind::new("number[]|number", "a range or a number"), |node| Ok(node.clone());
}

fn wrap(node: &Node) -> Result<Wrap> {
    let wrap = WrapKeys::apply(&node.fields(WrapKeys::KEYS)?, Wrap::new())?;
    if wrap == Wrap::new() {
        return Err(node.error("expected a range for `x` or `y`, such as `x = { 0, 200 }`"));
    }
    Ok(wrap)
}

fn axes(node: &Node) -> Result<[Option<f32>; 2]> {
    let fields = node.fields(AxesKeys::KEYS)?;
    Ok([AxesKeys::x(&fields)?, AxesKeys::y(&fields)?])
}

/// The `x` and `y` of a table that needs both.
pub(crate) fn position(fields: &Fields) -> Result<Vec2> {
    Ok(Vec2::new(PointKeys::x(fields)?, PointKeys::y(fields)?))
}

fn spot(node: &Node) -> Result<Vec2> {
    if !node.is_list() {
        return position(&node.fields_or("two numbers", AxesKeys::KEYS)?);
    }
    match &node.list()?[..] {
        [x, y] => Ok(Vec2::new(x.number()?, y.number()?)),
        other => Err(node.error(format_args!("expected two numbers, got {}", other.len()))),
    }
}

fn point(node: &Node) -> Result<Point> {
    let fields = node.fields(PointKeys::KEYS)?;
    let point = PointKeys::apply(&fields, Point::new(position(&fields)?))?;
    check_alone(node, Shot::new().points([point])).map(|()| point)
}

fn span(node: &Node) -> Result<Range<f32>> {
    match node.list().as_deref() {
        Ok([low, high]) => Ok(low.number()?..high.number()?),
        _ => Err(node.expected("a range of two numbers, such as {0, 100}")),
    }
}

fn rect(node: &Node) -> Result<Rect> {
    let fields = node.fields(RectKeys::KEYS)?;
    let or_open = |span: Option<_>| span.unwrap_or(f32::NEG_INFINITY..f32::INFINITY);
    let rect = Rect::new(or_open(RectKeys::x(&fields)?), or_open(RectKeys::y(&fields)?));
    for (axis, key) in ["x", "y"].into_iter().enumerate() {
        let (from, to) = (rect.min[axis], rect.max[axis]);
        if let Some(end) = past_the_seam(from, to, node.lap[axis]) {
            return Err(fields.get(key)?.error(format_args!(
                "expected a range from a lower number to a higher one, got {from} to {to}; to cross \
                 the seam, count on past it: {{ {from}, {end} }}"
            )));
        }
    }
    check_alone(node, Shot::new().bounds(rect)).map(|()| rect)
}

/// Where a range that runs backwards would end if it went on round a world that is one `lap` long.
fn past_the_seam(from: f32, to: f32, lap: f32) -> Option<f32> {
    let end = to + lap * ((from - to) / lap).floor() + lap;
    (to < from && from < end && end.is_finite()).then_some(end)
}

/// The polygon of a table that has `points`.
fn polygon(
    fields: &Fields,
    corners: Option<Vec<Vec2>>,
    boxed: Option<bool>,
) -> Result<Option<Area>> {
    let Some(corners) = corners else {
        return match boxed {
            Some(_) => Err(fields.get("boxed")?.error("is only for a polygon, which has `points`")),
            None => Ok(None),
        };
    };
    fields.only(&["points", "boxed"], "points, which make a polygon")?;
    Ok(Some(Area::polygon(corners)))
}

/// A level's area can serve as the bounds, which follow its outline even if it is boxed.
fn bounds(node: &Node) -> Result<Area> {
    let fields = node.fields(BoundsKeys::KEYS)?;
    match polygon(&fields, BoundsKeys::points(&fields)?, BoundsKeys::boxed(&fields)?)? {
        Some(area) => check_alone(node, Zone::new("bounds", area.clone())).map(|()| area),
        None => rect(node).map(Area::from),
    }
}

fn area(node: &Node) -> Result<Area> {
    let fields = node.fields(AreaKeys::KEYS)?;
    let boxed = AreaKeys::boxed(&fields)?;
    if let Some(polygon) = polygon(&fields, AreaKeys::points(&fields)?, boxed)? {
        return Ok(if boxed == Some(true) { polygon.boxed() } else { polygon });
    }
    let (x, y) = (AreaKeys::x(&fields)?, AreaKeys::y(&fields)?);
    if let Some(radius) = AreaKeys::radius(&fields)? {
        // A zone that is carried is usually centred on its carrier.
        let along = |axis: Option<Node>| axis.as_ref().map_or(Ok(0.0), f32::read);
        return Ok(Area::circle([along(x)?, along(y)?], radius));
    }
    match x.filter(Node::is_number) {
        Some(x) => Err(x.expected("a range such as {0, 100}, or a radius beside it for a circle")),
        None => rect(node).map(Area::from),
    }
}

/// Left, right, top and bottom, where they are given.
fn four_sides(node: &Node) -> Result<[Option<f32>; 4]> {
    if node.is_number() {
        return Ok([Some(node.number()?); 4]);
    }
    let fields = &node.fields_or("a number", SidesKeys::KEYS)?;
    let (x, y) = (("x", SidesKeys::x(fields)?), ("y", SidesKeys::y(fields)?));
    let side = |name, own: Option<f32>, (axis, both): (&str, Option<f32>)| match own.and(both) {
        Some(_) => {
            Err(fields.get(name)?.error(format_args!("cannot be used with {axis}, which sets it")))
        }
        None => Ok(own.or(both)),
    };
    Ok([
        side("left", SidesKeys::left(fields)?, x)?,
        side("right", SidesKeys::right(fields)?, x)?,
        side("top", SidesKeys::top(fields)?, y)?,
        side("bottom", SidesKeys::bottom(fields)?, y)?,
    ])
}

fn sides(node: &Node) -> Result<Sides> {
    Ok(each([Sides::left, Sides::right, Sides::top, Sides::bottom])(
        Sides::new(),
        four_sides(node)?,
    ))
}

/// A rectangle of the screen, sized like a trigger, in the units of `View::world_to_unit`.
pub(crate) fn screen_rect(node: &Node) -> Result<Rect> {
    let [left, right, top, bottom] = four_sides(node)?.map(|side| side.unwrap_or(1.0));
    if left + right > 0.0 && top + bottom > 0.0 {
        return Ok(Rect::new(-left..right, -bottom..top));
    }
    Err(node.expected("opposite sides that add up to more than 0"))
}
