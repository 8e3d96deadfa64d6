//! The custom fields of a level or an entity.

use rig_core::{Name, Vec2, glam::DVec2};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use crate::level::{Properties, Property};

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    identifier: String,
    /// Such as `Float`, `LocalEnum.Shot` or `Array<Point>`.
    #[serde(rename = "__type")]
    kind: Option<String>,
    #[serde(default, rename = "__value")]
    value: Value,
}

/// Points have no position until they are [`placed`].
pub(super) fn read<'de, D: Deserializer<'de>>(json: D) -> Result<Properties, D::Error> {
    let entry = |field: Field| {
        let is_enum = field.kind.is_some_and(|kind| kind.contains("Enum"));
        Some((field.identifier.into(), property(&field.value, is_enum)?))
    };
    let fields = Vec::<Field>::deserialize(json)?;
    Properties::new(fields.into_iter().filter_map(entry)).checked().map_err(D::Error::custom)
}

/// A null is a field or an item that nobody has filled in.
fn property(value: &Value, is_enum: bool) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => Property::Number(number.as_f64()?),
        Value::String(text) if is_enum => Property::Enum(Name::new(text)),
        Value::String(text) => Property::Text(Name::new(text)),
        Value::Array(items) => {
            Property::List(items.iter().filter_map(|item| property(item, is_enum)).collect())
        }
        Value::Object(members) => match (value["cx"].as_f64(), value["cy"].as_f64()) {
            (Some(x), Some(y)) => Property::Point { cell: [x, y], position: Vec2::ZERO },
            _ => Property::Members(Properties::new(
                members
                    .iter()
                    .filter_map(|(name, it)| Some((Name::new(name), property(it, false)?))),
            )),
        },
    })
}

/// With each point in the middle of its cell, on a `grid` that starts at `corner`.
pub(super) fn placed(fields: &Properties, corner: DVec2, grid: f64) -> Properties {
    Properties::new(fields.iter().map(|(name, it)| (name.clone(), place(it, corner, grid))))
}

fn place(value: &Property, corner: DVec2, grid: f64) -> Property {
    match value {
        Property::Point { cell, .. } => {
            let position = corner + (DVec2::from(*cell) + 0.5) * grid;
            Property::Point { cell: *cell, position: position.as_vec2() }
        }
        Property::List(all) => {
            Property::List(all.iter().map(|it| place(it, corner, grid)).collect())
        }
        other => other.clone(),
    }
}
