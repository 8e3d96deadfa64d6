//! `--screenshot`: waiting for the run, and taking one picture of the window.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
};

use anyhow::{Context as _, Result, anyhow};
use eframe::egui::{ColorImage, Context, ViewportCommand};
use rig_stage::{files::draft, tools::Request};

use crate::model::Session;

/// The layout takes a few frames to come to rest.
const SETTLING: u32 = 4;

pub(crate) struct Screenshot {
    /// Held back until there is a run without them, to be the ghost.
    set: Vec<(String, f64)>,
    frames: u32,
    film: Sender<Result<Arc<ColorImage>>>,
}

/// Saves the picture, once the window has closed.
pub(crate) struct Developer {
    path: PathBuf,
    film: Receiver<Result<Arc<ColorImage>>>,
}

impl Screenshot {
    pub(crate) fn new(path: PathBuf, request: &mut Request) -> (Self, Developer) {
        let (sender, film) = mpsc::channel();
        (
            Self { set: std::mem::take(&mut request.set), frames: 0, film: sender },
            Developer { path, film },
        )
    }

    /// Call it before each frame.
    pub(crate) fn direct(&mut self, session: &mut Session, context: &Context) {
        context.request_repaint();
        let awaits_game = session.watched().is_some() && session.error.is_none();
        if session.progress().is_some() || awaits_game {
            return;
        }
        if let Some(error) = &session.error {
            _ = self.film.send(Err(anyhow!("{}", error.trim_start_matches("error: "))));
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        for (name, value) in self.set.drain(..) {
            let tunable = session.tunables().into_iter().find(|tunable| tunable.name == name);
            tunable.into_iter().for_each(|tunable| session.tune(&tunable, value));
        }
        self.frames += 1;
        if self.frames == SETTLING {
            let (film, window) = (self.film.clone(), context.clone());
            context.request_screenshot(move |image| {
                _ = film.send(Ok(image));
                window.send_viewport_cmd(ViewportCommand::Close);
            });
        }
    }
}

impl Developer {
    pub(crate) fn save(self) -> Result<()> {
        let image =
            self.film.try_recv().context("the window closed before it had been drawn")??;
        let pixels = image.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]);
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, image.width() as u32, image.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        // Filters suit photographs. Flat colour packs tighter with none.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(&pixels.collect::<Vec<_>>())?;
        let saved = draft(&png[..], &self.path).and_then(|draft| Ok(draft.persist(&self.path)?));
        saved.map(drop).with_context(|| format!("{} cannot be written", self.path.display()))
    }
}
