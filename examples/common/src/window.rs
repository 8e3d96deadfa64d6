//! The window, its clock, and what both games draw over their worlds.

use std::{path::PathBuf, process::exit};

use anyhow::{Context, Result};
use macroquad::{prelude::*, text::set_default_font};
use rig_core::{Rig, View};
use rig_lua::{Error, Policy};

use crate::{check::Check, text};

const ALARM: Color = Color::new(0.45, 0.04, 0.08, 0.94);
const HINT: Color = Color::new(0.7, 0.75, 0.85, 1.0);

/// The flags of a playable example.
#[derive(Debug, clap::Args)]
pub struct Flags {
    /// Play this many frames of 1/60 s as fast as possible, and check the camera on each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Save the last of those frames
    #[arg(long, value_name = "PNG", requires = "frames")]
    screenshot: Option<PathBuf>,
    /// Start with the debug overlay on
    #[arg(long)]
    overlay: bool,
}

/// Opens a window and plays `game` in it. An error ends the program with status 1.
pub fn open(title: &str, flags: Flags, game: impl AsyncFnOnce(Window) -> Result<()> + 'static) {
    let conf = Conf {
        window_title: title.into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR);
        set_default_font(font.expect("the built-in font is sound"));
        let window = Window { flags, frame: 1, shows_help: true, check: Check::default() };
        if let Err(error) = game(window).await {
            eprintln!("error: {error:#}");
            exit(1);
        }
    });
}

/// An open window.
#[derive(Debug)]
pub struct Window {
    flags: Flags,
    frame: u32,
    shows_help: bool,
    check: Check,
}

impl Window {
    /// The seconds that this frame stands for. After a stall the game carries on where it was.
    pub fn dt(&self) -> f32 {
        if self.flags.frames.is_some() { 1.0 / 60.0 } else { get_frame_time().min(0.05) }
    }

    /// The number of this frame, from 1.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Calls `world` for each pane, to fill that view in world units. Drawing is then in pixels.
    pub fn draw_world(&self, rig: &Rig, world: impl Fn(&View)) {
        if !self.is_shown() {
            // This drops what the last frame drew and did not show.
            clear_background(BLACK);
            return;
        }
        rig_macroquad::draw(rig, BLACK, world);
        if self.flags.overlay {
            rig_macroquad::draw_shapes(rig);
        }
    }

    /// Adds the help and the policy's errors, and shows the frame. Returns whether to play on.
    pub async fn present(&mut self, rig: &Rig, policy: &Policy, help: &str) -> Result<bool> {
        self.flags.overlay ^= is_key_pressed(KeyCode::O);
        if self.flags.overlay {
            rig_macroquad::draw_legend(rig);
        }
        self.shows_help ^= is_key_pressed(KeyCode::F1);
        if self.shows_help {
            draw_help(policy, help);
        }
        if let Some(error) = policy.error() {
            draw_error(error);
        }

        if let Some(frames) = self.flags.frames {
            self.check.frame(rig).with_context(|| format!("on frame {}", self.frame))?;
            if self.frame == frames {
                let screen = screenshot()?;
                if let Some(path) = &self.flags.screenshot {
                    let saved = screen.save_with_format(path, image::ImageFormat::Png);
                    saved.with_context(|| format!("cannot write {}", path.display()))?;
                }
                return self.check.finish(&screen).map(|()| false);
            }
        }
        if self.is_shown() {
            next_frame().await;
        }
        self.frame += 1;
        Ok(!is_key_pressed(KeyCode::Escape))
    }

    /// With no GPU, drawing is slow. So `--frames` shows its last frame and one a second before it.
    fn is_shown(&self) -> bool {
        self.flags.frames.is_none_or(|frames| (frames - self.frame).is_multiple_of(60))
    }
}

fn draw_error(error: &Error) {
    let report = error.report() + "\nThe camera plays on. Mend the file, and save it.";
    let lines: Vec<_> = report.lines().map(|line| (line.into(), WHITE)).collect();
    text::panel(&lines, vec2(0.5, 0.3), ALARM);
}

fn screenshot() -> Result<image::RgbImage> {
    let Image { bytes, width, height } = get_screen_data();
    let pixels = image::RgbaImage::from_raw(width.into(), height.into(), bytes);
    // OpenGL's rows run upwards, and its alpha is not the picture's.
    let picture = image::DynamicImage::from(pixels.context("the screen cannot be read")?);
    Ok(picture.flipv().into_rgb8())
}

fn draw_help(policy: &Policy, help: &str) {
    let keys = help.lines().chain(["O    debug overlay    F1  this help    Esc  quit"]);
    let mut lines: Vec<_> = keys.map(|line| (line.into(), WHITE)).collect();
    if let Some(file) = policy.files().first() {
        let here = std::env::current_dir().unwrap_or_default();
        let file = file.strip_prefix(here).unwrap_or(file).display();
        lines.push((format!("Edit {file} as you play. Reloads: {}", policy.reloads()), HINT));
    }
    text::panel(&lines, Vec2::ZERO, text::PANEL);
}
