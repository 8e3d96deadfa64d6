//! A view as a transform and a projection.

use bevy_camera::{Projection, ScalingMode};
use bevy_ecs::prelude::*;
use bevy_log::warn_once;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};
use rig_core::{View, YAxis};

/// Has a camera show `view`. Its z, and its near and far planes, stay as the game set them.
pub(super) fn show(world: &mut World, camera: Entity, view: &View) {
    // Mirroring keeps z as it is. Turning the camera over would reverse what is in front.
    let flip = if view.y_axis == YAxis::Down { -1.0 } else { 1.0 };
    let mut wanted = Transform {
        translation: Vec3::new(view.center.x, view.center.y, 0.0),
        rotation: Quat::from_rotation_z(view.rotation),
        scale: Vec3::new(1.0, flip, 1.0),
    };
    if let Some(parent) = world.get::<ChildOf>(camera) {
        wanted = GlobalTransform::from(wanted).reparented_to(&global(world, parent.parent()));
    }
    // Nothing can undo a parent that is scaled to 0.
    if let Some(mut transform) = world.get_mut::<Transform>(camera).filter(|_| wanted.is_finite()) {
        wanted.translation.z = transform.translation.z;
        transform.set_if_neq(wanted);
    }

    match world.get_mut::<Projection>(camera).as_deref_mut() {
        Some(Projection::Orthographic(projection)) => {
            projection.scaling_mode = ScalingMode::FixedVertical { viewport_height: view.height };
            (projection.scale, projection.viewport_origin) = (1.0, Vec2::splat(0.5));
        }
        _ => warn_once!("a RigCamera cannot zoom, since its projection is not orthographic"),
    }
}

/// What an entity's `GlobalTransform` will be once this frame's are propagated.
pub(super) fn global(world: &World, entity: Entity) -> GlobalTransform {
    let parent = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent)
        .map_while(|entity| world.get::<Transform>(entity))
        .fold(GlobalTransform::IDENTITY, |below, above| *above * below)
}
