//! A key to the layers that a picture has.

use std::collections::BTreeSet;

use rig_core::{Layer, Vec2, draw::Drawing};

use super::{Canvas, Text};
use crate::scene::{
    Scene,
    style::{INK, PAPER, THEME},
};

const ROW: f32 = 20.0;
const SWATCH: f32 = 22.0;

/// As many rows as it takes at this `width`.
pub(super) fn draw<'a>(scenes: impl Iterator<Item = &'a Scene>, width: f32) -> Canvas {
    let mut present = BTreeSet::new();
    for scene in scenes {
        let shapes = scene.shapes.iter();
        present.extend(shapes.map(|it| (it.layer, it.active || it.layer != Layer::Subject)));
        let crowds = scene.dots.iter().zip([false, true]).filter(|(dots, _)| !dots.is_empty());
        present.extend(crowds.map(|(_, kept)| (Layer::Subject, kept)));
    }
    let mut next = Vec2::new(0.0, ROW / 2.0);
    let mut entries = Vec::new();
    for (layer, active) in present.into_iter().rev() {
        let text = match (layer, active) {
            (Layer::Subject, true) => Text::small("kept", INK),
            (Layer::Subject, false) => Text::small("not kept", INK),
            _ => Text::small(&layer.to_string(), INK),
        };
        let length = SWATCH + 5.0 + text.size().x;
        if next.x + length > width {
            next = Vec2::new(0.0, next.y + ROW);
        }
        entries.push((layer, layer.stroke(active, THEME), text, next));
        next.x += length + 14.0;
    }

    let mut canvas = Canvas::new(Vec2::new(width, next.y + ROW / 2.0), PAPER);
    for (layer, stroke, text, at) in entries {
        if layer == Layer::Subject {
            canvas.disc(at + Vec2::new(SWATCH - Drawing::DOT, 0.0), Drawing::DOT, stroke.color);
        } else {
            canvas.rule(at.into(), [at.x + SWATCH, at.y], stroke);
        }
        text.draw(&mut canvas, [at.x + SWATCH + 5.0, at.y], [0.0, 0.5]);
    }
    canvas
}
