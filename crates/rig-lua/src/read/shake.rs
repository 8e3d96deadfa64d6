use rig_core::{Impulse, Name, Shake, Sway, Vec2};

use super::{AboveZero, AtLeastZero, Form, Fraction, Node, Whole, forms, shapes::AxesKeys};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    ShakeKeys "Shake" includes NamedShakeKeys: builds Shake {
        /// The furthest that all shakes and impulses together move the view.
        max: AboveZero, in HEIGHTS, default "`0.2`" => Shake::max;
        /// Whether a shake may show what lies past the bounds.
        past_bounds: bool, default "`false`" => Shake::past_bounds;
        /// The most of its height that the view zooms in by, where the bounds leave a shake no room.
        make_room: Fraction, default "`0`" => Shake::make_room;
    }

    NamedShakeKeys "NamedShake": builds Shake {
        /// The furthest that full trauma moves the view on each of the screen's axes. One that is left out
        /// of a table is 0.
        size: SizeByAxis, in HEIGHTS, default "`0.05`" => |shake, [x, y]| shake.size_by_axis(x, y);
        /// The furthest that it turns the view. With `pixels`, it does not turn unless this is given.
        angle: AtLeastZero, in RADIANS, default "`0.02`" => Shake::angle;
        /// New directions a second.
        frequency: AboveZero, default "`15`" => Shake::frequency;
        /// Trauma lost in a second.
        decay: AboveZero, default "`1`" => Shake::decay;
        /// The share of its height by which full trauma zooms the view in.
        punch: Fraction, default "`0`" => Shake::punch;
        /// Picks the noise.
        seed: Whole, default "`0`" => |shake, seed| shake.seed(seed.cast_unsigned());
    }

    SwayKeys "Sway" at "sway": builds Sway {
        /// The furthest that it moves the view on each axis. 0.01 is a steady hand.
        size: f32, in HEIGHTS => Sway::size;
        /// The furthest that it turns the view.
        angle: f32, in RADIANS => Sway::angle;
        /// About how many new directions it takes in a second.
        frequency: f32 => Sway::frequency;
    }

    ImpulseKeys "Impulse": builds Impulse {
        /// How far to kick the view.
        x: f32, in LENGTH;
        /// How far to kick the view.
        y: f32, in LENGTH;
        /// How long it takes to die away.
        over: AboveZero, in SECONDS, default "`0.4`" => Impulse::over;
        /// Where in the world it comes from. It needs `radius`.
        at: Vec2;
        /// The distance from `at` over which it weakens to nothing.
        radius: AboveZero, in LENGTH;
    }
}

forms! {
    Shake: Kind::new("rig.Shake", "[a table](#shake)").table(ShakeKeys::TABLE),
        shake;
    Shakes -> Vec<(Name, Shake)>:
        Kind::new("table<string, rig.NamedShake>", "[shakes](#named-shakes) by name").table(NamedShakeKeys::TABLE),
        shakes;
    SizeByAxis -> [f32; 2]: Kind::new("number|rig.Axes", "a number, or `{ x =, y = }`")
        .table(AxesKeys::TABLE)
        .short_for(AxesKeys::KEYS), size_by_axis;
    Sway: Kind::new("number|rig.Sway", "a size, or [a table](#sway)").table(SwayKeys::TABLE).short_for(&["size"]), sway;
    Impulse: Kind::new("rig.Impulse", "a table").table(ImpulseKeys::TABLE), impulse;
}

fn shake(node: &Node) -> Result<Shake> {
    let fields = &node.fields(ShakeKeys::KEYS)?;
    ShakeKeys::apply(fields, NamedShakeKeys::apply(fields, Shake::new())?)
}

fn shakes(node: &Node) -> Result<Vec<(Name, Shake)>> {
    let read =
        |node: &Node| NamedShakeKeys::apply(&node.fields(NamedShakeKeys::KEYS)?, Shake::new());
    node.entries()?.into_iter().map(|(name, node)| Ok((name, read(&node)?))).collect()
}

fn size_by_axis(node: &Node) -> Result<[f32; 2]> {
    if node.is_number() {
        return Ok([AtLeastZero::read(node)?; 2]);
    }
    let fields = node.fields_or("a number", AxesKeys::KEYS)?;
    let axes = [fields.read("x", AtLeastZero::read)?, fields.read("y", AtLeastZero::read)?];
    Ok(axes.map(Option::unwrap_or_default))
}

fn sway(node: &Node) -> Result<Sway> {
    if node.is_number() {
        return AtLeastZero::read(node).map(Sway::new);
    }
    SwayKeys::apply(&node.fields_or("a size", SwayKeys::KEYS)?, Sway::default())
}

fn impulse(node: &Node) -> Result<Impulse> {
    let fields = &node.fields(ImpulseKeys::KEYS)?;
    let kick = match [ImpulseKeys::x(fields)?, ImpulseKeys::y(fields)?] {
        [None, None] => return Err(node.error("expected x or y: how far to kick the view")),
        kick => kick.map(Option::unwrap_or_default),
    };
    let impulse = ImpulseKeys::apply(fields, Impulse::new(kick))?;
    match (ImpulseKeys::at(fields)?, ImpulseKeys::radius(fields)?) {
        (None, None) => Ok(impulse),
        // Reading the one that is missing says what it should be.
        _ => {
            Ok(impulse
                .at(Vec2::read(&fields.get("at")?)?, AboveZero::read(&fields.get("radius")?)?))
        }
    }
}
