//! Gives the panes' views to Bevy's cameras.
//!
//! The game's camera has the first pane, and the plugin spawns a camera for each other one. A pane
//! of a fixed layout is a viewport. A dynamic one has a slanted edge, which no viewport can have,
//! so its camera draws to an image, and a last camera lays a polygon of that over the first pane.
//! That camera also draws the borders, bars and fade, and covers what is outside the rig's viewport.

mod meshes;
mod pane;
mod screen;
mod view;

use bevy_asset::Handle;
use bevy_camera::{Camera, RenderTarget, Viewport};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use rig_core::{Pane, Panes};

pub use pane::PaneCamera;
pub use screen::ScreenCamera;

use crate::{RigCamera, RigPanes, target::Screen};

/// How a [`RigCamera`] draws what lies over its view. A game that draws one of these itself makes
/// it `Color::NONE`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigStyle {
    /// The lines between panes. Black by default.
    pub border: Color,
    /// Their full width in logical pixels, 4 by default. They grow to it as the panes part.
    pub border_width: f32,
    /// The letterbox bars. Black by default.
    pub bars: Color,
    /// What the picture fades to. Black by default.
    pub fade: Color,
    /// What limits on the aspect leave outside the viewport. Black by default.
    pub outside: Color,
}

impl Default for RigStyle {
    fn default() -> Self {
        let black = Color::BLACK;
        Self { border: black, border_width: 4.0, bars: black, fade: black, outside: black }
    }
}

/// The viewport that the game gave its camera, for as long as the first pane's replaces it.
#[derive(Component)]
pub(crate) struct GameViewport(pub Option<Viewport>);

/// On everything that the plugin spawns for a rig.
#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub(crate) struct PartOf(Entity);

/// They are not children, since they stand in the world wherever the rig's camera is.
#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub(crate) struct Parts(Vec<Entity>);

/// One rig's picture on this frame.
struct Picture {
    /// The game's camera.
    main: Entity,
    panes: Panes,
    screen: Screen,
}

impl Picture {
    /// Whether a pane has a rectangle of its own, and not a polygon of the rig's whole viewport.
    fn is_tiled(&self, pane: &Pane) -> bool {
        pane.viewport != self.panes.viewport()
    }

    fn fills_screen(&self, pane: &Pane) -> bool {
        pane.viewport.size().to_array() == self.screen.size.as_vec2().to_array()
    }

    /// The earliest pane that draws just what this one would.
    fn drawn_by(&self, index: usize) -> usize {
        let own = &self.panes[index];
        let is_same = |pane: &Pane| (pane.view, pane.viewport) == (own.view, own.viewport);
        self.panes.iter().position(is_same).unwrap_or(index)
    }

    fn whole_viewport(&self) -> Viewport {
        let Screen { origin, size, .. } = self.screen;
        Viewport { physical_position: origin, physical_size: size, ..Viewport::default() }
    }
}

type Released = (With<RigPanes>, Without<RigCamera>);

pub(crate) fn apply_views(
    world: &mut World,
    rigs: &mut QueryState<Entity, (With<RigCamera>, With<Camera>)>,
    released: &mut QueryState<Entity, Released>,
) {
    for main in released.iter(world).collect::<Vec<_>>() {
        pane::restore_viewport(world, main);
        world.entity_mut(main).despawn_related::<Parts>().remove::<RigPanes>();
    }
    for main in rigs.iter(world).collect::<Vec<_>>() {
        let Some(RigPanes { drawn: Some(panes), screen, .. }) = world.get(main) else { continue };
        let (panes, screen) = (panes.clone(), *screen);
        let Some(first) = panes.first() else { continue };
        view::show(world, main, &first.view);

        // With no screen there is nothing to divide or to draw on.
        let mut cameras = vec![main];
        if let Some(screen) = screen {
            let picture = Picture { main, panes, screen };
            cameras = pane::update(world, &picture);
            screen::update(world, &picture, &cameras);
        }
        if let Some(mut panes) = world.get_mut::<RigPanes>(main) {
            panes.cameras = cameras;
        }
    }
}

/// The rig's part whose component `C` passes a test.
fn find_part<C: Component>(
    world: &World,
    main: Entity,
    test: impl Fn(&C) -> bool,
) -> Option<Entity> {
    world.get::<Parts>(main)?.iter().find(|part| world.get(*part).is_some_and(&test))
}

fn image_of(world: &World, camera: Entity) -> Option<Handle<Image>> {
    world.get::<RenderTarget>(camera)?.as_image().cloned()
}

/// Makes `to` have the component as `from` does, and leaves it unchanged if it already has.
fn mirror<C: Component + Clone + PartialEq>(world: &mut World, from: Entity, to: Entity) {
    let wanted = world.get::<C>(from);
    if wanted != world.get::<C>(to) {
        match wanted.cloned() {
            Some(component) => world.entity_mut(to).insert(component),
            None => world.entity_mut(to).remove::<C>(),
        };
    }
}
