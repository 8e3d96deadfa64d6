//! Driving. Speeds are in units of the top speed, with y up.

use rig_core::glam::DVec2;

use crate::{Controls, closed};

/// The half-lives with which it takes up speed, and loses a sideways slide.
const THROTTLE: f64 = 0.5;
const GRIP: f64 = 0.12;
const REVERSE: f64 = 0.4;
/// It turns at its full rate once it has this share of its top speed.
const FULL_TURN_FROM: f64 = 0.3;

/// Changes its `velocity`, and gives how far it turns anticlockwise from pointing `forward`.
pub(crate) fn advance(
    velocity: &mut DVec2,
    forward: DVec2,
    controls: Controls,
    turn_rate: f64,
    dt: f64,
) -> f64 {
    let [steering, throttle] = controls.stick.as_dvec2().to_array();
    let (speed, slide) = (velocity.dot(forward), velocity.dot(forward.perp()));
    let speed = speed + (throttle.max(-REVERSE) - speed) * closed(dt, THROTTLE);
    *velocity = forward * speed + forward.perp() * slide * (1.0 - closed(dt, GRIP));
    -steering * turn_rate * (speed / FULL_TURN_FROM).clamp(-1.0, 1.0) * dt
}
