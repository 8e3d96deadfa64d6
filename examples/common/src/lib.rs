//! What the playable examples share: a window, its flags, its text, and the checks of `--frames`.

mod check;
mod text;
mod window;

pub use text::{PANEL, label};
pub use window::{Flags, Window, open};
