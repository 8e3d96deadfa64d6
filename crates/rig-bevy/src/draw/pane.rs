//! A camera for each pane.

use bevy_asset::Assets;
use bevy_camera::{
    Camera, Camera2d, CompositingSpace, Hdr, ImageRenderTarget, Projection, RenderTarget, Viewport,
    visibility::RenderLayers,
};
use bevy_core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{UVec2, Vec2};
use bevy_render::{render_resource::TextureFormat, view::Msaa};
use bevy_transform::components::Transform;
use rig_core::Pane;

use super::{GameViewport, PartOf, Picture, find_part, image_of, mirror, view};
use crate::target::Screen;

/// On the camera that the plugin spawns for each pane but the first.
///
/// It follows the rig's camera in clear colour, depth, render layers, MSAA, HDR and tonemapping, and
/// its `order` is that camera's plus its index. Give it anything else, such as bloom, in an observer
/// of `On<Add, PaneCamera>`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaneCamera {
    /// The entity with the [`RigCamera`](crate::RigCamera).
    pub rig: Entity,
    /// Its place among the rig's panes, from 1.
    pub index: usize,
}

/// Gives each pane's camera.
pub(super) fn update(world: &mut World, picture: &Picture) -> Vec<Entity> {
    let main = picture.main;
    let count = picture.panes.len();
    while let Some(spare) = find_part(world, main, |it: &PaneCamera| it.index >= count) {
        world.despawn(spare);
    }
    if picture.fills_screen(&picture.panes[0]) {
        restore_viewport(world, main);
    } else {
        replace_viewport(world, picture);
    }
    let other = |index| {
        let camera = find_part(world, main, |it: &PaneCamera| it.index == index);
        let camera = camera.unwrap_or_else(|| {
            let name = Name::new(format!("Rig pane {index}"));
            world.spawn((name, Camera2d, PaneCamera { rig: main, index }, PartOf(main))).id()
        });
        follow(world, picture, camera, index);
        camera
    };
    [main].into_iter().chain((1..count).map(other)).collect()
}

fn follow(world: &mut World, picture: &Picture, camera: Entity, index: usize) -> Option<()> {
    let (main, pane) = (picture.main, &picture.panes[index]);
    mirror::<RenderLayers>(world, main, camera);
    mirror::<Msaa>(world, main, camera);
    mirror::<Hdr>(world, main, camera);
    mirror::<CompositingSpace>(world, main, camera);
    mirror::<Tonemapping>(world, main, camera);
    mirror::<DebandDither>(world, main, camera);

    let mut settings = world.get::<Camera>(main)?.clone();
    settings.order = settings.order.saturating_add_unsigned(index);
    settings.is_active &= picture.drawn_by(index) == index;
    settings.viewport = picture.is_tiled(pane).then(|| viewport(picture.screen, pane));
    // With no earlier size to compare, Bevy does not scale the viewport when the scale factor changes.
    settings.computed.target_info = None;
    let target = match picture.is_tiled(pane) {
        true => world.get::<RenderTarget>(main)?.clone(),
        false => image(world, picture, camera, pane),
    };
    let projection = world.get::<Projection>(main)?.clone();
    let depth = Transform::from_xyz(0.0, 0.0, view::global(world, main).translation().z);

    *world.get_mut(camera)? = settings;
    *world.get_mut(camera)? = target;
    *world.get_mut(camera)? = projection;
    *world.get_mut(camera)? = depth;
    view::show(world, camera, &pane.view);
    Some(())
}

/// The camera's own image, or a new one if that is not the size of its pane's viewport.
fn image(world: &mut World, picture: &Picture, camera: Entity, pane: &Pane) -> RenderTarget {
    let size = viewport(picture.screen, pane).physical_size;
    let scale_factor = picture.screen.scale_factor;
    // In a fixed layout it had the game's target, which may be an image too.
    let last =
        image_of(world, camera).filter(|it| Some(it) != image_of(world, picture.main).as_ref());
    let Some(mut images) = world.get_resource_mut::<Assets<Image>>() else {
        return RenderTarget::None { size };
    };
    let last = last.filter(|last| images.get(last).is_some_and(|image| image.size() == size));
    let handle = last.unwrap_or_else(|| {
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        images.add(Image { data: None, copy_on_resize: false, ..image })
    });
    RenderTarget::Image(ImageRenderTarget { handle, scale_factor })
}

fn viewport(screen: Screen, pane: &Pane) -> Viewport {
    let pixels = |at: rig_core::Vec2| Vec2::new(at.x, at.y).as_uvec2();
    Viewport {
        physical_position: screen.origin + pixels(pane.viewport.min),
        physical_size: pixels(pane.viewport.size()).max(UVec2::ONE),
        ..Viewport::default()
    }
}

fn replace_viewport(world: &mut World, picture: &Picture) {
    let mut main = world.entity_mut(picture.main);
    let Some(mut camera) = main.get_mut::<Camera>() else { return };
    let last = camera.viewport.replace(viewport(picture.screen, &picture.panes[0]));
    // It is in the new pixels already, so Bevy must not scale it when the scale factor changes.
    if let Some(target) = &mut camera.computed.target_info {
        target.scale_factor = picture.screen.scale_factor;
    }
    main.insert_if_new(GameViewport(last));
}

pub(super) fn restore_viewport(world: &mut World, main: Entity) {
    let mut main = world.entity_mut(main);
    if let Some(GameViewport(viewport)) = main.take()
        && let Some(mut camera) = main.get_mut::<Camera>()
    {
        camera.viewport = viewport;
    }
}
