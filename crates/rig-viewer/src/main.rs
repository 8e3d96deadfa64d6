//! `rig-viewer`, the designer's window. `docs/viewer.md` describes it.
//!
//! The `model` is all that the viewer knows and does, and needs no window. The `ui` draws it, a
//! panel to a file.

mod args;
mod model;
mod screenshot;
#[cfg(test)]
mod tests;
mod ui;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Result, anyhow};
use clap::Parser;
use eframe::egui::{Context, Ui, ViewportBuilder};

use args::Args;
use model::Search;
use screenshot::Screenshot;
use ui::Viewer;

struct Window {
    viewer: Viewer,
    screenshot: Option<Screenshot>,
}

impl eframe::App for Window {
    /// Unlike `ui`, it runs while the window is minimised too.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if self.screenshot.is_none() {
            self.viewer.hold_open(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(screenshot) = &mut self.screenshot {
            screenshot.direct(&mut self.viewer.session, ui.ctx());
        }
        self.viewer.show(ui);
    }
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    let report = error.downcast_ref().map(rig_lua::Error::report);
    _ = writeln!(io::stderr(), "{}", report.unwrap_or_else(|| format!("error: {error:#}")));
    ExitCode::from(2)
}

fn run(args: &Args) -> Result<()> {
    let mut request = args.request()?;
    let search = args.attach.clone().map(|name| rig_link::folder().map(|it| Search::new(it, name)));
    let search = search.transpose()?;
    let (screenshot, developer) =
        args.screenshot.clone().map(|path| Screenshot::new(path, &mut request)).unzip();
    let viewport =
        ViewportBuilder::default().with_inner_size(ui::SIZE).with_min_inner_size([1000.0, 620.0]);
    // There are no gradients to dither, and the noise would swell a screenshot.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let opened = eframe::run_native(
        "Rig viewer",
        options,
        Box::new(|creation| {
            let mut viewer = Viewer::new(request, search, &creation.egui_ctx);
            if let Some(time) = args.at.or(screenshot.as_ref().map(|_| f64::MIN)) {
                viewer.session.playhead.seek(time);
            }
            Ok(Box::new(Window { viewer, screenshot }))
        }),
    );
    opened.map_err(|cause| match cause {
        eframe::Error::WinitEventLoop(_) => {
            anyhow!("there is no display to open a window on; `rig run --picture` needs none")
        }
        cause => anyhow!("no window with OpenGL can be opened: {cause}"),
    })?;
    developer.map_or(Ok(()), screenshot::Developer::save)
}
