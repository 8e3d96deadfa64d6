//! The rules: run, jump and punch. The more damage a fighter has, the further a punch throws them.

use macroquad::math::{Vec2, vec2};
use rig_hecs::hecs::{Entity, World};

use crate::arena::{Body, RING};

const RUN: f32 = 13.0;
const JUMP: f32 = 25.0;
/// How far from the fist a punch lands.
const REACH: f32 = 1.5;
/// Seconds between punches, and out of play after a fall.
pub(crate) const PUNCH: f32 = 0.35;
pub(crate) const OUT: f32 = 2.5;

/// What the fighter's player or bot asks for. A jump or a punch waits here through a hit-stop.
#[derive(Clone, Default)]
pub(crate) struct Wish {
    pub(crate) run: f32,
    pub(crate) jump: bool,
    pub(crate) punch: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Fighter {
    pub(crate) player: usize,
    pub(crate) wish: Wish,
    pub(crate) facing: f32,
    pub(crate) damage: f32,
    pub(crate) falls: u32,
    has_air_jump: bool,
    /// These three count down, in seconds.
    pub(crate) punching: f32,
    pub(crate) stunned: f32,
    pub(crate) out: f32,
}

pub(crate) enum News {
    Hit { direction: f32, speed: f32 },
    Fell(Entity),
    Returned(Entity, usize),
}

impl Fighter {
    pub(crate) fn new(player: usize) -> Self {
        Self { player, facing: -Body::start(player).position.x.signum(), ..Self::default() }
    }

    pub(crate) fn fist(&self, body: &Body) -> Vec2 {
        body.position + vec2(1.2 * self.facing, 0.0)
    }

    /// Moves as it wishes, and returns whether it threw a punch.
    fn act(&mut self, body: &mut Body, dt: f32) -> bool {
        let Wish { run, jump, punch } = std::mem::take(&mut self.wish);
        (self.punching, self.stunned) = (self.punching - dt, self.stunned - dt);
        self.has_air_jump |= body.grounded;
        if self.stunned > 0.0 {
            return false;
        }
        let grip = dt * if body.grounded { 110.0 } else { 50.0 };
        body.velocity.x += (run * RUN - body.velocity.x).clamp(-grip, grip);
        if run != 0.0 {
            self.facing = run.signum();
        }
        if jump && self.has_air_jump {
            (body.velocity.y, self.has_air_jump) = (JUMP, body.grounded);
        }
        let punches = punch && self.punching <= 0.0;
        if punches {
            self.punching = PUNCH;
        }
        punches
    }

    fn take_hit(&mut self, body: &mut Body, direction: f32) -> News {
        self.damage += 14.0;
        let speed = 14.0 + 0.35 * self.damage;
        body.velocity = speed * vec2(0.8 * direction, 0.6);
        (self.stunned, self.has_air_jump) = (speed / 55.0, true);
        News::Hit { direction, speed }
    }
}

pub(crate) fn step(world: &mut World, dt: f32) -> Vec<News> {
    let (mut news, mut punches) = (Vec::new(), Vec::new());
    if dt == 0.0 {
        return news;
    }
    for (entity, fighter, body) in world.query_mut::<(Entity, &mut Fighter, &mut Body)>() {
        if fighter.out > 0.0 {
            fighter.out -= dt;
            if fighter.out <= 0.0 {
                *fighter = Fighter { falls: fighter.falls, ..Fighter::new(fighter.player) };
                *body = Body::start(fighter.player);
                news.push(News::Returned(entity, fighter.player));
            }
            continue;
        }
        if fighter.act(body, dt) {
            punches.push((entity, fighter.fist(body), fighter.facing));
        }
        body.fall(dt);
        if !RING.contains(body.position) {
            (fighter.out, fighter.falls) = (OUT, fighter.falls + 1);
            news.push(News::Fell(entity));
        }
    }
    for (puncher, fist, direction) in punches {
        for (entity, fighter, body) in world.query_mut::<(Entity, &mut Fighter, &mut Body)>() {
            if entity != puncher && fighter.out <= 0.0 && body.position.distance(fist) < REACH {
                news.push(fighter.take_hit(body, direction));
            }
        }
    }
    news
}
