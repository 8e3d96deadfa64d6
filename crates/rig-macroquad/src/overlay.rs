//! The debug overlay: [`Rig::shapes`] in the world, and [`Rig::explain`] beside it.

use macroquad::prelude::*;
use rig_core::{Rig, Standing, View};

/// In pixels.
const TEXT: f32 = 16.0;
const LINE: f32 = 20.0;
const MARGIN: f32 = 10.0;

/// Draws what the rig is thinking, in world units. Call it last in [`draw`](crate::draw)'s `world`.
pub fn draw_shapes(rig: &Rig, view: &View) {
    let pixel = view.height / view.screen.y;
    for shape in rig.shapes(view.rect()) {
        let color = shape.color().into();
        if let [only] = shape.points[..] {
            draw_circle(only.x, only.y, 3.0 * pixel, color);
        }
        for (a, b) in shape.points.iter().zip(shape.points.iter().cycle().skip(1)) {
            draw_line(a.x, a.y, b.x, b.y, 2.0 * pixel, color);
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
    let key = layers.into_iter().map(|layer| {
        let [red, green, blue] = layer.color();
        (layer.to_string(), Color::from_rgba(red, green, blue, 255))
    });
    let lines: Vec<_> = facts.into_iter().map(|fact| (fact, WHITE)).chain(key).collect();

    let widths = lines.iter().map(|(line, _)| measure_text(line, None, TEXT as u16, 1.0).width);
    let size = vec2(widths.fold(0.0, f32::max), lines.len() as f32 * LINE) + 2.0 * MARGIN;
    let corner = vec2(view.screen.x - size.x - MARGIN, (view.screen.y - size.y) / 4.0).round();
    let corner = corner + crate::point(rig.viewport().min);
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
