//! The world, lit where it is on screen, under the rig's shapes.

use eframe::egui::{Color32, Stroke, StrokeKind, Ui};
use rig_core::{Id, Layer, Rect};
use rig_stage::tools::style::{Pen, VEIL};

use super::{
    Sight,
    canvas::{Canvas, vector},
    map::Lens,
    scene,
};
use crate::ui::theme;

/// The path is drawn for this many seconds each way. All of a long one would be a tangle.
const TRAIL: f64 = 30.0;

/// `driven` is the subject that the keys move.
pub(super) fn draw(ui: &Ui, lens: Lens, sight: Sight, driven: Option<Id>) {
    let Sight { reel, moment, ghost, shown, art } = sight;
    let project = |point| lens.project(point);
    let outline = Rect { min: vector(lens.area.min), max: vector(lens.area.max) }.corners();
    let mut canvas = Canvas::new(ui, outline.into(), &project);

    canvas.clear(theme::UNSEEN);
    if let Some((backdrop, textures)) = art {
        textures.draw(&canvas, (backdrop, &moment.still), lens.seen(), moment.still.steady);
        canvas.clear(theme::UNSEEN.gamma_multiply(VEIL));
        for lit in moment.still.panes().filter_map(|pane| canvas.part(pane)) {
            lit.clear(theme::PAPER);
            textures.draw(&lit, (backdrop, &moment.still), lens.seen(), moment.still.steady);
        }
    } else {
        moment.still.panes().for_each(|pane| canvas.fill(pane, theme::PAPER));
        scene::grid(&canvas, lens.seen(), lens.seen().size().y);
    }
    scene::scenery(&canvas, &moment.still);
    let paths = ghost.map(|ghost| (ghost, theme::GHOST)).into_iter();
    for (reel, colour) in paths.chain([(reel, theme::INK.gamma_multiply(0.45))]) {
        if !shown.hides_path {
            let [from, to] = [-TRAIL, TRAIL].map(|by| reel.index_at(moment.time() + by));
            canvas.path(
                reel.samples.iter().take(to + 1).skip(from).map(|sample| sample.center),
                Stroke::new(1.0, colour),
            );
        }
    }
    scene::ghost(&mut canvas, sight);
    scene::layers(&canvas, sight);
    if !shown.hidden.contains(&Layer::Subject) {
        scene::subjects(&mut canvas, &moment.still, |shape| {
            let standing = shape.subject.and_then(|id| moment.part(id)?.standing.as_ref());
            let usual = theme::colour(Pen::of(shape.layer, shape.active).colour);
            Some(if standing.is_some_and(|standing| standing.lost) { theme::ALARM } else { usual })
        });
    }

    scene::layer_names(&mut canvas, sight);
    if let Some(shape) = driven.and_then(|id| moment.still.subject(id)) {
        let extent = canvas.extent(&shape.points);
        let radius = (extent.size().length() / 2.0).max(4.0) + 4.0;
        canvas.disc(extent.center(), radius, Color32::TRANSPARENT, (2.0, theme::ORANGE));
    }
    ui.painter().rect_stroke(
        lens.area,
        0,
        (1.0, theme::MUTED.gamma_multiply(0.4)),
        StrokeKind::Inside,
    );
}
