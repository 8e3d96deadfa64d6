//! How long a change takes.

use rig_core::{Blend, Ease};

use super::{AboveZero, AtLeastZero, Fields, Form, Node, OneOf, Share, forms};
use crate::{
    error::Result,
    schema::{Kind, table},
};

table! {
    BlendKeys "Blend": builds Blend {
        /// How long it takes. 0 is a cut. It is required without a `speed`.
        over: AtLeastZero, in SECONDS;
        /// Its mean [speed](#speeds), in place of `over`.
        speed: AboveZero, in SPEED;
        /// How it gets there. Each starts and ends at rest.
        ease: Ease, default "`\"in_out\"`" => Blend::ease;
    }
}

forms! {
    Ease: Kind { lua: "rig.Ease|number[]", takes: "[a Bézier](#eases)", ..OneOf::<Ease>::KIND }, ease;
    Blend: Kind::new("number|rig.Blend", "[a blend](#blends)").table(BlendKeys::TABLE).short_for(&["over"]), blend;
}

fn ease(node: &Node) -> Result<Ease> {
    if !node.is_list() {
        return OneOf::<Ease>::read(node);
    }
    let [x1, y1, x2, y2] = &node.list()?[..] else {
        return Err(node.error("expected the four numbers of a Bézier: x1, y1, x2, y2"));
    };
    let height = |node: &Node| {
        let y = node.number().ok().filter(|y| (-2.0..=3.0).contains(y));
        y.ok_or_else(|| node.expected("a number from -2 to 3"))
    };
    Ok(Ease::bezier(Share::read(x1)?, height(y1)?, Share::read(x2)?, height(y2)?))
}

fn blend(node: &Node) -> Result<Blend> {
    if node.is_number() {
        return AtLeastZero::read(node).map(Blend::over);
    }
    timing(&node.fields_or("a number of seconds", BlendKeys::KEYS)?)
}

/// The blend of a table that includes its keys.
pub(super) fn timing(fields: &Fields) -> Result<Blend> {
    let blend = match (BlendKeys::over(fields)?, BlendKeys::speed(fields)?) {
        (Some(seconds), None) => Blend::over(seconds),
        (None, Some(speed)) => Blend::at_speed(speed),
        (Some(_), Some(_)) => return Err(fields.get("speed")?.error("cannot be used with over")),
        (None, None) => Blend::over(AtLeastZero::read(&fields.get("over")?)?),
    };
    BlendKeys::apply(fields, blend)
}
