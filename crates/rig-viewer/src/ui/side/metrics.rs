//! The run's metrics, beside the ghost's.

use eframe::egui::{Align, Color32, Layout, RichText, Ui, vec2};
use rig_stage::{Metric, Metrics};

use crate::{model::Session, ui::theme};

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let Some(now) = session.metrics() else { return };
    let ghost = session.shown_ghost().map(|ghost| &ghost.outcome.metrics);
    theme::heading(ui, "Metrics", |ui| {
        if ghost.is_some() {
            cell(ui, RichText::new("now").weak());
            cell(ui, RichText::new("ghost").color(theme::GHOST));
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for &metric in Metric::ALL {
            ui.horizontal(|ui| row(ui, metric, now, ghost));
        }
    });
    ui.label(RichText::new("Lengths are in view-heights, and times in seconds.").small().weak());
}

fn row(ui: &mut Ui, metric: Metric, now: &Metrics, ghost: Option<&Metrics>) {
    let figure = |metrics| (metric.of)(metrics).map_or("none".into(), |value| metric.figure(value));
    ui.weak(metric.label()).on_hover_text(format!(
        "{}: {}{}",
        metric.name,
        figure(now),
        metric.unit
    ));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let changed = ghost.filter(|ghost| figure(ghost) != figure(now));
        let colour = changed.map_or(theme::INK, |ghost| verdict(metric, now, ghost));
        cell(ui, RichText::new(figure(now)).color(colour));
        if let Some(ghost) = ghost {
            cell(ui, RichText::new(figure(ghost)).color(theme::MUTED));
        }
    });
}

fn verdict(metric: Metric, now: &Metrics, ghost: &Metrics) -> Color32 {
    let has_risen = (metric.of)(now) > (metric.of)(ghost);
    if has_risen == metric.more_is_better { theme::GREEN } else { theme::ALARM }
}

fn cell(ui: &mut Ui, text: RichText) {
    ui.allocate_ui_with_layout(vec2(64.0, 14.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(64.0);
        ui.label(text);
    });
}
