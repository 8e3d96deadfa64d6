//! Gives JavaScript the hash that `rig-core`'s own test computes, and the one that it pins.

#![expect(unsafe_code, reason = "an export has no safe form")]

#[path = "../../crates/rig-core/tests/state_hash.rs"]
mod state_hash;

#[unsafe(no_mangle)]
extern "C" fn computed() -> u64 {
    state_hash::hash_of_the_shows()
}

#[unsafe(no_mangle)]
extern "C" fn pinned() -> u64 {
    state_hash::PINNED
}
