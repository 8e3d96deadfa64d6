//! The part of a window or an image that a camera draws on.

use bevy_asset::Assets;
use bevy_camera::{Camera, NormalizedRenderTarget, RenderTarget, RenderTargetInfo, Viewport};
use bevy_ecs::{entity::ContainsEntity, prelude::*, system::SystemParam};
use bevy_image::Image;
use bevy_math::UVec2;
use bevy_render::texture::ManualTextureViews;
use bevy_window::{PrimaryWindow, Window};

use crate::{RigCamera, RigPanes, draw::GameViewport};

/// A rig's screen, in its target's physical pixels. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    pub origin: UVec2,
    pub size: UVec2,
    pub scale_factor: f32,
}

/// A camera's own idea of its size is a frame old, and an app without a renderer has none.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
    windows: Query<'w, 's, &'static Window>,
    images: Option<Res<'w, Assets<Image>>>,
    views: Option<Res<'w, ManualTextureViews>>,
}

impl Targets<'_, '_> {
    fn measure(&self, target: &RenderTarget) -> Option<RenderTargetInfo> {
        let (physical_size, scale_factor) = match target.normalize(self.primary.iter().next())? {
            NormalizedRenderTarget::Window(window) => {
                let window = self.windows.get(window.entity()).ok()?;
                (window.physical_size(), window.scale_factor())
            }
            NormalizedRenderTarget::Image(image) => {
                (self.images.as_ref()?.get(&image.handle)?.size(), image.scale_factor)
            }
            NormalizedRenderTarget::TextureView(view) => {
                (self.views.as_ref()?.get(&view)?.size, 1.0)
            }
            NormalizedRenderTarget::None { width, height } => (UVec2::new(width, height), 1.0),
        };
        Some(RenderTargetInfo { physical_size, scale_factor })
    }

    /// There is none while the window is minimised or closed.
    fn screen(&self, target: &RenderTarget, viewport: Option<&Viewport>) -> Option<Screen> {
        let RenderTargetInfo { physical_size: whole, scale_factor } = self.measure(target)?;
        let origin = viewport.map_or(UVec2::ZERO, |it| it.physical_position);
        let size = viewport.map_or(whole, |it| it.physical_size).min(whole.saturating_sub(origin));
        (size.min_element() > 0).then_some(Screen { origin, size, scale_factor })
    }
}

pub(crate) fn measure_screens(
    targets: Targets,
    mut cameras: Query<(&Camera, &RenderTarget, Option<&GameViewport>, &mut RigPanes)>,
) {
    for (camera, target, saved, mut panes) in &mut cameras {
        let viewport = saved.map_or(&camera.viewport, |saved| &saved.0);
        panes.screen = targets.screen(target, viewport.as_ref());
    }
}

/// Each time, since the game may have put back a rig from another window.
pub(crate) fn resize_rigs(mut cameras: Query<(&mut RigCamera, &RigPanes)>) {
    for (mut rig, panes) in &mut cameras {
        if let Some(screen) = panes.screen {
            rig.resize(screen.size.as_vec2().to_array());
        }
    }
}
