//! Play, pause, step, slow down and loop.

use eframe::egui::{Align, Button, Layout, Ui};

use crate::model::Session;

const SPEEDS: [f64; 5] = [0.1, 0.25, 0.5, 1.0, 2.0];

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (is_live, is_replay) = (session.watched().is_some(), session.shown_run().is_some());
    let label = if session.is_moving() || is_live { "Pause" } else { "Play" };
    if ui.add(Button::new(label).min_size([60.0, 0.0].into())).on_hover_text("Space").clicked() {
        session.toggle_pause();
    }
    if let Some(run) = session.run.as_ref().filter(|_| is_replay) {
        for (label, frames, key) in [
            ("Start", isize::MIN, "Home"),
            ("Step back", -1, "Left arrow"),
            ("Step on", 1, "Right arrow"),
        ] {
            if ui.button(label).on_hover_text(key).clicked() {
                session.playhead.step(frames, &run.history);
            }
        }
        let hint = "Scroll on the timeline to zoom in, and loop only that part";
        ui.checkbox(&mut session.playhead.is_looping, "Loop").on_hover_text(hint);
    }
    ui.separator();
    for speed in SPEEDS.into_iter().filter(|_| !is_live) {
        ui.selectable_value(&mut session.playhead.speed, speed, format!("{speed}×"));
    }
    if let Some(moment) = session.moment() {
        let clock = format!("{:.3} s", moment.time());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(clock));
    }
}
