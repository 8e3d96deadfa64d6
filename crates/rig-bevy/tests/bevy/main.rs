//! The plugin in real Bevy apps. They are one program, since linking Bevy is slow.

mod assets;
mod game;
mod messages;
mod native;
mod panes;
mod pictures;
mod time;
mod views;
