//! The controls of a running game.

use eframe::egui::{Button, Ui};

use super::signals;
use crate::{
    model::Session,
    ui::{
        saving::{Saving, Topic},
        theme,
    },
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, saving: &mut Saving, typed: &mut String) {
    theme::heading(ui, "Game", |ui| {
        let save = ui.add_enabled(session.run.is_some(), Button::new("Save the span…"));
        if save.on_hover_text("What the timeline shows, as a trace and a scenario").clicked() {
            saving.begin(Topic::Play, session);
        }
    });
    match (session.is_rewound(), &session.ghost) {
        (false, _) => signals::show(ui, session, saving, typed),
        (true, None) => {
            _ = ui.weak("This is what happened. Move a slider or save the policy to run it again.")
        }
        (true, Some(_)) => {
            _ = ui.weak("This is the same play, run again. The ghost is what happened.")
        }
    }
    saving.notice(ui, Topic::Play);

    if let Some(count @ 1..) = session.live.as_ref().map(|live| live.missing()) {
        let text = format!(
            "{count} frames of the last minute are left out, since they come out differently here. \
             The policy's files have changed since they were played, or Rust code steers the camera too."
        );
        ui.colored_label(theme::ORANGE, text);
    }
}
