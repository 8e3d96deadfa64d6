//! The top bar: what is played, in what case, and how it went.

use std::{
    fs,
    path::{Path, PathBuf},
};

use eframe::egui::{Align, ComboBox, Layout, Ui};
use rig_core::Vec2;
use rig_stage::{
    Case, Fps,
    built_in::NAMES,
    files::folder_of,
    tools::{Request, Source},
};

use super::{
    games,
    leaving::{Exit, Leaving},
    theme,
};
use crate::model::Session;

const SCREENS: [(&str, Vec2); 6] = [
    ("16:9", Vec2::new(1280.0, 720.0)),
    ("16:10", Vec2::new(1280.0, 800.0)),
    ("21:9", Vec2::new(2520.0, 1080.0)),
    ("4:3", Vec2::new(1024.0, 768.0)),
    ("1:1", Vec2::new(720.0, 720.0)),
    ("9:16", Vec2::new(720.0, 1280.0)),
];
const RATES: [f64; 6] = [20.0, 30.0, 60.0, 120.0, 144.0, 240.0];

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    home: &mut Option<Request>,
    leaving: &mut Leaving,
) {
    ui.horizontal(|ui| {
        if session.live.is_some() {
            games::switches(ui, session, leaving);
        } else {
            modes(ui, session);
            let exits = [cameras(ui, session, home), scenarios(ui, session)];
            exits.into_iter().flatten().for_each(|exit| leaving.begin(exit));
            switches(ui, session);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, session));
    });
}

fn modes(ui: &mut Ui, session: &mut Session) {
    for (label, is_play, hint) in [
        ("Replay", false, "Watch the scenario or the trace"),
        ("Play mode", true, "Move the subjects yourself, starting from this moment"),
    ] {
        let is_on = session.play().is_some() == is_play;
        if ui.selectable_label(is_on, label).on_hover_text(hint).clicked() {
            session.set_in_play(is_play);
        }
    }
    ui.separator();
}

/// A labelled list of `(text, value)`, which are found only while it is open. Returns what was picked.
pub(super) fn picker<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    choices: impl FnOnce() -> Vec<(String, T)>,
) -> Option<T> {
    let name = ui.weak(label);
    let width =
        ui.available_width().min(if matches!(label, "Scenario" | "Game") { 210.0 } else { 140.0 });
    let list =
        ComboBox::from_id_salt(label).selected_text(shown).width(width).height(480.0).truncate();
    let picked = ui.allocate_ui([width, ui.available_height()].into(), |ui| {
        let list = list.show_ui(ui, |ui| {
            let mut picked = None;
            for (text, value) in choices() {
                if ui.selectable_label(text == shown, &text).clicked() && text != shown {
                    picked = Some(value);
                }
            }
            picked
        });
        list.response.labelled_by(name.id);
        list.inner.flatten()
    });
    ui.add_space(4.0);
    picked.inner
}

fn cameras(ui: &mut Ui, session: &Session, home: &mut Option<Request>) -> Option<Exit> {
    let title = |request: &Request| {
        let file = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let source = file(request.source.to_string().as_ref());
        request
            .trace
            .as_ref()
            .map_or(source.clone(), |trace| format!("{source} on {}", file(trace)))
    };
    if matches!(session.request.source, Source::File(_)) || session.request.trace.is_some() {
        *home = Some(Request { set: Vec::new(), ..session.request.clone() });
    }
    let plain = Request { trace: None, scenario: None, set: Vec::new(), ..session.request.clone() };
    let choices = || {
        let neighbours = home.iter().flat_map(neighbours).map(Source::File);
        let others = neighbours.chain(NAMES.iter().copied().map(Source::BuiltIn));
        let others = others.map(|source| Request { source, ..plain.clone() });
        home.clone().into_iter().chain(others).map(|request| (title(&request), request)).collect()
    };
    picker(ui, "Camera", &title(&session.request), choices).map(|it| Exit::Open(it.into()))
}

/// The other files of scenarios in the folder of the designer's own.
fn neighbours(home: &Request) -> Vec<PathBuf> {
    let Source::File(file) = &home.source else { return Vec::new() };
    let names = fs::read_dir(folder_of(file)).into_iter().flatten().flatten();
    let is_scenario = |path: &PathBuf| path.to_string_lossy().ends_with("_test.lua");
    let files = names.map(|entry| file.with_file_name(entry.file_name()));
    let mut files: Vec<_> = files.filter(|path| path != file && is_scenario(path)).collect();
    files.sort();
    files
}

fn scenarios(ui: &mut Ui, session: &Session) -> Option<Exit> {
    let run = session
        .run
        .as_ref()
        .filter(|_| session.request.trace.is_none() && session.searches.shown().is_none())?;
    // One that cannot be run has no run, and the way back must stay open.
    let asked = session.request.scenario.clone().filter(|name| run.choices.contains(name));
    let choices = || run.choices.iter().map(|name| (name.clone(), name.clone())).collect();
    let name = picker(ui, "Scenario", &asked.unwrap_or_else(|| run.playable.name()), choices)?;
    Some(Exit::Scenario { keeps_tuning: session.keeps_tuning_in(&name), name })
}

/// Each lists the scenario's own cases first.
fn switches(ui: &mut Ui, session: &mut Session) {
    // A finding is a recording, which has its own.
    if let Some(finding) = session.searches.shown_finding() {
        ui.weak(format!("{}, {}", screen_name(finding.screen), rate_name(finding.fps)));
        return;
    }
    let Request { fps, screen, trace, .. } = &session.request;
    let cases =
        session.run.as_ref().map_or_else(|| vec![Case::default()], |run| run.playable.cases());
    let (now_fps, now_screen) = (fps.unwrap_or(cases[0].fps), screen.unwrap_or(cases[0].screen));

    let screens =
        cases.iter().map(|case| case.screen).chain([now_screen]).chain(SCREENS.map(|it| it.1));
    let screens = listed(screens, screen_name);
    let rates = cases.iter().map(|case| case.fps).chain([now_fps]).chain(RATES.map(Fps::Steady));
    let rates =
        listed(rates.chain([Fps::Uneven]).chain(trace.as_ref().map(|_| Fps::Trace)), rate_name);

    let new_screen = picker(ui, "Screen", &screen_name(now_screen), || screens);
    let new_fps = picker(ui, "Frame rate", &rate_name(now_fps), || rates);
    if new_screen.is_some() || new_fps.is_some() {
        session.switch(new_fps.or(*fps), new_screen.or(*screen));
    }
}

fn listed<T: Copy + PartialEq>(
    all: impl Iterator<Item = T>,
    name: fn(T) -> String,
) -> Vec<(String, T)> {
    all.fold(Vec::new(), |mut list, one| {
        if list.iter().all(|(_, known)| *known != one) {
            list.push((name(one), one));
        }
        list
    })
}

fn screen_name(size: Vec2) -> String {
    let shape = SCREENS.iter().find(|(_, known)| known.x * size.y == known.y * size.x);
    let shape = shape.map(|(shape, _)| format!(" ({shape})")).unwrap_or_default();
    format!("{}x{}{shape}", size.x, size.y)
}

fn rate_name(fps: Fps) -> String {
    if matches!(fps, Fps::Steady(_)) { format!("{fps} fps") } else { fps.to_string() }
}

fn status(ui: &mut Ui, session: &Session) {
    let (colour, text) = match (session.progress(), &session.run) {
        (Some(frames), _) if session.watched().is_none() => {
            (theme::MUTED, format!("Running: frame {frames}"))
        }
        _ if let Some(live) = &session.live => games::status(live),
        _ if session.error.is_some() => (theme::ALARM, "Broken".into()),
        _ if session.play().is_some() && session.is_moving() => (theme::ALARM, "Recording".into()),
        _ if let Some(label) = session.searches.shown() => {
            (theme::ORANGE, format!("Finding {label}"))
        }
        _ if session.play().is_some() || session.request.trace.is_some() => return,
        (_, Some(run)) if run.outcome.failures.is_empty() => (theme::GREEN, "Passed".into()),
        (_, Some(run)) => (theme::ALARM, format!("{} failed", run.outcome.failures.len())),
        _ => return,
    };
    ui.colored_label(colour, text);
}
