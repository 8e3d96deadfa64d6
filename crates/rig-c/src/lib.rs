//! Rig's C interface. `include/rig.h` is generated from these files, comments and all, and
//! `cbindgen.toml` has the rules that every function follows.

#![expect(unsafe_code, reason = "C passes pointers")]
#![expect(unreachable_pub, reason = "cbindgen exports what is `pub`")]

// Each module uses only those above it.
mod texts;

mod status;

mod pointers;

mod data;
mod loader;
mod subject;
mod view;

mod handles;

mod camera;
mod comfort;
mod commands;
mod event;
mod frame;
mod policy;
mod recorder;
mod shapes;
mod wrap;

/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;
