//! *Explore* and *Tune*: starting them, and what they found.

use eframe::egui::{Button, CollapsingHeader, Label, ProgressBar, RichText, ScrollArea, Ui};
use rig_explore::Report;
use rig_tune::Tuned;

use crate::{
    model::{Job, Session},
    ui::theme,
};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    theme::heading(ui, "Search", |ui| {
        let is_free = !session.searches.is_busy();
        let can_tune = is_free && session.request.trace.is_none() && !session.tunables().is_empty();
        let tune = ui.add_enabled(can_tune, Button::new("Tune"));
        if tune
            .on_hover_text("Search the tunables for values that pass this file's scenarios")
            .clicked()
        {
            session.start_tuning();
        }
        let explore = ui.add_enabled(is_free, Button::new("Explore"));
        if explore
            .on_hover_text("Have bots play the level, and list where the camera fails")
            .clicked()
        {
            session.explore();
        }
    });
    let is_ghost = session.is_ghost_tuned();
    if state(ui, &session.searches.tuned).is_some_and(|tuned| result(ui, tuned, is_ghost)) {
        session.use_tuned();
    }
    let shown = session.searches.shown();
    if let Some(clicked) =
        state(ui, &session.searches.explored).and_then(|it| findings(ui, it, shown))
    {
        let is_shown = shown == Some(&clicked);
        session.show_finding((!is_shown).then_some(&clicked));
    }
}

/// Shows its progress or its error, or else gives its result.
fn state<'a, T: Send + 'static>(ui: &mut Ui, job: &'a Job<T>) -> Option<&'a T> {
    match job {
        Job::Running(running) => {
            ui.horizontal(|ui| {
                if ui.button("Stop").on_hover_text("Show what has been found so far").clicked() {
                    running.progress.stop();
                }
                let (done, total) = running.progress.steps();
                ui.add(ProgressBar::new(done as f32 / total.max(1) as f32));
            });
        }
        Job::Failed(error) => _ = ui.colored_label(theme::ALARM, error),
        Job::Idle | Job::Done(_) => {}
    }
    job.result()
}

/// Returns whether to use it.
fn result(ui: &mut Ui, tuned: &Tuned, is_ghost: bool) -> bool {
    let values: Vec<_> = tuned.changed().map(|it| format!("{} = {}", it.name, it.value)).collect();
    match (tuned.succeeded(), values.is_empty()) {
        (false, _) if is_ghost => {
            ui.colored_label(theme::ALARM, "Nothing passes. The ghost is the nearest.")
        }
        (false, _) => ui.colored_label(theme::ALARM, "Nothing passes."),
        (true, true) => ui.label("The file's own numbers pass."),
        (true, false) if is_ghost => {
            ui.label(format!("The ghost passes, with {}.", values.join(", ")))
        }
        (true, false) => ui.label(format!("Tuning found {}.", values.join(", "))),
    };
    whole_report(ui, "tuned", tuned);
    tuned.succeeded() && ui.button("Use these values").clicked()
}

/// Returns the label of one that was clicked.
fn findings(ui: &mut Ui, report: &Report, shown: Option<&str>) -> Option<String> {
    if report.faults.is_empty() {
        ui.colored_label(theme::GREEN, format!("No faults in {} plays.", report.plays[0]));
    }
    let mut clicked = None;
    for (label, finding) in report.labelled() {
        let colour = if finding.kind.is_some() { theme::ALARM } else { theme::INK };
        let place = finding.zone.as_ref().unwrap_or(&finding.shot);
        let text = format!("{label}. In {place}, {}, since {}", finding.message, finding.cause);
        let text = RichText::new(text).color(colour);
        let line = ui.add(Button::selectable(shown == Some(&label), text).wrap());
        if line.on_hover_text("Click to see it, and again to go back.").clicked() {
            clicked = Some(label);
        }
    }
    whole_report(ui, "explored", report);
    clicked
}

fn whole_report(ui: &mut Ui, id: &str, report: &dyn std::fmt::Display) {
    CollapsingHeader::new("The whole report").id_salt(id).show(ui, |ui| {
        let text = RichText::new(report.to_string()).monospace().small();
        ScrollArea::horizontal()
            .id_salt(id)
            .show(ui, |ui| ui.add(Label::new(text).extend().selectable(true)));
    });
}
