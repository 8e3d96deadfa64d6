//! The camera that draws over all of a rig's panes.

use bevy_asset::Assets;
use bevy_camera::{
    Camera, Camera2d, CameraOutputMode, ClearColorConfig, MsaaWriteback, OrthographicProjection,
    Projection, RenderTarget, ScalingMode,
    visibility::{NoFrustumCulling, RenderLayers},
};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh2d};
use bevy_render::{render_resource::BlendState, view::Msaa};
use bevy_sprite_render::{AlphaMode2d, ColorMaterial, MeshMaterial2d};
use bevy_transform::components::Transform;

use super::{PartOf, Picture, RigStyle, find_part, image_of, meshes, mirror};
use crate::RigCamera;

/// After the most panes that a rig has.
const ORDER: isize = 4;

/// Well above the layers that games use.
const FIRST_LAYER: usize = 48;

/// On the camera that draws a rig's slanted panes, borders, bars and fade.
///
/// It exists only while the rig has several panes, bars, a fade or a viewport smaller than the screen. Its
/// `order` is the rig's camera's plus 4, so Bevy gives it the UI, unless a later camera or an
/// `IsDefaultUiCamera` takes that.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenCamera {
    /// The entity with the [`RigCamera`].
    pub rig: Entity,
    /// The render layer that it alone sees, from 48 up.
    pub layer: usize,
}

/// One of the screen camera's meshes. Number 0 lies over the rest, which are those panes' polygons.
#[derive(Component)]
struct Sheet(usize);

pub(super) fn update(world: &mut World, picture: &Picture, cameras: &[Entity]) -> Option<()> {
    let main = picture.main;
    let (style, overlay) = (*world.get::<RigStyle>(main)?, world.get::<RigCamera>(main)?.overlay());
    let cover = meshes::Cover::new(picture, overlay, &style);
    let can_draw = world.contains_resource::<Assets<Mesh>>()
        && world.contains_resource::<Assets<ColorMaterial>>();
    let existing = find_part(world, main, |_: &ScreenCamera| true);
    if !can_draw || (cameras.len() == 1 && cover.is_empty()) {
        return existing.map(|camera| _ = world.despawn(camera));
    }

    let camera = existing.unwrap_or_else(|| spawn(world, main));
    follow(world, picture, camera)?;
    let blended = ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..ColorMaterial::default() };
    set_sheet(world, camera, 0, cover.mesh(), blended)?;

    let is_slanted = !picture.is_tiled(&picture.panes[0]);
    let count = if is_slanted { cameras.len() } else { 1 };
    while let Some(spare) = find_part(world, camera, |sheet: &Sheet| sheet.0 >= count) {
        world.despawn(spare);
    }
    for index in 1..count {
        // A pane that shares the first one's view is on screen already.
        let source = picture.drawn_by(index);
        let corners = if source == 0 { &[] } else { picture.panes[index].polygon() };
        let texture = image_of(world, cameras[if source == 0 { index } else { source }]);
        let opaque =
            ColorMaterial { texture, alpha_mode: AlphaMode2d::Opaque, ..Default::default() };
        set_sheet(
            world,
            camera,
            index,
            meshes::polygon(corners, picture.panes.viewport()),
            opaque,
        )?;
    }
    Some(())
}

fn spawn(world: &mut World, main: Entity) -> Entity {
    let taken: Vec<_> = world.query::<&ScreenCamera>().iter(world).map(|it| it.layer).collect();
    let layer = (FIRST_LAYER..).find(|layer| !taken.contains(layer)).unwrap_or(FIRST_LAYER);
    // It draws on nothing and is blended over the panes, which works whatever their HDR and MSAA are.
    let camera = Camera {
        clear_color: ClearColorConfig::Custom(Color::NONE),
        msaa_writeback: MsaaWriteback::Off,
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..Camera::default()
    };
    let own = (ScreenCamera { rig: main, layer }, RenderLayers::layer(layer), PartOf(main));
    world.spawn((Name::new("Rig screen"), Camera2d, camera, own)).id()
}

fn follow(world: &mut World, picture: &Picture, camera: Entity) -> Option<()> {
    let main = picture.main;
    mirror::<Msaa>(world, main, camera);
    *world.get_mut(camera)? = world.get::<RenderTarget>(main)?.clone();

    let &Camera { order, is_active, .. } = world.get(main)?;
    let mut settings = world.get_mut::<Camera>(camera)?;
    (settings.order, settings.is_active) = (order.saturating_add(ORDER), is_active);
    settings.viewport = Some(picture.whole_viewport());
    // It is in the new pixels already, so Bevy must not scale it when the scale factor changes.
    if let Some(target) = &mut settings.computed.target_info {
        target.scale_factor = picture.screen.scale_factor;
    }

    // Its world is the rig's screen: pixels from the top left corner, with y down.
    let size = picture.screen.size.as_vec2();
    *world.get_mut(camera)? = Projection::Orthographic(OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width: size.x, height: size.y },
        ..OrthographicProjection::default_2d()
    });
    let middle = Transform::from_translation((size / 2.0).extend(0.0));
    world.get_mut::<Transform>(camera)?.set_if_neq(middle.with_scale(Vec3::new(1.0, -1.0, 1.0)));
    Some(())
}

/// Changes the assets only if they differ, since each change is sent to the GPU.
fn set_sheet(
    world: &mut World,
    camera: Entity,
    number: usize,
    mesh: Mesh,
    material: ColorMaterial,
) -> Option<()> {
    let Some(sheet) = find_part(world, camera, |sheet: &Sheet| sheet.0 == number) else {
        let mesh = Mesh2d(world.resource_mut::<Assets<Mesh>>().add(mesh));
        let material = MeshMaterial2d(world.resource_mut::<Assets<ColorMaterial>>().add(material));
        let layers = world.get::<RenderLayers>(camera)?.clone();
        let depth = Transform::from_xyz(0.0, 0.0, -(number as f32));
        world.spawn((
            Sheet(number),
            PartOf(camera),
            mesh,
            material,
            layers,
            depth,
            NoFrustumCulling,
        ));
        return Some(());
    };
    let id = world.get::<Mesh2d>(sheet)?.id();
    let mut meshes = world.resource_mut::<Assets<Mesh>>();
    if meshes.get(id) != Some(&mesh) {
        meshes.insert(id, mesh).ok()?;
    }
    let id = world.get::<MeshMaterial2d<ColorMaterial>>(sheet)?.id();
    let mut materials = world.resource_mut::<Assets<ColorMaterial>>();
    if materials.get(id)?.texture != material.texture {
        materials.insert(id, material).ok()?;
    }
    Some(())
}
