//! The plain values that pass between a game and a rig.

mod data;
mod event;
mod id;
mod limit;
mod name;
mod parallax;
mod subject;
mod view;
mod wrap;

pub use data::{Data, Value};
pub use event::{Event, EventKind, Signal};
pub use id::Id;
pub(crate) use id::fnv1a;
pub use limit::Limit;
pub use name::Name;
pub use parallax::Parallax;
pub(crate) use parallax::odd_halves;
pub use subject::Subject;
pub use view::{Arrow, View, YAxis};
pub use wrap::Wrap;
