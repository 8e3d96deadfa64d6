//! A slider for each tunable, and saving them.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Id, Label, RichText, Slider, SliderClamping, Ui, UiBuilder};
use rig_lua::Tunable;

use crate::{
    model::Session,
    ui::{
        saving::{Saving, Topic},
        theme,
    },
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, saving: &mut Saving) {
    theme::heading(ui, "Tunables", |ui| buttons(ui, session, saving));
    let tunables = session.tunables();
    if tunables.is_empty() {
        ui.weak("For a slider, write rig.tunable(\"name\", 2) in place of a number in the policy.");
    }
    for tunable in &tunables {
        // Without an id of its own, a drag would pass to the next row when a line above comes or goes.
        let row = UiBuilder::new().scope_id(Id::unique(("tunable", &tunable.name)));
        if let Some(value) =
            ui.scope_builder(row, |ui| ui.horizontal(|ui| slider(ui, tunable)).inner).inner
        {
            session.tune(tunable, value);
            saving.dismiss(Topic::Tunables);
        }
    }
    session.unknown_flags.iter().for_each(|text| _ = ui.colored_label(theme::ALARM, text));
    saving.notice(ui, Topic::Tunables);
}

fn buttons(ui: &mut Ui, session: &mut Session, saving: &mut Saving) {
    let is_tuned = !session.unsaved().is_empty();
    let save = if session.built_in().is_some() {
        ui.button("Save a copy…").on_hover_text("Write this camera to files of your own")
    } else {
        ui.add_enabled(is_tuned, Button::new("Save"))
            .on_hover_text("Write these numbers into the Lua file")
    };
    if save.clicked() {
        saving.begin(Topic::Tunables, session);
    }
    if ui
        .add_enabled(is_tuned, Button::new("Revert"))
        .on_hover_text("Go back to the file's numbers")
        .clicked()
    {
        session.revert();
        saving.dismiss(Topic::Tunables);
    }
}

/// Returns the value that it was moved to.
fn slider(ui: &mut Ui, tunable: &Tunable) -> Option<f64> {
    let Tunable { name, mut value, default, .. } = tunable.clone();
    let name = RichText::new(name).color(if value == default { theme::INK } else { theme::BLUE });
    let label = ui.scope(|ui| {
        ui.set_width(88.0);
        ui.add(Label::new(name).truncate()).on_hover_text(format!("The file has {default}"))
    });
    ui.spacing_mut().slider_width = (ui.available_width() - 66.0).max(40.0);
    let range = reach(tunable);
    let is_wide = *range.start() > 0.0 && range.end() / range.start() >= 50.0;
    let slider =
        Slider::new(&mut value, range).logarithmic(is_wide).clamping(SliderClamping::Never);
    let slider =
        ui.add(slider.custom_formatter(|value, _| value.to_string())).labelled_by(label.inner.id);
    // Twelve digits leave out what adding a step in binary leaves behind.
    let value = format!("{value:.11e}").parse().ok();
    value.filter(|_| slider.changed())
}

/// An end that the policy leaves open is put some way from the default. A number can be typed past it.
fn reach(Tunable { default, min, max, .. }: &Tunable) -> RangeInclusive<f64> {
    let room = if *default == 0.0 { 1.0 } else { 3.0 * default.abs() };
    let least = if *default > 0.0 { 0.0 } else { default - room };
    min.unwrap_or(least)..=max.unwrap_or(default + room)
}
