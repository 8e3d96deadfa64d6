//! What scenarios and expectations share of Lua: their `keys`, the `values` that those take, and a
//! `snapshot` of a frame.

pub(crate) mod keys;
pub(crate) mod snapshot;
pub(crate) mod values;
