//! Levels: an outline, and a route through it. Sizes are in screens, so that they suit the zoom.

use fastrand::Rng;
use rig_core::{Rect, Vec2};

use crate::oracle::Outline;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan {
    Rectangle,
    /// A rectangle cut into rooms, each of which confines the view.
    Rooms,
    /// An L, a T or a U.
    Bend,
    /// A bend whose upright part is narrower than the screen.
    Shaft,
    Pits,
    Stairs,
    Hills,
    /// An L with no wall along an axis.
    TurnedL,
}

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub outline: Outline,
    pub rooms: Vec<Rect>,
    pub route: Vec<Vec2>,
}

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn points(all: &[[f32; 2]]) -> Vec<Vec2> {
    all.iter().copied().map(Vec2::from).collect()
}

impl Level {
    /// The route runs `lift` above the floor.
    pub(crate) fn new(rng: &mut Rng, plan: Plan, screen: Vec2, lift: f32) -> Self {
        let headroom = screen.y * between(rng, 1.15, 1.7);
        let mut level = match plan {
            Plan::Rectangle => Self::hall(screen.x * between(rng, 2.0, 4.0), headroom, lift),
            Plan::Rooms => Self::rooms(rng, screen.x, headroom, lift),
            Plan::Pits => Self::pits(rng, screen, headroom, lift),
            Plan::Stairs => Self::stairs(rng, screen, headroom, lift),
            Plan::Hills => Self::hills(rng, screen, headroom, lift),
            Plan::Bend | Plan::Shaft => {
                let (low, high) = if plan == Plan::Shaft { (0.35, 0.9) } else { (1.1, 1.6) };
                let arm = Vec2::new(screen.x * between(rng, low, high), headroom);
                let letter = b"LTU"[rng.usize(..3)];
                Self::bend(rng, letter, screen, arm, lift)
            }
            Plan::TurnedL => {
                // Wider than the screen's diagonal, so that the view fits at any slant.
                let arm = Vec2::splat(screen.length() * between(rng, 1.05, 1.4));
                let mut level = Self::bend(rng, b'L', screen, arm, lift);
                let turn = Vec2::from_angle(between(rng, 0.2, 0.8));
                let all = level.outline.0.iter_mut().chain(&mut level.route);
                all.for_each(|point| *point = turn.rotate(*point));
                level
            }
        };
        if rng.bool() {
            level.route.reverse();
        }
        level
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.outline.0.len() == 4
    }

    fn along(outline: Vec<Vec2>, route: Vec<Vec2>) -> Self {
        Self { outline: Outline(outline), rooms: Vec::new(), route }
    }

    pub(crate) fn hall(length: f32, headroom: f32, lift: f32) -> Self {
        let walls = Outline::of(Rect::new(0.0..length, 0.0..headroom));
        Self::along(walls.0, points(&[[3.0, lift], [length - 3.0, lift]]))
    }

    fn rooms(rng: &mut Rng, width: f32, headroom: f32, lift: f32) -> Self {
        let (mut rooms, mut x) = (Vec::new(), 0.0);
        for _ in 0..3 {
            let door = x + width * between(rng, 1.0, 1.5);
            rooms.push(Rect::new(x..door, 0.0..headroom));
            x = door;
        }
        let route = points(&[[rooms[0].max.x - 15.0, lift], [rooms[2].min.x + 15.0, lift]]);
        Self { rooms, route, ..Self::hall(x, headroom, lift) }
    }

    /// A corridor `arm.y` high, from which a tower `arm.x` wide rises at x = 0.
    fn bend(rng: &mut Rng, letter: u8, screen: Vec2, arm: Vec2, lift: f32) -> Self {
        let (back, top) = (-screen.x * between(rng, 1.1, 1.6), arm.y + 2.5 * screen.y);
        let mut outline = match letter {
            b'T' => points(&[[arm.x - back, 0.0], [arm.x - back, arm.y], [arm.x, arm.y]]),
            _ => points(&[[arm.x, 0.0]]),
        };
        outline.extend(points(&[[arm.x, top], [0.0, top], [0.0, arm.y], [back, arm.y]]));
        outline.extend(match letter {
            b'U' => points(&[[back, top], [back - arm.x, top], [back - arm.x, 0.0]]),
            _ => points(&[[back, 0.0]]),
        });
        let ladder = between(rng, 3.0, (arm.x - 3.0).min(25.0));
        let mut route = match letter {
            b'U' => points(&[[back - ladder, arm.y + 5.0], [back - ladder, lift]]),
            _ => points(&[[-18.0, lift]]),
        };
        route.extend(points(&[[ladder, lift], [ladder, arm.y + screen.y]]));
        Self::along(outline, route)
    }

    fn pits(rng: &mut Rng, screen: Vec2, headroom: f32, lift: f32) -> Self {
        let (mut outline, mut x) = (vec![Vec2::ZERO], 0.0);
        for _ in 0..4 {
            let near = x + screen.x * between(rng, 0.5, 1.2);
            let depth = screen.y * between(rng, 0.3, 0.8);
            x = near + screen.x * between(rng, 0.3, 1.3);
            outline.extend(points(&[[near, 0.0], [near, -depth], [x, -depth], [x, 0.0]]));
        }
        let end = x + screen.x;
        outline.extend(points(&[[end, 0.0], [end, headroom], [0.0, headroom]]));
        Self::along(outline, points(&[[5.0, lift], [end - 5.0, lift]]))
    }

    fn stairs(rng: &mut Rng, screen: Vec2, headroom: f32, lift: f32) -> Self {
        let step = screen * Vec2::new(between(rng, 0.5, 1.2), between(rng, 0.12, 0.3));
        let treads = (0..7u8).map(|n| step * f32::from(n));
        let floor: Vec<Vec2> = treads.flat_map(|at| [at, at + Vec2::X * step.x]).collect();
        // Each riser is climbed just before it.
        let route = floor[1..].iter().map(|at| *at + Vec2::new(-2.5, lift)).collect();
        Self::along(roofed(&floor, headroom + 2.0 * step.y), route)
    }

    fn hills(rng: &mut Rng, screen: Vec2, headroom: f32, lift: f32) -> Self {
        const STEEPEST: f32 = 0.35;
        let mut floor = vec![Vec2::ZERO];
        for at in 0..6 {
            let slope = Vec2::new(1.0, between(rng, -STEEPEST, STEEPEST));
            floor.push(floor[at] + slope * screen.x * between(rng, 0.6, 1.3));
        }
        let route = floor[1..6].iter().map(|at| *at + Vec2::Y * lift).collect();
        Self::along(roofed(&floor, headroom + STEEPEST * screen.x), route)
    }
}

/// The outline between a floor and a ceiling of the same shape.
fn roofed(floor: &[Vec2], headroom: f32) -> Vec<Vec2> {
    floor.iter().copied().chain(floor.iter().rev().map(|at| *at + Vec2::Y * headroom)).collect()
}
