//! The solver, tested through its public API.

mod commands;
mod framing;
mod handover;
mod levels;
mod motion;
mod pixels;
mod promises;
mod saving;
mod sequences;
mod shake;
mod shapes;
mod split;
mod subjects;
mod support;
mod techniques;
mod time;
mod view;
mod walls;
mod zones;
