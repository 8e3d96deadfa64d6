//! Choosing a running game, and saying how the link to it stands.

use eframe::egui::{Color32, RichText, Ui};

use super::{
    bar::picker,
    leaving::{Exit, Leaving},
    theme,
};
use crate::model::{Connection, Live, Session};

/// The top bar's part.
pub(super) fn switches(ui: &mut Ui, session: &mut Session, leaving: &mut Leaving) {
    let live = ui.selectable_label(!session.is_rewound(), "Live");
    if live.on_hover_text("Show the game as it plays").clicked() {
        session.go_live();
    }
    let rewind = ui.selectable_label(session.is_rewound(), "Rewind");
    if rewind.on_hover_text("Scrub the last minute, and try it under another camera").clicked() {
        session.rewind();
    }
    ui.separator();
    let Some(Live { search, connection, status, .. }) = &session.live else { return };
    let shown = match connection {
        Connection::Searching(_) => "none".into(),
        Connection::Attached(game) | Connection::Failed(game, _) | Connection::Ended(game) => {
            game.to_string()
        }
    };
    let games = || search.games().into_iter().map(|game| (game.to_string(), game)).collect();
    if let Some(game) = picker(ui, "Game", &shown, games) {
        leaving.begin(Exit::Attach(search.only(&game)));
    }
    if let Some(name) = status.policy.path.file_name() {
        ui.weak("Camera");
        ui.label(name.to_string_lossy()).on_hover_text(status.policy.path.to_string_lossy());
    }
}

pub(super) fn status(live: &Live) -> (Color32, String) {
    match &live.connection {
        Connection::Searching(_) => (theme::MUTED, "Not attached".into()),
        Connection::Attached(_) => (theme::GREEN, "Attached".into()),
        Connection::Failed(_, cause) => (theme::ALARM, format!("Not attached: {cause}")),
        Connection::Ended(_) => {
            (theme::ORANGE, "The game has ended. Waiting for it to restart".into())
        }
    }
}

/// In place of the views, until there is a frame to show.
pub(super) fn waiting(ui: &mut Ui, live: &Live, leaving: &mut Leaving) {
    let (heading, advice) = match (&live.connection, &live.search.name) {
        (Connection::Searching(games), _) if !games.is_empty() => ("Choose a game".into(), ""),
        (Connection::Searching(_), name) => (
            format!("Waiting for {}", name.as_deref().unwrap_or("a game")),
            "A game opens the link with policy.link(), or rig_policy_link in C.",
        ),
        (Connection::Failed(game, cause), _) => {
            (format!("Cannot attach to {game}"), cause.as_str())
        }
        (Connection::Attached(game) | Connection::Ended(game), _) => {
            (format!("Waiting for {game} to step its camera"), "")
        }
    };
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() / 4.0);
        ui.label(RichText::new(heading).heading());
        ui.weak(advice);
        if let Connection::Searching(games) = &live.connection {
            for game in games.iter().filter(|game| ui.button(game.to_string()).clicked()) {
                leaving.begin(Exit::Attach(live.search.only(game)));
            }
        }
    });
}
