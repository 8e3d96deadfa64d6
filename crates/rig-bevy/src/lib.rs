//! Rig cameras in Bevy 0.19.
//!
//! Add [`RigPlugin`], put a [`RigCamera`] or a [`RigPolicy`] on a `Camera2d`, and put a
//! [`RigSubject`] on each thing to be seen.
//!
//! ```
//! use bevy::prelude::*;
//! use rig_bevy::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, RigPlugin)); // A game has `DefaultPlugins`.
//!
//! let world = app.world_mut();
//! let camera = world.spawn((Camera2d, RigCamera::default())).id();
//! world.spawn((RigSubject::default(), Transform::from_xyz(0.0, 0.0, 0.0)));
//! world.spawn((RigSubject::default(), Transform::from_xyz(200.0, 40.0, 0.0)));
//!
//! app.update();
//! let transform = app.world().get::<Transform>(camera).unwrap();
//! assert_eq!(transform.translation, Vec3::new(100.0, 20.0, 0.0));
//! ```
//!
//! | to | use |
//! |---|---|
//! | steer with a Lua file that reloads | [`RigPolicy`] |
//! | tune and rewind it in the viewer | `RigPolicy::linked`, with the `link` feature |
//! | tell the camera what happened, and hear from it | [`RigSignal`] and [`RigEvent`] |
//! | shake, roll back, save or record | [`RigCamera`], which derefs to its [`Rig`](rig_core::Rig) |
//! | step at a fixed rate | [`RigStep`] |
//! | find what is under the cursor on a split screen | [`RigPanes`] |
//! | colour the borders, bars and fade | [`RigStyle`] |
//! | see why the view is as it is | [`ShowRigGizmos`] |
//! | order your own systems | [`RigSystems`] |

mod camera;
mod draw;
mod gizmos;
mod messages;
mod panes;
mod plugin;
mod policy;
mod step;
mod subject;
mod target;
mod time;

pub use camera::RigCamera;
pub use draw::{PaneCamera, RigStyle, ScreenCamera};
pub use gizmos::{RigGizmos, ShowRigGizmos};
pub use messages::{RigEvent, RigSignal};
pub use panes::RigPanes;
pub use plugin::{RigPlugin, RigSystems};
pub use policy::{PolicyFile, RigPolicy};
pub use rig_core;
pub use rig_lua;
pub use step::step_manual_cameras;
pub use subject::{RigSubject, RigZone};
pub use time::{IgnoreVirtualTime, RigStep};

/// What most games use. None of its names is in Bevy's prelude.
pub mod prelude {
    pub use rig_core::EventKind;

    pub use crate::{
        RigCamera, RigEvent, RigPanes, RigPlugin, RigPolicy, RigSignal, RigStep, RigStyle,
        RigSubject, RigSystems, RigZone, ShowRigGizmos,
    };
}
