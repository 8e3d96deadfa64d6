//! One player, who works through a list of steps with a body's controls.

use std::collections::VecDeque;

use fastrand::Rng;
use rig_bodies::{Body, Controls, Kind, Walls};
use rig_core::{Subject, Vec2};

use crate::game::Game;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Go(Vec2),
    /// The same, dashing whenever it can.
    Dash(Vec2),
    Wait(f32),
    /// Jumping on the spot for that long.
    Hop(f32),
    /// Being gone for that long, and coming back there.
    Respawn(f32, Vec2),
}

pub(crate) struct Bot {
    pub subject: Subject,
    pub is_present: bool,
    body: Body,
    steps: VecDeque<Step>,
    /// For the present step: the seconds that it has taken, and the most that it may.
    elapsed: f32,
    allowed: Option<f32>,
    /// How long it has been pushing at a wall, and how much longer a car backs away from one.
    blocked: f32,
    reversing: f32,
    /// How much longer each button stays down, or below 0, how long it has been up.
    jump: f32,
    dash: f32,
}

impl Bot {
    pub(crate) fn new(mut subject: Subject, steps: Vec<Step>, game: &Game) -> Self {
        let first =
            steps.iter().find_map(Step::target).unwrap_or(subject.position) - subject.position;
        subject.data.set("heading", libm::atan2f(first.y, first.x));
        Self {
            body: body_for(&subject, game),
            subject,
            is_present: true,
            steps: steps.into(),
            elapsed: 0.0,
            allowed: None,
            blocked: 0.0,
            reversing: 0.0,
            jump: 0.0,
            dash: 0.0,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.steps.is_empty()
    }

    /// Plays for `dt`. Returns whether that ended a step.
    pub(crate) fn advance(&mut self, dt: f64, game: &Game, walls: &Walls, dice: &mut Rng) -> bool {
        let (step, from, seconds) = (self.steps.front().copied(), self.subject.position, dt as f32);
        (self.elapsed, self.jump, self.dash) =
            (self.elapsed + seconds, self.jump - seconds, self.dash - seconds);
        self.reversing -= seconds;
        let (mut controls, mut is_over) = (Controls::default(), false);
        match step {
            Some(Step::Go(to) | Step::Dash(to)) => {
                // A car needs time to turn, and anyone may be stopped by a wall.
                let allowed =
                    *self.allowed.get_or_insert(1.0 + 1.5 * from.distance(to) / game.speed);
                controls = self.steer(to, game, dice);
                is_over = self.has_reached(to, game) || self.elapsed > allowed;
                if matches!(step, Some(Step::Dash(_))) && self.dash < -0.3 {
                    self.dash = 0.1;
                }
            }
            Some(Step::Wait(seconds)) => is_over = self.elapsed >= seconds,
            Some(Step::Hop(seconds)) => {
                self.press_jump(dice);
                is_over = self.elapsed >= seconds;
            }
            Some(Step::Respawn(seconds, at)) => {
                is_over = self.elapsed >= seconds;
                self.is_present = is_over;
                if is_over {
                    self.subject.position = at;
                    self.body = body_for(&self.subject, game);
                }
            }
            None => {}
        }
        (controls.jump, controls.dash) = (self.jump > 0.0, self.dash > 0.0);
        self.body.step(&mut self.subject, dt, controls, walls);
        if matches!(step, Some(Step::Respawn(..))) {
            self.subject.teleported = is_over;
        } else {
            let moved = self.subject.position - from;
            let along = if game.kind == Kind::Platformer { moved.x.abs() } else { moved.length() };
            let is_stopped = controls.stick != Vec2::ZERO && along < 0.05 * game.speed * seconds;
            self.blocked = if is_stopped { self.blocked + seconds } else { 0.0 };
            self.subject.progress += along;
        }
        if is_over {
            (self.elapsed, self.allowed) = (0.0, None);
            self.steps.pop_front();
        }
        is_over
    }

    fn has_reached(&self, to: Vec2, game: &Game) -> bool {
        let (way, stride) = (to - self.subject.position, 0.05 * game.speed);
        match game.kind {
            Kind::Platformer => {
                way.x.abs() < stride
                    && way.y.abs() < game.abilities.jump_height_at(game.speed) / 2.0
            }
            Kind::Car => way.length() < 6.0 * stride,
            _ => way.length() < stride,
        }
    }

    fn steer(&mut self, to: Vec2, game: &Game, dice: &mut Rng) -> Controls {
        // As the stick has it, with y up.
        let way = (to - self.subject.position) * Vec2::new(1.0, game.up().y);
        match game.kind {
            Kind::Platformer => {
                let is_above = way.y > self.subject.size.y && way.x.abs() < game.speed;
                // A player also jumps for no reason, about once in three seconds.
                if is_above || self.blocked > 0.05 || self.jump < -1.0 - 4.0 * dice.f32().sqrt() {
                    self.press_jump(dice);
                }
                Controls::new([
                    if way.x.abs() < 0.02 * game.speed { 0.0 } else { way.x.signum() },
                    0.0,
                ])
            }
            Kind::Car => {
                if self.blocked > 0.3 {
                    (self.blocked, self.reversing) = (0.0, 0.8);
                }
                let heading =
                    self.subject.data.number("heading").unwrap_or(0.0) as f32 * game.up().y;
                let (sin, cos) = libm::sincosf(heading);
                let left =
                    libm::atan2f(Vec2::new(cos, sin).perp_dot(way), Vec2::new(cos, sin).dot(way));
                let forward = if self.reversing > 0.0 { -1.0 } else { 1.0 };
                Controls::new([(-2.0 * left).clamp(-1.0, 1.0) * forward, forward])
            }
            _ => Controls::new(way.normalize_or_zero()),
        }
    }

    /// For a short hop or a full jump, once the button has been up for a moment.
    fn press_jump(&mut self, dice: &mut Rng) {
        if self.jump < -0.1 {
            self.jump = if dice.u8(..4) == 0 { 0.1 } else { 0.6 };
        }
    }
}

impl Step {
    pub(crate) fn target(&self) -> Option<Vec2> {
        match *self {
            Self::Go(to) | Self::Dash(to) | Self::Respawn(_, to) => Some(to),
            Self::Wait(_) | Self::Hop(_) => None,
        }
    }
}

fn body_for(subject: &Subject, game: &Game) -> Body {
    let mut body = Body::new(game.kind, subject, game.y_axis);
    (body.speed, body.abilities) = (game.speed, game.abilities);
    body
}
