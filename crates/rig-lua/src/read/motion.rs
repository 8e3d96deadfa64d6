//! How a shot moves: its smoothing, its look-ahead and its turning.

use rig_core::{Heading, Lookahead, Name, Smooth};

use super::{
    AboveZero, AtLeastZero, DataName, Form, Node, OneOf, Required, each, forms,
    methods::method,
    shapes::{Axes, AxesKeys},
};
use crate::{
    error::Result,
    schema::{Kind, table, words::Method},
};

table! {
    /// A half-life is the seconds that it takes to close half of a sudden gap. More is calmer, and later.
    SmoothKeys "Smooth" at "smooth": builds Smooth {
        /// `"spring"` starts and stops gently, `"lerp"` starts at full speed, and `"average"` arrives exactly.
        by: OneOf<Method<Smooth>>, default "`\"spring\"`";
        /// The half-life of the position.
        pan: TimeByWay, in SECONDS, default "`0.15`", with "spring" "lerp"
            => each([Smooth::pan_x, Smooth::pan_y, Smooth::pan_up, Smooth::pan_down]);
        /// The half-life of the height. Turning uses `outward`.
        zoom: ZoomTimes, in SECONDS, default "`0.3`", with "spring" "lerp" => each([Smooth::zoom_out, Smooth::zoom_in]);
        /// The time that is averaged over.
        window: AtLeastZero, in SECONDS, default "`1 / 6`", with "average" => Smooth::window;
        /// The fastest pan.
        max_speed: f32, in SPEED => Smooth::max_speed;
        /// The hardest that the pan speeds up or brakes.
        max_acceleration: f32, in ACCELERATION => Smooth::max_acceleration;
    }

    WaysKeys "Ways" {
        /// Across.
        x: AtLeastZero, in SECONDS;
        /// Both up and down.
        y: AtLeastZero, in SECONDS;
        /// Towards the top of an upright screen, whichever way y points.
        up: AtLeastZero, in SECONDS, default "as y";
        /// Towards its bottom.
        down: AtLeastZero, in SECONDS, default "as y";
    }

    SmoothZoomKeys "SmoothZoom" at "smooth.zoom" {
        /// The half-life of zooming out, and of turning.
        outward: AtLeastZero, in SECONDS;
        /// The half-life of zooming in.
        inward: AtLeastZero, in SECONDS;
    }

    LookaheadKeys "Lookahead" at "lookahead": builds Lookahead {
        /// How much of the subjects' mean velocity to add to the aim.
        time: TimeByWay, in SECONDS, default "`0`"
            => each([Lookahead::time_x, Lookahead::time_y, Lookahead::time_up, Lookahead::time_down]);
        /// Only the speed beyond this counts. At a jump's speed in `y`, only a longer fall looks ahead.
        min_speed: ByAxis, in SPEED, default "`0`" => each([Lookahead::min_speed_x, Lookahead::min_speed_y]);
        /// Its own half-life.
        smooth: f32, in SECONDS => Lookahead::smooth;
        /// The furthest that it moves the aim.
        max: f32, in LENGTH => Lookahead::max;
        /// A fixed shift of the aim, which is not smoothed or limited. A change passes through a dead zone.
        offset: Axes, in LENGTH => each([Lookahead::offset_x, Lookahead::offset_y]);
        /// A shift that moves even a locked axis, a fixed point, a rail or a grid's cell, for looking up or down.
        peek: Axes, in LENGTH => each([Lookahead::peek_x, Lookahead::peek_y]);
        /// A shift of the aim in x towards where the subjects face, which at first is +x.
        facing: f32, in LENGTH => Lookahead::facing;
        /// How far they must go back before they face the other way.
        flip_after: f32, in LENGTH => Lookahead::flip_after;
        /// A value in the subjects' [data](#values-in-the-data) that says which way they face, for `facing`.
        from: DataName, default "a guess from their motion" => Lookahead::facing_from;
        /// What x and y mean in all of these. The screen's turn with the view, and are the world's while it is upright.
        axes: OneOf<rig_core::Axes>, default "`\"world\"`" => Lookahead::axes;
    }

    RotationKeys "Rotation" at "rotation": builds Heading {
        /// The name of an angle in the subject's [data](#values-in-the-data), or `"velocity"`.
        follow: Required<Name>;
        /// Added to that. With 0, the subject points to the right of the screen.
        offset: f32, in RADIANS, default "`0`" => Heading::offset;
        /// The half-life of the spring that turns the view. Less than 0.02 counts as that.
        smooth: f32, in SECONDS => Heading::smooth;
        /// In world units a second. Faster than this, the view goes more by the way that the subject is moving
        /// than by its angle. One with no angle in its data is followed by its velocity.
        course_speed: AboveZero, default "none" => Heading::course_speed;
    }
}

/// A shot's angle.
pub(crate) enum Rotation {
    Fixed(f32),
    Follows(Heading),
}

forms! {
    Rotation: Kind::new("number|rig.Rotation", "a number, or [a table](#rotation)").table(RotationKeys::TABLE), rotation;
    Smooth: Kind::new("number|rig.Smooth", "a half-life, or [a table](#smooth)")
        .table(SmoothKeys::TABLE)
        .short_for(&["pan", "zoom"]), smooth;
    Lookahead: Kind::new("number|rig.Lookahead", "seconds, or [a table](#lookahead)")
        .table(LookaheadKeys::TABLE)
        .short_for(&["time"]), lookahead;

    TimeByWay -> [Option<f32>; 4]: Kind::new("number|rig.Ways", "a number, or `{ x =, y =, up =, down = }`")
        .table(WaysKeys::TABLE)
        .short_for(&["x", "y"]), time_by_way;
    ByAxis -> [Option<f32>; 2]: Kind::new("number|rig.Axes", "a number, or `{ x =, y = }`")
        .table(AxesKeys::TABLE)
        .short_for(AxesKeys::KEYS), by_axis;
    ZoomTimes -> [Option<f32>; 2]: Kind::new("number|rig.SmoothZoom", "a number, or `{ outward =, inward = }`")
        .table(SmoothZoomKeys::TABLE)
        .short_for(SmoothZoomKeys::KEYS), zoom_times;
}

fn smooth(node: &Node) -> Result<Smooth> {
    if node.is_number() {
        // A half-life suits every method: an average closes half of a gap in half of its window.
        let half_life = AtLeastZero::read(node)?;
        return Ok(Smooth::default().half_life(half_life).window(2.0 * half_life));
    }
    let fields = &node.fields_or("a half-life", SmoothKeys::KEYS)?;
    SmoothKeys::apply(fields, method(node, fields, SmoothKeys::TABLE, SmoothKeys::by(fields)?)?)
}

fn lookahead(node: &Node) -> Result<Lookahead> {
    if node.is_number() {
        return AtLeastZero::read(node).map(Lookahead::new);
    }
    let fields = &node.fields_or("a number of seconds", LookaheadKeys::KEYS)?;
    node.note_facing(fields.has("facing"), fields.has("from"));
    LookaheadKeys::apply(fields, Lookahead::default())
}

fn rotation(node: &Node) -> Result<Rotation> {
    if node.is_number() {
        return node.number().map(Rotation::Fixed);
    }
    let fields = &node.fields_or("a number", RotationKeys::KEYS)?;
    let name = RotationKeys::follow(fields)?;
    let heading = if name == "velocity" {
        if RotationKeys::course_speed(fields)?.is_some() {
            return Err(node.error("`course_speed` needs `follow` to name an angle in the data"));
        }
        Heading::velocity()
    } else {
        Heading::data(fields.get("follow")?.data_name()?)
    };
    RotationKeys::apply(fields, heading).map(Rotation::Follows)
}

fn time_by_way(node: &Node) -> Result<[Option<f32>; 4]> {
    if node.is_number() {
        let both = Some(AtLeastZero::read(node)?);
        return Ok([both, both, None, None]);
    }
    let fields = &node.fields_or("a number", WaysKeys::KEYS)?;
    Ok([WaysKeys::x(fields)?, WaysKeys::y(fields)?, WaysKeys::up(fields)?, WaysKeys::down(fields)?])
}

fn by_axis(node: &Node) -> Result<[Option<f32>; 2]> {
    if node.is_number() {
        return Ok([Some(AtLeastZero::read(node)?); 2]);
    }
    let fields = node.fields_or("a number", AxesKeys::KEYS)?;
    Ok([fields.read("x", AtLeastZero::read)?, fields.read("y", AtLeastZero::read)?])
}

fn zoom_times(node: &Node) -> Result<[Option<f32>; 2]> {
    if node.is_number() {
        return Ok([Some(AtLeastZero::read(node)?); 2]);
    }
    let fields = &node.fields_or("a number", SmoothZoomKeys::KEYS)?;
    Ok([SmoothZoomKeys::outward(fields)?, SmoothZoomKeys::inward(fields)?])
}
