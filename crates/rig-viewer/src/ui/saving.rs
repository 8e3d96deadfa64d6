//! Asking where to save, and saying how a save went.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use eframe::egui::{Key, Modal, TextEdit, Ui};

use super::theme;
use crate::model::Session;

#[derive(Default)]
pub(super) struct Saving {
    question: Option<Question>,
    /// How the last deed went, and the panel that says so.
    notice: Option<(Topic, Result<News>)>,
}

pub(super) struct News {
    text: String,
    /// Why a scenario that was just written fails.
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Tunables,
    Play,
}

struct Question {
    topic: Topic,
    path: String,
    refusal: Option<String>,
    is_new: bool,
}

impl Saving {
    pub(super) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Saves at once what has a file already, and otherwise asks where to.
    pub(super) fn begin(&mut self, topic: Topic, session: &mut Session) {
        let path = match (topic, session.built_in()) {
            (Topic::Tunables, Some(name)) => format!("{name}-camera"),
            (Topic::Tunables, None) => {
                let saved = session.save_tunables().context("Nothing was saved");
                let news = saved.map(|files| News {
                    text: format!("Saved in {}.", names(&files)),
                    failure: None,
                });
                return self.tell(topic, Some(news));
            }
            (Topic::Play, _) => {
                let Some(stem) = session.hold_recording() else { return };
                stem.display().to_string()
            }
        };
        self.question = Some(Question { topic, path, refusal: None, is_new: true });
    }

    pub(super) fn tell(&mut self, topic: Topic, notice: Option<Result<News>>) {
        self.notice = notice.map(|notice| (topic, notice));
    }

    pub(super) fn dismiss(&mut self, topic: Topic) {
        self.notice.take_if(|(about, _)| *about == topic);
    }

    pub(super) fn notice(&self, ui: &mut Ui, topic: Topic) {
        if let Some((_, Ok(news))) = self.notice.as_ref().filter(|(about, _)| *about == topic) {
            ui.colored_label(theme::GREEN, &news.text);
            news.failure.iter().for_each(|text| _ = ui.colored_label(theme::ORANGE, text));
        }
        self.refusal(ui, topic);
    }

    pub(super) fn refusal(&self, ui: &mut Ui, topic: Topic) {
        if let Some((_, Err(error))) = self.notice.as_ref().filter(|(about, _)| *about == topic) {
            ui.colored_label(theme::ALARM, format!("{error:#}"));
        }
    }

    pub(super) fn ask(&mut self, ui: &Ui, session: &mut Session) {
        let Some(question) = &mut self.question else { return };
        let modal = Modal::new(ui.scope_id().with("saving")).show(ui.ctx(), |ui| question.show(ui));
        let topic = question.topic;
        match modal.inner {
            Some(true) => match save(topic, question.path.trim().as_ref(), session) {
                Ok(news) => *self = Self { question: None, notice: Some((topic, Ok(news))) },
                Err(error) => question.refusal = Some(format!("Nothing was saved: {error:#}")),
            },
            Some(false) => self.question = None,
            None => _ = self.question.take_if(|_| modal.should_close()),
        }
    }
}

impl Question {
    /// Returns whether to go ahead, once that has been said.
    fn show(&mut self, ui: &mut Ui) -> Option<bool> {
        let (title, about, label) = match self.topic {
            Topic::Tunables => (
                "Save a copy",
                "A built-in camera has no file. This writes its policy, with your numbers, and its \
                 scenarios into a folder.",
                "Folder",
            ),
            Topic::Play => (
                "Save as a test",
                "This writes the trace NAME.csv, and a scenario NAME_test.lua that plays it.",
                "Name",
            ),
        };
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        ui.label(about);
        let field = ui.horizontal(|ui| {
            let label = ui.weak(label);
            ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY))
                .labelled_by(label.id)
        });
        if std::mem::take(&mut self.is_new) {
            field.inner.request_focus();
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::ALARM, refusal);
        }
        let is_entered =
            field.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons =
            ui.horizontal(|ui| [ui.button("Write"), ui.button("Cancel")].map(|it| it.clicked()));
        let [writes, cancels] = buttons.inner;
        (writes || is_entered || cancels).then_some(!cancels)
    }
}

fn save(topic: Topic, path: &Path, session: &mut Session) -> Result<News> {
    ensure!(path != "", "give it a name");
    Ok(match topic {
        Topic::Tunables => {
            let policy = session.save_copy(path)?;
            let next = if session.built_in().is_some() {
                "Make it the scenario's policy."
            } else {
                "Edit it, and each save is shown."
            };
            News { text: format!("Wrote {}. {next}", policy.display()), failure: None }
        }
        Topic::Play => {
            let (files, failures) = session.save_recording(path)?;
            let failure = failures.first().map(|it| format!("It fails: {}.", it.message));
            let verdict = if failure.is_none() { " It passes." } else { "" };
            News { text: format!("Wrote {}.{verdict}", names(&files)), failure }
        }
    })
}

fn names(files: &[PathBuf]) -> String {
    files.iter().map(|file| file.display().to_string()).collect::<Vec<_>>().join(" and ")
}
