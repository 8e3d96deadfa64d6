//! The controls of play mode.

use eframe::egui::{ComboBox, DragValue, Ui};
use rig_bodies::Kind;
use rig_core::{EventKind, Subject};

use super::signals;
use crate::{
    model::{MarkKind, Play, Session},
    ui::{
        saving::{Saving, Topic},
        theme,
    },
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, saving: &mut Saving, typed: &mut String) {
    theme::heading(ui, "Play", |ui| {
        if ui.button("Save the run…").on_hover_text("As a trace and a starter scenario").clicked()
        {
            saving.begin(Topic::Play, session);
        }
        if ui.button("Start again").on_hover_text("Drop what has been recorded").clicked() {
            session.restart_play();
        }
    });
    let Some(play) = session.play_mut() else { return };
    let keys = match play.hands.kind {
        Kind::Platformer => "Left and Right run, Up jumps, Shift dashes.",
        Kind::Car => "Up and Down drive, Left and Right steer.",
        _ => "Arrows or WASD walk, Shift dashes.",
    };
    ui.weak(format!("{keys} Drag anyone in the world."));
    driver(ui, play);
    body(ui, play);
    ui.checkbox(&mut play.hands.x_is_progress, "Moving along x is progress");
    signals::show(ui, session, saving, typed);
    saving.notice(ui, Topic::Play);

    let Some(play) = session.play() else { return };
    let failed = MarkKind::Event(EventKind::ScriptError);
    let error = play.history.marks.iter().rfind(|mark| mark.kind == failed).map(|mark| &mark.text);
    for problem in error.into_iter().chain(&play.fault) {
        ui.colored_label(theme::ALARM, problem);
    }
}

fn driver(ui: &mut Ui, play: &mut Play) {
    let name = |it: &Subject| it.name.as_ref().map_or(it.id.to_string(), ToString::to_string);
    let hands = &mut play.hands;
    ui.horizontal(|ui| {
        let label = ui.weak("Drive");
        let driven = hands.cast.iter().find(|subject| subject.id == hands.driven).map(name);
        let list = ComboBox::from_id_salt("driven").selected_text(driven.unwrap_or_default());
        let list = list.show_ui(ui, |ui| {
            for subject in &hands.cast {
                ui.selectable_value(&mut hands.driven, subject.id, name(subject));
            }
        });
        list.response.labelled_by(label.id);
        let (label, step) = (ui.weak("at speed"), hands.speed / 100.0);
        ui.add(DragValue::new(&mut hands.speed).range(0.01..=1e6).speed(step).max_decimals(2))
            .labelled_by(label.id);
    });
}

fn body(ui: &mut Ui, play: &mut Play) {
    let hands = &mut play.hands;
    ui.horizontal(|ui| {
        ui.weak("Body");
        for kind in Kind::ALL {
            ui.selectable_value(&mut hands.kind, *kind, kind.to_string());
        }
    });
    let layers: Vec<_> = hands.layers().map(|(it, is_solid)| (it.name.clone(), is_solid)).collect();
    if layers.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Solid");
        for (name, mut is_solid) in layers {
            if ui.checkbox(&mut is_solid, &name).changed() {
                hands.set_solid(name, is_solid);
            }
        }
    });
}
