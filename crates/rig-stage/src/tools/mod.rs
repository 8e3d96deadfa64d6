//! What the `rig` command and the viewer share. None of it is public API.

mod draft;
mod request;
mod show;

pub use draft::{draft, folder_of};
pub use request::{Request, Source, parse_tunable};
pub use show::{Ending, Show, Showing};

pub use crate::{
    fps::Times,
    metrics::{Gauge, Meter, Reading},
    scene::{Item, Look, MapView, Scene, style},
    stage::Stage,
};
