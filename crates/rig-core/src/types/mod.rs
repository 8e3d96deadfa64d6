//! The plain values that pass between a game and a rig.

mod data;
mod event;
mod id;
mod limit;
mod name;
mod subject;
mod view;

pub use data::{Data, Value};
pub use event::{Event, EventKind, Signal};
pub use id::Id;
#[cfg(feature = "serde")]
pub(crate) use id::fnv1a;
pub use limit::Limit;
pub use name::Name;
pub use subject::Subject;
pub use view::{Arrow, View, YAxis};
