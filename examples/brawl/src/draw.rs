//! The arena in world units, and the score cards in pixels.

use example_common::{PANEL, label};
use macroquad::prelude::*;
use rig_core::{Rig, View};
use rig_hecs::hecs::World;
use rig_macroquad::point;

use crate::{
    arena::{BODY, Body, LEDGES, RING},
    controls::{Controller, KEYS},
    fight::{Fighter, OUT, PUNCH},
};

const COLOURS: [u32; 4] = [0xff6b6b, 0x4dc3ff, 0xffd43b, 0x8ce99a];

fn colour(fighter: &Fighter) -> Color {
    Color::from_hex(COLOURS[fighter.player])
}

pub(crate) fn arena(world: &World, view: &View) {
    let (corner, size) = (view.rect().min, view.rect().size());
    draw_rectangle(corner.x, corner.y, size.x, size.y, Color::from_hex(0x2b2d5c));
    // Far things move with the view, in part, and so seem to pass more slowly.
    let far = |at: Vec2, share: f32| at + point(view.center) * share;
    let moon = far(vec2(7.0, 6.0), 0.8);
    draw_poly(moon.x, moon.y, 48, 2.0, 0.0, Color::from_hex(0x8d86b8));
    for (share, tint, height) in [(0.5, 0x383a70, 15.0), (0.25, 0x464580, 10.0)] {
        for peak in -6..=6 {
            let x = peak as f32 * 11.0 + height;
            let top = far(vec2(x, RING.y + height * (0.9 + 0.3 * x.sin())), share);
            let [left, right] = [-40.0, 40.0].map(|side| top + vec2(side, -45.0));
            draw_triangle(top, left, right, Color::from_hex(tint));
        }
    }
    for ledge in &LEDGES {
        let (top, side) = (ledge.middle, Vec2::X * ledge.reach);
        let keel = top - Vec2::Y * (0.6 + 0.2 * ledge.reach);
        let turf = Vec2::Y * 0.4;
        draw_triangle(top - side - turf, top + side - turf, keel, Color::from_hex(0x1b1b3a));
        let left = top - side - turf;
        draw_rectangle(left.x, left.y, 2.0 * side.x, turf.y, Color::from_hex(0xe9dcc9));
    }
    draw_rectangle(corner.x, RING.y - 20.0, size.x, 20.0, Color::from_hex(0x14506e));
    draw_rectangle_lines(RING.x, RING.y, RING.w, RING.h, 0.2, WHITE.with_alpha(0.25));
    for (fighter, body) in &mut world.query::<(&Fighter, &Body)>() {
        if fighter.out > 0.0 { burst(fighter, body) } else { figure(fighter, body) }
    }
}

fn figure(fighter: &Fighter, body: &Body) {
    let stretch = 1.0 + body.velocity.y.abs().min(30.0) / 150.0;
    let (at, size) = (body.position, BODY * vec2(1.0 / stretch, stretch));
    let skin = if fighter.stunned > 0.0 && fighter.stunned % 0.14 < 0.07 {
        WHITE
    } else {
        colour(fighter)
    };
    let radius = size.x / 2.0;
    draw_rectangle(at.x - radius, at.y - size.y / 2.0, size.x, size.y - radius, skin);
    draw_poly(at.x, at.y + size.y / 2.0 - radius, 32, radius, 0.0, skin);
    for eye in [0.05, 0.42] {
        draw_circle(at.x + eye * fighter.facing, at.y + 0.3, 0.11, BLACK);
    }
    let thrown = (fighter.punching / PUNCH).max(0.0);
    let fist = (at - Vec2::Y * 0.3).lerp(fighter.fist(body), 0.55 + 0.9 * thrown);
    draw_circle(fist.x, fist.y, 0.26 + 0.25 * thrown, WHITE);
}

/// Marks where a fighter went out, which is what the camera lingers on.
fn burst(fighter: &Fighter, body: &Body) {
    let age = ((OUT - fighter.out) / 1.2).min(1.0);
    for spark in 0..14 {
        let at = body.position + Vec2::from_angle(spark as f32 * 0.449) * 4.0 * age.sqrt();
        draw_circle(at.x, at.y, 0.6 * (1.0 - age), colour(fighter));
    }
}

pub(crate) fn hud(world: &World, rig: &Rig) {
    let viewport = rig.viewport();
    let size = vec2((viewport.size().x / 4.0 - 10.0).min(200.0), 58.0);
    for (fighter, body, controller) in &mut world.query::<(&Fighter, &Body, &Controller)>() {
        let (colour, keys) = (colour(fighter), KEYS[fighter.player].1);
        let (name, hint) = match controller {
            Controller::Keys => (format!("P{}", fighter.player + 1), keys.into()),
            Controller::Bot(_) => ("bot".into(), format!("join: {keys}")),
        };
        if fighter.out <= 0.0 {
            name_tag(rig, &name, body, colour);
        }
        let x = viewport.center().x + (fighter.player as f32 - 1.5) * (size.x + 8.0);
        let (left, top) = (x - size.x / 2.0, viewport.max.y - size.y - 10.0);
        draw_rectangle(left, top, size.x, size.y, PANEL);
        draw_rectangle(left, top, size.x, 3.0, colour);
        let score = format!("{name} {:.0}% ↓{}", fighter.damage, fighter.falls);
        label(&score, vec2(x, top + 21.0), if size.x < 170.0 { 14.0 } else { 20.0 }, colour);
        label(&hint, vec2(x, top + 44.0), 14.0, LIGHTGRAY);
    }
}

/// Over a fighter's head in every pane that shows it, or at the screen's edge if none does.
fn name_tag(rig: &Rig, name: &str, body: &Body, colour: Color) {
    let head = (body.position + Vec2::Y * BODY.y / 2.0).to_array();
    for pane in rig.panes().iter().filter(|pane| pane.shows(head)) {
        label(name, point(pane.world_to_screen(head)) - Vec2::Y * 16.0, 14.0, colour);
    }
    if let ([_], Some(arrow)) = (rig.panes(), rig.view().arrow_to(head, 20.0)) {
        let at = rig.viewport().min + arrow.position;
        draw_poly(at.x, at.y, 3, 12.0, arrow.angle.to_degrees(), colour);
    }
}
