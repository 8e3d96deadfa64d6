//! The settings that have a method, `by`, and options that go with it.

use rig_core::{Aim, Zoom};

use super::{Fields, Form, Node, OneOf, Role, forms, shapes::position};
use crate::{
    error::Result,
    schema::{
        Kind, Table, table,
        words::{Method, Word},
    },
};

table! {
    AimKeys "Aim" at "aim": builds Aim {
        /// How it finds its point.
        by: OneOf<Method<Aim>>, default "`\"box\"`";
        /// What multiplies the weight of first place.
        leader: f32, with "rank" => Aim::leader;
        /// Locks x to this. With `y` and no `by`, it is a fixed point.
        x: f32, in LENGTH;
        /// Locks y to this. With `x` and no `by`, it is a fixed point.
        y: f32, in LENGTH;
        /// The share of the way from the zone to the subjects. A fixed point takes it too.
        follow: f32, with "zone" => Aim::follow;
    }

    ZoomKeys "Zoom" at "zoom": builds Zoom {
        /// Fixes the view's height. It takes no other key.
        height: f32, in LENGTH;
        /// How it finds its height.
        by: OneOf<Method<Zoom>>, default "`\"fit\"`";
        /// The closest zoom.
        min_height: f32, in LENGTH => Zoom::min_height;
        /// The closest zoom as a width, for narrow screens.
        min_width: f32, in LENGTH => Zoom::min_width;
        /// The furthest zoom. Subjects that do not fit are given up.
        max_height: f32, in LENGTH => Zoom::max_height;
        /// The furthest zoom as a width, for wide screens. It outranks `min_height`, and is reported as the
        /// limit `max_height`.
        max_width: f32, in LENGTH => Zoom::max_width;
        /// The outer rectangle, where 1 is the screen's edge. At a wall, both are measured from where the
        /// view would be without it.
        out_beyond: f32, with "triggers" => Zoom::out_beyond;
        /// The inner rectangle.
        in_within: f32, with "triggers" => Zoom::in_within;
        /// How fast the height grows.
        out_rate: f32, in HEIGHTS_A_SECOND, with "triggers" => Zoom::out_rate;
        /// How fast it shrinks.
        in_rate: f32, in HEIGHTS_A_SECOND, with "triggers" => Zoom::in_rate;
        /// How long a height is held before zooming in from it. A height that the brake needed to keep
        /// someone is held too.
        hold: f32, in SECONDS => Zoom::hold;
        /// Height added for each unit a second of the subjects' speed. It is smoothed as the look-ahead is.
        per_speed: f32, with "fit" "zone" => Zoom::per_speed;
    }
}

forms! {
    Aim: Kind::new("rig.AimBy|rig.Aim", "[a method or a table](#aim)").table(AimKeys::TABLE).short_for(&["by"]), aim;
    Zoom: Kind::new("rig.Zoom", "[a table](#zoom)").table(ZoomKeys::TABLE), zoom;
}

/// Starts the method that was given as `by`, or one that merges if none was.
pub(super) fn method<T: Default>(
    node: &Node,
    fields: &Fields,
    table: &Table,
    by: Option<Method<T>>,
) -> Result<T>
where
    Method<T>: Word,
{
    let suits = |method: &str, choice: &str| {
        let usable =
            table.all().filter(|key| key.methods.is_empty() || key.methods.contains(&method));
        fields.only(&usable.map(|key| key.name).collect::<Vec<_>>(), choice)
    };
    let mut methods = Method::<T>::SET.words.iter().map(|(word, _)| *word);
    if let Some(start) = by {
        let given = fields.get("by")?;
        suits(given.one_of("method", methods)?, &format!("by = {:?}", given.text()?))?;
        return Ok(start());
    }
    // An override may land on a shot with any method, but some one method must suit it.
    let default = Method::<T>::SET.words[0].0;
    if node.role == Role::Whole || !methods.any(|method| suits(method, "").is_ok()) {
        suits(default, &format!("by = {default:?}, the default"))?;
    }
    Ok(T::default())
}

fn aim(node: &Node) -> Result<Aim> {
    if node.value.is_string() {
        return Ok(OneOf::<Method<Aim>>::read(node)?());
    }
    let fields = &node.fields_or("the name of a method", AimKeys::KEYS)?;
    let aim = match (AimKeys::by(fields)?, [AimKeys::x(fields)?, AimKeys::y(fields)?]) {
        (None, [Some(_), Some(_)]) => {
            fields.only(&["x", "y", "follow"], "x and y, which aim at a fixed point")?;
            Aim::point(position(fields)?)
        }
        (by, locks) => {
            super::each([Aim::x, Aim::y])(method(node, fields, AimKeys::TABLE, by)?, locks)
        }
    };
    AimKeys::apply(fields, aim)
}

fn zoom(node: &Node) -> Result<Zoom> {
    if !node.value.is_table() {
        return Err(node.expected("a table, such as { height = 18 } or { by = \"fit\" }"));
    }
    let fields = &node.fields(ZoomKeys::KEYS)?;
    if let Some(height) = ZoomKeys::height(fields)? {
        fields.only(&["height"], "height, which fixes the zoom")?;
        return Ok(Zoom::height(height));
    }
    ZoomKeys::apply(fields, method(node, fields, ZoomKeys::TABLE, ZoomKeys::by(fields)?)?)
}
