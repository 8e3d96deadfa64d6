//! Running and jumping. Speeds are in units of the running speed, with y up.

use rig_core::glam::DVec2;

use crate::{Controls, abilities::Scaled, body::PICK_UP, closed};

/// Changes its `velocity`, and gives the mean velocity over `dt`.
pub(crate) fn advance(
    velocity: &mut DVec2,
    is_grounded: bool,
    [last, controls]: [Controls; 2],
    abilities: &Scaled,
    dt: f64,
) -> DVec2 {
    if controls.jump && !last.jump && is_grounded {
        velocity.y = abilities.jump_speed;
    } else if last.jump && !controls.jump && velocity.y > 0.0 {
        velocity.y /= 2.0;
    }
    velocity.x += (f64::from(controls.stick.x) - velocity.x) * closed(dt, PICK_UP);
    let before = velocity.y;
    velocity.y = (before - abilities.gravity * dt).max(-abilities.fall_speed);
    velocity.with_y(before.midpoint(velocity.y))
}
