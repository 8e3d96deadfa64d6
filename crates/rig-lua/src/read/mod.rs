//! From Lua's tables to the core's data.
//!
//! Everything that a script hands over is read through a [`Node`]. Each file here
//! [declares](crate::schema) some tables' keys, and holds the rules that span several of them.

mod blend;
mod fields;
mod form;
mod guides;
mod methods;
mod motion;
pub(crate) mod moves;
mod node;
mod policy;
mod screen;
mod shake;
pub(crate) mod shapes;
mod shot;
mod spellings;
mod trigger;
pub(crate) mod values;
mod zone;

pub(crate) use fields::{Fields, refuse_others, strict};
pub(crate) use form::*;
pub(crate) use node::Node;
#[cfg(all(test, feature = "levels"))]
pub(crate) use policy::PolicyKeys;
pub(crate) use policy::{Config, Definition, policy, y_axis};
pub(crate) use shot::{Role, ShotKeys, setting, shot};
pub(crate) use zone::zone;
#[cfg(feature = "levels")]
pub(crate) use zone::{DRAWN_AS, ENUMS, ZoneSettingsKeys};
