//! The panels at the side.

mod explain;
mod game;
mod metrics;
mod play;
mod searches;
mod signals;
mod tunables;

use eframe::egui::{Label, RichText, Sense, Ui};

use super::{saving::Saving, theme};
use crate::model::{FrameHistory, Session};

/// A policy can fail on every frame.
const MOST_FAILURES: usize = 20;

pub(super) fn show(ui: &mut Ui, session: &mut Session, saving: &mut Saving, signal: &mut String) {
    if session.run.is_none() && session.moment().is_none() {
        return;
    }
    if session.live.is_some() {
        game::show(ui, session, saving, signal);
        gap(ui);
    }
    if session.play().is_some() {
        play::show(ui, session, saving, signal);
        gap(ui);
    }
    tunables::show(ui, session, saving);
    gap(ui);
    if session.live.is_none() && session.play().is_none() {
        searches::show(ui, session);
        gap(ui);
    }
    if let Some(moment) = session.moment() {
        explain::show(ui, moment);
        gap(ui);
    }
    failures(ui, session);
    metrics::show(ui, session);
    session.history().into_iter().for_each(|history| omissions(ui, history));
}

fn gap(ui: &mut Ui) {
    ui.add_space(2.0);
    ui.separator();
}

fn omissions(ui: &mut Ui, history: &FrameHistory) {
    if let stride @ 2.. = history.stride {
        let text = format!("This run is large, so 1 frame in {stride} is shown. All are measured.");
        ui.colored_label(theme::ORANGE, text);
    }
    if let count @ 1.. = history.unmarked {
        ui.colored_label(
            theme::ORANGE,
            format!("The last {count} events are not on the timeline."),
        );
    }
}

fn failures(ui: &mut Ui, session: &mut Session) {
    let Some(outcome) = session.shown_run().map(|run| &run.outcome) else { return };
    if outcome.failures.is_empty() && outcome.warnings.is_empty() {
        return;
    }
    theme::heading(ui, "Problems", |_| {});
    let mut clicked = None;
    for failure in outcome.failures.iter().take(MOST_FAILURES) {
        let when = failure.time.map(|time| format!("At {time:.2} s, ")).unwrap_or_default();
        let text = RichText::new(when + &failure.message).color(theme::ALARM);
        let label =
            ui.add(Label::new(text).sense(Sense::click())).on_hover_text(failure.to_string());
        clicked = clicked.or(failure.time.filter(|_| label.clicked()));
    }
    if let more @ 1.. = outcome.failures.len().saturating_sub(MOST_FAILURES) {
        ui.weak(format!("and {more} more"));
    }
    for warning in &outcome.warnings {
        ui.colored_label(theme::ORANGE, warning);
    }
    gap(ui);
    clicked.into_iter().for_each(|time| session.playhead.seek(time));
}
