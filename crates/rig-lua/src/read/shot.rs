use mlua::Value;
use rig_core::{
    Aim, Attractor, Blend, Clock, Id, Keep, Lookahead, Name, Point, Recenter, Rect, Select,
    Setting, Shot, Sides, Smooth, Sway, Zoom,
};
use serde::{Deserialize, de::value};

use super::{
    Form, Node, OneOf, ShotName, each, forms,
    guides::{Grid, Rail},
    motion::Rotation,
    shapes::{Axes, RectKeys},
};
use crate::{
    error::Result,
    hooks::{Hook, ShotHooks},
    schema::{Kind, set, table},
};

/// What a table of settings is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A shot. What it leaves out is the default.
    Whole,
    /// To be laid over a shot. What it leaves out is the shot's.
    Override,
}

table! {
    ShotKeys "Shot" at "": builds Shot {
        /// Whom it frames.
        subjects: Select, default "everyone" => Shot::subjects;
        /// Fixed places that it frames too.
        points: Vec<Point> => Shot::points;
        /// Where it looks.
        aim: Aim, default "`\"box\"`" => Shot::aim;
        /// How much it shows.
        zoom: Zoom, default "a fit" => Shot::zoom;
        /// Room around the subjects.
        padding: Sides, in LENGTH, default "`2`" => Shot::padding;
        /// The fractions of the screen that the game draws over. A letterbox bar counts where it covers
        /// more. One that grows starts to count at half a screen a second.
        hud: Sides, default "`0`" => Shot::hud;
        /// How it closes on its goal.
        smooth: Smooth, default "a spring" => Shot::smooth;
        /// How far it looks ahead of its subjects.
        lookahead: Lookahead, default "`0`" => Shot::lookahead;
        /// Whom it promises to [keep on screen](#keep). `true` is its subjects.
        keep: Keep, default "`true`" => Shot::keep;
        /// Returns what multiplies the subject's weight. 0 leaves it out.
        weight: WeightHook;
        /// Returns `x, y`, `{ x =, y = }` or nothing: a second framed point, measured from the subject and
        /// never kept. A sudden change is eased in over the policy's `fade`.
        offset: OffsetHook;
        /// How far the aim may stray before the view follows, from the screen's centre, where 1 is the
        /// edge. The view never goes towards a side of `math.huge`.
        dead_zone: Sides, default "`0`" => Shot::dead_zone;
        /// How the view drifts back within its dead zone.
        recenter: Recenter, default "no drift" => Shot::recenter;
        /// How fast the view moves by itself, in game time. On an axis that scrolls, subjects move the view
        /// only through a dead zone or `keep`.
        scroll: Axes, in SPEED => each([Shot::scroll_x, Shot::scroll_y]);
        /// Places that draw the aim and the zoom.
        attractors: Vec<Attractor> => Shot::attractors;
        /// The aim stays on the line or the curve through these two or more points. An empty list is no rail.
        rail: Rail => |shot, rail| match rail {
            Rail::Straight(points) => shot.rail(points),
            Rail::Curved(points) => shot.curved_rail(points),
        };
        /// Cells. It aims at the middle of the one that the subjects are in.
        grid: Grid => |shot, ([size, origin], margin)| set(shot.grid(size, origin), margin, Shot::grid_margin);
        /// The shot to use while this one has no subjects. Those whom a `weight` function leaves out still
        /// count.
        empty: ShotName, default "hold still" => Shot::empty;
        /// From the world's +x towards its +y, or a table of what to follow. The view
        /// [turns the short way round](#rotation).
        rotation: Rotation, in RADIANS, default "`0`" => |shot, rotation| match rotation {
            Rotation::Fixed(radians) => shot.rotation(radians),
            Rotation::Follows(heading) => shot.turn_with(heading),
        };
        /// Its own bounds. `"zone"` stays inside [its zone](#zones). They hold once the blend to the shot
        /// has ended.
        bounds: ShotBounds => |shot, bounds| match bounds {
            Some(rect) => shot.bounds(rect),
            None => shot.bounds_of_zone(),
        };
        /// The distance before a wall over which the view eases to a stop.
        soft_stop: f32, in LENGTH => Shot::soft_stop;
        /// How the view wanders, as if held by hand.
        sway: Sway, default "`0`" => Shot::sway;
        /// How the camera changes to this shot.
        blend: Blend, default "the policy's" => Shot::blend;
        /// `"game"` is [slowed and frozen with the game](time.md#clocks).
        clock: OneOf<Clock>, default "`\"real\"`" => Shot::clock;
    }

    KeepKeys "Keep" {
        /// This many of the shot's subjects, by progress.
        leaders: Count;
        /// The subjects with these ids.
        ids: Vec<Id>;
    }
}

forms! {
    Keep: Kind::new(
        "boolean|string|string[]|rig.Keep",
        "`true`, `false`, [a selection](#common-forms) or `{ leaders = n }`",
    ).table(KeepKeys::TABLE), keep;

    Overrides -> (Shot, ShotHooks): Kind::new("rig.Shot", "keys of [a shot](#shots)").table(ShotKeys::TABLE),
        |node| shot(node, Role::Override);
    ShotBounds -> Option<Rect>: Kind::new("rig.Rect|\"zone\"", "[a rectangle](#common-forms) or `\"zone\"`")
        .table(RectKeys::TABLE), bounds;
    Count -> u32: Kind::new("integer", "a whole number, 0 or more"), count;
    WeightHook -> Hook: Kind::new("fun(cam: rig.Cam, subject: rig.Subject): number", "`function(cam, subject)`"),
        Node::hook;
    OffsetHook -> Hook:
        Kind::new("fun(cam: rig.Cam, subject: rig.Subject): any, number?", "`function(cam, subject)`"), Node::hook;
}

/// Reads a table of settings. The node must [know the shots](Node::among).
pub(crate) fn shot(node: &Node, role: Role) -> Result<(Shot, ShotHooks)> {
    let mut node = node.clone();
    node.role = role;
    let fields = &node.fields(ShotKeys::KEYS)?;
    let shot = ShotKeys::apply(fields, Shot::new())?;
    Ok((shot, ShotHooks { weight: ShotKeys::weight(fields)?, offset: ShotKeys::offset(fields)? }))
}

/// The core's setting behind a key of a shot, which has the same name. The two hooks have none.
pub(crate) fn setting(key: &str) -> Option<Setting> {
    let name: String = key.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    Setting::deserialize(value::StrDeserializer::<value::Error>::new(&name)).ok()
}

impl Node {
    pub(crate) fn shot_name(&self, names: &[Name]) -> Result<Name> {
        self.one_of("shot", names.iter().map(Name::as_str)).map(Name::new)
    }
}

/// A rectangle, or none for that of the zone.
fn bounds(node: &Node) -> Result<Option<Rect>> {
    match node.value {
        Value::Table(_) => Rect::read(node).map(Some),
        _ if node.one_of("bounds", ["zone"].into_iter()).is_ok() => Ok(None),
        _ => Err(node.expected("a rectangle or \"zone\"")),
    }
}

fn count(node: &Node) -> Result<u32> {
    let count = node.whole().and_then(|count| count.try_into().ok());
    count.ok_or_else(|| node.expected("a whole number, 0 or more"))
}

fn keep(node: &Node) -> Result<Keep> {
    if let Value::Boolean(keep) = node.value {
        return Ok(keep.into());
    }
    if !node.value.is_string() && !node.is_list() {
        let fields = node.fields_or("true, false, a tag, a list of tags", KeepKeys::KEYS)?;
        if let Some(leaders) = KeepKeys::leaders(&fields)? {
            return fields.only(&["leaders"], "leaders").map(|()| Keep::Leaders(leaders));
        } else if let Some(ids) = KeepKeys::ids(&fields)? {
            return Ok(Keep::Only(Select::ids(ids)));
        }
    }
    Select::read(node).map(Keep::Only)
}

#[test]
fn every_key_of_a_shot_but_the_hooks_can_be_released_in_the_core() {
    let hooks: Vec<_> = ShotKeys::KEYS.iter().filter(|key| setting(key).is_none()).collect();
    assert_eq!(hooks, [&"weight", &"offset"]);
}
