//! How players move: to and fro along a level's route, with jumps and knock-backs, and then rest.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use rig_core::Vec2;

use crate::{
    level::{Level, between},
    oracle::Quad,
};

/// Ticks a second. Every frame rate that is played divides it.
pub(crate) const RATE: usize = 240;
pub(crate) const TICK: f32 = 1.0 / RATE as f32;
/// The tick from which nobody moves, and the last one.
pub(crate) const STOP: usize = 9 * RATE;
pub(crate) const END: usize = 14 * RATE;

pub(crate) const BODY: Vec2 = Vec2::new(1.0, 1.75);

const GRAVITY: f32 = 55.0;
const JUMP_SPEED: f32 = 19.0;
/// The rates at which speed is gained and a knock-back wears off, per second.
const GRIP: f32 = 10.0;
const DRAG: f32 = 3.0;
/// In radians a second.
const FASTEST_TURN: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct State {
    pub position: Vec2,
    /// The distance covered.
    pub progress: f32,
    /// From -π to π, as a game would give it.
    pub heading: f32,
    pub is_airborne: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    pub speed: f32,
    /// How far along the route it starts.
    pub start: f32,
    /// How often it jumps, and how often it waits or turns back, per second.
    pub jumps: f32,
    pub whims: f32,
    /// The tick of a knock-back, and its velocity.
    pub blow: Option<(usize, Vec2)>,
}

/// The point this far along a route, and whether that is past its end.
fn along(route: &[Vec2], mut distance: f32) -> (Vec2, bool) {
    for leg in route.windows(2) {
        let length = leg[0].distance(leg[1]);
        if distance <= length {
            return (leg[0].lerp(leg[1], distance.max(0.0) / length), false);
        }
        distance -= length;
    }
    (route[route.len() - 1], true)
}

fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// A state for every tick.
pub(crate) fn play(rng: &mut Rng, level: &Level, habits: Habits) -> Vec<State> {
    let (mut distance, mut speed, mut way, mut waits_until) = (habits.start, 0.0, 1.0, 0);
    let (mut feet, mut hop, mut rise) = (along(&level.route, distance).0, 0.0, 0.0);
    let (mut thrown, mut throw) = (Vec2::ZERO, Vec2::ZERO);
    let heading = (level.route[1] - level.route[0]).to_angle();
    let mut state = State { position: feet, progress: distance, heading, is_airborne: false };
    let mut states = vec![state];
    for tick in 1..STOP {
        if rng.f32() < habits.whims * TICK {
            match rng.bool() {
                true => way = -way,
                false => waits_until = tick + (between(rng, 0.3, 1.5) / TICK) as usize,
            }
        }
        let wanted = if tick < waits_until { 0.0 } else { way * habits.speed };
        speed += (wanted - speed) * GRIP * TICK;
        distance += speed * TICK;
        let (target, is_past_end) = along(&level.route, distance);
        if is_past_end || distance < 0.0 {
            way = -distance.signum();
        }
        // Trailing the route a little rounds its corners.
        let stride = (target - feet) * 2.0 * GRIP * TICK;
        feet += stride;

        let can_jump = hop == 0.0 && stride.y.abs() <= stride.x.abs() && tick + RATE < STOP;
        if can_jump && rng.f32() < habits.jumps * TICK {
            rise = JUMP_SPEED;
        }
        rise -= GRAVITY * TICK;
        hop = f32::max(hop + rise * TICK, 0.0);

        // A blow's offset is a critically damped spring: out fast, and slowly back.
        throw += habits.blow.filter(|blow| blow.0 == tick).map_or(Vec2::ZERO, |blow| blow.1);
        throw -= (DRAG * throw + DRAG * DRAG / 4.0 * thrown) * TICK;
        thrown += throw * TICK;

        let wish = (feet + thrown + Vec2::Y * hop - state.position).clamp_length_max(50.0 * TICK);
        for axis in [Vec2::X, Vec2::Y] {
            let next = state.position + wish * axis;
            if level.outline.holds(Quad::upright(next, BODY)) {
                state.position = next;
            }
        }
        state.progress += stride.length();
        state.is_airborne = hop > 0.0;
        if stride.length() > TICK {
            let turn = wrapped(stride.to_angle() - state.heading) * GRIP;
            state.heading = wrapped(state.heading + turn.clamp(-FASTEST_TURN, FASTEST_TURN) * TICK);
        }
        states.push(state);
    }
    states.resize(END + 1, state);
    states
}
