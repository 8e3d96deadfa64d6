//! The options of `cam`'s commands, moves and waits.

use rig_core::{Blend, Ease, Id, Move, Vec2, Waypoint};

use super::{AboveZero, AtLeastZero, Form, Node, Required, forms, shapes::Axes, values::share};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    UseKeys "Use" {
        /// How the camera changes.
        blend: Blend, default "the shot's, or else the policy's";
        /// Replaces the blend's ease.
        ease: Ease;
    }

    LockKeys "Lock" includes UseKeys {
        /// The zone to lock on, even if nobody is in it.
        zone: Required<ZoneName>;
    }

    HandBackKeys "HandBack": builds Move {
        /// How long it takes.
        over: AtLeastZero, in SECONDS, default "`1`" => Move::over;
        /// The camera's mean [speed](#speeds), in place of `over`.
        speed: AboveZero, in SPEED => Move::speed;
        /// How it gets there.
        ease: Ease, default "`\"in_out\"`" => Move::ease;
        /// How long before its end the next line runs, so that [moves flow](#paths) into each other.
        flow: AtLeastZero, in SECONDS, default "`0`" => Move::flow;
        /// With `false` the next line runs at once, so that moves run together.
        wait: bool, default "`true`";
    }

    FramingKeys "Framing": builds Move {
        /// The view's height.
        height: AboveZero, in LENGTH, default "as it is, or as the shot has it" => Move::height;
        /// The view's angle.
        rotation: f32, in RADIANS, default "as it is, or as the shot has it" => Move::rotation;
    }

    TargetKeys "Target" {
        /// With `y`, the point to look at.
        x: f32, in LENGTH;
        /// With `x`, the point to look at.
        y: f32, in LENGTH;
        /// A subject to go to and follow, in place of `x` and `y`.
        subject: Id;
        /// Where that subject sits on screen: right and up from the centre, where 1 is the edge.
        offset: Axes, default "the centre";
    }

    CutToKeys "CutTo" includes TargetKeys, FramingKeys {}

    MoveToKeys "MoveTo" includes TargetKeys, FramingKeys, HandBackKeys {}

    FollowKeys "Follow" includes FramingKeys, HandBackKeys {}

    TravelKeys "Travel" includes FramingKeys, HandBackKeys {
        /// The points to pass through.
        points: Required<Vec<Waypoint>>;
    }

    WaypointKeys "TravelPoint": builds Waypoint {
        /// Where it is.
        x: Required<f32>, in LENGTH;
        /// Where it is.
        y: Required<f32>, in LENGTH;
        /// The view's height as it passes.
        height: AboveZero, in LENGTH => Waypoint::height;
        /// The time from the point before. If one point has it, all must.
        over: AboveZero, in SECONDS => Waypoint::over;
    }

    ZoomToKeys "ZoomTo" includes HandBackKeys {
        /// The view's height.
        height: Required<AboveZero>, in LENGTH;
    }

    RotateToKeys "RotateTo" includes HandBackKeys {
        /// The view's angle.
        rotation: Required<f32>, in RADIANS;
    }

    LetterboxKeys "Letterbox" includes HandBackKeys {
        /// The share of the screen's height under each bar.
        size: Required<BarSize>;
    }

    FadeToKeys "FadeTo" includes HandBackKeys {
        /// 0 is a clear picture.
        amount: Required<Amount>;
    }

    WaitKeys "Wait" {
        /// The longest that it waits.
        timeout: AtLeastZero, in SECONDS, default "for ever";
    }
}

forms! {
    Waypoint: Kind::new("(rig.TravelPoint|number[])", "[a table](#paths) or `{ 1, 2 }`").table(WaypointKeys::TABLE), waypoint;
    ZoneName -> Node: Kind::new("string", "a zone's name"), |node| Ok(node.clone());
    BarSize -> f32: Kind::new("number", "a number from 0 to 0.5"), |node| share(node, 0.5);
    Amount -> f32: Kind::new("number", "a number from 0 to 1"), |node| share(node, 1.0);
}

fn waypoint(node: &Node) -> Result<Waypoint> {
    if node.is_list() {
        return Vec2::read(node).map(Waypoint::new);
    }
    let fields = &node.fields_or("two numbers", WaypointKeys::KEYS)?;
    WaypointKeys::apply(fields, Waypoint::new([WaypointKeys::x(fields)?, WaypointKeys::y(fields)?]))
}
