//! From Lua's tables to the core's data.
//!
//! Everything that a script hands over is read through a [`Node`], and [`keys`](crate::keys) declares what each
//! table may hold.

mod fields;
mod guides;
mod methods;
mod node;
mod policy;
mod screen;
mod shot;
mod spellings;
pub(crate) mod values;
mod zone;

pub(crate) use fields::{Fields, refuse_others, strict};
pub(crate) use node::Node;
pub(crate) use policy::{Config, Definition, policy, y_axis};
pub(crate) use screen::split;
pub(crate) use shot::{Role, shot};
pub(crate) use zone::zone;
#[cfg(feature = "levels")]
pub(crate) use zone::{DRAWN_AS, ENUMS};
