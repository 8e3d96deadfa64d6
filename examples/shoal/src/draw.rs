//! The tank in world units, and a map of it in pixels.

use example_common::PANEL;
use macroquad::prelude::*;
use rig_core::View;
use rig_flock::{Fish, Flock, Obstacle};
use rig_macroquad::point;

use crate::LEADER;

const WATER: Color = Color::from_hex(0x0b3954);
const ROCK: Color = Color::from_hex(0x4a6572);
const SCALES: [Color; 3] =
    [Color::from_hex(0xbfe9f2), Color::from_hex(0x8fd3e8), Color::from_hex(0x6ab7d6)];

pub(crate) fn tank(flock: &Flock, view: &View, time: f32) {
    let (corner, size) = (view.rect().min, view.rect().size());
    draw_rectangle(corner.x, corner.y, size.x, size.y, WATER);
    // Open water gives no sense of motion, so there are pebbles, spread by the R2 sequence.
    let walls = walls(flock);
    for index in 0..700 {
        let at = walls.point() + walls.size() * (vec2(0.754_878, 0.569_84) * index as f32).fract();
        let (at, radius) =
            (at + Vec2::from_angle((index * index) as f32), 0.1 + (index % 5) as f32 * 0.07);
        if at.distance(point(view.center)) < size.length() / 2.0 + radius {
            draw_circle(at.x, at.y, radius, Color::from_hex(0x14506e));
        }
    }
    obstacles(flock, |at| at + vec2(0.4, -0.5), 1.0, Color::from_hex(0x082b40));
    obstacles(flock, |at| at, 1.0, ROCK);
    draw_rectangle_lines(walls.x, walls.y, walls.w, walls.h, 0.6, SCALES[2]);
    for (index, fish) in flock.fish().iter().enumerate().rev() {
        let (length, colour) = if index == LEADER { (1.8, GOLD) } else { (1.0, SCALES[index % 3]) };
        swimmer(fish, length, (12.0 * time + index as f32).sin(), colour);
    }
}

fn swimmer(fish: &Fish, length: f32, wag: f32, colour: Color) {
    let at =
        |x: f32, y: f32| point(fish.position) + point(fish.heading).rotate(vec2(x, y)) * length;
    let (middle, angle) = (at(0.0, 0.0), point(fish.heading).to_angle().to_degrees());
    draw_ellipse(middle.x, middle.y, 0.45 * length, 0.17 * length, angle, colour);
    draw_triangle(at(-0.3, 0.0), at(-0.7, 0.1 * wag + 0.18), at(-0.7, 0.1 * wag - 0.18), colour);
}

/// The whole tank in the bottom right `corner`, with the view outlined.
pub(crate) fn map(flock: &Flock, view: &View, corner: Vec2) {
    let walls = walls(flock);
    let scale = 0.18 * view.screen.x / walls.w;
    let size = walls.size() * scale;
    let corner = corner - size - 10.0;
    let place = |at: Vec2| corner + size / 2.0 + (at - walls.center()) * vec2(scale, -scale);

    draw_rectangle(corner.x, corner.y, size.x, size.y, PANEL);
    obstacles(flock, place, scale, ROCK);
    for (index, fish) in flock.fish().iter().enumerate().rev() {
        let at = place(point(fish.position));
        let (radius, colour) = if index == LEADER { (2.5, GOLD) } else { (1.0, SCALES[0]) };
        draw_circle(at.x, at.y, radius, colour);
    }
    let (seen, size) = (place(point(view.corners()[0])), vec2(view.width(), view.height) * scale);
    draw_rectangle_lines(seen.x, seen.y, size.x, size.y, 2.0, WHITE);
}

fn obstacles(flock: &Flock, place: impl Fn(Vec2) -> Vec2, scale: f32, colour: Color) {
    for obstacle in flock.tank().obstacles() {
        match *obstacle {
            Obstacle::Circle { center, radius } => {
                let at = place(point(center));
                draw_poly(at.x, at.y, 64, radius * scale, 0.0, colour);
            }
            Obstacle::Rect { min, max } => {
                let (a, b) = (place(point(min)), place(point(max)));
                draw_rectangle(a.x, a.y, b.x - a.x, b.y - a.y, colour);
            }
            _ => {}
        }
    }
}

fn walls(flock: &Flock) -> Rect {
    let [x, y] = flock.tank().walls();
    Rect::new(*x.start(), *y.start(), x.end() - x.start(), y.end() - y.start())
}
