use std::f64::consts::TAU;

use rig_core::{Subject, Vec2, YAxis, glam::DVec2};

use crate::{Abilities, Kind, Walls, car, closed, dash::Dash, platformer};

/// The half-life with which a walker or a runner takes up its speed. Keys jump, and people do not.
pub(crate) const PICK_UP: f64 = 0.06;

/// In seconds of running: how far below the lowest wall a platformer falls before it starts again.
const PIT: f64 = 3.0;

/// What a player is holding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// Right and up on an upright screen, each from -1 to 1.
    pub stick: Vec2,
    /// A platformer jumps as this is pressed, and less high if it is let go early.
    pub jump: bool,
    /// A walker dashes as this is pressed. So does a platformer, once between landings.
    pub dash: bool,
}

impl Controls {
    /// With no button held.
    pub fn new(stick: impl Into<Vec2>) -> Self {
        Self { stick: stick.into(), ..Self::default() }
    }
}

/// What moves one subject, and all that it remembers apart from that subject's position.
#[derive(Clone, Debug)]
pub struct Body {
    /// Its top speed along the ground, in world units a second. The default is 10.
    pub speed: f32,
    /// Its jump, its dash and so on.
    pub abilities: Abilities,
    kind: Kind,
    /// From axes with y up to the world's.
    flip: DVec2,
    /// Where it starts again after a fall. With no walls, a platformer's floor is at this height.
    start: Vec2,
    /// With y up, and in units of its speed.
    velocity: DVec2,
    /// Anticlockwise from the right.
    heading: f64,
    facing: f64,
    is_grounded: bool,
    dash: Dash,
    last: Controls,
}

impl Body {
    /// One that is at rest where `subject` is, with the `heading` in its data if it has one.
    pub fn new(kind: Kind, subject: &Subject, y_axis: YAxis) -> Self {
        let flip = DVec2::new(1.0, if y_axis == YAxis::Up { 1.0 } else { -1.0 });
        Self {
            speed: 10.0,
            abilities: Abilities::default(),
            kind,
            flip,
            start: subject.position,
            velocity: DVec2::ZERO,
            heading: subject.data.number("heading").filter(|it| it.is_finite()).unwrap_or(0.0)
                * flip.y,
            facing: 1.0,
            is_grounded: false,
            dash: Dash::default(),
            last: Controls::default(),
        }
    }

    /// How it moves.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Moves `subject` for `dt` seconds, and sets `grounded`, `facing` (1 or -1) and `heading`
    /// (radians from +x towards +y) in its data. Its box stays upright as it turns.
    pub fn step(&mut self, subject: &mut Subject, dt: f64, controls: Controls, walls: &Walls) {
        let stick = controls.stick.as_dvec2();
        if stick.x != 0.0 {
            self.facing = stick.x.signum();
        }
        match self.kind {
            Kind::Platformer => self.heading = libm::atan2(0.0, self.facing),
            Kind::Walker if stick != DVec2::ZERO => self.heading = libm::atan2(stick.y, stick.x),
            _ => {}
        }
        let (sin, cos) = libm::sincos(self.heading);
        let (last, abilities) =
            (std::mem::replace(&mut self.last, controls), self.abilities.scaled(self.speed));
        let can_dash = self.kind != Kind::Car && abilities.dash_speed > 0.0;
        let is_grounded = self.is_grounded || self.kind != Kind::Platformer;
        if self.dash.starts(controls.dash && can_dash, is_grounded) {
            let is_level = self.kind == Kind::Platformer;
            self.velocity =
                DVec2::new(cos, if is_level { 0.0 } else { sin }) * abilities.dash_speed;
        }
        let mean = match self.kind {
            _ if self.dash.advance(dt) => self.velocity,
            Kind::Platformer => platformer::advance(
                &mut self.velocity,
                is_grounded,
                [last, controls],
                &abilities,
                dt,
            ),
            Kind::Walker => {
                self.velocity +=
                    (stick.clamp_length_max(1.0) - self.velocity) * closed(dt, PICK_UP);
                self.velocity
            }
            Kind::Car => {
                let (forward, rate) = (DVec2::new(cos, sin), abilities.turn_rate);
                let turn = car::advance(&mut self.velocity, forward, controls, rate, dt);
                (self.heading, self.facing) =
                    (libm::remainder(self.heading + turn, TAU), cos.signum());
                self.velocity
            }
        };
        subject.teleported = false;
        if dt > 0.0 {
            self.travel(subject, mean * self.flip * f64::from(self.speed) * dt, walls);
        }
        subject.data.set("grounded", self.is_grounded || self.kind != Kind::Platformer);
        subject.data.set("facing", self.facing);
        subject.data.set("heading", self.heading * self.flip.y);
    }

    /// Moves along x and then along y, so that it slides along a wall.
    fn travel(&mut self, subject: &mut Subject, by: DVec2, walls: &Walls) {
        // A point would slip between two tiles.
        let half = (subject.size / 2.0).max(Vec2::splat(self.speed / 100.0)).as_dvec2();
        let (mut center, up, falls) =
            (subject.position.as_dvec2(), self.flip.y, self.kind == Kind::Platformer);
        let lowest = walls.heights().map(|[a, b]| (a * up).min(b * up));
        let to_floor = ((f64::from(self.start.y) - center.y) * up).min(0.0);
        for axis in [0, 1] {
            let moved = match lowest {
                None if falls && axis == 1 => (by.y * up).max(to_floor) * up,
                _ => walls.sweep((center, half), axis, by[axis]),
            };
            center[axis] += moved;
            if moved != by[axis] {
                self.velocity[axis] = 0.0;
            }
            // A dash is level, and leaves it as it was.
            if axis == 1 && by.y != 0.0 {
                self.is_grounded = moved != by.y && by.y * up < 0.0;
            }
        }
        subject.position = center.as_vec2();
        if falls && lowest.is_some_and(|it| center.y * up < it - PIT * f64::from(self.speed)) {
            (subject.position, subject.teleported, self.velocity) = (self.start, true, DVec2::ZERO);
        }
    }
}
