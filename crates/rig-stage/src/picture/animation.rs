//! The GIF: a heading, the scene, a timeline of shots and the legend.

use rig_core::{Rect, Vec2};

use super::{
    Picture,
    draw::{
        Canvas, Text, Windows, legend, plots, scene,
        style::{ALARM, INK, MUTED, PAPER},
    },
    gif::Gif,
    keep::{Failure, Reel, Still},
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

pub(super) fn reel(seconds: f64) -> Reel {
    Reel::new(FRAME * (seconds / LONGEST).ceil().max(1.0), 2 + (LONGEST / FRAME) as usize)
}

pub(super) fn encode(picture: &Picture, progress: &mut dyn FnMut(usize, usize)) -> Vec<u8> {
    let Picture { reel, history, .. } = picture;
    let mut shown: Vec<_> = reel.stills.iter().map(|still| (still, None)).collect();
    shown.extend(reel.failures());
    shown.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    let stills = || shown.iter().map(|(still, _)| *still);
    let (windows, legend) = (Windows::new(stills()), legend::draw(stills(), PANEL.x));
    let [start, end] = history.times();
    let speed = (reel.interval / FRAME).max((end - start) / LONGEST).round();

    let (mut timeline, band) = (row(), Rect::new(1.0..PANEL.x - 1.0, 3.0..ROW - 3.0));
    plots::shots(&mut timeline, history, band);
    let page = |heading, scene, now| {
        let mut timeline = timeline.clone();
        plots::playhead(&mut timeline, history, band, now);
        Canvas::stack(&[heading, scene, timeline, legend.clone()], MARGIN, 3.0)
    };
    let blank = page(heading(&picture.title, None, speed), Canvas::new(PANEL, PAPER), start);
    let setting = (&windows, &picture.backdrop);
    let samples = stills().step_by(shown.len() / SAMPLES + 1).filter(|_| !setting.1.is_empty());
    let samples: Vec<_> = samples.map(|still| scene::draw(still, None, setting, PANEL)).collect();
    let mut gif = Gif::new(blank.area().max, &samples);
    if shown.is_empty() {
        gif.add(&blank, END);
    }
    for (index, (still, failure)) in shown.iter().enumerate() {
        let mut scene = scene::draw(still, *failure, setting, PANEL);
        failure.iter().for_each(|failure| banner(&mut scene, failure));
        let seconds =
            shown.get(index + 1).map_or(END, |(next, _)| (next.time - still.time) / speed);
        let page = page(heading(&picture.title, Some(still), speed), scene, still.time);
        gif.add(&page, if failure.is_some() { FAILURE } else { seconds });
        progress(index + 1, shown.len());
    }
    gif.finish()
}

fn row() -> Canvas {
    Canvas::new(PANEL.with_y(ROW), PAPER)
}

fn heading(title: &str, still: Option<&Still>, speed: f64) -> Canvas {
    let (mut canvas, middle) = (row(), ROW / 2.0);
    let after =
        Text::large(title, INK).within(PANEL.x / 2.0).draw(&mut canvas, [0.0, middle], [0.0, 0.5]);
    if let Some(still) = still {
        let speed = if speed > 1.0 { format!(" at {speed}×") } else { String::new() };
        let clock = Text::medium(&format!("{:7.2} s{speed}", still.time), INK);
        clock.draw(&mut canvas, [PANEL.x, middle], [1.0, 0.5]);
        let right = PANEL.x - clock.size().x - 8.0;
        let shot = Text::medium(&still.caption, MUTED).within(right - after - 16.0);
        shot.draw(&mut canvas, [right, middle], [1.0, 0.5]);
    }
    canvas
}

fn banner(scene: &mut Canvas, failure: &Failure) {
    let lines = Text::medium(&failure.describe(), PAPER).wrapped(PANEL.x - 2.0 * MARGIN, 4);
    let top = |line: usize| 4.0 + line as f32 * 17.0;
    scene.block(Rect::new(0.0..PANEL.x, 0.0..top(lines.len()) + 4.0), ALARM);
    for (index, line) in lines.iter().enumerate() {
        line.draw(scene, [MARGIN, top(index)], [0.0, 0.0]);
    }
}
