//! One short example for each rule of the camera's behaviour, with values that a reader can check.
//!
//! The screen is 1280 by 720, so a view 18 high is 32 wide. Padding is 2 unless a test says otherwise.

mod angles;
mod calm;
mod concave;
mod cuts;
mod framing;
mod groups;
mod panes;
mod reduced_motion;
#[allow(dead_code, reason = "the core tests use the rest")]
#[path = "../core/support.rs"]
mod support;
