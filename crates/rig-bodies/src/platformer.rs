//! Running, jumping and dashing. Speeds are in units of the running speed, with y up.

use rig_core::glam::DVec2;

use crate::{Controls, body::PICK_UP, closed};

/// A jump's height, in seconds of running, and the seconds that it takes to get there.
const JUMP_HEIGHT: f64 = 0.45;
const RISE: f64 = 0.36;
const GRAVITY: f64 = 2.0 * JUMP_HEIGHT / (RISE * RISE);
const FASTEST_FALL: f64 = 3.0;
const DASH_SPEED: f64 = 3.0;
const DASH_SECONDS: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Platformer {
    /// The seconds that are left of a dash.
    dashing: f64,
    /// It has dashed since it last stood on the ground.
    has_dashed: bool,
    last: Controls,
}

impl Platformer {
    /// Changes its `velocity`, and gives the mean velocity over `dt`.
    pub(crate) fn advance(
        &mut self,
        velocity: &mut DVec2,
        (is_grounded, facing): (bool, f64),
        controls: Controls,
        dt: f64,
    ) -> DVec2 {
        let last = std::mem::replace(&mut self.last, controls);
        self.has_dashed &= !is_grounded || self.dashing > 0.0;
        if controls.dash && !last.dash && !self.has_dashed {
            (self.dashing, self.has_dashed) = (DASH_SECONDS, true);
            *velocity = DVec2::X * facing * DASH_SPEED;
        }
        if self.dashing > 0.0 {
            self.dashing -= dt;
            return *velocity;
        }
        if controls.jump && !last.jump && is_grounded {
            velocity.y = GRAVITY * RISE;
        } else if last.jump && !controls.jump && velocity.y > 0.0 {
            velocity.y /= 2.0;
        }
        velocity.x += (f64::from(controls.stick.x) - velocity.x) * closed(dt, PICK_UP);
        let before = velocity.y;
        velocity.y = (before - GRAVITY * dt).max(-FASTEST_FALL);
        velocity.with_y(before.midpoint(velocity.y))
    }
}
