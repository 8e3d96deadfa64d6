//! The debug overlay.

use bevy_color::{ColorToPacked, Srgba, palettes::css};
use bevy_ecs::prelude::*;
use bevy_gizmos::{config::GizmoConfigGroup, gizmos::Gizmos};
use bevy_math::{Isometry3d, Quat, Vec2};
use bevy_reflect::Reflect;
use rig_core::{Pane, Rig, View, YAxis, draw::Primitive};

use crate::{RigCamera, RigPanes, RigPolicy};

/// The height of capital letters, in pixels.
const TEXT_SIZE: f32 = 9.0;

/// Draws a camera's bounds, zones, dead zone and subjects as gizmos. While there is one view, it
/// also names the shot, the limit that holds the view, and the policy's error.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ShowRigGizmos;

/// The group of those gizmos. Set their line width and render layers in `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Debug, Default)]
#[non_exhaustive]
pub struct RigGizmos;

pub(crate) fn draw_gizmos(
    mut gizmos: Gizmos<RigGizmos>,
    cameras: Query<(&RigCamera, &RigPanes, Option<&RigPolicy>), With<ShowRigGizmos>>,
) {
    for (rig, panes, policy) in &cameras {
        let Some(panes) = &panes.drawn else { continue };
        let Some(first) = panes.first() else { continue };
        for pane in panes.iter() {
            for primitive in rig.draw_debug(pane, 1.0) {
                draw(&mut gizmos, pane, primitive);
            }
        }
        let view = &first.view;
        // Gizmos are in the world, where another pane would show the legend too.
        if panes.borders().next().is_none() {
            let corner = view.unit_to_world([-0.97, 0.95]).to_array().into();
            write(&mut gizmos, view, corner, &legend(rig, policy), css::WHITE);
        }
    }
}

/// Gizmos cannot fill, and all of a group's lines have one width.
fn draw(gizmos: &mut Gizmos<RigGizmos>, pane: &Pane, primitive: Primitive) {
    let world = |at: rig_core::Vec2| Vec2::from_array(pane.screen_to_world(at).to_array());
    match primitive {
        Primitive::Line { ends: [from, to], color, .. } => {
            gizmos.line_2d(world(from), world(to), Srgba::from_u8_array(color.0));
        }
        Primitive::Disc { center, radius, color } => {
            let radius = radius * pixel(&pane.view);
            gizmos.circle_2d(world(center), radius, Srgba::from_u8_array(color.0));
        }
        Primitive::Text { text, corner, color, .. } => {
            write(gizmos, &pane.view, world(corner), &text, Srgba::from_u8_array(color.0));
        }
        Primitive::Polygon { .. } => {}
    }
}

/// The size of a pixel in the world.
fn pixel(view: &View) -> f32 {
    view.height / view.screen.y
}

fn legend(rig: &Rig, policy: Option<&RigPolicy>) -> String {
    let why = rig.explain();
    let limit = why.limit.map_or("none".into(), |limit| limit.to_string());
    let error = policy.and_then(RigPolicy::error).map_or(String::new(), ToString::to_string);
    format!("shot: {}\nheight: {:.1}\nlimit: {limit}\n{error}", why.shot, rig.view().height)
}

/// Writes upright on screen, from the text's top left corner.
fn write(gizmos: &mut Gizmos<RigGizmos>, view: &View, at: Vec2, text: &str, color: Srgba) {
    let flip = if view.y_axis == YAxis::Down { std::f32::consts::PI } else { 0.0 };
    let turn = Quat::from_rotation_z(view.rotation) * Quat::from_rotation_x(flip);
    let place = Isometry3d::new(at.extend(0.0), turn);
    gizmos.text(place, text, TEXT_SIZE * pixel(view), Vec2::new(-0.5, 0.5), color);
}
