//! The debug overlay: [`Rig::draw_debug`] over the panes, and [`Rig::explain`] beside it.

use macroquad::prelude::*;
use rig_core::{
    Rig, Standing,
    draw::{Primitive, Theme},
};

use crate::{panes::fill, point};

/// In pixels.
const TEXT: f32 = 16.0;
const LINE: f32 = 20.0;
const MARGIN: f32 = 10.0;

/// Draws the rig's bounds, zones, subjects and the rest, in pixels. Call it after [`draw`](crate::draw).
pub fn draw_shapes(rig: &Rig) {
    // A game can change the default font, and with it how wide a letter is for its size.
    let letter = measure_text("0", None, TEXT as u16, 1.0).width / TEXT;
    for primitive in rig.panes().iter().flat_map(|pane| rig.draw_debug(pane, 1.0)) {
        match primitive {
            Primitive::Line { ends: [a, b], width, color } => {
                draw_line(a.x, a.y, b.x, b.y, width, color.0.into());
            }
            Primitive::Polygon { corners, color } => fill(&corners, color.0.into()),
            Primitive::Disc { center, radius, color } => {
                draw_circle(center.x, center.y, radius, color.0.into());
            }
            Primitive::Text { text, corner, height, color } => {
                let size = (height / 2.0 / letter).round();
                draw_text(&*text, corner.x, corner.y + height - 3.0, size, color.0.into());
            }
        }
    }
}

/// Says which shot and limit set the view, and what each color is, at the right of the picture.
pub fn draw_legend(rig: &Rig) {
    let (why, view) = (rig.explain(), rig.view());
    let count = |test: fn(&Standing) -> bool| why.subjects.iter().filter(|it| test(it)).count();
    let facts = [
        format!("shot      {}", why.shot),
        format!("height    {:.1}", view.height),
        format!("limit     {}", why.limit.map_or("none".into(), |limit| limit.to_string())),
        format!("kept      {}", count(|subject| subject.kept)),
        format!("lingering {}", count(|subject| subject.lingering)),
    ];
    let mut layers: Vec<_> = rig.shapes(view.rect()).iter().map(|shape| shape.layer).collect();
    layers.dedup();
    let key = layers.into_iter().map(|it| (it.to_string(), it.color(Theme::Dark).0.into()));
    let lines: Vec<_> = facts.into_iter().map(|fact| (fact, WHITE)).chain(key).collect();

    let widths = lines.iter().map(|(line, _)| measure_text(line, None, TEXT as u16, 1.0).width);
    let size = vec2(widths.fold(0.0, f32::max), lines.len() as f32 * LINE) + 2.0 * MARGIN;
    let corner = vec2(view.screen.x - size.x - MARGIN, (view.screen.y - size.y) / 4.0).round();
    let corner = corner + point(rig.viewport().min);
    draw_rectangle(corner.x, corner.y, size.x, size.y, BLACK.with_alpha(0.7));
    for (index, (line, color)) in lines.iter().enumerate() {
        draw_text(
            line,
            corner.x + MARGIN,
            corner.y + MARGIN + TEXT + index as f32 * LINE,
            TEXT,
            *color,
        );
    }
}
