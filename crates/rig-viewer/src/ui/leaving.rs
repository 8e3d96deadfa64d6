//! Closing the window or opening something else, and asking first if that would lose work.

use eframe::egui::{Align, Context, Layout, Modal, Ui, ViewportCommand};
use rig_stage::tools::Request;

use super::saving::{Saving, Topic};
use crate::model::{Search, Session};

pub(super) enum Exit {
    Close,
    Open(Box<Request>),
    Attach(Search),
    /// Another scenario of the same file.
    Scenario {
        name: String,
        keeps_tuning: bool,
    },
}

#[derive(Default)]
pub(super) struct Leaving {
    /// It is taken as soon as nothing would be lost.
    exit: Option<Exit>,
    may_close: bool,
}

enum Answer {
    Save(Topic),
    Discard,
    Cancel,
}

impl Leaving {
    pub(super) fn is_asking(&self) -> bool {
        self.exit.is_some()
    }

    pub(super) fn begin(&mut self, exit: Exit) {
        self.exit = Some(exit);
    }

    pub(super) fn hold_open(&mut self, context: &Context, session: &Session) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close && !Exit::Close.losses(session).is_empty() {
            self.begin(Exit::Close);
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            // It may have been closed from a task bar, and the question must be seen.
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    pub(super) fn ask(&mut self, ui: &Ui, session: &mut Session, saving: &mut Saving) {
        let Some(exit) = self.exit.as_ref().filter(|_| !saving.is_asking()) else { return };
        let losses = exit.losses(session);
        if losses.is_empty() {
            return self.leave(ui.ctx(), session, saving);
        }
        if let Some(play) = session.play_mut() {
            play.is_paused = true;
        }
        let modal = Modal::new(ui.scope_id().with("leaving"));
        let modal = modal.show(ui.ctx(), |ui| question(ui, &losses, saving));
        match modal.inner {
            Some(Answer::Save(topic)) => saving.begin(topic, session),
            Some(Answer::Discard) => self.leave(ui.ctx(), session, saving),
            Some(Answer::Cancel) => self.exit = None,
            None => _ = self.exit.take_if(|_| modal.should_close()),
        }
    }

    fn leave(&mut self, context: &Context, session: &mut Session, saving: &mut Saving) {
        match self.exit.take() {
            Some(Exit::Close) => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Exit::Open(request)) => session.open(*request),
            Some(Exit::Attach(search)) => session.reattach(search),
            Some(Exit::Scenario { name, .. }) => session.choose(name),
            None => {}
        }
        *saving = Saving::default();
    }
}

impl Exit {
    /// The work that it would drop, in words.
    fn losses(&self, session: &Session) -> Vec<(Topic, String)> {
        let keeps_tuning = matches!(self, Self::Scenario { keeps_tuning: true, .. });
        let sliders = session.unwritten().into_iter().filter(|_| !keeps_tuning);
        let sliders: Vec<_> = sliders.map(|it| format!("{} = {}", it.name, it.value)).collect();
        let sliders = (!sliders.is_empty())
            .then(|| (Topic::Tunables, format!("Sliders: {}", sliders.join(", "))));
        let run = session.unsaved_play();
        let run = run.map(|seconds| (Topic::Play, format!("A played run of {seconds:.1} s")));
        sliders.into_iter().chain(run).collect()
    }
}

fn question(ui: &mut Ui, losses: &[(Topic, String)], saving: &Saving) -> Option<Answer> {
    ui.set_width(440.0);
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.heading("This has not been saved");
    let mut answers = Vec::new();
    for (topic, loss) in losses {
        ui.label(loss);
        saving.refusal(ui, *topic);
        let label = match topic {
            Topic::Tunables => "Save sliders",
            Topic::Play => "Save run…",
        };
        answers.push((label, Answer::Save(*topic)));
    }
    answers.extend([("Discard", Answer::Discard), ("Cancel", Answer::Cancel)]);
    let clicked = |ui: &mut Ui| {
        answers.into_iter().rev().fold(None, |so_far, (label, answer)| {
            ui.button(label).clicked().then_some(answer).or(so_far)
        })
    };
    // From the right, so that Discard never moves to where a button that saves has just been.
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), clicked).inner).inner
}
