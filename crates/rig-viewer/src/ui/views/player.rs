//! What the player sees: each pane, under the letterbox and the fade.

use eframe::egui::{self, Color32, Sense, StrokeKind, Ui};
use rig_core::{Pane, Vec2};

use super::{
    Sight,
    canvas::{Canvas, pos, vector},
    scene,
};
use crate::ui::theme;

pub(super) fn draw(ui: &Ui, area: egui::Rect, sight: Sight) {
    let still = &sight.moment.still;
    let first = &sight.moment.panes[0];
    let scale = (Vec2::new(area.width(), area.height()) / first.screen).min_element();
    let screen = egui::Rect::from_center_size(area.center(), pos(first.screen * scale).to_vec2());
    theme::region(ui, screen, Sense::hover(), "The player's screen");

    let painter = ui.painter_at(screen);
    let place = |pixel: Vec2| vector(screen.min) + pixel * scale;
    let corners = [first.viewport.min, first.viewport.min + still.view.screen];
    let [min, max] = corners.map(|corner| pos(place(corner)));
    let viewport = egui::Rect { min, max };
    if still.view.screen != first.screen {
        painter.rect_filled(screen, 0, Color32::BLACK);
    }
    for one in &sight.moment.panes {
        let project = |point| place(one.world_to_screen(point));
        let outline = one.polygon().iter().copied().map(place).collect();
        pane(&mut Canvas::new(ui, outline, &project), one, sight);
    }
    for border in &sight.moment.borders {
        // It thickens as the panes draw apart, so a split has no sudden start.
        let width = (border.gap / 10.0).min(3.0);
        painter.line_segment(border.ends.map(|end| pos(place(end))), (width, theme::INK));
    }

    let bar = still.overlay.bars * viewport.height();
    for strip in [viewport.with_max_y(min.y + bar), viewport.with_min_y(max.y - bar)] {
        if bar > 0.0 {
            painter.rect_filled(strip, 0, Color32::BLACK);
        }
    }
    if still.overlay.fade > 0.0 {
        painter.rect_filled(screen, 0, Color32::BLACK.gamma_multiply(still.overlay.fade));
    }
    painter.rect_stroke(screen, 0, (2.0, theme::INK), StrokeKind::Inside);
}

fn pane(canvas: &mut Canvas, pane: &Pane, sight: Sight) {
    let Sight { reel, moment, shown, .. } = sight;
    canvas.clear(theme::PAPER);
    match sight.art {
        Some((backdrop, textures)) => {
            textures.draw(canvas, (backdrop, &moment.still), pane.view.rect(), pane.view.center)
        }
        None => scene::grid(canvas, pane.view.rect(), pane.view.height),
    }
    scene::scenery(canvas, &moment.still);
    // Subjects with the same tags look alike. Points and lingering places are not seen in a game.
    scene::subjects(canvas, &moment.still, |shape| {
        let tags = &moment.part(shape.subject?)?.subject.as_ref()?.tags;
        Some(theme::hue(reel.kinds.iter().position(|kind| kind == tags).unwrap_or(0)))
    });
    if shown.overlay {
        scene::layers(canvas, sight);
        scene::layer_names(canvas, sight);
    }
    scene::ghost(canvas, sight);
}
