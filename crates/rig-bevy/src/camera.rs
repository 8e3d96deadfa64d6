//! The component that holds a rig.

use std::ops::{Deref, DerefMut};

use bevy_camera::Camera2d;
use bevy_ecs::prelude::*;
use rig_core::{Rig, Setup, Shot};

use crate::{RigPanes, RigStep, RigStyle, step::StepState};

/// Bevy's 2D worlds are in pixels. This makes the default closest zoom, 10 units, as high as its
/// default window.
const PIXELS_PER_UNIT: f32 = 72.0;

/// Has a [`Rig`] set this `Camera2d`'s transform and projection. It derefs to the rig.
///
/// The rig is all of the camera's state, with its [policy](crate::RigPolicy)'s. To roll back, put
/// back an earlier clone. Its screen is the camera's viewport, in physical pixels.
///
/// ```
/// use rig_bevy::{RigCamera, rig_core::{Rig, Shot, Zoom}};
///
/// let mut camera = RigCamera(Rig::new(Shot::new().zoom(Zoom::fit().min_height(12.0)))?);
/// let earlier = camera.clone();
/// camera.shake(0.4);
/// camera = earlier;
/// # Ok::<(), rig_bevy::rig_core::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Camera2d, RigPanes, RigStep, RigStyle, StepState)]
pub struct RigCamera(pub Rig);

impl Default for RigCamera {
    /// Fits every subject, and shows at least 720 units from top to bottom.
    fn default() -> Self {
        let setup = Setup::from(Shot::new()).unit(PIXELS_PER_UNIT);
        Self(Rig::new(setup).expect("the default shot is valid in any unit"))
    }
}

impl Deref for RigCamera {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl DerefMut for RigCamera {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.0
    }
}
