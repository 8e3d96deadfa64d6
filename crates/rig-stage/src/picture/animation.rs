//! The GIF: a heading, the scene, a timeline of shots and the legend.

use rig_core::{Rect, Vec2};

use super::{
    Picture,
    draw::{Canvas, Panels, Text, plots},
    frames::{Failure, FrameHistory},
    gif::Gif,
};
use crate::scene::{
    Scene,
    style::{ALARM, INK, MUTED, PAPER},
};

const PANEL: Vec2 = Vec2::new(704.0, 396.0);
const ROW: f32 = 24.0;
const MARGIN: f32 = 8.0;
/// Seconds for which a frame is shown, a failure is held, and the end is held.
const FRAME: f64 = 0.05;
const FAILURE: f64 = 2.5;
const END: f64 = 1.0;
/// How many frames the colours of a level's art are taken from.
const SAMPLES: usize = 12;
/// A longer run is sped up.
const LONGEST: f64 = 30.0;

pub(super) fn frames(seconds: f64) -> FrameHistory {
    FrameHistory::new(FRAME * (seconds / LONGEST).ceil().max(1.0), 2 + (LONGEST / FRAME) as usize)
}

pub(super) fn encode(picture: &Picture, progress: &mut dyn FnMut(usize, usize)) -> Vec<u8> {
    let Picture { frames, history, .. } = picture;
    let mut shown: Vec<_> = frames.scenes.iter().map(|scene| (scene, None)).collect();
    shown.extend(frames.failures());
    shown.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    let scenes = || shown.iter().map(|(scene, _)| *scene);
    let panels = Panels::new(picture, PANEL);
    let legend = panels.legend(scenes(), PANEL.x);
    let [start, end] = history.times();
    let speed = (frames.interval / FRAME).max((end - start) / LONGEST).round();

    let (mut timeline, band) = (row(), Rect::new(1.0..PANEL.x - 1.0, 3.0..ROW - 3.0));
    plots::shots(&mut timeline, history, band);
    let page = |heading, panel, now| {
        let mut timeline = timeline.clone();
        plots::playhead(&mut timeline, history, band, now);
        let parts = [heading, panel, timeline].into_iter().chain(legend.clone());
        Canvas::stack(&parts.collect::<Vec<_>>(), MARGIN, 3.0)
    };
    let blank = page(heading(&picture.title, None, speed), Canvas::new(PANEL, PAPER), start);
    let samples =
        scenes().step_by(shown.len() / SAMPLES + 1).filter(|_| !picture.backdrop.is_empty());
    let samples: Vec<_> = samples.map(|scene| panels.draw(scene, None)).collect();
    let mut gif = Gif::new(blank.area().max, &samples);
    if shown.is_empty() {
        gif.add(&blank, END);
    }
    for (index, (scene, failure)) in shown.iter().enumerate() {
        let mut panel = panels.draw(scene, *failure);
        failure.iter().for_each(|failure| banner(&mut panel, failure));
        let seconds =
            shown.get(index + 1).map_or(END, |(next, _)| (next.time - scene.time) / speed);
        let page = page(heading(&picture.title, Some(scene), speed), panel, scene.time);
        gif.add(&page, if failure.is_some() { FAILURE } else { seconds });
        progress(index + 1, shown.len());
    }
    gif.finish()
}

fn row() -> Canvas {
    Canvas::new(PANEL.with_y(ROW), PAPER)
}

fn heading(title: &str, scene: Option<&Scene>, speed: f64) -> Canvas {
    let (mut canvas, middle) = (row(), ROW / 2.0);
    let after =
        Text::large(title, INK).within(PANEL.x / 2.0).draw(&mut canvas, [0.0, middle], [0.0, 0.5]);
    if let Some(scene) = scene {
        let speed = if speed > 1.0 { format!(" at {speed}×") } else { String::new() };
        let clock = Text::medium(&format!("{:7.2} s{speed}", scene.time), INK);
        clock.draw(&mut canvas, [PANEL.x, middle], [1.0, 0.5]);
        let right = PANEL.x - clock.size().x - 8.0;
        let shot = Text::medium(&scene.caption, MUTED).within(right - after - 16.0);
        shot.draw(&mut canvas, [right, middle], [1.0, 0.5]);
    }
    canvas
}

fn banner(panel: &mut Canvas, failure: &Failure) {
    let lines = Text::medium(&failure.describe(), PAPER).wrapped(PANEL.x - 2.0 * MARGIN, 4);
    let top = |line: usize| 4.0 + line as f32 * 17.0;
    panel.block(Rect::new(0.0..PANEL.x, 0.0..top(lines.len()) + 4.0), ALARM);
    for (index, line) in lines.iter().enumerate() {
        line.draw(panel, [MARGIN, top(index)], [0.0, 0.0]);
    }
}
