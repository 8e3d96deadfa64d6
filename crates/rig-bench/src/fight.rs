//! Four platform fighters who run, turn, jump and are knocked about.

use fastrand::Rng;
use rig_core::{Subject, Vec2};

pub(crate) const SECONDS: f64 = 20.0;
const TICKS_A_SECOND: f32 = 240.0;

const RUN: f32 = 12.0;
const JUMP: f32 = 22.0;
const GRAVITY: f32 = 60.0;

/// Each fighter's place on every tick.
pub(crate) struct Fight([Vec<Vec2>; 4]);

impl Fight {
    /// They turn back when they are further than `arena` from the middle.
    pub(crate) fn new(seed: u64, arena: f32) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self([-1.5, -0.5, 0.5, 1.5].map(|place| fighter(&mut rng, place * arena / 2.0, arena)))
    }

    pub(crate) fn at(&self, time: f64) -> Vec<Subject> {
        let tick = time * f64::from(TICKS_A_SECOND);
        let subject = |(id, path): (u64, &Vec<Vec2>)| {
            let at = path[tick as usize].lerp(path[tick as usize + 1], tick.fract() as f32);
            Subject::new(id, at).with_size([1.0, 2.0]).with_tags("player")
        };
        (0..).zip(&self.0).map(subject).collect()
    }
}

fn fighter(rng: &mut Rng, x: f32, arena: f32) -> Vec<Vec2> {
    let (mut at, mut velocity, mut wanted) = (Vec2::new(x, 0.0), Vec2::ZERO, 0.0);
    let tick = |_| {
        let mut happens = |times_a_second: f32| rng.f32() < times_a_second / TICKS_A_SECOND;
        let (turns, jumps, is_hit) = (happens(1.5), happens(0.7), happens(0.2));
        if at.x.abs() > arena {
            wanted = -RUN.copysign(at.x);
        } else if turns {
            wanted = RUN * f32::from(rng.i8(-1..=1));
        }
        if is_hit {
            velocity = Vec2::new(60.0 * (rng.f32() - 0.5), 10.0 + 15.0 * rng.f32());
        } else if jumps && at.y == 0.0 {
            velocity.y = JUMP;
        }
        let grip = if at.y == 0.0 { 12.0 } else { 2.5 };
        velocity += Vec2::new((wanted - velocity.x) * grip, -GRAVITY) / TICKS_A_SECOND;
        at += velocity / TICKS_A_SECOND;
        if at.y <= 0.0 {
            (at.y, velocity.y) = (0.0, 0.0);
        }
        at
    };
    (0..(SECONDS as usize + 1) * TICKS_A_SECOND as usize).map(tick).collect()
}
