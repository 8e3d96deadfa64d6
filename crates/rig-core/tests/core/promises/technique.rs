//! Random dead zones, guides, limits and walls.

use fastrand::Rng;
use rig_core::{Aim, Area, Attractor, Blend, Lookahead, Recenter, Shot, Sides, Smooth, Zoom};

use super::draw::Draw;

/// Adds one technique. One that `decides` takes decisions of its own as the subjects move.
pub(super) fn add(rng: &mut Rng, shot: Shot, decides: bool) -> Shot {
    let mut side = || rng.between(0.0, 0.6);
    let window = Sides::new().left(side()).right(side()).top(side()).bottom(side());
    match rng.u8(0..if decides { 13 } else { 8 }) {
        0 => shot.dead_zone(window),
        1 => shot.dead_zone(window).recenter(Recenter::new(rng.between(0.3, 2.0))),
        2 => shot.aim(Aim::default().y(rng.between(-9.0, 9.0)).follow(rng.f32())),
        3 => shot.smooth(
            Smooth::default()
                .max_speed(rng.between(5.0, 40.0))
                .max_acceleration(rng.pick(&[40.0, f32::INFINITY])),
        ),
        4 => shot.scroll_x(rng.between(-5.0, 5.0)),
        5 => shot.attractors([Attractor::new(rng.vector(20.0), 4.0, 20.0)
            .pull(rng.f32())
            .height(rng.between(10.0, 40.0))]),
        6 => shot
            .soft_stop(rng.between(1.0, 8.0))
            .lookahead(Lookahead::default().offset_x(rng.between(-4.0, 4.0))),
        7 => shot.zoom(Zoom::default().per_speed(rng.between(0.0, 0.4))),
        8 => shot.lookahead(Lookahead::default().facing(rng.between(1.0, 6.0))),
        9 => shot.rail([rng.vector(30.0), rng.vector(30.0), rng.vector(30.0), rng.vector(30.0)]),
        10 => shot.grid([32.0, 18.0], rng.vector(9.0)),
        11 => shot.dead_zone(window).recenter(Recenter::default().y(0.2).after(0.1)),
        _ => shot.dead_zone(window.left(f32::INFINITY)),
    }
}

/// Now and then, a limit on the width: when it is set, and how.
pub(super) fn max_width(rng: &mut Rng) -> Option<(f64, Shot, Blend)> {
    let shot = Shot::new().zoom(Zoom::default().max_width(rng.between(20.0, 60.0)));
    rng.chance(0.2).then(|| (f64::from(rng.u8(1..40)) / 10.0, shot, rng.blend()))
}

/// A star-shaped polygon, or an L.
pub(super) fn walls(rng: &mut Rng) -> Area {
    if rng.bool() {
        let (x, y) = (rng.between(-10.0, 20.0), rng.between(-10.0, 20.0));
        return Area::polygon([
            [-60.0, -50.0],
            [60.0, -50.0],
            [60.0, y],
            [x, y],
            [x, 50.0],
            [-60.0, 50.0],
        ]);
    }
    let corners = rng.u8(5..10);
    let corner = |at: u8| {
        rig_core::Vec2::from_angle(f32::from(at) * std::f32::consts::TAU / f32::from(corners))
            * rng.between(25.0, 70.0)
    };
    Area::polygon((0..corners).map(corner).collect::<Vec<_>>())
}
