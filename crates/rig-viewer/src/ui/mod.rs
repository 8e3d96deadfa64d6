//! The window: a `bar` of switches, two `views`, `time` under them, and panels at the `side`.

mod bar;
mod games;
mod keys;
mod leaving;
mod saving;
mod side;
pub(crate) mod theme;
mod time;
mod views;

use std::sync::Arc;

use eframe::egui::{CentralPanel, Context, Frame, Label, Panel, RichText, ScrollArea, Ui};
use rig_stage::tools::Request;

use crate::model::{Search, Session, Wake};
use leaving::Leaving;
use saving::Saving;
use views::Views;

pub(crate) const SIZE: [f32; 2] = [1360.0, 800.0];

/// After a pause longer than this many seconds, play goes on from where it was.
const LONGEST_TICK: f32 = 0.1;

pub(crate) struct Viewer {
    pub session: Session,
    /// The designer's own file, to come back to from a built-in camera.
    home: Option<Request>,
    views: Views,
    saving: Saving,
    leaving: Leaving,
    typed_signal: String,
}

impl Viewer {
    /// With a `search`, it shows the game that that finds.
    pub(crate) fn new(request: Request, search: Option<Search>, context: &Context) -> Self {
        theme::apply(context);
        let context = context.clone();
        let wake: Wake = Arc::new(move || context.request_repaint());
        Self {
            session: match search {
                Some(search) => Session::attach(search, request, wake),
                None => Session::new(request, wake),
            },
            home: None,
            views: Views::default(),
            saving: Saving::default(),
            leaving: Leaving::default(),
            typed_signal: String::new(),
        }
    }

    /// Stops the window from closing on unsaved work. Call it before each frame.
    pub(crate) fn hold_open(&mut self, context: &Context) {
        self.leaving.hold_open(context, &self.session);
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Self { session, home, views, saving, leaving, typed_signal } = self;
        if !saving.is_asking() && !leaving.is_asking() {
            keys::obey(ui, session);
        }
        session.tick(ui.input(|input| input.stable_dt).min(LONGEST_TICK).into());

        let padded = Frame::side_top_panel(ui.style()).inner_margin(10);
        Panel::top("bar").frame(padded).show(ui, |ui| bar::show(ui, session, home, leaving));
        Panel::right("side").frame(padded).default_size(330.0).size_range(300.0..=560.0).show(
            ui,
            |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| side::show(ui, session, saving, typed_signal));
            },
        );
        let time = Panel::bottom("time").frame(padded).resizable(true).default_size(380.0);
        time.size_range(250.0..=(0.6 * ui.available_height()).max(250.0)).show(ui, |ui| {
            // Here it takes room from the plots, and the views stay still while a mistake is mended.
            complain(ui, session);
            time::show(ui, session);
        });
        CentralPanel::default().frame(padded).show(ui, |ui| match session.watched() {
            Some(live) if live.history.moments.is_empty() => games::waiting(ui, live, leaving),
            _ => views.show(ui, session),
        });
        leaving.ask(ui, session, saving);
        saving.ask(ui, session);

        if session.is_moving() {
            ui.ctx().request_repaint();
        } else if session.progress().is_some() || session.searches.is_busy() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }
}

fn complain(ui: &mut Ui, session: &Session) {
    if let Some(cause) = &session.deafness {
        ui.colored_label(
            theme::ALARM,
            format!("Saves go unnoticed, since the files cannot be watched: {cause}"),
        );
    }
    let in_game = session.live.as_ref().and_then(|live| live.status.error.as_ref());
    let (heading, error) = match (&session.error, in_game) {
        (Some(error), _) if session.watched().is_some() => ("The game plays on.", error),
        (Some(error), _) if session.run.is_some() => ("The last good run is still shown.", error),
        (Some(error), _) => ("Mend it and save.", error),
        (None, Some(error)) => return report(ui, "The game's policy has failed.", error),
        (None, None) => return,
    };
    report(ui, &format!("This cannot be run. {heading}"), error);
}

fn report(ui: &mut Ui, heading: &str, error: &str) {
    let frame = Frame::new().fill(theme::ALARM.gamma_multiply(0.07)).stroke((1.0, theme::ALARM));
    frame.corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.colored_label(theme::ALARM, heading);
        let report = ScrollArea::vertical().max_height(110.0).min_scrolled_height(110.0);
        report.auto_shrink([false, true]).show(ui, |ui| {
            ui.add(Label::new(RichText::new(error).monospace()).selectable(true));
        });
    });
    ui.add_space(4.0);
}
