//! The debug overlay.

use bevy_color::{ColorToPacked, Srgba, palettes::css};
use bevy_ecs::prelude::*;
use bevy_gizmos::{config::GizmoConfigGroup, gizmos::Gizmos};
use bevy_math::{Isometry3d, Quat, Vec2};
use bevy_reflect::Reflect;
use rig_core::{Rig, View, YAxis};

use crate::{RigCamera, RigPanes, RigPolicy};

/// The height of letters, as a share of the view's.
const TEXT_SIZE: f32 = 1.0 / 60.0;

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
        let seen = panes.iter().map(|pane| pane.view.rect()).reduce(|mut all, one| {
            (all.min, all.max) = (all.min.min(one.min), all.max.max(one.max));
            all
        });
        let (Some(seen), Some(first)) = (seen, panes.first()) else { continue };
        let view = &first.view;
        for shape in rig.shapes(seen) {
            let color = Srgba::from_u8_array(shape.color());
            let corners = shape.points.iter().map(|at| Vec2::new(at.x, at.y));
            let Some(start) = corners.clone().next() else { continue };
            if shape.points.len() == 1 {
                gizmos.circle_2d(start, view.height * TEXT_SIZE / 3.0, color);
            } else {
                gizmos.linestrip_2d(corners.chain([start]), color);
            }
            if let Some(name) = &shape.name {
                write(&mut gizmos, view, start, name, color);
            }
        }
        // Gizmos are in the world, where another pane would show the legend too.
        if panes.borders().next().is_none() {
            let corner = view.unit_to_world([-0.97, 0.95]).to_array().into();
            write(&mut gizmos, view, corner, &legend(rig, policy), css::WHITE);
        }
    }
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
    gizmos.text(place, text, view.height * TEXT_SIZE, Vec2::new(-0.5, 0.5), color);
}
